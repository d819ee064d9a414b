import pytest

from holotable.engine.play import Breach
from holotable.games.gravity_sliders import GAME
from holotable.games.gravity_sliders.missions import Briefing
from holotable.games.gravity_sliders.traps import LaidTrap
from tests.engine.crew import ANN, BO, everything_sent, named, verdict
from tests.games.gravity_sliders.team import earn_points, health, points, team, up


def test_a_skill_turns_real_trouble_to_normal_and_gives_the_gm_a_point():
    table = team()
    entry = table.do(ANN, "act", using="smarts", difficulty="trouble", skill=1, dice=[3])
    assert (verdict(entry), points(table)) == ("Success", 1)


def test_a_skill_and_aid_together_make_real_trouble_a_piece_of_cake():
    table = team()
    table.do(BO, "aid", how="covering fire")
    entry = table.do(ANN, "act", difficulty="trouble", skill="I hate bugs", dice=[2, 7])
    assert (verdict(entry), points(table), named(table, "Sarge").aid) == ("Success", 1, {})


def test_a_spend_that_gains_nothing_is_refused_and_spare_aid_is_kept():
    table = team()
    table.do(BO, "aid")
    with pytest.raises(Breach, match="GS-2"):
        table.do(ANN, "act", difficulty="cake", skill=1)
    with pytest.raises(Breach, match="GS-2"):
        table.do(ANN, "act", skill=1, aid="Doc")
    table.do(ANN, "act", skill=1)
    assert named(table, "Sarge").aid


def test_a_blank_slot_is_filled_as_it_is_used_and_works_once_a_night():
    table = team()
    table.do(BO, "act", skill=1, phrase="I know all about moss")
    with pytest.raises(Breach, match="next game night"):
        table.do(BO, "act", skill="I know all about moss")
    with pytest.raises(Breach, match="fixed"):
        table.do(BO, "fill_skill", slot=1, phrase="I hate moss")
    table.do("gm", "new_night")
    assert points(table) == 0
    table.do(BO, "act", skill="I know all about moss")


def test_an_env_suit_eases_only_rolls_against_the_environment():
    table = team(finds=["Env Suit", "Alien Armour"])
    table.do("gm", "endanger", on="Sarge", danger="Bullets")
    table.do(ANN, "defend", dice=[9])
    table.do("gm", "endanger", on="Sarge", danger="Environment", damage=2)
    table.do(ANN, "defend", dice=[1, 1])
    assert (health(table, "Sarge"), points(table)) == (4, 0)


def test_a_medics_kit_heals_three_up_to_the_maximum_and_keeps_its_count_when_handed_over():
    table = team("Alien Leader")
    table.do("gm", "attack", on="Alien Leader", target="Doc")
    table.do(BO, "defend", dice=[4])
    table.do(BO, "heal", patient="Doc")
    table.do(BO, "give", item="Med Kit", to="Sarge")
    assert (health(table, "Doc"), named(table, "Sarge").item("Med Kit").left) == (6, 4)
    table.do("gm", "restock")
    assert named(table, "Sarge").item("Med Kit").left == 3


def test_a_briefing_rerolls_repeats_and_keeps_the_rest_for_the_gm():
    table = team()
    table.do("gm", "brief", about="Planet", dice=[2, 2, 5, 1])
    entries = GAME.book.briefings[0].entries
    assert table.scene(ANN).one(Briefing).told == (entries[1], entries[4], entries[0])
    assert entries[2] in everything_sent(table, "gm")
    assert entries[2] not in everything_sent(table, ANN)


def test_a_briefing_can_be_part_picked_and_part_rolled():
    table, entries = team(), GAME.book.briefings[1].entries
    table.do("gm", "brief", about="Mission", picks=entries[:2], dice=[1, 6])
    assert table.state.one(Briefing).told == (*entries[:2], entries[5])


def test_a_mine_stays_secret_until_it_is_spotted():
    table = team()
    table.do("gm", "lay_trap")
    table.do("gm", "call_to_spot", who="Sarge")
    assert table.state.one(LaidTrap).id not in str(table.scene(ANN).pieces)
    table.do(ANN, "answer_call", dice=[4])
    assert "Mine" not in everything_sent(table, ANN)
    table.do("gm", "call_to_spot", who="Doc")
    table.do(BO, "answer_call", dice=[5])
    assert verdict(table.do(ANN, "disarm", dice=[5, 1])) == "Disarmed"
    assert not table.state.all(LaidTrap)


def test_a_botched_disarming_deals_six_through_a_vest_and_five_through_alien_armour():
    table = team(finds=["Alien Armour"])
    for seat in (ANN, BO):
        table.do("gm", "lay_trap")
        table.do("gm", "show_trap")
        table.do(seat, "disarm", dice=[3, 6])
    assert (health(table, "Sarge"), health(table, "Doc"), table.state.all(LaidTrap)) == (1, 0, [])


