"""Exact duels: the chance of every state is carried forward a turn at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product

from holotable.dice.limits import Budget
from holotable.lab.arena import MOST_ROUNDS, Arena, Ending
from holotable.lab.races import race

BUDGET = 1_500_000
"""Steps allowed for one duel: a step carries one state through one outcome of a turn."""

# Misses can go on for ever. What is left by this point is below a float's rounding of the result.
_NEGLIGIBLE = 1e-15

_Spread = dict[int, float]
_Order = Sequence[Sequence[int]]
"""The moments of a round, each with the fighters who act in it."""


class Duel:
    """Raises `TooMuchWork` if the fighters pass through too many states."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._budget = Budget(BUDGET)
        self._done = {who for who, each in enumerate(arena.lineup.entrants) if each.done}

    def endings(self) -> dict[Ending, float]:
        endings: defaultdict[Ending, float] = defaultdict(float)
        for ending, share in self._endings(self._orders()):
            if share > _NEGLIGIBLE:
                endings[ending] += share
        return endings

    def _orders(self) -> dict[_Order, float]:
        lineup = self._arena.lineup
        first, second = ((0,), (1,)), ((1,), (0,))
        lots: Sequence[_Order] = (first, second)
        if lineup.combat.simultaneous:
            lots = ((0, 1),), ((1, 0),)
        tied = lots[:1] if lineup.under_way else lots
        orders: defaultdict[_Order, float] = defaultdict(float)
        ranks = (
            [(rank, ways / odds.denominator) for rank, ways in odds.weights.items()]
            for odds in self._arena.ranks()
        )
        for (mine, my_share), (theirs, their_share) in product(*ranks):
            possible = tied if mine == theirs else (first if mine > theirs else second,)
            for order in possible:
                orders[order] += my_share * their_share / len(possible)
        return orders

    def _endings(self, orders: dict[_Order, float]) -> Iterator[tuple[Ending, float]]:
        arena = self._arena
        if not self._done and self._independent(arena.start):
            yield from self._race({arena.start: 1.0}, orders, 1)
        else:
            for order, share in orders.items():
                yield from self._exchange({arena.start: share}, order)

    def _independent(self, state: int) -> bool:
        """Whether from here on neither's blows can alter the other's."""
        arena = self._arena
        combat, rules, _ = arena.lineup
        return combat.independent(rules, *arena.forms_in(state)) or all(
            not ((state + change) ^ state) & ~arena.vitals_of(1 - who)
            for who in (0, 1)
            for change in arena.turns[who][state & arena.sights[who]][0]
        )

    def _race(
        self, spread: _Spread, orders: dict[_Order, float], first_round: int
    ) -> Iterator[tuple[Ending, float]]:
        arena = self._arena
        one, other = arena.flags
        ties = dict.fromkeys((one, other, 0), 0.0)
        for order, share in orders.items():
            ties[arena.flags[order[0][0]] if len(order) > 1 else 0] += share
        results = enumerate(race(arena, spread, self._budget), first_round)
        hopeless = all(map(arena.hopeless, spread))
        for rounds, (first, second, both, going) in results:
            yield Ending(one, rounds), first + both * ties[one]
            yield Ending(other, rounds), second + both * ties[other]
            yield Ending(0, rounds), both * ties[0]
            if going < _NEGLIGIBLE or rounds == MOST_ROUNDS or hopeless:
                yield Ending(arena.all_flags, rounds), going
                return

    def _exchange(self, spread: _Spread, order: _Order) -> Iterator[tuple[Ending, float]]:
        """Follow both fighters together, for as long as stuns and the like require."""
        arena = self._arena
        for rounds in count(1):
            for moment in order:
                for who in moment:
                    if rounds > 1 or who not in self._done:
                        spread = self._after(spread, who)
                spread, ended = self._sift(spread)
                yield from ((Ending(each, rounds), part) for each, part in ended.items())
            left = sum(spread.values())
            if left < _NEGLIGIBLE or rounds == MOST_ROUNDS or all(map(arena.hopeless, spread)):
                yield Ending(arena.all_flags, rounds), left
                return
            by_forms = {state & ~arena.vitals: state for state in spread}
            if all(map(self._independent, by_forms.values())):
                yield from self._race(spread, {order: 1.0}, rounds + 1)
                return

    def _after(self, spread: _Spread, who: int) -> _Spread:
        turns, sight = self._arena.turns[who], self._arena.sights[who]
        after: defaultdict[int, float] = defaultdict(float)
        for state, share in spread.items():
            changes, shares, _ = turns[state & sight]
            self._budget.spend(len(changes))
            for change, part in zip(changes, shares, strict=True):
                after[state + change] += share * part
        return after

    def _sift(self, spread: _Spread) -> tuple[_Spread, _Spread]:
        """The states in which both still stand, and the rest by who does."""
        both = self._arena.all_flags
        going: _Spread = {}
        ended: defaultdict[int, float] = defaultdict(float)
        for state, share in spread.items():
            if state & both == both:
                going[state] = share
            else:
                ended[state & both] += share
        return going, ended
