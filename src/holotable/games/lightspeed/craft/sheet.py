"""A craft's sheet, and the Peacekeeper's corner of a Ranger's."""

from collections.abc import Iterator, Mapping

from holotable.engine.characters import Figure
from holotable.engine.sheets import Prose, Row, Section, Sheet, Stat, Tap
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.crew import dv_terms, shield_terms
from holotable.games.lightspeed.craft.damage import phases_of
from holotable.games.lightspeed.craft.hangar import ALLOWANCE, cost, listed_mods, peacekeeper
from holotable.games.lightspeed.craft.listings import Weapon
from holotable.games.lightspeed.craft.measures import metres, real_distance
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.travel import top_speed
from holotable.games.lightspeed.craft.vessels import Vessel
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.terms import signed, total


def mods_listed(steps: Mapping[str, int]) -> str:
    return ", ".join(name if count == 1 else f"{name} × {count}" for name, count in steps.items())


def vessel_sheet(scene: Scene[Book], vessel: Vessel) -> Sheet:
    defences = [Stat("DV", total(dv_terms(scene, vessel)))]
    if vessel.craft.shields:
        defences.append(Stat("Shield DV", total(shield_terms(scene, vessel))))
    sections = (
        Section("", (*vessel.tracks(), *_handling(vessel), *defences)),
        Section("Contacts", tuple(_contacts(scene, vessel))),
        _weapons(vessel),
        Section("Crew", tuple(_crew(scene, vessel))),
        Section("Damage", tuple(_damage(scene.rules, vessel))),
        Section("Systems", (*_systems(vessel), *_notes(vessel)), folded=True),
    )
    subtitle = f"{vessel.scale.title()} scale"
    if not vessel.name.startswith(vessel.craft.name):
        subtitle = vessel.craft.name
    return Sheet.of(vessel.name, subtitle, *sections)


def stat_block(vessel: Vessel) -> tuple[Section, ...]:
    """A craft as it leaves the hangar."""
    return (
        Section("", (*_plating(vessel), *_handling(vessel))),
        _weapons(vessel),
        Section("Systems", tuple(_systems(vessel))),
    )


def fighter_section(scene: Scene[Book], person: Person) -> Section:
    book = scene.rules
    fighter = Vessel(name="", craft=peacekeeper(book, person.mods))
    left = ALLOWANCE - cost(listed_mods(book, person.mods))
    mods = Row("Mods", f"{left:,} left", mods_listed(person.mods) or "None yet.", Tap("refit"))
    arms = (Row(it.name, note=fighter.described(it)) for it in fighter.craft.weapons)
    items = (*_plating(fighter), *_handling(fighter), mods, *arms, *_systems(fighter, brief=True))
    return Section("Peacekeeper", items, folded=bool(person.id))


def _plating(vessel: Vessel) -> Iterator[Stat]:
    return (Stat(gauge.label, gauge.reading) for gauge in vessel.gauges())


def _handling(vessel: Vessel) -> tuple[Stat, Stat]:
    move = vessel.hulk.move
    speed = move if vessel.in_space else f"{move} m"
    return Stat("MV", signed(vessel.hulk.maneuver)), Stat("MOVE", speed)


def _weapons(vessel: Vessel) -> Section:
    def row(weapon: Weapon) -> Row:
        mount = "turret too" if vessel.craft.turret and weapon.mount == "fixed forward" else ""
        facts = (
            vessel.described(weapon),
            f"accuracy {signed(weapon.accuracy)}" if weapon.accuracy else "",
            f"{weapon.area} m blast" if weapon.area else "",
            weapon.mount,
            mount,
        )
        note = " · ".join(filter(None, facts))
        return Row(weapon.name, note=note, tap=Tap("fire", {"weapon": weapon.name}))

    return Section("Weapons", tuple(map(row, vessel.hulk.weapons)))


def _contacts(scene: Scene[Book], vessel: Vessel) -> Iterator[Row]:
    """All that the tactical display says about this craft, as a list to tap."""
    if (sky := scene.one(Sky)) is None or vessel.down:
        return
    for foe in sky.foes(scene, vessel):
        ours, theirs = sky.pair(vessel, foe)
        inbound = sum(missile.target == vessel.id for missile in foe.flight.missiles)
        facts = (
            sky.measure.really(ours.range),
            f"{ours.arc} arc",
            f"you: {ours.position.label}" if ours.position is not None else "",
            f"they: {theirs.position.label}" if theirs.position else "",
            "locked on" if vessel.flight.locked == foe.id else "",
            f"missiles inbound: {inbound}" if inbound else "",
        )
        yield Row(
            foe.name,
            sky.measure.words(ours.range),
            " · ".join(filter(None, facts)),
            Tap("fire", {"target": foe.id}),
            lit=foe.id == vessel.orders.target,
        )


def _crew(scene: Scene[Book], vessel: Vessel) -> Iterator[Row]:
    for station in vessel.crew:
        person = scene.get(Figure, station.who)
        state = ""
        if person and person.down:
            state = "down"
        elif station.who in vessel.moment.acted:
            state = "has acted"
        yield Row(person.name if person else station.who, station.post.capitalize(), state)


def _damage(book: Book, vessel: Vessel) -> Iterator[Row]:
    craft, damage = vessel.craft, vessel.damage
    for label, phases in (("Blind", damage.blind), ("Out of control", damage.frozen)):
        if phases:
            yield Row(label, phases_of(phases), lit=True)
    for location in book.hit_locations:
        if lost := damage.taken_by(location):
            wrecked = vessel.hulk.wrecked(location)
            note = "Wrecked." if wrecked else ""
            yield Row(location.name_on(craft), f"−{craft.rating(lost)}", note, prompted=wrecked)


def _systems(vessel: Vessel, *, brief: bool = False) -> Iterator[Row]:
    craft = vessel.craft
    if craft.hyperdrive:
        reach = f"Range {craft.hyperdrive_range:,} light years"
        yield Row("Hyperdrive", f"{craft.hyperdrive} LY/h", reach, Tap("travel"))
    if craft.ion_drive:
        yield Row("Ion drive", f"{craft.ion_drive:g} AU/h", tap=Tap("travel", {"unit": "AU"}))
    if ai := craft.ai:
        facts = (", ".join(ai.skills), f"Firewall DV {ai.firewall}" if ai.firewall else "")
        note = "" if brief else " · ".join(filter(None, facts))
        yield Row("AI" if ai.skills else "Computer POW", ai.level, note)
    if craft.sensors:
        backup = f"Backup {craft.backup_sensors}" if craft.backup_sensors else ""
        yield Row("Sensors", craft.sensors, backup, prompted=not brief)
    if craft.cargo_kg:
        yield Row("Cargo", f"{craft.cargo_kg:,} kg")
    each_phase = f"{real_distance(metres(craft.move))} a Phase" if craft.in_space else ""
    yield Row("Top speed", f"{top_speed(craft):,} kph", each_phase)
    if not brief:
        yield Row("Crew and passengers", f"{craft.crew} + {craft.passengers}")
        if size := craft.size:
            note = f"Clearance {size.clearance:g} m · decks {size.decks}"
            yield Row("Length and span", f"{size.length:g} × {size.span:g} m", note)
        if craft.hypercomm:
            yield Row("Hypercomm", f"{craft.hypercomm} LY")
        if craft.radio:
            yield Row("Radio", f"{craft.radio:,} km")
        yield from (Row(system, prompted=True) for system in craft.systems)


def _notes(vessel: Vessel) -> list[Prose]:
    return [Prose(vessel.craft.note)] if vessel.craft.note else []
