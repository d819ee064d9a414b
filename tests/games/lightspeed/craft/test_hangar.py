"""Mods, buying and renting, crews, and a craft's errands."""

import pytest

from holotable.dice import RandomDice
from holotable.engine.parts.clock import now
from holotable.engine.table import Table
from holotable.errors import HolotableError
from holotable.games.lightspeed import GAME
from holotable.games.lightspeed.craft.hangar import (
    cost,
    listed_mods,
    mod_problems,
    peacekeeper,
    random_mods,
)
from holotable.games.lightspeed.craft.measures import metres
from holotable.games.lightspeed.craft.travel import top_speed
from holotable.games.lightspeed.people import Person
from tests.games.lightspeed.craft.flying import BOOK, HARPY, PEACEKEEPER, Airspace, duel
from tests.games.lightspeed.street import faces, said

BIKE = "AstroPol Grav-Bike"
MY_BIKE = f"Ranger’s {BIKE}"


@pytest.fixture
def table():
    return Airspace()


def test_ypsilons_fighter():
    table = Table(GAME)
    table.do(table.join("Ann"), "ready_made")
    mods = table.state.one(Person).mods
    fighter = peacekeeper(BOOK, mods)
    assert cost(listed_mods(BOOK, mods)) == 40_000
    assert (fighter.maneuver, fighter.move, metres(fighter.move)) == (-3, 17, 14_450)
    assert (top_speed(fighter), fighter.ion_drive) == (17_340, 1.22)
    assert (fighter.hyperdrive_range, fighter.ai.level, fighter.ai.firewall) == (1_100, 3, 26)


@pytest.mark.parametrize(
    ("mod", "steps", "read", "value"),
    [
        ("Enhanced Artificial Intelligence", 8, lambda it: it.ai.level, 10),
        ("Enhanced Hyperdrive", 10, lambda it: it.hyperdrive, 200),
        ("Enhanced Ion Drive", 4, lambda it: (it.move, it.ion_drive), (20, 1.46)),
        ("Enhanced Sensors", 1, lambda it: (it.sensors, it.backup_sensors), (4, 1)),
        ("Enhanced Shields", 4, lambda it: it.shields, 40),
        ("Enhanced Tractor Beam", 2, lambda it: it.weapons[2].tractor, 17),
        ("Extra Strike Missiles", 2, lambda it: (it.weapons[1].rounds, it.maneuver), (4, -6)),
        ("Increased Cargo Hold", 2, lambda it: (it.cargo_kg, it.maneuver), (1_500, -6)),
        (
            "Increased Firepower",
            5,
            lambda it: (it.weapons[0].kills, it.hyperdrive_range),
            (10, 500),
        ),
        ("Increased Range", 10, lambda it: it.hyperdrive_range, 2_000),
        ("Maneuver Verniers", 4, lambda it: it.maneuver, 0),
        ("Reinforced Structure", 3, lambda it: (it.hull, it.maneuver), (11, -5)),
        ("Reinforced Structure", 8, lambda it: (it.hull, it.maneuver), (16, -8)),
        ("Turreted Beam Gun", 1, lambda it: it.turret, True),
    ],
)
def test_what_each_mod_does(mod, steps, read, value):
    assert read(peacekeeper(BOOK, {mod: steps})) == value


@pytest.mark.parametrize(
    ("mods", "rule"),
    [
        ({"Enhanced Shields": 5}, "Enhanced Shields must be 0 to 4"),
        ({"Maneuver Verniers": 5}, "Maneuver cannot rise above 0"),
        ({"Enhanced Hyperdrive": 1, "Enhanced Sensors": 1}, "1,000 over your 50,000"),
    ],
)
def test_the_builder_and_the_hangar_refuse_mods_with_the_rule(table, mods, rule):
    with pytest.raises(HolotableError, match=rule):
        Airspace(mods)
    with pytest.raises(HolotableError, match=rule):
        table.ranger("refit", mods=mods)


def test_a_penalty_makes_room_for_a_fifth_vernier():
    assert "above 0" not in str(
        [*mod_problems(BOOK, {"Maneuver Verniers": 5, "Increased Cargo Hold": 1})]
    )


def test_random_mods_are_legal_and_use_most_of_the_allowance():
    for seed in range(10):
        mods = random_mods(RandomDice(seed), BOOK)
        assert not list(mod_problems(BOOK, mods))
        assert cost(listed_mods(BOOK, mods)) >= 40_000


@pytest.mark.parametrize("action", ["build", "refit"])
def test_the_fighters_numbers_follow_the_form(table, action):
    sheet = table.form(table.ann, action, mods={"Enhanced Shields": 2}).preview.sheet
    items = (item for section in sheet.sections for item in section.items)
    assert ("Shields", "30K") in [(it.label, it.value) for it in items if hasattr(it, "value")]


def test_a_refit_changes_the_fighter_and_keeps_its_damage(table):
    table.ranger("board", craft="Peacekeeper")
    table.set(PEACEKEEPER, "Hull points", 300)
    table.ranger("refit", mods={"Reinforced Structure": 2})
    assert (table[PEACEKEEPER].hulk.hull, table[PEACEKEEPER].hulk.full_hull) == (400, 500)


def test_there_is_no_refit_in_a_dogfight():
    with pytest.raises(HolotableError, match="Land first"):
        duel().ranger("refit", mods={"Enhanced Shields": 1})


