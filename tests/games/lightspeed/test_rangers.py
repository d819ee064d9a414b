from collections import Counter

import pytest
from msgspec.structs import replace

from holotable.errors import HolotableError
from holotable.games.lightspeed import GAME
from tests.games.lightspeed.street import Street, faces, said

EVEN = {"Mental": 5, "Combat": 5, "Physical": 5, "Move": 5}


def test_the_book_is_all_here():
    book = GAME.book
    assert Counter(it.characteristic for it in book.skills) == {
        "mental": 24,
        "physical": 6,
        "combat": 15,
    }
    assert len({it.group for it in book.skills}) == 10
    assert [len(it.answers) for it in book.questions] == [2, 5, 8, 10, 8]
    kinds = (book.stock, book.people, book.objects, book.modifiers, book.hazards, book.missions)
    assert [len(kind) for kind in kinds] == [68, 20, 19, 16, 15, 8]
    rulings = {it.name.partition(":")[0] for it in book.reference}
    assert rulings >= {f"LS-{number}" for number in (*range(1, 81), 123)}


def test_ypsilon_bear_comes_out_as_printed(street):
    street.ranger("ready_made")
    bear = street["Ypsilon Bear"]
    assert (bear.health.maximum, bear.defense, bear.allowance) == (15, 6, 0)
    assert (len(bear.skills), sum(bear.skills.values())) == (20, 62)
    assert {name for name, level in bear.skills.items() if level > 3} == {
        *("Computers", "Evade", "Astrogation", "Pilot Starfighter", "Shields")
    }
    assert (bear.level("Ranged Weapons"), bear.level("First Aid")) == (2, 1)
    assert bear.about["Planet of Origin"] == "Colony"
    assert not list(bear.problems(GAME.book))


@pytest.mark.parametrize(
    ("choices", "rule"),
    [
        ({"characteristics": EVEN | {"Mental": 9, "Move": 1}}, "Mental must be 2 to 8, not 9"),
        ({"characteristics": EVEN | {"Move": 4}}, "spend the last 1"),
        ({"characteristics": EVEN | {"Move": 6}}, "1 over your 20"),
        ({"skills": {"Evade": 6}}, "Evade must be 3 to 8, not 9"),
        (
            {
                "skills": dict.fromkeys(
                    ["Games", "History", "Riding", "Science", "Stealth", "Archery"], 7
                )
            },
            "2 over your 40",
        ),
        ({"skills": {"Telepathy": 1}}, "no entry called “Telepathy”"),
        ({"gear": {"Powered Armor": 1, "Lighter": 1}}, "10 over your 5,000"),
        ({"gear": {"Grenade": 1}}, "no entry called “Grenade”"),
    ],
)
def test_an_illegal_choice_is_refused_with_its_rule(street, choices, rule):
    with pytest.raises(HolotableError, match=rule):
        street.ranger("build", **{"name": "Kit", "characteristics": EVEN, **choices})


def test_the_builder_warns_of_unspent_skill_points(street):
    notes = street.form(street.ann, "build", skills={"Games": 3}, spend_rest=False).preview.notes
    assert "37 skill points are unspent, and will be lost." in notes


def test_a_random_ranger_is_fit_for_duty(street):
    for _ in range(10):
        street.ranger("random_character")
        ranger = [*street.state.all(type(street["Ranger"]))][-1]
        assert sum(ranger.skills.values()) == 62
        assert ranger.combat + ranger.level("Ranged Weapons") >= 9
        assert "First Aid Kit (Future)" in ranger.gear


def test_a_file_that_the_rules_could_not_have_made_is_caught(street):
    ranger = street["Ranger"]
    assert "1 over your 20" in next(replace(ranger, move=6).problems(GAME.book))
    assert "Blaster Pistol" in next(replace(ranger, gear={"Blaster Pistl": 1}).problems(GAME.book))


def test_the_allowance_is_spent_before_cash(street):
    street.gm("award", credits=1_000)
    street.ranger("buy", gear={"Powered Armor": 1, "Stunner": 1})
    assert (street["Ranger"].allowance, street["Ranger"].cash) == (0, 700)
    with pytest.raises(HolotableError, match="100 over your 700"):
        street.ranger("buy", gear={"Industrial Spacesuit": 1})


def test_a_skill_costs_its_new_level_and_a_characteristic_five_times_that(street):
    street.gm("award", xp=35)
    street.gm("damage", on="Ranger", dc=0, points=10)
    street.ranger("improve", what="Games")
    street.ranger("improve", what="Physical")
    ranger = street["Ranger"]
    assert (ranger.xp, ranger.health.hits, ranger.defense) == (4, 25, 12)
    assert not list(ranger.problems(GAME.book))
    with pytest.raises(HolotableError, match="costs 25 XP"):
        street.ranger("improve", what="Mental")


