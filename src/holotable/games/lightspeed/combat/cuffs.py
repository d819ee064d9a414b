"""Cuffing a prisoner, and breaking free (LS-38)."""

from holotable.dice import chances
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Option
from holotable.engine.game import Part
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.holds import Hold
from holotable.games.lightspeed.combat.turns import (
    barred,
    others,
    out_of_reach,
    phase,
    spend_action,
)
from holotable.games.lightspeed.listings import Gear
from holotable.games.lightspeed.people import Person, signs_of
from holotable.games.lightspeed.rolling import attempt, task_preview
from holotable.games.lightspeed.rules.damage import Harm, damage_roll


def _tape(book: Book, person: Person) -> Gear | None:
    return next((it for it in kit.gear(book, person) if it.binds_dv), None)


class Cuff(Action[Person], frozen=True):
    """Cuffs someone, or frees them. Whether a prisoner has given up is the table's to say."""

    prisoner: str = ""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not _tape(scene.rules, person) or not (near := others(scene, person)):
            return None
        held = {hold.held for hold in scene.all(Hold)}

        def option(other: Figure) -> Option:
            at_large = phase(scene) and not (other.down or other.id in held)
            resists = at_large and "Cuffed" not in signs_of(other)
            rule = f"In a fight, {other.name} must be down or held first." if resists else ""
            return Option(other.id, other.name, barred=out_of_reach(person, other) or rule)

        who = Choice("prisoner", "Who", tuple(map(option, near)))
        return Offer("Cuff or release", (who,), barred=barred(scene, person), group="Gear")

    def play(self, play: Play[Book], person: Person) -> None:
        prisoner, tape = play.need(Person, self.prisoner), _tape(play.rules, person)
        bound_with = tape.name if tape and not prisoner.bound_with else ""
        play.change(prisoner, bound_with=bound_with)
        deed = "cuffs" if bound_with else "releases"
        play.tell(f"{person.name} {deed} {prisoner.name}.", about=[prisoner])
        spend_action(play, person)


class BreakFree(Action[Person], frozen=True):
    means: str = kit.FEAT_OF_STRENGTH

    rolls = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if person.bound_with not in scene.rules.gear_named:
            return None
        means = tuple(
            Option(name, name) for name in (kit.FEAT_OF_STRENGTH, *_blades(scene.rules, person))
        )
        rule = barred(scene, person, hands=False)
        return Offer("Break free", (Choice("means", "With", means),), barred=rule, primary=True)

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        book, tape = scene.rules, scene.rules.gear_named[person.bound_with]
        if self.means == kit.FEAT_OF_STRENGTH:
            return task_preview(kit.skill_terms(book, person, kit.FEAT_OF_STRENGTH), tape.binds_dv)
        cuts = chances(damage_roll, _blades(book, person)[self.means])
        return Preview((Bar.either(cuts.chance(lambda points: points > tape.binds_kd)),))

    def play(self, play: Play[Book], person: Person) -> None:
        book, tape = play.rules, play.rules.gear_named[person.bound_with]
        if self.means == kit.FEAT_OF_STRENGTH:
            terms = kit.skill_terms(book, person, kit.FEAT_OF_STRENGTH)
            free = attempt(play, person, "strains at the cuffs", terms, tape.binds_dv)
        else:
            free = damage_roll(play.dice, _blades(book, person)[self.means]) > tape.binds_kd
            deed = f"{person.name} saws at the cuffs, which have KD {tape.binds_kd}."
            play.tell(deed, dice=play.thrown(), numbers_of=[person])
        if free:
            play.change(person, bound_with="")
        play.tell(f"{person.name} is {'free' if free else 'still cuffed'}.")
        spend_action(play, person)


def _blades(book: Book, person: Person) -> dict[str, Harm]:
    close = (it for it in kit.weapons(book, person) if it.dc and not it.ranged)
    return {it.name: kit.harm_of(book, person, it) for it in close}


CUFFS = Part(actions=(Cuff, BreakFree))
