"""Exact duels: the chance of every state is carried forward a turn at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product

from holotable.dice.limits import Budget
from holotable.lab.arena import MOST_ROUNDS, Arena, Ending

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
        orders = self._orders()
        endings: defaultdict[Ending, float] = defaultdict(float)
        for ending, share in (self._race if self._separable() else self._exchange)(orders):
            if share > 0:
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

    def _separable(self) -> bool:
        """Whether each blow only wears down the other's health, and so alters no later blow."""
        arena = self._arena
        return all(
            not (arena.start + change ^ arena.start) & ~arena.vitals_of(1 - who)
            for who in (0, 1)
            for change in arena.turns[who](arena.start & arena.sights[who])[0]
        )

    def _race(self, orders: dict[_Order, float]) -> Iterator[tuple[Ending, float]]:
        """Find how long each would need against a foe who stood still, and see who is quicker."""
        arena = self._arena
        spreads = [{arena.start: 1.0}, {arena.start: 1.0}]
        going = [1.0, 1.0]
        for rounds in count(1):
            finishing = [0.0, 0.0]
            for who in (0, 1):
                if rounds > 1 or who not in self._done:
                    spreads[who], ended = self._sift(self._after(spreads[who], who))
                    finishing[who] = sum(ended.values())
                    going[who] = sum(spreads[who].values())
            for who in (0, 1):
                yield Ending(arena.flags[who], rounds), finishing[who] * going[1 - who]
            for order, share in orders.items():
                standing = arena.flags[order[0][0]] if len(order) > 1 else 0
                yield Ending(standing, rounds), share * finishing[0] * finishing[1]
            if going[0] * going[1] < _NEGLIGIBLE:
                return
            if rounds == MOST_ROUNDS or arena.hopeless(arena.start):
                yield Ending(arena.all_flags, rounds), going[0] * going[1]
                return

    def _exchange(self, orders: dict[_Order, float]) -> Iterator[tuple[Ending, float]]:
        """Follow both fighters together, as stuns, spent powers and worn armour require."""
        arena = self._arena
        for order, share in orders.items():
            spread = {arena.start: share}
            for rounds in count(1):
                for moment in order:
                    for who in moment:
                        if rounds > 1 or who not in self._done:
                            spread = self._after(spread, who)
                    spread, ended = self._sift(spread)
                    yield from ((Ending(each, rounds), part) for each, part in ended.items())
                if (left := sum(spread.values())) < _NEGLIGIBLE:
                    break
                if rounds == MOST_ROUNDS or all(arena.hopeless(state) for state in spread):
                    yield Ending(arena.all_flags, rounds), left
                    break

    def _after(self, spread: _Spread, who: int) -> _Spread:
        turns, sight = self._arena.turns[who], self._arena.sights[who]
        after: defaultdict[int, float] = defaultdict(float)
        for state, share in spread.items():
            changes, shares, _ = turns(state & sight)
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
