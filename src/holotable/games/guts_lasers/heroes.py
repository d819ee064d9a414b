"""A character. Players' and the GM's have the same ten abilities (GL-18)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from holotable.engine.actions import Offer
from holotable.engine.characters import FOES, Character
from holotable.engine.content import altered, look_up
from holotable.engine.controls import Control
from holotable.engine.parts.turns import Fight, fight_of, out_of_turn
from holotable.engine.sheets import Glance, Track
from holotable.engine.state import Scene
from holotable.games.guts_lasers.draft import (
    ABILITIES,
    HUMAN_LIMIT,
    NO_ARMOUR,
    UNARMED,
    Armour,
    Draft,
    Foe,
    Level,
    Rating,
    Weapon,
    house_rule,
)

Reserve = Annotated[int, Meta(ge=0, le=999)]


class Hero(Character, frozen=True, kw_only=True):
    """`helpers` are those who have aided its next roll, and `advances` what it has raised.

    It is `treated` from an attempt at first aid until it is next hurt.
    """

    concept: str = ""
    abilities: dict[str, Rating]
    luck: Reserve
    stamina: Reserve
    starting_luck: Reserve
    starting_stamina: Reserve
    skills: dict[str, Level]
    weapon: Weapon = UNARMED
    armour: Armour = NO_ARMOUR
    kit: bool = False
    specialities: str = ""
    notes: str = ""
    helpers: tuple[str, ...] = ()
    advances: tuple[str, ...] = ()
    treated: bool = False
    dead: bool = False

    def score(self, name: str) -> int:
        """An ability or a skill; 0 for one that it lacks."""
        return self.abilities.get(name, self.skills.get(name, 0))

    @property
    def down(self) -> bool:
        return self.dead or not self.stamina

    def plain_to_see(self) -> tuple[str, ...]:
        return ("Dead",) if self.dead else ()

    def glance(self) -> Glance:
        helped = (f"+{len(self.helpers)} help",) if self.helpers else ()
        stamina = Track("Stamina", self.stamina, max(self.stamina, self.starting_stamina))
        tags = (f"Luck {self.luck}", *helped, *self.plain_to_see())
        return Glance(self.concept, (stamina,), tags)

    def without(self, gone: str) -> Self | None:
        if gone not in self.helpers:
            return Character.without(self, gone)
        helpers = tuple(helper for helper in self.helpers if helper != gone)
        return Character.without(replace(self, helpers=helpers), gone)

    def problems(self, draft: Draft) -> Iterator[str]:
        if self.template:
            return
        for name in ABILITIES:
            if not 1 <= self.score(name) <= HUMAN_LIMIT:
                yield f"{name} must be 1 to {HUMAN_LIMIT} for a human (GL-16)."
        if draft.options.house_rules:
            yield from self._creation_problems(draft)
        if self.weapon != UNARMED:
            yield from altered(self.weapon, draft.weapons)
        if self.armour != NO_ARMOUR:
            yield from altered(self.armour, draft.armour)

    def _creation_problems(self, draft: Draft) -> Iterator[str]:
        limits, raised = draft.house, Counter(self.advances)
        abilities = [self.score(name) - raised[name] for name in ABILITIES]
        levels = [level - raised[name] for name, level in self.skills.items()]
        if sum(abilities) != limits.ability_points or any(
            score not in limits.ability for score in abilities
        ):
            yield house_rule(1, ability_rule(draft))
        reserves = self.starting_luck + self.starting_stamina
        if reserves != limits.reserve_points or self.starting_luck not in draft.starting_lucks():
            yield house_rule(1, reserve_rule(draft))
        if sum(levels) != limits.skill_levels or levels.count(3) > limits.masteries:
            yield house_rule(1, skill_rule(draft))


def ability_rule(draft: Draft) -> str:
    points, span = draft.house.ability_points, draft.house.ability
    return f"Abilities start at {span.low} to {span.high}, and add up to {points}"


def reserve_rule(draft: Draft) -> str:
    points, luck, stamina = draft.house.reserve_points, draft.house.luck, draft.house.stamina
    spans = f"Luck starts at {luck.low} to {luck.high}, Stamina at {stamina.low} to {stamina.high}"
    return f"{spans}, and they add up to {points}"


def skill_rule(draft: Draft) -> str:
    levels, masteries = draft.house.skill_levels, draft.house.masteries
    return f"Skills start with {levels} levels in all, and at most {masteries} at Mastery"


def all_skills(draft: Draft, levels: Mapping[str, int]) -> dict[str, int]:
    """Every skill in the draft's order, with the untrained ones at 0."""
    known = {name.casefold(): level for name, level in levels.items()}
    return {skill.name: known.get(skill.name.casefold(), 0) for skill in draft.skills}


def stock_foes(draft: Draft) -> Sequence[Hero]:
    return [_from_stock(draft, foe) for foe in draft.foes if draft.options.house_rules]


def _from_stock(draft: Draft, foe: Foe) -> Hero:
    return Hero(
        name=foe.name,
        template=foe.name,
        side=FOES,
        concept=foe.note,
        abilities=dict.fromkeys(ABILITIES, foe.ability),
        luck=foe.luck,
        stamina=foe.stamina,
        starting_luck=foe.luck,
        starting_stamina=foe.stamina,
        skills=all_skills(draft, foe.skills),
        weapon=look_up((UNARMED, *draft.weapons), foe.weapon),
        armour=look_up((NO_ARMOUR, *draft.armour), foe.armour),
    )


def out_of_action(scene: Scene[Draft], hero: Hero) -> str:
    """Why a character cannot roll at all."""
    if hero.dead:
        return f"{hero.name} is dead."
    if hero.down and scene.rules.options.house_rules:
        return house_rule(5, f"At Stamina 0, {hero.name} cannot act until healed")
    return ""


def cannot_act(scene: Scene[Draft], hero: Hero) -> str:
    """Why a character cannot take an action now. Those outside a fight keep no turns."""
    waits = fight_of(scene, Fight, hero)
    return out_of_action(scene, hero) or (out_of_turn(scene, hero) if waits else "")


def turn_offer(
    scene: Scene[Draft],
    hero: Hero,
    label: str,
    controls: Sequence[Control],
    hint: str,
    barred: str = "",
) -> Offer:
    """The offer of something that takes a turn, which comes to the fore in a fight."""
    fighting = bool(fight_of(scene, Fight, hero))
    barred = cannot_act(scene, hero) or barred
    return Offer(label, controls, hint, barred, group="Actions", primary=fighting)
