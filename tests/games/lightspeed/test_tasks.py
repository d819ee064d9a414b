from fractions import Fraction

import pytest

from holotable.dice import GivenDice, chances
from holotable.games.lightspeed.rules.ranges import range_band
from holotable.games.lightspeed.rules.tasks import action_dice, contest, initiative, task


def test_a_total_that_equals_the_dv_fails():
    assert not task(GivenDice([3, 3, 4]), 8, 18).succeeds
    assert task(GivenDice([3, 4, 4]), 8, 18).succeeds


def test_a_natural_three_fails_whatever_the_base():
    assert not task(GivenDice([1, 1, 1]), 30, 10).succeeds


def test_a_natural_eighteen_adds_three_dice_once_and_can_still_fail():
    dice = GivenDice([6] * 6)
    rolled = task(dice, 0, 36)
    dice.finish()
    assert (rolled.total, rolled.succeeds) == (36, False)


def test_the_added_dice_have_no_natural_three():
    assert task(GivenDice([6, 6, 6, 1, 1, 1]), 0, 20).succeeds


def test_the_dice_average_a_little_over_ten_and_a_half():
    assert chances(action_dice).mean_of(int) == Fraction(1519, 144)


@pytest.mark.parametrize(
    ("gap", "success", "clean"),
    [
        (-6, "215/216", "215/216"),
        (0, "215/216", "5/8"),
        (1, "215/216", "1/2"),
        (2, "215/216", "3/8"),
        (3, "215/216", "7/27"),
        (4, "53/54", "35/216"),
        (5, "103/108", "5/54"),
        (6, "49/54", "5/108"),
        (7, "181/216", "1/54"),
        (8, "20/27", "1/216"),
        (9, "5/8", "1/216"),
        (10, "1/2", "1/216"),
        (11, "3/8", "1/216"),
        (12, "7/27", "215/46656"),
        (13, "35/216", "53/11664"),
        (14, "5/54", "103/23328"),
        (15, "5/108", "49/11664"),
        (16, "1/54", "181/46656"),
        (17, "1/216", "5/1458"),
        (18, "1/216", "5/1728"),
        (20, "1/216", "1/576"),
        (21, "215/46656", "7/5832"),
        (22, "53/11664", "35/46656"),
        (26, "5/1458", "1/46656"),
        (28, "1/432", "0"),
        (30, "7/5832", "0"),
        (35, "1/46656", "0"),
        (36, "0", "0"),
    ],
)
def test_the_odds_depend_only_on_the_gap_between_base_and_dv(gap, success, clean):
    for base in (4, 8, 12, 16):
        odds = chances(task, base, base + gap)
        assert odds.chance(lambda rolled: rolled.succeeds) == Fraction(success)
        assert odds.chance(lambda rolled: rolled.clean) == Fraction(clean)


@pytest.mark.parametrize(
    ("lead", "win", "tie"),
    [
        (0, "164559239/362797056", "16839289/181398528"),
        (2, "462013169/725594112", "10096057/120932352"),
    ],
)
def test_the_odds_of_a_contest(lead, win, tie):
    odds = chances(contest, 8 + lead, 8).map(lambda rolled: rolled.outcome)
    assert (odds["win"], odds["tie"]) == (Fraction(win), Fraction(tie))


def test_a_natural_three_loses_a_contest_and_two_of_them_tie():
    assert contest(GivenDice([1, 1, 1, 1, 1, 2]), 20, 0).outcome == "loss"
    assert contest(GivenDice([1] * 6), 20, 0).outcome == "tie"


def test_initiative_has_no_criticals_and_sometimes_ties():
    def tied(dice):
        return initiative(dice, 5) == initiative(dice, 5)

    assert initiative(GivenDice([6, 6, 6]), 5) == 23
    assert chances(tied)[True] == Fraction(361, 3888)


@pytest.mark.parametrize(
    ("metres", "weapon_range", "modifier"),
    [
        (4, 60, 0),
        (5, 60, -2),
        (10, 60, -2),
        (11, 60, -4),
        (50, 60, -4),
        (51, 60, -6),
        (60, 60, -6),
        (61, 60, -7),
        (110, 60, -7),
        (111, 60, -8),
        (21, 20, -7),
    ],
)
def test_each_range_band_includes_its_upper_limit(metres, weapon_range, modifier):
    assert range_band(metres, weapon_range).modifier == modifier
    assert range_band(metres * 10, weapon_range * 10, scale=10).modifier == modifier
