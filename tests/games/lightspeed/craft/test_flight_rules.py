"""The pure rules: hexes, position, shields, armor and hit locations."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from holotable.dice import GivenDice, chances
from holotable.errors import HolotableError
from holotable.games.lightspeed.craft.damage import Damage, Hulk, a_phase_later, strike
from holotable.games.lightspeed.craft.gunnery import (
    Hits,
    Plating,
    Shot,
    attack,
    hits_of,
    holds,
    locate,
    scale_modifier,
    soak,
    to_hit,
)
from holotable.games.lightspeed.craft.measures import GROUND, SPACE, hexes, metres
from holotable.games.lightspeed.craft.pairs import Bearing, Flier, fly, jockey, random_arc
from holotable.games.lightspeed.craft.position import Position, contest, maneuver_at
from holotable.games.lightspeed.craft.travel import journey, message_lag, top_speed
from holotable.games.lightspeed.rules.damage import KILL, Harm
from holotable.games.lightspeed.rules.tasks import Task
from tests.games.lightspeed.craft.flying import BOOK, CRAFT, HARPY, thrown

PEACEKEEPER = CRAFT["Ranger Peacekeeper Starfighter"]
SAUCER = CRAFT["Reticulan Saucer"]
BIKE = CRAFT["AstroPol Grav-Bike"]


@pytest.mark.parametrize(
    ("distance", "real"),
    [
        (1, 50),
        (2, 200),
        (3, 450),
        (10, 5_000),
        (500, 12_500_000),
        (900, 40_500_000),
        (1600, 128_000_000),
    ],
)
def test_a_range_of_n_hexes_is_50_n_squared_metres(distance, real):
    assert metres(distance) == real
    assert (hexes(real), hexes(real + 1)) == (distance, distance + 1)


def test_top_speed_follows_from_move_where_the_book_slips():
    assert [top_speed(it) for it in (PEACEKEEPER, CRAFT[HARPY], SAUCER)] == [15_360, 24_000, 96_000]


def test_range_bands_end_at_4_10_and_50_hexes_or_ten_times_as_many_metres():
    edges = (4, 5, 10, 11, 50, 51)
    assert [SPACE.band(it, 900).amount for it in edges] == [0, -2, -2, -4, -4, -6]
    assert [GROUND.band(10 * it, 900).amount for it in edges] == [0, -2, -2, -4, -4, -6]


def test_mv_shrinks_with_speed_and_rounds_away_from_zero():
    assert [maneuver_at(-3, slowed) for slowed in (1, 2, 4, 8)] == [-3, -2, -1, -1]


def test_scale_is_a_flat_three_either_way():
    targets = ("human", "starfighter", "starrunner", "starship")
    assert [scale_modifier("starfighter", it) for it in targets] == [-3, 0, 3, 3]


def test_the_odds_of_position_between_equals():
    assert dict(chances(contest, 5, 5)) == {
        Position.POOR: Fraction(4249, 7776),
        Position.HEAD_ON: Fraction(469, 5184),
        Position.SIDE_ON: Fraction(7337, 46656),
        Position.TAIL: Fraction(2401, 11664),
    }


def test_a_random_arc_is_twice_as_likely_to_be_a_side():
    odds = chances(random_arc)
    assert [6 * odds[arc] for arc in ("forward", "right", "left", "rear")] == [1, 2, 2, 1]


@pytest.mark.parametrize(
    ("lead", "confined", "ours", "theirs"),
    [
        (0, False, Bearing(36, "rear", Position.POOR), Bearing(36, "rear", Position.POOR)),
        (
            1,
            False,
            Bearing(0, "forward", Position.HEAD_ON),
            Bearing(0, "forward", Position.HEAD_ON),
        ),
        (3, False, Bearing(4, "forward", Position.SIDE_ON), Bearing(4, "right", Position.POOR)),
        (4, False, Bearing(4, "forward", Position.TAIL), Bearing(4, "rear", Position.POOR)),
        (1, True, Bearing(36, "forward", Position.HEAD_ON), Bearing(36, "rear", Position.POOR)),
        (2, True, Bearing(4, "forward", Position.SIDE_ON), Bearing(4, "rear", Position.POOR)),
    ],
)
def test_the_results_tables(lead, confined, ours, theirs):
    one, other = Flier(16, total=10 + lead, best_range=4), Flier(20, total=10)
    assert jockey(one, other, confined=confined) == (ours, theirs)
    assert jockey(other, one, confined=confined) == (theirs, ours)


def test_outrolling_a_craft_that_is_not_your_target_only_shakes_it_off():
    pair = jockey(Flier(16, hunting=False, total=20), Flier(20, total=10), confined=False)
    assert [it.position for it in pair] == [Position.POOR, Position.POOR]


@pytest.mark.parametrize(("move", "after"), [(20, 40), (12, 24)])
def test_only_a_faster_craft_breaks_off(move, after):
    runner, hunter = Flier(move, "withdraw", total=20), Flier(16, total=10)
    ours, theirs = fly(jockey(runner, hunter, confined=False), runner, hunter)
    assert (ours.range, ours.arc, theirs.arc) == (after, "rear", "forward")


def test_a_pursuer_in_position_lets_nobody_slip_away():
    runner, hunter = Flier(20, "withdraw", total=10), Flier(16, total=12, best_range=4)
    assert fly(jockey(runner, hunter, confined=False), runner, hunter)[0].range == 4


def test_a_burst_hits_as_often_as_its_margin_up_to_its_bv():
    assert [hits_of(Task(total, 17), Shot(0, 17, burst=5)).number for total in (17, 20, 26)] == [
        0,
        3,
        5,
    ]


def test_shields_drain_only_above_the_shield_dv_or_on_a_margin_of_10():
    drains = [
        hits_of(Task(*roll), Shot(0, 0, shield_dv=20)).drains
        for roll in ((20, 14), (21, 14), (18, 8))
    ]
    assert drains == [False, True, True]


@pytest.mark.parametrize(
    ("shields", "hit", "drains", "onward", "left"),
    [(20, 10, False, 0, 20), (20, 30, False, 10, 20), (50, 10, True, 0, 40)],
)
def test_the_books_three_shield_examples(shields, hit, drains, onward, left):
    result = soak(hit * KILL, Plating(shields * KILL, 0), Hits(1, drains))
    assert (result.through, result.after.shields) == (onward * KILL, left * KILL)


@pytest.mark.parametrize(
    ("points", "plating", "clean", "through", "armor"),
    [
        (200, Plating(0, 200), False, 0, 200),
        (250, Plating(0, 200), False, 50, 150),
        (250, Plating(0, 200), True, 250, 200),
        (250, Plating(100, 200), True, 150, 200),
        (40, Plating(0, 15, wears=False), False, 25, 15),
    ],
)
def test_armor_in_kills_wears_when_pierced_but_not_when_skipped(
    points, plating, clean, through, armor
):
    result = soak(points, plating, Hits(1, clean, clean))
    assert (result.through, result.after.armor) == (through, armor)


def test_the_odds_of_each_hit_location():
    odds = chances(locate, BOOK.hit_locations)
    assert [216 * odds[it] for it in BOOK.hit_locations] == [
        4,
        16,
        15,
        21,
        25,
        27,
        27,
        25,
        21,
        15,
        16,
        4,
    ]


def test_a_missing_part_gives_its_rolls_to_the_next_row_in():
    odds = chances(locate, Hulk(BIKE).table(BOOK.hit_locations)).map(lambda it: it.name_on(BIKE))
    assert odds["Front Wheel/Repulsor"] == odds["Rear Wheel/Repulsor"] == Fraction(20, 216)
    assert odds["Sensors"] == odds["Shield Generator"] == 0


def test_15_percent_of_4k_is_30_points():
    assert replace(BOOK.hit_locations[0], share=15).structure_on(CRAFT[HARPY]) == 30


def hit(craft, location, *more, points=KILL):
    hulk, dice = Hulk(craft), GivenDice([*thrown(location), *more])
    result = strike(
        dice, Harm(points=points), Hits(1, True, True), hulk, False, hulk.table(BOOK.hit_locations)
    )
    dice.finish()
    return Hulk(craft, result.damage)


@pytest.mark.parametrize(
    ("location", "more", "lost", "changes"),
    [
        (3, [4], 25, {"blind": 4, "failed": ("sensors",)}),
        (5, [], 50, {"maneuver": 1}),
        (7, [2], 50, {"frozen": 2}),
        (8, [1, 2], 100, {}),
        (8, [1, 1], 100, {"failed": ("engine",)}),
        (9, [], 50, {}),
        (10, [], 25, {}),
        (11, [2, 1], 100, {}),
        (11, [1, 1], 300, {}),
        (12, [1], 25, {"bursts": ("Beam Guns",)}),
        (13, [], 50, {}),
        (14, [], 50, {"move": 1}),
        (16, [], 50, {"maneuver": 1}),
        (17, [6, 6], 25, {}),
        (18, [1, 1], 25, {"failed": ("shields",)}),
    ],
)
def test_what_1k_does_to_each_part_of_a_peacekeeper(location, more, lost, changes):
    damage = hit(PEACEKEEPER, location, *more).damage
    assert replace(damage, parts=()) == Damage(hull=lost, **changes)


def test_a_weapon_hit_takes_1_bv_or_the_whole_weapon():
    assert [it.burst for it in hit(PEACEKEEPER, 12, 1).weapons] == [1, 1, 1]
    assert [it.name for it in hit(PEACEKEEPER, 12, 3).weapons] == ["Beam Guns", "Strike Missiles"]


def test_blindness_ends_only_if_there_are_backup_sensors():
    later = [Hulk(it, a_phase_later(hit(it, 3, 1).damage)).blind for it in (PEACEKEEPER, SAUCER)]
    assert later == [False, True]


def test_a_failed_engine_stops_a_vehicle_but_not_a_ship():
    assert (hit(BIKE, 8, 1, 1, points=2).move, hit(PEACEKEEPER, 8, 1, 1).move) == (0, 16)


def test_stun_drains_shields_and_harms_nothing_else():
    harm, hulk = Harm(points=30 * KILL, stunning=True), Hulk(PEACEKEEPER)
    result = strike(GivenDice([]), harm, Hits(1, True), hulk, True, BOOK.hit_locations)
    assert result.damage == Damage(shields=20 * KILL)


def test_a_tractor_beam_must_beat_the_hull_in_kills():
    assert [holds(GivenDice(thrown(pull, 14)), 15, 8 * KILL) for pull in (7, 8)] == [False, True]


@pytest.mark.parametrize(
    ("craft", "harm", "burst", "shields_up"),
    [
        (CRAFT[HARPY], Harm(points=2 * KILL), 2, False),
        (CRAFT["GH-22A Colony Transport"], Harm(points=6 * KILL), 4, True),
        (BIKE, Harm(dc=4), 1, False),
    ],
)
def test_the_quick_odds_are_those_of_the_whole_attack(craft, harm, burst, shields_up):
    hulk, shot = Hulk(craft), Shot(8, 14, shield_dv=17, burst=burst)
    table = hulk.table(BOOK.hit_locations)

    def in_full(dice):
        hits = dice.step(lambda dice: hits_of(to_hit(dice, shot), shot))
        if not hits.number:
            return None
        return min(hulk.hull, strike(dice, harm, hits, hulk, shields_up, table).damage.hull)

    quick = chances(attack, shot, harm, hulk.as_target(shields_up, harm), table)
    assert dict(quick) == dict(chances(in_full))
    assert len(quick) > 3


def test_a_journey_is_distance_over_speed_within_the_drives_range():
    assert journey(PEACEKEEPER, 250, "light years") == 9_000
    assert journey(CRAFT["GH-22A Colony Transport"], 3, "AU") == 6 * 3_600
    with pytest.raises(HolotableError, match="range of 1,000 light years"):
        journey(PEACEKEEPER, 1_001, "light years")
    with pytest.raises(HolotableError, match="no drive"):
        journey(CRAFT[HARPY], 1, "light years")


def test_a_message_lags_by_minutes_hours_or_days():
    reaches = ("same sector", "other sector", "next quadrant")
    assert [message_lag(GivenDice([2]), it) for it in reaches] == [120, 7_200, 172_800]


def test_the_book_has_12_craft_3_civilian_vehicles_and_13_mods():
    assert Counter(it.kind for it in BOOK.craft) == {"spacecraft": 5, "strider": 3, "grav": 7}
    assert len(BOOK.mods) == 13
    assert {it.name: it.av for it in BOOK.missiles} == {
        "Dumb": 8,
        "Smart": 12,
        "Brilliant": 16,
        "Genius": 20,
    }
    for craft in BOOK.craft:
        if sold := BOOK.gear_named.get(craft.name):
            assert sold.price == craft.price
