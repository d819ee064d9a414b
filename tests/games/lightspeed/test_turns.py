import pytest

from holotable.errors import HolotableError
from tests.games.lightspeed.street import faces, said


@pytest.fixture
def threatened(street):
    """The mercenary has fired a total of 23 at a DV of 21, and Ann is asked what to do."""
    street.ranger("standing_order", reflex="ask")
    street.start(3, 18)
    street.merc("attack", distance=4, dice=faces(12))
    return street


def test_an_attack_out_of_turn_is_refused(street):
    street.start(3, 18)
    with pytest.raises(HolotableError, match="Mercenary must go first"):
        street.ranger("attack")


def test_equal_scores_go_to_the_higher_combat(street):
    street.start(10, 11)
    assert street.up == ["Ranger"]


def test_those_still_tied_both_act_before_either_falls(street):
    street.set("Mercenary", "Combat", 6)
    street.start(10, 10)
    assert street.up == ["Ranger", "Mercenary"]
    street.merc("damage", dc=0, points=32, past_armor=True)
    street.ranger("end_turn")
    street.merc("attack", weapon="Punch or kick", dice=faces(4))
    assert (street.phase, street.up) == (2, ["Ranger"])


def test_a_newcomer_rolls_initiative_but_a_bystander_waits_to_be_brought_in(street):
    street.add("Colonist")
    street.gm("start_fight", fighters=["Ranger", "Mercenary"])
    assert "Pirate’s initiative" in said(street.add("Pirate"))
    with pytest.raises(HolotableError, match="not in this fight"):
        street.gm("aim", on="Colonist", target="Ranger")
    assert "Colonist’s initiative" in said(street.gm("start_fight"))


def test_the_dice_stay_face_down_until_the_target_has_answered(threatened):
    assert not any(line.dice for line in threatened.log(threatened.ann)[-1].lines)
    assert [each.strike for each in threatened.view(threatened.ann).decisions] == [None]
    with pytest.raises(HolotableError, match="Wait for the open decision"):
        threatened.merc("attack")
    assert threatened.ranger("stand_firm").told[0].line.verdict == "Hit"


def test_a_target_cannot_see_the_dice_and_then_take_its_answer_back(threatened):
    threatened.ranger("stand_firm")
    with pytest.raises(HolotableError, match="turned over someone else"):
        threatened.ranger("undo")


def test_a_dodge_adds_three_costs_the_next_turn_and_lasts_until_one_is_taken(threatened):
    street = threatened
    assert "Dodge 3 = 24." in said(street.ranger("abort_to_dodge"))
    assert "Ranger loses this turn" in said(street.merc("attack", dice=faces(4)))
    assert (street.phase, street.up) == (2, ["Mercenary"])
    assert "Dodge 3 = 24." in said(street.merc("attack", dice=faces(4)))
    street.pass_turns()
    assert street.up == ["Ranger"]
    assert not street["Ranger"].turn.dodging


def test_a_block_replaces_the_dv_even_when_it_is_worse(threatened):
    assert "DV: Block 17." in said(threatened.ranger("abort_to_block", dice=faces(4)))


def test_nobody_aborts_while_a_turn_is_owed(threatened):
    threatened.ranger("abort_to_dodge")
    with pytest.raises(HolotableError, match="already defending"):
        threatened.ranger("block")


def test_there_is_no_abort_against_surprise(street):
    street.ranger("standing_order", reflex="ask")
    street.start(3, 18)
    entry = street.merc("attack", modifiers=["Surprise Attack"])
    assert "Surprise Attack 5" in said(entry)


def test_a_standing_order_answers_at_once(street):
    street.ranger("standing_order", reflex="dodge")
    street.start(3, 18)
    assert "Dodge 3 = 24." in said(street.merc("attack"))


def test_a_reroll_after_dodging_counts_from_the_next_phase_even_if_lower(street):
    street.start()
    with pytest.raises(HolotableError, match="not open"):
        street.ranger("reroll_initiative")
    street.ranger("dodge")
    street.ranger("reroll_initiative", dice=faces(3))
    street.pass_turns()
    assert (street.phase, street.up) == (2, ["Mercenary"])


