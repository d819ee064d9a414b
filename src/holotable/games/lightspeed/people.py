"""A Ranger or an NPC: the sheet, the wounds, and how they stand in the fight."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from holotable.engine.characters import Character, Figure, Stranger
from holotable.engine.pieces import Piece, Pieces, Seat
from holotable.engine.sheets import Glance, Track
from holotable.games.lightspeed.listings import CHARACTERISTICS, Amount, Level
from holotable.games.lightspeed.rules.injury import Condition, Health

Reflex = Literal["ask", "take", "dodge", "block"]


class Turn(Struct, frozen=True, omit_defaults=True):
    """Someone's latest turn, and what lasts until their next. `shots` are weapons yet to fire."""

    phase: int = 0
    moved: int = 0
    sprinted: bool = False
    acted: bool = False
    shots: tuple[str, ...] = ()
    second_hand: bool = False
    dodging: bool = False
    block: int | None = None


class Stance(Struct, frozen=True, omit_defaults=True):
    """What a fighter carries from turn to turn. The Phase numbers are 0 for never."""

    bystander: bool = False
    owes_turn: bool = False
    aim: int = 0
    aim_at: str = ""
    weapon: str = ""
    distance: int = 10
    defended_in: int = 0
    slow_shot_in: int = 0
    next_initiative: int | None = None


class Exposure(Struct, frozen=True):
    """A hazard that next strikes when the clock reaches `due`, and then every `seconds`."""

    name: str
    dc: Level
    seconds: int
    due: int
    armor: bool = False
    resistance: bool = False


class Convalescence(Struct, frozen=True, omit_defaults=True):
    """Seconds of rest and of neglect not yet counted, and the last day healed by care."""

    rested: int = 0
    neglected: int = 0
    treated_on: int = -1
    bleeds_from: int = 0


class Glimpse(Stranger, frozen=True, kw_only=True):
    """A concealed person. Anyone can see how far they have just moved, and when they last acted."""

    moved: int = 0
    active_in: int = 0


class Person(Character, frozen=True, kw_only=True):
    """`extra_hits` and `extra_defense` are how far a stat block departs from the formulas."""

    mental: Level
    combat: Level
    physical: Level
    move: Level
    extra_hits: int = 0
    extra_defense: int = 0
    alien: bool = False
    skills: dict[str, Level] = {}
    gear: dict[str, Amount] = {}
    powers: tuple[str, ...] = ()
    mods: dict[str, Amount] = {}
    about: dict[str, str] = {}
    story: str = ""
    languages: dict[str, bool] = {}

    xp: Amount = 0
    cash: int = 0
    allowance: Amount = 0

    stun: Amount = 0
    lethal: Amount = 0
    stabilised: bool = False
    drugged: Amount = 0
    burnt_out: dict[str, Amount] = {}
    suit_damage: Amount = 0
    bound_with: str = ""
    exposures: tuple[Exposure, ...] = ()
    convalescence: Convalescence = Convalescence()

    aboard: bool = False
    reflex: Reflex = "take"
    turn: Turn = Turn()
    turn_before: Turn = Turn()
    stance: Stance = Stance()

    @property
    def full_hits(self) -> int:
        return 5 * self.physical + self.extra_hits

    @property
    def health(self) -> Health:
        return Health(self.full_hits, self.physical, self.stun, self.lethal, self.stabilised)

    @property
    def defense(self) -> int:
        return max(0, 2 * self.physical + self.extra_defense)

    @property
    def resistance(self) -> int:
        """The pool that drugs wear down (LS-74)."""
        return 5 * self.mental

    @property
    def down(self) -> bool:
        return self.stun + self.lethal >= self.full_hits

    @property
    def dead(self) -> bool:
        return self.health.condition is Condition.DEAD

    @property
    def shape(self) -> str:
        return "crew" if self.aboard else "person"

    @property
    def moved(self) -> int:
        return self.turn.moved

    @property
    def active_in(self) -> int:
        """The Phase of their latest turn, if they have done anything with it."""
        return self.turn.phase if self.turn.acted or self.turn.moved else 0

    def level(self, name: str) -> int:
        """Of a skill, or of a characteristic."""
        if name.lower() in CHARACTERISTICS:
            return int(getattr(self, name.lower()))
        return self.skills.get(name, 0)

    def with_level(self, name: str, level: int) -> Self:
        if name.lower() in CHARACTERISTICS:
            return replace(self, **{name.lower(): level})
        return replace(self, skills=self.skills | {name: level})

    def with_health(self, health: Health) -> Self:
        stabilised = health.stabilised and health.mortally_wounded
        return replace(self, stun=health.stun, lethal=health.lethal, stabilised=stabilised)

    def with_gear(self, name: str, more: int) -> Self:
        gear = self.gear | {name: self.gear.get(name, 0) + more}
        return replace(self, gear={name: count for name, count in gear.items() if count > 0})

    def plain_to_see(self) -> tuple[str, ...]:
        if self.down:
            scarred = self.lethal and not self.health.mortally_wounded
            return (self.health.condition.capitalize(), *(["Wounded"] if scarred else []))
        signs = {
            "Wounded": self.lethal,
            "Cuffed": self.bound_with,
            "Dodging": self.turn.dodging,
            "Blocking": self.turn.block is not None,
            "Sprinting": self.turn.sprinted,
            "Aiming": self.stance.aim,
        }
        return tuple(sign for sign, shows in signs.items() if shows)

    def glance(self) -> Glance:
        numbers = f"Mental {self.mental} · Combat {self.combat} · Physical {self.physical}"
        hits = Track("Hits", self.health.hits, self.health.maximum)
        tags = (*self.plain_to_see(), *(exposure.name for exposure in self.exposures))
        return Glance(numbers, (hits,), tags)

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        if not isinstance(seen := super().seen_by(seat, table), Stranger):
            return seen
        return Glimpse(**asdict(seen), moved=self.moved, active_in=self.active_in)

    def without(self, gone: str) -> Self | None:
        left = super().without(gone)
        if left and gone == self.stance.aim_at:
            return replace(left, stance=replace(self.stance, aim=0, aim_at=""))
        return left

    def stats(self) -> dict[str, int]:
        characteristics = {name: self.level(name) for name in CHARACTERISTICS}
        skills = {name.lower(): level for name, level in self.skills.items()}
        return {**characteristics, "hits": self.health.maximum, "defense": self.defense, **skills}

    def numbers(self) -> Mapping[str, int]:
        return {
            "Hits": self.health.hits,
            "Full Hits": self.health.maximum,
            "Defense": self.defense,
            **{label: getattr(self, field) for label, field in _TALLIES.items()},
            **{name.title(): self.level(name) for name in CHARACTERISTICS},
            **self.skills,
        }

    def with_number(self, label: str, value: int) -> Self:
        rise = value - self.numbers()[label]
        if label == "Hits":
            return self.with_health(self.health.at(value))
        if label == "Full Hits":
            return replace(self, extra_hits=self.extra_hits + rise)
        if label == "Defense":
            return replace(self, extra_defense=value - 2 * self.physical)
        if label in _TALLIES:
            return replace(self, **{_TALLIES[label]: value})
        return self.with_level(label, value)


def signs_of(figure: Figure) -> tuple[str, ...]:
    """The conditions that anyone can see, whether or not its numbers are concealed."""
    return figure.plain_to_see() if isinstance(figure, Character) else figure.glance().tags


_TALLIES = {
    "Stunning damage": "stun",
    "Lethal damage": "lethal",
    "Resistance lost": "drugged",
    "XP": "xp",
    "Cash": "cash",
    "Allowance": "allowance",
}
