"""Range and arcs between two craft, and how flying changes them.

No flat map can hold the ranges that position rolls hand out, so each pair keeps its own (LS-84).
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import Dice
from holotable.games.lightspeed.craft.listings import Arc
from holotable.games.lightspeed.craft.position import Position

Course = Literal["close", "hold", "withdraw"]

_HEADING: dict[Course, int] = {"close": -1, "hold": 0, "withdraw": 1}
_FACING: dict[Course, Arc] = {"close": "forward", "withdraw": "rear"}
_RANDOM_ARCS: tuple[Arc, ...] = ("forward", "right", "right", "left", "left", "rear")
_SEEN_FROM: dict[Position, Arc] = {
    Position.HEAD_ON: "forward",
    Position.SIDE_ON: "right",
    Position.TAIL: "rear",
}


class Bearing(Struct, frozen=True, omit_defaults=True):
    """How a foe lies from one craft. `position` is set only while the two are engaged."""

    range: int
    arc: Arc = "forward"
    position: Position | None = None


class Flier(NamedTuple):
    """One craft of a pair. `hunting` is whether the other is its target.

    `total` is its position roll against the other, and `best_range` what it picks on a win.
    """

    move: int
    course: Course = "close"
    hunting: bool = True
    total: int = 0
    best_range: int = 0
    adrift: bool = False

    @property
    def attacking(self) -> bool:
        return self.hunting and self.course != "withdraw" and not self.adrift


Pair = tuple[Bearing, Bearing]


def random_arc(dice: Dice, label: str = "arc") -> Arc:
    return dice.pick(_RANDOM_ARCS, label)


def engaging(moves: Iterable[int]) -> int:
    """A range at which even the two slowest are engaged."""
    return sum(sorted(moves)[:2])


def jockey(one: Flier, other: Flier, *, confined: bool) -> Pair:
    """Where the position rolls leave an engaged pair, with the usual picks made (LS-93, LS-97)."""
    if other.total > one.total:
        theirs, ours = jockey(other, one, confined=confined)
        return ours, theirs
    apart = one.move + other.move
    won = Position.from_lead(one.total - other.total) if one.attacking else Position.POOR
    if won is Position.POOR:
        return Bearing(apart, "rear", won), Bearing(apart, "rear", won)
    head_on = apart if confined else 0
    distance = min(one.best_range, apart) if won.picks_range else head_on
    fleeing = other.course == "withdraw"
    returned = won is Position.HEAD_ON and not (confined or fleeing or other.adrift)
    seen_from = "rear" if fleeing or confined else _SEEN_FROM[won]
    theirs = Bearing(distance, seen_from, Position.HEAD_ON if returned else Position.POOR)
    return Bearing(distance, "forward", won), theirs


def fly(pair: Pair, one: Flier, other: Flier) -> Pair:
    """The pair after a Phase's movement. A dogfight holds them together unless one slips away."""
    ours, theirs = pair
    if ours.position is not None:
        both_poor = not ours.position and not theirs.position
        if not (both_poor and "withdraw" in (one.course, other.course)):
            return pair
    distance = ours.range + sum(_HEADING[flier.course] * flier.move for flier in (one, other))
    # Two craft that are after other prey have no cause to come nearer than engagement range.
    nearest = 0 if one.hunting or other.hunting else min(ours.range, one.move + other.move)
    distance = max(distance, nearest)
    return (
        replace(ours, range=distance, arc=facing(one.course, ours.arc)),
        replace(theirs, range=distance, arc=facing(other.course, theirs.arc)),
    )


def facing(course: Course, otherwise: Arc) -> Arc:
    """A foe is always ahead of a craft that closes, and astern of one that withdraws."""
    return _FACING.get(course, otherwise)
