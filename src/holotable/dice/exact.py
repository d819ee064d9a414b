"""Exact odds, held as whole numbers of ways over one denominator."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Odds(Mapping[T, Fraction]):
    """The chance of each result. Looking up one that cannot happen gives 0."""

    def __init__(self, weights: Mapping[T, int], denominator: int) -> None:
        self.weights = weights
        self.denominator = denominator

    def __getitem__(self, result: T) -> Fraction:
        return Fraction(self.weights.get(result, 0), self.denominator)

    def __contains__(self, result: object) -> bool:
        return result in self.weights

    def __iter__(self) -> Iterator[T]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        chances = ", ".join(f"{result!r}: {chance}" for result, chance in self.items())
        return f"Odds({{{chances}}})"

    def map(self, change: Callable[[T], U]) -> "Odds[U]":
        """The odds of `change(result)`."""
        merged: dict[U, int] = {}
        for result, ways in self.weights.items():
            changed = change(result)
            merged[changed] = merged.get(changed, 0) + ways
        return Odds(merged, self.denominator)

    def chance(self, test: Callable[[T], object]) -> Fraction:
        """The chance of a result that passes the test."""
        return self.mean_of(lambda result: bool(test(result)))

    def mean_of(self, value: Callable[[T], int | Fraction]) -> Fraction:
        """The average of `value(result)`."""
        total = sum(value(result) * ways for result, ways in self.weights.items())
        return Fraction(total, self.denominator)
