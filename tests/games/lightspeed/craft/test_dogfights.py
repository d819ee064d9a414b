"""Dogfights and chases through real commands: orders, weapons, crews and secrets."""

from fractions import Fraction

import msgspec
import pytest

from holotable.engine.decisions import Waiting
from holotable.engine.parts.clock import now
from holotable.errors import HolotableError
from holotable.games.lightspeed import GAME
from holotable.games.lightspeed.craft.flight import Flight
from holotable.games.lightspeed.craft.position import Position
from holotable.games.lightspeed.craft.sky import WON, Sky
from holotable.games.lightspeed.craft.vessels import Vessel
from tests.conformance.random_play import RandomPlayer
from tests.games.lightspeed.craft.flying import (
    HARPY,
    PEACEKEEPER,
    Airspace,
    duel,
    on_the_tail,
    thrown,
)
from tests.games.lightspeed.street import faces, said

TRANSPORT = "GH-22A Colony Transport"
BIKE = "Imperial Grav-Bike"
MISSILES = "Strike Missiles"


def test_a_shot_from_beyond_range_is_refused_with_its_rule():
    with pytest.raises(HolotableError, match=r"out of range: 245 hexes away.*range of 10"):
        duel(245).ranger("fire", weapon="Beam Guns")


def test_the_gm_may_allow_the_extreme_band():
    entry = duel(60).gm(
        "fire", on=PEACEKEEPER, weapon="Beam Guns", override="a long shot", surprise=True
    )
    assert "Extreme range 7" in said(entry)


def test_a_fixed_gun_cannot_fire_astern():
    table = on_the_tail()
    table.ranger("end_turn")
    with pytest.raises(HolotableError, match="out of arc: it is in the rear arc"):
        table.gm("fire", on=HARPY, weapon="Beam Guns")


def test_no_distance_at_all_reads_point_blank():
    table = duel(0)
    assert "Contact at point-blank." in table.heard(table.ann)
    assert "head on, 17 against 16: point-blank." in said(table.jockey(11, 11))


def wreck(table, who):
    table.set(who, "Hull points", 0)
    return table.ranger("end_turn")


def test_players_are_told_when_the_fight_is_won():
    table = on_the_tail()
    assert table.form(table.ann, "end_turn").hint == ""
    assert WON in said(wreck(table, HARPY))
    assert table.form(table.ann, "end_turn").hint == WON
    scene = table.scene(table.ann)
    assert "The fight is won" in GAME.sheet(scene, scene.one(Sky)).subtitle


@pytest.mark.parametrize(("hidden", "won"), [(0, False), (1, True)])
def test_only_a_foe_in_sight_keeps_the_fight_from_looking_won(hidden, won):
    table = on_the_tail()
    table.add(TRANSPORT, hidden=hidden)
    wreck(table, HARPY)
    table.gm("end_phase")
    assert (WON in table.heard(table.ann)) == won


def test_a_third_missile_is_refused():
    table = on_the_tail()
    for _ in range(2):
        table.ranger("fire", weapon=MISSILES, dice=faces(3))
        table.end_phase()
        table.jockey(18, 3)
    with pytest.raises(HolotableError, match="Strike Missiles: none left"):
        table.ranger("fire", weapon=MISSILES)


def test_nobody_fires_before_position_is_settled_or_out_of_turn():
    table = duel(4)
    with pytest.raises(HolotableError, match="roll for position"):
        table.ranger("fire", weapon="Beam Guns")
    table.jockey(3, 18)
    with pytest.raises(HolotableError, match="must go first"):
        table.gm("fire", on=HARPY, weapon="Beam Guns")


def test_the_position_roll_shows_its_exact_odds():
    table = duel()
    odds = table.odds(table.ann, "roll_position", stance="full defense")
    assert (odds["Poor"], odds["Tail"]) == (Fraction(4249, 7776), Fraction(2401, 11664))


def test_an_attack_shows_its_exact_odds():
    table = on_the_tail()
    odds = table.odds(table.ann, "fire")
    assert odds["Miss"] == 1 - Fraction(49, 54), "a base of 8 against DV 14"
    assert odds["No harm"] == 0 < odds["Damaged"] < odds["Destroyed"]


