"""One craft at the table: its stat block, its crew, its damage, and what it is doing."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from holotable.engine.changes import mentions
from holotable.engine.characters import Stranger
from holotable.engine.pieces import Piece, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Glance, Track
from holotable.engine.tactical import Gauge
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import Combatant
from holotable.games.lightspeed.craft.damage import Damage, Hulk
from holotable.games.lightspeed.craft.flight import Flight, Moment, Orders, Volley
from holotable.games.lightspeed.craft.listings import Craft, Scale, Weapon
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.terms import signed

Post = Literal["pilot", "gunner", "shields", "passenger", "leaning out"]
Evasion = Literal["ask", "with no shot", "never"]

WORKING_POSTS: tuple[Post, ...] = ("pilot", "gunner", "shields")
AI = "AI"
NOBODY = "nobody"
UNLISTED_AV = 7
"""For the crew of a craft whose stat block prints none (LS-86)."""


class Station(Struct, frozen=True, array_like=True):
    """`who` is a person's id, `AI`, or the title of one of the craft's own nameless crew."""

    who: str
    post: Post

    @property
    def is_person(self) -> bool:
        return self.who.startswith("#")


class Blip(Stranger, frozen=True, kw_only=True):
    """A concealed craft, as sensors show it: its size, its speed and what it is seen to do."""

    scale: Scale
    move: int
    orders: Orders
    flight: Flight
    faults: tuple[str, ...]
    riders: tuple[str, ...]
    firewalled: bool

    @property
    def in_space(self) -> bool:
        return self.shape == "spacecraft"


class Vessel(Combatant, frozen=True, kw_only=True, dict=True):
    """`seats` play its crew. Its `keeper` is the person who was issued it, bought it or rents it.

    `rent_due` is the time of the next payment, and `spent` counts missiles and bursts fired.
    """

    craft: Craft
    crew: tuple[Station, ...] = ()
    seats: tuple[str, ...] = ()
    keeper: str = ""
    issued: bool = False
    rent_due: int | None = None
    evasion: Evasion = "with no shot"

    damage: Damage = Damage()
    spent: dict[str, int] = {}
    orders: Orders = Orders()
    flight: Flight = Flight()
    moment: Moment = Moment()

    @cached_property
    def hulk(self) -> Hulk:
        return Hulk(self.craft, self.damage)

    @cached_property
    def down(self) -> bool:
        return self.hulk.hull <= 0

    @property
    def ready(self) -> bool:
        return bool(self.crew)

    @property
    def shape(self) -> str:
        return self.craft.kind

    @property
    def in_space(self) -> bool:
        return self.craft.in_space

    @property
    def scale(self) -> Scale:
        return self.craft.scale

    @cached_property
    def move(self) -> int:
        return 0 if self.flight.held_by or not self.crew else self.hulk.move

    @property
    def riders(self) -> tuple[str, ...]:
        """Those whom its armor does not cover."""
        return tuple(each.who for each in self.crew if self.craft.exposed and each.is_person)

    @property
    def firewalled(self) -> bool:
        return bool(self.craft.ai and self.craft.ai.firewall)

    @cached_property
    def faults(self) -> tuple[str, ...]:
        if self.down:
            return ()
        damage = self.damage
        signs = {
            "Crippled": damage.crippled,
            "Out of control": damage.frozen,
            "Blind": self.hulk.blind,
            "Backup sensors": "sensors" in damage.failed and not self.hulk.blind,
            "No hyperdrive" if self.in_space else "Stalled": "engine" in damage.failed,
            "Shields failed": "shields" in damage.failed,
            "Steering hit": damage.maneuver > 0,
            "Slowed": damage.move > 0,
            **{f"{name} hit": True for name in damage.bursts},
        }
        shown = tuple(sign for sign, shows in signs.items() if shows)
        return ("Hull breached",) if damage.hull > 0 and not shown else shown

    @property
    def has_missiles(self) -> bool:
        return any(it.missile and self.rounds_left(it) != 0 for it in self.hulk.weapons)

    def rounds_left(self, weapon: Weapon) -> int | None:
        return weapon.rounds and max(0, weapon.rounds - self.spent.get(weapon.name, 0))

    def described(self, weapon: Weapon) -> str:
        """Such as `5K · BV 2 · range 10`."""
        left = self.rounds_left(weapon)
        power = f"{weapon.kills}K" if weapon.kills else f"{weapon.dice} DC"
        facts = {
            f"strength {weapon.tractor}" if weapon.tractor else power: True,
            "stun": weapon.stun,
            f"BV {weapon.burst}": weapon.burst > 1,
            f"ROF {weapon.rate_of_fire}": weapon.rate_of_fire > 1,
            f"range {weapon.range:,}{'' if self.in_space else ' m'}": True,
            f"{left} left": left is not None,
        }
        return " · ".join(fact for fact, applies in facts.items() if applies)

    def initiative_combat(self, table: Pieces) -> int:
        """The first person at a post commands, whoever flies."""
        posted = (table.get(Person, it.who) for it in self.crew if it.post in WORKING_POSTS)
        if commander := next(filter(None, posted), None):
            return commander.combat
        if self.craft.ai and all(station.who == AI for station in self.crew):
            return self.craft.ai.level
        return (self.craft.piloting_av or UNLISTED_AV) // 2

    def carries(self, person: Person) -> bool:
        return any(station.who == person.id for station in self.crew)

    def controlled_by(self, seat: Seat) -> bool:
        return super().controlled_by(seat) or seat.id in self.seats

    def plain_to_see(self) -> tuple[str, ...]:
        if self.down:
            return ("Destroyed",)
        signs = {
            "Shields up": self.flight.shields_up and self.hulk.shields,
            "Evading": self.moment.evading,
            "Held": self.flight.held_by,
            self.orders.stance.title(): self.moment.jockeyed and self.orders.stance != "neither",
        }
        return (*(sign for sign, shows in signs.items() if shows), *self.faults)

    def gauges(self) -> tuple[Gauge, ...]:
        craft, hulk = self.craft, self.hulk
        layers = (
            ("Shields", hulk.shields, craft.shields),
            ("Armor", hulk.armor, craft.armor),
            ("Hull", hulk.hull, craft.hull),
        )
        return tuple(
            Gauge(label, left, full * craft.unit, craft.rating(left))
            for label, left, full in layers
            if full
        )

    def tracks(self) -> tuple[Track, ...]:
        """In the stat block's own unit. A part of a Kill counts as one, and is spelled out."""
        unit = self.craft.unit
        return tuple(
            Track(
                f"{it.label} (K)" if unit > 1 else it.label,
                ceil(it.left / unit),
                it.full // unit,
                f"Exactly {it.reading}" if it.left % unit else "",
            )
            for it in self.gauges()
        )

    def glance(self) -> Glance:
        return self._glance

    @cached_property
    def _glance(self) -> Glance:
        """Kept, since every page shows every craft after every command."""
        move = f"{self.move}" if self.in_space else f"{self.move} m"
        subtitle = f"{self.scale.title()} · MV {signed(self.hulk.maneuver)} · MOVE {move}"
        return Glance(subtitle, self.tracks()[-1:], self.plain_to_see())

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        if not isinstance(seen := super().seen_by(seat, table), Stranger):
            return seen
        flight = self.flight
        visible = (table.get(Person, who) for who in self.riders)
        return Blip(
            **asdict(seen),
            scale=self.scale,
            move=self.move,
            orders=self.orders,
            flight=Flight(locked=flight.locked, held_by=flight.held_by, missiles=flight.missiles),
            faults=self.faults,
            riders=tuple(person.id for person in visible if person and not person.hidden),
            firewalled=self.firewalled,
        )

    def without(self, gone: str) -> Self | None:
        if gone == "fight":
            rested = replace(self.damage, blind=0, frozen=0)
            return replace(self, orders=Orders(), flight=Flight(), moment=Moment(), damage=rested)
        if not mentions(self, gone):
            return self
        left = self.forgetting(gone)
        return replace(
            left,
            owner="" if gone == self.owner else self.owner,
            keeper="" if gone == self.keeper else self.keeper,
            crew=tuple(station for station in self.crew if station.who != gone),
        )

    def forgetting(self, gone: str) -> Self:
        """With no trace of someone who has left the fight or dropped out of sight."""
        flight, moment = self.flight, self.moment
        return replace(
            self,
            orders=replace(self.orders, target="") if self.orders.target == gone else self.orders,
            flight=replace(
                flight,
                locked="" if flight.locked == gone else flight.locked,
                held_by="" if flight.held_by == gone else flight.held_by,
                missiles=tuple(each for each in flight.missiles if each.target != gone),
                aims={who: aim for who, aim in flight.aims.items() if gone not in (who, aim.at)},
            ),
            moment=replace(
                moment,
                locking="" if moment.locking == gone else moment.locking,
                acted=tuple(who for who in moment.acted if who != gone),
                volleys={
                    name: Volley("", 0) if it.by == gone else it
                    for name, it in moment.volleys.items()
                },
            ),
        )

    def numbers(self) -> Mapping[str, int]:
        hulk = self.hulk
        rounds = {it.name: self.rounds_left(it) or 0 for it in self.craft.weapons if it.rounds}
        return {
            "Hull points": hulk.hull,
            "Armor points": hulk.armor,
            "Shield points": hulk.shields,
            "Maneuver": hulk.maneuver,
            **rounds,
        }

    def with_number(self, label: str, value: int) -> Self:
        craft = self.craft
        full = {
            "Hull points": ("hull", craft.hull * craft.unit),
            "Armor points": ("armor", craft.armor * craft.unit),
            "Shield points": ("shields", craft.shields * craft.unit),
            "Maneuver": ("maneuver", craft.maneuver),
        }
        if label in full:
            field, undamaged = full[label]
            return replace(self, damage=replace(self.damage, **{field: undamaged - value}))
        carried = next(weapon.rounds or 0 for weapon in craft.weapons if weapon.name == label)
        return replace(self, spent=self.spent | {label: carried - value})


