from collections import Counter
from copy import copy
from fractions import Fraction
from itertools import product

import pytest

from holotable.engine.decisions import Waiting
from holotable.engine.parts.clock import now
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import Refused
from holotable.engine.play import Breach
from tests.games.lifepath.party import KORR, VEX, Party

KNIGHT = {"career": "Star Knight"}


def order(table):
    return [table.state.pieces[place.who].name for place in table.state.one(Fight).places]


def up(table):
    return [table.state.pieces[who].name for who in table.state.one(Fight).up(table.state)]


def test_agility_three_needs_a_four_to_shoot_a_bandit():
    table = Party(Hal={}).add("Bandit")
    assert table["Hal"].stat("agility") == 3
    assert table.act("Hal", "attack", 3, using="Ranged") == "Miss"
    assert table.act("Hal", "attack", 4, using="Ranged") == "Hit"
    assert table["Bandit"].life == 3


def test_a_reckless_soldiers_laser_sword_deals_five():
    table = Party(Korr=KORR).add("Xenomorph")
    table.referee("Korr", "give_treasure", treasure="Laser sword")
    assert table.act("Korr", "attack", 5, using="Laser sword") == "Miss"
    assert table.act("Korr", "attack", 6, using="Laser sword") == "Hit"
    assert table["Xenomorph"].life == 1


def test_a_forceshield_halves_each_hit_and_rounds_down():
    table = Party(Korr=KORR).add("Dark Psion", "Assassin")
    table.referee("Korr", "give_treasure", treasure="Laser sword")
    table.act("Dark Psion", "cast", using="Forceshield")
    lives = []
    for attacker in ("Korr", "Assassin", "Assassin"):
        table.act(attacker, "attack", 6, target="Dark Psion")
        lives.append(table["Dark Psion"].life)
    assert lives == [8, 7, 7]


def test_the_reckless_are_easier_to_hit():
    table = Party(Korr=KORR).add("Bandit")
    assert table.odds("Bandit", "attack", using="Ranged") == [Fraction(2, 3)]
    assert table.act("Bandit", "attack", 3, using="Ranged") == "Hit"


def test_every_monster_deals_one():
    table = Party(Korr=KORR).add("Giant Critter", "Soldier")
    table.act("Giant Critter", "attack", 1, target="Korr")
    table.act("Soldier", "attack", 6, target="Korr")
    assert table["Korr"].life == 4


def test_an_assassins_opener_is_lost_on_a_miss_and_returns_for_the_next_fight():
    table = Party().add("Assassin", "Xenomorph").fight("Assassin", "Xenomorph")
    table.act("Assassin", "attack", 1)
    table.act("Xenomorph", "end_turn")
    table.act("Assassin", "attack", 6)
    assert table["Xenomorph"].life == 5
    table.do("gm", "end_fight")
    table.fight("Assassin", "Xenomorph").act("Assassin", "attack", 6)
    assert table["Xenomorph"].life == 3


@pytest.mark.parametrize(
    ("ambush", "expected"),
    [
        (True, ["Hal", "Korr", "Bandit", "Xenomorph"]),
        (False, ["Hal", "Korr", "Xenomorph", "Bandit"]),
    ],
)
def test_the_angry_lead_then_the_instigator_and_ambushers(ambush, expected):
    table = Party(Korr=KORR, Hal={"trait": "Angry"}).add("Bandit", "Xenomorph")
    table.do("gm", "start_fight", instigator="Korr", ambush=ambush, dice=[3, 1, 2, 6])
    assert order(table) == expected


def test_ties_go_to_the_higher_stat_then_players_then_the_referees_list():
    table = Party(Korr=KORR).add("Critter", "Big Critter", "Gobber")
    fighters = ["Big Critter", "Critter", "Korr", "Gobber"]
    table.do("gm", "start_fight", fighters=fighters, dice=[2, 2, 2, 1])
    assert order(table) == ["Gobber", "Korr", "Big Critter", "Critter"]


def test_the_odds_of_going_first_count_every_fall_of_the_dice():
    table, firsts = Party(Korr=KORR).add("Critter", "Gobber"), Counter()
    (bar,) = table.form("gm", "start_fight").preview.odds
    for faces in product(range(1, 7), repeat=3):
        copied = copy(table)
        copied.entries = list(table.entries)
        copied.do("gm", "start_fight", dice=list(faces))
        firsts[copied[order(copied)[0]].side] += Fraction(1, 216)
    assert {chance.label: chance.share for chance in bar.chances} == firsts


