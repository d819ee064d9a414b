"""The position rolls that open a Phase, and the ranges and arcs that come of them.

Pilots roll in any order. The GM's rolls stay covered until all are in, so that no player picks a
target or a stance by them.
"""

from typing import Self

from msgspec.structs import replace

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Toggle
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import GM_ONLY
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview, Tone
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.crew import flying_terms, pilot_of, seat_of
from holotable.games.lightspeed.craft.orders import Steering, steer
from holotable.games.lightspeed.craft.pairs import Bearing, Flier, facing, jockey
from holotable.games.lightspeed.craft.position import (
    ADRIFT,
    STANCE_MANEUVER,
    Position,
    contest,
    edge_terms,
    position_roll,
)
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.vessels import AI, Station, Vessel, hunting, note_moment
from holotable.games.lightspeed.rolling import OTHER_MODIFIER, in_public, modifier_terms
from holotable.games.lightspeed.rules.terms import Term, Terms, counting, spelled, total

_RESULTS: dict[Position, tuple[str, Tone]] = {
    Position.POOR: ("Poor", "bad"),
    Position.HEAD_ON: ("Head On", "mixed"),
    Position.SIDE_ON: ("Side On", "good"),
    Position.TAIL: ("Tail", "great"),
}
_DEEDS = {
    Position.POOR: "{} has no good shot at {}",
    Position.HEAD_ON: "{} meets {} head on",
    Position.SIDE_ON: "{} catches {} side on",
    Position.TAIL: "{} is on the tail of {}",
}
_CALL = ": roll for position"


class Jockeying(Decision, frozen=True, kw_only=True):
    """The craft that one seat has yet to roll position for."""

    holds_turn: bool = True
    craft: tuple[str, ...]

    continues = False

    @property
    def title(self) -> str:
        return self.prompt.removesuffix(_CALL)

    def skip(self, play: Play[Book]) -> None:
        for who in self.craft:
            _roll(play, play.need(Vessel, who), play.dice)

    def without(self, gone: str) -> Self | None:
        if gone in self.craft and len(self.craft) > 1:
            return replace(self, craft=tuple(who for who in self.craft if who != gone))
        return super().without(gone)


def call_for_positions(play: Play[Book]) -> None:
    """Ask every pilot with a foe in engagement range to roll."""
    sky = play.change(play.need(Sky, "sky"), rolls={}, undecided=True)
    near = {it.id for pair in sky.pairs(play) if sky.near(*pair) for it in pair}
    flying = [
        (vessel, pilot)
        for place in play.need(Fight, "fight").places
        if place.who in near and (pilot := pilot_of(play, vessel := play.need(Vessel, place.who)))
    ]
    npcs = [vessel for vessel, pilot in flying if not seat_of(vessel, pilot)]
    groups = [(seat, [it]) for it, pilot in flying if (seat := seat_of(it, pilot))]
    if npcs:
        groups.append(("", npcs))
    with in_public(play):
        for seat, group in groups:
            who = group[0].name if len(group) == 1 else "The GM’s craft"
            craft = tuple(vessel.id for vessel in group)
            Jockeying(owner=seat, prompt=who + _CALL, craft=craft).ask(play)


def _base(scene: Scene[Book], vessel: Vessel) -> Terms:
    pilot, stance = pilot_of(scene, vessel), vessel.orders.stance
    flying = flying_terms(scene.rules, vessel, pilot, engaged=True) if pilot else ()
    return (*flying, *counting(Term(stance.title(), STANCE_MANEUVER[stance])))


