"""The kinds of entry in the content files."""

from typing import Annotated, Literal

from msgspec import Meta

from holotable.engine.content import Listing, Name

Characteristic = Literal["mental", "combat", "physical", "move"]
CHARACTERISTICS: tuple[Characteristic, ...] = ("mental", "combat", "physical", "move")

Level = Annotated[int, Meta(ge=0, le=99)]
Shift = Annotated[int, Meta(ge=-99, le=99)]
Amount = Annotated[int, Meta(ge=0, le=999_999_999)]
DamageClass = Level | Annotated[float, Meta(gt=0, le=99, multiple_of=0.5)]
RateOfFire = Annotated[int, Meta(ge=1, le=10)] | Annotated[float, Meta(ge=0.5, le=0.5)]
Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]


class Skill(Listing, frozen=True, kw_only=True):
    characteristic: Characteristic = "mental"
    group: str = "Other"
    everyman: Annotated[int, Meta(ge=0, le=4, title="Everyman levels")] = 0
    training: Annotated[int, Meta(ge=0, le=4, title="Ranger training levels")] = 0

    @property
    def free(self) -> int:
        """The levels that every Ranger starts with."""
        return self.everyman + self.training


class Asset(Listing, frozen=True, kw_only=True, omit_defaults=True):
    """Gear or a power. With a `dc` it is a weapon; with no `range`, one for close quarters."""

    dc: Annotated[DamageClass, Meta(title="DC (dice of damage)")] = 0
    skill: Name = "Ranged Weapons"
    accuracy: Shift = 0
    rof: Annotated[RateOfFire, Meta(title="Rate of fire")] = 1
    range: Annotated[Amount, Meta(title="Range in metres")] = 0
    minimum: Annotated[Level, Meta(title="MIN (least Physical)")] = 0
    radius: Annotated[Amount, Meta(title="Blast radius in metres")] = 0
    thrown: bool = False
    expended: Annotated[bool, Meta(title="Used up by an attack")] = False
    stun_only: bool = False
    stun_setting: bool = False
    piercing: Annotated[bool, Meta(title="Armor piercing")] = False
    needles: Annotated[bool, Meta(title="One hit for each point of margin")] = False
    backfires: Annotated[bool, Meta(title="Hurts its wielder on a natural 3")] = False
    steady_dv: Annotated[Level, Meta(title="DV to hold it steady")] = 0

    kd: Annotated[Amount, Meta(title="KD")] = 0
    bonus: Annotated[Shift, Meta(title="Skill bonus")] = 0
    boosts: Annotated[tuple[Name, ...], Meta(title="Skills that get the bonus")] = ()

    @property
    def ranged(self) -> bool:
        return self.thrown or self.range > 0

    @property
    def summary(self) -> str:
        """Its numbers as the book would list them, then its note."""
        figures = ", ".join(text for text, applies in self._figures().items() if applies)
        return f"{figures}. {self.note}".strip() if figures else self.note

    def _figures(self) -> dict[str, object]:
        skills = dict.fromkeys(
            name.rpartition(" ")[2] if "Technology" in name else name for name in self.boosts
        )
        return {
            f"{self.dc:g}d6{' stun' if self.stun_only else ''}": self.dc,
            f"{self.accuracy:+} accuracy": self.accuracy,
            f"ROF {self.rof:g}": self.rof != 1,
            f"{self.range:,} m": self.range,
            f"{self.radius} m radius": self.radius,
            f"needs Physical {self.minimum}": self.minimum,
            f"{self.kd} KD": self.kd,
            f"{self.bonus:+} to {', '.join(skills)}": self.bonus,
        }


