from fractions import Fraction
from math import comb, prod

import pytest

from holotable.dice import GivenDice, chances
from holotable.games.lasers_feelings import GAME
from holotable.games.lasers_feelings.rules import GRADES, Pool, final_grade, throw

REROLL = GAME.book
SUCCESS = GAME.rules(options={"exact_match": "success"})

# By Lasers number, then by pool size: failure, partial, success and critical, in counts.
COUNTS = {
    "reroll": {
        2: ["4/1/0/0", "16/8/1/0", "64/48/12/1", "256/256/96/17"],
        3: ["3/2/0/0", "9/12/4/0", "27/54/36/8", "81/216/216/112"],
        4: ["2/3/0/0", "4/12/9/0", "8/36/54/27", "16/96/216/297"],
        5: ["1/4/0/0", "1/8/16/0", "1/12/48/64", "1/16/96/512"],
    },
    "success": {
        2: ["4/2/0/0", "16/16/4/0", "64/96/48/8", "256/512/384/144"],
        3: ["3/3/0/0", "9/18/9/0", "27/81/81/27", "81/324/486/405"],
        4: ["2/4/0/0", "4/16/16/0", "8/48/96/64", "16/128/384/768"],
        5: ["1/5/0/0", "1/10/25/0", "1/15/75/125", "1/20/150/1125"],
    },
}


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("number", [2, 3, 4, 5])
@pytest.mark.parametrize(("hack", "faces"), [(REROLL, 5), (SUCCESS, 6)], ids=["reroll", "success"])
def test_the_odds_of_each_grade(hack, faces, number, size):
    counts = COUNTS[hack.options.exact_match][number][size - 1].split("/")
    for pool in (Pool(size, number, "under"), Pool(size, 7 - number, "over")):
        odds = chances(lambda dice, pool=pool: final_grade(dice, hack, pool))
        assert [odds[grade] for grade in GRADES] == [Fraction(int(n), faces**size) for n in counts]


@pytest.mark.parametrize(
    ("size", "match", "questions"),
    [(1, "1/6", "1/5"), (2, "11/36", "11/25"), (3, "91/216", "91/125"), (4, "671/1296", "671/625")],
)
def test_how_often_a_throw_earns_a_question(size, match, questions):
    odds = chances(lambda dice: throw(dice, REROLL, Pool(size, 3, "over")).laser_feelings)
    assert odds[True] == Fraction(match)
    assert odds[True] / odds[False] == Fraction(questions)


@pytest.mark.parametrize(
    ("number", "side", "faces", "by_default", "as_success"),
    [
        (4, "under", [5], ("failure", False), ("failure", False)),
        (4, "under", [3, 6], ("partial", False), ("partial", False)),
        (4, "over", [5, 6, 1], ("success", False), ("success", False)),
        (2, "over", [3, 4, 5, 6], ("critical", False), ("critical", False)),
        (4, "under", [1, 2, 4], (None, True), ("critical", True)),
        (3, "over", [3, 3], (None, True), ("success", True)),
    ],
)
def test_reading_a_throw(number, side, faces, by_default, as_success):
    pool = Pool(len(faces), number, side)
    assert throw(GivenDice(faces), REROLL, pool) == by_default
    assert throw(GivenDice(faces), SUCCESS, pool) == as_success


def test_a_match_throws_the_whole_pool_again():
    assert final_grade(GivenDice([1, 2, 4, 5, 6, 6]), REROLL, Pool(3, 4, "under")) == "failure"


def test_the_lists_hold_as_many_characters_ships_and_adventures_as_the_book():
    def ways(lists):
        return prod(comb(len(each.entries), each.pick) for each in lists)

    assert ways(REROLL.lists) * len(REROLL.numbers) == 1372
    assert ways(REROLL.asset.lists) == 196
    assert prod(len(column.entries) for column in REROLL.generators[0].columns) == 1296