def test_a_latecomer_rolls_the_same_stat():
    table = Party(Korr=KORR).add("Soldier")
    table.do("gm", "start_fight", stat="perception", dice=[3, 3])
    table.add("Critter").act("Critter", "join_fight", 2)
    assert order(table) == ["Critter", "Korr", "Soldier"]


def test_a_turn_is_one_action_and_a_round_is_six_seconds():
    table = Party(Korr=KORR).add("Giant Critter").fight("Korr", "Giant Critter")
    table.act("Korr", "roll_stat", 1, stat="skill", as_action=False)
    table.act("Korr", "roll_stat", 1, stat="skill")
    with pytest.raises(Breach, match="has had a turn"):
        table.act("Korr", "attack", 6)
    table.referee("Korr", "attack", dice=[6], override="Heroic surge")
    table.act("Giant Critter", "attack", 1)
    assert (up(table), now(table.state)) == (["Korr"], 6)


@pytest.mark.parametrize(("trait", "speed"), [("Quiet", 30), ("Athletic", 60)])
def test_a_move_can_be_split_around_the_action(trait, speed):
    table = Party(Hal={"trait": trait}).add("Soldier").fight("Hal", "Soldier")
    table.act("Hal", "move", feet=speed - 10)
    table.act("Hal", "attack", 1)
    table.act("Hal", "move", feet=10)
    with pytest.raises(Breach, match=f"{speed} feet"):
        table.act("Hal", "move", feet=1)
    table.act("Soldier", "end_turn")
    table.act("Hal", "move", feet=speed)


def test_the_unconscious_lose_their_turns_until_healed():
    table = Party(Doc={"career": "Medic"}, Hal={}).add("Soldier").fight("Soldier", "Hal", "Doc")
    table.set("Hal", life=1)
    table.act("Soldier", "attack", 6, target="Hal")
    assert (table.tags("Hal"), up(table)) == (("Unconscious",), ["Doc"])
    with pytest.raises(Breach, match="unconscious"):
        table.act("Hal", "roll_stat", 6)
    table.act("Doc", "use", target="Hal")
    assert up(table) == ["Hal"]


def test_only_the_referee_declares_death_and_a_night_restores_the_living():
    table = Party(Doc={"career": "Medic"}, Hal={})
    for name in ("Doc", "Hal"):
        table.referee(name, "hurt_or_heal", amount=9)
    table.referee("Hal", "rule_on_death")
    table.do("gm", "rest", length="hour")
    assert table["Doc"].life == 0
    table.do("gm", "rest", length="night")
    assert (table["Doc"].life, table["Hal"].life) == (4, 0)
    with pytest.raises(Breach):
        table.act("Doc", "use", target="Hal")


def test_bravery_lifts_allies_once_in_round_one_while_conscious():
    brave = {"trait": "Brave"}
    table = Party(Hal={}, Ila=brave, Jo=brave).add("Bandit")
    shot = {"using": "Ranged", "target": "Bandit"}
    assert table.odds("Hal", "attack", **shot) == [Fraction(1, 2)]
    table.fight("Hal", "Ila", "Jo", "Bandit", ambush=False)
    assert table.odds("Hal", "attack", **shot) == [Fraction(2, 3)]
    assert table.odds("Bandit", "attack", using="Ranged", target="Hal") == [Fraction(1, 2)]
    table.set("Jo", life=0)
    assert table.odds("Ila", "attack", **shot) == [Fraction(1, 2)]
    assert table.act("Hal", "attack", 3, **shot) == "Hit"
    table.act("Ila", "end_turn")
    table.act("Bandit", "end_turn")
    assert table.odds("Hal", "attack", **shot) == [Fraction(1, 2)]


def test_a_commander_trades_one_action_for_two_that_cost_no_turns():
    boss = {"career": "Commander"}
    table = Party(Ada=boss, Ben=boss, Korr=KORR).add("Giant Critter")
    table.fight("Ada", "Giant Critter", "Korr", "Ben")
    for targets, refusal in ("Ada,Ben", "no choice"), ("Giant Critter", "conscious allies"):
        with pytest.raises(Refused, match=refusal):
            table.act("Ada", "use", targets=targets)
    table.act("Ada", "use", targets="Ben,Korr")
    for name, action, refusal in (
        ("Giant Critter", "end_turn", "open decision"),
        ("Ben", "use", "cannot be another command"),
        ("Korr", "move", "open decision"),
    ):
        with pytest.raises(Breach, match=refusal):
            table.act(name, action)
    table.act("Korr", "attack", 6, target="Giant Critter")
    table.do(table.seat("Ben"), "pass_up")
    table.act("Giant Critter", "end_turn")
    assert (table["Giant Critter"].life, up(table)) == (15, ["Korr"])


