"""Turns spent on something other than an attack: moving, aiming, and anything else."""

from typing import NamedTuple

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character, Figure
from holotable.engine.content import Rules
from holotable.engine.controls import Choice, Control, Number, Option, Text, options
from holotable.engine.game import Part
from holotable.engine.parts.maps import HexMap, HexPick, metres_between
from holotable.engine.parts.turns import EndTurn, end_turn, out_of_turn
from holotable.engine.pieces import EVERYONE
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.holds import grappling
from holotable.games.lightspeed.combat.turns import (
    adopt,
    barred,
    others,
    phase,
    record,
    spend_action,
    this_turn,
    unable,
)
from holotable.games.lightspeed.people import Person


class Gait(NamedTuple):
    verb: str
    cost: str


_FREE_MOVE = Gait("moves", "You can still act.")
_RUN = Gait("runs", "A Run is your whole turn.")
_SPRINT = Gait(
    "sprints", "A Sprint is your whole turn, and halves Combat and drops Evade from your DV."
)


class Move(Action[Person], frozen=True):
    """The distance decides whether it is a free move, a Run or a Sprint."""

    metres: int = 0
    to: str = ""
    toward: str = ""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        ground = scene.one(HexMap) if person.at else None
        if person.aboard or not (ground or phase(scene)):
            return None
        pace, most = kit.pace(scene.rules, person), _range(scene, person)
        rule = unable(scene, person, hands=False) or out_of_turn(scene, person)
        if grappling(scene, person):
            rule = rule or "Nobody moves during a hold. Let go, or escape."
        if most <= 0:
            rule = rule or f"{person.name} has no movement left this Phase."
        limits = f"Move {pace} m, Run {2 * pace} m, Sprint {3 * pace} m."
        stride = Number(
            "metres", "Metres", 1, max(most, 1), rule=limits, default=max(1, min(pace, most))
        )
        controls: list[Control] = [stride]
        if ground:
            # Finding the way is the slow part, and of no use to someone who cannot go.
            lit = None if rule or not phase(scene) else tuple(ground.reachable(scene, person, most))
            foes = (it for it in others(scene, person) if it.side != person.side and it.at)
            aims = (Option("", "A hex"), *options(it for it in foes if not it.down))
            controls = [Choice("toward", "Toward", aims)]
            if self.toward:
                controls.append(stride)
            else:
                controls.append(HexPick("to", "To", ground.board(scene), lit, rule=limits))
        primary = bool(phase(scene)) and not rule
        return Offer("Move", controls, limits, rule, "Fight", primary=primary)

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        to, metres, gait = self._stride(scene, person)
        return Preview(notes=(f"{metres} m{to and f', to {to}'}. {gait.cost}",))

    def play(self, play: Play[Book], person: Person) -> None:
        to, metres, gait = self._stride(play, person)
        turn = this_turn(play, person)
        adopt(play, play.change(person, at=to or person.at), aim=0, aim_at="")
        record(play, person, moved=turn.moved + metres, sprinted=gait is _SPRINT)
        play.tell(f"{person.name} {gait.verb} {metres} m{to and f' to {to}'}.")
        if gait is not _FREE_MOVE:
            spend_action(play, person)
        elif turn.acted and not turn.shots:
            end_turn(play, person)

    def _stride(self, scene: Scene[Book], person: Person) -> tuple[str, int, Gait]:
        """Where this move ends, its metres, and the gait that the whole turn then takes."""
        to, metres, ground = self.to, self.metres, scene.one(HexMap)
        if ground and (goal := scene.get(Figure, self.toward)):
            ways = ground.reachable(scene, person, metres)
            to = min(ways, key=lambda at: metres_between(goal, Figure(name="", at=at)) or 0)
            metres = ways[to]
        elif ground and to:
            ways = ground.reachable(scene, person, _range(scene, person))
            metres = ways.get(to) or metres_between(person, Figure(name="", at=to)) or 0
        pace, covered = kit.pace(scene.rules, person), this_turn(scene, person).moved + metres
        if covered <= pace or not phase(scene):
            return to, metres, _FREE_MOVE
        return to, metres, _RUN if covered <= 2 * pace else _SPRINT


def _range(scene: Scene[Book], person: Person) -> int:
    """The metres that they could still cover this turn."""
    turn = this_turn(scene, person)
    return kit.pace(scene.rules, person) * (1 if turn.acted else 3) - turn.moved


class Aim(Action[Person], frozen=True):
    target: str = ""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        near = others(scene, person, "person", "scenery") if phase(scene) else []
        marks = [it for it in near if it.known_to is EVERYONE]
        if person.aboard or not marks:
            return None
        hint = "+1 for each Phase, until you attack, move or abort."
        controls = (Choice("target", "At", options(marks)),)
        return Offer("Aim", controls, hint, barred(scene, person), group="Fight")

    def play(self, play: Play[Book], person: Person) -> None:
        phases = 1 + (person.stance.aim if person.stance.aim_at == self.target else 0)
        spend_action(play, adopt(play, person, aim=phases, aim_at=self.target))
        play.tell(f"{person.name} aims at {play.need(Figure, self.target).name}: +{phases}.")


class OtherAction(Action[Person], frozen=True):
    what: str = ""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not phase(scene):
            return None
        examples = ("reloads", "opens the hatch", "calls for backup")
        what = Text("what", "What you do", required=True, examples=examples)
        rule = barred(scene, person, hands=False)
        return Offer("Other action", (what,), barred=rule, group="Fight")

    def play(self, play: Play[Book], person: Person) -> None:
        play.tell(f"{person.name}’s action: {self.what}")
        spend_action(play, person)


class FinishTurn(EndTurn, frozen=True, tag="end_turn"):
    """Kept at the thumb, since a turn with a shot or a move left does not end by itself."""

    def offer(self, scene: Scene[Rules], fighter: Character) -> Offer | None:
        offer = super().offer(scene, fighter)
        return replace(offer, primary=not offer.barred) if offer else None


MOVEMENT = Part(actions=(Move, Aim, OtherAction, FinishTurn))
