from fractions import Fraction
from itertools import product

import pytest

from holotable.dice import GivenDice, chances
from holotable.games.lightspeed.rules.attacks import Guard, Shot, attack, to_hit
from holotable.games.lightspeed.rules.damage import (
    Cover,
    Harm,
    Layers,
    damage_roll,
    hit,
    melee_dc,
    wound,
)
from holotable.games.lightspeed.rules.injury import Condition, Health, breath, fall_dc

RANGER = Layers(defense=10, armor=5)
BLAST = Harm(7)
PUNCH = Harm(6, stunning=True, unarmed=True)
STUN = Harm(10, stunning=True, stunner=True)


def test_a_monoblade_gains_dice_with_physical_up_to_double():
    assert [melee_dc(2, 2, physical) for physical in (3, 4, 5)] == [3, 4, 4]
    assert melee_dc(0.5, 0, 8) == 0.5


def test_half_a_die_rounds_up():
    rolled = [damage_roll(GivenDice([face]), Harm(0.5)) for face in range(1, 7)]
    assert rolled == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("harm", "armor", "clean", "taken"),
    [
        (BLAST, 5, False, 19),
        (BLAST, 5, True, 24),
        (BLAST._replace(area=True), 5, True, 19),
        (BLAST._replace(piercing=True), 5, False, 22),
        (BLAST, 30, False, 0),
        (PUNCH, 5, False, 14),
        (PUNCH, 20, False, 4),
        (PUNCH, 20, True, 14),
        (STUN, 5, False, 9),
        (STUN, 5, True, 14),
    ],
)
def test_what_armor_and_defense_leave_of_24_damage(harm, armor, clean, taken):
    result = wound(24, harm, RANGER._replace(armor=armor), clean=clean)
    assert result.taken == taken
    assert sum(share for _, share in result.stopped) == 24 - taken


def test_a_screen_reduces_the_hit_that_burns_it_out_and_no_margin_skips_it():
    screened = RANGER._replace(screen=30)
    assert wound(30, BLAST, screened, clean=True).layers == screened
    burnt = wound(40, BLAST, screened)
    assert (burnt.taken, burnt.layers.screen) == (5, 0)


def test_a_personal_screen_stops_only_stunners():
    screened = RANGER._replace(screen=10, screen_stunners_only=True)
    assert [wound(30, harm, screened).taken for harm in (STUN, PUNCH, BLAST)] == [5, 20, 25]


def test_powered_armor_takes_the_larger_half_and_stops_working_at_no_sdp():
    suited = RANGER._replace(armor=25, suit_sdp=5, armor_without_suit=5)
    first = wound(32, BLAST, suited)
    assert (first.taken, first.layers.suit_sdp, first.layers.armor) == (3, 1, 25)
    second = wound(32, BLAST, first.layers)
    assert (second.layers.suit_sdp, second.layers.armor) == (0, 5)


def test_cover_takes_its_kd_then_its_sdp_and_stops_stunning_damage_unharmed():
    behind_a_door = RANGER._replace(cover=Cover(7, 5))
    shot = wound(24, BLAST, behind_a_door)
    assert (shot.taken, shot.layers.cover) == (7, Cover(7, 0))
    assert wound(24, BLAST, shot.layers).taken == 19
    assert wound(60, STUN, behind_a_door).layers == behind_a_door


def test_the_unstoppable_ignore_stunning_damage():
    droid = RANGER._replace(unstoppable=True)
    assert (wound(60, STUN, droid).taken, wound(10, BLAST, droid).taken) == (0, 5)


@pytest.mark.parametrize(
    ("stun", "lethal", "condition"),
    [
        (0, 24, Condition.STANDING),
        (1, 24, Condition.UNCONSCIOUS),
        (200, 0, Condition.UNCONSCIOUS),
        (0, 25, Condition.DYING),
        (0, 34, Condition.DYING),
        (0, 35, Condition.DEAD),
    ],
)
def test_only_lethal_damage_kills(stun, lethal, condition):
    assert Health(25, 5, stun, lethal).condition is condition


def test_a_new_wound_undoes_stabilising_but_a_hit_that_is_stopped_does_not():
    stable = Health(25, 5, lethal=26, stabilised=True)
    assert stable.hurt(0).condition is stable.hurt(9, stunning=True).condition is Condition.STABLE
    assert stable.hurt(1).condition is Condition.DYING


@pytest.mark.parametrize(
    ("dc", "wounds", "mean"), [(5, "287/1296", "4585/7776"), (7, "2357/2916", "227447/46656")]
)
def test_the_odds_of_wounding_through_heavy_armor(dc, wounds, mean):
    odds = chances(hit, Harm(dc), RANGER._replace(armor=20))
    assert odds.chance(lambda result: result.taken > 0) == Fraction(wounds)
    assert odds.mean_of(lambda result: result.taken) == Fraction(mean)


@pytest.mark.parametrize(("physical", "kills"), [(3, "4249/7776"), (4, "35/576")])
def test_the_odds_that_a_fall_of_36_metres_kills(physical, kills):
    odds = chances(hit, Harm(fall_dc(36)), Layers())
    health = Health(5 * physical, physical)
    dead = odds.chance(lambda result: health.hurt(result.taken).condition is Condition.DEAD)
    assert dead == Fraction(kills)


def test_breath_lasts_two_phases_for_each_point_of_physical():
    assert breath(10) == 20


def test_rolled_defence_replaces_the_ten_but_not_a_block():
    shot = Shot(8, Guard(21), BLAST, rolled_defence=True)
    assert to_hit(GivenDice([4, 4, 4, 1, 2, 3]), shot).dv == 17
    assert to_hit(GivenDice([4, 4, 4]), shot._replace(guard=Guard(21, flat=False))).dv == 21


def test_a_needler_hits_once_for_each_point_of_margin():
    dice = GivenDice([4, 4, 4, 6, 6, 1, 1, 3, 4])
    taken, _ = attack(dice, Shot(6, Guard(15), Harm(2), needles=True), RANGER, 25)
    dice.finish()
    assert taken == 7 + 0 + 2


def test_the_odds_of_a_whole_attack_match_a_count_of_every_roll():
    down = Fraction(0)
    for faces in product(range(1, 7), repeat=5):
        roll, damage = sum(faces[:3]), sum(faces[3:])
        armor = 0 if roll + 10 >= 25 else 4  # Whatever an 18 adds, it is a clean hit already.
        down += Fraction(roll + 10 > 15 and damage - armor >= 5, 6**5)
    odds = chances(attack, Shot(10, Guard(15), Harm(2)), Layers(armor=4), 5)
    assert odds.chance(lambda result: result[0] == 5) == down
