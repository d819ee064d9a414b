"""How long journeys and messages take."""

from datetime import timedelta
from typing import Literal

from holotable.dice import Dice
from holotable.errors import HolotableError
from holotable.games.lightspeed.craft.listings import Craft

Unit = Literal["light years", "AU", "km"]
Reach = Literal["same sector", "other sector", "next quadrant"]

LAG: dict[Reach, timedelta] = {
    "same sector": timedelta(minutes=1),
    "other sector": timedelta(hours=1),
    "next quadrant": timedelta(days=1),
}


def metres(hexes: int) -> int:
    """The real distance that a range in space hexes stands for (LS-83)."""
    return 50 * hexes**2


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


def journey(craft: Craft, distance: int, unit: Unit) -> timedelta:
    if unit not in speeds(craft):
        raise HolotableError(f"The {craft.name} has no drive that covers {unit}.")
    if unit == "light years" and distance > craft.hyperdrive_range:
        raise HolotableError(
            f"Its hyperdrive has a range of {craft.hyperdrive_range:,} light years. "
            "Make the trip in shorter jumps."
        )
    return timedelta(seconds=round(3600 * distance / speeds(craft)[unit]))


def message_lag(dice: Dice, reach: Reach) -> timedelta:
    return dice.die(6, "message lag") * LAG[reach]
