from fractions import Fraction
from functools import cache

import pytest

from holotable.dice import chances
from holotable.engine.character_files import new_character
from holotable.engine.parts.turns import Fight
from holotable.engine.play import Breach
from holotable.engine.table import Table
from holotable.errors import HolotableError
from holotable.games.guts_lasers import GAME
from holotable.games.guts_lasers.draft import ABILITIES
from holotable.games.guts_lasers.fights import Attack
from holotable.games.guts_lasers.recovery import FirstAid
from holotable.games.guts_lasers.rules import action_roll, stamina_from
from tests.engine.crew import ANN, BO, CY, heard, named, verdict

EVEN = dict.fromkeys(ABILITIES, 5)
ACE = {
    "abilities": EVEN | {"Agility": 6, "Strength": 8, "Empathy": 4, "Reason": 3, "Temper": 4},
    "skills": {"Shoot": 2, "Medicine": 1, "Pilot": 3, "Climb": 2, "Drive": 2, "Ride": 2},
    "weapon": "Standard weapon",
    "outfit": "Trade kit",
}


def crewed(*foes, **options):
    """Ace, Doc and Kit are alike, with Luck 4 and Stamina 8."""
    table = Table(GAME, seed=1)
    for seat, name in [(table.join(name), name) for name in ("Ace", "Doc", "Kit")]:
        table.do(seat, "build", name=name, **ACE)
    for foe in foes:
        table.do("gm", "add_npcs", template=foe, concealed=False)
    if options:
        table.do("gm", "set_options", **options)
    return table


def set_to(table, name, **numbers):
    for number, value in numbers.items():
        table.do("gm", "override", on=name, number=number, value=value)


def facts(entry):
    return {key: value for told in entry.told for key, value in told.line.facts.items()}


def marks(entry):
    return [die.mark for told in entry.told for die in told.line.dice]


@pytest.mark.parametrize(
    ("roll", "faces", "total", "effect", "luck"),
    [
        ({"skill": "Medicine", "risk": "Risky"}, [2, 3, 5], 13, None, 4),
        ({"skill": "Medicine", "risk": "Risky"}, [2, 4, 5], 14, 5, 4),
        ({"skill": "Shoot", "against": "Veteran"}, [6, 4, 1], 14, 10, 4),
        ({"ability": "Reason", "risk": "Heroic"}, [2, 2, 2], 4, None, 5),
        ({"ability": "Senses", "risk": "Tough", "luck": True}, [4, 4, 4, 1], 15, 1, 4),
        (
            {"skill": "Pilot", "modifier": -1, "risk": "Heroic", "luck": True},
            [6, 5, 2, 1],
            17,
            13,
            3,
        ),
    ],
)
def test_worked_rolls(roll, faces, total, effect, luck):
    table = crewed("Veteran")
    told = facts(table.do(ANN, "act", dice=faces, **roll))
    assert (told["total"], told.get("effect"), named(table, "Ace").luck) == (total, effect, luck)


def test_only_as_many_dice_light_up_as_are_read():
    assert marks(crewed().do(ANN, "act", skill="Shoot", dice=[4, 6, 4])) == ["hit", "hit", ""]


def test_the_sheet_spells_guts_and_lasers():
    table = crewed()
    sheet = GAME.sheet(table.scene(ANN), named(table, "Ace"))
    stats = next(each for each in sheet.sections if each.title == "Abilities").items
    for column, word in (("left", "GUTS"), ("right", "LASERS")):
        assert "".join(stat.label[0] for stat in stats if stat.column == column) == word


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"abilities": EVEN | {"Guard": 6}}, "1 over your 40"),
        ({"abilities": EVEN | {"Guard": 9, "Temper": 2, "Senses": 4}}, "Guard must be 2 to 8"),
        ({"skills": {"Shoot": 3, "Fight": 3, "Run": 2, "Swim": 2, "Jump": 2}}, "1 at Mastery"),
        ({"skills": {"Shoot": 3}}, "spend the last 9"),
        ({"weapon": "Heavy weapon"}, "Nobody starts with this"),
        ({"outfit": "Heavy armour"}, "Nobody starts with this"),
    ],
)
def test_an_illegal_character_is_refused_unless_the_gm_allows_it(change, rule):
    table = crewed()
    with pytest.raises(Breach, match=f"{rule}.*house rule H1"):
        table.do(ANN, "build", name="Cheat", **ACE | change)
    table.do("gm", "build", name="Giant", override="not human", **ACE | change)
    assert named(table, "Giant")


