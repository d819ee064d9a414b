"""People in and around craft, and what the table does or refuses to do by itself."""

import pytest

from holotable.errors import HolotableError
from holotable.games.lightspeed.craft.damage import Damage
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
CRUISER = "AstroPol Grav-Cruiser"


@pytest.fixture
def table():
    return Airspace()


@pytest.fixture
def two_seater(table):
    """Kit rides with the Ranger, who is dying. The Harpy is gone."""
    table.ranger("board", craft="Peacekeeper")
    table.bo = table.enlist("Bo", "Kit", gear={"First Aid Kit (Future)": 1})
    table.do(table.bo, "board", craft=PEACEKEEPER, post="passenger")
    table.add(HARPY)
    table.dogfight(245, (18, 3))
    table.set(HARPY, "Hull points", 0)
    table.set("Ranger", "Lethal damage", 26)
    return table


def test_phases_do_not_run_on_while_a_pilot_bleeds(two_seater):
    two_seater.gm("dismiss", on="Kit")
    two_seater.gm("award", xp=1)
    assert (two_seater.phase, two_seater.hits("Ranger")) == (1, -1)
    two_seater.end_phase()


def test_a_passenger_gives_first_aid_on_the_crafts_turn(two_seater):
    two_seater.do(two_seater.bo, "first_aid", patient="Ranger", dice=faces(17))
    assert two_seater.hits("Ranger") > 0
    with pytest.raises(HolotableError, match="used this Phase’s action"):
        two_seater.do(two_seater.bo, "hack", computer=PEACEKEEPER)


def test_an_amended_shot_keeps_its_gunner(table):
    table.add(TRANSPORT, side="Crew")
    bo = table.enlist("Bo", "Kit", {"Gunnery": 8})
    for seat in (bo, table.ann):
        table.do(seat, "board", craft=TRANSPORT, post="gunner")
    table.add(HARPY)
    table.dogfight(4, (18, 3))
    table.gm("roll_position", on=HARPY, dice=faces(18))
    table.gm("roll_position", dice=faces(3))
    shot = table.ranger("fire", dice=faces(3))
    assert "Gunnery 0" in said(table.gm("amend", revision=shot.revision, silhouetted=True))


@pytest.mark.parametrize("damage", [25, 26])
def test_the_count_of_real_dice_tells_nothing_of_concealed_armor(table, damage):
    table.add(CRUISER, concealed=True)
    table.issue("Blaster Rifle")
    table.ranger("attack", weapon="Blaster Rifle", distance=4, dice=faces(10))
    with pytest.raises(HolotableError, match="Too many dice"):
        table.ranger("roll_impact", dice=[*faces(damage, 7), 1])


def test_a_grenade_at_a_vehicle_catches_people_and_never_skips_armor(table):
    table.add(CRUISER)
    table.add("Pirate")
    grenade = next(it for it in table.state.rules.gear if it.radius and not it.stun_only)
    table.issue(grenade.name)
    table.ranger(
        "attack", weapon=grenade.name, target=CRUISER, caught="Pirate", modifier=30, dice=faces(10)
    )
    assert "armor stops 25" in said(table.ranger("roll_impact", dice=[6] * int(grenade.dc)))
    assert table.hits("Pirate") < 25


def test_an_energy_sword_cuts_its_wielder_when_swung_at_a_vehicle_too(table):
    table.add(CRUISER)
    table.issue("Energy Sword")
    table.ranger("attack", weapon="Energy Sword", dice=faces(3))
    assert table.hits("Ranger") < 25


def test_timers_run_out_with_the_fight():
    table = on_the_tail()
    table.gm("disable", on=HARPY, dice=[6])
    table.gm("end_fight")
    assert table[HARPY].damage == Damage()


def test_a_player_cannot_swap_a_damaged_fighter_for_a_new_one():
    with pytest.raises(HolotableError, match="not open"):
        duel().ranger("dismiss", on=PEACEKEEPER)


def test_ending_the_phase_still_rolls_a_hold_for_a_craft_yet_to_act():
    table = on_the_tail(initiative=(18, 3))
    table.gm("end_turn", on=HARPY)
    table.ranger("fire", weapon="Tractor Beam", dice=faces(15))
    table.ranger("roll_impact", dice=thrown(18, 3))
    assert "tractor" not in said(table.jockey(18, 3))
    assert "with a tractor beam" in said(table.gm("end_phase"))


def test_boarding_in_a_firefight_is_an_action_on_ones_own_turn(table):
    table.add("Pirate")
    table.start(3, 18)
    with pytest.raises(HolotableError, match="Pirate must go first"):
        table.ranger("board", craft="Peacekeeper")
    table.pass_turns()
    table.ranger("board", craft="Peacekeeper")
    assert (table.phase, table["Ranger"].aboard) == (2, True)


def test_a_passenger_leaves_the_crew_and_a_stowaway_where_they_are(table):
    table.add("Nebula Starfighter", side="Crew", concealed=True)
    table.add("Pirate", hidden=1, count=1)
    table.gm("board", on="Pirate (hidden)", craft="Nebula Starfighter", post="passenger")
    table.ranger("board", craft="Nebula Starfighter", post="passenger")
    ship = table["Nebula Starfighter"]
    assert [it.post for it in ship.crew] == ["pilot", "passenger", "passenger"]
    assert len(table.scene(table.ann).pieces[ship.id].crew) == 2
    assert "Pirate" not in table.heard(table.ann)


def test_a_turret_on_a_craft_out_of_control_is_poor(table):
    table.add(TRANSPORT, side="Crew")
    table.add(HARPY)
    table.gm("start_dogfight", craft=[TRANSPORT, HARPY], contact="engaged", dice=thrown(18, 3))
    table.set(HARPY, "Maneuver", -30)
    table.gm("roll_positions")
    assert "Tail 2" in table.form("gm", "fire", on=TRANSPORT).preview.notes[0]
    table.gm("disable", on=TRANSPORT, dice=[3])
    assert "Poor 2" in table.form("gm", "fire", on=TRANSPORT).preview.notes[0]


@pytest.mark.parametrize(("foe", "skippable"), [("Reticulan Saucer", False), (HARPY, True)])
def test_close_in_tells_only_the_gm_whether_a_concealed_weapon_is_in_range(table, foe, skippable):
    table.add(foe, concealed=True)
    table.dogfight(245)
    assert "close_in" not in [offer["action"] for offer in table.view(table.ann).actions]
    assert ("close_in" in [offer["action"] for offer in table.view("gm").actions]) == skippable
