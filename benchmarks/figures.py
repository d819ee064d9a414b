"""One measured figure, and the helpers that every topic times with."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    """`value` meets its target if it is `at_most` or `at_least` that; with neither, it has none."""

    work: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""

    @property
    def verdict(self) -> str:
        if self.at_most is not None:
            return f"≤ {self.at_most:,g}: {'met' if self.value <= self.at_most else 'MISSED'}"
        if self.at_least is not None:
            return f"≥ {self.at_least:,g}: {'met' if self.value >= self.at_least else 'MISSED'}"
        return ""


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def percentile(samples: Sequence[float], percent: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * percent / 100))]
