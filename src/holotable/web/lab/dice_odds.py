"""The odds of any dice, side by side."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import NamedTuple

from holotable.dice import bars, odds
from holotable.dice.distribution import Distribution
from holotable.errors import HolotableError
from holotable.web.lab.charts import Chart, Series

MOST_EXPRESSIONS = 6
PERCENTILES = (5, 25, 75, 95)


class Measure(NamedTuple):
    label: str
    title: str
    of: Callable[[range, Distribution], Fraction]
    total: Callable[[range], str]


MEASURES = {
    "exactly": Measure("Exactly", "Chance of each total", bars.chance_of, bars.label),
    "at-least": Measure(
        "At least",
        "Chance of this total or more",
        lambda row, each: each.at_least(row[0]),
        lambda row: str(row[0]),
    ),
    "at-most": Measure(
        "At most",
        "Chance of this total or less",
        lambda row, each: each.at_most(row[-1]),
        lambda row: str(row[-1]),
    ),
}


class Expression(NamedTuple):
    """What was typed, with its `fault` or else its `figures`, by name."""

    text: str
    fault: str
    figures: dict[str, str]


def compare(texts: Sequence[str], measure_name: str) -> tuple[list[Expression], Chart | None]:
    """One bad expression does not hide the others."""
    expressions, solved = [], []
    for text in texts:
        try:
            found = odds(text) if text.strip() else None
        except HolotableError as fault:
            expressions.append(Expression(text, str(fault), {}))
            continue
        expressions.append(Expression(text, "", _figures(found) if found else {}))
        if found:
            solved.append((text.strip(), found))
    if not solved:
        return expressions, None
    measure, rows = MEASURES[measure_name], bars.rows([each for _, each in solved])
    series = [Series(text, [measure.of(row, each) for row in rows]) for text, each in solved]
    labels = list(map(measure.total, rows))
    return expressions, Chart(
        "dice", measure.title, "Total", labels, series, measure_name == "exactly"
    )


def _figures(found: Distribution) -> dict[str, str]:
    low, high = found.tail or (0, 0)
    hundredths = round(found.mean * 100)
    return {
        "Mean": f"{Decimal(hundredths).scaleb(-2):,}",
        "Median": f"{found.median:,}",
        "Spread": f"{found.spread:,.2f}",
        "Lowest": "none" if low == -inf else f"{min(found):,}",
        **{f"{each}%": f"{found.percentile(each):,}" for each in PERCENTILES},
        "Highest": "none" if high == inf else f"{max(found):,}",
    }
