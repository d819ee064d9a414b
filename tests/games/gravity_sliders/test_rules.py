from fractions import Fraction
from math import ceil

import pytest

from holotable.dice import GivenDice, chances
from holotable.engine.character_files import new_character
from holotable.engine.table import Table
from holotable.errors import HolotableError
from holotable.games.gravity_sliders import GAME
from holotable.games.gravity_sliders.harm import Harm
from holotable.games.gravity_sliders.rules import LADDER, BasicRoll, briefing
from tests.engine.crew import named

BOOK = GAME.book

# Out of 100: Action in Real Trouble, at Normal and as a Piece of Cake, then Smarts likewise.
PASSES = {
    2: (81, 90, 99, 4, 20, 36),
    3: (64, 80, 96, 9, 30, 51),
    4: (49, 70, 91, 16, 40, 64),
    5: (36, 60, 84, 25, 50, 75),
    6: (25, 50, 75, 36, 60, 84),
    7: (16, 40, 64, 49, 70, 91),
    8: (9, 30, 51, 64, 80, 96),
    9: (4, 20, 36, 81, 90, 99),
}


@pytest.mark.parametrize(("number", "percents"), PASSES.items())
def test_the_chance_to_pass_with_each_number(number, percents):
    checks = [BasicRoll(number, using, rung) for using in ("action", "smarts") for rung in LADDER]
    passes = (check.odds(BOOK).chance(lambda each: each.outcome == "success") for check in checks)
    assert tuple(100 * chance for chance in passes) == percents


@pytest.mark.parametrize(
    ("using", "difficulty", "faces", "outcome"),
    [
        ("action", "normal", [5], "success"),
        ("smarts", "normal", [5], "success"),
        ("action", "trouble", [9, 4], "failure"),
        ("smarts", "cake", [10, 5], "success"),
    ],
)
def test_worked_rolls_with_number_five(using, difficulty, faces, outcome):
    assert BasicRoll(5, using, difficulty).roll(GivenDice(faces), BOOK).outcome == outcome


@pytest.mark.parametrize(
    ("damage", "hits"),
    [(1, [4, 5, None, 3]), (2, [2, 3, 6, 2]), (3, [2, 2, 3, 1]), (4, [1, 2, 2, 1])],
)
def test_the_hits_needed_to_defeat_each_stock_foe(damage, hits):
    def needed(foe):
        through = Harm("shot", damage, "ranged").through(foe.armour("ranged"))
        return ceil(foe.health / through) if through else None

    assert [needed(foe) for foe in GAME.foes(BOOK)] == hits


def test_there_are_400_briefings_and_all_are_as_likely():
    planets, missions = (chances(briefing, table).map(frozenset) for table in BOOK.briefings)
    assert len(planets) * len(missions) == 400
    assert {*planets.values(), *missions.values()} == {Fraction(1, 20)}


def test_three_dice_make_a_briefing_five_times_in_nine():
    def enough(faces):
        try:
            return briefing(GivenDice(faces), BOOK.briefings[0])
        except HolotableError:
            return False

    assert chances(lambda dice: dice.faces(3, 6)).chance(enough) == Fraction(5, 9)


def test_the_range_bands_meet_without_gaps():
    bands = [BOOK.band(metres).name for metres in (0, 2, 3, 12, 13, 50, 51)]
    assert bands == ["Close", "Close", "Short", "Short", "Medium", "Medium", "Long"]


def test_the_lists_are_as_long_as_the_books():
    lists = (BOOK.bonuses, BOOK.stock("pick"), BOOK.stock("special"), BOOK.rewards, BOOK.gm_actions)
    assert list(map(len, lists)) == [6, 13, 5, 5, 8]


@pytest.mark.parametrize(
    ("given", "gear", "uses"),
    [
        ({"bonus": "Soldier"}, [], [1, 1, 1, 1]),
        ({"bonus": "Alien", "alien_gear": "Alien Staff"}, ["Alien Staff"], [1, 1, 1, 1]),
        ({"bonus": "Scientist", "improved": "2,4"}, [], [1, 2, 1, 2]),
        (
            {"bonus": "Specialist", "extra_gear": "Grenade:2"},
            ["Grenade", "Grenade 2"],
            [1, 1, 1, 1],
        ),
        ({"bonus": "Explorer"}, [], [1, 1, 1, 1, 2]),
        ({"bonus": "Medic"}, ["Med Kit"], [1, 1, 1, 1]),
    ],
)
def test_what_each_special_bonus_starts_with(given, gear, uses):
    who = new_character(GAME, given | {"gear": "Radio"}, seed=1)
    basics = {"Clothing", "Pistol", "Flashlight", "Rations", "Radio"}
    assert {item.name for item in who.items} == basics | set(gear)
    assert ([skill.uses for skill in who.skills], who.health) == (uses, 6)


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        ({"number": 10}, "Choose from: 2, 3"),
        ({"gear": "Alien Staff"}, "GS-6"),
        ({"bonus": "Specialist", "extra_gear": "SMG,Radio,Grenade"}, "GS-7"),
        ({"bonus": "Scientist", "improved": "1,2,3"}, "GS-5"),
        ({"bonus": "Soldier", "alien_gear": "Alien Staff"}, "alien_gear"),
    ],
)
def test_an_illegal_character_is_refused(given, rule):
    with pytest.raises(HolotableError, match=rule):
        new_character(GAME, given, seed=1)


def test_a_pack_that_names_missing_gear_gets_the_nearest():
    with pytest.raises(HolotableError, match="Did you mean “Alien Staff”"):
        GAME.rules([{"foes": [{"name": "Alien Thug", "gear": ["Alien Staf"]}]}])


@pytest.mark.parametrize("bonus", [each.name for each in BOOK.bonuses])
def test_the_builder_as_it_opens_makes_a_legal_middling_character(bonus):
    table = Table(GAME)
    table.do("gm", "build", name="Reyes", bonus=bonus, gear="Bullet-proof Vest")
    assert named(table, "Reyes").number == 5


def test_a_random_alien_gets_more_than_a_refill():
    aliens = (new_character(GAME, {"bonus": "Alien"}, seed=seed) for seed in range(20))
    assert not any(alien.item("Energy Cell") for alien in aliens)
