"""Packs: TOML files that add to or replace a game's content. Built-in content is packs too."""

import tomllib
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from holotable.engine.content import Rules
from holotable.engine.pieces import Pack
from holotable.errors import HolotableError

R = TypeVar("R", bound=Rules)

_HEADER = ("format", "game", "replaces")


def read_pack(raw: bytes) -> Pack:
    try:
        return tomllib.loads(raw.decode("utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise HolotableError(f"This pack is not TOML saved as UTF-8: {error}.") from None


def build_rules(shape: type[R], packs: Iterable[Pack]) -> R:
    """Lay each pack over those before it, and check the whole."""
    content: Pack = {}
    for pack in packs:
        kept = {key: value for key, value in content.items() if key not in pack.get("replaces", ())}
        content = _laid_over(kept, {key: pack[key] for key in pack if key not in _HEADER})
    try:
        rules = msgspec.convert(content, shape)
    except msgspec.ValidationError as error:
        raise HolotableError(f"This pack cannot be used: {error}.") from None
    if problems := list(rules.problems()):
        raise HolotableError("\n".join(problems))
    return rules


def _laid_over(base: Any, top: Any) -> Any:
    """Tables merge by key and lists of entries by name; anything else is replaced."""
    if isinstance(base, dict) and isinstance(top, dict):
        return base | {key: _laid_over(base.get(key), value) for key, value in top.items()}
    if _is_listings(base) and _is_listings(top):
        entries = {entry["name"].casefold(): entry for entry in base}
        for entry in top:
            name = entry["name"].casefold()
            entries[name] = _laid_over(entries.get(name), entry)
        return list(entries.values())
    return top


def _is_listings(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(entry, dict) and isinstance(entry.get("name"), str) for entry in value
    )
