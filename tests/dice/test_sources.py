import pytest

from holotable.dice import GivenDice, KeptDice, MoreDice, RandomDice, Throw
from holotable.errors import HolotableError


def test_every_throw_is_recorded_in_the_order_rolled():
    dice = GivenDice([17, 5, 2])
    assert (dice.die(20, "to hit"), dice.pool(2, 6, "damage")) == (17, (2, 5))
    assert dice.throws == [Throw(20, (17,), "to hit"), Throw(6, (5, 2), "damage")]


@pytest.mark.parametrize("face", [0, 7, -1, 2.0, "3", True])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(HolotableError, match="A d6 cannot show"):
        GivenDice([face]).die(6)


def test_too_few_faces_say_which_dice_to_roll_next():
    with pytest.raises(MoreDice) as more:
        GivenDice([4]).total(3, 6, "damage")
    assert (more.value.count, more.value.sides, more.value.label) == (2, 6, "damage")


def test_leftover_faces_are_refused():
    dice = GivenDice([4, 4])
    dice.die(6)
    with pytest.raises(HolotableError, match="uses 1, not 2"):
        dice.finish()


def test_amending_keeps_the_faces_thrown_for_the_same_purpose():
    earlier = [Throw(6, (1, 2), "to hit"), Throw(6, (6,), "damage")]
    dice = KeptDice(earlier, GivenDice([3, 8]))
    assert dice.faces(1, 6, "to hit") == (1,)
    assert dice.faces(2, 6, "damage") == (6, 3)
    assert dice.die(8, "to hit") == 8


def test_a_seed_repeats_its_rolls_and_no_seed_does_not():
    assert RandomDice(7).faces(50, 6) == RandomDice(7).faces(50, 6)
    assert RandomDice().faces(50, 6) != RandomDice().faces(50, 6)


def test_rolling_again_stops_at_the_first_accepted_result():
    dice = GivenDice([1, 2, 5])
    assert dice.until(lambda face: face > 2, lambda dice: dice.die(6)) == 5
    dice.finish()


def test_missing_fate_dice_are_asked_for_as_fate_dice():
    with pytest.raises(MoreDice, match="Roll 3dF more") as more:
        GivenDice([-1]).fate(4)
    assert (more.value.count, more.value.fate) == (3, True)
