import os
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from holotable.dice import RandomDice, entropy


def is_even(outcomes, kinds):
    """Chi-squared, with a bound that fair dice pass more than 999 times in 1,000."""
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == kinds and statistic < kinds + 5 * (2 * kinds) ** 0.5 + 3


@pytest.fixture(params=["seeded", "system"])
def dice(request, monkeypatch):
    if request.param == "seeded":
        return RandomDice(1)
    monkeypatch.setattr(os, "urandom", Random(1).randbytes)
    monkeypatch.setattr(entropy, "_ready", {})
    return RandomDice()


@pytest.mark.parametrize("sides", [2, 6, 20, 100, 129, 255, 256, 1000])
def test_every_face_is_equally_likely(dice, sides):
    faces = [face for _ in range(5) for face in dice.faces(10_000, sides)]
    assert (min(faces), max(faces)) == (1, sides)
    assert is_even(faces, sides)


def test_one_roll_says_nothing_of_the_next(dice):
    assert is_even(list(pairwise(dice.die(6) for _ in range(20_000))), 36)


def test_the_check_notices_the_bias_of_a_byte_taken_modulo_the_sides():
    assert not is_even([byte % 100 for byte in Random(1).randbytes(50_000)], 100)
