"""The one roll, d6 plus a stat, and the arithmetic of damage."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from holotable.dice import Dice, Odds, chances
from holotable.engine.checks import Check, Result
from holotable.engine.controls import Choice, Control, Number, Option
from holotable.engine.parts.rolls import addend
from holotable.engine.previews import Bar
from holotable.games.lifepath.book import STATS, Book, Stat

SIDES = 6
DEFENCE = 3
ROUND = 6
"""Seconds (LP-15)."""


class Modifier(NamedTuple):
    amount: int
    source: str

    def __str__(self) -> str:
        return addend(self.amount, self.source)


class Roll(NamedTuple):
    """The die and all that is added to it, the stat first."""

    modifiers: tuple[Modifier, ...]

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    def plus(self, modifiers: Iterable[Modifier]) -> "Roll":
        return Roll((*self.modifiers, *(each for each in modifiers if each.amount)))

    def totals(self) -> Odds[int]:
        return chances(total, self.bonus)

    def chance(self, needed: int) -> Fraction:
        return self.totals().chance(lambda rolled: rolled >= needed)

    def spread(self) -> Bar:
        """All that can be shown against someone whose numbers are concealed."""
        return Bar.of_totals(self.totals(), "Your total")

    def working(self, face: int | None = None) -> str:
        added = " ".join(map(str, self.modifiers))
        return f"d{SIDES} {added}" if face is None else f"{face} {added} = {face + self.bonus}"


class Shield(NamedTuple):
    """What stands between a creature and each hit (LP-11)."""

    divisor: int
    invulnerable: bool

    def lets_through(self, damage: int) -> int:
        return 0 if self.invulnerable else damage // self.divisor


def throw(dice: Dice, label: str = "roll") -> int:
    return dice.die(SIDES, label)


def total(dice: Dice, bonus: int) -> int:
    return throw(dice) + bonus


def to_beat(number: int) -> int:
    """The least total that does, since a tie does not (LP-7, LP-8)."""
    return number + 1


def to_overcome(stat: int) -> int:
    return to_beat(stat + DEFENCE)


def stat_choice(name: str = "stat", label: str = "Stat", default: Stat | None = None) -> Choice:
    return Choice(name, label, stat_options(), default=default)


def stat_options() -> tuple[Option, ...]:
    return tuple(Option(stat, stat.title()) for stat in STATS)


_OPPOSED = Option(0, "Opposed")


class BasicRoll(Check, frozen=True):
    stat: int = 3
    difficulty: int | None = None
    against: int | None = None

    def controls(self, book: Book) -> Sequence[Control]:
        tiers = (Option(each.target, f"{each.name} {each.target}") for each in book.difficulties)
        # Giving an opponent's stat is enough to make the roll an opposed one.
        implied = None if self.against is None else _OPPOSED.value
        usual = self.stat if self.difficulty == _OPPOSED.value else None
        against = Number("against", "Opponent’s stat", 0, 999, default=usual)
        return (
            Number("stat", "Stat", 0, 999),
            Choice("difficulty", "Difficulty", (*tiers, _OPPOSED), default=implied),
            *([] if self.difficulty else [against]),
        )

    def roll(self, dice: Dice, book: Book) -> Result:
        needed = self.difficulty or to_overcome(self.against or 0)
        return Result("success" if total(dice, self.stat) >= needed else "failure")