def test_a_reroll_may_also_be_made_as_the_next_phase_opens(street):
    street.start()
    street.pass_turns()
    street.merc("dodge")
    street.merc("reroll_initiative", dice=faces(18))
    assert (street.phase, street.up) == (2, ["Mercenary"])


def test_a_run_is_the_whole_turn_and_a_sprint_is_the_limit(street):
    street.start()
    with pytest.raises(HolotableError, match="Sprint 15 m"):
        street.ranger("move", metres=16)
    street.ranger("move", metres=6)
    assert street.up == ["Mercenary"]


def test_after_acting_only_the_free_move_is_left(street):
    street.start()
    street.ranger("attack", weapon="Punch or kick", stay=True, dice=faces(4))
    with pytest.raises(HolotableError, match="1 to 5"):
        street.ranger("move", metres=6)
    street.ranger("move", metres=5)
    assert street.up == ["Mercenary"]


def test_aim_builds_each_phase_is_spent_on_one_roll_and_is_lost_by_moving(street):
    street.start()
    for _ in range(2):
        street.ranger("aim")
        street.pass_turns()
    assert "aim 2" in said(street.ranger("attack", dice=faces(4)))
    assert "aim" not in said(street.ranger("attack", dice=faces(4)))
    street.pass_turns()
    street.ranger("aim")
    street.pass_turns()
    street.ranger("move", metres=1)
    assert "aim" not in said(street.ranger("attack", dice=faces(4)))


def test_a_hidden_fighter_takes_one_turn_and_is_revealed_by_attacking(street):
    street.add("Pirate", hidden=1)
    street.start(12, 10, 4)
    assert "Pirate" not in street.heard(street.ann)
    street.gm("attack", on="Pirate (hidden)", target="Ranger", weapon="Powersword", dice=faces(4))
    assert "Pirate appears!" in street.heard(street.ann)
    street.pass_turns(2)
    assert street.phase == 2


def test_the_map_measures_range_and_limits_reach_and_movement(street):
    street.gm("open_map")
    street.gm("place_token", on="Ranger", at="A1")
    street.merc("place_token", at="G1")
    street.start()
    with pytest.raises(HolotableError, match="12 m away"):
        street.ranger("grab")
    with pytest.raises(HolotableError, match="out of reach"):
        street.ranger("move", to="A9")
    assert "Medium range" in street.form(street.ann, "attack").preview.notes[0]
    assert "moves 4 m to C1" in said(street.ranger("move", to="C1"))
    assert "Close range" in said(street.ranger("attack"))


def test_an_object_beside_the_target_on_the_map_is_cover(street):
    street.add("Normal Door/Table")
    street.gm("open_map")
    for who, at in (("Mercenary", "A1"), ("Normal Door/Table", "A2"), ("Ranger", "A3")):
        street.gm("place_token", on=who, at=at)
    street.merc("attack", target="Ranger", dice=faces(12))
    entry = street.gm("roll_damage", dice=faces(24, 7))
    assert "24 − cover 12 − armor 5 = 7 Lethal" in said(entry)
    assert street["Normal Door/Table"].down


def test_a_reroll_that_drops_the_first_fighter_leaves_their_dodge_up(street):
    street.start()
    street.ranger("dodge")
    street.pass_turns()
    street.ranger("reroll_initiative", dice=faces(3))
    assert (street.up, street["Ranger"].turn.dodging) == (["Mercenary"], True)
    street.pass_turns()
    assert (street.up, street["Ranger"].turn.dodging) == (["Ranger"], False)


def test_the_first_shot_of_a_phase_closes_the_reroll(street):
    street.start()
    street.pass_turns()
    street.merc("dodge")
    street.ranger("attack", dice=faces(4))
    with pytest.raises(HolotableError, match="not open"):
        street.merc("reroll_initiative")


def test_a_turn_lost_to_an_abort_does_not_close_the_reroll(street):
    street.start()
    street.pass_turns()
    street.ranger("dodge")
    street.merc("dodge")
    assert "initiative" in said(street.merc("reroll_initiative"))


def test_a_phone_can_run_at_a_foe_without_touching_the_map(street):
    street.gm("open_map")
    street.gm("place_token", on="Ranger", at="A1")
    street.merc("place_token", at="A6")
    street.start()
    assert "runs 8 m to A5" in said(street.ranger("move", toward="Mercenary", metres=15))
