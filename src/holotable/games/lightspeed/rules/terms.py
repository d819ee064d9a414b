"""The parts of a base or a DV, each with its reason, so that the log can show its working."""

from collections.abc import Iterable
from typing import NamedTuple


class Term(NamedTuple):
    reason: str
    amount: int


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def counting(*terms: Term) -> Terms:
    """Only those that make a difference."""
    return tuple(term for term in terms if term.amount)


def spelled(terms: Iterable[Term]) -> str:
    """
    >>> spelled([Term("Combat", 6), Term("Close range", -2), Term("", 10)])
    'Combat 6 − Close range 2 + 10 = 14'
    """
    terms = tuple(terms)
    words = (f"{'−' if amount < 0 else '+'} {reason} {abs(amount)}" for reason, amount in terms)
    working = " ".join(" ".join(words).split()).removeprefix("+ ")
    if len(terms) == 1:
        return working
    return f"{working} = {total(terms)}".replace("= -", "= −")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
