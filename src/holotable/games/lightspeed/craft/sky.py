"""The piece that holds a dogfight's or a chase's ranges and arcs."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from holotable.engine.characters import Figure
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import EVERYONE, Piece, Pieces, Seat
from holotable.games.lightspeed.craft.measures import Measure, measure_for
from holotable.games.lightspeed.craft.pairs import Bearing, Flier, Pair
from holotable.games.lightspeed.craft.vessels import Sighting, Vessel, sighting

WON = "The fight is won: only one side is left in sight. The GM can end it."


class Sky(Piece, frozen=True, kw_only=True):
    """`bearings[a][b]` is how craft b lies from craft a, for every two craft on different sides.

    `rolls` are this Phase's position rolls, which leave it `undecided` until all are compared.
    `absent` craft were left out of the fight.
    """

    id: str = "sky"
    in_space: bool
    confined: bool = False
    opening_range: int
    bearings: dict[str, dict[str, Bearing]] = {}
    rolls: dict[str, int] = {}
    undecided: bool = False
    absent: tuple[str, ...] = ()

    public = True

    @property
    def title(self) -> str:
        return "Dogfight" if self.in_space else "Chase"

    @property
    def measure(self) -> Measure:
        return measure_for(self.in_space)

    def seen_by(self, seat: Seat, table: Pieces) -> Piece:
        if seat.is_gm:
            return self
        known = [each for each in table.all(Vessel) if not each.hidden]
        ids = [each.id for each in known if each.id in self.bearings]
        return Sky(
            in_space=self.in_space,
            confined=self.confined,
            opening_range=self.opening_range,
            undecided=self.undecided,
            bearings={
                one: {
                    other: self.bearings[one][other] for other in ids if other in self.bearings[one]
                }
                for one in ids
            },
            rolls={it.id: self.rolls[it.id] for it in known if it.seats and it.id in self.rolls},
        )

    def without(self, gone: str) -> Self | None:
        if gone == "fight":
            return None
        if gone not in self.bearings and gone not in self.absent:
            return self
        bearings = {
            one: {other: bearing for other, bearing in lying.items() if other != gone}
            for one, lying in self.bearings.items()
            if one != gone
        }
        rolls = {who: rolled for who, rolled in self.rolls.items() if who != gone}
        absent = tuple(who for who in self.absent if who != gone)
        return replace(self, bearings=bearings, rolls=rolls, absent=absent)

    def craft(self, table: Pieces) -> list[Sighting]:
        """Every craft in the fight, wrecks too."""
        return [found for each in self.bearings if (found := sighting(table, each))]

    def foes(self, table: Pieces, craft: Sighting) -> list[Sighting]:
        """The foes in sight that are still flying: its target first, then the nearest."""
        lying = self.bearings.get(craft.id, {})
        found = (sighting(table, each) for each in lying)
        flying = (foe for foe in found if foe and not foe.down and foe.known_to is EVERYONE)
        return sorted(flying, key=lambda foe: (foe.id != craft.orders.target, lying[foe.id].range))

    def pairs(self, table: Pieces) -> Iterator[tuple[Sighting, Sighting]]:
        """Each two foes that are still flying, once."""
        flying = [each for each in self.craft(table) if not each.down]
        for index, one in enumerate(flying):
            yield from ((one, it) for it in flying[index + 1 :] if it.id in self.bearings[one.id])

    def in_sight(self, table: Pieces) -> list[tuple[Sighting, Sighting]]:
        return [pair for pair in self.pairs(table) if all(it.known_to is EVERYONE for it in pair)]

    def won(self, table: Pieces) -> bool:
        """Whether one side has downed all the rest, for all that anyone can see."""
        fighters = (table.get(Figure, place.who) for place in table.need(Fight, "fight").places)
        seen = [it for it in fighters if it and it.known_to is EVERYONE and it.shape != "crew"]
        standing = {it.side for it in seen if not it.down}
        if len(standing) != 1 or all(it.side in standing for it in seen):
            return False
        # A missile outlives the craft that launched it.
        return not any(it.flight.missiles for it in self.craft(table) if it.known_to is EVERYONE)

    def weapons_in_range(self, table: Pieces) -> int:
        return sum(
            self.bearing(vessel, foe).range <= self.measure.of(weapon.range, vessel.in_space)
            for pair in self.in_sight(table)
            for vessel, foe in (pair, pair[::-1])
            if isinstance(vessel, Vessel)
            for weapon in vessel.craft.weapons
        )

    def bearing(self, one: Sighting, other: Sighting) -> Bearing:
        return self.bearings[one.id][other.id]

    def pair(self, one: Sighting, other: Sighting) -> Pair:
        return self.bearing(one, other), self.bearing(other, one)

    def with_pairs(self, pairs: dict[tuple[str, str], Pair]) -> Self:
        bearings = {one: dict(lying) for one, lying in self.bearings.items()}
        for (one, other), pair in pairs.items():
            bearings[one][other], bearings[other][one] = pair
        return replace(self, bearings=bearings)

    def move(self, craft: Sighting) -> int:
        return self.measure.of(craft.move, craft.in_space)

    def near(self, one: Sighting, other: Sighting) -> bool:
        """Whether the two are in sight and close enough to engage (LS-92)."""
        in_sight = one.known_to is EVERYONE and other.known_to is EVERYONE
        return in_sight and self.bearing(one, other).range <= self.move(one) + self.move(other)

    def flier(self, craft: Sighting, foe: Sighting, *, full_speed: bool = True) -> Flier:
        orders = craft.orders
        move = self.move(craft) // (1 if full_speed else orders.slowed)
        return Flier(move, orders.course, orders.target == foe.id)
