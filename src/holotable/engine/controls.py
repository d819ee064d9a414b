"""The kinds of parameter that an action can have.

A control reads what a page, a script or a command line gave for it. A value that makes no sense
is refused outright; one that only breaks a rule is a breach, which the GM may allow.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from holotable.engine.content import Listing
from holotable.engine.names import folded, tidied
from holotable.engine.pieces import Piece, Refused
from holotable.errors import unknown

LONGEST_NAME = 60
LONGEST_TEXT = 10_000
MOST_PICKS = 200
MOST_POINTS = 999

_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Option(Struct, frozen=True):
    """One thing to choose. `barred` is the rule that forbids it just now."""

    value: str | int
    label: str
    note: str = ""
    group: str = ""
    barred: str = ""


def options(things: Iterable[Listing | Piece | str | int]) -> tuple[Option, ...]:
    """Plain options: listings by name, pieces by id, words and numbers as themselves."""

    def option(thing: Listing | Piece | str | int) -> Option:
        if isinstance(thing, Listing):
            return Option(thing.name, thing.name, thing.note)
        if isinstance(thing, Piece):
            return Option(thing.id, thing.title)
        return Option(thing, str(thing))

    return tuple(map(option, things))


class _Named(Struct, frozen=True, tag=str.lower, tag_field="control"):
    """Apart from `Control`, so that these two fields stay positional."""

    name: str
    label: str


class Control(_Named, frozen=True, kw_only=True):
    """A control's common settings.

    `more` folds it away until asked for, `step` names its page in a long form, and `rule` is
    quoted when it is broken. `default` stands in for the action's own where that is not fixed.
    A `suggested` value is what a form opens with; a script has to ask for it.
    """

    default: object = None
    suggested: object = None
    hint: str = ""
    rule: str = ""
    step: str = ""
    more: bool = False

    def read(self, given: object) -> Any:
        raise NotImplementedError

    def guess(self, usual: object, *, boldly: bool) -> object:
        """The value to use when none is given; `boldly` for a form that is still open."""
        if boldly and self.suggested is not None:
            return self.suggested
        return usual if self.default is None else self.default

    def breaches(self, value: Any) -> Iterator[str]:
        return iter(())

    def lacks(self, value: object) -> str:
        """What to ask for, if this value leaves the control unanswered."""
        return ""

    def _fault(self, problem: str) -> str:
        return f"{self.label}: {problem} {self.rule}".rstrip()

    def _whole(self, given: object) -> int:
        try:
            plain = given.strip().replace("−", "-").lstrip("+") if isinstance(given, str) else given
            return msgspec.convert(plain, int, strict=False)
        except msgspec.ValidationError:
            raise Refused(f"{self.label}: “{given!s:.40}” is not a whole number.") from None

    def _words(self, given: object, longest: int) -> str:
        if not isinstance(given, str):
            raise Refused(f"{self.label}: this must be text. Put it in quotes.")
        if len(given) > longest:
            raise Refused(
                f"{self.label}: {len(given):,} characters is too long. Shorten it to {longest:,}."
            )
        return given

    def _parts(self, given: object) -> list[object]:
        """A list, or the same typed with commas."""
        if isinstance(given, str):
            given = [part for part in given.split(",") if part.strip()]
        if not isinstance(given, list | tuple) or len(given) > MOST_PICKS:
            raise Refused(f"{self.label}: this must be a list of at most {MOST_PICKS} entries.")
        return list(given)


class Toggle(Control, frozen=True):
    def read(self, given: object) -> bool:
        if (answer := _YES_NO.get(str(given).strip().casefold())) is None:
            raise Refused(f"{self.label}: answer yes or no.")
        return answer


class Number(Control, frozen=True):
    low: int = 0
    high: int = 999

    def read(self, given: object) -> int:
        number = self._whole(given)
        if not self.low <= number <= self.high:
            raise Refused(self._fault(f"choose a number from {self.low:,} to {self.high:,}."))
        return number


class Text(Control, frozen=True):
    """One line, tidied of stray spaces; or with `lines`, a passage kept exactly as typed."""

    longest: int = 200
    required: bool = False
    lines: bool = False
    examples: tuple[str, ...] = ()

    def read(self, given: object) -> str:
        text = self._words(given, self.longest)
        return text if self.lines else tidied(text)

    def lacks(self, value: object) -> str:
        return f"Fill in “{self.label}”." if self.required and not str(value).strip() else ""


class Menu(Control, frozen=True):
    """A control over a list of options. A `free` one also takes the user's own words."""

    options: tuple[Option, ...] = ()
    free: bool = False

    def _find(self, given: object) -> str | int:
        for option in self.options:
            if option.value == given:  # Before labels, so that no name can pass for an id.
                return option.value
        wanted = tidied(str(given)[: 4 * LONGEST_NAME])
        for option in self.options:
            if folded(wanted) in (folded(str(option.value)), folded(option.label)):
                return option.value
        if self.free and wanted:
            return tidied(self._words(given, 2 * LONGEST_NAME))
        labels = (option.label for option in self.options)
        raise Refused(self._fault(unknown("choice", wanted, labels)))

    def _bars(self, chosen: Iterable[str | int]) -> Iterator[str]:
        values = set(chosen)
        return (each.barred for each in self.options if each.barred and each.value in values)


