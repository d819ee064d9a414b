"""The dogfight on page 34, Phase by Phase, with the book's dice and its slips put right."""

import pytest

from holotable.engine.parts.turns import Fight
from holotable.games.lightspeed.craft.position import Position
from tests.games.lightspeed.craft.flying import HARPY, PEACEKEEPER, Airspace, duel
from tests.games.lightspeed.street import faces, said


def scores(table):
    places = table.state.one(Fight).places
    return {table.state.pieces[place.who].name: int(place.score) for place in places}


def test_initiative_is_18_against_16():
    assert scores(duel(245)) == {PEACEKEEPER: 18, HARPY: 16}


def test_they_close_by_36_hexes_a_phase():
    table, ranges = duel(245), []
    for _ in range(6):
        table.end_phase()
        ranges.append(table.bearing().range)
    assert ranges == [209, 173, 137, 101, 65, 29]
    for kilometres in ("3,001", "2,184", "1,496", "938", "510", "211", "42"):
        assert f"({kilometres} km)" in table.heard("tv")


def test_one_command_skips_to_phase_7_with_shields_up():
    table = duel(245)
    entry = table.ranger("close_in")
    assert "245 → 209 → 173 → 137 → 101 → 65 → 29 hexes (42 km)" in said(entry)
    assert (table.phase, table.bearing().range) == (7, 29)
    assert table[PEACEKEEPER].flight.shields_up


def test_phase_7_is_a_tie_that_leaves_both_poor_at_36():
    table = duel(29)
    assert "16 against 16" in said(table.jockey(10, 11))
    for bearing in (table.bearing(), table.bearing(HARPY, PEACEKEEPER)):
        assert (bearing.position, bearing.range, bearing.arc) == (Position.POOR, 36, "rear")


def phase_8(**options):
    table = duel(shields_up=True, **options)
    assert "18 against 15" in said(table.jockey(12, 10))
    assert (table.bearing().position, table.bearing().range) == (Position.SIDE_ON, 4)
    table.ranger("fire", dice=faces(6))
    return table, said(table.gm("abort_to_evade"))


def test_phase_8_is_side_on_and_a_miss_of_12_against_17():
    table, shot = phase_8()
    assert (
        "Dice 6 + Combat 6 + Pilot Starfighter 4 − MV 4 + accuracy 1 − speed difference 1 = 12"
        in shot
    )
    assert "DV: Combat 3 + Pilot Starfighter 3 − MV 2 + 10 + evading 3 = 17" in shot
    assert table[HARPY].hulk.hull == 200
    assert table.phase == 2, "the abort took the Imperial's action"


def test_phase_9_ties_once_the_rangers_initiative_lead_is_counted():
    table, _ = phase_8()
    table.gm("regain_initiative", on=HARPY, dice=faces(9))
    assert scores(table) == {PEACEKEEPER: 18, HARPY: 12}
    result = said(table.jockey(11, 15))
    assert "MV 4 + last Phase’s position 1 + initiative lead 2 = 20" in result
    assert "20 against 20" in result
    assert table.bearing().position is Position.POOR


def test_phase_9_without_the_lead_gives_the_imperial_a_shot_of_16_against_19():
    table, _ = phase_8()
    assert "20 against 18" in said(table.jockey(11, 15))
    assert table.bearing(HARPY, PEACEKEEPER).position is Position.SIDE_ON
    table.ranger("evade")
    shot = said(table.gm("fire", on=HARPY, dice=faces(12)))
    assert "= 16." in shot
    assert "evading 3 = 19." in shot


def test_a_hit_under_the_shield_dv_is_absorbed_with_no_drain():
    table, _ = phase_8()
    table.jockey(11, 15)
    table.ranger("evade")
    assert "shields absorb 5K and hold" in said(table.gm("fire", on=HARPY, dice=faces(16)))
    assert table[PEACEKEEPER].hulk.shields == 1000


def test_phase_10_takes_the_tail_and_the_first_hit_destroys_the_harpy():
    table, _ = phase_8()
    table.jockey(11, 15)
    table.end_phase()
    assert "19 against 15" in said(table.jockey(12, 9, stance="full offense"))
    assert table.bearing().position is Position.TAIL
    table.ranger("fire", dice=faces(13))
    shot = table.gm("abort_to_evade")
    assert "+ Tail 2 − speed difference 1 = 21" in said(shot)
    assert "2 hits" in [told.line.verdict for told in shot.told]
    damage = said(table.ranger("roll_impact", dice=faces(11)))
    assert "Hit 1: 5K → no shields → armor stops 1K → 4K through" in damage
    assert "Hit 2: 5K → no shields → armor stops 0K → 5K through" in damage
    assert "Location: Powerplant, for 9K × 2 = 18K" in damage
    assert table[HARPY].down


@pytest.mark.parametrize("seed", range(4))
def test_rolled_defence_puts_3d6_in_place_of_the_10(seed):
    table = Airspace(seed=seed)
    table.gm("set_options", rolled_defence=True)
    table.add_imperial()
    table.dogfight()
    table.jockey(12, 10)
    table.ranger("fire", dice=faces(6))
    (dv,) = (it.line for it in table.gm("abort_to_evade").told if it.line.text.startswith("DV"))
    rolled = sum(die.face for die in dv.dice)
    assert len(dv.dice) == 3
    assert dv.text.endswith(f"+ Dice {rolled} + evading 3 = {7 + rolled}.")
