"""A person's sheet, which is also their controller: tap a skill or a weapon to roll it."""

from collections.abc import Iterator

from msgspec.structs import replace

from holotable.engine.parts.clock import duration
from holotable.engine.sheets import Item, Prose, Row, Section, Sheet, Stat, Track
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.rangers import Ranger
from holotable.games.lightspeed.campaign.rewards import Improve
from holotable.games.lightspeed.campaign.shop import Buy
from holotable.games.lightspeed.combat.attacks import Attack
from holotable.games.lightspeed.combat.defence import guard_terms
from holotable.games.lightspeed.craft.sheet import fighter_section
from holotable.games.lightspeed.listings import CHARACTERISTICS, Asset
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.terms import total
from holotable.games.lightspeed.tasks import Task


def person_sheet(scene: Scene[Book], person: Person) -> Sheet:
    book = scene.rules
    trained = sorted(name for name, level in person.skills.items() if level)
    untrained = sorted(it.name for it in book.skills if it.name not in trained)
    sections = (
        Section("", (*_characteristics(person), *_vitals(scene, person))),
        Section("Weapons", tuple(_weapon(book, person, it) for it in kit.weapons(book, person))),
        Section("Skills", tuple(_skill(book, person, name) for name in trained)),
        Section("Untrained", tuple(_skill(book, person, name) for name in untrained), folded=True),
        Section("Career", tuple(_career(person))),
        Section("Powers", tuple(_asset(it) for it in kit.powers(book, person))),
        Section("Gear", tuple(_gear(book, person))),
        *([fighter_section(scene, person)] if isinstance(person, Ranger) else []),
        Section("Background", tuple(_background(person)), folded=True),
    )
    kind = "Astro Police Ranger" if isinstance(person, Ranger) else person.template
    subtitle = " · ".join(filter(None, (kind, *person.plain_to_see())))
    return Sheet.of(person.name, subtitle, *sections)


def _characteristics(person: Person) -> Iterator[Stat]:
    for name in map(str.title, CHARACTERISTICS):
        yield Stat(name, person.level(name), tap=Task.tap(skill=name))


def _vitals(scene: Scene[Book], person: Person) -> Iterator[Item]:
    health, layers = person.health, kit.layers_of(scene.rules, person)
    pace = kit.pace(scene.rules, person)
    yield Stat("DV", total(guard_terms(scene, person, person.id)), "to hit you")
    yield Stat("Defense", person.defense, "vs stun")
    yield Stat("Armor", layers.armor, f"Screen {layers.screen}" if layers.screen else "KD")
    yield Stat("Run", 2 * pace, f"Sprint {3 * pace}")
    tallies = {"Lethal": health.lethal, "Stunning": health.stun}
    damage = ", ".join(f"{points} {kind}" for kind, points in tallies.items() if points)
    yield Track("Hits", health.hits, health.maximum, damage)
    if suit := kit.suit(scene.rules, person):
        yield Track(f"{suit.name} SDP", layers.suit_sdp, suit.sdp)
    if person.drugged:
        yield Track("Resistance", max(0, person.resistance - person.drugged), person.resistance)
    for it in person.exposures:
        yield Row(it.name, f"{it.dc} DC", f"Every {duration(it.seconds)}", lit=True)


def _weapon(book: Book, person: Person, weapon: Asset) -> Row:
    base = total(kit.skill_terms(book, person, weapon.skill)) + weapon.accuracy
    figures = [kit.harm_of(book, person, weapon).described]
    if weapon.ranged:
        figures.append(f"{kit.weapon_range(book, person, weapon):,} m")
    if weapon.rof != 1:
        figures.append(f"ROF {weapon.rof:g}")
    return Row(weapon.name, f"{base:+}", " · ".join(figures), Attack.tap(weapon=weapon.name))


def _skill(book: Book, person: Person, name: str) -> Row:
    """Its level, and in the note all that is added to the dice."""
    terms = kit.skill_terms(book, person, name)
    note = f"3d6 + {total(terms)} with {terms[0].reason}"
    return Row(name, person.level(name), note, Task.tap(skill=name))


def _asset(asset: Asset, count: int = 1, state: str = "") -> Row:
    value = state or (f"× {count}" if count > 1 else "")
    return Row(asset.name, value, asset.summary, prompted=asset.prompted)


def _gear(book: Book, person: Person) -> Iterator[Row]:
    for name, count in person.gear.items():
        if (gear := book.gear_named.get(name)) is None:
            yield Row(name, note="Not in this table's rules.", prompted=True)
        elif person.burnt_out.get(name, 0) >= count or 0 < gear.sdp <= person.suit_damage:
            yield _asset(gear, state="Needs repair")
        else:
            yield replace(_asset(gear, count), tap=Task.tap(skill=name) if gear.pow else None)
    for language, works in person.languages.items():
        yield Row(language, "Translated" if works else "Untranslatable")


def _career(person: Person) -> Iterator[Stat]:
    if person.owner or isinstance(person, Ranger):
        yield Stat("XP", person.xp, tap=Improve.tap())
        yield Stat("Allowance", f"{person.allowance:,}", "credits for gear", Buy.tap())
        yield Stat("Cash", f"{person.cash:,}", "credits", Buy.tap())


def _background(person: Person) -> Iterator[Item]:
    for question, answer in person.about.items():
        yield Row(question, answer)
    if person.story:
        yield Prose(person.story)
