from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from holotable.dice import GivenDice, Reckoner, TooMuchWork, chances
from holotable.errors import HolotableError


def damage(dice, count):
    return max(0, dice.total(count, 4) - 3)


RULES = {
    "faces": lambda dice: dice.faces(4, 4),
    "pool": lambda dice: dice.pool(4, 4),
    "total": lambda dice: dice.total(4, 4),
    "tally": lambda dice: frozenset(dice.tally(4, 4, lambda face: min(face, 3)).items()),
    "pick": lambda dice: dice.pick("aabc") + dice.pick("z"),
    "no dice": lambda dice: (dice.total(0, 4), dice.pool(0, 4), len(dice.tally(0, 4, bool))),
    "branches": lambda dice: dice.step(damage, hit - 1) if (hit := dice.die(4)) > 1 else 0,
    "one step twice": lambda dice: dice.step(damage, 2) - dice.step(damage, 2),
}


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_chances_equal_playing_every_fall_of_the_dice(rule):
    played = Counter(rule(GivenDice(faces)) for faces in product(range(1, 5), repeat=4))
    assert chances(rule) == {result: Fraction(ways, 4**4) for result, ways in played.items()}


def test_rolling_again_shares_the_refused_results_among_the_rest():
    odds = chances(lambda dice: dice.until(lambda total: total != 7, lambda d: d.total(2, 6)))
    assert (odds[2], odds[7], odds[8]) == (Fraction(1, 30), 0, Fraction(5, 30))
    assert 7 not in odds


def test_a_roll_that_is_never_accepted_is_refused():
    with pytest.raises(HolotableError, match="for ever"):
        chances(lambda dice: dice.until(lambda total: total > 9, damage, 1))


def test_a_step_is_played_once_however_many_paths_reach_it():
    plays = []

    def counted(dice):
        plays.append(face := dice.die(6))
        return face > 3

    chances(lambda dice: dice.die(20) + dice.step(counted))
    assert plays == [1, 2, 3, 4, 5, 6]
    reckoner = Reckoner()
    for bonus in range(3):
        odds = reckoner.chances(lambda dice, bonus: dice.step(counted) + bonus, bonus)
        assert odds[bonus] == Fraction(1, 2)
    assert len(plays) == 12


def test_odds_can_be_mapped_tested_and_averaged():
    odds = chances(lambda dice: dice.total(2, 6))
    assert odds.map(lambda total: total % 2) == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    assert odds.chance(lambda total: total > 10) == Fraction(1, 12)
    assert odds.mean_of(lambda total: total) == 7


def until_a_six(dice):
    while dice.die(6) != 6:
        pass


def explode(dice):
    return face + dice.step(explode) if (face := dice.die(6)) == 6 else face


@pytest.mark.parametrize("rule", [until_a_six, explode, lambda dice: dice.pool(50, 20)])
def test_a_runaway_rule_is_refused(rule):
    with pytest.raises(TooMuchWork):
        chances(rule)
