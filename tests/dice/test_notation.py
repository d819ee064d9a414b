import contextlib

import pytest
from hypothesis import example, given

from holotable import HolotableError, NotationError, odds, roll
from holotable.dice import GivenDice, reading
from tests.dice.expressions import anything, endless, seeded


@pytest.mark.parametrize(
    ("text", "faces", "total", "read_as"),
    [
        ("1D20", [13], 13, "1d20"),
        ("D%", [100], 100, "1d100"),
        ("4df", [-1, 0, 1, 1], 1, "4dF"),
        ("4 dFkh3", [-1, 0, 1, 1], 2, "4dFkh3"),
        ("(1+2)d6", [1, 2, 3], 6, "(1 + 2)d6"),
        ("(1d4)d(2*3)", [2, 6, 5], 11, "(1d4)d(2 * 3)"),
        ("0d6", [], 0, "0d6"),
        ("3d6 − 2", [1, 2, 6], 7, "3d6 - 2"),
        ("1d6\u00a0–\u20091\u200b", [4], 3, "1d6 - 1"),
        ("２Ｄ６＋１", [3, 3], 7, "2d6 + 1"),
        ("2 d 6\t+\n1", [3, 3], 7, "2d6 + 1"),
        ("1d20 -5", [11], 6, "1d20 - 5"),
        ("+ (1d6)", [3], 3, "(1d6)"),
        ("1--1d6", [3], 4, "1 - -1d6"),
        ("1d6x10", [4], 40, "1d6 * 10"),
        ("2 X d6 × (3)", [4], 24, "2 * 1d6 * (3)"),
        ("1+2*3-8/2/2", [], 5, "1 + 2 * 3 - 8 / 2 / 2"),
        ("-1d6/2", [5], -3, "-1d6 / 2"),
        ("2d20d1", [18, 9], 18, "2d20dl1"),
        ("2d20 KL", [18, 9], 9, "2d20kl1"),
        ("2d20khx2", [18, 9], 36, "2d20kh1 * 2"),
        ("4d6k3", [1, 5, 5, 3], 13, "4d6kh3"),
        ("4d6kh3dl1", [1, 5, 6, 3], 11, "4d6kh3dl1"),
        ("3d6dhdl", [1, 6, 3], 3, "3d6dh1dl1"),
        ("2d6kh5", [1, 2], 3, "2d6kh5"),
        ("2d6!", [6, 2, 6, 1], 15, "2d6!"),
        ("2d6 ! ≥ 5", [5, 6, 1, 2], 14, "2d6!>=5"),
        ("2d6!kh2", [6, 2, 5], 11, "2d6!kh2"),
        ("2d6kl1!", [6, 2], 2, "2d6kl1!"),
        ("2d6ro1", [1, 4, 1], 5, "2d6ro1"),
        ("2d6r<3", [1, 2, 2, 5, 3], 8, "2d6r<3"),
        ("1d6ro<7", [6, 1], 1, "1d6ro<7"),
        ("2dFr=-1", [-1, 1, 0], 1, "2dFr=-1"),
        ("3d10cs>=8", [8, 7, 10], 2, "3d10cs>=8"),
        ("3d10>8", [8, 9, 1], 1, "3d10cs>8"),
        ("2d10>7!", [8, 10, 5], 2, "2d10!cs>7"),
        ("3d6cs>4+1", [5, 4, 6], 3, "3d6cs>4 + 1"),
        ("1d20cs<=(10+5)", [15], 1, "1d20cs<=(10 + 5)"),
        ("1d20<=(10+5)", [16], 0, "1d20cs<=(10 + 5)"),
        ("(3d6)>13", [4, 4, 5], 0, "(3d6) > 13"),
        ("3d6+2>=14", [4, 4, 4], 1, "3d6 + 2 >= 14"),
        ("2d6cs>3>=2", [4, 5], 1, "2d6cs>3 >= 2"),
    ],
)
def test_text_is_read_as_meant(text, faces, total, read_as):
    rolled = roll(text, faces)
    assert (rolled.total, rolled.reading, rolled.comment) == (total, read_as, "")
    assert rolled.faces == tuple(faces)
    assert total in odds(text)


@pytest.mark.parametrize(
    "comment",
    [
        "for the airlock, it's stuck",
        "damage",
        "Kick the door!",
        "rock",
        "x-ray",
        "DR 5",
        "vs DC 15",
        "2nd shot at R2D2",
        "(to hit)",
        "d'Artagnan",
        "so <b>bold</b>",
        "урон 🎲",
    ],
)
def test_words_after_the_dice_are_a_comment(comment):
    rolled = roll(f"1d20 {comment}", [7])
    assert (rolled.total, rolled.comment) == (7, comment)


def test_anything_after_a_hash_is_a_comment():
    assert roll("1d8 # then 2d6", [8]).comment == "then 2d6"
    assert roll("1d8#+1", [8]).comment == "+1"


