"""The shape of the game's content."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from holotable.engine.content import Data, Listing, Name, Options, Rules, dangling, listed

Amount = Annotated[int, Meta(ge=0, le=999)]
Few = Annotated[int, Meta(ge=0, le=20)]
Using = Literal["action", "smarts"]
Difficulty = Literal["trouble", "normal", "cake"]
HarmKind = Literal["melee", "ranged", "mine", "environment"]
Knack = Literal["heals", "reloads", "repairs", "blocks_stuns", "resists_environment", "counted"]


class Band(Listing, frozen=True, kw_only=True):
    """A range, out to so many `metres`. The farthest has no end."""

    metres: int | None = None


class Gear(Listing, frozen=True, kw_only=True):
    """Anything carried. What has a `range` is a weapon, and what has `uses` runs out.

    It is `found` as a starting pick, as special equipment, only with whoever is given it, or as
    a natural attack that needs no drawing.
    """

    found: Annotated[
        Literal["pick", "special", "given", "natural"], Meta(title="How it is come by")
    ] = "pick"
    alien: bool = False
    range: Annotated[str, Meta(description="Only a weapon has one.")] = ""
    damage: Amount = 0
    stuns: Annotated[bool, Meta(title="Can be set to stun")] = False
    blast: Annotated[bool, Meta(title="Catches those nearby")] = False
    armour: Amount = 0
    against: Annotated[tuple[HarmKind, ...], Meta(title="Armour against")] = (
        "melee",
        "ranged",
        "mine",
    )
    slow: Annotated[bool, Meta(title="Slows its carrier")] = False
    uses: Annotated[Amount, Meta(description="0 if it never runs out.")] = 0
    does: Annotated[Knack | None, Meta(title="What it does")] = None
    health: Annotated[Amount, Meta(title="Health that it heals")] = 0


class Bonus(Listing, frozen=True, kw_only=True):
    """A special bonus. `skill` is a further, improved skill; `kit_uses` are for what heals."""

    special_items: Few = 0
    extra_picks: Few = 0
    damage: Annotated[Amount, Meta(title="Extra damage")] = 0
    improved_skills: Few = 0
    skill: Annotated[str, Meta(title="A further, improved skill")] = ""
    gear: tuple[Name, ...] = ()
    kit_uses: Annotated[Amount, Meta(title="Uses of a healing kit")] = 0


class Foe(Listing, frozen=True, kw_only=True):
    """`armour` is its own hide, unless it carries something that accounts for it."""

    health: Annotated[int, Meta(ge=1, le=999)]
    stat: Annotated[int, Meta(ge=1, le=10)]
    armour: Amount = 0
    defense: Difficulty = "normal"
    gear: tuple[Name, ...] = ()


class Trap(Listing, frozen=True, kw_only=True):
    damage: Amount
    detect: Annotated[Difficulty, Meta(title="To spot")] = "normal"
    disarm: Annotated[Difficulty, Meta(title="To disarm")] = "normal"


class Danger(Listing, frozen=True, kw_only=True):
    """A line of the damage guide, for harm that comes from nothing on a sheet."""

    damage: Amount
    kind: HarmKind


class Reward(Listing, frozen=True, kw_only=True):
    tier: Literal["minor", "major"]
    effect: Literal["number", "gear", "health", "improve", "slot"]
    health: Amount = 0


class GmAction(Listing, frozen=True, kw_only=True):
    """What a GM point buys. A `story` changes nothing on the table."""

    effect: Literal["jam", "betrayal", "civilian", "surprise", "gear_hit", "story"] = "story"
    foe: str = ""


class MinorAction(Listing, frozen=True, kw_only=True):
    using: Using


class BriefingTable(Listing, frozen=True, kw_only=True):
    """Reassurances, of which the team is `told` only some."""

    entries: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]
    told: Annotated[int, Meta(ge=1, title="How many the team is told")] = 3


class Basics(Data, frozen=True):
    """The numbers that every character starts with, and the metres that one can move."""

    lowest: Annotated[int, Meta(ge=1, title="Lowest number")]
    highest: Annotated[int, Meta(le=10, title="Highest number")]
    health: Annotated[int, Meta(ge=1, le=999)]
    skill_slots: Few
    skill_starters: Annotated[tuple[str, ...], Meta(max_length=20)]
    skill_ideas: tuple[Name, ...]
    gear: tuple[Name, ...]
    move: Annotated[int, Meta(ge=1, le=999, title="Metres in a move")]
    slow_move: Annotated[int, Meta(ge=1, le=999, title="Metres when slowed")]


class SliderOptions(Options, frozen=True):
    turn_order: Annotated[
        Literal["sides", "alternate"],
        Meta(
            title="Turn order",
            description="A whole side at a time, or one fighter from each side in turn.",
        ),
    ] = "sides"


class Manual(Rules, frozen=True, kw_only=True):
    options: SliderOptions = SliderOptions()
    basics: Basics
    action: Listing
    smarts: Listing
    bonuses: Annotated[tuple[Bonus, ...], Meta(min_length=1)]
    gear: tuple[Gear, ...]
    unarmed: Gear
    ranges: Annotated[tuple[Band, ...], Meta(min_length=1)]
    minor_actions: tuple[MinorAction, ...]
    dangers: Annotated[tuple[Danger, ...], Meta(min_length=1)]
    foes: tuple[Foe, ...] = ()
    traps: tuple[Trap, ...] = ()
    rewards: tuple[Reward, ...] = ()
    gm_actions: tuple[GmAction, ...] = ()
    briefings: tuple[BriefingTable, ...] = ()

    @property
    def numbers(self) -> range:
        return range(self.basics.lowest, self.basics.highest + 1)

    def stock(self, found: str) -> list[Gear]:
        return [gear for gear in self.gear if gear.found == found]

    def band(self, metres: int) -> Band:
        return next(
            (each for each in self.ranges if self.reaches(each.name, metres)), self.ranges[-1]
        )

    def reaches(self, band: str, metres: int) -> bool:
        limit = found.metres if (found := listed(self.ranges, band)) else None
        return limit is None or metres <= limit

    @property
    def close(self) -> str:
        """The nearest range: that of a fist, a Med Kit and a blast."""
        return self.ranges[0].name

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if not self.numbers:
            yield "[basics]: lowest must not be above highest."
        if not self.stock("pick"):
            yield 'No gear has found = "pick", so no character can be made. Add some.'
        yield from self._missing_names()
        for table in self.briefings:
            if table.told > len(set(table.entries)):
                yield f"Briefing “{table.name}”: told is {table.told}. Lower it, or add entries."
        for bonus in self.bonuses:
            if bonus.special_items and not self.stock("special"):
                yield f'Bonus “{bonus.name}” needs some gear with found = "special". Add some.'
            if bonus.improved_skills > self.basics.skill_slots:
                yield f"Bonus “{bonus.name}” improves more skills than there are slots."

    def _missing_names(self) -> Iterator[str]:
        yield from dangling(Listing(name="basics"), "gear", self.basics.gear, self.gear)
        carriers: tuple[Bonus | Foe, ...] = (*self.bonuses, *self.foes)
        for carrier in carriers:
            yield from dangling(carrier, "gear", carrier.gear, self.gear)
        for gear in (self.unarmed, *self.gear):
            yield from dangling(gear, "range", filter(None, [gear.range]), self.ranges)
        for action in self.gm_actions:
            yield from dangling(action, "foe", filter(None, [action.foe]), self.foes)
