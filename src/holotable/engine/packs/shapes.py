"""A game's content structs as a simple tree, for checking packs and for drawing their forms."""

from dataclasses import dataclass, field
from functools import cache
from inspect import cleandoc
from typing import Literal

import msgspec
from msgspec import inspect

from holotable.engine.changes import plain
from holotable.engine.content import Rules

Kind = Literal["table", "list", "map", "value"]


@dataclass(frozen=True, eq=False)
class Shape:
    """A table has `fields`; a list or a map has an `item`. Any may also be one of the `values`.

    So a plain number is a "value" whose only one of `values` is an integer type.
    """

    kind: Kind
    values: tuple[inspect.Type, ...] = ()
    fields: dict[str, "Field"] = field(default_factory=dict)
    item: "Shape | None" = None
    keys: "Shape | None" = None
    least: int = 0
    most: int | None = None
    optional: bool = False
    about: str = ""

    @property
    def each(self) -> "Shape":
        assert self.item is not None
        return self.item

    @property
    def holds_entries(self) -> bool:
        return self.kind == "list" and "name" in self.each.fields

    @property
    def words(self) -> tuple[str, ...]:
        """The fixed words that it can be."""
        literals = (each for each in self.values if isinstance(each, inspect.LiteralType))
        return tuple(str(word) for literal in literals for word in literal.values)


@dataclass(frozen=True)
class Field:
    """`default` is plain data, and `None` if there is none."""

    shape: Shape
    label: str
    hint: str = ""
    required: bool = False
    default: object = None


def label_of(key: str) -> str:
    """A word with no vowel is taken for an abbreviation, such as NPC."""
    words = key.capitalize().split("_")
    return " ".join(word if set(word.lower()) & set("aeiouy") else word.upper() for word in words)


@cache
def shape_of(rules: type[Rules]) -> Shape:
    """All of a game's content that a pack can set, in the order in which people look for it.

    Plain values lead, as TOML needs them to. The game's own tables come before those of every game.
    """
    fields = _shape(inspect.type_info(rules)).fields

    def order(key: str) -> tuple[bool, bool]:
        nested = fields[key].shape.kind == "table" or fields[key].shape.holds_entries
        return nested, nested and key in Rules.__struct_fields__

    return Shape(
        "table", fields={k: fields[k] for k in sorted(fields, key=order) if k != "credits"}
    )


def _shape(info: inspect.Type) -> Shape:
    info = _bare(info)
    kinds = [_bare(each) for each in info.types] if isinstance(info, inspect.UnionType) else [info]
    optional = any(isinstance(each, inspect.NoneType) for each in kinds)
    values = tuple(each for each in kinds if isinstance(each, _PLAIN))
    for each in kinds:
        match each:
            case inspect.StructType():
                fields = {one.encode_name: _field(one) for one in each.fields}
                about = cleandoc(each.cls.__doc__ or "").replace("`", "")
                return Shape("table", values, fields, optional=optional, about=about)
            case inspect.CollectionType():
                item, least = _shape(each.item_type), each.min_length or 0
                return Shape("list", values, {}, item, None, least, each.max_length, optional)
            case inspect.DictType():
                item, keys = _shape(each.value_type), _shape(each.key_type)
                return Shape("map", values, {}, item, keys, 0, each.max_length, optional)
    if not values:
        raise TypeError(f"Content cannot hold {info}, which TOML has no form for.")
    return Shape("value", values, optional=optional)


_PLAIN = (
    inspect.BoolType,
    inspect.IntType,
    inspect.FloatType,
    inspect.StrType,
    inspect.LiteralType,
)


def _bare(info: inspect.Type) -> inspect.Type:
    return info.type if isinstance(info, inspect.Metadata) else info


def _field(info: inspect.Field) -> Field:
    notes = (isinstance(info.type, inspect.Metadata) and info.type.extra_json_schema) or {}
    default = info.default if info.default_factory is msgspec.NODEFAULT else info.default_factory()
    return Field(
        _shape(info.type),
        notes.get("title", label_of(info.name)),
        notes.get("description", ""),
        info.required,
        None if info.required else plain(default),
    )