@pytest.mark.parametrize("limit", ["none", "hourly"])
def test_a_medic_heals_one_as_often_as_the_table_allows(limit):
    table = Party(Doc={"career": "Medic"}, Korr=KORR)
    table.do("gm", "set_options", medic_limit=limit)
    table.set("Korr", life=4)
    table.set("Doc", life=3)
    table.act("Doc", "use", target="Korr")
    table.act("Doc", "use", target="Doc")
    if limit == "hourly":
        with pytest.raises(Breach, match="1 hour"):
            table.act("Doc", "use", target="Korr")
        table.wait(1, "hours")
    table.act("Doc", "use", target="Korr")
    assert (table["Doc"].life, table["Korr"].life) == (4, 6)
    with pytest.raises(Breach, match="unhurt"):
        table.act("Doc", "use", target="Korr")


def test_a_star_knight_reflects_one_shot_between_turns_for_its_full_damage():
    table = Party(Ila=KNIGHT).add("Assassin", "Soldier").fight("Assassin", "Soldier", "Ila")
    shot = {"using": "Ranged", "target": "Ila"}
    table.act("Assassin", "attack", 6, **shot)
    table.do(table.seat("Ila"), "reflect")
    table.act("Soldier", "attack", 6, **shot)
    assert (table["Assassin"].life, table["Ila"].life) == (4, 3)
    table.act("Ila", "end_turn")
    table.act("Assassin", "attack", 6, **shot)
    table.do(table.seat("Ila"), "take_hit")
    table.act("Soldier", "attack", 6, **shot)
    table.do(table.seat("Ila"), "reflect")
    assert (table["Soldier"].life, table["Ila"].life) == (3, 2)


def test_blades_powers_and_reflected_shots_are_not_reflected():
    table = Party(Ila=KNIGHT, Jo=KNIGHT).add("Dark Psion")
    table.act("Dark Psion", "cast", 6, using="Lightning blast", target="Ila")
    table.act("Jo", "attack", 6, using="Ranged", target="Ila")
    table.do(table.seat("Ila"), "reflect")
    table.set("Jo", brawn=9)
    table.act("Jo", "attack", 6, using="Melee", target="Ila")
    assert (table["Ila"].life, table["Jo"].life, table.state.all(Waiting)) == (1, 3, [])


@pytest.mark.parametrize("turns", [("Imp", "Soldier"), ("Soldier", "Imp", "Hal")])
def test_a_taunt_marks_a_foe_through_its_next_turn(turns):
    table = Party(Hal={}, Imp={"trait": "Mischievous"}).add("Soldier").fight(*turns)
    while up(table) != ["Imp"]:
        table.act(*up(table), "end_turn")
    table.act("Imp", "use", target="Soldier")
    while up(table) != ["Soldier"]:
        table.act(*up(table), "end_turn")
    assert table.form("gm", "attack", on="Soldier").values["target"] == table["Imp"].id
    for _ in turns:
        table.act(*up(table), "end_turn")
    assert table.tags("Soldier") == ()


def test_a_hidden_foe_is_revealed_by_attacking_but_not_by_shielding_itself():
    table = Party(Vex=VEX).add("Dark Psion", hidden=1)
    heard = table.log(table.seat("Vex"))
    table.act("Dark Psion (hidden)", "cast", using="Forceshield")
    assert table.log(table.seat("Vex")) == heard
    table.act("Dark Psion (hidden)", "attack", 1)
    assert not table["Dark Psion"].hidden


def test_the_last_in_a_round_can_move_after_acting_until_the_next_has_acted():
    table = Party(Hal={}).add("Soldier").fight("Soldier", "Hal")
    with pytest.raises(Breach, match="must go first"):
        table.act("Hal", "move", feet=10)
    table.act("Soldier", "end_turn")
    table.act("Hal", "attack", 1)
    table.act("Hal", "move", feet=10)
    assert table["Hal"].moved == 10