def test_a_winner_picks_a_range_up_to_the_sum_of_the_moves_and_a_loser_picks_nothing():
    table = on_the_tail()
    table.ranger("pick_position", range=24, their_arc="left")
    assert (table.bearing().range, table.bearing(HARPY, PEACEKEEPER).arc) == (24, "left")
    with pytest.raises(HolotableError, match="0 to 36"):
        table.ranger("pick_position", range=37)
    table.end_phase()
    table.jockey(3, 18)
    with pytest.raises(HolotableError, match="not open"):
        table.ranger("pick_position", range=30)


def test_orders_cannot_change_once_the_roll_is_known():
    with pytest.raises(HolotableError, match="has rolled for position"):
        on_the_tail().ranger("give_orders", course="withdraw")


def test_half_speed_halves_both_the_closing_and_the_mv():
    table = duel(245)
    table.ranger("give_orders", slowed=2)
    assert "MV 2" in table.form(table.ann, "craft_task").preview.notes[0]
    table.end_phase()
    assert table.bearing().range == 245 - 8 - 20


def test_a_harpy_that_holds_its_own_outruns_a_peacekeeper():
    table = duel()
    table.gm("give_orders", on=HARPY, course="withdraw")
    table.jockey(3, 18)
    table.end_phase()
    assert table.bearing().range == 40
    assert not table.state.all(Waiting)
    assert "close_in" not in [offer["action"] for offer in table.view(table.ann).actions]


def test_in_a_confined_space_a_poor_pursuer_has_no_shot():
    table = Airspace()
    table.add_imperial()
    table.dogfight(confined=True)
    table.gm("give_orders", on=HARPY, course="withdraw")
    table.jockey(3, 18)
    table.gm("pick_position", on=PEACEKEEPER, range=4, arc="forward")
    with pytest.raises(HolotableError, match="confined space a Poor position"):
        table.ranger("fire", weapon="Beam Guns")


def test_closing_in_runs_the_clock_and_locks_a_missile_on():
    table = duel(245)
    table.gm("close_in")
    assert now(table.state) == 18
    assert table[PEACEKEEPER].flight.locked == table[HARPY].id


def test_phases_in_which_a_weapon_is_in_range_are_not_skipped():
    table = Airspace()
    table.add("Reticulan Saucer")
    table.dogfight(2_000)
    table.ranger("close_in")
    assert table.bearing(other="Reticulan Saucer").range == 2_000 - 8 * 56
    with pytest.raises(HolotableError, match="already in range"):
        table.gm("close_in")


def test_an_abort_after_acting_costs_the_next_phases_action():
    table = duel()
    table.jockey(3, 18)
    table.ranger("raise_shields")
    table.gm("fire", on=HARPY, dice=faces(3))
    table.ranger("abort_to_evade")
    table.jockey(18, 3)
    assert table.up == [HARPY]


def test_a_pilot_who_has_fired_is_not_asked_to_evade():
    table = duel()
    table.jockey(10, 10)
    assert table.bearing().position is Position.HEAD_ON
    table.ranger("fire", dice=faces(3))
    table.gm("hold_course")
    assert "Miss" in [it.line.verdict for it in table.gm("fire", on=HARPY, dice=faces(3)).told]


def test_an_npc_with_no_shot_evades_without_holding_up_the_table():
    table = Airspace()
    table.add(HARPY)
    table.dogfight(initiative=(3, 12))
    table.jockey(18, 3)
    assert "aborts to Evasive Maneuvers" in said(table.ranger("fire", dice=faces(3)))


