from fractions import Fraction

import pytest

from holotable.dice import chances
from holotable.errors import HolotableError
from holotable.games.lightspeed import GAME
from holotable.games.lightspeed.rules.tasks import task
from tests.games.lightspeed.street import faces, said


def test_the_preview_gives_the_odds_to_hit_and_to_put_down(street):
    street.set("Ranger", "Hits", 1)
    street.issue("Heavy Armor")
    to_hit, result = street.form("gm", "attack", on="Mercenary", distance=4).preview.odds
    assert to_hit.chances[1].share == Fraction(1, 2)
    clean = Fraction(1, 216)
    assert result.chances[3].share == (Fraction(1, 2) - clean) * Fraction(2357, 2916) + clean


def test_a_concealed_target_gives_a_player_only_their_own_spread(street):
    street.merc("recast", concealed=True)
    assert [bar.spread for bar in street.form(street.ann, "attack").preview.odds] == [True]
    street.ranger("attack", distance=4, dice=[6, 6, 6, 1, 1, 1])
    street.ranger("roll_damage", dice=faces(20, 5))
    heard = street.heard(street.ann)
    assert "Mercenary is hurt." in heard
    assert not [word for word in ("DV", "armor", "margin", "Hits") if word in heard]


@pytest.mark.parametrize("rolled", [4, 17])
def test_a_refusal_of_typed_dice_is_the_same_for_a_hit_and_a_miss(street, rolled):
    with pytest.raises(HolotableError, match="uses 3, not 8"):
        street.ranger("attack", dice=faces(rolled) + [1] * 5)


def test_a_concealed_fist_does_not_show_how_many_dice_it_has(street):
    street.merc("recast", concealed=True)
    street.merc("attack", weapon="Punch or kick", dice=faces(12))
    street.gm("roll_damage", dice=faces(21, 6))
    assert not any(line.dice for line in street.log(street.ann)[-1].lines)
    assert street.hits("Ranger") == 14


def test_amending_an_attack_keeps_its_dice_and_its_answer(street):
    street.ranger("standing_order", reflex="ask")
    street.start(3, 18)
    street.merc("attack", distance=4, dice=faces(12))
    dodged = street.ranger("abort_to_dodge")
    amended = street.gm("amend", revision=dodged.revision, modifiers=["Target silhouetted"])
    assert "Target silhouetted 2 = 25." in said(amended)
    street.gm("roll_damage", dice=faces(14, 7))
    assert (street.hits("Ranger"), street["Ranger"].turn.dodging) == (16, True)


@pytest.mark.parametrize(
    "modifier", [it for it in GAME.book.modifiers if not it.automatic], ids=lambda it: it.name
)
def test_each_ticked_modifier_changes_the_total(street, modifier):
    entry = street.ranger("attack", distance=4, modifiers=[modifier.name], dice=faces(4))
    assert f"= {16 + modifier.modifier}." in said(entry)


def test_only_one_size_counts(street):
    with pytest.raises(HolotableError, match="one size"):
        street.ranger("attack", modifiers=["Tiny Target", "Large Target"])
    street.add("Gremlin")
    assert "Small Size 4 = 20." in said(street.ranger("attack", target="Gremlin", dice=faces(4)))
    entry = street.ranger("attack", target="Gremlin", modifiers=["Small Target"], dice=faces(4))
    assert "+ 10 = 16." in said(entry)


def test_rolled_defence_is_rolled_for_each_attack_and_shown(street):
    street.gm("set_options", rolled_defence=True)
    line = next(t.line for t in street.ranger("attack").told if t.line.text.startswith("DV"))
    rolled = sum(die.face for die in line.dice)
    assert line.text == f"DV: Combat 5 + Evade 6 + Dice {rolled} = {11 + rolled}."


def test_rate_of_fire_gives_a_second_roll_at_any_target_and_no_third(street):
    street.add("Pirate")
    street.start(18, 10, 5)
    street.ranger("attack", target="Mercenary", dice=faces(4))
    with pytest.raises(HolotableError, match="used this Phase"):
        street.ranger("aim", target="Pirate")
    street.ranger("attack", target="Pirate", dice=faces(4))
    assert street.up == ["Mercenary"]


