"""What a craft is doing: its standing orders, and what lasts a Phase or a whole fight."""

from typing import Literal

from msgspec import Struct

from holotable.games.lightspeed.craft.pairs import Course
from holotable.games.lightspeed.craft.position import Stance


class Volley(Struct, frozen=True, array_like=True):
    """A weapon that has fired this Phase, and the burst value or shots that it has left."""

    by: str
    left: int


class Aim(Struct, frozen=True, array_like=True):
    at: str
    phases: int


class Homing(Struct, frozen=True, array_like=True):
    """A locked missile in flight."""

    weapon: str
    target: str
    next_phase: int
    attacks_left: int


class Orders(Struct, frozen=True, omit_defaults=True):
    """They stand until changed. With no `target` yet, the craft is given the nearest foe."""

    target: str = ""
    course: Course = "close"
    stance: Stance = "neither"
    slowed: Literal[1, 2, 4, 8] = 1


class Moment(Struct, frozen=True, omit_defaults=True):
    """What lasts for one Phase. `attacked_by` has an entry for each volley aimed at the craft.

    It has `passed` if the GM ended its turn early, and `tugged` once its tractor beam has rolled.
    """

    jockeyed: bool = False
    evading: bool = False
    passed: bool = False
    tugged: bool = False
    acted: tuple[str, ...] = ()
    volleys: dict[str, Volley] = {}
    attacked_by: tuple[str, ...] = ()
    locking: str = ""


class Flight(Struct, frozen=True, omit_defaults=True):
    """What lasts from Phase to Phase, until the fight ends."""

    shields_up: bool = False
    locked: str = ""
    held_by: str = ""
    missiles: tuple[Homing, ...] = ()
    aims: dict[str, Aim] = {}
    owes_action: bool = False
    evaded: bool = False