def test_walking_into_a_mine_gives_a_defence_only_if_the_gm_allows_one():
    table = team()
    for victim, defence in (("Sarge", False), ("Doc", True)):
        table.do("gm", "lay_trap")
        table.do("gm", "spring_trap", victim=victim, defence=defence)
    table.do(BO, "defend", dice=[5])
    assert (health(table, "Sarge"), health(table, "Doc")) == (0, 6)


def test_a_gm_action_costs_a_point():
    table = team()
    with pytest.raises(Breach, match="GS-38"):
        table.do("gm", "twist", twist="Of course he’s here!")
    table.do(ANN, "act", skill=1)
    table.do("gm", "twist", twist="Of course he’s here!")
    assert points(table) == 0


def test_an_emptied_weapon_needs_the_right_refill():
    table = team("Alien Thug", finds=["Energy Cell"])
    earn_points(table, 1)
    table.do("gm", "twist", twist="Weren’t you counting?", who="Sarge", weapon="SMG")
    with pytest.raises(Breach, match="is empty"):
        table.do(ANN, "attack", weapon="SMG")
    with pytest.raises(Breach, match="Spare Ammo"):
        table.do(ANN, "reload")
    table.do("gm", "issue", on="Sarge", gear="Spare Ammo")
    table.do(ANN, "reload")
    sarge = named(table, "Sarge")
    assert (sarge.item("SMG").fault, sarge.item("Spare Ammo").spent) == ("", True)


def test_a_repair_kit_mends_earth_gear_only():
    table = team(finds=["Repair Kit", "Alien Staff"])
    for item in ("SMG", "Alien Staff"):
        table.do("gm", "mark_gear", on="Sarge", item=item, state="damaged")
    with pytest.raises(Breach, match="GS-31"):
        table.do(ANN, "repair", item="Alien Staff")
    table.do(ANN, "repair", item="SMG")
    assert not named(table, "Sarge").item("SMG").damaged


def test_gm_actions_bring_people_into_a_fight_and_turn_them():
    table = team("Alien Leader")
    earn_points(table, 3)
    table.do("gm", "start_fight")
    table.do("gm", "twist", twist="Stop, or my mom will shoot!")
    assert up(table) == ["Sarge", "Doc", "Civilian"]
    table.do("gm", "twist", twist="Curse your inevitable betrayal!")
    table.do("gm", "twist", twist="Surprise Attack!", who="Doc")
    table.do(ANN, "end_turn")
    table.do(BO, "end_turn")
    assert (up(table), health(table, "Doc")) == (["Alien Leader", "Civilian", "Alien Thug"], 6)


def test_a_beaten_leader_can_be_stripped_of_its_armour():
    table = team("Alien Leader")
    table.do("gm", "endanger", on="Alien Leader", danger="Explosion", damage=7)
    table.do("gm", "give", on="Alien Leader", item="Alien Armour", to="Doc")
    assert [named(table, name).armour("melee") for name in ("Doc", "Alien Leader")] == [1, 0]


def test_restocking_makes_good_earth_gear_and_health_but_not_alien_charges():
    table = team("Alien Thug", finds=["Grenade", "EM Field Gen"])
    table.do(ANN, "attack", weapon="Grenade", dice=[1])
    table.do(ANN, "count", item="Rations")
    for stuns in (True, False):
        table.do("gm", "endanger", on="Sarge", danger="Bullets", stuns=stuns, defence="none")
    table.do("gm", "restock")
    sarge = named(table, "Sarge")
    left = [sarge.item(name).left for name in ("Grenade", "Rations", "EM Field Gen")]
    assert (left, sarge.health) == ([1, 1, 2], 6)
    table.do(ANN, "choose_reward", reward="New gear", gear="Radio")
    table.do(BO, "choose_reward", reward="New number", number=9)
    assert (named(table, "Sarge").item("Radio").name, named(table, "Doc").number) == ("Radio", 9)


def test_major_rewards_leave_a_legal_character():
    table = team()
    choices = [{"reward": "More Health"}, {"reward": "Extra skill slot"}]
    for choice in (*choices, {"reward": "Improved skill", "slot": 1}):
        table.do("gm", "give_reward", on="Sarge", tier="major")
        table.do(ANN, "choose_reward", **choice)
    sarge = named(table, "Sarge")
    assert (sarge.health, sarge.max_health) == (8, 8)
    assert [skill.uses for skill in sarge.skills] == [2, 1, 1, 1, 1]
    assert not list(sarge.problems(GAME.book))
    table.do("gm", "give_reward", on="Sarge", tier="major")
    with pytest.raises(Breach, match="only once"):
        table.do(ANN, "choose_reward", reward="Improved skill", slot=1)


def test_the_gm_can_make_a_creature_of_their_own():
    table = team()
    table.do("gm", "make_npc", name="Ooze", health=9, armour=True, attack="Slam", damage=2)
    table.do(ANN, "attack", dice=[5])
    table.do("gm", "attack", on="Ooze", target="Doc")
    table.do(BO, "take_hit")
    assert (health(table, "Ooze"), health(table, "Doc")) == (7, 4)
