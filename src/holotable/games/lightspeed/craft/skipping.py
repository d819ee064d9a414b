"""Moving a dogfight or a chase past turns and Phases in which nothing happens."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.decisions import Waiting
from holotable.engine.game import Part
from holotable.engine.pieces import EVERYONE, Piece, Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.crew import hands
from holotable.games.lightspeed.craft.jockeying import call_for_positions
from holotable.games.lightspeed.craft.pairs import fly
from holotable.games.lightspeed.craft.phases import Dogfight
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.targeting import afoot
from holotable.games.lightspeed.craft.turns import can_raise_shields
from holotable.games.lightspeed.craft.vessels import Vessel, note_moment

_MOST_SKIPPED = 200
_RANGES_LISTED = 8
_CAN_FIRE = "A weapon is already in range, so these Phases have to be played."


def _converging(scene: Scene[Book], sky: Sky) -> bool:
    """Whether nobody is engaged yet, and some two foes are getting nearer."""
    pairs = sky.in_sight(scene)
    if any(sky.near(*pair) for pair in pairs):
        return False
    for one, other in pairs:
        fliers = sky.flier(one, other, full_speed=False), sky.flier(other, one, full_speed=False)
        if fly(sky.pair(one, other), *fliers)[0].range < sky.bearing(one, other).range:
            return True
    return False


class CloseIn(Action[Piece], frozen=True):
    """Plays out the approach, with what any crew would do meanwhile.

    It is offered on a seat's craft if that is up, and otherwise on the seat, so that it is always
    within one tap. Among concealed craft it is the GM's alone, since whether it is allowed tells
    how far their weapons reach.
    """

    def offer(self, scene: Scene[Book], subject: Piece) -> Offer | None:
        if not isinstance(subject, Seat | Vessel) or (sky := scene.get(Sky, "sky")) is None:
            return None
        up = (scene.get(Vessel, who) for who in scene.need(Dogfight, "fight").up(scene))
        offered_on = next((it for it in up if it and it.controlled_by(scene.seat)), scene.seat)
        if subject.id != offered_on.id:
            return None
        craft = sky.craft(scene)
        busy = afoot(scene) or any(it.flight.missiles and it.known_to is EVERYONE for it in craft)
        vessels = [it for it in craft if isinstance(it, Vessel)]
        flying = any(it.controlled_by(scene.seat) for it in vessels)
        if busy or not flying or len(vessels) < len(craft) or not _converging(scene, sky):
            return None
        rule = _CAN_FIRE if sky.weapons_in_range(scene) else ""
        if held := next((it for it in scene.all(Waiting) if it.holds_turn), None):
            rule = f"Wait for the open decision: {held.prompt}"
        hint = "Skip ahead, raising shields on the way."
        return Offer("Close in", hint=hint, barred=rule, group="Fight", primary=not rule)

    def play(self, play: Play[Book], subject: Piece) -> None:
        sky = play.need(Sky, "sky")
        armed = sky.weapons_in_range(play)
        first = play.need(Dogfight, "fight").round
        one, other = min(sky.in_sight(play), key=lambda pair: sky.bearing(*pair).range)
        ranges = [sky.bearing(one, other).range]
        while (
            len(ranges) <= _MOST_SKIPPED
            and _converging(play, sky)
            and sky.weapons_in_range(play) <= armed
        ):
            fight = play.need(Dogfight, "fight")
            fight.quietly_ends(play)
            play.change(fight, round=fight.round + 1, begun=(), done=())
            sky = play.need(Sky, "sky")
            ranges.append(sky.bearing(one, other).range)
        last = first + len(ranges) - 1
        steps = ranges[:-1] if len(ranges) <= _RANGES_LISTED else [ranges[0], "…"]
        closing = " → ".join(map(str, [*steps, sky.measure.in_full(ranges[-1])]))
        play.tell(f"{one.name} and {other.name} close in: {closing}.")
        for vessel in play.all(Vessel):
            if vessel.id in sky.bearings and not vessel.down and hands(play, vessel):
                _make_ready(play, vessel, spare_phases=last - first - 1)
        play.tell(f"Phase {last}", style="heading")
        call_for_positions(play)


def _make_ready(play: Play[Book], vessel: Vessel, spare_phases: int) -> None:
    """One Phase for the shields, and the last for a lock. The first may be half spent already."""
    deeds, flight = [], vessel.flight
    if spare_phases > 0 and can_raise_shields(vessel):
        deeds.append("raises its shields")
        flight = replace(flight, shields_up=True)
    target = play.get(Vessel, vessel.orders.target)
    if spare_phases > len(deeds) and target and vessel.has_missiles and not vessel.hulk.blind:
        deeds.append(f"locks a missile on to {target.name}")
        flight = replace(flight, locked=target.id)
    if deeds:
        play.change(vessel, flight=flight)
        play.tell(f"{vessel.name} {' and '.join(deeds)}.", style="step", about=[vessel])


class EndPhase(Action[Sky], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Book], sky: Sky) -> Offer | None:
        if any(it.holds_turn for it in scene.all(Waiting)):
            return None
        return Offer("End the Phase", hint="Every craft that has yet to act holds fire.")

    def play(self, play: Play[Book], sky: Sky) -> None:
        for craft in sky.craft(play):
            note_moment(play, play.need(Vessel, craft.id), passed=True)
        play.tell("The remaining craft hold fire.", style="step")


SKIPPING = Part(actions=(CloseIn, EndPhase))