class Gear(Asset, frozen=True, kw_only=True):
    """With no `price` it is not for sale. `sdp`, `physical` and `move` are a powered suit's."""

    group: str = "Other"
    price: Amount | None = None
    issued: Annotated[bool, Meta(title="Issued to every Ranger")] = False
    screen: Annotated[Amount, Meta(title="Force screen KD")] = 0
    stunners_only: bool = False
    sdp: Annotated[Amount, Meta(title="SDP")] = 0
    physical: Level = 0
    move: Level = 0
    needed_for: Annotated[tuple[Name, ...], Meta(title="Skills that need it")] = ()
    pow: Annotated[Level, Meta(title="POW")] = 0
    firewall: Annotated[Level, Meta(title="Firewall DV")] = 0
    binds_dv: Annotated[Level, Meta(title="DV to break free of it")] = 0
    binds_kd: Annotated[Amount, Meta(title="KD against cutting free")] = 0
    cloak_dv: Annotated[Level, Meta(title="DV to spot its wearer")] = 0
    translates: bool = False

    def _figures(self) -> dict[str, object]:
        return super()._figures() | {
            f"{self.screen} KD screen": self.screen,
            f"{self.sdp} SDP": self.sdp,
            f"Physical {self.physical}": self.physical,
            f"Move {self.move}": self.move,
            f"POW {self.pow}": self.pow,
            f"Firewall DV {self.firewall}": self.firewall,
        }


class Power(Asset, frozen=True, kw_only=True):
    unstoppable: bool = False
    lethal_blows: bool = False
    dv: Annotated[Shift, Meta(title="DV")] = 0
    smell: Annotated[Shift, Meta(title="Bonus to tasks by smell")] = 0
    cute_dv: Annotated[Level, Meta(title="DV for a human to strike first")] = 0
    telepathy_dc: Annotated[Level, Meta(title="Telepathy dice")] = 0
    mental_defense: Level = 0
    burrow_phases: Annotated[Level, Meta(title="Phases to burrow in")] = 0


class StatBlock(Listing, frozen=True, kw_only=True):
    """A ready-made NPC. Without `hits` and `defense` it follows the formulas."""

    singular: Annotated[str, Meta(title="Name of one")] = ""
    alien: bool = False
    physical: Level
    mental: Level
    combat: Level
    move: Level
    hits: Amount | None = None
    defense: Amount | None = None
    skills: dict[Name, Level] = {}
    gear: tuple[Name, ...] = ()
    powers: tuple[Name, ...] = ()


class ReadyRanger(Listing, frozen=True, kw_only=True):
    """The choices that build a Ranger."""

    mental: Level
    combat: Level
    physical: Level
    move: Level
    answers: dict[Name, Name] = {}
    skills: dict[Name, Level] = {}
    gear: dict[Name, Level] = {}
    mods: dict[Name, Level] = {}


class Question(Listing, frozen=True, kw_only=True):
    answers: Names


class Thing(Listing, frozen=True, kw_only=True):
    kd: Annotated[Amount, Meta(title="KD")]
    sdp: Annotated[Amount, Meta(title="SDP")]


class Hazard(Listing, frozen=True, kw_only=True):
    group: str = "Other"
    grade: str = ""
    least_dc: Annotated[int, Meta(ge=1, le=99, title="Least DC")]
    most_dc: Annotated[int, Meta(ge=1, le=99, title="Most DC")]
    seconds: Annotated[int, Meta(ge=1, le=999_999_999, title="Seconds between strikes")]
    armor: Annotated[bool, Meta(title="Armor helps")] = False
    resistance: Annotated[bool, Meta(title="Wears down Resistance")] = False


class Difficulty(Listing, frozen=True, kw_only=True):
    dv: Annotated[Level, Meta(title="DV")]


class Modifier(Listing, frozen=True, kw_only=True):
    modifier: Shift
    automatic: bool = False
    ranged: bool = False
    size: Annotated[bool, Meta(title="Is a size")] = False
    steadies: Annotated[bool, Meta(title="Braces a heavy weapon")] = False
    surprise: Annotated[bool, Meta(title="Prevents an abort")] = False


class Mission(Listing, frozen=True, kw_only=True):
    foes: Names
    research: str
    track: str
    arrest: str
