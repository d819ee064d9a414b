"""How long journeys and messages take."""

from typing import Literal

from holotable.dice import Dice
from holotable.engine.parts.clock import DAY, HOUR, MINUTE
from holotable.errors import HolotableError
from holotable.games.lightspeed.craft.listings import Craft
from holotable.games.lightspeed.craft.measures import metres

Unit = Literal["light years", "AU", "km"]
Reach = Literal["same sector", "other sector", "next quadrant"]

LAG: dict[Reach, int] = {"same sector": MINUTE, "other sector": HOUR, "next quadrant": DAY}


def top_speed(craft: Craft) -> int:
    """In kph. A spacecraft covers its MOVE in each Phase of 3 seconds."""
    return metres(craft.move) * 1200 // 1000 if craft.in_space else craft.top_speed


def speeds(craft: Craft) -> dict[Unit, float]:
    """What the craft covers in an hour, for each drive that it has."""
    every: dict[Unit, float] = {
        "light years": craft.hyperdrive,
        "AU": craft.ion_drive,
        "km": top_speed(craft),
    }
    return {unit: speed for unit, speed in every.items() if speed}


def journey(craft: Craft, distance: int, unit: Unit) -> int:
    """In seconds, at top speed."""
    if unit not in speeds(craft):
        raise HolotableError(f"The {craft.name} has no drive that covers {unit}.")
    if unit == "light years" and distance > craft.hyperdrive_range:
        raise HolotableError(
            f"Its hyperdrive has a range of {craft.hyperdrive_range:,} light years. "
            "Make the trip in shorter jumps."
        )
    return round(HOUR * distance / speeds(craft)[unit])


def message_lag(dice: Dice, reach: Reach) -> int:
    """In seconds."""
    return dice.die(6, "message lag") * LAG[reach]
