"""The two ways of preparing a shot: aiming, and locking a missile on."""

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, options
from holotable.engine.game import Part
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.flight import Aim
from holotable.games.lightspeed.craft.turns import (
    barred,
    hand_among,
    hand_choice,
    own_hands,
    sky_over,
    spend_action,
)
from holotable.games.lightspeed.craft.vessels import Vessel, note_flight, note_moment


class _Prepare(Action[Vessel], frozen=True):
    """An action spent on lining up a later shot."""

    target: str = ""
    by: str = ""

    def offering(self, scene: Scene[Book], vessel: Vessel, label: str, hint: str) -> Offer | None:
        sky, crew = sky_over(scene, vessel), own_hands(scene, vessel)
        if not (sky and crew and (foes := sky.foes(scene, vessel))):
            return None
        target = Choice("target", "Target", options(foes), default=foes[0].id)
        rule = barred(scene, vessel, hand_among(crew, self.by))
        if not rule and vessel.hulk.blind:
            rule = f"{vessel.name} is blind (LS-113)."
        return Offer(label, (target, *hand_choice(crew)), hint, rule, group="Flight")

    def spend(self, play: Play[Book], vessel: Vessel, deed: str) -> str:
        hand = hand_among(own_hands(play, vessel), self.by)
        spend_action(play, vessel, hand)
        play.tell(f"{vessel.name} {deed} {play.need(Figure, self.target).name}.")
        return hand.who


class LockOn(_Prepare, frozen=True):
    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        hint = "A missile launched next Phase will home by itself, and try three times."
        return self.offering(scene, vessel, "Lock on", hint) if vessel.has_missiles else None

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        self.spend(play, vessel, "locks a missile on to")
        note_moment(play, vessel, locking=self.target)


class AimGuns(_Prepare, frozen=True):
    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        hint = "+1 on the next shot at this target, for each Phase spent."
        return self.offering(scene, vessel, "Aim", hint) if vessel.craft.weapons else None

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        who, aims = self.spend(play, vessel, "takes aim at"), vessel.flight.aims
        earlier = aims[who].phases if who in aims and aims[who].at == self.target else 0
        note_flight(play, vessel, aims=aims | {who: Aim(self.target, earlier + 1)})


AIMING = Part(actions=(LockOn, AimGuns))
