"""One person's turn: whether they may act, and what acting uses up."""

from msgspec.structs import replace

from holotable.engine.characters import Character, Figure
from holotable.engine.parts.maps import metres_between
from holotable.engine.parts.turns import Fight, end_turn, out_of_turn
from holotable.engine.pieces import Pieces
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.people import Person, Turn
from holotable.games.lightspeed.rules.ranges import REACH


class Combatant(Character, frozen=True, kw_only=True):
    """Something other than a person on foot that takes turns in the same fight."""

    @property
    def ready(self) -> bool:
        """Whether it could join a fight."""
        return True

    def carries(self, person: Person) -> bool:
        return False

    def initiative_combat(self, play: Play[Book]) -> int:
        raise NotImplementedError


def phase(table: Pieces) -> int:
    """The number of this Phase, or 0 outside a fight."""
    return fight.round if (fight := table.one(Fight)) else 0


def this_turn(table: Pieces, person: Person) -> Turn:
    """Their turn in this Phase, which is fresh if it has not begun."""
    return person.turn if 0 < person.turn.phase == phase(table) else Turn(phase(table))


def unable(scene: Scene[Book], person: Person, *, hands: bool = True) -> str:
    """Why they can do nothing, or nothing with their `hands`, whoever's turn it is."""
    if person.down and not ((fight := scene.one(Fight)) and fight.can_act(person)):
        return f"{person.name} is {person.health.condition}."
    if hands and person.bound_with:
        return f"{person.name} is cuffed, and must break free first."
    return ""


def barred(scene: Scene[Book], person: Person, *, hands: bool = True) -> str:
    """Why they cannot take their one action now, if they cannot."""
    carriers = (it for it in scene.all(Combatant) if it.carries(person)) if person.aboard else ()
    mover: Character = next(iter(carriers), person)  # Those aboard act on their craft's turn.
    if reason := unable(scene, person, hands=hands) or out_of_turn(scene, mover):
        return reason
    spent = this_turn(scene, person).acted
    return f"{person.name} has used this Phase’s action. End the turn." if spent else ""


def record(play: Play[Book], person: Person, **facts: object) -> Person:
    """Note something about this turn. Outside a fight there are no turns to keep track of."""
    person = play.need(Person, person.id)
    if not phase(play):
        return person
    return play.change(person, turn=replace(this_turn(play, person), **facts))


def adopt(play: Play[Book], person: Person, **facts: object) -> Person:
    """Change their stance."""
    person = play.need(Person, person.id)
    return play.change(person, stance=replace(person.stance, **facts))


def spend_action(play: Play[Book], person: Person) -> None:
    end_turn(play, record(play, person, acted=True))


def others(table: Pieces, person: Person, *shapes: str) -> list[Figure]:
    """Everyone else on foot, or of these shapes: foes first, and those standing before the rest."""
    shapes = shapes or ("person",)
    found = (each for each in table.all(Figure) if each.shape in shapes and each.id != person.id)
    return sorted(found, key=lambda it: (it.shape != "person", it.side == person.side, it.down))


def out_of_reach(person: Figure, other: Figure) -> str:
    """Only a map can rule that out; without one it is the table's word."""
    metres = metres_between(person, other) or 0
    return f"{other.name} is {metres} m away, and reach is {REACH} m." if metres > REACH else ""
