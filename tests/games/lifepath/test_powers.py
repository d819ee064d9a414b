from fractions import Fraction

import pytest

from holotable.engine.decisions import Waiting
from holotable.engine.play import Breach
from holotable.games.lifepath import GAME
from tests.games.lifepath.party import KORR, VEX, Party

ANDROID = {"ancestry": "Android"}


def vex(*powers, **others):
    return Party(Vex=VEX | {"powers": powers}, **others)


def test_a_mind_blast_costs_nothing():
    table = vex("Light").add("Dark Psion")
    assert table.act("Vex", "use", 2) == "Miss"
    assert table.act("Vex", "use", 3) == "Hit"
    assert (table["Dark Psion"].life, table["Vex"].uses) == (8, 5)


def test_one_die_is_compared_with_everyone_in_an_explosion():
    table = Party(Hal={}).add("Dark Psion", "Xenomorph")
    boom = {"using": "Lightning explosion"}
    assert table.odds("Dark Psion", "cast", **boom) == [Fraction(5, 6)], "to hit both"
    assert table.act("Dark Psion", "cast", 1, **boom) == "Hits 1 of 2"
    assert [table[name].life for name in ("Hal", "Xenomorph", "Dark Psion")] == [1, 6, 10]
    assert table["Dark Psion"].uses == 7


def test_an_arc_takes_three_targets_at_most():
    table = Party().add("Dark Psion").add("Critter", count=4)
    critters = ["Critter", "Critter 2", "Critter 3", "Critter 4"]
    with pytest.raises(Breach, match="up to 3"):
        table.act("Dark Psion", "cast", 6, using="Lightning arc", targets=critters)
    table.act("Dark Psion", "cast", 6, using="Lightning arc", targets=critters[1:])
    assert [table[name].life for name in critters] == [3, 2, 2, 2]


def test_soldier_and_reckless_raise_psionic_damage():
    table = Party(Korr=KORR).add("Giant Critter")
    table.referee("Korr", "level_up", career="Psion", powers="Lightning blast")
    table.act("Korr", "cast", 6)
    table.act("Korr", "use", 6)
    assert table["Giant Critter"].life == 18 - 5 - 5


def test_uses_are_spent_even_on_a_miss_and_return_with_an_hours_rest():
    table = vex("Lightning blast").add("Xenomorph")
    for _ in range(5):
        assert table.act("Vex", "cast", 6) == "Miss"
    table.wait(2, "hours")
    with pytest.raises(Breach, match="costs 1 use, with 0 left"):
        table.act("Vex", "cast", 6)
    table.do("gm", "rest")
    assert table["Vex"].uses == 5


@pytest.mark.parametrize("power", GAME.book.powers, ids=lambda power: power.name)
def test_every_power_costs_its_level_and_lasts_its_time(power):
    table = Party(Korr=KORR).add("Dark Psion")
    if power.deed.dampens:
        table.act("Dark Psion", "cast", using="Light")
        table.set("Dark Psion", power_uses=10)
    table.referee("Dark Psion", "cast", using=power.name)
    assert table["Dark Psion"].uses == 10 - power.level
    lasting = []
    for amount, unit in (59, "seconds"), (1, "seconds"), (58, "minutes"), (1, "minutes"):
        table.wait(amount, unit)
        lasting.append(bool(table.tags("Korr") + table.tags("Dark Psion")))
    assert sum(lasting) == next((n for n, names in LASTING.items() if power.name in names), 0)


LASTING = {
    1: {"Influence", "Mass influence", "Mind control", "Invisibility", "Levitate", "Fly"}
    | {"Forceshield", "Invulnerability"},
    3: {"Light", "Telepathy"},
    4: {"Disguise", "Shapechange", "Polymorph", "Illusion"},
}


def test_a_minute_is_ten_rounds_and_casting_again_restarts_it():
    table = vex("Levitate").add("Critter").fight("Vex", "Critter")
    afloat = []
    for round in range(12):
        table.act("Vex", "cast" if round < 2 else "end_turn")
        afloat.append(table.tags("Vex") == ("Levitating",))
        table.act("Critter", "end_turn")
    assert afloat == [True] * 11 + [False]