def _roll(play: Play[Book], vessel: Vessel, dice: Dice, modifier: int = 0) -> None:
    terms = (*_base(play, vessel), *modifier_terms(modifier))
    rolled = position_roll(dice, total(terms))
    sky = play.need(Sky, "sky")
    play.change(sky, rolls=sky.rolls | {vessel.id: rolled})
    note_moment(play, vessel, jockeyed=True)
    # Its lead over its own target belongs in the total, for those who may know that foe's numbers.
    foe = play.get(Vessel, vessel.orders.target)
    rivals = [foe] if foe and foe.id in sky.bearings[vessel.id] and sky.near(vessel, foe) else []
    bare = (Term("Dice", rolled - total(terms)), *terms)
    whole = (*bare, *(term for rival in rivals for term in _edge(play, sky, vessel, rival)))
    to = vessel.open_to if vessel.seats else GM_ONLY
    counted = [vessel, *rivals]
    play.tell(
        f"{vessel.name} rolls {total(whole)} for position.",
        dice=play.thrown(),
        numbers_of=counted,
        otherwise=f"{vessel.name} rolls {rolled} for position, before any lead.",
        to=to,
    )
    working, plain = f"{spelled(whole)}.", f"{spelled(bare)}."
    play.tell(working, style="step", numbers_of=counted, otherwise=plain, to=to)


def _edge(scene: Scene[Book], sky: Sky, vessel: Vessel, foe: Vessel) -> Terms:
    scores = {place.who: int(place.score or 0) for place in scene.need(Fight, "fight").places}
    initiative, moves = (scores[vessel.id], scores[foe.id]), (sky.move(vessel), sky.move(foe))
    return edge_terms(sky.bearing(vessel, foe).position, initiative, moves, sky.measure.speed_step)


def _flier(play: Play[Book], sky: Sky, vessel: Vessel, foe: Vessel) -> Flier:
    rolled = sky.rolls.get(vessel.id)
    return sky.flier(vessel, foe)._replace(
        total=ADRIFT if rolled is None else rolled + total(_edge(play, sky, vessel, foe)),
        best_range=sky.measure.point_blank,
        adrift=rolled is None,
    )


def settle_positions(play: Play[Book]) -> None:
    """Compare the rolls, once the last is in."""
    sky = play.need(Sky, "sky")
    pairs = {}
    for seen in sky.pairs(play):
        one, other = (play.need(Vessel, it.id) for it in seen)
        if hunting(one, other) and sky.near(one, other):
            fliers = _flier(play, sky, one, other), _flier(play, sky, other, one)
            pairs[one.id, other.id] = pair = jockey(*fliers, confined=sky.confined)
            ahead = fliers[0].hunting and (pair[0].position or not pair[1].position)
            if ahead:
                _announce(play, sky, (one, other), fliers, pair[0])
            else:
                _announce(play, sky, (other, one), fliers[::-1], pair[1])
        else:
            ours, theirs = sky.pair(one, other)
            pairs[one.id, other.id] = _apart(one, ours), _apart(other, theirs)
    play.put(replace(sky.with_pairs(pairs), undecided=False))


def _apart(vessel: Vessel, bearing: Bearing) -> Bearing:
    return Bearing(bearing.range, facing(vessel.orders.course, bearing.arc))


def _announce(
    play: Play[Book],
    sky: Sky,
    craft: tuple[Vessel, Vessel],
    fliers: tuple[Flier, ...],
    bearing: Bearing,
) -> None:
    if bearing.position is Position.HEAD_ON and fliers[0].total < fliers[1].total:
        craft, fliers = craft[::-1], fliers[::-1]
    position = bearing.position or Position.POOR
    deed = _DEEDS[position].format(*(vessel.name for vessel in craft))
    for vessel, foe in (craft, craft[::-1]):
        untold = vessel.id in sky.rolls and vessel.orders.target != foe.id
        if untold and (edge := _edge(play, sky, vessel, foe)):
            working = spelled((Term("roll", sky.rolls[vessel.id]), *edge))
            play.tell(f"{vessel.name}: {working}.", style="step", numbers_of=craft)
    upshot = sky.measure.in_full(bearing.range)
    if position.to_hit > 0:
        upshot += f", +{position.to_hit} to hit"
    play.tell(
        f"{deed}, {fliers[0].total} against {fliers[1].total}: {upshot}.",
        tone=_RESULTS[position][1] if position else "plain",
        numbers_of=craft,
        otherwise=f"{deed}: {upshot}.",
    )


