"""Characters: the players' own, and the GM's, who may be hidden or have concealed numbers."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from msgspec.structs import asdict, replace

from holotable.engine.pieces import EVERYONE, GM_ONLY, Audience, Piece, Pieces, Seat
from holotable.engine.sheets import Glance

CREW = "Crew"
FOES = "Foes"


class Figure(Piece, frozen=True, kw_only=True):
    """What anyone in the room can tell. A concealed character reaches players as just this.

    `at` is its hex, if there is a map.
    """

    name: str
    side: str = CREW
    at: str = ""

    public = True

    @property
    def title(self) -> str:
        return self.name

    @property
    def down(self) -> bool:
        return False

    @property
    def shape(self) -> str:
        """What sort of thing it plainly is: a "person", "scenery", or a word of the game's own."""
        return "person"

    def glance(self) -> Glance:
        return Glance()


class Stranger(Figure, frozen=True, kw_only=True):
    """The stand-in for a character whose numbers this seat may not know."""

    looks_down: bool = False
    looks_like: str = "person"
    tags: tuple[str, ...] = ()

    @property
    def down(self) -> bool:
        return self.looks_down

    @property
    def shape(self) -> str:
        return self.looks_like

    def glance(self) -> Glance:
        return Glance(tags=self.tags)


class Character(Figure, frozen=True, kw_only=True):
    """A figure with a sheet. One with no `owner` is an NPC, and `template` names its kind."""

    template: str = ""
    hidden: bool = False
    concealed: bool = False

    @property
    def known_to(self) -> Audience:
        return GM_ONLY if self.hidden else EVERYONE

    @property
    def open_to(self) -> Audience:
        return GM_ONLY if self.hidden or self.concealed else EVERYONE

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        if seat.among(self.open_to):
            return self
        if self.hidden:
            return None
        return Stranger(
            id=self.id,
            name=self.name,
            side=self.side,
            at=self.at,
            looks_down=self.down,
            looks_like=self.shape,
            tags=self.plain_to_see(),
        )

    def plain_to_see(self) -> tuple[str, ...]:
        """Conditions that show even when its numbers are concealed, such as "Stunned"."""
        return ()

    def without(self, gone: str) -> Self | None:
        return replace(self, owner="") if gone == self.owner else self

    def stats(self) -> dict[str, int]:
        """Its numbers for a character file, derived ones too, by lower-case name."""
        return {label.lower(): value for label, value in self.numbers().items()}

    def problems(self, rules: Any) -> Iterator[str]:
        """The ways in which it could not have been made and advanced by the rules."""
        return iter(())

    def numbers(self) -> Mapping[str, int]:
        """Every whole-number field, and every entry of a table of them."""
        return {label: value for label, _, _, value in self._numbers()}

    def with_number(self, label: str, value: int) -> Self:
        field, key = next((field, key) for name, field, key, _ in self._numbers() if name == label)
        return replace(self, **{field: {**getattr(self, field), key: value} if key else value})

    def _numbers(self) -> Iterator[tuple[str, str, str, int]]:
        for field, held in asdict(self).items():
            for key, value in held.items() if isinstance(held, dict) else [("", held)]:
                if type(value) is int:
                    label = key or field.replace("_", " ")
                    yield label[0].upper() + label[1:], field, key, value
