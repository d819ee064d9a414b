"""A character's sheet, on which every stat, weapon and tool is a button."""

from collections.abc import Iterator

from holotable.engine.game import Part
from holotable.engine.sheets import Row, Section, Sheet, Stat, Tap, Track
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.attacks import Attack, in_hand, weapon_note
from holotable.games.gravity_sliders.building import FillSkill
from holotable.games.gravity_sliders.gear import Count, Draw, Heal, Reload, Repair
from holotable.games.gravity_sliders.manual import Manual
from holotable.games.gravity_sliders.rolling import Act
from holotable.games.gravity_sliders.rules import LADDER, Roll
from holotable.games.gravity_sliders.sliders import NO_BONUS, Item, Slider


def slider_sheet(scene: Scene[Manual], who: Slider) -> Sheet:
    manual = scene.rules
    stats = (
        Stat(
            "Action", Roll(who.number, "action").needs, manual.action.note, Act.tap(using="action")
        ),
        Stat(
            "Smarts", Roll(who.number, "smarts").needs, manual.smarts.note, Act.tap(using="smarts")
        ),
        Track("Health", who.health, max(who.health, who.max_health)),
    )
    weapons = who.weapons(manual)
    gear = (_gear_row(scene, who, item) for item in who.items if item not in weapons)
    sections = (
        Section("", stats),
        Section("Weapons", tuple(_weapon_row(scene, who, weapon) for weapon in weapons)),
        Section("Skills", tuple(_skill_rows(who))),
        Section("Gear", tuple(gear)),
        Section("About", tuple(_traits(who))),
    )
    return Sheet.of(who.name, who.glance().subtitle, *sections)


def _weapon_row(scene: Scene[Manual], who: Slider, weapon: Item) -> Row:
    tap: Tap | None
    if weapon.empty:
        tap = Reload.tap(item=weapon.name)
    elif in_hand(scene, who, weapon) and Attack().offer(scene, who):
        tap = Attack.tap(weapon=weapon.name)
    else:
        drawable = weapon.gear.found != "natural" and weapon.name != who.readied
        tap = Draw.tap(weapon=weapon.name) if drawable else None
    ready = weapon.name == who.readied
    state = _state(weapon) or ("in hand" if ready else "")
    return Row(weapon.name, state, weapon_note(weapon), tap, lit=ready)


def _gear_row(scene: Scene[Manual], who: Slider, item: Item) -> Row:
    left = f"{item.left} left" if item.gear.uses else ""
    tap = _use(scene, who, item)
    return Row(item.name, _state(item) or left, item.gear.note, tap, prompted=item.gear.prompted)


def _use(scene: Scene[Manual], who: Slider, item: Item) -> Tap | None:
    match item.gear.does:
        case "counted":
            return Count.tap(item=item.name)
        case "heals" if Heal().offer(scene, who):
            return Heal.tap()
        case "repairs" if Repair().offer(scene, who):
            return Repair.tap()
        case "reloads" | "blocks_stuns" if Reload().offer(scene, who):
            return Reload.tap()
    return None


def _state(item: Item) -> str:
    if item.damaged:
        return "damaged"
    if item.empty:
        return "empty"
    return "used up" if item.spent else ""


def _skill_rows(who: Slider) -> Iterator[Row]:
    for slot, skill in enumerate(who.skills, 1):
        if skill.phrase:
            yield Row(skill.phrase, skill.uses_left)
        else:
            yield Row("Blank slot", skill.uses_left, tap=FillSkill.tap(slot=slot))


def _traits(who: Slider) -> Iterator[Row]:
    if who.bonus != NO_BONUS:
        yield Row(who.bonus.name, note=who.bonus.note)
    if not who.is_player:
        yield Row("Defense", LADDER[who.defense], "The difficulty of hitting it")
    if who.hide:
        yield Row("Armour", who.hide, "Against every attack")


SHEETS = Part(sheets={Slider: slider_sheet})
