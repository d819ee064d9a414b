"""Charts as plain numbers, in per cent of their plot, for a template to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

Share = Fraction | float

_MOST_LABELS = 9
_MOST_LABEL_LETTERS = 32
_MOST_COLUMNS = 64
_LONGEST_FRACTION = 10**12


class Series(NamedTuple):
    name: str
    shares: Sequence[Share]


class Tick(NamedTuple):
    at: float
    label: str


class Column(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Chart:
    """Shares against `labels`, as lines, or as `columns` while those are few enough."""

    id: str
    title: str
    across: str
    labels: Sequence[str]
    series: Sequence[Series]
    columns: bool = False

    @property
    def has_columns(self) -> bool:
        return self.columns and len(self.labels) * len(self.series) <= _MOST_COLUMNS

    def levels(self) -> list[Tick]:
        """Round shares up the side, the last of them at the very top."""
        step, count = self._scale()
        return [Tick(100 - 100 * n / count, f"{100 * step * n:.3g}%") for n in range(count + 1)]

    def ticks(self) -> list[Tick]:
        """As many labels along the foot as fit on a phone."""
        room = _MOST_LABEL_LETTERS // max(map(len, self.labels))
        every = ceil(len(self.labels) / max(2, min(_MOST_LABELS, room)))
        shown = range(every // 2 if every > 2 else 0, len(self.labels), every)
        return [Tick(self._x(index), self.labels[index]) for index in shown]

    def points(self, series: Series) -> list[tuple[float, float]]:
        step, count = self._scale()
        heights = (float(share) / (step * count) for share in series.shares)
        return [(self._x(n), round(100 - 100 * height, 2)) for n, height in enumerate(heights)]

    def bars(self, nth: int) -> Iterator[Column]:
        group = min(80 / len(self.labels), 12 * len(self.series))
        width = group / len(self.series)
        for x, y in self.points(self.series[nth]):
            left = x - group / 2 + nth * width
            yield Column(round(left, 2), y, round(0.92 * width, 2), round(100 - y, 2))

    def rows(self) -> Iterator[tuple[str, list[Share]]]:
        for index, label in enumerate(self.labels):
            yield label, [each.shares[index] for each in self.series]

    def _x(self, index: int) -> float:
        return round(100 * (index + 0.5) / len(self.labels), 2)

    def _scale(self) -> tuple[float, int]:
        highest = max(float(share) for each in self.series for share in each.shares) or 1
        unit = 10.0 ** floor(log10(highest / 5))
        step = next(unit * n for n in (1, 2, 2.5, 5, 10) if highest / (unit * n) <= 5.000001)
        return step, ceil(highest / step - 1e-6)


def fraction(share: Share) -> str:
    """The exact value, if there is one that is short enough to read."""
    exact = isinstance(share, Fraction) and 1 < share.denominator < _LONGEST_FRACTION
    return str(share) if exact else ""


def precisely(share: Share) -> str:
    """To one place, but never rounded to a certainty that is not one."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 - 1e-12 else f"{float(share):.1%}"
