"""The kinds of entry in the content files."""

from typing import Annotated, Literal

from msgspec import Meta

from holotable.engine.content import Listing, Name

Characteristic = Literal["mental", "combat", "physical", "move"]
CHARACTERISTICS: tuple[Characteristic, ...] = ("mental", "combat", "physical", "move")

Level = Annotated[int, Meta(ge=0, le=99)]
Shift = Annotated[int, Meta(ge=-99, le=99)]
Amount = Annotated[int, Meta(ge=0, le=999_999_999)]
Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]


class Skill(Listing, frozen=True, kw_only=True):
    characteristic: Characteristic = "mental"
    group: str = "Other"
    everyman: Annotated[int, Meta(ge=0, le=4)] = 0
    training: Annotated[int, Meta(ge=0, le=4)] = 0

    @property
    def free(self) -> int:
        """The levels that every Ranger starts with."""
        return self.everyman + self.training


class Asset(Listing, frozen=True, kw_only=True, omit_defaults=True):
    """Gear or a power. With a `dc` it is a weapon; with no `range`, one for close quarters."""

    dc: Level | Annotated[float, Meta(gt=0, le=99, multiple_of=0.5)] = 0
    skill: Name = "Ranged Weapons"
    accuracy: Shift = 0
    rof: Annotated[int, Meta(ge=1, le=10)] | Annotated[float, Meta(ge=0.5, le=0.5)] = 1
    range: Amount = 0
    minimum: Level = 0
    radius: Amount = 0
    thrown: bool = False
    expended: bool = False
    stun_only: bool = False
    stun_setting: bool = False
    piercing: bool = False
    needles: bool = False
    backfires: bool = False
    steady_dv: Level = 0

    kd: Amount = 0
    bonus: Shift = 0
    boosts: tuple[Name, ...] = ()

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
            f"{self.dc:g} DC{' stun' * self.stun_only}": self.dc,
            f"{self.accuracy:+} accuracy": self.accuracy,
            f"ROF {self.rof:g}": self.rof != 1,
            f"{self.range:,} m": self.range,
            f"{self.radius} m radius": self.radius,
            f"MIN {self.minimum}": self.minimum,
            f"{self.kd} KD": self.kd,
            f"{self.bonus:+} to {', '.join(skills)}": self.bonus,
        }


class Gear(Asset, frozen=True, kw_only=True):
    """With no `price` it is not for sale. `sdp`, `physical` and `move` are a powered suit's."""

    group: str = "Other"
    price: Amount | None = None
    issued: bool = False
    screen: Amount = 0
    stunners_only: bool = False
    sdp: Amount = 0
    physical: Level = 0
    move: Level = 0
    needed_for: tuple[Name, ...] = ()
    pow: Level = 0
    firewall: Level = 0
    binds_dv: Level = 0
    binds_kd: Amount = 0
    cloak_dv: Level = 0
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
    dv: Shift = 0
    smell: Shift = 0
    cute_dv: Level = 0
    telepathy_dc: Level = 0
    mental_defense: Level = 0
    burrow_phases: Level = 0


class StatBlock(Listing, frozen=True, kw_only=True):
    """A ready-made NPC. Without `hits` and `defense` it follows the formulas."""

    singular: str = ""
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
    kd: Amount
    sdp: Amount


class Hazard(Listing, frozen=True, kw_only=True):
    group: str = "Other"
    grade: str = ""
    least_dc: Annotated[int, Meta(ge=1, le=99)]
    most_dc: Annotated[int, Meta(ge=1, le=99)]
    seconds: Annotated[int, Meta(ge=1, le=999_999_999)]
    armor: bool = False
    resistance: bool = False


class Difficulty(Listing, frozen=True, kw_only=True):
    dv: Level


class Modifier(Listing, frozen=True, kw_only=True):
    modifier: Shift
    automatic: bool = False
    ranged: bool = False
    size: bool = False
    steadies: bool = False
    surprise: bool = False


class Mission(Listing, frozen=True, kw_only=True):
    foes: Names
    research: str
    track: str
    arrest: str
