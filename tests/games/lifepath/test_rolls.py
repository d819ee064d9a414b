from fractions import Fraction

import pytest

from holotable.engine.checks import Result
from holotable.engine.pieces import Refused
from holotable.engine.play import Breach
from holotable.errors import HolotableError
from holotable.games.lifepath import GAME
from holotable.games.lifepath.traps import Trap
from tests.games.lifepath.party import KORR, Party


def chance(**keys):
    return GAME.check.read(GAME.book, keys).odds(GAME.book)[Result("success")]


def sixths(count):
    return Fraction(max(0, min(6, count)), 6)


def spotted(table, trap, **how):
    table.do("gm", "set_trap", trap=trap, **how)
    table.add("Critter").set("Critter", perception=20)
    table.do("gm", "spot_trap", who="Critter")
    return table


def sprung(table, trap, *victims, **how):
    table.do("gm", "set_trap", trap=trap, **how)
    table.do("gm", "spring_trap", **{"victims": victims} if victims else {})


@pytest.mark.parametrize(("difficulty", "hopeless"), [(7, 0), (13, 6), (19, 12)])
def test_each_point_adds_a_sixth(difficulty, hopeless):
    for stat in range(21):
        assert chance(stat=stat, difficulty=difficulty) == sixths(stat - hopeless)


def test_equals_oppose_each_other_at_even_odds():
    for lead in range(-5, 6):
        assert chance(stat=5 + lead, against=5) == sixths(3 + lead)


@pytest.mark.parametrize("keys", [{}, {"difficulty": 8}, {"difficulty": 7, "against": 3}])
def test_the_basic_check_needs_one_difficulty_or_opponent(keys):
    with pytest.raises(Refused):
        chance(stat=3, **keys)


def test_a_stat_of_three_needs_a_four():
    table = Party(Korr=KORR)
    assert table.odds("Korr", "roll_stat", stat="skill") == [Fraction(1, 2)]
    assert table.act("Korr", "roll_stat", 3, stat="skill") == "Failure"
    assert table.act("Korr", "roll_stat", 4, stat="skill") == "Success"


def test_no_die_is_thrown_when_a_one_would_do():
    table = Party(Korr=KORR)
    assert table.act("Korr", "roll_stat", stat="brawn") == "Success"
    assert table.act("Korr", "roll_stat", 1, stat="brawn", modifier=-1) == "Failure"
    table.set("Korr", brawn=12)
    assert table.act("Korr", "roll_stat", stat="brawn", difficulty="Herculean") == "Success"


def test_the_impossible_needs_thirteen_in_the_stat_itself():
    table, feat = Party(Korr=KORR), {"stat": "brawn", "difficulty": "Impossible"}
    table.set("Korr", brawn=12)
    with pytest.raises(Breach, match="stat of 13"):
        table.act("Korr", "roll_stat", 6, modifier=5, **feat)
    table.referee("Korr", "roll_stat", dice=[6], override="Low gravity", **feat)
    table.set("Korr", brawn=13)
    assert table.act("Korr", "roll_stat", 6, **feat) == "Success"


def test_a_tie_loses_an_opposed_roll():
    table = Party(Korr=KORR).add("Bandit")
    sneak = {"stat": "stealth", "difficulty": "Opposed", "against": "perception"}
    assert table.act("Korr", "roll_stat", 5, **sneak) == "Failure"
    assert table.act("Korr", "roll_stat", 6, **sneak) == "Success"


def test_a_player_sees_only_a_spread_against_concealed_numbers():
    table = Party(Korr=KORR).add("Xenomorph", concealed=True)
    korr = table.seat("Korr")
    for action, values in ("roll_stat", {"difficulty": "Opposed"}), ("attack", {}):
        assert [bar.spread for bar in table.form(korr, action, **values).preview.odds] == [True]
        table.act("Korr", action, 6, **values)
        assert not [line for line in table.log(korr)[-1].lines if "beat" in line.text]


def test_the_referee_can_call_for_a_roll():
    table = Party(Korr=KORR)
    table.referee("Korr", "call_for_roll", stat="perception")
    entry = table.do(table.seat("Korr"), "answer_call", dice=[3])
    assert entry.told[0].line.verdict == "Success"


