"""The shape of the content, and the closed set of effects that all of it is built from."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from holotable.engine.content import Data, Listing, Name, Options, Rules, dangling, listed
from holotable.engine.parts.clock import MONTH

Stat = Literal[
    "brawn",
    "agility",
    "skill",
    "intellect",
    "presence",
    "resources",
    "stealth",
    "willpower",
    "perception",
    "psionics",
]
STATS: tuple[Stat, ...] = get_args(Stat)

Amount = Annotated[int, Meta(ge=0, le=999)]
Factor = Annotated[int, Meta(ge=1, le=99)]
Seconds = Annotated[int, Meta(ge=0, le=MONTH)]
Points = dict[Stat, Amount]


class Effects(Data, frozen=True, kw_only=True, omit_defaults=True):
    """What an ability, a treasure or a status does for as long as it is had.

    Amounts add up. Of several multipliers, only the largest counts.
    """

    life: Amount = 0
    to_rolls: Annotated[int, Meta(ge=-99, le=99)] = 0
    to_damage: Amount = 0
    to_be_hit: Amount = 0
    inspires: Amount = 0
    reflects: Amount = 0
    damage_times: Factor = 1
    opener_times: Factor = 1
    speed_times: Factor = 1
    divides_damage: Factor = 1
    language_chance: Annotated[int, Meta(ge=0, le=6)] = 0
    invulnerable: bool = False
    mind_proof: bool = False
    strikes_first: bool = False
    ambushes: bool = False
    spots_traps: bool = False


class Status(Data, frozen=True, kw_only=True, omit_defaults=True):
    """Something that `lasts` some seconds, through its bearer's next turn, or until it is ended."""

    name: Name
    lasts: Seconds | Literal["turn", "until ended"] = "until ended"
    effects: Effects = Effects()
    draws_attacks: bool = False
    fatal: bool = False


class Deed(Data, frozen=True, kw_only=True, omit_defaults=True):
    """Something that takes an action. With a stat to roll `against`, the unwilling resist it.

    Allies are taken to be willing only if it is `welcome`.
    """

    name: str = ""
    on: Literal["self", "others", "allies", "anyone", "area"] = "self"
    targets: Factor = 1
    rolls: Stat = "psionics"
    against: Stat | None = None
    weapon: bool = False
    mental: bool = False
    welcome: bool = False
    damage: Amount = 0
    heals: Amount = 0
    status: Status | None = None
    grants_action: bool = False
    dampens: bool = False
    answered: bool = False
    recharge: Seconds = 0

    @property
    def is_shot(self) -> bool:
        return self.weapon and self.rolls == "agility"


class Feature(Listing, frozen=True, kw_only=True):
    """Any entry that changes what its holder can do."""

    effects: Effects = Effects()
    deed: Deed | None = None


class Stage(Feature, frozen=True, kw_only=True):
    """A trait, ancestry, upbringing or career. `free_points` go to different stats of choice."""

    points: Points = {}
    free_points: Annotated[int, Meta(ge=0, le=len(STATS))] = 0
    gear: tuple[Name, ...] = ()


class Treasure(Feature, frozen=True, kw_only=True):
    """The referee sets an `adjustable` one's damage or Life, and picks a gadget's power."""

    points: Points = {}
    adjustable: bool = False
    holds_power_every: Seconds = 0
    used_up: bool = False


class Technique(Listing, frozen=True, kw_only=True):
    deed: Deed = Deed()


class Power(Technique, frozen=True, kw_only=True):
    level: Factor = 1
    parent: str = ""


class Species(Feature, frozen=True, kw_only=True):
    """A kind of monster."""

    stats: Points
    life: Annotated[int, Meta(ge=1, le=999)]
    powers: tuple[Name, ...] | Literal["all"] = ()


class Hazard(Listing, frozen=True, kw_only=True):
    """A kind of trap. Its `rating` must be beaten (LP-8)."""

    rating: Amount
    damage: Amount = 0
    spiked_damage: Amount = 0
    status: Status | None = None
    catches_all: bool = False


class Difficulty(Listing, frozen=True, kw_only=True):
    """One that `buys` a class of goods is offered for Resources rolls."""

    target: Amount
    least_stat: Amount = 0
    buys: str = ""


class TableOptions(Options, frozen=True):
    medic_limit: Annotated[
        Literal["none", "hourly"],
        Meta(
            title="Limit on a Medic’s healing",
            description="Hourly allows each patient one treatment an hour (LP-17).",
        ),
    ] = "none"


_Stages = Annotated[tuple[Stage, ...], Meta(min_length=1)]


class Book(Rules, frozen=True, kw_only=True):
    options: TableOptions = TableOptions()
    difficulties: Annotated[tuple[Difficulty, ...], Meta(min_length=1)]
    attacks: Annotated[tuple[Technique, ...], Meta(min_length=1)]
    traits: _Stages
    ancestries: _Stages
    upbringings: _Stages
    careers: _Stages
    powers: tuple[Power, ...] = ()
    treasures: tuple[Treasure, ...] = ()
    monsters: tuple[Species, ...] = ()
    traps: tuple[Hazard, ...] = ()

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        others = (*self.traits, *self.upbringings, *self.careers)
        for stage in (*others, *self.ancestries):
            yield from dangling(stage, "treasure", stage.gear, self.treasures)
        for stage in others:
            if stage.free_points:
                yield f"“{stage.name}”: only an ancestry has free_points. Give it points instead."
        for monster in self.monsters:
            if monster.powers != "all":
                yield from dangling(monster, "power", monster.powers, self.powers)
        for power in self.powers:
            yield from dangling(
                power, "power", (power.parent,) if power.parent else (), self.powers
            )
            if (parent := listed(self.powers, power.parent)) and parent.level >= power.level:
                yield f"“{power.name}”: its level must be above that of its parent, {parent.name}."
