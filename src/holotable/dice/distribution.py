"""The exact odds of each total of a roll, and what can be read off them."""

from bisect import bisect_left, bisect_right
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import inf

from holotable.dice import bars
from holotable.dice.exact import Odds
from holotable.errors import HolotableError

Span = tuple[float, float]
"""The lowest and highest of some totals. Either may be infinite."""


class Distribution(Odds[int]):
    """The chance of each total, from low to high.

    Exploding dice have no highest total, so a `remainder` of at most 1e-9 is left out. It lies
    somewhere in the span `tail`, and the mean and spread do not include it.
    """

    def __init__(self, weights: dict[int, int], denominator: int, tail: Span | None = None) -> None:
        self.weights: dict[int, int] = weights
        self.denominator = denominator
        self.tail = tail

    @property
    def remainder(self) -> Fraction:
        """The chance of the totals that are left out."""
        return 1 - Fraction(sum(self.weights.values()), self.denominator)

    @cached_property
    def mean(self) -> Fraction:
        """The average total."""
        return self.mean_of(lambda total: total) / (1 - self.remainder)

    @cached_property
    def variance(self) -> Fraction:
        """The average of the squared distance from the mean."""
        return self.mean_of(lambda total: total * total) / (1 - self.remainder) - self.mean**2

    @property
    def spread(self) -> float:
        """The standard deviation."""
        return float((Decimal(self.variance.numerator) / self.variance.denominator).sqrt())

    @property
    def median(self) -> int:
        """The lowest total that half of all rolls do not exceed."""
        return self.percentile(50)

    def percentile(self, percent: float | Fraction) -> int:
        """The lowest total that `percent` in 100 rolls do not exceed."""
        if not 0 <= percent <= 100:
            raise HolotableError(f"There is no percentile {percent}. Use 0 to 100.")
        share = Fraction(str(percent)) / 100  # By way of text, so that 0.1 means a tenth.
        place = bisect_left(self._running, share * self.denominator, lo=1) - 1
        return self._totals[min(place, len(self) - 1)]

    def at_most(self, total: int) -> Fraction:
        """The chance of this total or a lower one."""
        if self.tail and self.tail[0] == -inf and total < self.tail[1] < inf:
            return Fraction(0)
        return Fraction(self._running[bisect_right(self._totals, total)], self.denominator)

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or a higher one."""
        if self.tail and self.tail[1] == inf and total > self.tail[0] > -inf:
            return Fraction(0)
        return 1 - Fraction(self._running[bisect_left(self._totals, total)], self.denominator)

    @cached_property
    def _totals(self) -> list[int]:
        return list(self.weights)

    @cached_property
    def _running(self) -> list[int]:
        """The ways to roll less than each total, and last the ways to roll any."""
        falls_away = self.tail is not None and self.tail[0] == -inf and self.tail[1] < inf
        below = self.denominator - sum(self.weights.values()) if falls_away else 0
        return list(accumulate(self.weights.values(), initial=below))

    def __repr__(self) -> str:
        return f"<Distribution from {min(self)} to {max(self)}, median {self.median}>"

    def __str__(self) -> str:
        return bars.as_text(self)

    def _repr_html_(self) -> str:
        """How a notebook draws it."""
        return bars.as_html(self)
