"""Duels in which neither fighter's blows alter the other's, so that it is a matter of who is first.

Each is followed alone, against a foe who stands still. That takes the sum of their states, where
following both together takes the product.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import mul

from holotable.dice.limits import Budget
from holotable.lab.arena import Arena

_Row = tuple[Sequence[int], Sequence[float]]
"""Some states by number, and a weight for each."""

# A race's steps are cheap, and sampling one with many forms would take longer still.
_STEP = 1 / 15


def race(
    arena: Arena, spread: Mapping[int, float], budget: Budget
) -> Iterator[tuple[float, float, float, float]]:
    """For each round, the chances that the first wins, the second, both at once, or neither yet."""
    first, second = (_Pursuit(arena, who, spread, budget) for who in (0, 1))
    pairs: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for state, share in spread.items():
        row, column = pairs[second.number(state)], first.number(state)
        row[column] = row.get(column, 0) + share
    seconds, rows = list(pairs), [(list(row), list(row.values())) for row in pairs.values()]
    ours, theirs = _weighed(rows, first.unfinished), [1.0] * len(seconds)
    going = sum(ours)
    while True:
        ours_before, theirs_before, going_before = ours, theirs, going
        ours, left = _weighed(rows, first.next_turn()), second.next_turn()
        theirs = [left[each] for each in seconds]
        going = sum(map(mul, ours, theirs))
        first_wins = sum(map(mul, ours_before, theirs)) - going
        second_wins = sum(map(mul, ours, theirs_before)) - going
        yield first_wins, second_wins, going_before - going - first_wins - second_wins, going


class _Pursuit:
    """`unfinished` is the chance, from each state by number, that the foe is still standing."""

    def __init__(self, arena: Arena, who: int, starts: Iterable[int], budget: Budget) -> None:
        self._sight, self._budget = arena.sights[who], budget
        turns, foe = arena.turns[who], arena.flags[1 - who]
        states = list(dict.fromkeys(state & self._sight for state in starts))
        self._numbers = numbers = {state: number for number, state in enumerate(states)}
        self._rows: list[_Row] = []
        for state in states:  # It grows as more are found.
            changes, shares, _ = turns[state]
            budget.spend(len(changes))
            row = {}
            for change, share in zip(changes, shares, strict=True):
                if (after := state + change) & foe:
                    if after not in numbers:
                        numbers[after] = len(states)
                        states.append(after)
                    row[numbers[after]] = share
            self._rows.append((list(row), list(row.values())))
        self._steps = _STEP * sum(len(row[0]) for row in self._rows)
        self.unfinished = [1.0] * len(states)

    def number(self, state: int) -> int:
        return self._numbers[state & self._sight]

    def next_turn(self) -> list[float]:
        self._budget.spend(self._steps)
        self.unfinished = _weighed(self._rows, self.unfinished)
        return self.unfinished


def _weighed(rows: Iterable[_Row], values: Sequence[float]) -> list[float]:
    value = values.__getitem__
    return [sum(map(mul, weights, map(value, numbers))) for numbers, weights in rows]
