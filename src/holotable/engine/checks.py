"""A game's basic check: its one roll with plain numbers, for the command line and the lab."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct

from holotable.dice import Dice, Odds, chances
from holotable.engine.controls import Control
from holotable.engine.forms import Values, fill
from holotable.engine.previews import Tone


class Result(NamedTuple):
    """An outcome, and in games that grade a success, its `result`."""

    outcome: str
    result: int | None = None


class Check(Struct, frozen=True):
    outcomes: ClassVar[Mapping[str, Tone]] = {"failure": "bad", "success": "good"}

    def controls(self, rules: Any, /) -> Sequence[Control]:
        raise NotImplementedError

    def roll(self, dice: Dice, rules: Any, /) -> Result:
        raise NotImplementedError

    def asides(self, rules: Any, /) -> Mapping[str, Fraction]:
        """The chances of whatever else the dice can bring, such as triples, by name."""
        return {}

    @classmethod
    def read(cls, rules: Any, given: Values) -> Self:
        return fill(cls, lambda draft: draft.controls(rules), given).complete(given)

    def odds(self, rules: Any) -> Odds[Result]:
        return chances(lambda dice: self.roll(dice, rules))
