"""A hack, which remakes a game under a new title, edited as one form."""

from collections.abc import Sequence
from typing import Any

from holotable.engine.packs.homebrew import HOMEBREW
from holotable.engine.packs.layering import list_paths
from holotable.engine.packs.shapes import Shape
from holotable.engine.packs.shelf import CREDIT, Shelf
from holotable.engine.pieces import Pack

_SHORT_LIST = 8
_OWN_FORMS = ("options", "opening", "reference")
_SMALL_PRINT = ("author", "licence", "source")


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
        in_order = sorted(fields, key=self._rank)
        self.shape = Shape("table", fields={key: fields[key] for key in in_order})

    def _rank(self, key: str) -> int:
        """The title, what makes it a hack, whatever else has a name, the rest, and the credit."""
        named = "name" in self._shelf.shape.fields[key].shape.fields
        if key == "title":
            return 0
        if named:
            return 1 if key in self._shelf.rules.retitled_by else 2
        return 4 if key in _SMALL_PRINT else 3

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
        own = {key: value for key, value in changed.items() if value is not None}
        return {**kept, "replaces": replaces, **own, "title": given.get("title", "")}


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
