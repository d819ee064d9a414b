from fractions import Fraction

import pytest

from holotable.engine.play import Breach
from tests.games.lifepath.party import KORR, VEX, Party


def give(table, name, treasure, /, **how):
    table.referee(name, "give_treasure", treasure=treasure, **how)


def life(creature):
    return creature.life, creature.max_life


def test_buying_is_a_resources_roll_and_the_referee_confirms_a_seller():
    table = Party(Korr=KORR)
    assert table.odds("Korr", "buy") == [Fraction(1, 6)]
    assert table.odds("Korr", "buy", rarity="Herculean") == [0]
    assert table.act("Korr", "buy", 5, item="Rope") == "Failure"
    table.act("Korr", "buy", 6, item="Starship")
    table.do("gm", "no_seller")
    table.act("Korr", "buy", 6, item="medpack")
    table.do("gm", "sell")
    assert [item.name for item in table["Korr"].gear] == ["Medpack"]
    assert table["Korr"].stat("resources") == 1


def test_an_upgraded_weapon_is_as_the_referee_makes_it():
    table = Party(Hal={}).add("Giant Critter")
    give(table, "Hal", "Upgraded weapon", strength=4, name="Rail gun")
    give(table, "Hal", "Upgraded weapon", style="Melee")
    assert table.odds("Hal", "attack", using="Upgraded weapon") == [Fraction(1, 3)]
    table.act("Hal", "attack", 3)
    assert table["Giant Critter"].life == 14


def test_only_the_best_armour_counts_and_dressing_does_not_heal():
    table = Party(Hal={})
    give(table, "Hal", "Special armor")
    give(table, "Hal", "Special armor", strength=3)
    assert life(table["Hal"]) == (7, 7)
    table.act("Hal", "handle_item", item="Special armor 2")
    assert life(table["Hal"]) == (6, 6)
    table.act("Hal", "handle_item", item="Special armor 2")
    assert life(table["Hal"]) == (6, 7)


def test_a_gadget_works_once_a_day_whoever_holds_it():
    table = Party(Korr=KORR, Vex=VEX).add("Giant Critter")
    give(table, "Korr", "Gadget", power="Lightning explosion")
    assert table.odds("Korr", "use", targets="Giant Critter") == [Fraction(1, 6)]
    table.act("Korr", "use", 1)
    zap = {"using": "Gadget: Lightning explosion", "targets": "Giant Critter"}
    table.act("Korr", "handle_item", how="hand over", to="Vex")
    with pytest.raises(Breach, match="1 day"):
        table.act("Vex", "use", 1, **zap)
    table.wait(24, "hours")
    table.act("Vex", "use", 1, **zap)
    assert (table["Giant Critter"].life, table["Vex"].uses, table["Korr"].gear) == (15, 5, ())


def test_a_medpack_heals_one_and_is_gone_whatever_limits_medics():
    table = Party(Korr=KORR)
    table.do("gm", "set_options", medic_limit="hourly")
    table.set("Korr", life=1)
    for _ in range(2):
        give(table, "Korr", "Medpack")
        table.act("Korr", "use")
    assert (table["Korr"].life, table["Korr"].gear) == (3, ())


def test_one_psi_crystal_adds_a_slot_and_losing_it_suspends_the_newest_power():
    table = Party(Hal={"powers": "Light"})
    give(table, "Hal", "Psi-crystal")
    give(table, "Hal", "Psi-crystal")
    assert (table["Hal"].stat("psionics"), table["Hal"].uses) == (2, 2)
    table.act("Hal", "learn", powers="Levitate")
    for crystal in ("Psi-crystal", "Psi-crystal 2"):
        table.act("Hal", "handle_item", item=crystal, how="drop")
    with pytest.raises(Breach, match="suspended"):
        table.act("Hal", "cast", using="Levitate")
    table.act("Hal", "cast", using="Light")


def test_armor_does_not_wake_the_unconscious():
    table = Party(Korr=KORR)
    table.set("Korr", life=0)
    give(table, "Korr", "Special armor")
    assert life(table["Korr"]) == (0, 8)


def test_amending_a_purchase_keeps_the_referees_refusal_to_sell():
    table = Party(Korr=KORR)
    asked = table.do(table.seat("Korr"), "buy", item="Psi-crystal", dice=[6])
    table.do("gm", "no_seller")
    table.do("gm", "amend", revision=asked.revision)
    assert table["Korr"].gear == ()