def test_a_hunting_blaster_fires_every_other_phase(street):
    street.issue("Hunting Blaster")
    street.start()
    street.ranger("attack", weapon="Hunting Blaster", dice=faces(4))
    street.pass_turns()
    with pytest.raises(HolotableError, match="every other Phase"):
        street.ranger("attack", weapon="Hunting Blaster")
    street.pass_turns(2)
    street.ranger("attack", weapon="Hunting Blaster", dice=faces(4))


def test_two_weapons_attack_once_each_at_minus_three_and_minus_six(street):
    street.issue("Combat Knife")
    street.start()
    assert "two weapons 3" in said(street.ranger("attack", second="Combat Knife", dice=faces(4)))
    assert "(Combat Knife)" in said(entry := street.ranger("attack", dice=faces(4)))
    assert "two weapons 6" in said(entry)
    assert street.up == ["Mercenary"]


def test_a_stun_setting_doubles_the_dice_and_meets_armor_and_defense(street):
    street.ranger("attack", stun=True, distance=4, dice=faces(12))
    entry = street.ranger("roll_damage", dice=faces(40, 10))
    assert "40 − armor 20 − Defense 12 = 8 Stunning" in said(entry)


def test_a_weapon_needs_its_minimum_physical(street):
    street.add("Nerfel")
    street.issue("Monoblade", "Nerfel")
    with pytest.raises(HolotableError, match="Physical of 2"):
        street.gm("attack", on="Nerfel", target="Ranger", weapon="Monoblade")


def test_an_energy_sword_cuts_its_wielder_on_a_natural_three(street):
    street.issue("Energy Sword")
    street.ranger("attack", weapon="Energy Sword", dice=[1, 1, 1])
    street.ranger("roll_damage", dice=faces(14, 7))
    assert (street.hits("Ranger"), street.hits("Mercenary")) == (16, 30)


def test_a_heavy_blaster_must_be_steadied_unless_braced(street):
    street.issue("Heavy Blaster")
    street.set("Ranger", "Physical", 1)
    assert "loses the action" in said(street.ranger("attack", weapon="Heavy Blaster"))
    entry = street.ranger("attack", weapon="Heavy Blaster", modifiers=["Weapon braced"])
    assert "steadies" not in said(entry)


def test_a_grenade_is_used_up_and_one_roll_hurts_all_in_the_blast_through_armor(street):
    street.add("Pirate")
    street.issue("Grenade")
    caught = ["Mercenary", "Pirate"]
    street.ranger("attack", weapon="Grenade", target="spot", caught=caught, dice=faces(17))
    street.ranger("roll_damage", dice=faces(24, 10))
    assert (street.hits("Mercenary"), street.hits("Pirate")) == (26, 1)
    assert "Grenade" not in street["Ranger"].gear


def test_on_a_map_a_blast_catches_even_the_hidden_without_betraying_them(street):
    street.add("Pirate", hidden=1)
    street.issue("Grenade")
    street.gm("open_map")
    for who, at in (("Ranger", "A1"), ("Mercenary", "A8"), ("Pirate (hidden)", "A7")):
        street.gm("place_token", on=who, at=at)
    street.ranger("attack", weapon="Grenade", target="spot", spot="A5", dice=faces(17))
    street.ranger("roll_damage", dice=faces(30, 10))
    assert [street.hits(who) for who in ("Ranger", "Mercenary", "Pirate (hidden)")] == [25, 30, -5]
    assert "Pirate" not in street.heard(street.ann)


def test_a_clumsy_object_is_thrown_at_minus_four(street):
    assert (
        "Dice 10 + Combat 6 + Thrown Weapons 0 − Close range 2 − not made for throwing 4"
        in said(street.ranger("throw", dice=faces(10)))
    )


