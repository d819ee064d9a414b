import heapq
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from holotable import HolotableError, TooMuchWork, odds, roll
from holotable.dice import Dice, chances
from tests.dice.expressions import endless, finite, seeded

BILLIONTH = Fraction(1, 10**9)


class RanOut(Exception):
    pass


class Path(Dice):
    def __init__(self, faces):
        super().__init__()
        self.left = list(faces)

    def _draw(self, count, sides, label):
        if count > len(self.left):
            raise RanOut(sides)
        faces, self.left = self.left[:count], self.left[count:]
        return tuple(faces)


def played(text, plays):
    """The totals of the likeliest falls of the dice, and the chance of those not played."""
    totals, paths = Counter(), [(1, ())]
    while paths and (plays := plays - 1):
        out_of, faces = heapq.heappop(paths)
        try:
            totals[roll(text, Path(faces)).total] += Fraction(1, out_of)
        except RanOut as more:
            (sides,) = more.args
            for face in range(1, sides + 1):
                heapq.heappush(paths, (out_of * sides, (*faces, face)))
    return totals, 1 - sum(totals.values())


def odds_if_any(text):
    try:
        return odds(text)
    except HolotableError:
        assume(False)


def exact(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@seeded(80)
@given(finite)
def test_odds_equal_playing_every_fall_of_the_dice(text):
    found = odds_if_any(text)
    totals, unplayed = played(text, 2000)
    assume(not unplayed)
    assert dict(found) == totals
    assert list(found) == sorted(found)
    assert found.remainder == 0


@seeded(80)
@given(endless)
@example("3d4!kh2")
@example("3d4!>=3kl2")
@example("2d4!dl1dh1")
@example("2d4r1!kh1")
@example("3d4kh2!")
@example("2d4!r1")
@example("2d4ro1!")
@example("2dF!<0")
@example("2dF!0")
@example("1dF!>3!")
@example("2d4!cs<2")
@example("(1d4!)d2")
@example("1d4!*(1d3-2)")
def test_endless_odds_lie_between_what_is_played_and_what_is_left(text):
    found = odds_if_any(text)
    totals, unplayed = played(text, 600)
    assert found.remainder <= BILLIONTH
    assert list(found) == sorted(found)
    for total in {*found, *totals}:
        assert totals[total] - found.remainder <= found[total] <= totals[total] + unplayed


@seeded(60)
@given(endless, st.integers())
def test_a_roll_lies_inside_its_own_distribution(text, seed):
    found = odds_if_any(text)
    assert roll(text, seed=seed).total in found


@seeded(60)
@given(st.integers(1, 12), st.integers(3, 12), st.integers(1, 12), st.integers(1, 12), st.data())
def test_odds_equal_icepool(count, sides, keep, face, data):
    keep, face, die = min(keep, count), min(face, sides - 1), icepool.d(sides)
    low = range(1, face + 1)
    dice = {
        "": die,
        f"ro<={face}": die.reroll(low, depth=1),
        f"r<={face}": die.reroll(low, depth="inf"),
        f"r{face}": die.reroll([face], depth="inf"),
    }
    pools = {
        "": lambda die: count @ die,
        f"kh{keep}": lambda die: die.pool(count).highest(keep).sum(),
        f"kl{keep}": lambda die: die.pool(count).lowest(keep).sum(),
        f"kh{keep}dh1": lambda die: die.pool(count).highest(keep - 1, drop=1).sum(),
        f"cs>{face}": lambda die: count @ die.map(lambda shown: int(shown > face)),
        f"+{keep}d{face}*3": lambda die: count @ die + (keep @ icepool.d(face)) * 3,
        f"-{keep}d8/2": lambda die: count @ die - (keep @ icepool.d8) // 2,
    }
    reroll, pool = data.draw(st.tuples(st.sampled_from(list(dice)), st.sampled_from(list(pools))))
    assert dict(odds(f"{count}d{sides}{reroll}{pool}")) == exact(pools[pool](dice[reroll]))


D6 = icepool.d6.explode(depth=70)


@pytest.mark.parametrize(
    ("text", "deep"),
    [
        ("3d6!", lambda: 3 @ D6),
        ("2d6!>=5", lambda: 2 @ icepool.d6.explode([5, 6], depth=70)),
        ("1d6!+1d4!", lambda: D6 + icepool.d4.explode(depth=70)),
        ("1d6!+10d6", lambda: D6 + 10 @ icepool.d6),
        ("10-1d6!", lambda: 10 - D6),
        ("1d6!/4", lambda: D6 // 4),
        ("1d6!*1d3", lambda: D6 * icepool.d3),
        ("(1d3)d6!", lambda: icepool.d3 @ D6),
        ("(1d6!)>100", lambda: (D6 > 100) + 0),
    ],
)
def test_every_listed_chance_of_exploding_dice_is_exact(text, deep):
    found, deeper = odds(text), exact(deep())
    assert dict(found) == {total: deeper[total] for total in found}
    assert found.remainder == 1 - sum(found.values()) <= BILLIONTH


def test_a_product_of_exploding_dice_is_exact_too():
    found, one = odds("1d6!*1d6!"), exact(D6)
    assert found[343] == sum(one[part] * one[343 // part] for part in (1, 7, 49, 343))
    assert found.remainder <= BILLIONTH


def test_a_total_with_endless_ways_is_low_by_no_more_than_the_remainder():
    found = odds("1d6!-1d6!")
    assert 0 < Fraction(1, 7) - found[0] <= found.remainder <= BILLIONTH


def test_keeping_the_highest_of_exploding_dice_leaves_nothing_out():
    found = odds("2d6!kh1")
    assert (found[6], found.remainder) == (Fraction(11, 36), 0)
    assert odds("7d10!k3").remainder == 0


def test_notation_can_be_part_of_a_rule():
    assert chances(lambda dice: roll("3d4kh2+1dF", dice).total) == odds("3d4kh2+1dF")


@pytest.mark.parametrize("text", ["1d6/(1d2-1)", "(1d4-2)d6", "1d(1d2-1)", "1d2r<(1d3+1)"])
def test_a_roll_that_can_go_wrong_has_no_odds(text):
    with pytest.raises(HolotableError) as refusal:
        odds(text)
    assert not isinstance(refusal.value, TooMuchWork)
