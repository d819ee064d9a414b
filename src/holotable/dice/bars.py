"""A distribution drawn as bars, for a terminal or a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from holotable.dice.distribution import Distribution

MOST_ROWS = 40
_NEGLIGIBLE = Fraction(1, 100)  # In percent.


def percent(chance: Fraction | float) -> str:
    """A chance to two places, never rounded to impossible or certain."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 else f"{float(chance):.2%}"


def bar(share: Fraction | float, width: int) -> str:
    """A bar that fills `share` of `width` characters, to the nearest eighth of one."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def rows(distributions: Sequence[Distribution]) -> list[range]:
    """The totals for each row of a chart: one apiece if they fit, or else equal bands.

    When they do not fit, the far ends go first, as their bars would be too short to see.
    """
    totals = sorted({total for each in distributions for total in each})
    if len(totals) > MOST_ROWS:
        low = min(each.percentile(_NEGLIGIBLE) for each in distributions)
        high = max(each.percentile(100 - _NEGLIGIBLE) for each in distributions)
        totals = [total for total in totals if low <= total <= high]
    if len(totals) <= MOST_ROWS:
        return [range(total, total + 1) for total in totals]
    low, stop = totals[0], totals[-1] + 1
    band = -((low - stop) // MOST_ROWS)
    return [range(start, min(start + band, stop)) for start in range(low, stop, band)]


def label(row: range) -> str:
    """The totals in a row: `7`, or `10 to 14`."""
    return str(row[0]) if row[0] == row[-1] else f"{row[0]} to {row[-1]}"


def chance_of(row: range, odds: Distribution) -> Fraction:
    """The chance of any total in a row."""
    return odds[row[0]] if row[0] == row[-1] else odds.at_most(row[-1]) - odds.at_most(row[0] - 1)


def _chart(odds: Distribution) -> list[tuple[str, str, Fraction]]:
    """Each row's label, its chance as text, and its bar's share of the longest."""
    chances = {label(row): chance_of(row, odds) for row in rows([odds])}
    peak = max(chances.values())
    return [(name, percent(chance), chance / peak) for name, chance in chances.items()]


def as_text(odds: Distribution) -> str:
    """Bars made of block characters."""
    chart = _chart(odds)
    width = max(len(name) for name, _, _ in chart)
    lines = [f"{name:>{width}} {chance:>7} {bar(share, 40)}" for name, chance, share in chart]
    return "\n".join(line.rstrip() for line in lines)


def as_html(odds: Distribution) -> str:
    """Bars in a table."""
    cells = "".join(
        f"<tr><th>{name}</th><td>{chance.replace('<', '&lt;')}</td><td style='width:20em'>"
        f"<div style='height:1em;width:{float(share):.1%};background:#2a9fd6'></div></td></tr>"
        for name, chance, share in _chart(odds)
    )
    return f"<table>{cells}</table>"