def test_a_new_character_keeps_what_was_chosen_and_rolls_the_rest():
    hero = new_character(GAME, {"concept": "rocket ace", "luck": "2"}, seed=3)
    assert (hero.luck, hero.stamina, hero.score("Pilot")) == (2, 10, 3)


def test_luck_cannot_be_spent_without_any():
    table = crewed()
    set_to(table, "Ace", Luck=0)
    with pytest.raises(Breach, match="no Luck left"):
        table.do(ANN, "act", skill="Shoot", luck=True)


def test_the_luck_cap_stops_triples_at_the_starting_value():
    table = crewed(luck_cap="starting")
    table.do(ANN, "act", skill="Shoot", dice=[1, 1, 1])
    table.do(BO, "act", skill="Shoot", luck=True, dice=[1, 1, 1, 1])
    assert (named(table, "Ace").luck, named(table, "Doc").luck) == (4, 4)


def test_a_raised_total_fails_a_roll_that_the_draft_passes():
    roll = {"skill": "Medicine", "modifier": 1, "dice": [3, 3, 3]}
    assert verdict(crewed().do(ANN, "act", **roll)) == "Success"
    variant = crewed(total_to_beat=15)
    assert verdict(variant.do(ANN, "act", **roll)) == "Failure"
    assert named(variant, "Ace").luck == 5


@pytest.mark.parametrize(
    ("roll", "resistance"),
    [
        ({"skill": "Sneak"}, "− 5 Doc’s Senses,"),
        ({"skill": "Persuade"}, "− 4 Doc’s Temper,"),
        ({"skill": "Lift"}, "− 5 Doc’s Unflinching,"),
        ({"skill": "Wrestle"}, "− 5 Doc’s Guard,"),
        (
            {"skill": "Pilot", "their_ability": "Agility", "their_skill": "Pilot"},
            "− 6 Doc’s Agility − 3 Doc’s Pilot,",
        ),
    ],
)
def test_what_an_opponent_resists_with(roll, resistance):
    assert resistance in crewed().form(ANN, "act", against="Doc", **roll).preview.notes[0]


def test_an_opposed_roll_has_no_risk_factor_and_a_passive_one_no_skill():
    table = crewed()
    with pytest.raises(HolotableError, match="risk"):
        table.do(ANN, "act", skill="Sneak", against="Doc", risk="Easy")
    with pytest.raises(Breach, match="GL-11"):
        table.do(ANN, "act", skill="Sneak", ability="Senses")


def test_the_gm_sets_a_called_roll_and_the_player_adds_luck():
    table = crewed()
    table.do("gm", "call_for_roll", on="Ace", skill="Climb", risk="Heroic", effect_modifier=-20)
    told = facts(table.do(ANN, "answer_call", luck=True, dice=[1, 2, 3, 5]))
    assert (told["total"], told["effect"], named(table, "Ace").luck) == (14, 0, 3)


def test_two_allies_and_a_kit_add_three_to_one_roll():
    table = crewed()
    table.do(BO, "help", friend="Ace")
    table.do(CY, "help", friend="Ace")
    with pytest.raises(Breach, match="H7"):
        table.do(CY, "help", friend="Ace")
    roll = {"ability": "Reason", "dice": [1, 2, 3]}
    assert facts(table.do(ANN, "act", kit=True, **roll))["total"] == 12
    assert facts(table.do(ANN, "act", **roll))["total"] == 9


