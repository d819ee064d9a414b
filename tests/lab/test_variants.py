from fractions import Fraction

import pytest

from holotable.engine.game import find_game, game_ids
from holotable.engine.packs import read_pack
from holotable.engine.table import Table
from holotable.lab.solo import playable
from holotable.lab.sweeps import Sweep
from holotable.lab.variants import Variant

GAME = playable("guts-lasers")


def test_a_variant_keeps_only_what_differs_and_what_can_be_read():
    given = {"total_to_beat": "15", "risk_easy": "2", "risk_tough": "lots", "risk_heroic": "-999"}
    variant, faults = Variant.read(GAME, "  Harder ", given)
    assert (variant.title, variant.options) == ("Harder", {"total_to_beat": 15})
    assert list(faults) == ["risk_tough", "risk_heroic"]


def test_a_saved_variant_is_a_pack_whose_table_tells_players_what_differs():
    variant, _ = Variant.read(GAME, 'The "hard" one\\\n[options]', {"total_to_beat": 15})
    table = Table(GAME, packs=[read_pack(variant.to_toml().encode())])
    sheet = next(card.sheet for card in table.view(table.join("Ann")).cards if card.id == "variant")
    [row] = sheet.sections[0].items
    assert sheet.title == 'The "hard" one\\ [options]'
    assert (row.label, row.value, row.note) == ("Total to beat", "15", "usually 13")
    assert "variant" not in [card.id for card in Table(GAME).view("gm").cards]


def test_a_sweep_changes_one_parameter_and_holds_the_rest():
    sweep = Sweep(GAME.check, GAME.book, {"bonus": "5", "skill": "1"})
    assert sweep.success() == Fraction(181, 216)
    assert sweep.success(risk="Tough") == Fraction(1, 2)
    assert sweep.results(risk="Tough").mean_of(int) == Fraction(203, 36)
    assert sweep.most_telling(sweep.axes(along=False)).name == "skill"


@pytest.mark.parametrize("game_id", game_ids())
def test_every_games_check_can_be_swept_along_every_axis(game_id):
    game = find_game(game_id)
    sweep = Sweep(game.check, game.book, {})
    curves = [
        {sweep.success(**{axis.name: value}) for value in axis.values}
        for along in (True, False)
        for axis in sweep.axes(along=along)
    ]
    assert sum(len(curve) > 1 for curve in curves) >= 4
