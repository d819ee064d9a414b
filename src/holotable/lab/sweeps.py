"""A game's basic check, worked out across the values of its parameters."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from holotable.dice import Odds
from holotable.engine.checks import Check, Result
from holotable.engine.controls import Choice, Control, Number, Option, Toggle
from holotable.engine.forms import Values, fill

_POINTS_ALONG = 17
_POINTS_APART = 5


class Axis(NamedTuple):
    """Some of the values that one parameter can take, each with its label."""

    name: str
    label: str
    values: Mapping[object, str]


class Sweep:
    """One setting of a check under one set of rules, and what changing that setting would do."""

    def __init__(self, check: type[Check], rules: Any, given: Values) -> None:
        self.rules = rules
        self.filled = fill(check, lambda draft: draft.controls(rules), given, boldly=True)
        self._check = check

    def odds(self, **changed: object) -> Odds[Result]:
        given = self.filled.values | changed
        draft = fill(self._check, lambda each: each.controls(self.rules), given, boldly=True).draft
        return draft.odds(self.rules)

    def success(self, **changed: object) -> Fraction:
        """The chance of any outcome but a bad one."""
        outcomes = self._check.outcomes
        return self.odds(**changed).chance(lambda each: outcomes[each.outcome] != "bad")

    def results(self, **changed: object) -> Odds[int]:
        """How a success is graded, given that there is one. Empty if the game has no grades."""
        graded: dict[int, int] = {}
        for each, ways in self.odds(**changed).weights.items():
            if each.result is not None:
                graded[each.result] = graded.get(each.result, 0) + ways
        return Odds(graded, sum(graded.values()) or 1)

    def axes(self, *, along: bool) -> list[Axis]:
        """Every parameter that can vary: finely to go `along` a chart, or else for its lines."""
        axes = (
            Axis(each.name, each.label, _values(each, self.filled.values[each.name], along=along))
            for each in self.filled.controls
        )
        return [axis for axis in axes if len(axis.values) > 1]

    def most_telling(self, axes: Sequence[Axis]) -> Axis:
        """The parameter that does most to the mean grade of a success."""

        def effect(axis: Axis) -> Fraction:
            spreads = (self.results(**{axis.name: value}) for value in axis.values)
            means = [each.mean_of(int) for each in spreads if each] or [Fraction(0)]
            return max(means) - min(means)

        return max(axes, key=effect)


def _named(option: Option) -> str:
    """A bare number says little in a legend."""
    return f"{option.label} {option.note}".strip() if option.label.isdigit() else option.label


def _values(control: Control, now: object, *, along: bool) -> Mapping[object, str]:
    match control:
        case Choice():
            return {each.value: _named(each) for each in control.options[:_POINTS_ALONG]}
        case Toggle():
            return {False: "No", True: "Yes"}
        case Number() if isinstance(now, int):
            count, step = (_POINTS_ALONG, 1) if along else (_POINTS_APART, abs(now) // 4 or 1)
            numbers = range(control.low + (now - control.low) % step, control.high + 1, step)
            first = max(0, min(numbers.index(now) - count // 2, len(numbers) - count))
            return {number: str(number) for number in numbers[first : first + count]}
    return {}
