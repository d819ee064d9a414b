"""The odds of exploding dice. The faces that explode are "hot", and the rest are "cold"."""

from math import comb, gcd, inf, log2

from holotable.dice.distribution import Distribution, Span
from holotable.dice.limits import product_steps
from holotable.dice.solving.arithmetic import ANYWHERE, mixed
from holotable.dice.solving.polynomials import Ways, convolve, expand, factored, plus, times
from holotable.dice.solving.pool import Keeps, Pool, window
from holotable.dice.syntax import Explode, Keep

_WORTH_REDUCING = 5_000  # Bits in a denominator.


def most_explosions(pool: Pool, count: int, hot: range) -> int:
    """How many explosions among `count` dice to follow, for more to be within the precision."""
    odds = len(hot) / len(pool.faces)
    explosions, log_chance = 0, count * log2(1 - odds)
    while True:
        pool.budget.spend(5)
        # Each later chance is at most `ratio` times the one before, which bounds their sum.
        ratio = odds * (explosions + count) / (explosions + 1)
        log_chance += log2(ratio)
        if ratio < 1 and log_chance - log2(1 - ratio) < -pool.precision:
            return explosions
        explosions += 1


def orders(count: int, explosions: int) -> int:
    """The ways to share some explosions among `count` dice."""
    return comb(explosions + count - 1, explosions)


def exploded(pool: Pool, die: Ways, hot: range) -> Distribution:
    """A sum or count of exploding dice, as a series that is exact as far as it goes.

    An added die is A = cold / (sides − hot). A first die, which rerolls may have weighted, is its
    own cold + its own hot × A, which comes to `above` / `below`.
    """
    count, sides = pool.count, len(pool.faces)
    fair_cold, fair_hot = _split(pool, dict.fromkeys(pool.faces, 1), hot)
    own_cold, own_hot = _split(pool, die, hot)
    below = plus({0: sides}, fair_hot, -1)
    pool.budget.spend(sides * len(below) * 4)
    above = plus(times(own_cold, below), times(own_hot, fair_cold))
    lowest = min(above)
    # The series divides by below[0] once for each die, and once for each explosion that scores.
    gains = [score for score in fair_hot if score] or [0]
    length = count * (max(above) - lowest) + most_explosions(pool, count, hot) * gains[-1] + 1
    depth = length // gains[0] if gains[0] else 0
    bits = (2 * count + depth) * sides.bit_length()
    pool.budget.spend(length * bits / 1000)
    denominator = sum(die.values()) ** count * below[0] ** (count + depth)
    first = above[lowest] ** count * below[0] ** depth
    series = expand([(below, -count), *factored(above, count)], first, length, bits, pool.budget)
    weights, missing, enough = {}, denominator, denominator >> pool.precision
    for total, ways in enumerate(series, count * lowest):
        if ways:
            weights[total] = ways
            missing -= ways
            if missing <= enough:
                break
    if bits > _WORTH_REDUCING:
        pool.budget.spend(2 * len(weights) * product_steps(bits / 2, bits / 2))
        common = gcd(denominator, *reversed(weights.values()))
        weights = {total: ways // common for total, ways in weights.items()}
        denominator //= common
    return Distribution(weights, denominator, (max(weights) + 1, inf) if missing else None)


def _split(pool: Pool, die: Ways, hot: range) -> tuple[Ways, Ways]:
    cold = {face: ways for face, ways in die.items() if face not in hot}
    return pool.scores(cold), pool.scores({face: die[face] for face in hot if face in die})


def exploded_and_kept(pool: Pool, hot: range, keeps: Keeps) -> Distribution:
    """The pool ends as `count` cold dice, ranked below one hot die for each explosion."""
    count, sides = pool.count, len(pool.faces)
    cold_die, hot_die = dict.fromkeys(range(pool.faces[0], hot[0]), 1), dict.fromkeys(hot, 1)
    cases = []
    for added in range(most_explosions(pool, count, hot) + 1):
        start, stop = window(count + added, keeps)
        colds = pool.ranked(cold_die, count, min(start, count), min(stop, count))
        hots = pool.ranked(hot_die, added, max(start - count, 0), max(stop - count, 0))
        case = Distribution(convolve(colds, hots, pool.budget), sides ** (count + added))
        cases.append((orders(count, added), case))
        low, high = tail = tail_after(pool, added + 1)
        if low == high:  # More explosions cannot change the total.
            break
    return mixed(cases, 1, tail, pool.budget)


def tail_after(pool: Pool, explosions: int) -> Span:
    """Where the total can lie after this many explosions or more."""
    faces = pool.faces
    at, hot = next(
        (at, each.triggers(faces, target))
        for at, (each, target) in enumerate(pool.steps)
        if isinstance(each, Explode) and each.triggers(faces, target)
    )
    later = pool.steps[at + 1 :]
    fewest, most = explosions, inf  # Of the dice that are left in the end.
    for modifier, amount in later:
        if isinstance(modifier, Explode):
            most = inf
        elif isinstance(modifier, Keep):
            start, stop = modifier.ranks(fewest, amount)
            fewest, most = stop - start, min(most, amount) if modifier.word[0] == "k" else most
    words = {each.word if isinstance(each, Keep) else "" for each, _ in later}
    low, high = _score_span(pool, faces)
    if most < inf:
        if words == {"kh"} and hot[-1] == faces[-1] and fewest == most:  # Only hot dice are left.
            low, high = _score_span(pool, hot)
        return min(fewest * low, most * low), most * high
    if low >= 0:
        return fewest * (low if "" in words else _score_span(pool, hot)[0]), inf
    # Fate dice can explode downwards.
    return (-inf, pool.count - explosions) if hot[-1] < 0 and not later else ANYWHERE


def _score_span(pool: Pool, faces: range) -> tuple[int, int]:
    if (hits := pool.hits) is None:
        return faces[0], faces[-1]
    shared = range(max(faces.start, hits.start), min(faces.stop, hits.stop))
    return int(shared == faces), int(bool(shared))
