"""Arithmetic on whole distributions, keeping track of where an endless tail may lie."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf, lcm

from holotable.dice.distribution import Distribution, Span
from holotable.dice.limits import Budget, product_steps
from holotable.dice.solving.polynomials import convolve
from holotable.dice.syntax import OPERATIONS

ANYWHERE: Span = (-inf, inf)


def certain(total: int) -> Distribution:
    """A total that needs no dice."""
    return Distribution({total: 1}, 1)


def negated(odds: Distribution) -> Distribution:
    """The odds of minus the total."""
    weights = {-total: ways for total, ways in reversed(odds.weights.items())}
    return Distribution(weights, odds.denominator, odds.tail and (-odds.tail[1], -odds.tail[0]))


def combined(left: Distribution, symbol: str, right: Distribution, budget: Budget) -> Distribution:
    """The odds of `left symbol right`."""
    if symbol == "-":
        symbol, right = "+", negated(right)
    tail = (left.tail or right.tail) and hull(
        [
            left.tail and _reach(left.tail, symbol, span(right)),
            right.tail and _reach(span(left), symbol, right.tail),
        ]
    )
    if symbol == "*" and tail and tail[0] > 0 and tail[1] == inf and min(*left, *right) > 0:
        weights = _products_below(tail[0], left, right, budget)
    elif symbol != "+":
        weights = _pairwise(left, symbol, right, budget)
    elif right.denominator == 1:
        (shift,) = right.weights
        budget.spend(len(left.weights))
        weights = {total + shift: ways for total, ways in left.weights.items()}
    else:
        weights = convolve(left.weights, right.weights, budget)
    return settled(weights, left.denominator * right.denominator, tail)


def mixed(
    cases: Sequence[tuple[int, Distribution]], out_of: int, tail: Span | None, budget: Budget
) -> Distribution:
    """The odds when each case comes up in so many ways `out_of` all. `tail` is for the rest."""
    common = lcm(*[case.denominator for _, case in cases])
    weights: dict[int, int] = {}
    for case_ways, case in cases:
        scale = case_ways * (common // case.denominator)
        cost = product_steps(scale.bit_length(), case.denominator.bit_length())
        budget.spend(len(case) * (2 + cost))
        for total, ways in case.weights.items():
            weights[total] = weights.get(total, 0) + ways * scale
    tail = hull([tail, *[case.tail for _, case in cases]])
    return settled(dict(sorted(weights.items())), common * out_of, tail)


def settled(weights: dict[int, int], denominator: int, tail: Span | None) -> Distribution:
    """A distribution whose remainder is counted in if there is only one total it can have."""
    if tail is None or tail[0] != tail[1]:
        return Distribution(weights, denominator, tail)
    total = int(tail[0])
    weights[total] = weights.get(total, 0) + denominator - sum(weights.values())
    return Distribution(dict(sorted(weights.items())), denominator)


def span(odds: Distribution) -> Span:
    """The lowest and highest totals, those left out included."""
    ends = [min(odds.weights), max(odds.weights), *(odds.tail or ())]
    return min(ends), max(ends)


def hull(spans: Iterable[Span | None]) -> Span | None:
    """The least span that holds them all."""
    ends = [end for each in spans for end in each or ()]
    return (min(ends), max(ends)) if ends else None


def _pairwise(
    left: Distribution, symbol: str, right: Distribution, budget: Budget
) -> dict[int, int]:
    if symbol not in "*/" and len(right) > 1:  # A test needs only the sign of the difference.
        difference = convolve(left.weights, negated(right).weights, budget)
        left, right = Distribution(difference, left.denominator * right.denominator), certain(0)
    cost = product_steps(left.denominator.bit_length(), right.denominator.bit_length())
    budget.spend(len(left) * len(right) * (4 + cost))
    operation = OPERATIONS[symbol]
    weights: dict[int, int] = {}
    for second, scale in right.weights.items():
        for first, ways in left.weights.items():
            total = operation(first, second)
            weights[total] = weights.get(total, 0) + ways * scale
    return dict(sorted(weights.items()))


def _products_below(
    limit: float, left: Distribution, right: Distribution, budget: Budget
) -> dict[int, int]:
    """Products from the start of the tail up would not be exact, and they are nearly all pairs."""
    cost = product_steps(left.denominator.bit_length(), right.denominator.bit_length())
    firsts, weights = list(left.weights), Counter[int]()
    for second, scale in right.weights.items():
        wanted = firsts[: bisect_left(firsts, limit, key=second.__mul__)]
        budget.spend(10 + len(wanted) * (4 + cost))
        for first in wanted:
            weights[first * second] += left.weights[first] * scale
    return dict(sorted(weights.items()))


def _reach(left: Span, symbol: str, right: Span) -> Span:
    """Where `a symbol b` can lie, for any a and b in these spans."""
    corners = [(a, b) for a in left for b in right]
    match symbol:
        case "+":
            return left[0] + right[0], left[1] + right[1]
        case "*":
            ends = [a * b if a and b else 0 for a, b in corners]
        case "/" if right[0] <= 0 <= right[1]:
            return ANYWHERE
        case "/":
            ends = [a * b if abs(a) == inf else a // b for a, b in corners]
        case _ if left[1] < right[0] or right[1] < left[0]:
            ends = [OPERATIONS[symbol](int(left[0] > right[0]), int(left[0] < right[0]))]
        case _:
            return 0, 1
    return min(ends), max(ends)
