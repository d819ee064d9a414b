import pytest

from holotable.engine.characters import CREW, FOES, Character
from holotable.engine.decisions import Decision
from holotable.engine.parts.turns import Fight
from holotable.errors import HolotableError
from holotable.lab.solo import playable
from holotable.lab.suggestions import whose_turn
from tests.lab.real_fights import begin, cast_table, fork


def ambush(game_id, crew, foes):
    begin(table := cast_table(playable(game_id), crew, foes), FOES)
    return table


def offered(table, seat):
    return {each["action"] for each in table.view(seat).actions}


def test_the_table_suggests_with_a_reason_and_waits():
    table = ambush("guts-lasers", ["Veteran", "Minion"], ["Nemesis"])
    form = table.form("gm", "take_suggestion")
    assert form.label == "Suggested: Shoot → Minion"
    assert form.hint.startswith("95% to hurt, for 4.4 damage on average.")
    assert [each.name for each in whose_turn(table.scene("gm"))] == ["Nemesis"]
    table.do("gm", "take_suggestion", dice=[6, 6, 5])
    assert [each.name for each in table.state.all(Character) if each.down] == ["Minion"]


def test_suggestions_are_for_the_gm_alone():
    table = ambush("gravity-sliders", [None], ["Alien Thug"])
    player = table.state.one(Character).owner
    assert {"take_suggestion", "run_npc_turns"} <= offered(table, "gm") - offered(table, player)
    with pytest.raises(HolotableError, match="Only the GM"):
        table.do(player, "take_suggestion")


def test_a_hidden_character_is_never_the_suggested_target():
    table = ambush("guts-lasers", ["Veteran", "Minion"], ["Nemesis"])
    table.do("gm", "hide", on="Minion")
    assert table.form("gm", "take_suggestion").label.endswith("Veteran")


def test_running_the_npcs_stops_at_a_players_decision_and_is_undone_as_one():
    table = ambush("gravity-sliders", [None], ["Alien Thug"] * 2)
    before = table.state.pieces
    table.do("gm", "run_npc_turns", on="Alien Thug")
    assert table.state.one(Decision).owner == table.state.one(Character).owner
    table.do("gm", "undo")
    assert table.state.pieces == before


def test_running_the_npcs_stops_at_a_players_turn():
    table = cast_table(playable("lifepath"), [None], ["Bandit"] * 3)
    table.do("gm", "start_fight")
    table.do("gm", "override", on=table.state.one(Character).id, number="Life", value=4)
    table.do("gm", "run_npc_turns")
    assert [each.side for each in whose_turn(table.scene("gm"))] == [CREW]
    assert len(table.state.one(Fight).done) == 3


def test_npcs_left_to_themselves_fight_to_a_finish():
    table = ambush("guts-lasers", ["Minion"] * 2, ["Nemesis"])
    table.do("gm", "run_npc_turns")
    assert len({each.side for each in table.state.all(Character) if not each.down}) == 1
    assert not {"take_suggestion", "run_npc_turns"} & offered(table, "gm")


def test_the_turn_order_has_no_say_in_a_choice_between_equal_targets():
    table = cast_table(playable("lifepath"), ["Soldier"] * 2, ["Bandit"])
    for seed in range(6):
        (twin := fork(table, seed)).do("gm", "start_fight")
        assert twin.form("gm", "take_suggestion").label.endswith("→ Soldier")


def test_craft_far_apart_are_told_to_close_in_with_no_target():
    table = cast_table(playable("lightspeed"), ["Nebula Starfighter"], ["Imperial Harpy Fighter"])
    table.do("gm", "start_dogfight", shields_up=True)
    assert table.form("gm", "take_suggestion").label == "Suggested: Close in"
    table.do("gm", "take_suggestion")
    assert table.state.one(Fight).round > 2
