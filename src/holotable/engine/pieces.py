"""A table's state is a set of frozen pieces, and each piece says who may see it."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec import Struct

from holotable.errors import HolotableError

P = TypeVar("P", bound="Piece")

Audience = tuple[str, ...] | None
"""The ids of the seats that may know a thing, besides the GM; `None` is everyone."""

EVERYONE: Audience = None
GM_ONLY: Audience = ()


class Refused(HolotableError):
    """A command that the table will not carry out. It has changed nothing."""


def narrowest(*audiences: Audience) -> Audience:
    """Those who are in every one of the audiences."""
    limited = [set(audience) for audience in audiences if audience is not None]
    return tuple(sorted(set.intersection(*limited))) if limited else EVERYONE


def widest(*audiences: Audience) -> Audience:
    """Those who are in any of the audiences."""
    if EVERYONE in audiences:
        return EVERYONE
    return tuple(sorted({seat for audience in audiences for seat in audience or ()}))


class Piece(Struct, frozen=True, kw_only=True, tag=True, tag_field="piece"):
    """One thing on the table. Its class name and fields are part of the stored format."""

    id: str = ""
    owner: str = ""

    public: ClassVar[bool] = False

    @property
    def title(self) -> str:
        """What the log and the page call it."""
        return type(self).__name__

    @property
    def known_to(self) -> Audience:
        """Who may know that it exists."""
        return EVERYONE if self.public else GM_ONLY

    @property
    def open_to(self) -> Audience:
        """Who may know its numbers."""
        return self.known_to

    def seen_by(self, seat: "Seat", table: "Pieces") -> "Piece | None":
        """What a seat's scene holds of it: all of it, a stand-in built for them, or nothing."""
        return self if seat.among(self.open_to) else None

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.is_gm or self.owner == seat.id

    def without(self, gone: str) -> Self | None:
        """What is left of it once the piece with that id has left the table, or is unseen."""
        return self

    def numbers(self) -> Mapping[str, int]:
        """The numbers that the GM can override, by label."""
        return {}

    def with_number(self, label: str, value: int) -> Self:
        raise NotImplementedError


class Seat(Piece, frozen=True):
    name: str
    role: Literal["gm", "player", "tv"] = "player"

    public = True

    @property
    def title(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def among(self, audience: Audience) -> bool:
        return audience is None or self.is_gm or self.id in audience

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.id == self.id


GM = Seat("GM", "gm", id="gm")
TV = Seat("TV", "tv", id="tv")

Pack = dict[str, Any]
"""A content file as plain data: see `holotable.engine.packs`."""


class Setup(Piece, frozen=True, kw_only=True):
    """The table's name, and its own copy of its packs and options."""

    id: str = "table"
    name: str
    solo: bool = False
    packs: tuple[Pack, ...] = ()
    options: dict[str, bool | int | str] = {}

    public = True

    def seen_by(self, seat: Seat, table: "Pieces") -> Piece:
        if seat.is_gm:
            return self
        # A pack may hold the GM's own foes and plots.
        titles = tuple({"title": pack["title"]} for pack in self.packs)
        return Setup(name=self.name, solo=self.solo, packs=titles, options=self.options)


class Pieces:
    """Pieces by id, in the order in which they came to the table."""

    def __init__(self, pieces: Mapping[str, Piece]) -> None:
        self.pieces = pieces

    def all(self, kind: type[P]) -> list[P]:
        return [piece for piece in self.pieces.values() if isinstance(piece, kind)]

    def one(self, kind: type[P]) -> P | None:
        return next((piece for piece in self.pieces.values() if isinstance(piece, kind)), None)

    def get(self, kind: type[P], piece_id: str) -> P | None:
        piece = self.pieces.get(piece_id)
        return piece if isinstance(piece, kind) else None

    def need(self, kind: type[P], piece_id: str) -> P:
        if (piece := self.get(kind, piece_id)) is None:
            raise Refused("That is no longer at the table. Look again and choose another.")
        return piece

    @property
    def setup(self) -> Setup:
        return self.need(Setup, "table")
