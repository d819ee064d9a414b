"""The tactical display of a dogfight or a chase, as one seat may see it."""

from collections.abc import Iterator
from math import sqrt

from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import EVERYONE
from holotable.engine.sheets import Section, Sheet
from holotable.engine.state import Scene
from holotable.engine.tactical import Contact, Flyer, Link, Outline, Tactical
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.vessels import Sighting, Vessel, hunting

_DART_SPEED = 20
_MOST_CRAFT_FOR_EVERY_PAIR = 6
_OUTLINES: dict[str, Outline] = {
    "starrunner": "ship",
    "starship": "saucer",
    "strider": "walker",
    "vehicle": "car",
    "human": "car",
}


def sky_sheet(scene: Scene[Book], sky: Sky) -> Sheet:
    fight = scene.need(Fight, "fight")
    up = [] if sky.undecided else fight.up(scene)
    contacts = tuple(_contact(sky, craft, craft.id in up) for craft in sky.craft(scene))
    few = len(contacts) <= _MOST_CRAFT_FOR_EVERY_PAIR
    links = tuple(_link(sky, *pair) for pair in sky.pairs(scene) if few or hunting(*pair))
    display = Tactical(contacts, links, tuple(_flyers(scene, sky, fight.round)))
    stage = "Rolling for position" if sky.undecided else ""
    if sky.won(scene):
        stage = "The fight is won"
    subtitle = (f"Phase {fight.round}", "Confined space" if sky.confined else "", stage)
    return Sheet(sky.title, " · ".join(filter(None, subtitle)), (Section("", (display,)),))


def _contact(sky: Sky, craft: Sighting, up: bool) -> Contact:
    states = [tag for tag in craft.glance().tags if tag not in craft.faults]
    fighter: Outline = "dart" if craft.move >= _DART_SPEED else "fighter"
    course = {"close": "Closing", "hold": "Holding", "withdraw": "Withdrawing"}[craft.orders.course]
    lying = sky.bearings[craft.id].values()
    if course == "Closing" and any(it.position is not None for it in lying):
        course = "Engaged"
    move = f"MOVE {sky.move(craft)}{'' if sky.in_space else ' m'}"
    return Contact(
        id=craft.id,
        name=craft.name,
        side=craft.side,
        outline=_OUTLINES.get(craft.scale, fighter),
        caption="" if craft.down else f"{course} · {move}",
        gauges=craft.gauges() if isinstance(craft, Vessel) else (),
        states=tuple(states),
        faults=craft.faults,
        shielded="Shields up" in states,
        up=up,
        down=craft.down,
        hidden=craft.known_to is not EVERYONE,
    )


def _link(sky: Sky, one: Sighting, other: Sighting) -> Link:
    """Drawn from whichever has the better of it, or else from the one that hunts the other."""

    def claim(craft: Sighting, foe: Sighting) -> tuple[int, bool]:
        return sky.bearing(craft, foe).position or 0, craft.orders.target == foe.id

    if claim(other, one) > claim(one, other):
        one, other = other, one
    ours, theirs = sky.pair(one, other)
    measure = sky.measure
    return Link(
        source=one.id,
        target=other.id,
        distance=round(min(1, sqrt(ours.range / measure.opening_range)), 2),
        range=measure.words(ours.range),
        real_range=measure.really(ours.range),
        arc=ours.arc,
        counter_arc=theirs.arc,
        aimed=hunting(one, other),
        edge=ours.position.label if ours.position else "",
    )


def _flyers(scene: Scene[Book], sky: Sky, phase: int) -> Iterator[Flyer]:
    for craft in sky.craft(scene):
        flight = craft.flight
        for missile in flight.missiles:
            label = f"Missile, due in Phase {missile.next_phase}"
            progress = 1 - (missile.next_phase - phase) / 2
            yield Flyer("missile", craft.id, missile.target, label, progress)
        if flight.locked and not craft.down:
            yield Flyer("lock", craft.id, flight.locked, "Missile lock")
        if flight.held_by and not craft.down:
            yield Flyer("beam", flight.held_by, craft.id, "Tractor beam")
