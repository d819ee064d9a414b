"""Space is measured in hexes and the ground in metres, and the same rules serve both (LS-90)."""

from math import isqrt
from typing import NamedTuple

from holotable.games.lightspeed.rules.ranges import range_band
from holotable.games.lightspeed.rules.terms import Term


def metres(hexes: int) -> int:
    """The real distance that a range in space hexes stands for (LS-83)."""
    return 50 * hexes**2


def hexes(metres: int) -> int:
    """The fewest hexes that cover a distance."""
    return isqrt((metres - 1) // 50) + 1 if metres else 0


def real_distance(metres: int) -> str:
    """
    >>> [real_distance(metres(hexes)) for hexes in (4, 36, 245)]
    ['800 m', '64.8 km', '3,001 km']
    """
    if metres < 1_000:
        return f"{metres} m"
    return f"{metres / 1000:.3g} km" if metres < 100_000 else f"{round(metres / 1000):,} km"


class Measure(NamedTuple):
    """`speed_step` of MOVE is worth 1 on a roll, and the range bands are `band_scale` wide."""

    in_space: bool
    speed_step: int
    band_scale: int
    opening_range: int

    @property
    def unit(self) -> str:
        return "hexes" if self.in_space else "metres"

    @property
    def point_blank(self) -> int:
        return 4 * self.band_scale

    def of(self, distance: int, in_space: bool) -> int:
        """A distance from a spacecraft's stat block, or a vehicle's, in this measure."""
        if in_space == self.in_space:
            return distance
        return metres(distance) if in_space else hexes(distance)

    def words(self, distance: int) -> str:
        if not distance:
            return "point-blank"
        if not self.in_space:
            return f"{distance:,} m"
        return "1 hex" if distance == 1 else f"{distance:,} hexes"

    def really(self, distance: int) -> str:
        return real_distance(metres(distance)) if self.in_space and distance else ""

    def in_full(self, distance: int) -> str:
        really = self.really(distance)
        return f"{self.words(distance)}{really and f' ({really})'}"

    def band(self, distance: int, weapon_range: int) -> Term:
        band = range_band(distance, weapon_range, self.band_scale)
        return Term(f"{band.name} range", band.modifier)

    def speed_gap(self, move: int, other: int) -> Term:
        return Term("speed difference", -(abs(move - other) // self.speed_step))


SPACE = Measure(in_space=True, speed_step=3, band_scale=1, opening_range=245)
GROUND = Measure(in_space=False, speed_step=100, band_scale=10, opening_range=1_000)


def measure_for(in_space: bool) -> Measure:
    return SPACE if in_space else GROUND
