"""A craft's standing orders, and its crew's actions other than firing."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer, Subject
from holotable.engine.characters import Character
from holotable.engine.controls import Choice, Control, Option, options
from holotable.engine.game import Part
from holotable.engine.parts.turns import Fight, out_of_turn
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.movement import FinishTurn
from holotable.games.lightspeed.combat.phases import roll_initiative
from holotable.games.lightspeed.craft.crew import EVASION, Hand, hands, pilot_of
from holotable.games.lightspeed.craft.flight import Orders, Volley
from holotable.games.lightspeed.craft.pairs import Course, facing
from holotable.games.lightspeed.craft.position import Stance
from holotable.games.lightspeed.craft.sky import WON, Sky
from holotable.games.lightspeed.craft.turns import (
    barred,
    can_raise_shields,
    evade,
    may_evade,
    own_hands,
    sky_over,
    spend_action,
)
from holotable.games.lightspeed.craft.vessels import (
    NOBODY,
    Evasion,
    Vessel,
    note_flight,
    note_moment,
)

_COURSES = (Option("close", "Approach"), Option("hold", "Hold"), Option("withdraw", "Withdraw"))
_STANCES = (
    Option("neither", "Even"),
    Option("full offense", "Full Offense", "+1 position, −2 DV"),
    Option("full defense", "Full Defense", "−1 position, +2 DV"),
)
_SPEEDS = (Option(1, "Full"), Option(2, "Half"), Option(4, "Quarter"), Option(8, "Eighth"))
_EVASIONS = (
    Option("ask", "Ask me"),
    Option("with no shot", "Evade if I have no shot"),
    Option("never", "Never evade"),
)
_DOING: dict[Course, str] = {"close": "closes on", "hold": "shadows", "withdraw": "withdraws from"}


class Steering(Action[Subject], frozen=True):
    """The target, course and stance, which are given with a position roll or by themselves."""

    target: str = ""
    course: Course = "close"
    stance: Stance = "neither"

    def steering(self, scene: Scene[Book], sky: Sky, vessel: Vessel) -> Iterator[Control]:
        orders, foes = vessel.orders, sky.foes(scene, vessel)
        marks = (
            Option(foe.id, foe.name, sky.measure.words(sky.bearing(vessel, foe).range))
            for foe in foes
        )
        usual = orders.target if any(foe.id == orders.target for foe in foes) else NOBODY
        choices = (*marks, Option(NOBODY, "Nobody"))
        yield Choice("target", "Target", choices, default=usual, more=len(foes) < 2)
        yield Choice("course", "Course", _COURSES, default=orders.course)
        yield Choice("stance", "Stance", _STANCES, default=orders.stance)

    def steered(self, vessel: Vessel) -> Vessel:
        orders = Orders(self.target, self.course, self.stance, vessel.orders.slowed)
        return replace(vessel, orders=orders)


def steer(play: Play[Book], vessel: Vessel) -> Vessel:
    """Put a craft's new orders into force, turning it toward or away from foes not engaged."""
    sky, orders = play.need(Sky, "sky"), vessel.orders
    if orders != play.need(Vessel, vessel.id).orders:
        target = play.get(Vessel, orders.target)
        doing = f"{_DOING[orders.course]} {target.name}" if target else f"is set to {orders.course}"
        stance = "" if orders.stance == "neither" else f", on {orders.stance.title()}"
        play.tell(f"{vessel.name} {doing}{stance}.", style="step", about=[vessel])
    lying = {
        foe: replace(it, arc=facing(orders.course, it.arc)) if it.position is None else it
        for foe, it in sky.bearings[vessel.id].items()
    }
    play.change(sky, bearings=sky.bearings | {vessel.id: lying})
    return play.put(vessel)


def _flown_from(scene: Scene[Book], vessel: Vessel) -> Hand | None:
    """The pilot, if this seat plays them."""
    pilot = pilot_of(scene, vessel)
    return pilot if pilot and pilot.answers_to(scene) else None


class GiveOrders(Steering[Vessel], frozen=True):
    slowed: Literal[1, 2, 4, 8] = 1

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if not (sky := sky_over(scene, vessel)) or not _flown_from(scene, vessel):
            return None
        hint = "Slower is easier to handle, until you are engaged."
        speed = Choice(
            "slowed", "Speed", _SPEEDS, default=vessel.orders.slowed, hint=hint, more=True
        )
        rule = ""
        if vessel.moment.jockeyed:
            rule = "It has rolled for position. Give new orders with the next Phase’s roll."
        controls = (*self.steering(scene, sky, vessel), speed)
        hint = "They take no action, and stand until you change them."
        return Offer("Change course", controls, hint, rule, "Flight")

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        orders = replace(self.steered(vessel).orders, slowed=self.slowed)
        steer(play, replace(vessel, orders=orders))


