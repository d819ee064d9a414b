"""The task roll with plain numbers, for the command line and the lab."""

from collections.abc import Sequence

from holotable.dice import Dice
from holotable.engine.checks import Check, Result
from holotable.engine.controls import Control, Number
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.rules.tasks import task


class TaskCheck(Check, frozen=True):
    bonus: int = 8
    difficulty: int = 18

    def controls(self, book: Book) -> Sequence[Control]:
        scale = ", ".join(f"{it.name} {it.dv}" for it in book.difficulties)
        return (
            Number("bonus", "Bonus", -99, 199, hint="Characteristic, skill and modifiers."),
            Number("difficulty", "Difficulty", -99, 199, hint=f"{scale}."),
        )

    def roll(self, dice: Dice, book: Book) -> Result:
        return Result("success" if task(dice, self.bonus, self.difficulty).succeeds else "failure")
