"""The game night, over which skills are used up and the GM's points build."""

from collections.abc import Mapping
from typing import Self

from msgspec.structs import replace

from holotable.engine.pieces import Piece, Pieces
from holotable.engine.play import Play
from holotable.games.gravity_sliders.manual import Amount, Manual


class Night(Piece, frozen=True, kw_only=True):
    id: str = "night"
    count: int = 1
    points: Amount = 0

    public = True

    @property
    def title(self) -> str:
        return f"Game night {self.count}"

    def numbers(self) -> Mapping[str, int]:
        return {"GM points": self.points}

    def with_number(self, label: str, value: int) -> Self:
        return replace(self, points=value)


def tonight(table: Pieces) -> Night:
    return table.one(Night) or Night()


def add_points(play: Play[Manual], change: int) -> int:
    """Give the GM points, or take them. Gives how many there now are."""
    night = tonight(play)
    return play.put(replace(night, points=max(0, night.points + change))).points
