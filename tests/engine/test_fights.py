"""Turn order, hidden NPCs and the map, on a game put together here."""

import pytest

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character, Figure, Stranger
from holotable.engine.game import Part
from holotable.engine.hexes import Hex
from holotable.engine.parts.clock import CLOCK, duration, now
from holotable.engine.parts.maps import MAP, HexMap, metres_between
from holotable.engine.parts.turns import TURNS, EndTurn, Fight, Place
from holotable.engine.pieces import Refused, Seat
from holotable.games.lasers_feelings import GAME
from holotable.games.lasers_feelings.crew import Hero
from tests.engine.crew import ANN, BO, CY, crewed, everything_sent, heard, named


class Begin(Action[Seat], frozen=True):
    def offer(self, scene, seat):
        return Offer("Begin")

    def play(self, play, seat):
        places = (Place(each.id, (each.number,), str(each.number)) for each in play.all(Character))
        play.put(Fight().placing(places))


PIRATES = Part(actions=(Begin,), foes=lambda rules: [Hero(name="Pirate", number=3)])
BRAWL = GAME.including(PIRATES, TURNS, MAP, CLOCK)


def brawl(count=2, hidden=1):
    table = crewed(BRAWL)
    table.do("gm", "add_npcs", count=count, hidden=hidden)
    table.do("gm", "begin")
    return table


def up(table, seat="gm"):
    scene = table.scene(seat)
    return [scene.need(Figure, who).name for who in scene.one(Fight).up(scene)]


def test_turns_run_from_the_highest_rank_and_then_the_round_ends():
    table = brawl()
    with pytest.raises(Refused, match="not Nova’s turn: Rex must go first"):
        table.do(ANN, "end_turn")
    for seat, name in [(BO, "Rex"), (ANN, "Nova"), ("gm", "Pirate"), (CY, "Io")]:
        assert up(table) == up(table, "tv") == [name]
        table.do(seat, "end_turn", on=name)
    assert (up(table), heard(table, ANN)[-1]) == (["Rex"], "Round 2")


def test_a_hidden_fighter_leaves_no_trace_even_on_the_map():
    with_one, without = brawl(count=2, hidden=1), brawl(count=1, hidden=0)
    for table in (with_one, without):
        table.do("gm", "open_map")
        table.do("gm", "add_npcs", count=1)
    assert with_one.scene(ANN).pieces == without.scene(ANN).pieces
    assert everything_sent(with_one, ANN) == everything_sent(without, ANN)


def test_a_hidden_fighter_acts_once_a_round_at_any_point():
    table = brawl()
    before = table.log(ANN)
    table.do("gm", "end_turn", on="Pirate (hidden)")
    assert table.log(ANN) == before
    with pytest.raises(Refused, match="has had a turn"):
        table.do("gm", "end_turn", on="Pirate (hidden)")


def test_a_revealed_npc_takes_the_next_number_and_keeps_its_numbers_concealed():
    table = brawl(count=3)
    table.do("gm", "reveal")
    assert isinstance(named(table, "Pirate 3", ANN), Stranger)
    assert [place.score for place in table.scene(ANN).one(Fight).places] == [*"54", *[""] * 3, "2"]


def test_rounds_go_on_when_only_a_hidden_fighter_is_left():
    table = brawl(count=1, hidden=1)
    for seat in (CY, ANN, BO):
        table.do(seat, "dismiss")
    for _ in range(2):
        table.do("gm", "end_turn")
    assert table.state.one(Fight).round == 3


def test_a_hidden_npc_handed_to_a_player_takes_its_public_name():
    table = brawl()
    table.do("gm", "recast", on="Pirate (hidden)", player="Ann")
    assert named(table, "Pirate 2", ANN).owner == ANN


def test_a_fighter_who_leaves_gives_up_the_turn():
    table = brawl()
    table.do(BO, "dismiss")
    assert up(table) == ["Nova"]


def test_a_later_parts_action_replaces_an_earlier_one_and_takes_the_later_place():
    class Rest(EndTurn, frozen=True):
        pass

    actions = BRAWL.including(Part(actions=(Rest,))).actions
    assert list(actions.items())[-1] == ("end_turn", Rest)


def test_hex_distance_is_the_fewest_steps():
    start = Hex.named("d5")
    steps = start.reach(4, lambda at: True)
    assert len(steps) == 1 + 6 + 12 + 18 + 24
    assert all(start.distance(at) == count for at, count in steps.items())


def test_tokens_block_the_way_unless_hidden():
    table = brawl()
    table.do("gm", "open_map")
    for name, at in [("Nova", "A1"), ("Rex", "A2"), ("Pirate (hidden)", "B1")]:
        table.do("gm", "place_token", on=name, at=at)
    scene, nova = table.scene("gm"), named(table, "Nova")
    assert scene.one(HexMap).reachable(scene, nova, metres=3) == {"A1": 0, "B1": 2}
    assert metres_between(nova, named(table, "Rex")) == 2
    with pytest.raises(Refused, match="A1 to T11"):
        table.do("gm", "place_token", on="Nova", at="Z1")


def test_the_gm_moves_the_clock():
    table = crewed(BRAWL)
    table.do("gm", "pass_time", amount=25, unit="hours")
    assert duration(now(table.state)) == "1 day 1 hour"