class RollPosition(Steering[Jockeying], frozen=True):
    turret: bool = False
    modifier: int = 0

    rolls = True

    def offer(self, scene: Scene[Book], call: Jockeying) -> Offer | None:
        if len(call.craft) > 1 or (vessel := scene.get(Vessel, call.craft[0])) is None:
            return None
        controls = list(self.steering(scene, scene.need(Sky, "sky"), vessel))
        if _soloist(vessel):
            manned = Station(AI, "pilot") in vessel.crew
            hint = "The AI flies, on its own numbers."
            controls.append(Toggle("turret", "Man the turret", default=manned, hint=hint))
        return Offer("Roll for position", (*controls, OTHER_MODIFIER), primary=True)

    def _ordered(self, scene: Scene[Book], call: Jockeying) -> Vessel:
        vessel = self.steered(scene.need(Vessel, call.craft[0]))
        if (ranger := _soloist(vessel)) is None:
            return vessel
        others = tuple(it for it in vessel.crew if it.who != ranger and it != Station(AI, "pilot"))
        if not self.turret:
            return replace(vessel, crew=(Station(ranger, "pilot"), *others))
        others = tuple(it for it in others if it.who != AI)
        return replace(vessel, crew=(Station(ranger, "gunner"), Station(AI, "pilot"), *others))

    def preview(self, scene: Scene[Book], call: Jockeying) -> Preview:
        sky, vessel = scene.need(Sky, "sky"), self._ordered(scene, call)
        terms = (*_base(scene, vessel), *modifier_terms(self.modifier))
        foe = scene.get(Vessel, self.target)
        if foe is None or not sky.near(vessel, foe) or self.course == "withdraw":
            totals = Bar.of_totals(chances(position_roll, total(terms)), "Your total")
            notes = [f"{spelled(terms)}, plus 3d6 and any lead."]
            if self.course == "withdraw":
                notes.append("Tie or beat your pursuer to move away. You will have no good shot.")
            return Preview((totals,), tuple(notes))
        terms += _edge(scene, sky, vessel, foe)
        edge, flown = total(_edge(scene, sky, foe, vessel)), pilot_of(scene, foe)
        if foe.id in sky.rolls or not flown:
            against = sky.rolls[foe.id] + edge if foe.id in sky.rolls else ADRIFT
            odds = chances(position_roll, total(terms) - against).map(Position.from_lead)
            note = f"against their {against}"
        else:
            against = total(_base(scene, foe)) + edge
            odds, note = chances(contest, total(terms), against), f"against {against} plus 3d6"
        return Preview((Bar.of(odds, _RESULTS),), (f"{spelled(terms)}, plus 3d6, {note}.",))

    def play(self, play: Play[Book], call: Jockeying) -> None:
        _roll(play, steer(play, self._ordered(play, call)), play.dice, self.modifier)


def _soloist(vessel: Vessel) -> str | None:
    """The person who could swap between the controls and a turret mod (LS-121)."""
    people = [it.who for it in vessel.crew if it.is_person and it.post in ("pilot", "gunner")]
    return people[0] if vessel.craft.turret and vessel.craft.ai and len(people) == 1 else None


class RollPositions(Action[Jockeying], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Book], call: Jockeying) -> Offer | None:
        hint = "Each on its standing orders. To change one’s course, do that first."
        label = f"Roll for all {len(call.craft)}"
        return Offer(label, hint=hint, primary=True) if len(call.craft) > 1 else None

    def play(self, play: Play[Book], call: Jockeying) -> None:
        call.skip(play)


JOCKEYING = Part(pieces=(Jockeying,), actions=(RollPosition, RollPositions))
