"""All of the game's content, and the look-ups that rules make in it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Annotated

from msgspec import Meta

from holotable.engine.content import Listing, Options, Rules
from holotable.engine.controls import Allowance, Option
from holotable.errors import unknown
from holotable.games.lightspeed.craft.listings import (
    Craft,
    HitLocation,
    Missile,
    Mod,
    craft_problems,
)
from holotable.games.lightspeed.listings import (
    Difficulty,
    Gear,
    Hazard,
    Mission,
    Modifier,
    Power,
    Question,
    ReadyRanger,
    Skill,
    StatBlock,
    Thing,
)


class TableOptions(Options, frozen=True):
    rolled_defence: Annotated[
        bool,
        Meta(
            title="Rolled defence",
            description="3d6 replaces the 10 in every DV to hit, as in the book's dogfight.",
        ),
    ] = False


class Book(Rules, frozen=True, kw_only=True, dict=True):
    options: TableOptions = TableOptions()
    skills: Annotated[tuple[Skill, ...], Meta(min_length=1)]
    npc_skills: tuple[Skill, ...] = ()
    gear: tuple[Gear, ...] = ()
    powers: tuple[Power, ...] = ()
    people: tuple[StatBlock, ...] = ()
    rangers: tuple[ReadyRanger, ...] = ()
    questions: tuple[Question, ...] = ()
    objects: tuple[Thing, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    difficulties: Annotated[tuple[Difficulty, ...], Meta(min_length=1)]
    modifiers: tuple[Modifier, ...] = ()
    missions: tuple[Mission, ...] = ()
    craft: tuple[Craft, ...] = ()
    mods: tuple[Mod, ...] = ()
    hit_locations: tuple[HitLocation, ...] = ()
    missiles: tuple[Missile, ...] = ()

    @cached_property
    def skill_named(self) -> dict[str, Skill]:
        return {skill.name: skill for skill in (*self.npc_skills, *self.skills)}

    @cached_property
    def skill_options(self) -> tuple[Option, ...]:
        """Made once, since the GM's view offers them to every fighter."""
        return tuple(Option(skill.name, skill.name, group=skill.group) for skill in self.skills)

    @cached_property
    def every_skill(self) -> tuple[Allowance, ...]:
        """The rows of an NPC's skill list."""
        return tuple(Allowance(it.name, group=it.group) for it in (*self.skills, *self.npc_skills))

    @cached_property
    def gear_options(self) -> tuple[Option, ...]:
        return tuple(Option(it.name, it.name, it.summary, it.group) for it in self._shelved)

    @cached_property
    def stock(self) -> tuple[Allowance, ...]:
        """The shop's rows."""
        return tuple(
            Allowance(
                it.name,
                cost=it.price,
                note=f"{it.summary} You are issued one." if it.issued else it.summary,
                group=it.group,
            )
            for it in self._shelved
            if it.price is not None
        )

    @property
    def _shelved(self) -> list[Gear]:
        """Group by group, with what keeps a Ranger alive at the top."""
        groups = ["Weapons", "Armor and screens", *(it.group for it in self.gear)]
        return sorted(self.gear, key=lambda it: groups.index(it.group))

    @cached_property
    def gear_named(self) -> dict[str, Gear]:
        return {gear.name: gear for gear in self.gear}

    @cached_property
    def power_named(self) -> dict[str, Power]:
        return {power.name: power for power in self.powers}

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for asset in (*self.gear, *self.powers):
            used = [asset.skill] if asset.dc else []
            yield from _misspelt(asset, "skill", [*used, *asset.boosts], self.skill_named)
        for gear in self.gear:
            yield from _misspelt(gear, "skill", gear.needed_for, self.skill_named)
        for someone in chain[StatBlock | ReadyRanger](self.people, self.rangers):
            yield from _misspelt(someone, "skill", someone.skills, self.skill_named)
            yield from _misspelt(someone, "gear", someone.gear, self.gear_named)
        for block in self.people:
            yield from _misspelt(block, "power", block.powers, self.power_named)
        yield from craft_problems(self.craft, self.hit_locations, self.missiles)
        for hazard in self.hazards:
            if hazard.least_dc > hazard.most_dc:
                yield f"“{hazard.name}”: least_dc is above most_dc. Swap them."


def _misspelt(
    entry: Listing, kind: str, names: Iterable[str], known: Iterable[str]
) -> Iterator[str]:
    """Letter case counts here, since sheets keep skills and gear under their exact names."""
    return (f"“{entry.name}”: {unknown(kind, name, known)}" for name in names if name not in known)
