"""Tasks and contests: characteristic + skill + 3d6 (page 26)."""

from typing import Literal, NamedTuple

from holotable.dice import Dice

NATURAL_FAILURE = 3
NATURAL_BONUS = 18
CLEAN_MARGIN = 10


class Task(NamedTuple):
    """A total against a Difficulty Value."""

    total: int
    dv: int
    fumbled: bool = False

    @classmethod
    def of(cls, rolled: int, base: int, dv: int) -> "Task":
        return cls(base + rolled, dv, fumbled=rolled == NATURAL_FAILURE)

    @property
    def margin(self) -> int:
        return self.total - self.dv

    @property
    def succeeds(self) -> bool:
        """A total that only equals the DV fails (LS-1), as does any natural 3 (LS-2)."""
        return self.margin > 0 and not self.fumbled

    @property
    def clean(self) -> bool:
        """Whether an attack this good passes armor by."""
        return self.succeeds and self.margin >= CLEAN_MARGIN


def action_dice(dice: Dice, label: str = "task") -> int:
    """3d6, where three sixes earn 3d6 more, once (LS-3)."""
    rolled = dice.total(3, 6, label)
    if rolled == NATURAL_BONUS:
        rolled += dice.total(3, 6, f"{label}, natural 18")
    return rolled


def task(dice: Dice, base: int, dv: int, label: str = "task") -> Task:
    """Roll `base` (characteristic, skill and modifiers) against a DV."""
    return Task.of(action_dice(dice, label), base, dv)


class Contest(NamedTuple):
    """Two rolls, each with the other's total as its DV."""

    first: Task
    second: Task

    @property
    def outcome(self) -> Literal["win", "tie", "loss"]:
        """For the first side. A natural 3 loses to anything but another (LS-5)."""
        ours, theirs = (-1_000 if side.fumbled else side.total for side in self)
        if ours == theirs:
            return "tie"
        return "win" if ours > theirs else "loss"


def contest(
    dice: Dice, first: int, second: int, labels: tuple[str, str] = ("contest", "opponent")
) -> Contest:
    """Roll two bases against each other."""
    ours, theirs = (action_dice(dice, label) for label in labels)
    return Contest(Task.of(ours, first, second + theirs), Task.of(theirs, second, first + ours))


def initiative(dice: Dice, combat: int, label: str = "initiative") -> int:
    """Combat + a plain 3d6: a score is no test, so it has no criticals (LS-4)."""
    return combat + dice.total(3, 6, label)


def defence_die(dice: Dice, rolled: bool) -> int:
    """The 10 in a DV to hit, or the 3d6 that the `rolled_defence` option puts there (LS-10)."""
    return dice.total(3, 6, "defence") if rolled else 10
