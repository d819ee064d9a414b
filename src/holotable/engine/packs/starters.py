"""What helps someone write a pack: a commented starter, and a JSON Schema for their editor."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from msgspec import inspect

from holotable.engine.packs.files import FORMAT, write_pack
from holotable.engine.packs.shapes import Field, Shape
from holotable.engine.packs.shelf import CREDIT, HEADER, Shelf
from holotable.engine.packs.tidying import DIRECTIONS, described
from holotable.engine.pieces import Pack

_INTRODUCTION = """\
## A pack for {title}. Check it with "holotable pack check" and this file's name.
## A line that starts with one # is an example from the game: take the # away to use it.
##
## An entry with a new name is added. One with a name that the game has changes only the fields
## that you give. An entry may also say:
##     like = "Another entry"    to start from a copy of that one
##     remove = true             to take itself out of the game
##     whole = true              to keep nothing of the entry that it replaces

format = {format}
game = "{game}"
title = "My pack"
author = ""
licence = ""

## To start a list afresh rather than add to it, name it here.
replaces = []
"""

_FIRST_TABLE = """\
## A random table of your own, to begin with. It shows on the GM's screen.
[[generators]]
name = "Rumours"
template = "They say that ${Someone} is hiding ${Something}."
columns = [
    { name = "Someone", entries = ["the quartermaster", "an old rival", "the new recruit"] },
    { name = "Something", entries = ["a map", "a debt", "a twin"] },
]
"""


def starter(shelf: Shelf[Any]) -> str:
    """A pack that works as it stands, and shows everything else that one could say."""
    printed, fields = shelf.printed, shelf.shape.fields
    options = {key: each.default for key, each in fields["options"].shape.fields.items()}
    samples = {key: printed[key] for key in fields if printed.get(key) and key not in CREDIT}
    samples["options"] = options | printed.get("options", {})
    blocks = (
        "\n".join(_example(shelf, key, fields[key], samples[key])) + "\n"
        for key in fields
        if key in samples
    )
    start = _INTRODUCTION.format(title=printed["title"], format=FORMAT, game=shelf.game_id)
    return "\n".join([start, *blocks, _FIRST_TABLE])


def _example(shelf: Shelf[Any], key: str, field: Field, value: Any) -> Iterator[str]:
    notes = [f"{field.label}. {field.hint}"]
    if key in shelf.rules.retitled_by:
        notes.append("Setting this makes your pack a hack: the game then goes by your title.")
    if field.shape.holds_entries:
        value = [max(value[:10], key=len)]
        notes.append(f"Fields: {', '.join(field.shape.each.fields)}.")
    if key == "options":
        notes += (f"{name}: {described(each.shape)}." for name, each in field.shape.fields.items())
    yield from (f"## {line}" for note in notes for line in wrap(note, 96))
    yield from (f"# {line}" for line in write_pack({key: value}).splitlines() if line)


def schema(shelf: Shelf[Any]) -> Pack:
    """Next to nothing is required, since a pack need give only what it changes."""
    whole = _schema(Shape("table", fields=HEADER | shelf.shape.fields))
    whole["properties"]["game"]["const"] = shelf.game_id
    title = f"A holotable pack for {shelf.printed['title']}"
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": title, **whole}


def _schema(shape: Shape) -> Pack:
    choices = [_plain_schema(kind) for kind in shape.values]
    if shape.kind == "table":
        properties = {
            key: {"title": each.label, "description": each.hint, **_schema(each.shape)}
            for key, each in shape.fields.items()
        }
        choices.append({"type": "object", "properties": properties, "additionalProperties": False})
    elif shape.holds_entries:
        entry = _schema(Shape("table", fields=shape.each.fields | DIRECTIONS))
        choices.append({"type": "array", "items": entry | {"required": ["name"]}})
    elif shape.kind == "list":
        choices.append({"type": "array", "items": _schema(shape.each)})
    elif shape.kind == "map":
        choices.append({"type": "object", "additionalProperties": _schema(shape.each)})
    return choices[0] if len(choices) == 1 else {"anyOf": choices}


def _plain_schema(kind: inspect.Type) -> Pack:
    found: Pack = {"type": "boolean"}
    match kind:
        case inspect.LiteralType():
            found = {"enum": list(kind.values)}
        case inspect.StrType():
            found = {"type": "string", "minLength": kind.min_length, "maxLength": kind.max_length}
        case inspect.IntType() | inspect.FloatType():
            number = "integer" if isinstance(kind, inspect.IntType) else "number"
            found = {"type": number, "minimum": kind.ge, "maximum": kind.le}
    return {key: value for key, value in found.items() if value is not None}
