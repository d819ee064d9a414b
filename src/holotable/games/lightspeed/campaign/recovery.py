"""First Aid, and shaking off stun (page 27)."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Number, Option, options
from holotable.engine.game import Part
from holotable.engine.parts.clock import DAY, now
from holotable.engine.pieces import narrowest
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import (
    barred,
    others,
    out_of_reach,
    phase,
    spend_action,
    this_turn,
)
from holotable.games.lightspeed.people import Person, signs_of
from holotable.games.lightspeed.rolling import OTHER_MODIFIER, attempt, modifier_terms, task_preview
from holotable.games.lightspeed.rules.terms import Terms
from holotable.games.lightspeed.wounds import mend


class FirstAid(Action[Person], frozen=True):
    patient: str = ""
    skill: str = "First Aid"
    dv: int = 14
    modifier: int = 0

    rolls = True

    def offer(self, scene: Scene[Book], medic: Person) -> Offer | None:
        near = (*others(scene, medic, medic.shape), medic)
        if not (patients := sorted(filter(_needs_aid, near), key=lambda it: not it.down)):
            return None
        choices = tuple(Option(it.id, it.name, barred=out_of_reach(medic, it)) for it in patients)
        controls = [
            Choice("patient", "Patient", choices),
            Choice("skill", "Skill", options(("First Aid", "Medicine")), more=True),
            OTHER_MODIFIER,
        ]
        if scene.seat.is_gm:
            controls.append(Number("dv", "DV", 0, 99, more=True))
        rule = barred(scene, medic) or kit.missing_kit(scene.rules, medic, self.skill)
        return Offer("First Aid", controls, barred=rule, group="Recovery")

    def preview(self, scene: Scene[Book], medic: Person) -> Preview:
        return task_preview(self._terms(scene.rules, medic), self.dv)

    def play(self, play: Play[Book], medic: Person) -> None:
        spend_action(play, medic)
        patient, today = play.need(Person, self.patient), now(play) // DAY
        play.audience = narrowest(play.audience, patient.known_to)
        terms = self._terms(play.rules, medic)
        if not attempt(play, medic, f"treats {patient.name}", terms, self.dv):
            return
        health, record = patient.health, patient.convalescence
        if self.skill == "First Aid":  # Medicine is care, but it stops no bleeding.
            health = health._replace(stabilised=True)
        if record.treated_on < today:
            health = health.healed()
        else:
            play.tell(f"{patient.name} has had today’s healing already.", style="step")
        mend(play, patient, health)
        play.change(patient, convalescence=replace(record, treated_on=today, neglected=0))

    def _terms(self, book: Book, medic: Person) -> Terms:
        return (*kit.skill_terms(book, medic, self.skill), *modifier_terms(self.modifier))


def _needs_aid(figure: Figure) -> bool:
    if isinstance(figure, Person):
        return figure.lethal > 0 and not figure.dead
    return not {"Wounded", "Dying", "Stabilised"}.isdisjoint(signs_of(figure))


class Recover(Action[Person], frozen=True):
    """A whole turn's rest. The unconscious start on it only when the GM says (LS-71)."""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not person.stun or person.dead:
            return None
        hint = f"Clears {person.health.recovery} Stunning damage a Phase."
        return Offer("Shake off stun", (), hint, _restless(scene, person), group="Recovery")

    def play(self, play: Play[Book], person: Person) -> None:
        # Outside a fight nobody counts the few Phases that it takes.
        phases = 1 if phase(play) else person.stun
        play.tell(f"{person.name} rests.", style="step")
        mend(play, person, person.health.rested(phases))
        spend_action(play, person)


def _restless(scene: Scene[Book], person: Person) -> str:
    """Why they cannot rest now, if they cannot."""
    if not phase(scene):
        return ""
    if person.down:
        return "" if scene.seat.is_gm else "You come round after the fight, or when the GM says."
    if rule := barred(scene, person, hands=False):
        return rule
    return "Recovering takes a whole turn, unmoving." if this_turn(scene, person).moved else ""


RECOVERY = Part(actions=(FirstAid, Recover))
