"""The example on page 29, with its slips corrected."""

from holotable.games.lightspeed.rules.injury import Condition
from tests.games.lightspeed.street import faces, said


def shoot(street, who, rolled, distance, **values):
    """One shot, as in the book, though both guns could fire two."""
    entry = street.gm("attack", on=who, dice=faces(rolled), distance=distance, **values)
    working = next(told.line.text for told in entry.told if told.line.text.startswith("Dice"))
    verdict = next(told.line.verdict for told in entry.told if told.line.verdict)
    return int(working.rpartition("= ")[2].rstrip(".")), verdict


def test_the_street_fight_from_first_shot_to_knockout(street):
    assert "= 18." in said(entry := street.start(12, 10))
    assert "= 15." in said(entry)
    assert shoot(street, "Ranger", 7, 50) == (15, "Miss")
    street.pass_turns()
    assert shoot(street, "Mercenary", 8, 50) == (15, "Miss")
    street.pass_turns()

    assert shoot(street, "Ranger", 15, 50) == (23, "Hit")
    street.ranger("roll_damage", dice=faces(17, 5))
    assert street.hits("Mercenary") == 30
    street.pass_turns()
    assert shoot(street, "Mercenary", 8, 50) == (15, "Miss")
    street.pass_turns()

    assert "runs 10 m" in said(street.ranger("move", metres=10))
    assert shoot(street, "Mercenary", 4, 50) == (10, "Miss")
    street.pass_turns()

    assert "sprints 15 m" in said(street.ranger("move", metres=15))
    assert shoot(street, "Mercenary", 12, 50) == (18, "Hit")
    assert "DV: half Combat, sprinting 3 + 10 = 13." in said(street.entries[-1])
    street.gm("roll_damage", dice=faces(24, 7))
    assert street.hits("Ranger") == 6
    street.pass_turns()

    street.ranger("move", metres=10)
    assert shoot(street, "Mercenary", 8, 4) == (18, "Miss")
    street.pass_turns()

    entry = street.ranger("grab", at_weapon=True, dice=faces(11))
    assert "Grab 2 = 22." in said(entry)
    assert "Ranger has hold of Mercenary’s Blaster Rifle." in said(entry)
    assert "21 against 22" in said(street.merc("escape", dice=faces(9) + faces(10)))

    street.ranger("disarm")
    assert "Blaster Rifle" in street["Ranger"].gear.keys() - street["Mercenary"].gear.keys()
    assert "= 27." in said(street.merc("attack", dice=faces(16)))
    assert "21 − Defense 10 = 11 Stunning" in said(street.gm("roll_damage", dice=faces(21, 6)))
    assert (street.phase, street.hits("Ranger")) == (8, -5)
    assert street["Ranger"].health.condition is Condition.UNCONSCIOUS


def test_the_last_exchange_had_the_ranger_stayed_up(street):
    street.issue("Blaster Rifle")
    street.start()
    street.ranger("move", metres=4)
    assert shoot(street, "Ranger", 13, 4) == (25, "Hit")
    street.ranger("roll_damage", dice=faces(28, 7))
    assert street.hits("Mercenary") == 22
    street.pass_turns()
    street.merc("move", metres=4)
    assert "= 19." in said(street.merc("attack", weapon="Punch or kick", dice=faces(8)))