def test_a_screen_burns_out_until_repaired(street):
    street.issue("Advanced Force Screen")
    assert "burns out" in said(street.gm("damage", on="Ranger", dc=0, points=36))
    street.gm("damage", on="Ranger", dc=0, points=10)
    assert street.hits("Ranger") == 19
    street.gm("repair", on="Ranger")
    street.gm("damage", on="Ranger", dc=0, points=30)
    assert street.hits("Ranger") == 19


def test_powered_armor_lends_strength_and_speed_until_it_is_wrecked(street):
    street.issue("Powered Armor")
    punch = street.form(street.ann, "attack", weapon="Punch or kick").preview.notes
    assert "12d6 Stunning damage." in punch
    street.set("Ranger", "Full Hits", 100)
    assert "wrecked" in said(street.gm("damage", on="Ranger", dc=0, points=125))
    assert street.hits("Ranger") == 50
    punch = street.form(street.ann, "attack", weapon="Punch or kick").preview.notes
    assert "5d6 Stunning damage." in punch


def test_an_object_has_dv_10_and_no_margin_skips_its_kd(street):
    street.add("Metal Grate")
    street.ranger("attack", target="Metal Grate", distance=4, dice=faces(17))
    street.ranger("roll_damage", dice=faces(25, 5))
    assert street["Metal Grate"].sdp == 15


def test_a_hold_stops_movement_and_exposes_both_to_outsiders(street):
    street.add("Pirate")
    street.start(18, 10, 5)
    street.ranger("grab", target="Mercenary", dice=faces(12))
    with pytest.raises(HolotableError, match="during a hold"):
        street.merc("move")
    assert "+ 10 = 21." in said(street.merc("attack", target="Ranger", dice=faces(4)))
    street.pass_turns()
    entry = street.gm("attack", on="Pirate", target="Ranger", dice=faces(4))
    assert "grappling 3 = 18." in said(entry)


def test_a_tied_escape_fails_and_a_grabbed_weapon_cannot_be_used(street):
    street.ranger("grab", at_weapon=True, dice=faces(12))
    with pytest.raises(HolotableError, match="has hold of the Blaster Rifle"):
        street.merc("attack", weapon="Blaster Rifle")
    street.merc("escape", dice=faces(10) + faces(10))
    street.merc("escape", dice=faces(11) + faces(10))
    street.merc("attack", weapon="Blaster Rifle", dice=faces(4))


def test_cuffs_leave_a_dv_of_10_until_broken_against_22(street):
    street.ranger("cuff")
    assert "DV: 10." in said(street.ranger("attack", dice=[1, 1, 1]))
    with pytest.raises(HolotableError, match="cuffed"):
        street.merc("attack")
    assert "still cuffed" in said(street.merc("break_free", dice=faces(16)))
    assert "is free" in said(street.merc("break_free", dice=faces(17)))


def test_in_a_fight_only_the_fallen_or_held_can_be_cuffed(street):
    street.start()
    with pytest.raises(HolotableError, match="down or held"):
        street.ranger("cuff")


@pytest.mark.parametrize(("reflex", "chance"), [("take", "3/8"), ("dodge", "5/54")])
def test_the_odds_count_a_standing_order_to_dodge(street, reflex, chance):
    street.merc("standing_order", reflex=reflex)
    street.start()
    assert street.form(street.ann, "attack").preview.odds[0].chances[1].share == Fraction(chance)


def test_the_odds_count_a_block_that_is_yet_to_be_rolled(street):
    street.merc("standing_order", reflex="block")
    street.start()
    hits = chances(lambda dice: task(dice, 10, 11 + dice.total(3, 6)).succeeds)[True]
    assert street.form(street.ann, "attack").preview.odds[0].chances[1].share == hits


def test_any_distance_falls_into_its_band_so_a_weapon_can_be_amended(street):
    street.issue("Blaster Rifle")
    assert "Medium range" in said(street.ranger("attack", distance=37))
    shot = street.ranger("attack", weapon="Blaster Pistol", distance=60)
    assert "Long range" in said(street.gm("amend", revision=shot.revision, weapon="Blaster Rifle"))