@pytest.mark.parametrize(
    ("attack", "faces", "outcome", "stamina"),
    [
        ({"skill": "Shoot"}, [5, 3, 2], "Hit", 3),
        ({"skill": "Shoot", "cover": True}, [5, 3, 2], "Miss", 6),
        ({"skill": "Fight", "unarmed": True}, [6, 5, 1], "Hit", 6),
    ],
)
def test_worked_attacks_on_a_veteran(attack, faces, outcome, stamina):
    table = crewed("Veteran")
    assert verdict(table.do(ANN, "attack", target="Veteran", dice=faces, **attack)) == outcome
    assert named(table, "Veteran").stamina == stamina


@pytest.mark.parametrize(
    ("attacker", "target", "net", "mean_loss", "attacks"),
    [
        ("Ace", "Minion", 6, "733/216", 1.19),
        ("Ace", "Veteran", 5, "139/54", 2.71),
        ("Ace", "Nemesis", 3, "401/216", 6.05),
        ("Minion", "Ace", 2, "121/108", 8.00),
        ("Veteran", "Ace", 4, "145/54", 3.25),
        ("Nemesis", "Ace", 7, "229/54", 2.27),
    ],
)
def test_how_a_hero_and_the_stock_foes_wear_each_other_down(
    attacker, target, net, mean_loss, attacks
):
    table, book = crewed("Minion", "Veteran", "Nemesis"), GAME.book
    attacker, target = named(table, attacker), named(table, target)
    roll = Attack(target=target.id, skill="Shoot").attempt(book, attacker).roll(attacker, target)
    losses = chances(action_roll, book.options, roll).map(lambda r: stamina_from(r.effect, book))

    @cache
    def to_down(stamina):
        if stamina <= 0:
            return 0
        later = sum(share * to_down(stamina - loss) for loss, share in losses.items() if loss)
        return (1 + later) / (1 - losses[0])

    assert (roll.net, losses.mean_of(int)) == (net, Fraction(mean_loss))
    assert round(float(to_down(target.stamina)), 2) == attacks


def test_a_concealed_foes_numbers_show_in_neither_the_odds_nor_the_log():
    table = crewed()
    table.do("gm", "add_npcs", template="Nemesis")
    assert [bar.spread for bar in table.form(ANN, "attack", target="Nemesis").preview.odds] == [
        True
    ]
    table.do(ANN, "attack", target="Nemesis", skill="Shoot", dice=[6, 6, 5])
    reply = table.do("gm", "attack", on="Nemesis", target="Ace", dice=[1, 2, 6])
    assert "Nemesis is hurt." in heard(table, ANN)
    assert not [line for line in heard(table, ANN) if "Guard" in line or "light armour" in line]
    assert marks(reply) == ["", "", ""]


def test_turns_go_by_senses_then_agility_then_players_then_the_gms_order():
    table = crewed("Minion", "Veteran", "Nemesis")
    set_to(table, "Kit", Agility=7)
    set_to(table, "Veteran", Agility=6)
    table.do("gm", "start_fight", fighters="Minion,Veteran,Doc,Kit,Nemesis")
    table.do(ANN, "join_fight")
    order = [table.state.pieces[place.who].name for place in table.state.one(Fight).places]
    assert order == ["Nemesis", "Kit", "Doc", "Ace", "Veteran", "Minion"]


def test_a_turn_is_one_action_but_noticing_is_free():
    table = crewed("Minion")
    table.do("gm", "start_fight")
    table.do(BO, "act", ability="Senses")
    with pytest.raises(Breach, match="Ace must go first"):
        table.do(BO, "attack", target="Minion")
    table.do(ANN, "act", skill="Climb")
    with pytest.raises(Breach, match="has had a turn"):
        table.do(ANN, "attack", target="Minion")


def test_first_aid_is_tried_once_until_the_patient_is_hurt_again():
    table = crewed()
    for _ in range(3):
        table.do("gm", "hazard", on="Ace", stamina=3)
    with pytest.raises(Breach, match="H5"):
        table.do(ANN, "act", skill="Climb")
    table.do(BO, "first_aid", dice=[4, 4, 3])
    assert named(table, "Ace").stamina == 2
    with pytest.raises(Breach, match="H6"):
        table.do(CY, "first_aid")
    table.do("gm", "hazard", on="Ace")
    table.do(CY, "first_aid", effect_modifier=50, dice=[4, 4, 3])
    assert named(table, "Ace").stamina == 8


