"""What a sheet holds, apart from how a screen or a printer lays it out."""

from typing import Literal, Self

from msgspec import Struct


class Tap(Struct, frozen=True):
    """What touching part of a sheet does: open that action with these values filled in.

    `on` is the piece that acts, where that is not the sheet's own. With `at_once`, the touch
    takes the action rather than opening its form.
    """

    action: str
    values: dict[str, object] = {}
    on: str = ""
    at_once: bool = False


class Item(Struct, frozen=True, tag=str.lower, tag_field="item"):
    """One part of a sheet's section."""


class Stat(Item, frozen=True):
    """A number or word with a tile of its own. Stats that name a `column` are drawn in two."""

    label: str
    value: int | str
    note: str = ""
    tap: Tap | None = None
    column: Literal["", "left", "right"] = ""


class Track(Item, frozen=True):
    """Something that runs down, such as health or uses."""

    label: str
    left: int
    full: int
    note: str = ""


class Row(Item, frozen=True):
    """A line in a list. A `prompted` one is the GM's call; a `lit` one stands out."""

    label: str
    value: int | str = ""
    note: str = ""
    tap: Tap | None = None
    prompted: bool = False
    lit: bool = False


class Prose(Item, frozen=True):
    text: str


class Diagram(Item, frozen=True):
    """A picture. The page has a drawing for each subclass, under its lower-case name."""

    def rows(self) -> tuple[Row, ...]:
        """The same facts as a list, for screen readers, terminals and print."""
        raise NotImplementedError


class Section(Struct, frozen=True):
    title: str
    items: tuple[Item, ...]
    folded: bool = False


class Sheet(Struct, frozen=True):
    title: str
    subtitle: str = ""
    sections: tuple[Section, ...] = ()

    @classmethod
    def of(cls, title: str, subtitle: str, *sections: Section) -> Self:
        """A sheet of those sections that have anything in them."""
        return cls(title, subtitle, tuple(section for section in sections if section.items))


class Glance(Struct, frozen=True):
    """A character in one line of the roster."""

    subtitle: str = ""
    tracks: tuple[Track, ...] = ()
    tags: tuple[str, ...] = ()
