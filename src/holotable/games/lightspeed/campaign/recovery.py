"""First Aid, shaking off stun, and what passing time does to wounds and wages (page 27)."""

from collections.abc import Sequence

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Control, Number, Option, Picks, options
from holotable.engine.game import Part
from holotable.engine.parts.clock import DAY, MONTH, WEEK, PassTime, now
from holotable.engine.pieces import narrowest
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.builder import Ranger
from holotable.games.lightspeed.combat.turns import (
    barred,
    others,
    out_of_reach,
    phase,
    spend_action,
    this_turn,
)
from holotable.games.lightspeed.hazards import MOST_TICKS, endure
from holotable.games.lightspeed.people import Person, signs_of
from holotable.games.lightspeed.rolling import OTHER_MODIFIER, attempt, task_preview
from holotable.games.lightspeed.rules.injury import Condition, Health
from holotable.games.lightspeed.rules.terms import Term, Terms, counting
from holotable.games.lightspeed.wounds import PHASE, hits_change, set_health

STIPEND = 500
UPKEEP = 100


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
        if not attempt(
            play, medic, f"treats {patient.name}", self._terms(play.rules, medic), self.dv
        ):
            return
        health, record = patient.health, patient.convalescence
        if self.skill == "First Aid":  # Medicine is care, but it stops no bleeding.
            health = health._replace(stabilised=True)
        if record.treated_on < today:
            health = health.healed()
        else:
            play.tell(f"{patient.name} has had today’s healing already.", style="step")
        _mend(play, patient, health)
        play.change(patient, convalescence=replace(record, treated_on=today, neglected=0))

    def _terms(self, book: Book, medic: Person) -> Terms:
        extra = counting(Term("modifier", self.modifier))
        return (*kit.skill_terms(book, medic, self.skill), *extra)


def _needs_aid(figure: Figure) -> bool:
    if isinstance(figure, Person):
        return figure.lethal > 0 and not figure.dead
    return not {"Wounded", "Dying", "Stabilised"}.isdisjoint(signs_of(figure))


class Recover(Action[Person], frozen=True):
    """A whole turn's rest. The unconscious start on it only when the GM says (LS-71)."""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not person.stun or person.dead:
            return None
        rule = ""
        if phase(scene) and person.down:
            rule = (
                "" if scene.seat.is_gm else "You come round after the fight, or when the GM says."
            )
        elif phase(scene):
            moved = this_turn(scene, person).moved and "Recovering takes a whole turn, unmoving."
            rule = barred(scene, person, hands=False) or moved or ""
        hint = f"Clears {person.health.recovery} Stunning damage a Phase."
        return Offer("Shake off stun", (), hint, rule, group="Recovery")

    def play(self, play: Play[Book], person: Person) -> None:
        # Outside a fight nobody counts the few Phases that it takes.
        phases = 1 if phase(play) else person.stun
        play.tell(f"{person.name} rests.", style="step")
        _mend(play, person, person.health.rested(phases))
        spend_action(play, person)


class Downtime(PassTime, frozen=True, tag="pass_time"):
    busy: tuple[str, ...] = ()
    nursed: tuple[str, ...] = ()

    def further_controls(self, scene: Scene[Book]) -> Sequence[Control]:
        hurt = [it for it in scene.all(Person) if (it.lethal or it.stun) and not it.dead]
        bleeding = [it.name for it in hurt if it.health.condition is Condition.DYING]
        warning = f" Still bleeding, and will die: {', '.join(bleeding)}." if bleeding else ""
        care = "In bed, and treated with success every day: they heal by the day."
        controls = (
            Picks(
                "busy", "Not resting", options(hurt), hint=f"The rest heal by the week.{warning}"
            ),
            Picks("nursed", "Under daily care", options(hurt), hint=care),
        )
        return controls if hurt else ()

    def elapse(self, play: Play[Book], start: int, end: int) -> None:
        # An illness and the healing that fights it must take turns, or a week at once would kill.
        since = start
        for _ in range(MOST_TICKS):
            exposures = (it for person in play.all(Person) for it in person.exposures)
            bouts = (it.due for it in exposures if it.seconds >= DAY and it.due > since)
            if (until := min(bouts, default=end)) >= end:
                break
            self._live_through(play, since, until)
            since = until
        else:
            for person in play.all(Person):
                play.change(person, exposures=())
        self._live_through(play, since, end)
        if months := end // MONTH - start // MONTH:
            _pay(play, months)

    def _live_through(self, play: Play[Book], start: int, end: int) -> None:
        endure(play, start, end)
        for person in play.all(Person):
            if not person.dead and person.health.condition is not Condition.DYING:
                self._convalesce(play, person, start, end)

    def _convalesce(self, play: Play[Book], person: Person, start: int, end: int) -> None:
        health, record, seconds = person.health, person.convalescence, end - start
        resting, nursed = person.id not in self.busy, person.id in self.nursed
        if resting or person.down:
            health = health.rested(seconds // PHASE)
        if not health.lethal:
            record = replace(record, rested=0, neglected=0)
        elif resting and nursed:
            if days := end // DAY - max(start // DAY, record.treated_on):
                health = health.healed(days)
                record = replace(record, treated_on=end // DAY, neglected=0)
        elif resting:
            weeks, rested = divmod(record.rested + seconds, WEEK)
            health, record = health.healed(weeks), replace(record, rested=rested)
        elif not nursed:
            health, neglected = _neglected(health, record.neglected + seconds)
            record = replace(record, neglected=neglected)
        _mend(play, play.change(person, convalescence=record), health)


def _neglected(health: Health, seconds: int) -> tuple[Health, int]:
    """A Hit a week, or a day once the wound is mortal (LS-72); and the seconds left over."""
    weeks = min(seconds // WEEK, max(0, health.maximum - health.lethal))
    health, seconds = health.worsened(weeks), seconds - weeks * WEEK
    if not health.mortally_wounded:
        return health, seconds
    days, seconds = divmod(seconds, DAY)
    return health.worsened(days)._replace(stabilised=True), seconds


def _mend(play: Play[Book], person: Person, health: Health) -> None:
    if gain := health.hits - person.health.hits:
        news = (
            f"{person.name} {'recovers' if gain > 0 else 'worsens'}. {hits_change(person, health)}"
        )
        play.tell(news, style="step", numbers_of=[person])
    set_health(play, person, health)


def _pay(play: Play[Book], months: int) -> None:
    wages = months * (STIPEND + UPKEEP)
    for ranger in play.all(Ranger):
        if ranger.owner and not ranger.dead:
            play.change(ranger, cash=ranger.cash + wages)
            play.tell(f"{ranger.name} draws {wages:,} credits in pay and upkeep.", style="step")


RECOVERY = Part(actions=(FirstAid, Recover, Downtime))