def test_a_locked_missile_attacks_in_phases_1_3_and_5_on_its_own_av():
    table = on_the_tail()
    table.set(HARPY, "Maneuver", 30)
    table.ranger("lock_on")
    table.end_phase()
    for phase in range(2, 9):
        table.jockey(18, 3, modifier=30)
        if phase == 2:
            assert "Dice 10 + Smart missile 12 = 22" in said(
                table.ranger("fire", weapon=MISSILES, dice=faces(10))
            )
        assert table.heard("tv").count("homes on") == min(3, phase // 2)
        table.end_phase()
    assert "burns out" in table.heard("tv")
    assert not table[PEACEKEEPER].flight.missiles


def test_a_lock_lapses_after_one_phase():
    table = on_the_tail()
    table.ranger("lock_on")
    for _ in range(2):
        table.end_phase()
        table.jockey(18, 3)
    assert "Pilot Starfighter 4" in said(table.ranger("fire", weapon=MISSILES, dice=faces(3)))


def test_a_missile_outlives_the_craft_that_fired_it():
    table = on_the_tail()
    table.set(HARPY, "Maneuver", 30)
    table.ranger("lock_on")
    table.end_phase()
    table.jockey(18, 3, modifier=30)
    table.ranger("fire", weapon=MISSILES, dice=faces(10))
    table.set(PEACEKEEPER, "Hull points", 0)
    table.end_phase()
    table.end_phase()
    assert table.heard("tv").count("homes on") == 2


def test_a_tractor_beam_holds_a_craft_still_and_is_rolled_again_each_phase():
    table = on_the_tail()
    table.ranger("fire", weapon="Tractor Beam", dice=faces(15))
    assert "15 + 3d6 against hull 4 + 3d6" in said(table.ranger("roll_impact", dice=thrown(5, 15)))
    assert table[HARPY].move == 0
    table.end_phase()
    assert "with a tractor beam" in said(table.jockey(18, 3))
    table.ranger("release")
    assert table[HARPY].move == 20


def test_aim_adds_1_a_phase_and_a_called_shot_picks_the_part():
    table = on_the_tail()
    for _ in range(2):
        table.ranger("aim_guns")
        table.end_phase()
        table.jockey(18, 3)
    table.set(HARPY, "Hull points", 900)
    shot = said(table.ranger("fire", location="Thrusters", shots=1, dice=faces(10)))
    assert "+ aim 2 − called shot 3 = 17" in shot
    assert table[HARPY].move == 18


def test_a_craft_out_of_control_has_dv_10_and_no_turn():
    table = on_the_tail()
    table.gm("disable", on=HARPY, dice=[2])
    assert "DV: 10." in said(table.ranger("fire", dice=faces(3)))
    assert table.phase == 2
    assert [it.owner for it in table.state.all(Waiting)] == [table.ann]
    table.ranger("roll_position")
    table.ranger("end_turn")
    assert len(table.state.all(Waiting)) == 2


def test_the_turret_mod_fires_astern_on_gunnery_while_the_ai_flies():
    table = duel(mods={"Turreted Beam Gun": 1})
    assert "Dice 3 + AI 4 − MV 4 = 3" in said(table.jockey(3, 18, turret=True))
    shot = table.form(table.ann, "fire").preview.notes[0]
    assert shot.startswith("Combat 6 + Gunnery 0 + accuracy 1 − Poor 2")


def test_amending_a_shot_keeps_its_dice():
    table = on_the_tail()
    miss = table.ranger("fire", dice=faces(6))
    assert "Hit" in [
        it.line.verdict for it in table.gm("amend", revision=miss.revision, modifier=1).told
    ]


def test_the_end_of_a_fight_keeps_damage_and_nothing_else():
    table = on_the_tail(shields_up=True)
    table.set(PEACEKEEPER, "Hull points", 100)
    table.gm("end_fight")
    assert table.state.one(Sky) is None
    assert (table[PEACEKEEPER].flight, table[PEACEKEEPER].hulk.hull) == (Flight(), 100)


@pytest.fixture
def crewed():
    """Ann flies a transport, with Bo and Cy in its turrets, against three Harpies."""
    table = Airspace()
    table.add(TRANSPORT, side="Crew")
    table.bo = table.enlist("Bo", "Kit", {"Gunnery": 5})
    table.cy = table.enlist("Cy", "Lee", {"Gunnery": 2, "Shields": 7})
    for seat, post in ((table.ann, "pilot"), (table.bo, "gunner"), (table.cy, "shields")):
        table.do(seat, "board", craft=TRANSPORT, post=post)
    table.add(HARPY, count=3)
    table.dogfight(27, (18, 5, 4, 3))
    table.gm("roll_positions", dice=thrown(18, 18, 18))
    table.ranger("roll_position", dice=faces(3))
    return table


def test_each_of_a_crew_has_one_action_on_the_ships_turn(crewed):
    assert "Combat 6 + Gunnery 5" in said(crewed.do(crewed.bo, "fire", dice=faces(3)))
    with pytest.raises(HolotableError, match="Kit has used this Phase’s action"):
        crewed.do(crewed.bo, "fire", weapon="Beam Gun Turret 2")
    with pytest.raises(HolotableError, match="each weapon fires once"):
        crewed.do(crewed.cy, "fire", weapon="Beam Gun Turret 1")
    with pytest.raises(HolotableError, match="not open"):
        crewed.do(crewed.bo, "evade")
    crewed.do(crewed.cy, "raise_shields")
    assert crewed.up == [TRANSPORT]
    crewed.ranger("evade")
    assert crewed.up == [HARPY]


def test_each_further_attacker_lowers_the_dv_by_1(crewed):
    crewed.ranger("when_fired_on", evasion="never")
    crewed.gm("end_turn", on=TRANSPORT)
    shots = [said(crewed.gm("fire", on=crewed.up[0], dice=faces(3))) for _ in range(3)]
    assert [shot.rpartition("= ")[2] for shot in (it.split("\nPhase")[0] for it in shots)] == [
        "14.",
        "13.",
        "12.",
    ]


def test_the_shield_operator_sets_the_shield_dv(crewed):
    sheet = crewed.state.game.sheet(crewed.scene(crewed.bo), crewed[TRANSPORT])
    assert {it.label: it.value for it in sheet.sections[0].items[3:]}["Shield DV"] == 24


def test_a_burst_can_be_split_and_counts_as_one_attack():
    table = on_the_tail()
    table.ranger("fire", shots=1, dice=faces(3))
    assert "+ 10 = 14" in said(table.ranger("fire", dice=faces(3)))
    assert table.up == [HARPY]


def test_a_newcomer_joins_at_the_opening_range_and_a_wreck_frees_its_hunter():
    table = on_the_tail()
    table.add("Nebula Starfighter")
    assert table.bearing(other="Nebula Starfighter").range == 36
    table.set(HARPY, "Hull points", 0)
    assert table[PEACEKEEPER].orders.target == table["Nebula Starfighter"].id


def test_three_sides_each_keep_a_range_to_both_others():
    table = duel(245)
    table.add("Nebula Starfighter", side="Pirates")
    table.end_phase()
    ranges = [table.bearing(it, "Nebula Starfighter").range for it in (PEACEKEEPER, HARPY)]
    assert ranges == [245 - 26, 245 - 30]


def everything_sent(table, seat):
    return msgspec.json.encode((table.view(seat), table.scene(seat).pieces), enc_hook=str).decode()


def test_a_hidden_craft_changes_nothing_that_a_player_sees():
    def played(lurker):
        table = Airspace()
        table.add(HARPY, concealed=True)
        table.add(lurker, hidden=1) if lurker else table.gm("note", text="Nothing lurks")
        table.dogfight(245, (13, 5, 12) if lurker else (13, 12))
        table.gm("close_in")
        table.jockey(18, 3)
        return (
            everything_sent(table, table.ann),
            everything_sent(table, "tv"),
            table.heard(table.ann),
        )

    assert played("Reticulan Saucer") == played("Nebula Starfighter")
    assert played("Reticulan Saucer")[2] == played("")[2]


def test_a_hidden_craft_that_fires_is_revealed_and_has_surprise():
    table = duel(4)
    table.add("Nebula Starfighter", hidden=1)
    table.jockey(18, 3)
    entry = table.gm("fire", on="Nebula Starfighter (hidden)", dice=faces(3))
    assert "surprise 5" in said(entry)
    assert "Nebula Starfighter fires at" in table.heard(table.ann)
    assert not table.state.all(Waiting)


def test_a_concealed_craft_gives_away_no_numbers_in_odds_or_log():
    table = Airspace()
    table.add("Nebula Starfighter", concealed=True)
    table.dogfight(26, (3, 12))
    assert table.form(table.ann, "roll_position").preview.odds[0].spread
    table.jockey(18, 3)
    assert table.form(table.ann, "fire").preview.odds[0].spread
    table.ranger("fire", dice=faces(13))
    table.ranger("roll_impact", dice=faces(10))
    heard = table.heard(table.ann)
    assert "no shields → through the armor" in heard
    assert "Location: Cargo/Hangar." in heard
    assert not [it for it in ("DV:", "Piloting AV", "K", " against ") if it in heard]


@pytest.fixture
def chase():
    """An Imperial bike, 100 m from the Ranger on foot, who goes first."""
    table = Airspace()
    table.add(BIKE)
    table.issue("Blaster Rifle")
    table.dogfight(100, (3, 18))
    return table


def test_a_person_shoots_a_vehicle_as_a_very_large_target(chase):
    assert chase.up == ["Ranger"]
    shot = said(
        chase.ranger("attack", weapon="Blaster Rifle", distance=4, stay=True, dice=faces(10))
    )
    assert "Very Large Target 4" in shot
    chase.ranger("roll_impact", dice=faces(25, 7))
    assert "25 → no shields → armor stops 15 → 10 through" in chase.heard("tv")
    assert chase[BIKE].hulk.hull <= 30


def test_a_vehicle_shoots_a_person_at_their_own_dv(chase):
    chase.ranger("end_turn")
    chase.gm("fire", on=BIKE, distance=100, dice=faces(10))
    shot = said(chase.ranger("stand_firm"))
    assert (
        "Piloting AV 7 − MV 2 + accuracy 1 − smaller target 3 − Close range 2 − speed difference 2"
        in shot
    )
    assert "DV: Combat 6 + Evade 3 + 10" in shot


def test_a_chase_runs_in_metres_and_a_bikes_rider_can_be_shot():
    table = Airspace()
    table.set("Ranger", "Cash", 4_800)
    table.ranger("get_vehicle", vehicle="AstroPol Grav-Bike")
    table.ranger("board", craft="Ranger’s AstroPol Grav-Bike")
    table.add(BIKE)
    table.dogfight(1_200, (3, 18))
    assert "1200 → 700 → 200 m" in said(table.ranger("close_in"))
    assert ": 40 m" in said(table.jockey(3, 18))
    table.gm("fire", on=BIKE, target="Ranger", modifier=20, dice=faces(10))
    table.gm("roll_damage", dice=[2] * 12)
    assert table.hits("Ranger") == 25 - 24


def test_a_spacecraft_turns_a_chase_to_hexes():
    table = Airspace()
    table.add(BIKE)
    table.add("AstroPol Grav-Cruiser", side="Crew")
    table.dogfight(5_000, (10, 10), on_foot=[])
    table.add(HARPY)
    assert table.bearing(BIKE, "AstroPol Grav-Cruiser").range == 10


def test_ten_rockets_are_ten_rolls_in_one_command():
    table = Airspace()
    table.add("Titan Battle-Strider", side="Crew")
    table.add("Imperial Terror-Strider")
    table.dogfight(900, (18, 3), on_foot=[])
    entry = table.gm("fire", on="Titan Battle-Strider", weapon="Rocket Launcher")
    assert len([told for told in entry.told if told.line.verdict]) == 10


def test_a_hidden_craft_opens_no_display_over_a_street_fight():
    table = Airspace()
    table.add(BIKE, hidden=1)
    table.gm("start_fight")
    assert table.scene(table.ann).one(Sky) is None
    table.gm("reveal")
    assert table.scene(table.ann).one(Sky).title == "Chase"


def test_a_copy_of_a_rangers_fighter_is_hidden_and_has_its_own_crew():
    table = duel()
    table.gm("copy", on=PEACEKEEPER)
    double = table["Ranger Peacekeeper Starfighter (hidden)"]
    assert (double.hidden, double.owner, double.crew[0].who) == (True, "", "Pilot")


def test_players_can_board_a_friendly_craft_that_was_concealed():
    table = Airspace()
    table.add(TRANSPORT, side="Crew", concealed=True)
    table.ranger("board", craft=TRANSPORT, post="gunner")
    assert [it.who for it in table.scene(table.ann).pieces[table[TRANSPORT].id].crew] == [
        "Pilot",
        table["Ranger"].id,
    ]


@pytest.mark.parametrize(
    "craft", [("Nebula Starfighter", TRANSPORT), (BIKE, "AstroPol Battle-Strider")]
)
def test_random_play_in_a_dogfight_keeps_pairs_whole_and_hidden_craft_unseen(craft):
    player = RandomPlayer(GAME, seed=1)
    table = player.table
    table.do("gm", "add_npcs", template=craft[0], count=3, hidden=1)
    table.do("gm", "add_npcs", template=craft[1], side="Crew", concealed=False)
    table.do("gm", "start_dogfight", range=8)
    for _ in range(100):
        player.step()
        bearings = sky.bearings if (sky := table.state.one(Sky)) else {}
        for one, lying in bearings.items():
            assert all(it.range == bearings[other][one].range >= 0 for other, it in lying.items())
        seen = msgspec.json.encode(table.scene("tv").pieces).decode()
        assert "(hidden)" not in seen
        assert not [it for it in table.state.all(Vessel) if it.hidden and f'"{it.id}"' in seen]
    assert player.taken.keys() & {"roll_position", "roll_positions"}
