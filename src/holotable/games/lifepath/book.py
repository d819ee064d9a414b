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

    life: Annotated[Amount, Meta(title="Extra Life")] = 0
    to_rolls: Annotated[int, Meta(ge=-99, le=99, title="Added to rolls")] = 0
    to_damage: Annotated[Amount, Meta(title="Added to damage")] = 0
    to_be_hit: Annotated[Amount, Meta(title="Added to attacks on its holder")] = 0
    inspires: Annotated[Amount, Meta(title="Added to allies’ first attacks")] = 0
    reflects: Annotated[Amount, Meta(title="Shots reflected each turn")] = 0
    damage_times: Annotated[Factor, Meta(title="Damage multiplier")] = 1
    opener_times: Annotated[Factor, Meta(title="First attack’s multiplier")] = 1
    speed_times: Annotated[Factor, Meta(title="Speed multiplier")] = 1
    divides_damage: Annotated[Factor, Meta(title="Damage taken is divided by")] = 1
    language_chance: Annotated[int, Meta(ge=0, le=6, title="Chance in 6 to speak a language")] = 0
    invulnerable: bool = False
    mind_proof: Annotated[bool, Meta(title="Immune to mental effects")] = False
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
    on: Annotated[Literal["self", "others", "allies", "anyone", "area"], Meta(title="Aimed at")] = (
        "self"
    )
    targets: Annotated[Factor, Meta(title="How many targets")] = 1
    rolls: Annotated[Stat, Meta(title="Rolled with")] = "psionics"
    against: Annotated[Stat | None, Meta(title="Resisted with")] = None
    weapon: Annotated[bool, Meta(title="Counts as an attack")] = False
    mental: bool = False
    welcome: Annotated[bool, Meta(title="Allies are willing")] = False
    damage: Amount = 0
    heals: Amount = 0
    status: Status | None = None
    grants_action: bool = False
    dampens: Annotated[bool, Meta(title="Ends a psionic effect")] = False
    answered: Annotated[bool, Meta(title="The referee answers a question")] = False
    recharge: Annotated[Seconds, Meta(title="Seconds until it is ready again")] = 0

    @property
    def is_shot(self) -> bool:
        return self.weapon and self.rolls == "agility"


class Feature(Listing, frozen=True, kw_only=True):
    """Any entry that changes what its holder can do."""

    effects: Annotated[Effects, Meta(title="While it is had")] = Effects()
    deed: Annotated[Deed | None, Meta(title="As an action")] = None


class Stage(Feature, frozen=True, kw_only=True):
    """A trait, ancestry, upbringing or career. `free_points` go to different stats of choice."""

    points: Annotated[Points, Meta(title="Added to stats")] = {}
    free_points: Annotated[int, Meta(ge=0, le=len(STATS), title="Stats of choice raised by 1")] = 0
    gear: tuple[Name, ...] = ()


class Treasure(Feature, frozen=True, kw_only=True):
    """The referee sets an `adjustable` one's damage or Life, and picks a gadget's power."""

    points: Annotated[Points, Meta(title="Added to stats")] = {}
    adjustable: Annotated[bool, Meta(title="The referee sets its strength")] = False
    holds_power_every: Annotated[Seconds, Meta(title="Holds a power: seconds between uses")] = 0
    used_up: Annotated[bool, Meta(title="Gone after one use")] = False


class Technique(Listing, frozen=True, kw_only=True):
    deed: Deed = Deed()


class Power(Technique, frozen=True, kw_only=True):
    level: Factor = 1
    parent: Annotated[str, Meta(title="A power to learn first")] = ""


class Species(Feature, frozen=True, kw_only=True):
    """A kind of monster."""

    stats: Points
    life: Annotated[int, Meta(ge=1, le=999)]
    powers: tuple[Name, ...] | Literal["all"] = ()


class Hazard(Listing, frozen=True, kw_only=True):
    """A kind of trap. Its `rating` must be beaten (LP-8)."""

    rating: Annotated[Amount, Meta(title="Number to beat")]
    damage: Amount = 0
    spiked_damage: Amount = 0
    status: Status | None = None
    catches_all: Annotated[bool, Meta(title="Catches the whole party")] = False


class Difficulty(Listing, frozen=True, kw_only=True):
    """One that `buys` a class of goods is offered for Resources rolls."""

    target: Annotated[Amount, Meta(title="Total needed")]
    least_stat: Annotated[Amount, Meta(title="Least stat to try")] = 0
    buys: Annotated[str, Meta(title="The class of goods that it buys")] = ""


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
            if power.parent:
                yield from dangling(power, "power", [power.parent], self.powers)
            if (parent := listed(self.powers, power.parent)) and parent.level >= power.level:
                yield f"“{power.name}”: its level must be above that of its parent, {parent.name}."
