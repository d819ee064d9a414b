"""The course of a dogfight: who joins it, what ends each Phase, and what happens by itself."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import asdict, replace

from holotable.engine.decisions import Waiting
from holotable.engine.parts.turns import Fight, advance
from holotable.engine.play import Play
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.phases import Firefight, roll_initiative
from holotable.games.lightspeed.craft.crew import at_post
from holotable.games.lightspeed.craft.damage import a_phase_later
from holotable.games.lightspeed.craft.firing import homing_salvo
from holotable.games.lightspeed.craft.flight import Moment
from holotable.games.lightspeed.craft.jockeying import (
    Jockeying,
    call_for_positions,
    settle_positions,
)
from holotable.games.lightspeed.craft.measures import hexes, measure_for
from holotable.games.lightspeed.craft.pairs import Bearing, facing, fly
from holotable.games.lightspeed.craft.salvos import loose
from holotable.games.lightspeed.craft.sky import WON, Sky
from holotable.games.lightspeed.craft.turns import finish_if_idle
from holotable.games.lightspeed.craft.vessels import Vessel, hunting, note_flight
from holotable.games.lightspeed.craft.wreckage import seize
from holotable.games.lightspeed.rolling import in_public


class Dogfight(Firefight, frozen=True, kw_only=True):
    """A fight with craft in it. People on foot keep their turns in the same order."""

    def round_ends(self, play: Play[Book]) -> None:
        before = play.need(Sky, "sky")
        self.quietly_ends(play)
        with in_public(play):
            _tell_of_ranges(play, before)
            if before.won(play):
                play.tell(WON, tone="special")
        call_for_positions(play)

    def quietly_ends(self, play: Play[Book]) -> None:
        """Move every pair that is free to move, and let a Phase pass for every craft."""
        super().round_ends(play)
        sky = play.need(Sky, "sky")
        moved = {}
        for one, other in sky.pairs(play):
            fliers = (
                sky.flier(craft, foe, full_speed=sky.near(craft, foe))
                for craft, foe in ((one, other), (other, one))
            )
            moved[one.id, other.id] = fly(sky.pair(one, other), *fliers)
        play.put(sky.with_pairs(moved))
        for craft in sky.craft(play):
            _next_phase(play, play.need(Vessel, craft.id))
        _pick_targets(play)


def _next_phase(play: Play[Book], vessel: Vessel) -> None:
    moment, pilot = vessel.moment, at_post(play, vessel, "pilot")
    owed = (pilot.who,) if pilot and vessel.flight.owes_action else ()
    flight = replace(vessel.flight, locked=moment.locking, evaded=moment.evading, owes_action=False)
    damage = a_phase_later(vessel.damage)
    play.change(vessel, flight=flight, moment=Moment(acted=owed), damage=damage)


def _keep_hold(play: Play[Book], holder: Vessel, held: Vessel) -> None:
    sky = play.need(Sky, "sky")
    distance = sky.bearings[holder.id].get(held.id, Bearing(0)).range
    strengths = [
        weapon.tractor
        for weapon in holder.hulk.weapons
        if weapon.tractor and distance <= sky.measure.of(weapon.range, holder.in_space)
    ]
    if strengths:
        seize(play, holder, held, max(strengths), play.table_dice)
    else:
        note_flight(play, held, held_by="")
        play.tell(f"{held.name} slips out of the tractor beam.", about=[held])


def _tell_of_ranges(play: Play[Book], before: Sky) -> None:
    sky = play.need(Sky, "sky")
    for one, other in sky.pairs(play):
        distance = sky.bearing(one, other).range
        if hunting(one, other) and distance != before.bearing(one, other).range:
            gap = f"{sky.measure.in_full(distance)} apart" if distance else "at point-blank range"
            play.tell(f"{one.name} and {other.name} are {gap}.", style="step", about=[one, other])


def _pick_targets(play: Play[Book]) -> None:
    """A craft whose target is gone takes the nearest foe, sharing them out where it can."""
    sky = play.need(Sky, "sky")
    flying = [it for it in play.all(Vessel) if it.id in sky.bearings and not it.down]
    hunted = Counter(it.orders.target for it in flying if not it.hidden)
    for vessel in flying:
        if not vessel.orders.target and (foes := sky.foes(play, vessel)):
            foe = min(foes, key=lambda it: (sky.bearing(vessel, it).range, hunted[it.id]))
            if not vessel.hidden:
                hunted[foe.id] += 1
            play.change(vessel, orders=replace(vessel.orders, target=foe.id))


def open_sky(play: Play[Book], sky: Sky) -> None:
    play.put(Dogfight(**asdict(play.need(Fight, "fight"))))
    play.put(sky)
    _enrol(play)
    call_for_positions(play)


def _enrol(play: Play[Book]) -> None:
    """Give each newcomer its initiative, a range to every foe, and a target."""
    sky = play.need(Sky, "sky")
    for vessel in play.all(Vessel):
        welcome = vessel.ready and not vessel.down and vessel.id not in sky.absent
        if welcome and not play.need(Fight, "fight").includes(vessel):
            roll_initiative(play, vessel, play.table_dice)
    placed = {place.who for place in play.need(Fight, "fight").places}
    present = [vessel for vessel in play.all(Vessel) if vessel.id in placed]
    if not sky.in_space and any(it.in_space and not it.hidden for it in present):
        sky = _in_hexes(sky)

    def bearing(one: Vessel, other: Vessel) -> Bearing:
        fresh = Bearing(sky.opening_range, facing(one.orders.course, "forward"))
        return sky.bearings.get(one.id, {}).get(other.id) or fresh

    bearings = {
        one.id: {other.id: bearing(one, other) for other in present if other.side != one.side}
        for one in present
    }
    play.put(replace(sky, bearings=bearings))
    _drop_the_lost(play, present)
    _pick_targets(play)


def _in_hexes(sky: Sky) -> Sky:
    bearings = {
        one: {other: replace(it, range=hexes(it.range)) for other, it in lying.items()}
        for one, lying in sky.bearings.items()
    }
    return replace(sky, in_space=True, opening_range=hexes(sky.opening_range), bearings=bearings)


def _drop_the_lost(play: Play[Book], present: Iterable[Vessel]) -> None:
    """Nothing stays aimed at a wreck, a friend, or a craft that has slipped out of sight."""
    for vessel in present:
        flight = vessel.flight
        marks = {vessel.orders.target, flight.locked, flight.held_by, vessel.moment.locking}
        marks |= {it.target for it in flight.missiles} | {it.at for it in flight.aims.values()}
        for mark in marks:
            if (it := play.get(Vessel, mark)) and (it.down or it.hidden or it.side == vessel.side):
                vessel = play.put(vessel.forgetting(mark))


def keep_flying(play: Play[Book]) -> None:
    """Carry the fight on to the next point where somebody has a choice to make."""
    if (fight := play.one(Fight)) is None:
        return
    if play.one(Sky) is None:
        # A display that opened for a hidden craft would give it away.
        craft = [it for it in play.all(Vessel) if it.ready and fight.includes(it) and not it.hidden]
        if not craft:
            return
        measure = measure_for(any(it.in_space for it in craft))
        absent = tuple(it.id for it in play.all(Vessel) if it.ready and not fight.includes(it))
        sky = Sky(in_space=measure.in_space, opening_range=measure.opening_range, absent=absent)
        open_sky(play, sky)
    with in_public(play):
        _enrol(play)
        while _one_step(play):
            _enrol(play)
            advance(play)


def _one_step(play: Play[Book]) -> bool:
    if play.need(Sky, "sky").undecided and not play.all(Jockeying):
        settle_positions(play)
        return True
    if any(each.holds_turn for each in play.all(Waiting)):
        return False
    fight = play.need(Fight, "fight")
    up = fight.up(play)
    for vessel in play.all(Vessel):
        if not (vessel.id in up or vessel.down or vessel.hidden):
            continue
        if due := [it for it in vessel.flight.missiles if it.next_phase <= fight.round]:
            rest = tuple(it for it in vessel.flight.missiles if it is not due[0])
            note_flight(play, vessel, missiles=rest)
            loose(play, homing_salvo(play.rules, vessel, due[0]), play.table_dice)
            return True
        held = [it for it in play.all(Vessel) if it.flight.held_by == vessel.id]
        if held and not vessel.moment.tugged:
            for each in held:
                _keep_hold(play, vessel, each)
            return True
    return any(finish_if_idle(play, it) for it in play.all(Vessel) if it.id in up)
