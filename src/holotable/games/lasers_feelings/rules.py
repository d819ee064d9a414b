"""The roll: a pool of dice, each read against one number."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from holotable.dice import Dice, chances
from holotable.engine.checks import Check, Result
from holotable.engine.controls import Choice, Control, Number, Option, options
from holotable.engine.previews import Tone
from holotable.games.lasers_feelings.hack import Hack

Side = Literal["under", "over"]

GRADES: dict[str, Tone] = {
    "failure": "bad",
    "partial": "mixed",
    "success": "good",
    "critical": "great",
}


class Reading(NamedTuple):
    """One throw. It has no grade if it must be thrown again (LF-2)."""

    grade: str | None
    laser_feelings: bool


class Pool(NamedTuple):
    size: int
    number: int
    side: Side

    def mark(self, face: int) -> str:
        if face == self.number:
            return "special"
        return "hit" if (face < self.number) == (self.side == "under") else ""


def throw(dice: Dice, hack: Hack, pool: Pool) -> Reading:
    marks = dice.tally(pool.size, hack.dice.sides, pool.mark)
    if marks["special"] and hack.options.exact_match == "reroll":
        return Reading(None, laser_feelings=True)
    passes = marks["hit"] + marks["special"]
    return Reading(list(GRADES)[min(passes, 3)], laser_feelings=marks["special"] > 0)


def final_grade(dice: Dice, hack: Hack, pool: Pool) -> str:
    """The grade once any rerolls are over, if the action stays the same."""
    reading = dice.until(lambda each: each.grade is not None, lambda each: throw(each, hack, pool))
    return str(reading.grade)


def insight_chance(hack: Hack, pool: Pool) -> Fraction:
    return chances(lambda dice: throw(dice, hack, pool).laser_feelings)[True]


def stat_choice(hack: Hack, default: Side | None = None) -> Choice:
    stats = (
        Option("under", hack.under.name, hack.under.note),
        Option("over", hack.over.name, hack.over.note),
    )
    return Choice("using", "Using", stats, default=default)


def number_choice(hack: Hack) -> Choice:
    hint = f"High favours {hack.under.name}; low favours {hack.over.name}."
    return Choice("number", "Number", options(hack.numbers), hint=hint)


class BasicRoll(Check, frozen=True):
    number: int = 0
    using: Side | None = None
    dice: int = 1

    outcomes = GRADES

    def controls(self, hack: Hack) -> Sequence[Control]:
        size = Number("dice", "Dice", 1, 100, default=hack.dice.pool)
        return number_choice(hack), stat_choice(hack), size

    def roll(self, dice: Dice, hack: Hack) -> Result:
        return Result(final_grade(dice, hack, self._pool))

    def asides(self, hack: Hack) -> Mapping[str, Fraction]:
        return {hack.insight.name: insight_chance(hack, self._pool)}

    @property
    def _pool(self) -> Pool:
        return Pool(self.dice, self.number, self.using or "under")
