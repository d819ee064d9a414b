"""The exact odds of any rule, found by playing it once for each way its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from math import comb, lcm
from typing import Any, TypeVar, TypeVarTuple

from holotable.dice.counting import pools, splits, ways_to_total
from holotable.dice.exact import Odds
from holotable.dice.limits import Budget, TooMuchWork, check_throw
from holotable.dice.sources import Dice
from holotable.errors import HolotableError

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Args = TypeVarTuple("Args")

RULE_BUDGET = 1_000_000
"""Steps allowed for one rule: a step is one answer given to it, or one die listed."""
_STEPS_PER_PLAY = 3

# One path holds answers of many types, and only the rule that asked knows which is which.
_Answers = tuple[Sequence[tuple[Any, int]], int]
"""Every answer to one question with its ways, and the ways in all."""


def chances(rule: Callable[[Dice, *Args], T], *args: *Args) -> Odds[T]:
    """The exact odds of each result of `rule(dice, *args)`.

    >>> chances(lambda dice: dice.total(2, 6) >= 10)[True]
    Fraction(1, 6)
    """
    return Reckoner().chances(rule, *args)


class Reckoner:
    """Works out the odds of many related rules, sharing the steps that they have in common."""

    def __init__(self) -> None:
        self._known: dict[Hashable, _Answers] = {}

    def chances(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> Odds[T]:
        """The exact odds of `rule(dice, *args)`. Each call has a work budget of its own."""
        try:
            return _EveryFall(Budget(RULE_BUDGET), self._known).explore(rule, *args)
        except RecursionError:
            raise TooMuchWork("This roll can go on for too long to have exact odds.") from None


class _EveryFall(Dice):
    """Dice that count through every path of answers like an odometer, a path for each play."""

    def __init__(self, budget: Budget, known: dict[Hashable, _Answers]) -> None:
        super().__init__()
        self._budget = budget
        self._known = known
        self._forks: list[_Answers] = []
        self._taken: list[int] = []
        self._depth = 0
        self._ways = self._out_of = 1

    def explore(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> Odds[T]:
        # Paths that throw different dice have different denominators; they are joined at the end.
        found: defaultdict[int, defaultdict[T, int]] = defaultdict(lambda: defaultdict(int))
        while True:
            self._depth, self._ways, self._out_of = 0, 1, 1
            result = rule(self, *args)
            found[self._out_of][result] += self._ways
            self._budget.spend(self._depth + _STEPS_PER_PLAY)
            if not self._advance():
                break
        denominator = lcm(*found)
        weights: dict[T, int] = {}
        for out_of, results in found.items():
            scale = denominator // out_of
            for result, ways in results.items():
                weights[result] = weights.get(result, 0) + ways * scale
        return Odds(weights, denominator)

    def _advance(self) -> bool:
        """Move to the next path, if there is one."""
        while self._forks:
            self._taken[-1] += 1
            if self._taken[-1] < len(self._forks[-1][0]):
                return True
            self._forks.pop()
            self._taken.pop()
        return False

    def _ask(self, list_answers: Callable[[*Args], _Answers], *question: *Args) -> Any:
        """This path's answer. Only the first play to reach a question lists its answers."""
        depth = self._depth
        if depth == len(self._forks):
            self._budget.spend(depth)  # Ends a rule that never stops asking.
            self._forks.append(list_answers(*question))
            self._taken.append(0)
        answers, out_of = self._forks[depth]
        answer, ways = answers[self._taken[depth]]
        self._depth += 1
        self._ways *= ways
        self._out_of *= out_of
        return answer

    def _draw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        return tuple([self.die(sides) for _ in range(count)])

    def faces(self, count: int, sides: int, label: str = "") -> tuple[int, ...]:
        check_throw(count, sides)
        return self._draw(count, sides, label)

    def pool(self, count: int, sides: int, label: str = "") -> tuple[int, ...]:
        pool: tuple[int, ...] = self._ask(self._pools, count, sides)
        return pool

    def total(self, count: int, sides: int, label: str = "") -> int:
        total: int = self._ask(self._totals, count, sides)
        return total

    def tally(
        self, count: int, sides: int, kind: Callable[[int], K], label: str = ""
    ) -> Counter[K]:
        return Counter(self._ask(self._tallies, count, sides, kind))

    def step(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        result: T = self._ask(self._results, rule, args)
        return result

    def until(
        self, accept: Callable[[T], bool], rule: Callable[[Dice, *Args], T], *args: *Args
    ) -> T:
        result: T = self._ask(self._accepted, accept, rule, args)
        return result

    def _totals(self, count: int, sides: int) -> _Answers:
        if (count, sides) not in self._known:
            check_throw(count, sides)
            self._budget.spend(count * sides * (1 + count // 200))
            totals = list(enumerate(ways_to_total(count, sides), start=count))
            self._known[count, sides] = totals, sides**count
        return self._known[count, sides]

    def _pools(self, count: int, sides: int) -> _Answers:
        check_throw(count, sides)
        self._budget.spend(comb(count + sides - 1, count) * count)
        return list(pools(count, range(1, sides + 1))), sides**count

    def _tallies(self, count: int, sides: int, kind: Callable[[int], K]) -> _Answers:
        check_throw(count, sides)
        faces = Counter(map(kind, range(1, sides + 1)))
        self._budget.spend(comb(count + len(faces) - 1, count) * (len(faces) + count))
        return [
            ({each: dice for each, dice in zip(faces, split, strict=True) if dice}, ways)
            for split, ways in splits(count, list(faces.values()))
        ], sides**count

    def _results(self, rule: Callable[[Dice, *Args], T], args: tuple[*Args]) -> _Answers:
        answers = self._known.get((rule, args))
        if answers is None:
            odds = _EveryFall(self._budget, self._known).explore(rule, *args)
            answers = self._known[rule, args] = list(odds.weights.items()), odds.denominator
        return answers

    def _accepted(
        self, accept: Callable[[T], bool], rule: Callable[[Dice, *Args], T], args: tuple[*Args]
    ) -> _Answers:
        """Rolling again leaves the accepted results in proportion, so no play is repeated."""
        results, _ = self._results(rule, args)
        accepted = [(result, ways) for result, ways in results if accept(result)]
        if not accepted:
            raise HolotableError(
                "This roll would be rolled again for ever. Change it so that some result stands."
            )
        return accepted, sum(ways for _, ways in accepted)