def test_a_vehicle_is_bought_with_cash_alone(table):
    table.set("Ranger", "Cash", 500)
    with pytest.raises(HolotableError, match="4,800 credits in cash, and there are 500"):
        table.ranger("get_vehicle", vehicle=BIKE)
    table.set("Ranger", "Cash", 5_000)
    table.ranger("get_vehicle", vehicle=BIKE)
    assert (table["Ranger"].cash, table[MY_BIKE].owner) == (200, table.ann)


def test_rent_falls_due_weekly_and_the_deposit_comes_back(table):
    table.set("Ranger", "Cash", 1_000)
    table.ranger("get_vehicle", vehicle=BIKE, rented=True)
    assert table["Ranger"].cash == 550
    table.gm("pass_time", amount=15, unit="days")
    assert table["Ranger"].cash == 450
    table.ranger("return_vehicle")
    table.gm("pass_time", amount=7, unit="days")
    assert table["Ranger"].cash == 850


def test_a_dented_rental_forfeits_its_deposit(table):
    table.set("Ranger", "Cash", 450)
    table.ranger("get_vehicle", vehicle=BIKE, rented=True)
    table.set(MY_BIKE, "Hull points", 30)
    table.ranger("return_vehicle")
    assert table["Ranger"].cash == 0


def test_the_titan_is_not_for_rent(table):
    table.set("Ranger", "Cash", 99_000)
    with pytest.raises(HolotableError, match="not for rent"):
        table.ranger("get_vehicle", vehicle="Titan Battle-Strider", rented=True)


def test_a_car_from_the_shop_can_be_boarded(table):
    table.ranger("buy", gear="Grav Car")
    table.ranger("board", craft="Grav Car", post="pilot")
    assert table["Ranger’s Grav Car"].hulk.hull == 50
    assert table["Ranger"].aboard


def test_a_post_and_a_craft_hold_only_so_many(table):
    table.ranger("board", craft="Peacekeeper")
    bo, cy = table.enlist("Bo", "Kit"), table.enlist("Cy", "Lee")
    with pytest.raises(HolotableError, match="Someone else has that post"):
        table.do(bo, "board", craft=PEACEKEEPER, post="pilot")
    table.do(bo, "board", craft=PEACEKEEPER, post="shields")
    with pytest.raises(HolotableError, match="is full: it carries 2"):
        table.do(cy, "board", craft=PEACEKEEPER, post="passenger")


def test_powered_armor_keeps_a_ranger_out_of_the_pilots_seat(table):
    table.issue("Powered Armor")
    with pytest.raises(HolotableError, match="LS-37"):
        table.ranger("board", craft="Peacekeeper", post="pilot")


def test_a_player_cannot_board_a_crewed_foe(table):
    table.add(HARPY)
    with pytest.raises(HolotableError):
        table.ranger("board", craft=table[HARPY].id)


def test_a_journey_can_move_the_clock(table):
    table.ranger("board", craft="Peacekeeper")
    assert "2 hours 30 minutes" in said(table.ranger("travel", distance=250))
    assert now(table.state) == 0
    table.gm("travel", distance=250, wait=True)
    assert now(table.state) == 9_000


def test_a_message_to_another_sector_takes_hours(table):
    assert "takes 4 hours" in said(table.ranger("send_message", reach="other sector", dice=[4]))


def test_the_ai_rolls_characteristic_and_skill_and_a_pilot_adds_mv(table):
    table.ranger("board", craft="Peacekeeper")
    rolls = {"AI: Perception": 14, "AI: Anything else": 12, "Piloting": 16}
    for test, result in rolls.items():
        assert f"{result} against DV 14" in said(
            table.ranger("craft_task", test=test, dice=faces(10))
        )


def test_hacking_meets_the_firewall_and_keeps_a_concealed_one_secret(table):
    table.add("AstroPol Grav-Cruiser", concealed=True)
    table.ranger("hack", computer="AstroPol Grav-Cruiser", dice=faces(17))
    assert "24 against DV 26" in table.heard("gm")
    assert "26" not in table.heard(table.ann)


def test_repairs_restore_only_what_the_gm_picks(table):
    table.ranger("board", craft="Peacekeeper")
    for number in ("Hull points", "Shield points", "Strike Missiles"):
        table.set(PEACEKEEPER, number, 1)
    table.gm("repair_craft", restore=["Shields", "Ammunition"])
    numbers = table[PEACEKEEPER].numbers()
    assert [numbers[it] for it in ("Hull points", "Shield points", "Strike Missiles")] == [
        1,
        1000,
        2,
    ]


@pytest.mark.parametrize(
    ("weapon", "problem"),
    [({"kills": 9, "missile": "Clever"}, "missile grade"), ({}, "give it kills, dice or")],
)
def test_a_packs_craft_is_checked(weapon, problem):
    gun = {"name": "Gun", "mount": "all arcs", "range": 5, **weapon}
    numbers = {"armor": 1, "hull": 1, "maneuver": 0, "move": 1, "weapons": [gun]}
    craft = {"name": "Skiff", "kind": "spacecraft", "scale": "starfighter", **numbers}
    with pytest.raises(HolotableError, match=problem):
        GAME.rules([{"title": "Boats", "craft": [craft]}])
