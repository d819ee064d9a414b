import pytest

from holotable.errors import HolotableError
from tests.games.lightspeed.street import faces, said


def test_a_human_cannot_bear_to_attack_a_nerfel_until_it_attacks(street):
    street.add("Nerfel")
    assert "against DV 30" in said(street.ranger("attack", target="Nerfel"))
    assert street.hits("Nerfel") == 5
    street.gm("attack", on="Nerfel", target="Ranger", dice=faces(4))
    assert "cute" not in said(street.ranger("attack", target="Nerfel", dice=faces(4)))


def test_a_nexus_droid_keeps_its_printed_numbers_and_ignores_stun(street):
    street.add("Nexus Droid")
    street.gm("damage", on="Nexus Droid", dc=0, points=200, stunning=True)
    street.gm("damage", on="Nexus Droid", dc=0, points=30)
    assert (street.hits("Nexus Droid"), street["Nexus Droid"].defense) == (55, 24)


@pytest.mark.parametrize(
    ("who", "weapon", "harm"),
    [("Yaziri", "Punch or kick", "8d6 Lethal"), ("Saure", "Tail", "6d6 Lethal")],
)
def test_natural_weapons_are_lethal(street, who, weapon, harm):
    street.add(who)
    assert f"{harm} damage." in street.form("gm", "attack", on=who, weapon=weapon).preview.notes


def test_each_needle_meets_armor_by_itself(street):
    street.add("Kk'kk *zz*")
    street.gm("attack", on="Kk'kk *zz*", target="Ranger", distance=4, dice=faces(17))
    street.gm("roll_damage", dice=[6, 6, 2, 2])
    assert street.hits("Ranger") == 25 - 7


def test_a_gremlin_adds_its_nose_and_its_size(street):
    street.add("Gremlin")
    assert "smell 3" in said(street.gm("task", on="Gremlin", by_smell=True))
    assert "Small Size 4" in said(street.gm("task", on="Gremlin", skill="Stealth"))


def test_telepathy_is_private_and_goes_deep(street):
    street.add("Reticulan")
    entry = street.gm("read_mind", on="Reticulan", target="Ranger", dice=faces(4))
    assert "21 against DV 14" in said(entry)
    assert len(entry.told[-1].line.dice) == 13
    assert "the subconscious" in said(entry)
    assert "probes" not in street.heard(street.ann)


def test_a_worm_needs_a_grab_three_won_contests_and_a_battle_of_wills(street):
    street.add("Worm")
    street.gm("grab", on="Worm", target="Ranger", dice=faces(10))
    for _ in range(3):
        assert "burrows" in said(street.gm("possess", dice=faces(10) * 2))
    assert "Worm controls Ranger" in said(street.gm("possess", dice=faces(10) * 2))


def test_a_worm_that_loses_its_grip_starts_over(street):
    street.add("Worm")
    street.gm("grab", on="Worm", target="Ranger", dice=faces(10))
    street.gm("possess", dice=faces(4) + faces(17))
    with pytest.raises(HolotableError, match="not open"):
        street.gm("possess", on="Worm")


def test_a_cloak_is_spotted_only_by_beating_28(street):
    street.add("Hunter", hidden=1)
    street.gm("spot_cloak", dice=[6, 6, 6, 1, 1, 1])
    assert "looks" not in street.heard(street.ann)
    street.gm("spot_cloak", dice=[6, 6, 6, 1, 1, 2])
    assert "Ranger has spotted Hunter." in street.heard(street.ann)


def test_failing_to_steel_yourself_costs_the_second_shot_too(street):
    street.add("Nerfel")
    street.start(18, 10, 3)
    street.ranger("attack", target="Nerfel")
    assert street.up == ["Mercenary"]


def test_a_nerfel_that_started_the_fight_is_no_longer_cute(street):
    street.add("Nerfel")
    street.gm("attack", on="Nerfel", target="Ranger", dice=faces(4))
    street.start(18, 10, 3)
    assert "cute" not in said(street.ranger("attack", target="Nerfel"))


def test_a_contest_against_someone_hidden_leaves_no_trace_for_the_players(street):
    street.add("Hunter", hidden=1)
    before = street.heard(street.ann)
    street.gm("contest", on="Ranger", rival="Hunter (hidden)", their_skill="Stealth")
    assert street.heard(street.ann) == before
