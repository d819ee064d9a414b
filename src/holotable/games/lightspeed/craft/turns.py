"""A craft's turn, in which each of its crew has one action."""

from collections.abc import Sequence

from holotable.engine.controls import Choice, Option
from holotable.engine.parts.turns import Fight, end_turn, out_of_turn
from holotable.engine.pieces import Pieces
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import record
from holotable.games.lightspeed.craft.crew import EVASION, Hand, hands, pilot_of
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.targeting import afoot, shots
from holotable.games.lightspeed.craft.vessels import Vessel, note_flight, note_moment
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.injury import Condition


def sky_over(table: Pieces, vessel: Vessel) -> Sky | None:
    """The fight that this craft is still flying in, if there is one."""
    sky = table.get(Sky, "sky")
    if sky is None or vessel.id not in sky.bearings:
        return None
    return sky if not vessel.down or table.need(Fight, "fight").can_act(vessel) else None


def own_hands(scene: Scene[Book], vessel: Vessel) -> list[Hand]:
    """The crew whom this seat plays: those with an action left first, and people before the AI."""
    mine = (hand for hand in hands(scene, vessel) if hand.answers_to(scene))
    return sorted(mine, key=lambda hand: (hand.who in vessel.moment.acted, hand.person is None))


def hand_among(able: Sequence[Hand], who: str) -> Hand:
    return next((hand for hand in able if hand.who == who), able[0])


def hand_choice(able: Sequence[Hand]) -> list[Choice]:
    """A choice of who acts, when there is one to make."""
    if len(able) < 2:
        return []
    choices = tuple(Option(hand.who, hand.name, hand.post.title()) for hand in able)
    return [Choice("by", "Who", choices, default=able[0].who, more=True)]


def barred(scene: Scene[Book], vessel: Vessel, hand: Hand) -> str:
    if rule := out_of_turn(scene, vessel):
        return rule
    return f"{hand.name} has used this Phase’s action." if hand.who in vessel.moment.acted else ""


def spend_action(play: Play[Book], vessel: Vessel, hand: Hand) -> Vessel:
    if hand.person:
        record(play, hand.person, acted=True)
    vessel = play.need(Vessel, vessel.id)
    return note_moment(play, vessel, acted=tuple(dict.fromkeys((*vessel.moment.acted, hand.who))))


def can_raise_shields(vessel: Vessel) -> bool:
    return vessel.hulk.shields > 0 and not vessel.flight.shields_up


def has_more_to_do(scene: Scene[Book], sky: Sky, vessel: Vessel) -> bool:
    """A pilot can always fly. The rest are waited for to fire, raise shields or save a life."""
    if vessel.moment.passed:
        return False
    people = [it for each in vessel.crew if (it := scene.get(Person, each.who)) and it.aboard]
    dying = any(it.health.condition is Condition.DYING for it in people)
    if dying and any(not it.down and it.id not in vessel.moment.acted for it in people):
        return True
    for hand in hands(scene, vessel):
        fresh = hand.who not in vessel.moment.acted
        if fresh and (hand == pilot_of(scene, vessel) or can_raise_shields(vessel)):
            return True
        if any(shots(scene, sky, vessel, hand)):
            return True
    return False


def finish_if_idle(play: Play[Book], vessel: Vessel) -> bool:
    """With nobody left to wait for, Phases would run on by themselves: the GM ends those."""
    sky = sky_over(play, vessel)
    if sky and has_more_to_do(play, sky, vessel):
        return False
    flown = (it for it in play.all(Vessel) if sky_over(play, it) and not it.hidden)
    begun = vessel.moment.acted or vessel.moment.passed or vessel.down
    if not (begun or afoot(play) or any(pilot_of(play, it) for it in flown)):
        return False
    end_turn(play, vessel)
    return True


def may_evade(scene: Scene[Book], vessel: Vessel) -> bool:
    """Not after firing, nor while an action is already owed (LS-98)."""
    pilot, moment = pilot_of(scene, vessel), vessel.moment
    if pilot is None or moment.evading or vessel.flight.owes_action or not vessel.move:
        return False
    return all(volley.by != pilot.who for volley in moment.volleys.values())


def evade(play: Play[Book], vessel: Vessel, pilot: Hand, *, aborting: bool) -> None:
    """It takes the pilot's action for this Phase, or for the next if this one's is gone."""
    done = vessel.moment.passed or vessel.id in play.need(Fight, "fight").done
    owes = done or pilot.who in vessel.moment.acted
    aims = {who: aim for who, aim in vessel.flight.aims.items() if who != pilot.who}
    note_flight(play, spend_action(play, vessel, pilot), owes_action=owes, aims=aims)
    note_moment(play, vessel, evading=True)
    deed = "aborts to Evasive Maneuvers" if aborting else "takes Evasive Maneuvers"
    cost = ", at the cost of the pilot’s next action" if aborting else ""
    play.tell(f"{vessel.name} {deed}: +{EVASION.amount} DV{cost}.", about=[vessel])
