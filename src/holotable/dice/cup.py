"""The dice of one roll of notation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from holotable.dice.entropy import fair_faces
from holotable.dice.limits import MAX_DICE
from holotable.dice.sources import Dice, RandomDice
from holotable.errors import HolotableError

if TYPE_CHECKING:
    from holotable.dice.syntax import Term

Mark = Literal["", "dropped", "rerolled", "exploded", "hit"]


class Cup:
    """Throws dice for an expression, remembers their faces and holds it to the limit."""

    __slots__ = ("_dice", "faces")

    def __init__(self, dice: Dice | None) -> None:
        self._dice = dice
        self.faces: list[int] = []

    def throw(self, term: "Term", count: int, sides: int) -> Sequence[int]:
        """Throw `count` more of the term's dice."""
        if len(self.faces) + count > MAX_DICE:
            raise too_many_dice(term)
        faces: Sequence[int]
        if term.fate:
            faces = (self._dice or RandomDice()).fate(count)
        elif self._dice is None:
            faces = fair_faces(count, sides)
        else:
            faces = self._dice.faces(count, sides)
        self.faces += faces
        return faces

    def mark(self, faces: Sequence[int], mark: Mark) -> None:
        """Hear what became of some dice. Only a breakdown takes note."""


def too_many_dice(term: "Term") -> HolotableError:
    """The refusal for the term that passes the limit."""
    return HolotableError(
        f"“{term}” takes this roll past {MAX_DICE:,} dice, counting explosions and rerolls. "
        "Use fewer."
    )
