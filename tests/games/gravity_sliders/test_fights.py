import pytest

from holotable.engine.decisions import Waiting
from holotable.engine.play import Breach
from holotable.games.gravity_sliders.firefight import metres
from tests.engine.crew import ANN, BO, everything_sent, heard, named, verdict
from tests.games.gravity_sliders.team import earn_points, health, points, team, up


def apart(table, one, other):
    return metres(table.state, named(table, one), named(table, other))


def test_a_soldiers_smg_hurts_the_leader_and_a_plain_pistol_cannot():
    table = team("Alien Leader")
    table.do(ANN, "attack", weapon="SMG", dice=[5, 8])
    assert health(table, "Alien Leader") == 4
    assert verdict(table.do(BO, "attack", weapon="Pistol", dice=[10, 10])) == "Hit"
    assert health(table, "Alien Leader") == 4
    assert not [line for line in heard(table, ANN) if "Health" in line or "armour" in line]


def test_a_player_sees_exact_odds_against_a_concealed_foes_defense():
    odds = team("Alien Leader", "Civilian").form
    shares = (
        odds(ANN, "attack", target=foe).preview.odds[0] for foe in ("Alien Leader", "Civilian")
    )
    assert [100 * bar.chances[-1].share for bar in shares] == [36, 84]


@pytest.mark.parametrize(
    ("foe", "face", "left"),
    [("Alien Leader", 4, 4), ("Alien creature", 1, 5), ("Alien Thug", 5, 6)],
)
def test_an_enemys_attack_is_the_players_defence_roll_and_a_vest_stops_only_shots(foe, face, left):
    table = team(foe)
    assert not table.do("gm", "attack", on=foe, target="Doc").moves[0].throws
    table.do(BO, "defend", dice=[face])
    assert health(table, "Doc") == left


def test_the_gm_can_ask_for_a_harder_defence_with_smarts():
    table = team("Alien Thug")
    table.do("gm", "attack", on="Alien Thug", target="Doc", using="smarts", difficulty="trouble")
    assert verdict(table.do(BO, "defend", dice=[5, 6])) == "Takes the hit"


def test_one_npc_attacks_another_with_its_stat():
    table = team("Alien Thug", "Alien creature")
    table.do("gm", "attack", on="Alien Thug", target="Alien creature", dice=[2, 2])
    assert "Alien creature is defeated." in heard(table, ANN)


def test_a_teammate_who_is_hit_may_still_defend():
    table = team()
    table.do(ANN, "attack", target="Doc", dice=[5])
    table.do(BO, "defend", dice=[4])
    assert health(table, "Doc") == 4


def test_armour_does_not_stack_and_fails_when_damaged():
    table = team("Alien Thug", finds=["Alien Armour", "Bullet-proof Vest"])
    table.do("gm", "mark_gear", on="Doc", item="Bullet-proof Vest", state="damaged")
    for seat, name in ((ANN, "Sarge"), (BO, "Doc")):
        table.do("gm", "attack", on="Alien Thug", target=name)
        table.do(seat, "take_hit")
    assert (health(table, "Sarge"), health(table, "Doc")) == (4, 3)


def test_a_whole_side_acts_in_any_order_and_then_the_other():
    table = team("Alien Thug")
    table.do("gm", "start_fight")
    with pytest.raises(Breach, match="not Alien Thug’s turn"):
        table.do("gm", "attack", on="Alien Thug")
    table.do(BO, "end_turn")
    assert up(table) == ["Sarge"]
    table.do(ANN, "act", using="smarts")
    assert up(table) == ["Alien Thug"]


def test_the_sides_can_alternate_with_leftovers_last():
    table = team("Alien Thug", "Civilian", "Alien creature", "Alien Leader")
    table.do("gm", "set_options", turn_order="alternate")
    table.do("gm", "start_fight", first="enemies")
    order = []
    for _ in range(7):
        order.append(up(table)[-1])
        table.do("gm", "end_turn", on=order[-1])
    assert [name in ("Sarge", "Doc") for name in order] == [0, 1, 0, 1, 0, 0, 0]


