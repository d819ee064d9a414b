"""Range bands (pages 26 and 32)."""

from typing import NamedTuple

REACH = 2
"""Metres within which a blow can land (LS-50), and the width of a map hex."""


class Band(NamedTuple):
    name: str
    modifier: int


_NEAR = ((4, Band("Point-blank", 0)), (10, Band("Close", -2)), (50, Band("Medium", -4)))
_LONG = Band("Long", -6)
_EXTREME_STEP = 50


def range_band(distance: int, weapon_range: int, scale: int = 1) -> Band:
    """The band of a shot. Vehicles use the same table at a `scale` of 10.

    Anything past the weapon's range is Extreme, however near it is (LS-51).
    """
    if distance > weapon_range:
        started_steps = -((weapon_range - distance) // (_EXTREME_STEP * scale))
        return Band("Extreme", _LONG.modifier - started_steps)
    return next((band for limit, band in _NEAR if distance <= limit * scale), _LONG)