class Choice(Menu, frozen=True):
    """One option. If they are bands, a number `rounds_up` to the first that holds it."""

    rounds_up: bool = False

    def read(self, given: object) -> str | int:
        if self.rounds_up and type(given) is int:
            given = next((o.value for o in self.options if 0 <= given <= int(o.value)), given)
        return self._find(given)

    def guess(self, usual: object, *, boldly: bool) -> object:
        if (chosen := super().guess(None, boldly=boldly)) is not None:
            return chosen
        allowed = [option.value for option in self.options if not option.barred]
        values = allowed or [option.value for option in self.options]
        if usual in values:
            return usual
        return values[0] if values and (boldly or len(values) == 1) else None

    def breaches(self, value: str | int) -> Iterator[str]:
        return self._bars([value])

    def lacks(self, value: object) -> str:
        if value is not None:
            return ""
        labels = ", ".join(option.label for option in self.options[:12])
        return f"{self.label}: choose one, with “{self.name}”, from {labels or 'an empty list'}."


class Picks(Menu, frozen=True):
    """Several different options."""

    least: int = 0
    most: int = MOST_PICKS

    def read(self, given: object) -> tuple[str | int, ...]:
        return tuple(dict.fromkeys(map(self._find, self._parts(given))))

    def guess(self, usual: object, *, boldly: bool) -> object:
        return super().guess(usual or (), boldly=boldly)

    def breaches(self, value: tuple[str | int, ...]) -> Iterator[str]:
        yield from self._bars(value)
        if len(value) > self.most:
            yield self._fault(f"choose only {self.most}, not {len(value)}.")
        if len(value) < self.least:
            yield self._fault(f"choose {self.least - len(value)} more.")


class Allowance(Struct, frozen=True):
    """A row of `Points`: buy from `low` to `high` at `cost` each, on top of a `free` amount."""

    name: str
    low: int = 0
    high: int = 99
    cost: int = 1
    free: int = 0
    note: str = ""
    group: str = ""


class Points(Control, frozen=True):
    """A budget spread over rows: characteristics, skills, or a shop's stock."""

    rows: tuple[Allowance, ...] = ()
    budget: int | None = None
    unit: str = "points"
    exact: bool = False

    def read(self, given: object) -> dict[str, int]:
        if not isinstance(given, Mapping):
            pairs = (str(part).partition(":") for part in self._parts(given))
            given = {name: amount or 1 for name, _, amount in pairs}
        rows = {folded(row.name): row for row in self.rows}
        bought = {row.name: row.low for row in self.rows}
        for name, amount in given.items():
            if (row := rows.get(folded(name[: 4 * LONGEST_NAME]))) is None:
                raise Refused(self._fault(unknown("entry", name, bought)))
            bought[row.name] = self._whole(amount)
            if not 0 <= bought[row.name] <= MOST_POINTS:
                raise Refused(self._fault(f"{row.name} cannot be {amount!s:.20}."))
        return {name: amount for name, amount in bought.items() if amount}

    def guess(self, usual: object, *, boldly: bool) -> object:
        return self.read(super().guess(usual or {}, boldly=boldly))

    def spent(self, value: Mapping[str, int]) -> int:
        return sum(row.cost * value.get(row.name, 0) for row in self.rows)

    def breaches(self, value: Mapping[str, int]) -> Iterator[str]:
        for row in self.rows:
            if not row.low <= (amount := value.get(row.name, 0)) <= row.high:
                span = f"{row.free + row.low} to {row.free + row.high}"
                yield self._fault(f"{row.name} must be {span}, not {row.free + amount}.")
        if self.budget is None:
            return
        left = self.budget - self.spent(value)
        if left < 0:
            yield self._fault(f"that is {-left:,} over your {self.budget:,} {self.unit}.")
        if left > 0 and self.exact:
            yield self._fault(f"spend the last {left:,} of your {self.budget:,} {self.unit}.")
