"""What a seat is shown before it commits to an action: above all, the odds."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import Literal, Self, TypeVar

from msgspec import Struct

from holotable.engine.sheets import Sheet

T = TypeVar("T")

Tone = Literal["plain", "bad", "mixed", "good", "great", "special"]

_MOST_COLUMNS = 40


class Chance(Struct, frozen=True):
    label: str
    share: Fraction
    tone: Tone = "plain"


class Bar(Struct, frozen=True):
    """Exact odds whose shares sum to 1. A `spread` is of totals, and is drawn as columns."""

    label: str
    chances: tuple[Chance, ...]
    spread: bool = False

    @classmethod
    def of(
        cls, odds: Mapping[T, Fraction], outcomes: Mapping[T, tuple[str, Tone]], label: str = ""
    ) -> Self:
        """Named outcomes, from the worst to the best."""
        chances = (
            Chance(name, odds.get(outcome, Fraction(0)), tone)
            for outcome, (name, tone) in outcomes.items()
        )
        return cls(label, tuple(chances))

    @classmethod
    def either(
        cls, share: Fraction, yes: str = "Success", no: str = "Failure", label: str = ""
    ) -> Self:
        return cls(label, (Chance(no, 1 - share, "bad"), Chance(yes, share, "good")))

    @classmethod
    def of_totals(cls, odds: Mapping[int, Fraction], label: str = "Total", rest: str = "") -> Self:
        """A roll's own spread, for when there is no target or the target is concealed.

        Totals left out of the odds are taken to be higher, unless `rest` names them.
        """
        totals = sorted(odds)
        width = ceil(len(totals) / _MOST_COLUMNS)
        runs = (totals[start : start + width] for start in range(0, len(totals), width))
        chances = [
            Chance(
                f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]),
                sum((odds[total] for total in run), Fraction(0)),
            )
            for run in runs
        ]
        if tail := 1 - sum(chance.share for chance in chances):
            chances.append(Chance(rest or f"{totals[-1] + 1}+", Fraction(tail)))
        return cls(label, tuple(chances), spread=True)


class Preview(Struct, frozen=True):
    """The odds, the reasoning behind them, and the sheet that the action would make."""

    odds: tuple[Bar, ...] = ()
    notes: tuple[str, ...] = ()
    sheet: Sheet | None = None
