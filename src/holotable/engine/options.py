"""A game's options as controls, read from their type annotations."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import inspect

from holotable.engine.content import Options
from holotable.engine.controls import Choice, Control, Number, Option, Toggle


@lru_cache(maxsize=64)
def option_controls(chosen: Options) -> tuple[Control, ...]:
    """One control for each option, with its present value as the default."""
    return tuple(_controls(chosen))


def option_text(value: object) -> str:
    return {"True": "on", "False": "off"}.get(str(value), str(value).replace("_", " "))


def _controls(chosen: Options) -> Iterator[Control]:
    shape = inspect.type_info(type(chosen))
    assert isinstance(shape, inspect.StructType)
    for field in shape.fields:
        assert isinstance(field.type, inspect.Metadata), f"Option {field.name} needs a title."
        notes = field.type.extra_json_schema or {}
        name, now = field.name, getattr(chosen, field.name)
        label, hint = notes["title"], notes.get("description", "")
        match field.type.type:
            case inspect.BoolType():
                yield Toggle(name, label, default=now, hint=hint)
            case inspect.LiteralType(values):
                words = tuple(Option(str(each), option_text(each).capitalize()) for each in values)
                yield Choice(name, label, words, default=now, hint=hint)
            case inspect.IntType(ge=int(low), le=int(high)):
                yield Number(name, label, low, high, default=now, hint=hint)
            case _:
                raise TypeError(f"Option {name} must be a bool, a Literal or a bounded int.")
