import pytest

from holotable.errors import HolotableError
from holotable.games.lightspeed.rules.injury import Condition
from tests.games.lightspeed.street import faces, said


def wait(street, amount, unit, **values):
    return street.gm("pass_time", amount=amount, unit=unit, **values)


def wound(street, points, **values):
    street.gm("damage", on="Ranger", dc=0, points=points, past_armor=True, **values)


def test_bleeding_starts_the_phase_after_the_wound_and_ends_in_death(street):
    street.start(3, 18)
    wound(street, 33)
    street.pass_turns()
    assert street.hits("Ranger") == -8
    street.pass_turns()
    assert street.hits("Ranger") == -9
    street.pass_turns()
    assert street["Ranger"].dead


def test_first_aid_needs_a_kit_stabilises_and_heals_once_a_day(street):
    wound(street, 34)
    with pytest.raises(HolotableError, match="First Aid Kit"):
        street.merc("first_aid")
    street.issue("First Aid Kit (Future)", "Mercenary")
    street.merc("first_aid", dice=faces(11))
    assert street["Ranger"].health.condition is Condition.DYING
    street.merc("first_aid", dice=faces(12))
    assert street.hits("Ranger") == 1
    wound(street, 3)
    street.merc("first_aid", dice=faces(12))
    assert (street.hits("Ranger"), street["Ranger"].health.condition) == (-2, Condition.STABLE)


def test_rest_heals_by_the_week_and_care_by_the_day(street):
    wound(street, 24)
    wait(street, 6, "days")
    assert street.hits("Ranger") == 1
    wait(street, 1, "days")
    assert street.hits("Ranger") == 11
    wait(street, 1, "days", nursed=["Ranger"])
    assert street.hits("Ranger") == 21


def test_neglect_costs_a_hit_a_week_and_then_a_hit_a_day(street):
    wound(street, 23)
    wait(street, 17, "days", busy=["Ranger"])
    assert street.hits("Ranger") == -3


def test_the_dying_do_not_survive_an_hour_and_the_gm_is_warned(street):
    wound(street, 26)
    assert "will die: Ranger" in street.form("gm", "pass_time").controls[2].hint
    wait(street, 1, "hours")
    assert street["Ranger"].dead


def test_stun_is_shaken_off_a_whole_turn_at_a_time(street):
    street.start()
    wound(street, 25, stunning=True)
    street.ranger("recover")
    assert (street.hits("Ranger"), street.up) == (20, ["Mercenary"])


def test_the_unconscious_come_round_after_the_fight_or_when_the_gm_says(street):
    street.start()
    wound(street, 60, stunning=True)
    with pytest.raises(HolotableError, match="after the fight"):
        street.ranger("recover")
    street.gm("recover", on="Ranger")
    street.gm("end_fight")
    wait(street, 6, "seconds")
    assert street.hits("Ranger") == 5


def test_fire_strikes_each_phase_through_armor_until_it_is_put_out(street):
    street.start()
    street.gm("expose", on="Ranger", hazard="Wood", dc=3)
    street.pass_turns(2)
    line = next(told.line for told in street.entries[-1].told if "Fire" in told.line.text)
    left = 25 - max(0, sum(die.face for die in line.dice) - 5)
    assert (len(line.dice), street.hits("Ranger")) == (3, left)
    street.gm("end_hazard", on="Ranger")
    street.pass_turns(2)
    assert street.hits("Ranger") == left


def test_a_drug_wears_down_resistance_each_minute_and_leaves_hits_alone(street):
    street.gm("expose", on="Ranger", hazard="Sodium Pentathol", dc=5)
    wait(street, 59, "seconds")
    assert not street["Ranger"].drugged
    wait(street, 1, "seconds")
    assert 5 <= street["Ranger"].drugged <= 20
    wait(street, 4, "minutes")
    assert "no Resistance left" in street.heard("gm")
    assert street.hits("Ranger") == 25


def test_a_hazard_that_armor_stops_runs_its_course_over_a_long_wait(street):
    street.merc("expose", hazard="Battery", dc=1)
    assert "100 times" in said(wait(street, 60, "months"))
    assert not street["Mercenary"].exposures


def test_suffocation_begins_when_the_breath_runs_out(street):
    street.gm("suffocate", on="Ranger", active=True)
    wait(street, 30, "seconds")
    assert street.hits("Ranger") == 25
    assert "Suffocation (4 DC)" in said(wait(street, 3, "seconds"))


def test_a_fall_ignores_armor(street):
    street.merc("fall", metres=41, dice=faces(21, 6))
    assert street.hits("Mercenary") == 9


def test_rangers_are_paid_each_month_and_npcs_are_not(street):
    wait(street, 29, "days")
    assert street["Ranger"].cash == 0
    wait(street, 31, "days")
    assert (street["Ranger"].cash, street["Mercenary"].cash) == (1_200, 0)


@pytest.mark.parametrize(
    ("hits", "stun", "lethal"), [(2, 5, 18), (18, 2, 5), (23, 0, 2), (99, 0, 0)]
)
def test_overriding_hits_adds_lethal_damage_or_clears_stun_first(street, hits, stun, lethal):
    wound(street, 5)
    wound(street, 15, stunning=True)
    street.set("Ranger", "Hits", hits)
    assert (street["Ranger"].stun, street["Ranger"].lethal) == (stun, lethal)


def test_a_week_of_illness_under_care_is_no_worse_than_seven_days(street):
    street.gm("expose", on="Ranger", hazard="Measles", dc=1)
    wound(street, 10)
    wait(street, 1, "weeks", nursed=["Ranger"])
    assert street.hits("Ranger") == 25


def test_an_hour_of_care_does_not_use_up_the_days_healing(street):
    wound(street, 15)
    wait(street, 1, "hours", nursed=["Ranger"])
    street.issue("First Aid Kit (Future)")
    street.ranger("first_aid", dice=faces(17))
    assert street.hits("Ranger") == 20


def test_a_concealed_npc_who_is_knocked_out_and_wounded_can_be_treated(street):
    street.merc("recast", concealed=True)
    street.merc("damage", dc=0, points=20, past_armor=True)
    street.merc("damage", dc=0, points=22, past_armor=True, stunning=True)
    street.issue("First Aid Kit (Future)")
    assert "back on their feet" in said(street.ranger("first_aid", dice=faces(17)))
