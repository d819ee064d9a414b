"""`holotable odds`: the exact odds of dice notation, or of a game's basic check."""

import csv
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

import click

from holotable import dice
from holotable.cli.inputs import complete_game, names_a_game, settings
from holotable.cli.output import json_option, print_json, show, table
from holotable.dice import Distribution, bars
from holotable.errors import HolotableError

MOST_EXPRESSIONS = 8
_COLOURS = ("cyan", "yellow", "magenta", "green")
_LONGEST_FRACTION = 24


@click.command()
@click.argument(
    "words",
    metavar="EXPR… | GAME KEY=VALUE…",
    nargs=-1,
    required=True,
    shell_complete=complete_game,
)
@click.option("--at-least", "view", flag_value="at least", help="Chart each total or higher.")
@click.option("--at-most", "view", flag_value="at most", help="Chart each total or lower.")
@click.option("--csv", "as_csv", is_flag=True, help="Print every total for a spreadsheet.")
@json_option
def odds(words: Sequence[str], view: str | None, as_csv: bool, as_json: bool) -> None:
    """Show exact odds. Several expressions are compared side by side.

    \b
    holotable odds 3d6 4d6kh3 --at-least
    holotable odds lifepath stat=3 difficulty=13
    """
    if as_csv and as_json:
        raise HolotableError("Use --csv or --json, not both.")
    if names_a_game(words[0]):
        if view:
            raise HolotableError("--at-least and --at-most are for dice notation. Leave them out.")
        _check_odds(words[0], settings(words[1:]), as_csv, as_json)
        return
    texts = _expressions(words)
    if len(texts) > MOST_EXPRESSIONS:
        raise HolotableError(f"Compare at most {MOST_EXPRESSIONS} expressions at a time.")
    found = [(dice.reading(text), dice.odds(text)) for text in texts]
    if as_json:
        each = [_described(*pair) for pair in found]
        print_json(each[0] if len(each) == 1 else {"expressions": each})
    elif as_csv:
        _spreadsheet(found, view)
    else:
        _chart(found, view)


def _expressions(words: Sequence[str]) -> Sequence[str]:
    """One to a word, unless the shell has only split up a single one, such as 1d20 + 5."""
    apart = all(_is_notation(word) and not word.startswith("+") for word in words[1:])
    whole = " ".join(words)
    return [whole] if not apart and "#" not in words[0] and _is_notation(whole) else words


def _is_notation(text: str) -> bool:
    try:
        return bool(dice.reading(text))
    except HolotableError:
        return False


def _described(reading: str, found: Distribution) -> dict[str, object]:
    # The mean of an endless roll is not exact, so it is not passed off as a fraction.
    mean = found.mean if found.tail is None else f"{_decimal(found.mean):.6f}"
    summary = {"reading": reading, "mean": mean, "median": found.median}
    return summary | {"odds": dict(found), "remainder": found.remainder}


def _decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def _chance(found: Distribution, row: range, view: str | None) -> Fraction:
    if view is None:
        return bars.chance_of(row, found)
    return found.at_least(row[0]) if view == "at least" else found.at_most(row[-1])


def _write_csv(rows: Iterable[Iterable[object]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(rows)


def _spreadsheet(found: Sequence[tuple[str, Distribution]], view: str | None) -> None:
    # A heading starts with a word, or a spreadsheet would take "-1d6" for a formula.
    _write_csv([["total", *[f"{view or 'exactly'}: {reading}" for reading, _ in found]]])
    _write_csv(
        [total, *[float(_chance(each, range(total, total + 1), view)) for _, each in found]]
        for total in sorted({total for _, each in found for total in each})
    )


def _chart(found: Sequence[tuple[str, Distribution]], view: str | None) -> None:
    from rich.text import Text

    rows = bars.rows([each for _, each in found])
    chances = [[_chance(each, row, view) for _, each in found] for row in rows]
    peak, width = max(map(max, chances)), max(0, min(40, 66 // len(found) - 11))
    chart = table(f">{view or 'total'}", *[reading for reading, _ in found])
    for row, line in zip(rows, chances, strict=True):
        cells = [
            Text.assemble(f"{bars.percent(chance):>7} ", (bars.bar(chance / peak, width), colour))
            if chance
            else ""
            for chance, colour in zip(line, _COLOURS * 2, strict=False)
        ]
        edge = bars.label(row) if view is None else str(row[0 if view == "at least" else -1])
        chart.add_row(edge, *cells)
    summary = table("", ">mean", ">median", ">spread", ">middle 90%", ">range")
    for reading, each in found:
        low, high = min(each), max(each)
        ends = f"{low} to {high}" if each.tail is None else "endless"
        middle = f"{each.percentile(5)} to {each.percentile(95)}"
        mean = f"{_decimal(each.mean):.2f}"
        summary.add_row(reading, mean, str(each.median), f"{each.spread:.2f}", middle, ends)
    show(chart, "", summary)


def _check_odds(game_id: str, given: dict[str, str], as_csv: bool, as_json: bool) -> None:
    from rich.text import Text

    from holotable.cli.checks import COLOURS, read_check

    check, rules = read_check(game_id, given)
    results = check.odds(rules)
    by_outcome = results.map(lambda result: result.outcome)
    outcomes = {name: by_outcome[name] for name in check.outcomes}
    by_grade = results.map(lambda result: result.result)
    grades = {grade: by_grade[grade] for grade in sorted(g for g in by_grade if g is not None)}
    asides = check.asides(rules)
    if as_json:
        extras = {"results": grades, "asides": asides}
        print_json({"odds": outcomes} | {key: value for key, value in extras.items() if value})
        return
    lines = {**outcomes, **{f"result {grade}": each for grade, each in grades.items()}, **asides}
    if as_csv:
        _write_csv([("outcome", "chance"), *[(name, float(each)) for name, each in lines.items()]])
        return
    chart = table("outcome", ">chance", ">exactly", "")
    for name, chance in lines.items():
        colour = COLOURS.get(check.outcomes[name], "") if name in outcomes else "dim"
        exact = str(chance) if len(str(chance)) <= _LONGEST_FRACTION else ""
        chart.add_row(name, bars.percent(chance), exact, Text(bars.bar(chance, 30), colour))
    show(chart)