def test_levels_stop_at_ten(street):
    street.gm("award", xp=100)
    for _ in range(3):
        street.ranger("improve", what="Hand-to-Hand")
    with pytest.raises(HolotableError, match="above 10"):
        street.ranger("improve", what="Hand-to-Hand")


def test_only_the_best_gear_bonus_counts(street):
    street.ranger("buy", gear={"Sneaksuit": 1, "Camouflage Coverall": 1})
    assert "17 against DV 14" in said(street.ranger("task", skill="Stealth", dice=faces(10)))


def test_a_task_may_use_another_characteristic_or_a_computer(street):
    entry = street.ranger("task", skill="Stealth", characteristic="Mental", dv=15, dice=faces(11))
    assert "15 against DV 15" in said(entry)
    assert "Dice 10 + POW 2 = 12." in said(street.ranger("task", skill="Datapad", dice=faces(10)))


def test_a_contest_with_a_concealed_rival_shows_only_your_own_working(street):
    street.merc("recast", concealed=True)
    street.ranger("contest", skill="Stealth", dice=faces(10) + faces(9))
    assert [(line.text, line.verdict) for line in street.log(street.ann)[-1].lines] == [
        ("Ranger pits Stealth against Mercenary’s Perception.", "Wins"),
        ("Dice 10 + Physical 5 + Stealth 0 = 15.", ""),
    ]


@pytest.mark.parametrize(
    ("manner", "ann_hears", "tv_hears"),
    [("openly", True, True), ("privately", True, False), ("unseen", False, False)],
)
def test_the_gm_asks_for_a_roll_openly_or_in_secret(street, manner, ann_hears, tv_hears):
    street.gm("ask_for_roll", skill="Tracking", manner=manner)
    if ann_hears:
        street.ranger("answer_roll")
    heard = ["tries Tracking" in street.heard(seat) for seat in ("gm", street.ann, "tv")]
    assert heard == [True, ann_hears, tv_hears]


def test_a_translator_rolls_once_for_each_language(street):
    street.issue("Universal Translator")
    assert "nothing of Zizz" in said(street.ranger("translate", language="zizz", dice=[6]))
    assert "nothing of Zizz" in said(street.ranger("translate", language="ZIZZ", dice=[]))


def test_a_burnt_out_screen_is_not_mended_by_changing_hands(street):
    street.issue("Advanced Force Screen")
    street.gm("damage", on="Ranger", dc=0, points=31)
    street.ranger("part_with", item="Advanced Force Screen", to="Mercenary")
    street.merc("damage", dc=0, points=25)
    assert street.hits("Mercenary") == 25


def test_total_fuzion_splits_evenly_or_any_way_with_the_same_sum(street):
    physical = {"Strength": 7, "Constitution": 4, "Body": 4}
    assert "Strength 7, Constitution 4, Body 4, Intelligence 4" in said(
        street.ranger("to_total_fuzion", physical=physical)
    )
    with pytest.raises(HolotableError, match="three times Physical"):
        street.ranger("to_total_fuzion", physical=physical | {"Body": 5})
    street.merc("from_total_fuzion", strength=8, constitution=8, body=7)
    assert street["Mercenary"].physical == 8


def test_an_npc_built_from_nothing_has_no_limits(street):
    street.gm("build_npc", name="Warlord", physical=14, skills={"Tactics": 12}, powers=["Armor"])
    assert (street.hits("Warlord"), street["Warlord"].level("Tactics")) == (70, 12)


def test_a_mission_is_the_gms_secret(street):
    assert "Mission: Pirates." in said(street.gm("roll_mission", kind="Pirates"))
    assert "Mission" not in street.heard(street.ann)


def test_a_pack_adds_gear_to_the_shop_and_may_not_name_what_does_not_exist():
    cannon = {"name": "Hand Cannon", "price": 900, "dc": 9, "range": 20}
    street = Street(packs=[{"title": "Guns", "gear": [cannon]}])
    street.ranger("buy", gear={"Hand Cannon": 1})
    assert "9d6 Lethal damage." in street.form(street.ann, "attack").preview.notes
    with pytest.raises(HolotableError, match="Did you mean “Gunnery”"):
        Street(packs=[{"title": "Guns", "gear": [cannon | {"skill": "Gunery"}]}])


def test_the_builder_can_spend_leftover_skill_points_and_keeps_those_chosen(street):
    street.ranger("build", name="Kit", skills={"Games": 8, "Evade": 5}, spend_rest=True)
    kit = street["Kit"]
    assert (sum(kit.skills.values()), kit.level("Games")) == (62, 8)
    assert not list(kit.problems(GAME.book))


def test_the_builders_form_opens_ready_to_spend_what_is_left(street):
    assert street.form(street.ann, "build").values["spend_rest"] is True
