"""The odds of keeping some ranks of a pool of like dice."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from math import comb
from operator import add, sub

from holotable.dice.limits import Budget, product_steps
from holotable.dice.solving.polynomials import Ways, slot_width, unpack

Faces = Sequence[tuple[int, int]]
"""Each face's score and its ways, from the lowest face up."""


def kept_ways(faces: Faces, count: int, start: int, stop: int, budget: Budget) -> dict[int, int]:
    """The ways to reach each score with the dice ranked `start` to `stop`, counting from low."""
    if start == stop:
        return {0: sum(ways for _, ways in faces) ** count}
    if stop == count and _is_even(faces, 1):
        return _keep_highest(faces, count, stop - start, budget)
    if start == 0 and _is_even(faces[::-1], -1):
        mirror = [(-score, ways) for score, ways in reversed(faces)]
        highest = _keep_highest(mirror, count, stop, budget)
        return {-score: ways for score, ways in reversed(highest.items())}
    if count - start < stop:  # Start from the nearer end, as the work stops at the last kept die.
        faces, start, stop = faces[::-1], count - stop, count - start
    return _keep_any(faces, count, start, stop, budget)


def keep_one(
    scores: Iterable[int], upto: Sequence[int], count: int, rank: int, budget: Budget
) -> Ways:
    """The ways for the die of one rank, given the ways to roll `upto` each score, from 0 to all."""
    sides, from_top = upto[-1], rank >= count // 2
    beyond = count - 1 - rank if from_top else rank
    bits = count * sides.bit_length()
    budget.spend(len(upto) * (beyond + 1) * (3 + bits * bits / 200_000))
    # The kept die is no further out than a score when at most `beyond` dice are.
    within = upto if from_top else [sides - ways for ways in upto]
    rolls = [ways**count for ways in within]
    for out in range(1, beyond + 1):
        orders = comb(count, out)
        more = [orders * (sides - ways) ** out * ways ** (count - out) for ways in within]
        rolls = list(map(add, rolls, more))
    steps = map(sub, rolls[1:], rolls) if from_top else map(sub, rolls, rolls[1:])
    return dict(zip(scores, steps, strict=True))


def _is_even(faces: Faces, step: int) -> bool:
    """Whether scores go up by `step` and all faces but the first are equally likely."""
    scores, ways = zip(*faces, strict=True)
    return len(set(ways[1:])) == 1 and scores == tuple(range(scores[0], scores[-1] + step, step))


def _keep_highest(faces: Faces, count: int, keep: int, budget: Budget) -> dict[int, int]:
    """Split the rolls by their lowest kept face, and by how many dice are above it.

    Those `above` dice are a plain sum, x^above·(1 − x^m)^above / (1 − x)^above with m higher faces.
    Dividing by 1 − x is a running sum, which Horner's rule shares among all the cases.
    """
    sides, dropped, each = len(faces), count - keep, faces[-1][1]
    size = keep * (sides - 1) + 1
    upto = list(accumulate([ways for _, ways in faces], initial=0))
    bits = count * upto[-1].bit_length()
    budget.spend(size * (6 + keep * (0.5 + bits / 2000 + product_steps(bits, keep) / 4)))
    # For each face, the ways for the other dice to be at most that face with only the dropped ones
    # below it; and those of the ways that have every dropped die below.
    rest = [ways**dropped for ways in upto[1:]]
    all_below = [ways ** (dropped + 1) for ways in upto[:-1]]
    totals = [0] * size
    for above in reversed(range(keep)):
        signs = [(-1) ** taken * comb(above, taken) for taken in range(above + 1)]
        orders = comb(count, above) * each**above
        one_too_many = comb(count - above - 1, dropped)
        totals = list(accumulate(totals))
        for face, (_, weight) in enumerate(faces):
            rest[face] = rest[face] * upto[face + 1] - all_below[face] * one_too_many
            all_below[face] *= weight
            ways, lowest, higher = orders * rest[face], keep * face + above, sides - 1 - face
            if not above:
                totals[lowest] += ways
            elif higher:
                cells = slice(lowest, lowest + above * higher + 1, higher)
                totals[cells] = map(add, totals[cells], map(ways.__mul__, signs))
    return dict(enumerate(totals, start=keep * faces[0][0]))


def _keep_any(faces: Faces, count: int, start: int, stop: int, budget: Budget) -> dict[int, int]:
    """Hand out the dice a face at a time, with the scores so far packed into one integer.

    `placed[n]` holds the ways for n dice to show the faces so far. Once the last kept die has a
    face, the rest may show any that are left.
    """
    faces = [(score, sum(w for _, w in run)) for score, run in groupby(faces, lambda f: f[0])]
    least, most = min(faces)[0], max(faces)[0]
    left = sum(ways for _, ways in faces)
    width = slot_width(left**count)
    packed_bits = 8 * width * (stop - start) * (most - least)
    budget.spend(len(faces) * stop * stop * (2 + product_steps(packed_bits / 3, count) / 8))
    budget.spend(len(faces) * stop * product_steps(packed_bits / 4, 8 * width))
    placed, done = {0: 1}, 0
    for score, weight in faces:
        shift, left = 8 * width * (score - least), left - weight
        after: dict[int, int] = {}
        for before, packed in placed.items():
            free, first_kept = count - before, max(before, start)
            ways, short = 1, 0  # `short` counts the rolls that do not reach the last kept die.
            for taken in range(stop - before if left else 0):
                kept = max(0, before + taken - first_kept)
                after[before + taken] = after.get(before + taken, 0) + (
                    packed * ways << shift * kept
                )
                short = short * left + ways
                ways = ways * weight * (free - taken) // (taken + 1)
            enough = (left + weight) ** free - short * left ** (count - stop + 1)
            done += packed * enough << shift * (stop - first_kept)
        placed = after
    return unpack(done, range(least * (stop - start), most * (stop - start) + 1), width)
