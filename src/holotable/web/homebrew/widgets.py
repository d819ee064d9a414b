"""A form for any part of a game's content, derived from its shape, and the way back from it.

Each input is named by its path, such as `columns.0.entries`. Reading a form only gathers what was
typed: the pack that it goes into is then checked like any other.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import inspect

from holotable.engine.packs.references import Route
from holotable.engine.packs.shapes import Field, Shape
from holotable.engine.packs.tidying import span

Kind = Literal["switch", "select", "number", "text", "passage", "lines", "group", "rows"]
Typed = Mapping[str, str]

NEW_ROW = "*"

_PASSAGES = ("note", "premise", "scene", "template")
_ALWAYS_SHOWN = ("name", "note")
_SELDOM_CHANGED = ("source", "prompted")
_FEW_FIELDS = 7
_NAMES_IN_A_HINT = 6


@dataclass(frozen=True)
class Widget:
    """A group shows its `parts` and folds `more` away. Rows have `parts` too, and a `blank`."""

    kind: Kind
    path: str
    label: str
    hint: str = ""
    value: str = ""
    choices: tuple[str, ...] = ()
    span: tuple[float, float] | None = None
    parts: list["Widget"] = field(default_factory=list)
    more: list["Widget"] = field(default_factory=list)
    blank: "Widget | None" = None
    single: bool = False


@dataclass(frozen=True)
class Drawer:
    """`names` gives the entries that the field at a route could name."""

    names: Callable[[Route], list[str]]

    def group(self, shape: Shape, values: Mapping[str, Any], path: str, route: Route) -> Widget:
        group = Widget("group", path, str(values.get("name", "")), shape.about)
        few = len(shape.fields) <= _FEW_FIELDS
        for key, each in shape.fields.items():
            value = values.get(key, each.default)
            inner = self._widget(each, value, f"{path}.{key}".lstrip("."), (*route, key))
            wanted = few or each.required or key in _ALWAYS_SHOWN or value != each.default
            shown = not route or (wanted and key not in _SELDOM_CHANGED)
            (group.parts if shown else group.more).append(inner)
        return group

    def _widget(self, field: Field, value: Any, path: str, route: Route) -> Widget:
        shape, names = field.shape, self.names(route)
        widget = Widget("text", path, field.label, field.hint, _shown(value))
        if shape.kind == "table" and not shape.optional:
            group = self.group(shape, value or {}, path, route)
            return replace(group, label=field.label, value=group.label)
        if shape.kind == "table":
            rows = self._rows(shape, [value] if value else [], path, route)
            return replace(rows, label=field.label, single=True)
        if shape.kind == "list" and shape.each.kind == "table":
            return replace(self._rows(shape.each, value or [], path, route), label=field.label)
        if shape.kind != "value":
            return replace(widget, kind="lines", hint=f"{field.hint} {_layout(shape, names)}")
        match shape.values:
            case [inspect.BoolType()]:
                return replace(widget, kind="switch")
            case [inspect.LiteralType()]:
                unset = [""] if shape.optional or value is None else []
                return replace(widget, kind="select", choices=(*unset, *shape.words))
            case [inspect.IntType() | inspect.FloatType() as number, *_] if not shape.words:
                return replace(widget, kind="number", span=span(number))
        kind: Kind = "passage" if route[-1] in _PASSAGES else "text"
        return replace(widget, kind=kind, choices=(*shape.words, *names))

    def _rows(self, shape: Shape, rows: list[Any], path: str, route: Route) -> Widget:
        parts = [self.group(shape, row, f"{path}.{n}", route) for n, row in enumerate(rows)]
        blank = self.group(shape, {}, f"{path}.{NEW_ROW}", route)
        return Widget("rows", path, "", parts=parts, blank=blank)


def _layout(shape: Shape, names: list[str]) -> str:
    known = [*names, *(shape.keys or shape.each).words]
    hints = ["One to a line, as name: value." if shape.kind == "map" else "One to a line."]
    if known:
        ending = ", …" if len(known) > _NAMES_IN_A_HINT else "."
        hints.append(f"From {', '.join(known[:_NAMES_IN_A_HINT])}{ending}")
    hints += (f"Or just “{word}”." for word in shape.words)
    return " ".join(hints)


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{key}: {_shown(item)}" for key, item in value.items())
    if isinstance(value, list):
        return "\n".join(map(_shown, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def read_group(typed: Typed, shape: Shape, *, sparse: bool) -> dict[str, Any]:
    """What was typed, as plain data. A `sparse` one leaves out whatever is as usual."""
    values, given = {}, _by_first_step(typed)
    for key, each in shape.fields.items():
        value = _read(given.get(key, {}), each.shape, sparse=sparse)
        usual = not each.required and _shown(value) == _shown(each.default)
        untouched = usual or (value == {} and each.shape.kind == "table")
        if value is not None and not (sparse and untouched):
            values[key] = value
    return values


def _read(typed: Typed, shape: Shape, *, sparse: bool) -> Any:
    if shape.kind == "table" and not shape.optional:
        return read_group(typed, shape, sparse=sparse)
    if shape.kind == "table" or (shape.kind == "list" and shape.each.kind == "table"):
        row = shape if shape.kind == "table" else shape.each
        rows = [read_group(each, row, sparse=True) for each in _by_first_step(typed).values()]
        return next(iter(rows), None) if shape.kind == "table" else rows
    if "" not in typed:
        return None
    text = typed[""].replace("\r\n", "\n").strip()
    if shape.kind == "value":
        is_text = any(isinstance(kind, inspect.StrType) for kind in shape.values)
        return text if text or (is_text and not shape.optional) else None
    if text in shape.words:
        return text
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if shape.kind == "list":
        return lines
    return {name.strip(): value for name, _, value in (line.partition(":") for line in lines)}


def _by_first_step(typed: Typed) -> Mapping[str, Typed]:
    groups: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for path, text in typed.items():
        first, _, rest = path.partition(".")
        groups[first][rest] = text
    return groups
