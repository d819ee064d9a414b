"""What follows a Grab: holding on, escaping and disarming (LS-61)."""

from typing import Self

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.game import Part
from holotable.engine.pieces import Piece, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.sheets import Sheet
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import barred, spend_action
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rolling import contest_preview, vie
from holotable.games.lightspeed.rules.terms import Terms


class Hold(Piece, frozen=True, kw_only=True):
    """One person's grip on another, or on their `weapon`. `burrowed` counts a Worm's progress."""

    holder: str
    held: str
    weapon: str = ""
    burrowed: int = 0

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        parties = (table.need(Figure, who) for who in (self.holder, self.held))
        if not all(seat.among(each.known_to) for each in parties):
            return None
        shown = Hold(id=self.id, holder=self.holder, held=self.held, weapon=self.weapon)
        return self if seat.is_gm else shown

    def without(self, gone: str) -> Self | None:
        return None if gone in (self.holder, self.held) else self


def hold_by(table: Pieces, person: Figure) -> Hold | None:
    return next((hold for hold in table.all(Hold) if hold.holder == person.id), None)


def hold_on(table: Pieces, person: Figure) -> Hold | None:
    return next((hold for hold in table.all(Hold) if hold.held == person.id), None)


def grappling(table: Pieces, person: Figure) -> bool:
    return any(person.id in (hold.holder, hold.held) for hold in table.all(Hold))


def seize(play: Play[Book], holder: Figure, held: Person, *, weapon: bool) -> None:
    """Take hold of someone, or of the weapon that they last used or would most likely use."""
    carried = [it.name for it in kit.weapons(play.rules, held) if it.name in held.gear]
    in_hand = held.stance.weapon if held.stance.weapon in carried else next(iter(carried), "")
    if earlier := hold_by(play, holder):
        play.remove(earlier)
    hold = play.put(Hold(holder=holder.id, held=held.id, weapon=in_hand if weapon else ""))
    play.tell(f"{hold_sheet(play, hold).title}.", about=[holder, held])


def hold_sheet(scene: Scene[Book], hold: Hold) -> Sheet:
    holder, held = (scene.need(Figure, who).name for who in (hold.holder, hold.held))
    what = f"{held}’s {hold.weapon}" if hold.weapon else held
    return Sheet(f"{holder} has hold of {what}", "Neither can move; both are −3 DV to others")


def loosen(play: Play[Book]) -> None:
    """Nobody keeps a grip while down or cuffed."""
    for hold in play.all(Hold):
        holder = play.need(Person, hold.holder)
        if holder.down or holder.bound_with:
            play.remove(hold)


def grip(book: Book, person: Person) -> Terms:
    return kit.skill_terms(book, person, "Hand-to-Hand", "physical")


class Escape(Action[Person], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not hold_on(scene, person):
            return None
        return Offer("Escape", barred=barred(scene, person, hands=False), primary=True)

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        hold = hold_on(scene, person)
        holder = scene.get(Person, hold.holder) if hold else None
        theirs = grip(scene.rules, holder) if holder else None
        return contest_preview(_wriggle(scene.rules, person), theirs)

    def play(self, play: Play[Book], person: Person) -> None:
        if hold := hold_on(play, person):
            book, holder = play.rules, play.need(Person, hold.holder)
            deed = f"tries to break {holder.name}’s hold"
            if vie(play, person, deed, _wriggle(book, person), holder, grip(book, holder)):
                play.remove(hold)
        spend_action(play, person)


def _wriggle(book: Book, person: Person) -> Terms:
    return kit.skill_terms(book, person, "Evade", "physical")


class Disarm(Action[Person], frozen=True):
    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not (hold := hold_by(scene, person)) or not hold.weapon:
            return None
        return Offer(f"Take the {hold.weapon}", barred=barred(scene, person), primary=True)

    def play(self, play: Play[Book], person: Person) -> None:
        if hold := hold_by(play, person):
            held = play.need(Person, hold.held)
            play.require(hold.weapon in held.gear, f"{held.name} no longer has the {hold.weapon}.")
            play.put(held.with_gear(hold.weapon, -1))
            play.put(person.with_gear(hold.weapon, 1))
            play.remove(hold)
            play.tell(f"{person.name} tears the {hold.weapon} from {held.name}.", about=[held])
        spend_action(play, person)


class LetGo(Action[Person], frozen=True):
    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        return Offer("Let go", group="Fight") if hold_by(scene, person) else None

    def play(self, play: Play[Book], person: Person) -> None:
        if hold := hold_by(play, person):
            play.remove(hold)
        play.tell(f"{person.name} lets go.", style="step")


HOLDS = Part(
    pieces=(Hold,),
    actions=(Escape, Disarm, LetGo),
    sheets={Hold: hold_sheet},
    upkeep=(loosen,),
)
