"""Reading a pack against its game's shape: forgiving about spelling, and finding every fault."""

import re
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec import inspect

from holotable.engine.controls import LONGEST_TEXT
from holotable.engine.packs.shapes import Field, Shape
from holotable.errors import unknown

LARGEST_NUMBER = 1_000_000_000
MOST_ENTRIES = 5_000
MOST_FAULTS = 100

Place = tuple[str, ...]
"""The way to a value, such as ("gear “Pistol”", "damage")."""

SWITCH = Shape("value", (inspect.BoolType(),))
TEXT = Shape("value", (inspect.StrType(),))

DIRECTIONS = {
    "like": Field(TEXT, "Like", "Start from a copy of the entry with this name."),
    "whole": Field(SWITCH, "Whole", "Keep nothing of an earlier entry with this name."),
    "remove": Field(SWITCH, "Remove", "Take the entry with this name out of the game."),
}
"""What an entry may say besides its own fields."""

_YES_NO = {"true": True, "yes": True, "false": False, "no": False}


def key_of(word: str) -> str:
    return re.sub(r"[\s-]+", "_", word.strip().casefold())


def entry_place(place: Place, entry: object, index: int) -> Place:
    """A list's place, narrowed to one entry: by its name if it has one."""
    names = [v for k, v in entry.items() if key_of(k) == "name"] if isinstance(entry, dict) else []
    which = f"“{names[0]!s:.60}”" if names and names[0] else f"number {index + 1}"
    return (*place[:-1], f"{place[-1]} {which}")


class Faults:
    """The first thing wrong at each place."""

    def __init__(self) -> None:
        self._found: dict[Place, str] = {}

    def add(self, place: Place, fault: str) -> None:
        if len(self._found) < MOST_FAULTS:
            self._found.setdefault(place, fault)

    @property
    def full(self) -> bool:
        return len(self._found) == MOST_FAULTS

    def __iter__(self) -> Iterator[str]:
        return (f"{', '.join(place)}: {fault}" for place, fault in self._found.items())


def tidy(given: object, shape: Shape, place: Place, faults: Faults) -> Any:
    """The value as the game spells it. What is at fault is noted and left out, as `None`."""
    if faults.full:
        return None
    if isinstance(given, dict) and shape.kind == "table":
        return _table(given, shape.fields, place, faults)
    if isinstance(given, dict | list) and len(given) > (most := shape.most or MOST_ENTRIES):
        faults.add(place, f"this has {len(given):,} entries. Keep it to {most:,}.")
    elif isinstance(given, dict) and shape.kind == "map":
        return _map(given, shape, place, faults)
    elif isinstance(given, list | tuple) and shape.kind == "list":
        return _list(list(given), shape, place, faults)
    elif (value := _value(given, shape)) is not None:
        return value
    else:
        faults.add(place, _misfit(given, shape))
    return None


def _table(
    given: dict[str, object], fields: dict[str, Field], place: Place, faults: Faults
) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for word, value in given.items():
        if faults.full:
            break
        if (key := key_of(word)) not in fields:
            faults.add((*place, word[:60]), unknown("field", word, fields))
        elif key in table:
            faults.add((*place, key), "this is given twice. Keep one.")
        elif (tidied := tidy(value, fields[key].shape, (*place, key), faults)) is not None:
            table[key] = tidied
    return table


def _map(given: dict[str, object], shape: Shape, place: Place, faults: Faults) -> dict[str, Any]:
    pairs = (
        (
            tidy(key, shape.keys or TEXT, (*place, key[:60]), faults),
            tidy(value, shape.each, (*place, key[:60]), faults),
        )
        for key, value in given.items()
    )
    return {key: value for key, value in pairs if key is not None and value is not None}