class WhenFiredOn(Action[Vessel], frozen=True):
    evasion: Evasion = "ask"

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer:
        choice = Choice("evasion", "When fired on", _EVASIONS, default=vessel.evasion)
        return Offer("When fired on…", (choice,), group="Craft")

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        play.change(vessel, evasion=self.evasion)
        answer = next(it.label for it in _EVASIONS if it.value == self.evasion)
        play.tell(f"{vessel.name}, when fired on: {answer}.", style="step", numbers_of=[vessel])


class Evade(Action[Vessel], frozen=True):
    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if not (sky := sky_over(scene, vessel)) or not (pilot := _flown_from(scene, vessel)):
            return None
        rule = barred(scene, vessel, pilot)
        if not (rule or may_evade(scene, vessel)):
            rule = f"{vessel.name} cannot evade just now."
        hint = f"+{EVASION.amount} DV this Phase."
        hunted = any(sky.near(vessel, foe) for foe in sky.foes(scene, vessel))
        return Offer("Evade", (), hint, rule, "Flight", primary=hunted and not rule)

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        if pilot := pilot_of(play, vessel):
            evade(play, vessel, pilot, aborting=False)


def shield_hand(scene: Scene[Book], vessel: Vessel) -> Hand | None:
    """Whoever can best be spared: the operator, then a gunner, and the pilot last."""

    def need(hand: Hand) -> tuple[bool, bool, bool]:
        return hand.who in vessel.moment.acted, hand.post != "shields", hand.post == "pilot"

    return min(own_hands(scene, vessel), key=need, default=None)


class RaiseShields(Action[Vessel], frozen=True):
    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if not (sky_over(scene, vessel) and can_raise_shields(vessel)):
            return None
        if (hand := shield_hand(scene, vessel)) is None:
            return None
        rule = barred(scene, vessel, hand)
        return Offer("Raise shields", barred=rule, group="Flight", primary=not rule)

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        if hand := shield_hand(play, vessel):
            note_flight(play, spend_action(play, vessel, hand), shields_up=True)
            play.tell(f"{vessel.name} raises its shields.")


class HoldFire(FinishTurn, frozen=True, tag="end_turn"):
    """In a craft it passes for this seat's crew alone, so that a shipmate keeps their action."""

    def offer(self, scene: Scene[Any], fighter: Character) -> Offer | None:
        if not isinstance(fighter, Vessel):
            return super().offer(scene, fighter)
        if not (sky := sky_over(scene, fighter)) or not (crew := own_hands(scene, fighter)):
            return None
        moment = fighter.moment
        firing = {volley.by for volley in moment.volleys.values() if volley.left}
        done = all(hand.who in moment.acted and hand.who not in firing for hand in crew)
        rule = out_of_turn(scene, fighter)
        if done and not rule:
            rule = "You have used this Phase’s action."
        hint = WON if not rule and sky.won(scene) else ""
        return Offer("Hold fire", hint=hint, barred=rule, group="Flight", primary=not rule)

    def play(self, play: Play[Any], fighter: Character) -> None:
        if not isinstance(fighter, Vessel):
            super().play(play, fighter)
            return
        crew = own_hands(play, fighter)
        for hand in crew:
            spend_action(play, fighter, hand)
        volleys = {
            name: Volley(it.by, 0) if any(hand.who == it.by for hand in crew) else it
            for name, it in fighter.moment.volleys.items()
        }
        note_moment(play, fighter, volleys=volleys)
        whole_crew = len(crew) == len(hands(play, fighter))
        play.tell(f"{fighter.name if whole_crew else crew[0].name} holds fire.", style="step")


class Release(Action[Vessel], frozen=True):
    held: str = ""

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        sky = sky_over(scene, vessel)
        held = [it for it in sky.craft(scene) if it.flight.held_by == vessel.id] if sky else []
        choice = Choice("held", "Let go of", options(held))
        return Offer("Release the tractor beam", (choice,), group="Flight") if held else None

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        freed = note_flight(play, play.need(Vessel, self.held), held_by="")
        play.tell(f"{vessel.name} lets go of {freed.name}.")


class RegainInitiative(Action[Vessel], frozen=True):
    """Open after a Phase of evasion, until this craft rolls for position or anyone acts (LS-44)."""

    rolls = True

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if not (sky_over(scene, vessel) and vessel.flight.evaded) or vessel.moment.jockeyed:
            return None
        if set(scene.need(Fight, "fight").done) - {vessel.id}:
            return None
        hint = "You evaded last Phase. The new score stands, even if it is lower."
        return Offer("Re-roll initiative", hint=hint, group="Flight", primary=bool(vessel.seats))

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        roll_initiative(play, note_flight(play, vessel, evaded=False))


ORDERS = Part(
    actions=(Evade, RaiseShields, HoldFire, GiveOrders, Release, RegainInitiative, WhenFiredOn)
)