Sighting = Vessel | Blip
"""A craft as some seat knows it."""


def sightings(table: Pieces) -> list[Sighting]:
    return [piece for piece in table.pieces.values() if isinstance(piece, Vessel | Blip)]


def sighting(table: Pieces, craft_id: str) -> Sighting | None:
    return table.get(Vessel, craft_id) or table.get(Blip, craft_id)


def hunting(one: Sighting, other: Sighting) -> bool:
    """Whether either is the other's target."""
    return one.orders.target == other.id or other.orders.target == one.id


def with_own_crew(craft: Craft) -> Vessel:
    """An NPC craft, with as many of its posts filled as its stat block has crew for."""
    turrets = sum(not weapon.flown for weapon in craft.weapons)
    stations = [
        Station("Pilot", "pilot"),
        *(Station(f"Gunner {number + 1}", "gunner") for number in range(turrets)),
    ]
    if craft.shields:
        stations.append(Station("Shield operator", "shields"))
    return Vessel(name=craft.name, craft=craft, crew=tuple(stations[: craft.crew]))


def note_moment(play: Play[Book], vessel: Vessel, **facts: object) -> Vessel:
    vessel = play.need(Vessel, vessel.id)
    return play.change(vessel, moment=replace(vessel.moment, **facts))


def note_flight(play: Play[Book], vessel: Vessel, **facts: object) -> Vessel:
    vessel = play.need(Vessel, vessel.id)
    return play.change(vessel, flight=replace(vessel.flight, **facts))