def _list(given: list[object], shape: Shape, place: Place, faults: Faults) -> list[Any] | None:
    if len(given) < shape.least:
        faults.add(place, f"this needs at least {shape.least}. Add some.")
        return None
    each = shape.each
    if shape.holds_entries:
        each = Shape("table", fields=DIRECTIONS | each.fields)
    kept = []
    for index, item in enumerate(given):
        here = entry_place(place, item, index)
        if (tidied := tidy(item, each, here, faults)) is None:
            continue
        if shape.holds_entries and "name" not in tidied:
            faults.add((*here, "name"), 'this is missing. Add a line such as name = "…".')
        else:
            kept.append(tidied)
    return kept


def _value(given: object, shape: Shape) -> object:
    """The first of the shape's plain types that fits. A number may be in quotes."""
    if isinstance(given, str):
        given = normalize("NFC", given).strip()
    for kind in sorted(shape.values, key=lambda each: isinstance(each, inspect.StrType)):
        if (value := _as(given, kind)) is not None:
            return value
    return None


def _as(given: object, kind: inspect.Type) -> object:
    match kind:
        case inspect.BoolType():
            return _YES_NO.get(str(given).casefold())
        case inspect.LiteralType() if isinstance(given, str | int):
            return {key_of(str(word)): word for word in kind.values}.get(key_of(str(given)))
        case inspect.StrType() if type(given) in (str, int):
            longest = kind.max_length or LONGEST_TEXT
            return str(given) if (kind.min_length or 0) <= len(str(given)) <= longest else None
        case inspect.IntType() | inspect.FloatType() if not isinstance(given, bool):
            written = given.replace("−", "-").lstrip("+") if isinstance(given, str) else given
            wanted = int if isinstance(kind, inspect.IntType) else float
            try:
                number = msgspec.convert(written, wanted, strict=False)
            except msgspec.ValidationError:
                return None
            low, high = span(kind)
            return number if low <= number <= high else None
    return None


def span(kind: inspect.IntType | inspect.FloatType) -> tuple[float, float]:
    return (
        -LARGEST_NUMBER if kind.ge is None else kind.ge,
        LARGEST_NUMBER if kind.le is None else kind.le,
    )


def _misfit(given: object, shape: Shape) -> str:
    if shape.words and isinstance(given, str) and len(shape.values) == 1:
        return unknown("choice", given, shape.words)
    if isinstance(given, str) and not given.strip():
        return f"this is empty. Give {described(shape)}."
    shown = {"dict": "a table", "list": "a list"}.get(type(given).__name__, f"“{given!s:.40}”")
    return f"{shown} does not fit here. Give {described(shape)}."


def described(shape: Shape) -> str:
    """What a shape takes, in words that say how to write it."""
    if shape.holds_entries:
        whole = ["entries, each under a heading in [[double brackets]]"]
    else:
        whole = {
            "table": ["a table of fields, as in { name = … }"],
            "map": ["a table, as in { one = 1, other = 2 }"],
            "list": ["a list, in [square brackets]"],
            "value": [],
        }[shape.kind]
    return " or ".join([*whole, *map(_in_words, shape.values)])


def _in_words(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType():
            return " or ".join(f'"{word}"' for word in kind.values)
        case inspect.StrType():
            least, most = kind.min_length or 0, kind.max_length or LONGEST_TEXT
            return f"text of {least} to {most:,} characters"
        case inspect.IntType() | inspect.FloatType():
            low, high = span(kind)
            number = "whole number" if isinstance(kind, inspect.IntType) else "number"
            return f"a {number} from {low:,} to {high:,}"
    return "true or false"


def find_missing(value: Any, shape: Shape, place: Place, faults: Faults) -> None:
    """Note what is still lacking once a pack lies over the content before it."""
    if isinstance(value, dict) and shape.kind == "table":
        for key, each in shape.fields.items():
            if key in value:
                find_missing(value[key], each.shape, (*place, key), faults)
            elif each.required:
                faults.add((*place, key), f"this is missing. Give {described(each.shape)}.")
    elif isinstance(value, list) and shape.each.kind == "table":
        for index, item in enumerate(value):
            find_missing(item, shape.each, entry_place(place, item, index), faults)
