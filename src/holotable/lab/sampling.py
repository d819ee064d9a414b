"""Fights played out by the thousand, each turn drawn from a table of its exact odds."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, compress
from random import Random

from holotable.lab.arena import MOST_ROUNDS, Arena, Ending, Turn

# Looking for a stalemate costs far more than a round does.
_ROUNDS_BETWEEN_LOOKS = 25
# Taking the fallen out of the order pays only in a long fight.
_ROUND_OF_ROLL_CALL = 8
# There is no looking for one in a fight that plays itself out, and its rounds are slow.
_MOST_ROUNDS_PLAYED_OUT = 200


_Slot = tuple[int, int, int, int, Mapping[int, Turn]]
"""A fighter at one rank: its place in the order, the moment at which it acts (which it may share),
and its flag, sight and turns.
"""


class Sampler:
    fighters_per_batch = 10_000
    usual_turns = 10_000_000

    def __init__(self, arena: Arena, seed: int | None) -> None:
        self._arena = arena
        self._random = Random(seed)
        lineup = arena.lineup
        ranks = arena.ranks()
        self._rank_bounds = [list(accumulate(odds.weights.values())) for odds in ranks]
        self._done = sum(
            flag for flag, each in zip(arena.flags, lineup.entrants, strict=True) if each.done
        )
        # Each side wins the lot equally often. In a fight under way it has been drawn.
        lots = 1 if lineup.under_way else len(arena.sides)
        self._slots = [self._slots_for(lot, [list(odds) for odds in ranks]) for lot in range(lots)]
        self._fought = 0

    def endings(self, fights: int) -> Counter[Ending]:
        endings = Counter(map(self._fight, self._orders(fights)))
        return Counter({Ending(*ending): count for ending, count in endings.items()})

    def _slots_for(self, lot: int, ranks: Sequence[Sequence[tuple[int, ...]]]) -> list[list[_Slot]]:
        arena, lineup = self._arena, self._arena.lineup
        sides = lineup.sides
        precedence = [
            0 if lineup.under_way else (sides.index(each.side) - lot) % len(sides)
            for each in lineup.entrants
        ]
        best_first = sorted({rank for each in ranks for rank in each}, reverse=True)
        tiers = {rank: tier for tier, rank in enumerate(best_first)}

        def slot(who: int, tier: int) -> _Slot:
            place = (tier * len(sides) + precedence[who]) * len(ranks) + who
            moment = tier if lineup.combat.simultaneous else place
            return place, moment, arena.flags[who], arena.sights[who], arena.turns[who]

        return [[slot(who, tiers[rank]) for rank in each] for who, each in enumerate(ranks)]

    def _orders(self, fights: int) -> Iterator[list[_Slot]]:
        lots = len(self._slots)
        numbers = range(self._fought, self._fought + fights)
        self._fought += fights
        for lot in range(lots):
            count = len(numbers[lot::lots])
            slots = self._slots[(numbers.start + lot) % lots]
            draws = (
                self._random.choices(each, cum_weights=bounds, k=count)
                if len(each) > 1
                else each * count
                for each, bounds in zip(slots, self._rank_bounds, strict=True)
            )
            yield from map(sorted, zip(*draws, strict=True))

    def _fight(self, order: Sequence[_Slot]) -> tuple[int, int]:
        arena, random = self._arena, self._random.random
        state, flags, fallen, settled = arena.start, arena.all_flags, arena.fallen, arena.settled
        standing = able = flags
        waiting = _among(order, ~self._done) if self._done else order
        for rounds in range(1, MOST_ROUNDS + 1):
            now = -1
            for _, moment, flag, sight, turns in waiting:
                if moment != now:
                    now, able = moment, standing
                if able & flag:
                    changes, _, bounds = turns[state & sight]
                    if change := changes[bisect(bounds, random())]:
                        state += change
                        if state & flags != standing:
                            standing = state & flags
                            state |= fallen[standing]
            if settled[standing]:
                break
            if not rounds % _ROUNDS_BETWEEN_LOOKS and arena.hopeless(state):
                break
            if rounds % _ROUNDS_BETWEEN_LOOKS == _ROUND_OF_ROLL_CALL:
                order = _among(order, standing)
            waiting = order
        return standing, rounds


def _among(order: Sequence[_Slot], flags: int) -> list[_Slot]:
    return [slot for slot in order if slot[2] & flags]


class Replayer:
    """For a kind of fight that plays itself out."""

    fighters_per_batch = 1_500
    usual_turns = 2_000_000

    def __init__(self, arena: Arena, seed: int | None) -> None:
        combat, rules, entrants = arena.lineup
        fighters = [(each.side, each.form, each.rank) for each in entrants]
        self._fight = combat.playout(rules, fighters, _MOST_ROUNDS_PLAYED_OUT)
        self._flags = arena.flags
        self._random = Random(seed).random

    def endings(self, fights: int) -> Counter[Ending]:
        played = (self._fight(self._random) for _ in range(fights))
        return Counter(Ending(sum(compress(self._flags, up)), rounds) for up, rounds in played)
