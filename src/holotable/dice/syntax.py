"""Dice notation as a tree. Each node can roll itself, and write itself out as it was read.

A number is a plain int. Nodes are never changed once read; they are not frozen only because
frozen ones take twice as long to make.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from holotable.dice.cup import Cup
from holotable.dice.limits import MAX_SIDES
from holotable.errors import HolotableError


def _divide(dividend: int, divisor: int) -> int:
    if not divisor:
        raise HolotableError("This divides by zero. Make sure that what follows “/” cannot be 0.")
    return dividend // divisor


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    "=": lambda left, right: int(left == right),
    ">=": lambda left, right: int(left >= right),
    ">": lambda left, right: int(left > right),
}


def value(node: Node, cup: Cup) -> int:
    """Roll any node."""
    return node if isinstance(node, int) else node.roll(cup)


def written(node: Node, note: Note = lambda term: "") -> str:
    """Any node in its standard spelling."""
    return str(node) if isinstance(node, int) else node.write(note)


@dataclass(slots=True)
class Test:
    """Which faces a modifier applies to: `>=8`."""

    symbol: str
    target: Node

    def among(self, faces: range, target: int) -> range:
        """The faces that meet the test, once its target is known."""
        symbol, below = self.symbol, target - faces.start
        if below < 0:
            return faces if ">" in symbol else range(0)
        start = None if "<" in symbol else below + (symbol == ">")
        stop = None if ">" in symbol else below + (symbol != "<")
        return faces[start:stop]

    def write(self, note: Note) -> str:
        target = written(self.target, note)
        return target if self.symbol == "=" and target[0] != "-" else self.symbol + target


@dataclass(slots=True)
class Keep:
    """Keep or drop the highest or lowest dice: `kh`, `kl`, `dh` or `dl`."""

    word: str
    amount: Node

    def ranks(self, count: int, amount: int) -> tuple[int, int]:
        """The slice of `count` dice, sorted from low to high, that stays."""
        if amount < 0:
            raise HolotableError(f"“{self.word}” cannot act on {amount} dice. Use 0 or more.")
        if amount > count:
            amount = count
        match self.word:
            case "kh":
                return count - amount, count
            case "kl":
                return 0, amount
            case "dl":
                return amount, count
            case _:
                return 0, count - amount

    def apply(self, kept: Sequence[int], term: Term, sides: int, cup: Cup) -> Sequence[int]:
        start, stop = self.ranks(len(kept), value(self.amount, cup))
        ranked = sorted(kept)
        cup.mark(ranked[:start] or ranked[stop:], "dropped")
        return ranked[start:stop]

    def write(self, note: Note) -> str:
        return self.word + written(self.amount, note)


@dataclass(slots=True)
class Explode:
    """Each die that meets the test, or else shows its top face, adds a die: `!`."""

    test: Test | None

    def triggers(self, faces: range, target: int) -> range:
        """The faces that explode."""
        triggers = self.test.among(faces, target) if self.test else faces[-1:]
        if len(triggers) == len(faces):
            raise _endless(self, "explode")
        return triggers

    def apply(self, kept: Sequence[int], term: Term, sides: int, cup: Cup) -> Sequence[int]:
        target = value(self.test.target, cup) if self.test else 0
        triggers = self.triggers(term.faces(sides), target)
        pool, latest = list(kept), kept
        while exploded := _meeting(triggers, latest):
            cup.mark(exploded, "exploded")
            latest = cup.throw(term, len(exploded), sides)
            pool += latest
        return pool

    def write(self, note: Note) -> str:
        return "!" + (self.test.write(note) if self.test else "")


@dataclass(slots=True)
class Reroll:
    """Replace each die that meets the test: once (`ro`), or until none does (`r`)."""

    test: Test
    once: bool

    def triggers(self, faces: range, target: int) -> range:
        """The faces that are rolled again."""
        triggers = self.test.among(faces, target)
        if len(triggers) == len(faces) and not self.once:
            raise _endless(self, "be rerolled")
        return triggers

    def apply(self, kept: Sequence[int], term: Term, sides: int, cup: Cup) -> Sequence[int]:
        triggers = self.triggers(term.faces(sides), value(self.test.target, cup))
        pool: list[int] = []
        while rerolled := _meeting(triggers, kept):
            cup.mark(rerolled, "rerolled")
            pool += [face for face in kept if not triggers.start <= face < triggers.stop]
            kept = cup.throw(term, len(rerolled), sides)
            if self.once:
                break
        pool += kept
        return pool

    def write(self, note: Note) -> str:
        return ("ro" if self.once else "r") + self.test.write(note)


def _meeting(wanted: range, faces: Sequence[int]) -> list[int]:
    # Not `face in wanted`: for a breakdown's subclass of int, that searches the range one by one.
    start, stop = wanted.start, wanted.stop
    return [face for face in faces if start <= face < stop]


def _endless(modifier: Modifier, fate: str) -> HolotableError:
    return HolotableError(
        f"“{modifier.write(lambda term: '')}” would never stop, because every face would {fate}. "
        "Use a test that some face fails."
    )


@dataclass(slots=True, eq=False)
class Term:
    """Dice of one kind, their modifiers, and the test to count them by if they are not summed."""

    count: Node
    sides: Node
    fate: bool = False
    modifiers: tuple[Modifier, ...] = ()
    hits: Test | None = None

    def faces(self, sides: int) -> range:
        """What one of these dice can show."""
        return range(-1, 2) if self.fate else range(1, sides + 1)

    def impossible(self, count: int) -> HolotableError:
        """The refusal for a count or a number of sides that is out of range."""
        if count < 0:
            return HolotableError(f"“{self}” asks for {count} dice. Use a count of 0 or more.")
        return HolotableError(f"“{self}” needs a die that has from 1 to {MAX_SIDES:,} sides.")

    def roll(self, cup: Cup) -> int:
        # value() is spelt out here and in Chain: the calls would be a fifth of a simple roll.
        count = self.count if isinstance(self.count, int) else self.count.roll(cup)
        sides = self.sides if isinstance(self.sides, int) else self.sides.roll(cup)
        if count < 0 or not 1 <= sides <= MAX_SIDES:
            raise self.impossible(count)
        kept = cup.throw(self, count, sides)
        for modifier in self.modifiers:
            kept = modifier.apply(kept, self, sides, cup)
        if self.hits is None:
            return sum(kept)
        wanted = self.hits.among(self.faces(sides), value(self.hits.target, cup))
        hits = _meeting(wanted, kept)
        cup.mark(hits, "hit")
        return len(hits)

    def write(self, note: Note) -> str:
        sides = "F" if self.fate else written(self.sides, note)
        modifiers = "".join([modifier.write(note) for modifier in self.modifiers])
        hits = f"cs{self.hits.write(note)}" if self.hits else ""
        return f"{written(self.count, note)}d{sides}{modifiers}{hits}{note(self)}"

    def __str__(self) -> str:
        return written(self)


@dataclass(slots=True)
class Bracket:
    """Brackets are kept, because `(3d6)>4` and `3d6>4` differ."""

    inner: Node

    def roll(self, cup: Cup) -> int:
        return value(self.inner, cup)

    def write(self, note: Note) -> str:
        return f"({written(self.inner, note)})"


@dataclass(slots=True)
class Negative:
    """A leading minus."""

    inner: Node

    def roll(self, cup: Cup) -> int:
        return -value(self.inner, cup)

    def write(self, note: Note) -> str:
        return f"-{written(self.inner, note)}"


@dataclass(slots=True)
class Chain:
    """Operations done from left to right. It is flat, so a long sum needs no deep recursion."""

    first: Node
    steps: list[tuple[str, Node]]

    def roll(self, cup: Cup) -> int:
        total = self.first if isinstance(self.first, int) else self.first.roll(cup)
        for symbol, node in self.steps:
            total = OPERATIONS[symbol](total, node if isinstance(node, int) else node.roll(cup))
        return total

    def write(self, note: Note) -> str:
        steps = [f" {symbol} {written(node, note)}" for symbol, node in self.steps]
        return written(self.first, note) + "".join(steps)


Node = int | Term | Bracket | Negative | Chain
Modifier = Keep | Explode | Reroll
Note = Callable[[Term], str]
"""What to write after each dice term."""
