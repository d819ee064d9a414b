"""The action roll, whose dice are read twice: added up to succeed, then picked over for effect."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from holotable.dice import Dice, chances
from holotable.engine.checks import Check, Result
from holotable.engine.controls import Choice, Control, Number, Option, Toggle
from holotable.games.guts_lasers.draft import LEVELS, RISKS, Draft, Playtest, ResultDice

SIDES = 6

# Each picks from the dice that count, which lie from low to high.
_RESULT_DICE: dict[ResultDice, slice] = {
    "lowest": slice(1),
    "middle": slice(-2, -1),
    "highest": slice(-1, None),
    "two_lowest": slice(2),
    "two_highest": slice(-2, None),
    "three_highest": slice(-3, None),
}


class Roll(NamedTuple):
    """`net` sums the roll's bonuses and penalties, and `edge` those of the effect."""

    net: int
    skill: int
    luck: bool = False
    edge: int = 0


class Reading(NamedTuple):
    """`read` are the result dice and `dropped` any that did not count. A failure has no effect."""

    total: int
    succeeds: bool
    effect: int
    triple: bool
    read: tuple[int, ...]
    dropped: tuple[int, ...]

    @property
    def outcome(self) -> str:
        return "success" if self.succeeds else "failure"


def action_roll(dice: Dice, playtest: Playtest, roll: Roll) -> Reading:
    faces = dice.pool(3 + roll.luck, SIDES, "action roll")
    spare = len(faces) - 3 if playtest.luck_die == "keep_best_three" else 0
    kept = faces[spare:]
    total = sum(kept) + roll.net
    succeeds = total > playtest.total_to_beat
    read = kept[_RESULT_DICE[playtest.result_dice(roll.skill)]] if succeeds else ()
    effect = max(0, sum(read) + roll.edge) if succeeds else 0
    triple = faces.count(faces[1]) >= 3  # Any three alike take in the second lowest (GL-4).
    return Reading(total, succeeds, effect, triple, read, faces[:spare])


def stamina_from(effect: int, draft: Draft) -> int:
    """The Stamina that an effect takes or gives back, rounded up (H4, H6)."""
    return -(-effect // draft.house.effect_per_stamina)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def risk_choice(playtest: Playtest) -> Choice:
    risks = (Option(name, f"{name} {signed(playtest.risk_factor(name))}") for name in RISKS)
    return Choice("risk", "Risk Factor", tuple(risks))


class BasicRoll(Check, frozen=True):
    bonus: int = 0
    skill: int = 0
    risk: str = "Average"
    luck: bool = False

    def controls(self, draft: Draft) -> Sequence[Control]:
        levels = tuple(Option(level, str(level), name) for level, name in enumerate(LEVELS))
        hint = "Less any opposition."
        return (
            Number("bonus", "Ability and modifiers", -99, 99, hint=hint, suggested=5),
            Choice("skill", "Skill", levels, suggested=1),
            risk_choice(draft.options),
            Toggle("luck", "Spend Luck"),
        )

    def roll(self, dice: Dice, draft: Draft) -> Result:
        reading = self._read(dice, draft)
        return Result(reading.outcome, reading.effect if reading.succeeds else None)

    def asides(self, draft: Draft) -> Mapping[str, Fraction]:
        return {"Triples": chances(self._read, draft).chance(lambda reading: reading.triple)}

    def _read(self, dice: Dice, draft: Draft) -> Reading:
        net = self.bonus + self.skill + draft.options.risk_factor(self.risk)
        return action_roll(dice, draft.options, Roll(net, self.skill, self.luck))
