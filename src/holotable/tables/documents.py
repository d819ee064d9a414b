"""Reading JSON that anyone may have written."""

import codecs
from typing import TypeVar

import msgspec

from holotable.errors import HolotableError

T = TypeVar("T")

DEEPEST = 50


def read_json(raw: bytes, shape: type[T], expected: str) -> T:
    """`expected` completes the sentence "This is not …"."""
    try:
        return msgspec.json.decode(raw.removeprefix(codecs.BOM_UTF8), type=shape)
    except msgspec.ValidationError as error:
        raise HolotableError(f"This is not {expected}: {error!s:.200}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        problem = f"{error!s:.200}. It must be whole, and JSON in UTF-8"
        raise HolotableError(f"This is not {expected}: {problem}.") from None
    except RecursionError:
        raise _too_deep() from None


def read_shallow_json(raw: bytes, shape: type[T], expected: str) -> T:
    """The same, for whatever will be kept: a value that barely loads might never load again."""
    might_be_deep = raw.count(b"[") + raw.count(b"{") > DEEPEST
    if might_be_deep and not _within(read_json(raw, object, expected), DEEPEST):
        raise _too_deep()
    return read_json(raw, shape, expected)


def _within(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    items = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_within(item, levels - 1) for item in items)


def _too_deep() -> HolotableError:
    return HolotableError(f"This JSON is nested more than {DEEPEST} levels deep. Flatten it.")