def test_first_aid_comes_to_hand_only_for_an_ally():
    table = crewed("Minion", "Veteran")
    table.do("gm", "hazard", on="Ace")
    table.do("gm", "start_fight")
    veteran = named(table, "Veteran")
    assert not FirstAid().offer(table.scene("gm"), veteran).primary
    table.do("gm", "hazard", on="Minion")
    offer = FirstAid().offer(table.scene("gm"), veteran)
    assert offer.primary
    assert [each.label for each in offer.controls[0].options] == ["Minion", "Ace"]


def test_an_entry_says_house_rule_just_once():
    table = crewed("Minion")
    entries = [
        table.do(ANN, "act", skill="Climb", dice=[6, 5, 4]),
        table.do(ANN, "attack", target="Minion", dice=[6, 5, 4]),
        table.do("gm", "hazard", on="Ace"),
        table.do(BO, "first_aid", patient="Ace", dice=[6, 5, 4]),
    ]
    for entry in entries:
        assert sum(told.line.text.count("house rule") for told in entry.told) == 1


def test_rest_restores_stamina_and_a_new_adventure_luck():
    table = crewed()
    set_to(table, "Ace", Stamina=1, Luck=9)
    table.do("gm", "rest")
    assert (named(table, "Ace").stamina, named(table, "Ace").luck) == (8, 9)
    table.do("gm", "new_adventure")
    assert named(table, "Ace").luck == 4


def test_a_players_character_dies_only_by_consent():
    table = crewed()
    set_to(table, "Ace", Stamina=0)
    table.do("gm", "kill", on="Ace")
    with pytest.raises(Breach, match="Only the character’s player"):
        table.do("gm", "accept_death")
    table.do("gm", "skip")
    assert not named(table, "Ace").dead
    table.do("gm", "kill", on="Ace")
    table.do(ANN, "accept_death")
    table.do("gm", "rest")
    assert named(table, "Ace").down


def test_an_advanced_character_is_still_legal_and_stops_at_mastery():
    table = crewed()
    table.do("gm", "advance", on="Ace", score="Shoot")
    table.do("gm", "advance", on="Ace", score="Strength")
    ace = named(table, "Ace")
    assert (ace.score("Shoot"), ace.score("Strength"), list(ace.problems(GAME.book))) == (3, 9, [])
    with pytest.raises(Breach, match="H9"):
        table.do("gm", "advance", on="Ace", score="Shoot")


def test_without_house_rules_only_the_draft_is_left():
    table = crewed(house_rules=False)
    table.do("gm", "make_npc", name="Robot", abilities=EVEN | {"Strength": 14})
    table.do(ANN, "edit_scores", stamina=0, skills={"Shoot": 3, "Fight": 3})
    table.do(ANN, "act", skill="Fight", against="Robot", dice=[6, 6, 5])
    table.do(BO, "build", name="Free", abilities=dict.fromkeys(ABILITIES, 10), luck=10, stamina=1)
    offered = {each["action"] for each in table.view("gm").actions}
    assert not offered & {"attack", "start_fight", "add_npcs", "help", "rest", "advance", "hazard"}
    assert "Result dice 6 + 6 + 5: effect 17" in heard(table, ANN)
    with pytest.raises(Breach, match="GL-16"):
        table.do(ANN, "edit_scores", abilities=EVEN | {"Guard": 11})


def test_healing_withdraws_the_question_of_death():
    table = crewed()
    set_to(table, "Ace", Stamina=0)
    table.do("gm", "kill", on="Ace")
    table.do(BO, "first_aid", patient="Ace", dice=[6, 6, 5])
    assert table.view(ANN).decisions == []


def test_a_hidden_ally_cannot_help_since_the_roll_would_show_it():
    table = crewed("Minion")
    table.do("gm", "add_npcs", template="Veteran", hidden=1)
    with pytest.raises(HolotableError, match="not open"):
        table.do("gm", "help", on="Veteran (hidden)", friend="Minion")
