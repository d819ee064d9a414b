"""The shapes of the craft content: stat blocks, mods, hit locations and missile grades."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta

from holotable.engine.content import Data, Listing, dangling
from holotable.games.lightspeed.rules.damage import KILL, Harm

Scale = Literal["human", "vehicle", "strider", "starfighter", "starrunner", "starship"]
SCALES: tuple[Scale, ...] = get_args(Scale)

Arc = Literal["forward", "right", "left", "rear"]
Effect = Literal[
    "none",
    "sensors",
    "maneuver",
    "controls",
    "engine",
    "cargo",
    "powerplant",
    "weapon",
    "cockpit",
    "thrusters",
    "shields",
]

Amount = Annotated[int, Meta(ge=0, le=10_000_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000_000)]
Few = Annotated[int, Meta(ge=1, le=40)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Weapon(Data, frozen=True, kw_only=True, omit_defaults=True):
    """A craft's weapon. It deals `kills` or rolls `dice`, or holds its target with `tractor`."""

    name: str
    mount: Literal["fixed forward", "forward arc", "all arcs", "limb"]
    range: Amount
    kills: Amount = 0
    dice: Annotated[int, Meta(ge=0, le=100)] = 0
    tractor: Amount = 0
    stun: bool = False
    accuracy: int = 0
    burst: Few = 1
    rate_of_fire: Few = 1
    count: Few = 1
    rounds: Positive | None = None
    missile: str | None = None
    area: Amount = 0
    scale: Scale | None = None

    @property
    def flown(self) -> bool:
        """Whether the pilot aims it by pointing the craft, and so adds MV (LS-99)."""
        return self.mount != "all arcs"

    @property
    def harm(self) -> Harm:
        return Harm(
            self.dice, self.kills * KILL, stunning=self.stun, stunner=self.stun, area=self.area > 0
        )

    def bears_on(self, arc: Arc) -> bool:
        return arc == "forward" or self.mount in ("all arcs", "limb")


class Computer(Data, frozen=True, kw_only=True, omit_defaults=True):
    """A ship's AI has `level` in Mental, Combat and its `skills`. With no skills, it is a POW."""

    level: Few
    skills: tuple[str, ...] = ()
    firewall: Positive | None = None

    def base(self, skill: str) -> int:
        return 2 * self.level if skill in self.skills else self.level


class Size(Data, frozen=True, kw_only=True):
    """In metres."""

    length: float
    span: float
    clearance: float
    decks: Amount = 0


class Craft(Listing, frozen=True, kw_only=True):
    """A stat block. The head of content/craft.toml gives the units."""

    kind: Literal["spacecraft", "strider", "grav"]
    scale: Scale
    rated_in: Literal["kills", "points"] = "kills"
    armor: Amount
    shields: Amount = 0
    hull: Positive
    maneuver: Annotated[int, Meta(ge=-30, le=0)]
    move: Amount
    top_speed: Amount = 0
    crew: Positive = 1
    passengers: Amount = 0
    size: Size | None = None
    exposed: bool = False
    piloting_av: Amount | None = None
    gunnery_av: Amount | None = None
    shield_av: Amount | None = None
    foam_av: Amount | None = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=40)] = ()
    turret: bool = False
    sensors: Amount = 0
    backup_sensors: Amount = 0
    cargo_kg: Amount = 0
    hyperdrive: Amount = 0
    hyperdrive_range: Amount = 0
    ion_drive: Annotated[float, Meta(ge=0, le=1000)] = 0
    hypercomm: Amount = 0
    radio: Amount = 0
    ai: Computer | None = None
    systems: tuple[str, ...] = ()
    price: Amount | None = None
    rent: Amount | None = None
    deposit: Amount = 0

    @property
    def in_space(self) -> bool:
        return self.kind == "spacecraft"

    @property
    def pilot_skill(self) -> str:
        if self.in_space:
            return "Pilot Starship" if self.scale == "starship" else "Pilot Starfighter"
        return "Pilot Mecha" if self.kind == "strider" else "Pilot Grav Vehicle"

    @property
    def unit(self) -> int:
        """Points in each step of its armor, shields and hull."""
        return KILL if self.rated_in == "kills" else 1

    def rating(self, points: int) -> str:
        """Points as this craft's stat block would print them: `4.5K`, or `35`."""
        return f"{points / KILL:g}K" if self.rated_in == "kills" else str(points)


class Gains(Data, frozen=True, kw_only=True, omit_defaults=True):
    """What one step of a mod changes."""

    ai: int = 0
    hyperdrive: int = 0
    hyperdrive_range: int = 0
    move: int = 0
    ion_drive: float = 0
    sensors: int = 0
    shields: int = 0
    hull: int = 0
    maneuver: float = 0
    cargo_kg: int = 0
    firepower: int = 0
    tractor: int = 0
    missiles: int = 0
    turret: bool = False


class Mod(Listing, frozen=True, kw_only=True):
    price: Amount
    most: Positive | None = None
    adds: Gains


class HitLocation(Listing, frozen=True, kw_only=True):
    vehicle_name: str
    rolls: tuple[Annotated[int, Meta(ge=3, le=18)], ...]
    share: Percent
    vehicle_share: Percent
    multiplier: Annotated[float, Meta(gt=0, le=10)]
    called_shot: int
    effect: Effect
    essential: bool = False

    def name_on(self, craft: Craft) -> str:
        return self.name if craft.in_space else self.vehicle_name

    def structure_on(self, craft: Craft) -> int:
        """The points this part can take before it is wrecked, or 0 if it has none of its own."""
        return (
            craft.hull * craft.unit * (self.share if craft.in_space else self.vehicle_share) // 100
        )


class Missile(Listing, frozen=True, kw_only=True):
    av: Amount


def craft_problems(
    craft: Sequence[Craft], locations: Sequence[HitLocation], missiles: Sequence[Missile]
) -> Iterator[str]:
    """Faults in a pack that no single field shows."""
    for each in craft:
        grades = [weapon.missile for weapon in each.weapons if weapon.missile]
        yield from dangling(each, "missile grade", grades, missiles)
        if len({weapon.name for weapon in each.weapons}) < len(each.weapons):
            yield f"“{each.name}”: two weapons share a name. Number them."
        for weapon in each.weapons:
            if not (weapon.kills or weapon.dice or weapon.tractor):
                yield f"“{each.name}”, {weapon.name}: give it kills, dice or a tractor strength."
    if sorted(roll for location in locations for roll in location.rolls) != list(range(3, 19)):
        yield "The hit locations must cover each roll from 3 to 18 once. Check their rolls."
