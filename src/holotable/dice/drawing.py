"""Results by the million, for when nobody needs to see the dice."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Generic, TypeVar

from holotable.dice.counting import ways_to_total
from holotable.dice.exact import Odds
from holotable.dice.limits import check_throw
from holotable.dice.sources import Dice

T = TypeVar("T")

Chance = Callable[[], float]
"""Gives a number from 0 up to 1, as `random.random` does."""

Lots = tuple[Sequence[T], Sequence[float]]
"""Results, and the bounds between their shares. Draw `results[bisect(bounds, chance())]`."""

_Path = tuple[int, ...]


def lots(odds: Odds[T]) -> Lots[T]:
    return list(odds), _bounds(odds.weights.values(), odds.denominator)


class Rehearsed(Generic[T]):
    """A rule that is played just once for each way that its dice happen to fall.

    It suits a rule with too many outcomes to list, of which few come up. What it remembers never
    alters a draw.
    """

    def __init__(self, rule: Callable[[Dice], T]) -> None:
        self._rule = rule
        self._forks: dict[_Path, Sequence[float]] = {}
        self._results: dict[_Path, T] = {}

    def draw(self, chance: Chance) -> T:
        path: _Path = ()
        while (bounds := self._forks.get(path)) is not None:
            path += (bisect(bounds, chance()),)
        if path in self._results:
            return self._results[path]
        dice = _Onward(path, self._forks, chance)
        result = self._rule(dice)
        self._results[dice.path] = result
        return result


class _Onward(Dice):
    """Dice that retrace a path and then go on at random, noting each new fork."""

    def __init__(self, path: _Path, forks: dict[_Path, Sequence[float]], chance: Chance) -> None:
        super().__init__()
        self.path, self._forks, self._chance = path, forks, chance
        self._depth = 0

    def _draw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        return tuple([self.die(sides) for _ in range(count)])

    def total(self, count: int, sides: int, label: str = "") -> int:
        if self._depth == len(self.path):
            bounds = self._forks[self.path] = _totals(count, sides)
            self.path += (bisect(bounds, self._chance()),)
        self._depth += 1
        return count + self.path[self._depth - 1]


@lru_cache(maxsize=256)
def _totals(count: int, sides: int) -> Sequence[float]:
    check_throw(count, sides)
    return _bounds(ways_to_total(count, sides), sides**count)


def _bounds(weights: Iterable[int], denominator: int) -> Sequence[float]:
    return [ways / denominator for ways in accumulate(weights)][:-1]