def test_invulnerability_stops_even_a_trap():
    table = Party().add("Dark Psion")
    table.act("Dark Psion", "cast", using="Invulnerability")
    table.do("gm", "set_trap", trap="Crushing Walls")
    table.do("gm", "spring_trap", victims="Dark Psion")
    assert table["Dark Psion"].life == 10


def test_an_android_ignores_what_is_mental_and_nothing_else():
    table = vex("Influence", "Telepathy", "Lightning blast", Bot=ANDROID)
    assert table.odds("Vex", "use") == [0]
    assert table.act("Vex", "use", 6) == "Miss"
    table.act("Vex", "cast", 6, using="Influence")
    table.act("Vex", "cast", using="Telepathy")
    assert (table["Bot"].life, table.tags("Bot")) == (4, ())
    table.act("Vex", "cast", 6, using="Lightning blast")
    assert table["Bot"].life == 2


def test_the_willing_need_no_roll_and_only_the_referee_speaks_for_a_foe():
    table = vex("Telepathy", Korr=KORR).add("Assassin")
    table.act("Vex", "cast", target="Korr")
    with pytest.raises(Breach, match="LP-28"):
        table.act("Vex", "cast", target="Assassin", willing="Assassin")
    assert table.act("Vex", "cast", 2, target="Assassin") == "Failure"
    assert (table.tags("Korr"), table.tags("Assassin")) == (("Mind-linked",), ())


@pytest.mark.parametrize("concealed", [False, True])
def test_a_dampener_is_opposed_by_the_caster_not_the_bearer(concealed):
    table = vex("Psionic dampener", Korr=KORR).add("Dark Psion", concealed=concealed)
    with pytest.raises(Breach, match="no psionic effect"):
        table.act("Vex", "cast")
    table.act("Dark Psion", "cast", 6, using="Mind control", target="Korr")
    table.act("Dark Psion", "cast", using="Forceshield")
    with pytest.raises(Breach, match="someone else caused"):
        table.act("Korr", "end_condition")
    table.set("Dark Psion", psionics=7)
    for target in ("Korr", "Dark Psion"):
        assert table.act("Vex", "cast", 5, target=target) == "Failure"
        assert table.act("Vex", "cast", 6, target=target) == "Success"
        assert table.tags(target) == ()


def test_a_caster_can_drop_a_disguise():
    table = vex("Disguise")
    table.act("Vex", "cast", detail="a customs officer")
    table.act("Vex", "end_condition")
    assert table.tags("Vex") == ()


def test_a_meld_that_works_earns_an_answer():
    table = Party(Sar={"ancestry": "Scholarite"}).add("Bandit")
    table.act("Sar", "use", 4)
    assert not table.state.all(Waiting)
    table.act("Sar", "use", 5)
    assert table.do("gm", "answer", answer="Fear").told[0].line.text == "The answer: Fear"


def test_a_reptilian_agent_has_two_hourly_ways_to_vanish():
    table = Party(Sly={"ancestry": "Reptilian", "career": "Agent"}).add("Bandit")
    table.act("Sly", "use", using="Camouflage")
    table.act("Sly", "attack", 1)
    assert table.tags("Sly") == ("Camouflaged",)
    table.wait(1, "minutes")
    table.act("Sly", "use", using="Vanish")
    assert table.tags("Sly") == ("Unseen",)
    with pytest.raises(Breach, match="59 minutes"):
        table.act("Sly", "use", using="Camouflage")
    table.wait(59, "minutes")
    table.act("Sly", "use", using="Camouflage")


@pytest.mark.parametrize("power", ["Lightning explosion", "Lightning arc"])
def test_the_hidden_are_caught_only_if_the_referee_names_them(power):
    table = Party(Hal={}).add("Dark Psion").add("Assassin", hidden=1, side="Crew")
    table.act("Dark Psion", "cast", 1, using=power)
    assert table["Assassin (hidden)"].life == 6 > table["Hal"].life


def test_an_ally_resists_influence_unless_said_to_be_willing():
    table = vex("Influence", Korr=KORR)
    assert table.act("Vex", "cast", 1, target="Korr") == "Failure"
    table.act("Vex", "cast", target="Korr", willing=["Korr"])
    assert table.tags("Korr") == ("Befriended",)