def test_a_cosmopolitan_rolls_once_for_each_language():
    table = Party(Hal={"upbringing": "Cosmopolitan"}, Korr=KORR)
    assert table.odds("Hal", "try_language") == [Fraction(1, 2)]
    table.act("Hal", "try_language", 3, language="Argon")
    table.act("Hal", "try_language", 4, language="Grey")
    assert table["Hal"].languages == {"Argon": False, "Grey": True}
    with pytest.raises(Breach, match="LP-26"):
        table.act("Hal", "try_language", 6, language="ARGON")
    with pytest.raises(Refused):
        table.act("Korr", "try_language", 6, language="Grey")


def test_a_trap_is_secret_until_it_is_spotted():
    table = Party(Korr=KORR)
    before = table.view(table.seat("Korr")).cards, table.log(table.seat("Korr"))
    table.do("gm", "set_trap", trap="Laser Trap")
    table.do("gm", "spot_trap", dice=[2])
    assert (table.view(table.seat("Korr")).cards, table.log(table.seat("Korr"))) == before
    table.do("gm", "spot_trap", dice=[3])
    assert table.scene(table.seat("Korr")).one(Trap)


@pytest.mark.parametrize(("trap", "hopeless"), [("Laser Trap", 0), ("Poison Gas", 6)])
def test_a_traps_rating_must_be_beaten(trap, hopeless):
    table = spotted(Party(Korr=KORR), trap)
    for skill in range(14):
        table.set("Korr", skill=skill)
        assert table.odds("Korr", "disarm") == [sixths(skill - hopeless)]


def test_a_failed_disarming_springs_the_trap_on_whom_the_referee_says():
    table = spotted(Party(Korr=KORR, Hal={}), "Laser Trap")
    assert table.act("Korr", "disarm", 3) == "Failure"
    table.do("gm", "name_victims")
    assert (table["Korr"].life, table["Hal"].life, table["Critter"].life) == (5, 3, 3)
    spotted(table, "Laser Trap")
    assert table.act("Korr", "disarm", 4) == "Success"
    assert not table.state.all(Trap)


def test_the_clever_spot_without_a_roll_but_still_roll_to_disarm():
    table = Party(Korr=KORR, Hal={"trait": "Clever"})
    table.do("gm", "set_trap", trap="Airlock")
    with pytest.raises(Breach, match="always spots"):
        table.do("gm", "spring_trap", victims="Hal")
    table.do("gm", "spot_trap", who="Hal", dice=[])
    assert table.odds("Hal", "disarm") == [0]


@pytest.mark.parametrize(
    ("trap", "how", "lives"),
    [
        ("Crushing Walls", {}, (2, 0)),
        ("Laser Trap", {}, (5, 3)),
        ("Poison Gas", {}, (5, 3)),
        ("Pit Trap", {}, (5, 4)),
        ("Pit Trap", {"spikes": True}, (4, 4)),
        ("Poison Needle", {}, (5, 4)),
    ],
)
def test_what_each_trap_does(trap, how, lives):
    table = Party(Korr=KORR, Hal={})
    sprung(table, trap, **how)
    assert (table["Korr"].life, table["Hal"].life) == lives


def test_poison_lowers_rolls_but_not_defence_for_an_hour_from_the_last_dose():
    table = Party(Korr=KORR).add("Soldier")
    sprung(table, "Poison Needle")
    table.wait(30, "minutes")
    sprung(table, "Poison Needle")
    table.wait(59, "minutes")
    assert table.odds("Korr", "roll_stat", stat="brawn") == [Fraction(1, 2)]
    assert table.act("Korr", "roll_stat", 3, stat="brawn") == "Failure"
    assert table.odds("Soldier", "attack") == [Fraction(5, 6)]
    assert "− 3 Poisoned" in table.form("gm", "start_fight").preview.notes[0]
    table.wait(1, "minutes")
    assert table.tags("Korr") == ()


@pytest.mark.parametrize(("answer", "tags"), [("perish", ("Dead",)), ("rescue", ())])
def test_an_airlock_gives_three_minutes_and_then_the_referee_decides(answer, tags):
    table = Party(Korr=KORR)
    sprung(table, "Airlock")
    table.wait(2, "minutes")
    with pytest.raises(HolotableError):
        table.do("gm", answer)
    table.wait(1, "minutes")
    table.do("gm", answer)
    assert table.tags("Korr") == tags
