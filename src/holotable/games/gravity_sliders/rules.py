"""The roll: one number, read upwards for Action and downwards for Smarts."""

from collections.abc import Sequence
from typing import NamedTuple

from holotable.dice import Dice
from holotable.engine.checks import Check, Result
from holotable.engine.controls import Choice, Control, Option, options
from holotable.games.gravity_sliders.manual import BriefingTable, Difficulty, Manual, Using

SIDES = 10

LADDER: dict[Difficulty, str] = {
    "trouble": "Real Trouble",
    "normal": "Normal",
    "cake": "Piece of Cake",
}
DICE_NEEDED: dict[Difficulty, str] = {
    "trouble": "two dice, and both must pass",
    "normal": "one die",
    "cake": "two dice, and either may pass",
}


class Roll(NamedTuple):
    number: int
    using: Using
    difficulty: Difficulty = "normal"

    def mark(self, face: int) -> str:
        passed = face >= self.number if self.using == "action" else face <= self.number
        return "hit" if passed else ""

    @property
    def needs(self) -> str:
        return f"{self.number} or {'more' if self.using == 'action' else 'less'}"


def passes(dice: Dice, roll: Roll) -> bool:
    passed = dice.tally(1 if roll.difficulty == "normal" else 2, SIDES, roll.mark)["hit"]
    return passed >= (2 if roll.difficulty == "trouble" else 1)


def room_to_ease(difficulty: Difficulty) -> int:
    return len(LADDER) - 1 - list(LADDER).index(difficulty)


def eased(difficulty: Difficulty, steps: int) -> Difficulty:
    """So many steps up the one ladder, which ends at Piece of Cake (GS-2)."""
    return list(LADDER)[-1 - max(0, room_to_ease(difficulty) - steps)]


def briefing(dice: Dice, table: BriefingTable, picked: Sequence[str] = ()) -> tuple[str, ...]:
    """Whatever was picked, and then a die for each entry still wanted, rerolling repeats."""
    told = list(picked)
    while len(told) < table.told:
        told.append(dice.until(lambda entry: entry not in told, _entry, table))
    return tuple(told)


def _entry(dice: Dice, table: BriefingTable) -> str:
    return dice.pick(table.entries, table.name)


def number_choice(manual: Manual) -> Choice:
    def option(number: int) -> Option:
        return Option(number, str(number), f"{110 - 10 * number}% / {10 * number}%")

    hint = "With your chances at Action / Smarts."
    return Choice("number", "Number", tuple(map(option, manual.numbers)), hint=hint)


def stat_choice(manual: Manual, label: str = "Using") -> Choice:
    stats = (
        Option("action", "Action", manual.action.note),
        Option("smarts", "Smarts", manual.smarts.note),
    )
    return Choice("using", label, stats)


def difficulty_choice(label: str = "Difficulty") -> Choice:
    rungs = tuple(Option(rung, name) for rung, name in LADDER.items())
    return Choice("difficulty", label, rungs)


class BasicRoll(Check, frozen=True):
    number: int = 0
    using: Using | None = None
    difficulty: Difficulty = "normal"

    def controls(self, manual: Manual) -> Sequence[Control]:
        number = Choice("number", "Number", options(manual.numbers))
        return number, stat_choice(manual), difficulty_choice()

    def roll(self, dice: Dice, manual: Manual) -> Result:
        passed = passes(dice, Roll(self.number, self.using or "action", self.difficulty))
        return Result("success" if passed else "failure")