@pytest.mark.parametrize(
    ("text", "position", "advice"),
    [
        ("1d20 2d6", 5, "Join it"),
        ("1d20 d6", 5, "Put + before"),
        ("1d20 R2D2", 5, "# before a comment"),
        ("1d20! r5d4 to hit", 6, "# before a comment"),
        ("1d20 5", 5, "Join it"),
        ("1d8 fire + 2d6 cold", 9, "Join it"),
        ("1d8 then d6", 9, "Join it"),
        ("2(1d6)", 1, "Join it"),
        ("1.5*1d6", 1, "whole numbers"),
        ("1d6*1,000", 5, "whole numbers"),
        ("1d6,2d6", 3, "Join it"),
        ("1d20 dF", 5, "Join it"),
        ("1d6^2", 3, "Join it"),
        ("1d20+", 5, "stops too soon"),
        ("1d20 + str", 7, "A number"),
        ("1d20adv", 4, "The modifiers are"),
        ("1d6²", 3, "The modifiers are"),
        ("1d20+5kh", 6, "straight after its dice"),
        ("(1d6", 4, "Close the bracket"),
        ("1d6)", 3, "No bracket is open"),
        ("3d", 2, "number of sides"),
        ("3d6r", 4, "a face or a test"),
        ("3d6cs>", 6, "a number or a bracket"),
        ("3d6cs>3cs<6", 7, "only once"),
        ("1d6!!", 3, "Write one"),
        ("1d6!=3", 3, "not equal"),
        ("1<2<3", 3, "one test at a time"),
        ("3d6>13", 3, "(3d6)>13 to test the total, or 3d6cs>13 to count"),
        ("3d6>=1", 3, "Every die"),
        ("3d6!>13", 3, "(3d6!)>13"),
        ("1d20>=10+5", 4, "1d20cs>=(10 + 5)"),
        ("1d20>1d20", 4, "(1d20)>1d20"),
        ("5d10>7!+1", 7, "5d10!cs>7"),
    ],
)
def test_unclear_text_is_refused_with_the_place_and_the_fix(text, position, advice):
    with pytest.raises(NotationError) as refusal:
        roll(text)
    assert refusal.value.position == position
    assert advice in str(refusal.value)


@pytest.mark.parametrize("work", [roll, odds])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(-3)d6", "-3 dice"),
        ("4d6kh(-1)", "-1 dice"),
        ("d1!", "never stop"),
        ("1d6!>0", "never stop"),
        ("1d6r<7", "never stop"),
        ("1d0", "sides"),
        ("1d6/0", "divides by zero"),
        ("99999d6", "10,000 dice"),
        (None, "is text"),
        (20, "is text"),
        (["1d6"], "is text"),
        pytest.param(10**5000, "is text", id="5,000 digits"),
        ("", "nothing to roll"),
        (" \u200b", "nothing to roll"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused(work, text, cause):
    with pytest.raises(HolotableError, match=cause):
        work(text)


def test_a_breakdown_says_what_became_of_each_die():
    rolled = roll("3d6r1kh2 + 2d10!cs>=8", [1, 4, 2, 5, 10, 3, 8])
    assert rolled.breakdown == (
        "3d6r1kh2 [1 rerolled, 4, 2 dropped, 5] + 2d10!cs>=8 [10 exploded hit, 3, 8 hit]"
    )
    assert [die.mark for die in rolled.rolled] == ["rerolled", "", "dropped", "", "hit", "", "hit"]
    assert [die.sides for die in rolled.rolled] == [6] * 4 + [10] * 3


@pytest.mark.parametrize(
    ("text", "faces"),
    [("2d6", [3]), ("2d6", [3, 3, 3]), ("2d6", [3, 7]), ("1dF", [2]), ("1dF", [True])],
)
def test_given_faces_must_fit_the_roll(text, faces):
    with pytest.raises(HolotableError):
        roll(text, faces)


@pytest.mark.parametrize(
    ("text", "given", "cause"),
    [
        ("1d6", {"dice": 5}, "as a list"),
        ("1d6", {"dice": "5"}, "cannot show '5'"),
        ("1d6", {"dice": [10**5000]}, "cannot show a number that long"),
        ("1dF", {"dice": [10**5000]}, "cannot show a number that long"),
        ("1d6", {"seed": [1]}, "A seed is"),
    ],
)
def test_arguments_of_the_wrong_kind_are_refused(text, given, cause):
    with pytest.raises(HolotableError, match=cause):
        roll(text, **given)


@pytest.mark.parametrize("modifiers", ["kh3", "d1", "dl2", "r1kh3", "r1d1", "r2dl2", "! kh3"])
def test_a_space_may_come_before_modifiers(modifiers):
    assert reading(f"4d6 {modifiers}") == reading(f"4d6{modifiers.replace(' ', '')}")


def test_a_source_records_the_throws_and_a_seed_repeats_them():
    dice = GivenDice([2, 3, 9])
    assert roll("2d6", dice).total == 5
    assert dice.throws[0].faces == (2, 3)
    assert roll("20d20", seed=1).faces == roll("20d20", seed=1).faces


@seeded(80)
@given(endless)
def test_a_reading_reads_as_itself(text):
    with contextlib.suppress(NotationError):
        text = reading(text)
        assert reading(text) == text


@seeded(400)
@given(anything)
@example("9" * 999)
@example("9" * 400 + "*1d6!")
@example("9" * 400 + "d6")
@example("1d6kh" + "9" * 400)
@example("-" * 999 + "1")
def test_any_text_gives_a_result_or_a_refusal(text):
    with contextlib.suppress(HolotableError):
        rolled = roll(text, seed=0)
        assert rolled.breakdown.count("[") == rolled.reading.count("d") - sum(
            rolled.reading.count(word) for word in ("dh", "dl")
        )
        assert odds(text).remainder < 1e-9
