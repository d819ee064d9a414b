"""Starting a dogfight or a chase, and moving it past Phases in which nothing can happen."""

from typing import Literal

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character
from holotable.engine.controls import Choice, Control, Number, Option, Picks, Toggle, options
from holotable.engine.decisions import Waiting
from holotable.engine.game import Part
from holotable.engine.pieces import Piece, Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.phases import start_fight
from holotable.games.lightspeed.craft.boarding import has_fighter, take_off
from holotable.games.lightspeed.craft.crew import hands
from holotable.games.lightspeed.craft.jockeying import call_for_positions
from holotable.games.lightspeed.craft.measures import measure_for
from holotable.games.lightspeed.craft.pairs import engaging, fly
from holotable.games.lightspeed.craft.phases import Dogfight, keep_flying, open_sky
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.targeting import afoot
from holotable.games.lightspeed.craft.turns import can_raise_shields
from holotable.games.lightspeed.craft.vessels import Vessel, note_flight, note_moment
from holotable.games.lightspeed.people import Person

_CONTACTS = (
    Option("apart", "Apart"),
    Option("engaged", "Engaged"),
    Option("point-blank", "Point-blank"),
)
_FARTHEST = 100_000
_MOST_SKIPPED = 200
_RANGES_LISTED = 8


class StartDogfight(Action[Seat], frozen=True):
    """`craft` may name a Ranger on foot, who takes off in their own fighter."""

    craft: tuple[str, ...] = ()
    contact: Literal["apart", "engaged", "point-blank"] = "apart"
    range: int = 0
    confined: bool = False
    shields_up: bool = False
    on_foot: tuple[str, ...] = ()

    gm_only = True
    rolls = True

    def _in_space(self, scene: Scene[Book]) -> bool:
        chosen = [scene.get(Vessel, who) for who in self.craft]
        in_sight = [it for it in chosen if not (it and it.hidden)] or chosen
        return any(vessel is None or vessel.in_space for vessel in in_sight)

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        crewed = [it for it in scene.all(Vessel) if it.ready and not it.down]
        if scene.one(Sky) or not crewed:
            return None
        standing = [it for it in scene.all(Person) if not (it.aboard or it.down)]
        grounded = [it for it in standing if has_fighter(scene, it)]
        in_space = any(it.in_space for it in crewed)
        scrambling = grounded if in_space else []
        usual = [it.id for it in (*crewed, *scrambling)]
        fighters = (Option(it.id, it.name, "takes off in a Peacekeeper") for it in grounded)
        measure = measure_for(self._in_space(scene) if self.craft else in_space)
        others = [it for it in standing if it.id not in self.craft]
        label = f"Range in {measure.unit}"
        distance = Number("range", label, 0, _FARTHEST, default=measure.opening_range)
        controls: list[Control] = [
            Picks("craft", "Craft", (*options(crewed), *fighters), least=1, default=usual),
            Choice("contact", "They start", _CONTACTS),
            *[distance] * (self.contact == "apart"),
            Toggle("confined", "Confined space", hint="A canyon, a tunnel or a crowded street."),
            Toggle("shields_up", "Shields are already up"),
        ]
        if others:
            nearby = [] if measure.in_space else [it.id for it in others]
            folded = measure.in_space
            controls.append(
                Picks("on_foot", "On foot", options(others), default=nearby, more=folded)
            )
        opposed = len({it.side for it in (*crewed, *standing)}) > 1
        label = "Start a dogfight" if measure.in_space else "Start a chase"
        return Offer(label, controls, group="Fight", primary=opposed)

    def play(self, play: Play[Book], seat: Seat) -> None:
        measure = measure_for(self._in_space(play))
        chosen = [
            play.get(Vessel, who) or take_off(play, play.need(Person, who)) for who in self.craft
        ]
        for vessel in chosen:
            note_flight(play, vessel, shields_up=self.shields_up)
        start_fight(play, [*chosen, *(play.need(Character, who) for who in self.on_foot)])
        ids = {vessel.id for vessel in chosen}
        absent = tuple(it.id for it in play.all(Vessel) if it.ready and it.id not in ids)
        moves = (measure.of(it.move, it.in_space) for it in chosen if not it.hidden)
        ranges = {"engaged": engaging(moves), "point-blank": measure.point_blank}
        distance = ranges.get(self.contact, self.range)
        sky = Sky(
            in_space=measure.in_space, confined=self.confined, opening_range=distance, absent=absent
        )
        space = ", in a confined space" if self.confined else ""
        play.tell(f"Contact at {measure.in_full(distance)}{space}.")
        if measure.in_space:
            play.tell("Space hexes grow with distance: n hexes is 50 × n² metres.", style="step")
        open_sky(play, sky)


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
    within one tap.
    """

    def offer(self, scene: Scene[Book], subject: Piece) -> Offer | None:
        if not isinstance(subject, Seat | Vessel) or (sky := scene.get(Sky, "sky")) is None:
            return None
        up = (scene.get(Vessel, who) for who in scene.need(Dogfight, "fight").up(scene))
        if (
            subject.id
            != next((it for it in up if it and it.controlled_by(scene.seat)), scene.seat).id
        ):
            return None
        craft = sky.craft(scene)
        busy = afoot(scene) or any(it.flight.missiles and it.known_to is None for it in craft)
        flying = any(isinstance(it, Vessel) and it.controlled_by(scene.seat) for it in craft)
        if busy or not flying or not _converging(scene, sky):
            return None
        rule = _CAN_FIRE if sky.armed else ""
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


_CAN_FIRE = "A weapon is already in range, so these Phases have to be played."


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


SCRAMBLE = Part(
    pieces=(Sky, Dogfight), actions=(StartDogfight, CloseIn, EndPhase), upkeep=(keep_flying,)
)