@pytest.mark.parametrize("first", ["team", "enemies"])
def test_one_minor_action_comes_before_or_just_after_the_major(first):
    table = team("Alien Thug", "Civilian")
    table.do("gm", "start_fight", first=first)
    while "Sarge" not in up(table):
        table.do("gm", "end_turn", on=up(table)[0])
    table.do(ANN, "minor", what="Remember")
    with pytest.raises(Breach, match="GS-18"):
        table.do(ANN, "minor", what="Talk")
    table.do(ANN, "end_turn")
    table.do(BO, "end_turn")
    table.do(BO, "minor", what="Perceive threats")
    table.do(BO, "undo")
    table.do("gm", "end_turn", on="Civilian")
    with pytest.raises(Breach, match="GS-18"):
        table.do(BO, "minor", what="Talk")


def test_a_shot_from_beyond_range_is_refused_until_the_shooter_moves():
    table = team("Alien Thug")
    table.do("gm", "start_fight", metres=19)
    with pytest.raises(Breach, match="19 m from Sarge, beyond Short range"):
        table.do(ANN, "attack")
    table.do("gm", "attack", on="Doc", override="a lucky angle", dice=[1])
    table.do(ANN, "move")
    table.do("gm", "end_turn", on="Alien Thug")
    assert verdict(table.do(ANN, "attack", dice=[5])) == "Hit"


def test_alien_armour_and_rough_ground_slow_a_move_to_four_metres():
    table = team("Alien Thug", finds=["Alien Armour"])
    table.do("gm", "start_fight")
    with pytest.raises(Breach, match="GS-22"):
        table.do(ANN, "move", metres=5)
    table.do(ANN, "move", slowed=True)
    table.do(BO, "move", way="away", slowed=True)
    assert (apart(table, "Sarge", "Alien Thug"), apart(table, "Doc", "Alien Thug")) == (6, 14)


def test_the_first_weapon_is_free_and_the_next_must_be_drawn():
    table = team("Alien Leader", finds=["Grenade"])
    table.do("gm", "start_fight", fighters="Sarge,Alien Leader")
    table.do(ANN, "attack", weapon="Grenade", dice=[1, 1])
    table.do("gm", "end_turn", on="Alien Leader")
    assert named(table, "Sarge").item("Grenade").spent
    with pytest.raises(Breach, match="GS-19"):
        table.do(ANN, "attack", weapon="SMG")
    table.do(ANN, "draw", weapon="SMG")
    assert up(table) == ["Alien Leader"]


def test_a_grenade_catches_those_close_to_its_target_each_on_its_own_roll():
    table = team("Alien Thug", "Civilian", "Alien creature", finds=["Grenade"])
    table.do("gm", "start_fight")
    table.do("gm", "reposition", on="Civilian", landmark="Alien Thug", metres=3)
    throw = {"weapon": "Grenade", "target": "Alien Thug"}
    with pytest.raises(Breach, match="beyond Close range"):
        table.do(ANN, "attack", also="Civilian", **throw)
    table.do(ANN, "attack", also="Alien creature", dice=[5, 9, 4], **throw)
    assert (health(table, "Alien Thug"), health(table, "Alien creature")) == (0, 3)


def test_a_stun_costs_one_turn_and_no_health():
    table = team("Alien Thug", "Civilian", finds=["Alien Zapper"])
    table.do("gm", "start_fight", fighters="Sarge,Alien Thug,Civilian")
    table.do(ANN, "attack", weapon="Alien Zapper", target="Alien Thug", stun=True, dice=[9])
    assert (up(table), health(table, "Alien Thug")) == (["Civilian"], 5)
    table.do("gm", "end_turn", on="Civilian")
    table.do(ANN, "end_turn")
    assert up(table) == ["Alien Thug", "Civilian"]


def test_a_player_stunned_by_the_last_enemy_of_a_round_loses_the_next_turn():
    table = team("Alien Thug")
    table.do("gm", "start_fight")
    table.do(ANN, "end_turn")
    table.do(BO, "end_turn")
    table.do("gm", "attack", on="Alien Thug", target="Sarge", stun=True)
    table.do(ANN, "defend", dice=[1])
    assert (up(table), named(table, "Sarge").stunned) == (["Doc"], 0)
    with pytest.raises(Breach, match="GS-18"):
        table.do(ANN, "minor", what="Talk")


