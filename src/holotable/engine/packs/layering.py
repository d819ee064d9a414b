"""Laying a pack over the content before it."""

from collections.abc import Iterable, Iterator
from typing import Any

from holotable.engine.packs.files import is_entries
from holotable.engine.packs.shapes import Shape
from holotable.engine.packs.tidying import DIRECTIONS, Faults, Place, entry_place, key_of
from holotable.engine.pieces import Pack
from holotable.errors import unknown


def laid_over(base: Any, top: Any, place: Place, faults: Faults, *, in_entry: bool = False) -> Any:
    """Tables merge by key, and a game's lists by name. A list inside an entry is given whole."""
    if isinstance(top, dict):
        base = base if isinstance(base, dict) else {}
        return base | {
            key: laid_over(base.get(key), value, (*place, key), faults, in_entry=in_entry)
            for key, value in top.items()
        }
    if is_entries(top):
        return _merged(base if is_entries(base) else [], top, place, faults, afresh=in_entry)
    return top


def _merged(
    base: list[Pack], top: list[Pack], place: Place, faults: Faults, *, afresh: bool
) -> list[Pack]:
    known = {entry["name"].casefold(): entry for entry in base}
    entries, seen = {} if afresh else dict(known), set()
    for index, entry in enumerate(top):
        name, here = entry["name"].casefold(), entry_place(place, entry, index)
        if name in seen and not afresh:
            faults.add(here, "this is in the pack twice. Rename one, or join them.")
        seen.add(name)
        source = entry["name"] if entry.get("remove") else entry.get("like", "")
        if source and source.casefold() not in known:
            if not faults.full:
                faults.add(
                    here, unknown("entry", source, (each["name"] for each in known.values()))
                )
            continue
        if entry.get("remove"):
            entries.pop(name, None)
            continue
        earlier = {} if afresh or entry.get("whole") else known.get(name, {})
        own = {key: value for key, value in entry.items() if key not in DIRECTIONS}
        # Other entries may refer to it, so it keeps the spelling that it had.
        own["name"] = known.get(name, own)["name"]
        start = copy_of(known[source.casefold()]) if source else earlier
        known[name] = laid_over(start, own, here, faults, in_entry=True)
        # Within an entry, names may repeat: a ship can have two of the same gun.
        entries[str(index) if afresh else name] = known[name]
    return list(entries.values())


def copy_of(entry: Pack) -> Pack:
    """A copy is not in the book, so it cites no page of it."""
    return {key: value for key, value in entry.items() if key != "source"}


def cleared(content: Pack, paths: Iterable[str], shape: Shape, faults: Faults) -> Pack:
    """The content without the lists that a pack `replaces`, such as "gear" or "asset.lists"."""
    known = list(list_paths(shape))
    for path in paths:
        if key_of(path) in known:
            content = _emptied(content, key_of(path).split("."))
        else:
            faults.add(("replaces", path[:60]), unknown("list", path, known))
    return content


def _emptied(table: Pack, keys: list[str]) -> Pack:
    first, *rest = keys
    return table | {first: _emptied(table.get(first, {}), rest) if rest else []}


def list_paths(shape: Shape) -> Iterator[str]:
    for key, field in shape.fields.items():
        if field.shape.holds_entries:
            yield key
        yield from (f"{key}.{inner}" for inner in list_paths(field.shape))
