"""Making characters and NPCs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import FOES
from holotable.engine.content import listed, look_up
from holotable.engine.controls import (
    LONGEST_NAME,
    Allowance,
    Choice,
    Control,
    Number,
    Option,
    Points,
    Text,
    Toggle,
    options,
)
from holotable.engine.game import Part
from holotable.engine.parts.building import Build
from holotable.engine.parts.npcs import bring_on
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.guts_lasers.draft import (
    ABILITIES,
    HUMAN_LIMIT,
    NO_ARMOUR,
    UNARMED,
    Draft,
    Span,
    house,
    house_rule,
)
from holotable.games.guts_lasers.heroes import (
    Hero,
    ability_rule,
    all_skills,
    reserve_rule,
    skill_rule,
    stock_foes,
)

TRADE_KIT = "Trade kit"

HUMAN = Span(1, HUMAN_LIMIT)
_HUMAN_RULE = f"A human’s abilities are 1 to {HUMAN_LIMIT} (GL-16)."
MONSTROUS = Span(1, 30)
_SEE_H1 = "See house rule H1."


def ability_points(draft: Draft, span: Span, start: Mapping[str, int]) -> Points:
    """Abilities with no budget but their range."""
    notes = {ability.name: ability.note for ability in draft.abilities}
    rows = tuple(
        Allowance(each, span.low, span.high, note=notes.get(each, "")) for each in ABILITIES
    )
    rule = _HUMAN_RULE if span == HUMAN else ""
    return Points("abilities", "Abilities", rows, None, default=start, rule=rule, step="Abilities")


def skill_points(draft: Draft, start: Mapping[str, int]) -> Points:
    rows = tuple(Allowance(each.name, 0, 3, group=each.ability) for each in draft.skills)
    rule = "Skills run from 0, No Training, to 3, Mastery (GL-16)."
    return Points("skills", "Skills", rows, None, "levels", default=start, rule=rule, step="Skills")


def gear_choices(draft: Draft, hero: Hero | None = None) -> tuple[Choice, Choice]:
    """Any weapon and armour at all, as the GM may hand out."""
    weapon, armour = (hero.weapon, hero.armour) if hero else (UNARMED, NO_ARMOUR)
    weapons = {each.name: each for each in (UNARMED, weapon, *draft.weapons)}
    armours = {each.name: each for each in (NO_ARMOUR, armour, *draft.armour)}
    return (
        Choice("weapon", "Weapon", options(weapons.values()), default=weapon.name, step="Gear"),
        Choice("armour", "Armour", options(armours.values()), default=armour.name, step="Gear"),
    )


def _even(points: int) -> dict[str, int]:
    share, spare = divmod(points, len(ABILITIES))
    return {name: share + (index < spare) for index, name in enumerate(ABILITIES)}


class NewHero(Build, frozen=True):
    concept: str = ""
    abilities: dict[str, int] = {}
    luck: int | None = None
    stamina: int | None = None
    skills: dict[str, int] = {}
    weapon: str = ""
    outfit: str = ""

    def controls(self, draft: Draft) -> Sequence[Control]:
        ideas = tuple(concept.name for concept in draft.concepts)
        concept = Text("concept", "Concept", LONGEST_NAME, examples=ideas, step="Who")
        if draft.options.house_rules:
            return concept, *self._house_controls(draft)
        return (
            concept,
            ability_points(draft, HUMAN, _even(draft.house.ability_points)),
            Number("luck", "Luck", 1, HUMAN_LIMIT, default=4, step="Abilities"),
            Number("stamina", "Stamina", 1, HUMAN_LIMIT, default=8, step="Abilities"),
            skill_points(draft, {}),
        )

    def _house_controls(self, draft: Draft) -> Iterator[Control]:
        limits, lucks = draft.house, draft.starting_lucks()
        abilities = ability_points(draft, limits.ability, _even(limits.ability_points))
        hint = house(ability_rule(draft))
        yield replace(abilities, budget=limits.ability_points, exact=True, rule=_SEE_H1, hint=hint)

        splits = (Option(n, f"Luck {n}", f"Stamina {limits.reserve_points - n}") for n in lucks)
        yield Choice(
            "luck",
            "Luck and Stamina",
            tuple(splits),
            default=lucks[len(lucks) // 2],
            rule=house_rule(1, reserve_rule(draft)),
            step="Abilities",
        )

        hint = house(skill_rule(draft))
        skills = skill_points(draft, {})
        yield replace(skills, budget=limits.skill_levels, exact=True, rule=_SEE_H1, hint=hint)

        rule = house_rule(1, "Nobody starts with this")
        weapons, armour = (
            tuple(
                Option(each.name, each.name, each.note, barred="" if each.starting else rule)
                for each in gear
            )
            for gear in (draft.weapons, draft.armour)
        )
        kit = Option(TRADE_KIT, TRADE_KIT, f"+{limits.kit} to the rolls that it fits")
        yield Choice("weapon", "Weapon", weapons, hint=house("One to start with"), step="Gear")
        yield Choice("outfit", "Armour or kit", (*armour, kit), step="Gear")

    def at_random(self, dice: Dice, draft: Draft) -> Self:
        concept = listed(draft.concepts, self.concept) or dice.pick(draft.concepts)
        favoured = [look_up(draft.skills, name) for name in concept.skills]
        luck = dice.pick(draft.starting_lucks()) if self.luck is None else self.luck
        whole = replace(
            self,
            concept=self.concept or concept.name,
            abilities=self.abilities
            or _random_abilities(dice, draft, [skill.ability for skill in favoured]),
            luck=luck,
            skills=self.skills or _random_skills(dice, draft, [skill.name for skill in favoured]),
        )
        if not draft.options.house_rules:
            return replace(whole, stamina=self.stamina or dice.pick(range(6, HUMAN_LIMIT + 1)))
        weapons = [each.name for each in draft.weapons if each.starting]
        outfits = [each.name for each in draft.armour if each.starting] + [TRADE_KIT]
        return replace(
            whole,
            weapon=self.weapon or dice.pick(weapons),
            outfit=self.outfit or dice.pick(outfits),
        )

    def character(self, draft: Draft) -> Hero:
        luck = self.luck or 0
        stamina = self.stamina or draft.house.reserve_points - luck
        return Hero(
            name=self.name,
            concept=self.concept,
            abilities={name: self.abilities.get(name, 0) for name in ABILITIES},
            luck=luck,
            stamina=stamina,
            starting_luck=luck,
            starting_stamina=stamina,
            skills=all_skills(draft, self.skills),
            weapon=listed(draft.weapons, self.weapon) or UNARMED,
            armour=listed(draft.armour, self.outfit) or NO_ARMOUR,
            kit=self.outfit == TRADE_KIT,
        )

    def problems(self, draft: Draft) -> Iterator[str]:
        masteries = list(self.skills.values()).count(3)
        if draft.options.house_rules and masteries > draft.house.masteries:
            yield house_rule(1, skill_rule(draft))


def _random_abilities(dice: Dice, draft: Draft, favoured: Sequence[str]) -> dict[str, int]:
    span = draft.house.ability
    scores = dict.fromkeys(ABILITIES, span.low)
    for _ in range(draft.house.ability_points - sum(scores.values())):
        scores[dice.pick([name for name in (*scores, *favoured) if scores[name] < span.high])] += 1
    return scores


def _random_skills(dice: Dice, draft: Draft, favoured: Sequence[str]) -> dict[str, int]:
    """The favoured skills are filled first, and chance spends whatever is left."""
    levels, left = all_skills(draft, {}), draft.house.skill_levels
    for rank, name in enumerate(dict.fromkeys(favoured)):
        levels[name] = min(left, 3 if rank < draft.house.masteries else 2)
        left -= levels[name]
    for _ in range(left):
        room = [name for name, level in levels.items() if level < 2]
        levels[dice.pick(room or [name for name, level in levels.items() if level < 3])] += 1
    return {name: level for name, level in levels.items() if level}


class MakeNpc(Action[Seat], frozen=True):
    name: str = ""
    hidden: bool = False
    abilities: dict[str, int] = {}
    luck: int = 0
    stamina: int = 6
    skills: dict[str, int] = {}
    weapon: str = UNARMED.name
    armour: str = NO_ARMOUR.name

    gm_only = True

    def offer(self, scene: Scene[Draft], seat: Seat) -> Offer:
        draft = scene.rules
        controls = (
            Text("name", "Name", LONGEST_NAME, required=True, step="Who"),
            Toggle("hidden", "Hidden from the players", step="Who"),
            ability_points(draft, MONSTROUS, _even(draft.house.ability_points)),
            Number("luck", "Luck", 0, 99, step="Abilities"),
            Number("stamina", "Stamina", 1, 99, step="Abilities"),
            skill_points(draft, {}),
            *(gear_choices(draft) if draft.options.house_rules else ()),
        )
        return Offer("Make an NPC", controls, "Its numbers stay concealed.", group="GM")

    def play(self, play: Play[Draft], seat: Seat) -> None:
        scores = NewHero(self.name, "", self.abilities, self.luck, self.stamina, self.skills)
        npc = replace(
            scores.character(play.rules),
            side=FOES,
            concealed=True,
            weapon=listed(play.rules.weapons, self.weapon) or UNARMED,
            armour=listed(play.rules.armour, self.armour) or NO_ARMOUR,
        )
        npc = bring_on(play, npc, hidden=self.hidden)
        play.tell(f"Enter {npc.name}.", about=[npc])


CREW = Part(pieces=(Hero,), actions=(MakeNpc,), foes=stock_foes)