def test_an_em_field_gen_soaks_up_stuns_until_a_cell_must_refill_it():
    table = team("Alien Thug", finds=["EM Field Gen", "Energy Cell"])
    for charges, stunned in ((2, 0), (1, 0), (0, 0), (0, 1), (0, 1)):
        table.do("gm", "attack", on="Alien Thug", target="Sarge", stun=True)
        table.do(ANN, "defend", dice=[2])
        sarge = named(table, "Sarge")
        assert (sarge.item("EM Field Gen").left, sarge.stunned) == (charges, stunned)
    table.do(ANN, "reload")
    sarge = named(table, "Sarge")
    assert (sarge.item("EM Field Gen").left, sarge.item("Energy Cell")) == (3, None)


def test_aid_lapses_with_the_helpers_next_turn():
    table = team("Alien Thug")
    table.do("gm", "start_fight")
    table.do(ANN, "end_turn")
    table.do(BO, "aid", friend="Sarge")
    table.do("gm", "end_turn", on="Alien Thug")
    assert named(table, "Sarge").aid
    table.do(BO, "end_turn")
    assert not named(table, "Sarge").aid


def test_a_med_kit_reaches_only_those_close_and_brings_round_the_fallen():
    table = team("Alien Thug")
    table.do("gm", "endanger", on="Sarge", danger="Explosion", damage=9, defence="none")
    with pytest.raises(Breach, match="GS-28"):
        table.do(ANN, "act")
    table.do("gm", "start_fight")
    table.do("gm", "reposition", on="Sarge", landmark="Doc", metres=3)
    with pytest.raises(Breach, match="beyond Close range"):
        table.do(BO, "heal", patient="Sarge")
    table.do("gm", "reposition", on="Sarge", landmark="Doc", metres=2)
    table.do(BO, "heal", patient="Sarge")
    assert (health(table, "Sarge"), up(table)) == (3, ["Sarge"])


def test_with_a_point_the_gm_may_turn_a_failed_defence_onto_gear():
    table = team("Alien Leader")
    earn_points(table, 1)
    for _ in range(2):
        table.do("gm", "attack", on="Alien Leader", target="Sarge")
        table.do(ANN, "defend", dice=[1])
        if table.state.all(Waiting):
            table.do("gm", "hit_gear", item="SMG")
    sarge = named(table, "Sarge")
    assert (sarge.health, sarge.item("SMG").damaged, points(table)) == (3, True, 0)


def test_ending_the_fight_does_not_cancel_a_hit_that_has_beaten_a_defence():
    table = team("Alien Leader")
    earn_points(table, 1)
    table.do("gm", "start_fight", first="enemies")
    table.do("gm", "attack", on="Alien Leader", target="Sarge")
    table.do(ANN, "defend", dice=[1])
    table.do("gm", "end_fight")
    assert (health(table, "Sarge"), table.state.all(Waiting)) == (3, [])


def test_the_gm_can_roll_an_absent_players_defence():
    table = team("Alien Thug")
    table.do("gm", "attack", on="Alien Thug", target="Sarge")
    table.do("gm", "skip", dice=[4])
    assert health(table, "Sarge") == 3


def test_a_hidden_fighters_position_never_reaches_a_player():
    table = team("Alien Thug")
    table.do("gm", "add_npcs", template="Alien Leader", hidden=1)
    table.do("gm", "start_fight")
    lurker = named(table, "Alien Leader (hidden)")
    assert lurker.id in table.scene("gm").pieces["fight"].spots
    assert lurker.id not in table.scene(ANN).pieces["fight"].spots
    assert "Leader" not in everything_sent(table, ANN)


def test_whoever_falls_to_one_threat_does_not_roll_against_the_next():
    table = team("Alien Thug")
    table.do("gm", "start_fight")
    for _ in range(2):
        table.do("gm", "endanger", on="Sarge", danger="Explosion", damage=6)
    table.do(ANN, "defend", on=table.state.all(Waiting)[0].id, dice=[1])
    assert (health(table, "Sarge"), table.state.all(Waiting), up(table)) == (0, [], ["Doc"])


def test_amending_a_blast_leaves_each_defence_with_whoever_rolled_it():
    table = team("Alien Thug")
    table.do("gm", "issue", on="Alien Thug", gear="Grenade")
    aim = {"weapon": "Grenade", "target": "Sarge", "also": ["Doc"]}
    blast = table.do("gm", "attack", on="Alien Thug", **aim)
    table.do(BO, "defend", dice=[1])
    table.do(ANN, "defend", dice=[10])
    table.do("gm", "amend", revision=blast.revision)
    assert (health(table, "Sarge"), health(table, "Doc")) == (6, 3)
