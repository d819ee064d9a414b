"""Edits made one at a time, as in a form, gathered into the pack that would make them."""

from collections.abc import Sequence
from typing import Any

from holotable.engine.packs.layering import list_paths
from holotable.engine.packs.shapes import Shape
from holotable.engine.packs.shelf import CREDIT, Shelf
from holotable.engine.pieces import Pack

HOMEBREW = "Homebrew"
"""The title of the pack that a table's edits go into. It lies over all the others."""

_SHORT_LIST = 8
_OWN_FORMS = ("options", "opening", "reference")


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


def summary(shelf: Shelf[Any], beneath: Sequence[Pack], pack: Pack) -> list[str]:
    """What a pack does to each list, so that a misspelt name shows up as an addition."""
    before, after = shelf.content(beneath), shelf.content([*beneath, pack])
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
    rest = len(names) - _SHORT_LIST
    return ", ".join(names[:_SHORT_LIST]) + f" and {rest:,} more" * (rest > 0)


class HackForm:
    """All that makes a game its own, bar its long lists, as one form over a table's hack."""

    def __init__(self, shelf: Shelf[Any], packs: Sequence[Pack]) -> None:
        under = [pack for pack in packs if pack["title"] != HOMEBREW]
        hacks = [index for index, pack in enumerate(under) if shelf.is_hack(pack)]
        self.pack = under[hacks[-1]] if hacks else {}
        under = under[: hacks[-1]] if hacks else under
        self._shelf = shelf
        self._base = shelf.content(under)
        self.values = shelf.content([*under, self.pack])
        self.values |= {key: self.pack.get(key, "") for key in CREDIT}
        fields = {
            key: field
            for key, field in shelf.shape.fields.items()
            if key not in _OWN_FORMS
            if not field.shape.holds_entries or len(shelf.printed.get(key, ())) <= _SHORT_LIST
        }
        self.shape = Shape("table", fields=fields)

    def filled(self, given: Pack) -> Pack:
        """The hack as a pack that holds only what differs, and always its premise."""
        tidied = self._shelf.tidied(given)
        fields = self.shape.fields
        changed = {
            key: tidied.get(key, field.default)
            for key, field in fields.items()
            if key in (*CREDIT, "premise")
            or _differs(tidied.get(key), self._base.get(key), field.shape, field.default)
        }
        ours = set(list_paths(self.shape))
        replaces = [path for path in self.pack.get("replaces", ()) if path not in ours]
        replaces += sorted(path for path in ours if path.split(".")[0] in changed)
        kept = {key: value for key, value in self.pack.items() if key not in fields}
        title = {"title": given.get("title", "")}
        return (
            kept
            | {"replaces": replaces}
            | {k: v for k, v in changed.items() if v is not None}
            | title
        )


def _differs(one: Any, other: Any, shape: Shape, default: object) -> bool:
    return bool(_in_full(one, shape, default) != _in_full(other, shape, default))


def _in_full(value: Any, shape: Shape, default: object = None) -> Any:
    """With every default filled in, so that two ways of writing the same thing compare equal."""
    value = default if value is None else value
    if isinstance(value, dict) and shape.kind == "table":
        return {
            k: _in_full(value.get(k), each.shape, each.default) for k, each in shape.fields.items()
        }
    if isinstance(value, list) and shape.kind == "list":
        return [_in_full(item, shape.each) for item in value]
    return value
