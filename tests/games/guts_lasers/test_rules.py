from fractions import Fraction
from itertools import product

import pytest

from holotable.dice import GivenDice, chances
from holotable.engine.checks import Result
from holotable.errors import HolotableError
from holotable.games.guts_lasers import GAME
from holotable.games.guts_lasers.draft import PAIRS, Playtest
from holotable.games.guts_lasers.rules import BasicRoll, Roll, action_roll

BOOK = GAME.book

# Net: successes out of 216, and out of 1296 with Luck.
SUCCESSES = {
    -10: (0, 1), -5: (0, 126), -4: (1, 206), -3: (4, 310), -2: (10, 435), -1: (20, 575),
    0: (35, 721), 1: (56, 861), 2: (81, 986), 3: (108, 1090), 4: (135, 1170), 5: (160, 1226),
    6: (181, 1261), 7: (196, 1281), 8: (206, 1291), 9: (212, 1295), 10: (215, 1296),
    11: (216, 1296),
}  # fmt: skip


def success(rules=BOOK, **given):
    return BasicRoll.read(rules, given).odds(rules).map(lambda each: each.outcome)["success"]


@pytest.mark.parametrize(("net", "ways"), SUCCESSES.items())
def test_the_chance_of_success_at_each_net(net, ways):
    assert success(bonus=net) == Fraction(ways[0], 216)
    assert success(bonus=net, luck="yes") == Fraction(ways[1], 1296)


def test_triples_come_once_in_36_or_7_times_in_72_with_luck():
    assert BasicRoll().asides(BOOK) == {"Triples": Fraction(1, 36)}
    assert BasicRoll(luck=True).asides(BOOK) == {"Triples": Fraction(7, 72)}


@pytest.mark.parametrize(
    ("net", "luck", "means"),
    [
        (99, False, "49/24 119/24 203/24 21/2"),
        (99, True, "2275/1296 6797/1296 6055/648 15869/1296"),
        (3, False, "49/18 203/36 367/36 155/12"),
    ],
)
def test_the_mean_effect_of_a_success_at_each_skill(net, luck, means):
    for skill, mean in enumerate(means.split()):
        odds = chances(action_roll, BOOK.options, Roll(net, skill, luck))
        effect = odds.mean_of(lambda each: each.effect) / odds.chance(lambda each: each.succeeds)
        assert effect == Fraction(mean)


@pytest.mark.parametrize(
    ("given", "faces", "result"),
    [
        ({"bonus": 4, "skill": 1, "risk": "risky"}, [2, 3, 5], Result("failure")),
        ({"bonus": 4, "skill": 1, "risk": "risky"}, [2, 4, 5], Result("success", 5)),
        ({"bonus": 1, "skill": 2}, [6, 4, 1], Result("success", 10)),
        ({"bonus": 0, "skill": 3, "luck": True}, [6, 5, 2, 1], Result("success", 13)),
    ],
)
def test_the_basic_check_gives_a_result_only_on_a_success(given, faces, result):
    assert BasicRoll.read(BOOK, given).roll(GivenDice(faces), BOOK) == result


@pytest.mark.parametrize(
    ("options", "given", "chance"),
    [
        ({}, {}, "181/216"),
        ({"total_to_beat": 15}, {}, "5/8"),
        ({}, {"luck": True}, "1261/1296"),
        ({"luck_die": "keep_best_three"}, {"luck": True}, "611/648"),
        ({"risk_heroic": -3}, {"risk": "Heroic"}, "1/2"),
    ],
)
def test_a_designer_can_vary_the_playtest_numbers(options, given, chance):
    assert success(GAME.rules(options=options), bonus=5, skill=1, **given) == Fraction(chance)


@pytest.mark.parametrize(
    ("read", "effect"),
    [("lowest", 1), ("middle", 4), ("two_lowest", 5), ("highest", 6), ("three_highest", 11)],
)
def test_a_designer_can_vary_the_result_dice(read, effect):
    playtest = Playtest(result_novice=read)
    assert action_roll(GivenDice([4, 6, 1]), playtest, Roll(9, 1)).effect == effect


def test_a_dropped_luck_die_is_not_read_for_effect():
    playtest = Playtest(luck_die="keep_best_three")
    reading = action_roll(GivenDice([1, 5, 4, 6]), playtest, Roll(0, 0, luck=True))
    assert (reading.total, reading.effect, reading.dropped) == (15, 4, (1,))


def test_any_three_alike_among_four_dice_are_triples():
    for faces in product(range(1, 4), repeat=4):
        reading = action_roll(GivenDice(faces), BOOK.options, Roll(0, 0, luck=True))
        assert reading.triple == any(faces.count(face) >= 3 for face in faces)


def test_each_active_ability_has_six_skills():
    assert [skill.ability for skill in BOOK.skills] == [a for a in PAIRS.values() for _ in range(6)]


def test_effects_are_graded_at_the_house_boundaries():
    grades = [BOOK.grade(effect)[:3] for effect in (0, 3, 4, 6, 7, 12, 13)]
    assert grades == ["Mar", "Mar", "Sol", "Sol", "Exc", "Exc", "Spe"]


@pytest.mark.parametrize(
    ("pack", "hint"),
    [
        ({"skills": [{"name": "Hack", "ability": "Reasn"}]}, "Did you mean “Reason”"),
        ({"foes": [{"name": "Minion", "weapon": "Heavy wepon"}]}, "Did you mean “Heavy weapon”"),
        ({"house": {"ability_points": 99}}, "cannot be spread"),
        ({"house": {"reserve_points": 30}}, "cannot be split"),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused(pack, hint):
    with pytest.raises(HolotableError, match=hint):
        GAME.rules([pack])
