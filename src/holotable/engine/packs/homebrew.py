"""Edits made one at a time, as in a form, gathered into the pack that would make them."""

from collections.abc import Sequence
from typing import Any

from holotable.engine.packs.shelf import CREDIT, Shelf
from holotable.engine.pieces import Pack

HOMEBREW = "Homebrew"
"""The title of the pack that a table's edits go into. It lies over all the others."""

_MOST_NAMED = 8


def entry_named(content: Pack, kind: str, name: str) -> Pack | None:
    entries: list[Pack] = content.get(kind, [])
    return next((each for each in entries if each["name"].casefold() == name.casefold()), None)


def with_entry(shelf: Shelf[Any], packs: Sequence[Pack], kind: str, entry: Pack) -> Pack:
    """The homebrew pack with this entry in it, exactly as given."""
    name = str(entry.get("name", "")).strip()
    replaces = entry_named(_beneath(shelf, packs), kind, name)
    return _edited(packs, kind, name, entry | {"whole": True} if replaces else entry)


def without_entry(shelf: Shelf[Any], packs: Sequence[Pack], kind: str, name: str) -> Pack:
    """The homebrew pack, changed so that the game has no such entry."""
    printed = entry_named(_beneath(shelf, packs), kind, name)
    return _edited(packs, kind, name, {"name": name, "remove": True} if printed else None)


def has_changed(shelf: Shelf[Any], packs: Sequence[Pack], kind: str, name: str) -> bool:
    """Whether the homebrew pack has its own version of an entry that was there before."""
    sides = (homebrew_of(packs), _beneath(shelf, packs))
    return all(entry_named(side, kind, name) for side in sides)


def reverted(packs: Sequence[Pack], kind: str, name: str) -> Pack:
    """The homebrew pack with nothing to say about this entry."""
    return _edited(packs, kind, name, None)


def homebrew_of(packs: Sequence[Pack]) -> Pack:
    return next((pack for pack in packs if pack["title"] == HOMEBREW), {"title": HOMEBREW})


def _beneath(shelf: Shelf[Any], packs: Sequence[Pack]) -> Pack:
    return shelf.content([pack for pack in packs if pack["title"] != HOMEBREW])


def _edited(packs: Sequence[Pack], kind: str, name: str, entry: Pack | None) -> Pack:
    pack = homebrew_of(packs)
    entries = {each["name"].casefold(): each for each in pack.get(kind, ())}
    kept = list(filter(None, (entries | {name.casefold(): entry}).values()))
    # An empty list would say that the game has none at all.
    return {key: value for key, value in (pack | {kind: kept}).items() if key != kind or kept}


def summary(shelf: Shelf[Any], earlier: Sequence[Pack], later: Sequence[Pack]) -> list[str]:
    """What a change of packs does to each list, so that a misspelt name shows as an addition."""
    before, after = shelf.content(earlier), shelf.content(later)
    lines, others = [], []
    for key, field in shelf.shape.fields.items():
        if key in CREDIT or before.get(key) == after.get(key):
            continue
        if not field.shape.holds_entries:
            others.append(key)
            continue
        old, new = ({each["name"]: each for each in side.get(key, ())} for side in (before, after))
        changes = {
            "adds": [name for name in new if name not in old],
            "changes": [name for name in new if old.get(name, new[name]) != new[name]],
            "removes": [name for name in old if name not in new],
        }
        if told := [f"{verb} {_some(names)}" for verb, names in changes.items() if names]:
            lines.append(f"{key}: {'; '.join(told)}")
    return [*lines, f"sets {', '.join(others)}"] if others else lines


def _some(names: Sequence[str]) -> str:
    first, rest = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return f"{first} and {rest:,} more" if rest > 0 else first
