"""Changing a sheet once the character is in play."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.content import look_up
from holotable.engine.controls import Number, Text, Toggle
from holotable.engine.game import Part
from holotable.engine.parts.rolls import changed_numbers
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.guts_lasers.building import (
    HUMAN,
    MONSTROUS,
    TRADE_KIT,
    ability_points,
    gear_choices,
    skill_points,
)
from holotable.games.guts_lasers.draft import ABILITIES, NO_ARMOUR, UNARMED, Draft, house
from holotable.games.guts_lasers.heroes import Hero, all_skills


class EditSheet(Action[Hero], frozen=True):
    concept: str = ""
    specialities: str = ""
    notes: str = ""

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer:
        focus = "A focus within a broad skill. The GM may reward it with a modifier (GL-19)."
        controls = (
            Text("concept", "Concept", default=hero.concept),
            Text("specialities", "Specialities", default=hero.specialities, hint=focus),
            Text("notes", "Notes", 2000, lines=True, default=hero.notes),
        )
        return Offer("Edit the sheet", controls, group="Characters")

    def play(self, play: Play[Draft], hero: Hero) -> None:
        play.change(hero, concept=self.concept, specialities=self.specialities, notes=self.notes)
        play.tell(f"{hero.name}’s sheet is updated.", style="step")


class EditScores(Action[Hero], frozen=True):
    """Without the house rules, a sheet is filled in freely and Stamina is kept by hand (GL-17)."""

    stamina: int = 0
    luck: int = 0
    abilities: dict[str, int] = {}
    skills: dict[str, int] = {}

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        if (draft := scene.rules).options.house_rules:
            return None
        abilities = ability_points(draft, HUMAN if hero.owner else MONSTROUS, hero.abilities)
        controls = (
            Number("stamina", "Stamina", default=hero.stamina),
            Number("luck", "Luck", default=hero.luck),
            replace(abilities, step="", more=True),
            replace(skill_points(draft, all_skills(draft, hero.skills)), step="", more=True),
        )
        return Offer("Change scores", controls, group="Characters")

    def play(self, play: Play[Draft], hero: Hero) -> None:
        changed = play.change(
            hero,
            stamina=self.stamina,
            luck=self.luck,
            abilities={name: self.abilities.get(name, 0) for name in ABILITIES},
            skills=all_skills(play.rules, self.skills),
        )
        moved = ", ".join(changed_numbers(hero, changed))
        play.tell(f"{hero.name}: {moved or 'no change'}.", numbers_of=[hero])


class Equip(Action[Hero], frozen=True):
    weapon: str = ""
    armour: str = ""
    kit: bool = False

    gm_only = True

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        if not scene.rules.options.house_rules:
            return None
        gear = (replace(each, step="") for each in gear_choices(scene.rules, hero))
        controls = (*gear, Toggle("kit", TRADE_KIT, default=hero.kit))
        return Offer("Change gear", controls, house("Gear changes an attack’s effect"), group="GM")

    def play(self, play: Play[Draft], hero: Hero) -> None:
        weapon = look_up((*play.rules.weapons, hero.weapon, UNARMED), self.weapon)
        armour = look_up((*play.rules.armour, hero.armour, NO_ARMOUR), self.armour)
        play.change(hero, weapon=weapon, armour=armour, kit=self.kit)
        gear = ", ".join([weapon.name, armour.name, *([TRADE_KIT] if self.kit else [])])
        play.tell(f"{hero.name}’s gear is now: {gear}.", numbers_of=[hero])


EDITING = Part(actions=(EditSheet, EditScores, Equip))
