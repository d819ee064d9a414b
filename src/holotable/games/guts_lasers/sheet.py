"""A character's sheet, on which the abilities' initials spell the game's name."""

from collections.abc import Iterator

from holotable.engine.game import Part
from holotable.engine.sheets import Item, Row, Section, Sheet, Stat, Track
from holotable.engine.state import Scene
from holotable.games.guts_lasers.building import TRADE_KIT
from holotable.games.guts_lasers.draft import LEVELS, PAIRS, Draft, Skill
from holotable.games.guts_lasers.editing import EditScores, EditSheet
from holotable.games.guts_lasers.fights import Attack
from holotable.games.guts_lasers.heroes import Hero
from holotable.games.guts_lasers.rolling import Act


def hero_sheet(scene: Scene[Draft], hero: Hero) -> Sheet:
    draft = scene.rules
    trained = sorted(
        (skill for skill in draft.skills if hero.score(skill.name)),
        key=lambda skill: -hero.score(skill.name),
    )
    untrained = (skill for skill in draft.skills if skill not in trained)
    about = (
        Row("Specialities", note=hero.specialities, tap=EditSheet.tap(), prompted=True),
        Row("Notes", note=hero.notes, tap=EditSheet.tap()),
    )
    sections = (
        Section("", (Track("Stamina", hero.stamina, max(hero.stamina, hero.starting_stamina)),)),
        Section("Abilities", tuple(_abilities(draft, hero))),
        Section("Skills", tuple(_skill_row(hero, skill) for skill in trained)),
        Section("Untrained", tuple(_skill_row(hero, skill) for skill in untrained), folded=True),
        Section("Gear (house rules)", tuple(_gear(hero)) if draft.options.house_rules else ()),
        Section("About", about, folded=True),
    )
    return Sheet.of(hero.name, hero.concept, *sections)


def _abilities(draft: Draft, hero: Hero) -> Iterator[Item]:
    by_hand = None if draft.options.house_rules else EditScores.tap()
    yield Stat("Luck", hero.luck, tap=by_hand, column="right")
    for passive, active in PAIRS.items():
        yield Stat(passive, hero.score(passive), tap=Act.tap(ability=passive), column="left")
        yield Stat(active, hero.score(active), tap=Act.tap(ability=active), column="right")
    yield Stat("Stamina", hero.stamina, tap=by_hand, column="right")


def _skill_row(hero: Hero, skill: Skill) -> Row:
    level, ability = hero.score(skill.name), hero.score(skill.ability)
    note = f"{LEVELS[level]} {level} + {skill.ability} {ability}"
    return Row(skill.name, f"+{level + ability}", note, Act.tap(skill=skill.name))


def _gear(hero: Hero) -> Iterator[Row]:
    yield Row(
        hero.weapon.name, f"+{hero.weapon.effect}", "Added to an attack’s effect", Attack.tap()
    )
    if hero.armour.stops:
        yield Row(hero.armour.name, f"−{hero.armour.stops}", "Taken from an attacker’s effect")
    if hero.kit:
        yield Row(TRADE_KIT, note="Adds to the rolls that it fits", prompted=True)


SHEETS = Part(sheets={Hero: hero_sheet})
