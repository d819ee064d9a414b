"""Counting the ways that dice can fall."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod


def ways_to_total(count: int, sides: int) -> list[int]:
    """The ways to roll each total of `count` fair dice, from the lowest total up.

    These are the coefficients of P = ((1 − xˢ) / (1 − x))ⁿ. Comparing P with its derivative gives
    each from three earlier ones, and the second half mirrors the first.
    """
    size = count * (sides - 1) + 1
    ways = [0] * sides + [1]  # The zeros stand for totals below the lowest.
    near, far = sides * (count + 1), size + sides
    for k in range(1, (size + 1) // 2):
        ways.append(
            ((k + count - 1) * ways[-1] + (k - near) * ways[-sides] + (far - k) * ways[-sides - 1])
            // k
        )
    half = ways[sides:]
    return half + half[: size // 2][::-1]


def splits(count: int, weights: Sequence[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to share `count` dice among kinds with these numbers of faces, with its ways."""
    first, *others = weights
    if not others or not count:
        yield (count, *[0] * len(others)), first**count
        return
    for taken in range(count + 1):
        ways = comb(count, taken) * first**taken
        for rest, rest_ways in splits(count - taken, others):
            yield (taken, *rest), ways * rest_ways


def pools(count: int, faces: Sequence[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each sorted pool of `count` fair dice, with the number of orders it can be rolled in."""
    orders = factorial(count)
    for pool in combinations_with_replacement(faces, count):
        yield pool, orders // prod([factorial(pool.count(face)) for face in set(pool)])
