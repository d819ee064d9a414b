"""The odds of one dice term, by the quickest method that its modifiers allow."""

from math import gcd

from holotable.dice.counting import ways_to_total
from holotable.dice.distribution import Distribution
from holotable.dice.limits import Budget
from holotable.dice.solving.arithmetic import certain
from holotable.dice.solving.exploding import exploded, exploded_and_kept
from holotable.dice.solving.listing import listed
from holotable.dice.solving.polynomials import Ways, power
from holotable.dice.solving.pool import Pool, window
from holotable.dice.syntax import Explode, Keep, Reroll


def plain_sum(count: int, faces: range, budget: Budget) -> Distribution:
    """The odds of dice with no modifiers."""
    sides = len(faces)
    if count <= 1:
        budget.spend(sides * count)
        return Distribution(dict.fromkeys(faces if count else [0], 1), sides**count)
    budget.spend(count * sides * (3 + count * sides.bit_length() / 1000))
    totals = enumerate(ways_to_total(count, sides), start=count * faces[0])
    return Distribution(dict(totals), sides**count)


def hit_count(count: int, hits: int, sides: int, budget: Budget) -> Distribution:
    """The odds of counting dice that each hit in `hits` ways out of `sides`."""
    common = gcd(hits, sides)
    hits, misses = hits // common, (sides - hits) // common
    if not (hits and misses):
        return certain(count * hits)
    budget.spend(count * (2 + count * sides.bit_length() / 1000))
    weights = {0: (ways := misses**count)}
    for total in range(1, count + 1):
        weights[total] = ways = ways * (hits * (count + 1 - total)) // (misses * total)
    return Distribution(weights, (hits + misses) ** count)


def pool_odds(pool: Pool) -> Distribution:
    """Rerolls, then an explosion, then keeps have quick methods. Any other order is listed out."""
    pool.budget.spend(100 + 3 * len(pool.faces) * len(pool.steps))
    die, steps = dict.fromkeys(pool.faces, 1), list(pool.steps)
    while steps and isinstance(reroll := steps[0][0], Reroll):
        die = _rerolled(die, pool.faces, reroll, steps.pop(0)[1])
    hot = range(0)
    if steps and isinstance(explode := steps[0][0], Explode):
        hot = explode.triggers(pool.faces, steps.pop(0)[1])
    keeps = [(each, amount) for each, amount in steps if isinstance(each, Keep)]
    if len(keeps) < len(steps):
        return listed(pool)
    if not (pool.count and hot) or die.keys().isdisjoint(hot):
        start, stop = window(pool.count, keeps)
        if stop - start == pool.count:
            return _summed(pool, die)
        return Distribution(
            pool.ranked(die, pool.count, start, stop), sum(die.values()) ** pool.count
        )
    if not keeps and pool.score(hot[0]) >= 0:
        return exploded(pool, die, hot)
    if hot[-1] == pool.faces[-1] and len(keeps) == len(pool.steps) - 1:
        return exploded_and_kept(pool, hot, keeps)
    return listed(pool)


def _rerolled(die: Ways, faces: range, reroll: Reroll, target: int) -> dict[int, int]:
    """A die's ways for each face after a reroll."""
    triggers = reroll.triggers(faces, target)
    again = sum([die.get(face, 0) for face in triggers])
    if not again:
        return die
    fresh = faces if reroll.once else [face for face in faces if face not in triggers]
    stays = len(fresh)
    ways = {face: again if face in triggers else again + stays * die.get(face, 0) for face in fresh}
    common = gcd(*ways.values())
    return ways if common == 1 else {face: each // common for face, each in ways.items()}


def _summed(pool: Pool, die: Ways) -> Distribution:
    """Dice that do not affect each other: one die's polynomial, to the power of the count."""
    sides = sum(die.values())
    if pool.hits is not None:
        return hit_count(pool.count, pool.scores(die).get(1, 0), sides, pool.budget)
    if sides == len(die) == len(run := range(min(die), max(die) + 1)):
        return plain_sum(pool.count, run, pool.budget)
    return Distribution(power(die, pool.count, pool.budget), sides**pool.count)
