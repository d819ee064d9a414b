"""The designer's bench: one roll under several rule sets. Its whole state is in the address."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple
from urllib.parse import urlencode

from holotable.engine.controls import Choice, Control
from holotable.engine.game import Game, find_game
from holotable.engine.options import option_controls
from holotable.engine.previews import Bar
from holotable.errors import HolotableError
from holotable.lab.lineups import fighters
from holotable.lab.sweeps import Sweep
from holotable.lab.variants import Difference, Variant, differences
from holotable.web.lab.charts import Chart
from holotable.web.lab.plotter import Plotter

Query = Mapping[str, str]

MOST_VARIANTS = 5
PRINTED = "As printed"


class Field(NamedTuple):
    """A control on the page. What was `typed` stays on show while it has a `fault`."""

    key: str
    control: Control
    typed: object
    fault: str = ""
    changed: bool = False


class RuleSet(NamedTuple):
    """A variant under its `number`, which is 0 for the rules as printed."""

    number: int
    variant: Variant
    fields: Sequence[Field]

    @property
    def faults(self) -> list[str]:
        return [field.fault for field in self.fields if field.fault]


class Reading(NamedTuple):
    """What one rule set makes of the roll."""

    number: int
    title: str
    fields: Sequence[Field]
    sound: bool
    differences: Sequence[Difference]
    success: Fraction
    bar: Bar
    asides: Mapping[str, Fraction]


class Fight(NamedTuple):
    """The two sides as typed, and the names that they can be made of."""

    crew: str
    foes: str
    cast: Sequence[str]


class Bench(NamedTuple):
    """`variants` is the part of the address that holds the rule sets."""

    game: str
    variants: str
    fight: Fight | None
    fields: Sequence[Field]
    readings: Sequence[Reading]
    charts: Sequence[Chart]
    pickers: Mapping[str, tuple[str, Mapping[str, str]]]
    """For each choice of what to chart, its value and its options."""


def rule_sets(game: Game[Any], query: Query) -> list[RuleSet]:
    given = {number: _under(f"{number}.", query) for number in range(1, MOST_VARIANTS + 1)}
    given = {0: {"title": PRINTED}} | given
    return [_rule_set(game, number, values) for number, values in given.items() if values]


def _rule_set(game: Game[Any], number: int, given: Query) -> RuleSet:
    variant, faults = Variant.read(game, given.get("title", ""), given)
    fields = [
        Field(
            f"{number}.{each.name}",
            each,
            given[each.name] if each.name in faults else variant.value_of(each),
            faults.get(each.name, ""),
            each.name in variant.options,
        )
        for each in option_controls(game.book.options)
    ]
    return RuleSet(number, variant, fields)


def sound_variant(game: Game[Any], query: Query, number: int) -> Variant:
    """A variant to save or to play, which must be just as the page shows it."""
    for each in rule_sets(game, query):
        if each.number == number:
            for fault in each.faults:
                raise HolotableError(fault)
            return each.variant
    raise HolotableError("There is no such variant. Make one from the rules as printed.")


def rearranged(query: Query) -> str:
    """The address of the bench once the rule set named by `copy` or `remove` has been."""
    kept = {key: value for key, value in query.items() if key not in ("copy", "remove")}
    if "remove" in query:
        gone = f"{query['remove']}."
        return (
            "?" + urlencode({key: kept[key] for key in kept if not key.startswith(gone)}) + "#rules"
        )
    free = (n for n in range(1, MOST_VARIANTS + 1) if not _under(f"{n}.", kept))
    if (number := next(free, None)) is None:
        raise HolotableError(
            f"The lab compares {MOST_VARIANTS} variants at most. Remove one first."
        )
    copy = _under(f"{query['copy']}.", kept) | {"title": f"Variant {number}"}
    return f"?{urlencode(kept | {f'{number}.{key}': copy[key] for key in copy})}#rules-{number}"


def work_out(game_id: str, query: Query) -> Bench:
    game = find_game(game_id)
    given = {key: value for key, value in _under("roll.", query).items() if value.strip()}
    sets = rule_sets(game, query)
    sweeps = {each.number: Sweep(game.check, each.variant.rules(), given) for each in sets}
    filled = sweeps[0].filled
    fields = [
        Field(f"roll.{each.name}", each, given[each.name], fault)
        if (fault := filled.faults.get(each.name, "")) and not isinstance(each, Choice)
        else Field(f"roll.{each.name}", each, filled.values[each.name])
        for each in filled.controls
    ]
    titles = {each.number: each.variant.title for each in sets}
    plotter = Plotter(query, sweeps, titles)
    charts = list(plotter.charts())
    readings = [_reading(each, sweeps[each.number]) for each in sets]
    variants = urlencode({key: value for key, value in query.items() if key[:1].isdigit()})
    return Bench(game.id, variants, _fight(game, query), fields, readings, charts, plotter.pickers)


def _fight(game: Game[Any], query: Query) -> Fight | None:
    if not (cast := fighters(game)):
        return None
    crew, foes = f"2 {cast[min(1, len(cast) - 1)]}", f"3 {cast[0]}"
    return Fight(query.get("crew", crew), query.get("foes", foes), cast)


def _under(prefix: str, query: Query) -> dict[str, str]:
    return {key.removeprefix(prefix): query[key] for key in query if key.startswith(prefix)}


def _reading(rule_set: RuleSet, sweep: Sweep) -> Reading:
    check, variant = sweep.filled.draft, rule_set.variant
    outcomes = {name: (name.capitalize(), tone) for name, tone in check.outcomes.items()}
    return Reading(
        number=rule_set.number,
        title=variant.title,
        fields=rule_set.fields,
        sound=not rule_set.faults,
        differences=list(differences(variant.game.book.options, sweep.rules.options)),
        success=sweep.success(),
        bar=Bar.of(sweep.odds().map(lambda result: result.outcome), outcomes),
        asides=check.asides(sweep.rules),
    )
