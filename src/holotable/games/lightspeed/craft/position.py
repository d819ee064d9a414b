"""The contest for firing position that opens each Phase of a dogfight."""

from enum import IntEnum
from typing import Literal

from holotable.dice import Dice
from holotable.games.lightspeed.rules.terms import Term, Terms, counting

Stance = Literal["neither", "full offense", "full defense"]

STANCE_MANEUVER: dict[Stance, int] = {"neither": 0, "full offense": 1, "full defense": -1}
STANCE_DV: dict[Stance, int] = {"neither": 0, "full offense": -2, "full defense": 2}

ADRIFT = 10
"""The position total of a craft that nobody is flying (LS-113)."""


class Position(IntEnum):
    """An attacker's place against its target. Each value is the lead that earns it."""

    POOR = 0
    HEAD_ON = 1
    SIDE_ON = 2
    TAIL = 4

    @classmethod
    def from_lead(cls, lead: int) -> "Position":
        return max((position for position in cls if position <= lead), default=cls.POOR)

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def to_hit(self) -> int:
        return {Position.POOR: -2, Position.TAIL: 2}.get(self, 0)

    @property
    def carried(self) -> int:
        """What it adds to the next Phase's roll against the same foe."""
        return self // 2

    @property
    def picks_range(self) -> bool:
        return self >= Position.SIDE_ON


def position_roll(dice: Dice, base: int) -> int:
    """A plain 3d6, with no criticals (LS-4)."""
    return base + dice.total(3, 6, "position")


def contest(dice: Dice, base: int, against: int) -> Position:
    """Where an attacker ends up, when neither pilot has rolled yet."""
    return Position.from_lead(position_roll(dice, base) - position_roll(dice, against))


def edge_terms(
    last: Position | None, initiative: tuple[int, int], moves: tuple[int, int], speed_step: int
) -> Terms:
    """What one craft adds against one foe. Only the craft that leads counts a lead (LS-94)."""
    return counting(
        Term("last Phase’s position", last.carried if last else 0),
        Term("initiative lead", max(0, initiative[0] - initiative[1]) // 3),
        Term("speed lead", max(0, moves[0] - moves[1]) // speed_step),
    )


def maneuver_at(maneuver: int, slowed: int) -> int:
    """MV at 1/`slowed` of top speed: the penalty shrinks, and its size rounds up (LS-82)."""
    return maneuver // slowed
