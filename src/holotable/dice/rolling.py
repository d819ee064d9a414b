"""Rolling dice notation, and the account of a roll."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holotable.dice.cup import Cup, Mark
from holotable.dice.parser import parse
from holotable.dice.sources import Dice, GivenDice, RandomDice
from holotable.dice.syntax import Node, Term, value, written
from holotable.errors import HolotableError


class RolledDie(NamedTuple):
    """One die of a roll, and the last thing that became of it. A Fate die has 3 sides."""

    sides: int
    face: int
    mark: Mark


class Roll:
    """A rolled expression. All but its `total` and `comment` is worked out when asked for."""

    __slots__ = ("_faces", "_node", "comment", "total")

    def __init__(self, node: Node, comment: str, total: int, faces: list[int]) -> None:
        self._node = node
        self._faces = faces
        self.comment = comment
        self.total = total

    @property
    def faces(self) -> tuple[int, ...]:
        """Every die, in the order rolled."""
        return tuple(self._faces)

    @property
    def reading(self) -> str:
        """How the text was read, in the standard spelling."""
        return written(self._node)

    @property
    def rolled(self) -> tuple[RolledDie, ...]:
        """Every die in the order rolled, with what became of it."""
        return tuple(
            RolledDie(die.sides, int(die), die.marks[-1] if die.marks else "")
            for die in _Replay(self._node, self._faces).dice
        )

    @property
    def breakdown(self) -> str:
        """The reading with each term's dice: `4d6kh3 [1 dropped, 5, 5, 3] + 2`."""
        by_term = _Replay(self._node, self._faces).by_term
        return written(self._node, lambda term: f" [{', '.join(d.told() for d in by_term[term])}]")

    def __repr__(self) -> str:
        return f"<Roll {self.breakdown} = {self.total}>"


def roll(text: str, dice: Iterable[int] | Dice | None = None, seed: int | None = None) -> Roll:
    """Roll dice notation: at random, from a `seed`, or with the faces or source given as `dice`.

    >>> roll("4d6kh3 + 2", dice=[1, 5, 5, 3])
    <Roll 4d6kh3 [1 dropped, 5, 5, 3] + 2 = 15>
    """
    node, comment = parse(text)
    if seed is not None:
        if dice is not None:
            raise HolotableError("Given dice need no seed. Give one or the other.")
        dice = RandomDice(seed)
    if dice is None or isinstance(dice, Dice):
        cup = Cup(dice)
        return Roll(node, comment, value(node, cup), cup.faces)
    given = GivenDice(dice)
    result = roll(text, given)
    given.finish()
    return result


class _Die(int):
    """A face that can be followed through the modifiers, to which it is a number like any other."""

    sides: int
    marks: list[Mark]

    def told(self) -> str:
        return " ".join([str(self), *self.marks])


class _Replay(Cup):
    """Rolls an expression again with the same faces, this time noting what becomes of each."""

    def __init__(self, node: Node, faces: Iterable[int]) -> None:
        self.dice = [_Die(face) for face in faces]
        self.by_term: defaultdict[Term, list[_Die]] = defaultdict(list)
        self._thrown = 0
        value(node, self)

    def throw(self, term: Term, count: int, sides: int) -> Sequence[int]:
        dice = self.dice[self._thrown : self._thrown + count]
        self._thrown += count
        for die in dice:
            die.sides, die.marks = sides, []
        self.by_term[term] += dice
        return dice

    def mark(self, faces: Sequence[int], mark: Mark) -> None:
        for die in faces:
            assert isinstance(die, _Die)
            die.marks.append(mark)
