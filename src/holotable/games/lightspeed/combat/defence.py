"""The DV to hit someone, and raising it with a Block or a Dodge."""

from typing import Literal, get_args

from msgspec.structs import replace

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Option
from holotable.engine.game import Part
from holotable.engine.parts.turns import Fight, end_turn, fight_of, out_of_turn
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.holds import Hold
from holotable.games.lightspeed.combat.turns import adopt, phase, record, this_turn, unable
from holotable.games.lightspeed.people import Person, Reflex
from holotable.games.lightspeed.rules.attacks import Guard
from holotable.games.lightspeed.rules.terms import Term, Terms, spelled, total

Defence = Literal["dodge", "block"]

TEN = Term("", 10)
DODGE = Term("Dodge", 3)
_GRAPPLING = Term("grappling", -3)
_REFLEXES = ("Ask me", "Never abort", "Always Dodge", "Always Block")


def guard_terms(
    scene: Scene[Book], person: Person, attacker: str = "", *, sized: bool = False
) -> Terms:
    """With `sized`, the attack has a size modifier, and a small species is not counted twice."""
    turn = person.turn
    if person.down or person.bound_with:
        return (TEN,)
    if turn.block is not None:
        stance: Terms = (Term("Block", turn.block),)
    elif turn.sprinted:
        stance = (Term("half Combat, sprinting", person.combat // 2), TEN)
    else:
        stance = (Term("Combat", person.combat), Term("Evade", person.level("Evade")), TEN)
    grips = [(hold.holder, hold.held) for hold in scene.all(Hold)]
    tangled = any(person.id in pair and attacker not in pair for pair in grips)
    return (
        *stance,
        *([DODGE] if turn.dodging else []),
        *(Term(it.name, it.dv) for it in kit.powers(scene.rules, person) if it.dv and not sized),
        *([_GRAPPLING] if tangled else []),
    )


def guard(terms: Terms) -> Guard:
    """The helpless and the inanimate have nothing to roll a defence with."""
    return Guard(total(terms), flat=TEN in terms and len(terms) > 1)


def rolled_for_ten(terms: Terms, rolled: int) -> Terms:
    """A DV with the dice of a rolled defence in place of its 10."""
    return tuple(Term("Dice", rolled) if term == TEN else term for term in terms)


def block_terms(book: Book, person: Person) -> Terms:
    """Hand-to-Hand, or Melee Weapons if that is better and they have one (LS-47)."""
    armed = any(it.skill == "Melee Weapons" for it in kit.weapons(book, person))
    skills = ("Hand-to-Hand", "Melee Weapons") if armed else ("Hand-to-Hand",)
    return max((kit.skill_terms(book, person, skill) for skill in skills), key=total)


def block_preview(scene: Scene[Book], person: Person) -> Preview:
    terms = block_terms(scene.rules, person)
    usual = total(guard_terms(scene, person, person.id, sized=True))
    better = chances(_block_dice).chance(lambda rolled: total(terms) + rolled > usual)
    bar = Bar.either(better, "Harder to hit", "No better")
    return Preview((bar,), (f"{spelled(terms)}, plus 3d6, in place of DV {usual}.",))


def _block_dice(dice: Dice) -> int:
    return dice.total(3, 6, "Block")


def may_abort(scene: Scene[Book], person: Person) -> bool:
    """Not while a turn is owed (LS-45), and there is no need while a defence is up."""
    defending = person.turn.dodging or person.turn.block is not None
    helpless = person.down or person.bound_with or person.hidden or person.aboard
    if helpless or defending or person.stance.owes_turn:
        return False
    return fight_of(scene, Fight, person) is not None


def defend(
    play: Play[Book], person: Person, how: Defence, dice: Dice, *, under_fire: bool = False
) -> None:
    """Block or Dodge: as this turn's action if that is still to be taken, or else as an abort."""
    fight, turn = play.need(Fight, "fight"), this_turn(play, person)
    in_turn = person.hidden or (
        person.id in fight.begun and person.id not in fight.done and not turn.acted
    )
    if in_turn:
        end_turn(play, person := record(play, person, acted=True))
    adopt(play, person, owes_turn=not in_turn, aim=0, aim_at="", defended_in=phase(play))
    aborts = under_fire or not in_turn
    deed = f"{person.name} aborts to {how.title()}" if aborts else f"{person.name} {how}s"
    cost = f", at the cost of {'this' if in_turn else 'the next'} turn" if aborts else ""
    if how == "dodge":
        play.change(person, turn=replace(person.turn, dodging=True, block=None))
        play.tell(f"{deed}: +{DODGE.amount} DV{cost}.", about=[person])
        return
    terms = (Term("Dice", _block_dice(dice)), *block_terms(play.rules, person))
    play.change(person, turn=replace(person.turn, dodging=False, block=total(terms)))
    play.tell(
        f"{deed}{cost}. New DV: {spelled(terms)}.",
        dice=play.thrown(),
        numbers_of=[person],
        otherwise=f"{deed}{cost}.",
    )


def _defence_offer(scene: Scene[Book], person: Person, label: str, hint: str) -> Offer | None:
    if not fight_of(scene, Fight, person) or person.aboard:
        return None
    in_turn = not out_of_turn(scene, person) and not this_turn(scene, person).acted
    rule = unable(scene, person)
    if not (rule or in_turn or may_abort(scene, person)):
        rule = f"{person.name} is already defending, or cannot abort just now."
    return Offer(label if in_turn else f"Abort to {label}", (), hint, rule, group="Fight")


class Dodge(Action[Person], frozen=True):
    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        return _defence_offer(scene, person, "Dodge", "+3 DV until the next turn that you take.")

    def play(self, play: Play[Book], person: Person) -> None:
        defend(play, person, "dodge", play.dice)


class Block(Action[Person], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        hint = "A roll becomes your DV, even a low one, until the next turn that you take."
        return _defence_offer(scene, person, "Block", hint)

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        return block_preview(scene, person)

    def play(self, play: Play[Book], person: Person) -> None:
        defend(play, person, "block", play.dice)


class StandingOrder(Action[Person], frozen=True):
    """Answers "Dodge or Block?" in advance, so that nobody waits on a player who never does."""

    reflex: Reflex = "ask"

    def offer(self, scene: Scene[Book], person: Person) -> Offer:
        answers = tuple(map(Option, get_args(Reflex), _REFLEXES))
        choice = Choice("reflex", "When attacked", answers, default=person.reflex)
        return Offer("When attacked…", (choice,), group="Sheet")

    def play(self, play: Play[Book], person: Person) -> None:
        play.change(person, reflex=self.reflex)
        answer = _REFLEXES[get_args(Reflex).index(self.reflex)]
        play.tell(f"{person.name}, when attacked: {answer}.", style="step", numbers_of=[person])


DEFENCE = Part(actions=(Dodge, Block, StandingOrder))
