from fractions import Fraction

from holotable.engine.game import find_game
from holotable.lab.sweeps import Sweep

GAME = find_game("guts-lasers")


def test_the_lab_opens_on_a_roll_that_a_hero_would_make():
    assert Sweep(GAME.check, GAME.book, {}).success() == Fraction(181, 216)


def test_a_script_still_starts_from_nothing():
    check = GAME.check.read(GAME.book, {})
    assert (check.bonus, check.skill) == (0, 0)
