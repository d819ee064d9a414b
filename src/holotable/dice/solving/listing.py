"""The odds of any modifiers in any order, by listing every pool that can lie on the table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb

from holotable.dice.counting import pools
from holotable.dice.distribution import Distribution
from holotable.dice.solving.arithmetic import settled
from holotable.dice.solving.exploding import most_explosions, orders, tail_after
from holotable.dice.solving.pool import Pool
from holotable.dice.syntax import Explode, Keep

_Falls = Mapping[tuple[int, ...], int]
"""The ways for the dice to show each handful of faces."""


def listed(pool: Pool) -> Distribution:
    """Apply each modifier to every sorted fall of the dice, merging those that end alike."""
    sides, followed = len(pool.faces), []
    falls, denominator = _falls(pool, pool.count, pool.faces, 1), sides**pool.count
    for modifier, number in pool.steps:
        pool.budget.spend(len(falls) * (10 + 2 * pool.count))
        if isinstance(modifier, Keep):
            kept: Counter[tuple[int, ...]] = Counter()
            for fall, ways in falls.items():
                kept[fall[slice(*modifier.ranks(len(fall), number))]] += ways
            falls = kept
            continue
        triggers = modifier.triggers(pool.faces, number)
        most = max(sum(face in triggers for face in fall) for fall in falls)
        if not most:
            continue
        # What each number of triggered dice brings, all scaled to one denominator.
        if isinstance(modifier, Explode):
            followed.append(depth := most_explosions(pool, most, triggers))
            brings = [_chains(pool, n, triggers, depth, most + depth) for n in range(most + 1)]
            denominator *= sides ** (most + depth)
        else:
            fresh = [face for face in pool.faces if modifier.once or face not in triggers]
            brings = [_falls(pool, n, fresh, len(fresh) ** (most - n)) for n in range(most + 1)]
            denominator *= len(fresh) ** most
        falls = _joined(pool, falls, triggers, brings, replace=not isinstance(modifier, Explode))
    totals: Counter[int] = Counter()
    for fall, ways in falls.items():
        totals[sum(fall) if pool.hits is None else sum(map(pool.score, fall))] += ways
    tail = tail_after(pool, min(followed) + 1) if followed else None
    return settled(dict(sorted(totals.items())), denominator, tail)


def _falls(pool: Pool, count: int, faces: Sequence[int], scale: int) -> _Falls:
    pool.budget.spend(count * min(count, len(faces)))
    pool.budget.spend(comb(count + len(faces) - 1, count) * (20 + 2 * count + count**2 // 500))
    return {fall: ways * scale for fall, ways in pools(count, faces)}


def _chains(pool: Pool, count: int, hot: range, depth: int, most_dice: int) -> _Falls:
    """The falls of `count` dice that explode up to `depth` times, over sides^`most_dice`."""
    colds = _falls(pool, count, [face for face in pool.faces if face not in hot], 1)
    chains = {}
    for added in range(depth + 1 if count else 1):
        scale = (orders(count, added) if count else 1) * len(pool.faces) ** (
            most_dice - count - added
        )
        for hots, ways in _falls(pool, added, hot, scale).items():
            pool.budget.spend(len(colds) * (3 + added / 10))
            chains.update({hots + cold: ways * each for cold, each in colds.items()})
    return chains


def _joined(
    pool: Pool, falls: _Falls, triggers: range, brings: Sequence[_Falls], *, replace: bool
) -> _Falls:
    """Each fall with the new dice that its triggered dice bring, which may `replace` them."""
    after: dict[tuple[int, ...], int] = {}
    for fall, ways in falls.items():
        others = tuple([face for face in fall if face not in triggers])
        brought = brings[len(fall) - len(others)]
        pool.budget.spend(len(brought) * (10 + len(fall) + len(next(iter(brought)))))
        for new, new_ways in brought.items():
            joined = tuple(sorted((others if replace else fall) + new))
            after[joined] = after.get(joined, 0) + ways * new_ways
    return after
