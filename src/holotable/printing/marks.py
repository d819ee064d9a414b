"""What goes on a page, as plain values in millimetres: measured first, and drawn later."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Ink = Literal["black", "dim", "faint", "accent", "tint"]

POINT = 25.4 / 72


class Style(NamedTuple):
    points: float
    bold: bool = False
    ink: Ink = "black"

    @property
    def leading(self) -> float:
        return self.points * POINT * 1.25


class Words(NamedTuple):
    """One line of text, whose top left corner is at `x`, `y`."""

    x: float
    y: float
    text: str
    style: Style


class Box(NamedTuple):
    """A rectangle, or with no height or width, a rule."""

    x: float
    y: float
    width: float
    height: float
    edge: Ink | None = "faint"
    fill: Ink | None = None


Mark = Words | Box


class Block(NamedTuple):
    """Marks that are never parted. None is more than a few lines tall, so each fits any page."""

    height: float
    marks: Sequence[Mark] = ()

    def moved(self, right: float, down: float = 0) -> list[Mark]:
        return [mark._replace(x=mark.x + right, y=mark.y + down) for mark in self.marks]


Run = Sequence[Block]
"""Blocks that stay in one column if any column could hold them."""


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def in_columns(runs: Iterable[Run], rooms: Sequence[float], later: float) -> list[list[Block]]:
    """Fill columns in turn. The first few have the heights in `rooms`, and the rest `later`."""
    columns: list[list[Block]] = [[]]
    left = rooms[0]
    for run in runs:
        for part in [run] if height_of(run) <= later else [[block] for block in run]:
            while (height := height_of(part)) > left and left < later:
                left = rooms[len(columns)] if len(columns) < len(rooms) else later
                columns.append([])
            columns[-1] += part
            left -= height
    return columns
