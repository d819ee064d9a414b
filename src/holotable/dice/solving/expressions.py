"""The exact odds of dice notation."""

from fractions import Fraction
from itertools import product
from math import inf, prod

from holotable.dice.cup import too_many_dice
from holotable.dice.distribution import Distribution, Span
from holotable.dice.limits import MAX_DICE, MAX_SIDES, Budget
from holotable.dice.parser import parse
from holotable.dice.solving.arithmetic import ANYWHERE, certain, combined, mixed, negated, span
from holotable.dice.solving.keeping import keep_one
from holotable.dice.solving.pool import Pool
from holotable.dice.solving.terms import hit_count, plain_sum, pool_odds
from holotable.dice.syntax import Bracket, Chain, Keep, Modifier, Negative, Node, Term

ODDS_BUDGET = 5_000_000
"""Steps allowed for one expression, at about 100 ns each."""
MAX_REMAINDER = Fraction(1, 10**9)

_FIRST_PRECISION = 34
_MAX_BITS = 14_000  # Python refuses to write out an integer of more than 4,300 digits.


def odds(text: str) -> Distribution:
    """The exact chance of each total of some dice notation.

    >>> odds("4d6kh3")[18]
    Fraction(7, 432)
    """
    node, _ = parse(text)
    budget = Budget(ODDS_BUDGET)
    try:
        found = _Solver(budget, _FIRST_PRECISION).solve(node)
        if found.tail:
            found = _without_tail(node, found, budget)
    except OverflowError:  # A number too large for a float, which no budget would cover.
        budget.spend(inf)
    bits = found.denominator.bit_length()
    # Putting every chance in lowest terms is the caller's work, but it must be bearable too.
    budget.spend(inf if bits > _MAX_BITS else len(found.weights) * (bits / 600) ** 2)
    return found


def _without_tail(node: Node, found: Distribution, budget: Budget) -> Distribution:
    """Follow explosions further until the totals that are exact leave out little enough.

    A tail that stays put as the precision grows holds totals with endless ways to occur. Those are
    listed a little low instead.
    """
    precision, before = _FIRST_PRECISION, None
    while found.tail:
        low, high = found.tail
        exact = {total: ways for total, ways in found.weights.items() if not low <= total <= high}
        trimmed = Distribution(exact, found.denominator, found.tail)
        if trimmed.remainder <= MAX_REMAINDER:
            return trimmed
        if found.tail in (before, ANYWHERE) and found.remainder <= MAX_REMAINDER:
            break
        precision, before = 2 * precision, found.tail
        found = _Solver(budget, precision).solve(node)
    return found


class _Solver:
    """Works up the tree, following explosions to a chance of 2^−`precision`."""

    __slots__ = ("budget", "dice", "precision")

    def __init__(self, budget: Budget, precision: int) -> None:
        self.budget = budget
        self.precision = precision
        self.dice = 0

    def solve(self, node: Node) -> Distribution:
        if isinstance(node, int):
            return certain(node)
        if isinstance(node, Term):
            return self.term(node)
        if isinstance(node, Bracket):
            return self.solve(node.inner)
        if isinstance(node, Negative):
            return negated(self.solve(node.inner))
        return self.chain(node)

    def chain(self, chain: Chain) -> Distribution:
        left = self.solve(chain.first)
        for done, (symbol, node) in enumerate(chain.steps):
            right = self.solve(node)
            if symbol[0] in "<=>":
                so_far = Chain(chain.first, chain.steps[:done])
                left, right = self.clear_of(right, so_far, left), self.clear_of(left, node, right)
            left = combined(left, symbol, right, self.budget)
        return left

    def clear_of(self, other: Distribution, node: Node, found: Distribution) -> Distribution:
        """Push an endless tail past the other side of a test, so that the test comes out exact."""
        precision, before = self.precision, None
        while found.tail and found.tail != before and not other.tail:
            low, high = span(other)
            if found.tail[0] > high or found.tail[1] < low:
                break
            precision, before = 2 * precision, found.tail
            found = _Solver(self.budget, precision).solve(node)
        return found

    def term(self, term: Term) -> Distribution:
        nodes = [term.count, term.sides, *map(_number_in, term.modifiers)]
        if term.hits:
            nodes.append(term.hits.target)
        fixed = []
        for node in nodes:
            if not isinstance(node, int):
                return self.varying(term, [self.solve(node) for node in nodes])
            fixed.append(node)
        self.count_dice(term, fixed[0])
        return self.pool(term, *fixed)

    def varying(self, term: Term, numbers: list[Distribution]) -> Distribution:
        """The odds of a term such as `(1d4)d6`, mixed over all that its numbers can come to."""
        self.count_dice(term, max(numbers[0]))
        self.budget.spend(100 * prod(map(len, numbers)))
        cases = []
        for case in product(*[each.weights.items() for each in numbers]):
            values, ways = zip(*case, strict=True)
            cases.append((prod(ways), self.pool(term, *values)))
        out_of = prod([each.denominator for each in numbers])
        return mixed(cases, out_of, _tail_of(term, numbers), self.budget)

    def count_dice(self, term: Term, count: int) -> None:
        self.dice += count
        if self.dice > MAX_DICE:
            raise too_many_dice(term)

    def pool(self, term: Term, count: int, sides: int, *numbers: int) -> Distribution:
        if count < 0 or not 1 <= sides <= MAX_SIDES:
            raise term.impossible(count)
        faces = term.faces(sides)
        hits = term.hits.among(faces, numbers[-1]) if term.hits else None
        if len(numbers) == 1 and hits is None and isinstance(keep := term.modifiers[0], Keep):
            start, stop = keep.ranks(count, numbers[0])
            if stop - start == 1:  # Advantage and its kin are asked for most, and need no Pool.
                ways = keep_one(faces, range(sides + 1), count, start, self.budget)
                return Distribution(ways, sides**count)
        if term.modifiers:
            steps = list(zip(term.modifiers, numbers, strict=False))
            return pool_odds(Pool(count, faces, steps, hits, self.precision, self.budget))
        if hits is None:
            return plain_sum(count, faces, self.budget)
        return hit_count(count, len(hits), sides, self.budget)


def _number_in(modifier: Modifier) -> Node:
    if isinstance(modifier, Keep):
        return modifier.amount
    return modifier.test.target if modifier.test else 0


def _tail_of(term: Term, numbers: list[Distribution]) -> Span | None:
    """Where a term's total can lie when one of its own numbers is in an endless tail."""
    count, *others = numbers
    if any(each.tail for each in others):
        return ANYWHERE
    if count.tail is None:
        return None
    at_least_one_each = not (
        term.fate or term.hits or any(isinstance(m, Keep) for m in term.modifiers)
    )
    return (count.tail[0], inf) if at_least_one_each else ANYWHERE
