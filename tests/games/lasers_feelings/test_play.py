import pytest

from holotable.engine.decisions import Waiting
from holotable.engine.pieces import Refused
from holotable.errors import HolotableError
from tests.engine.crew import ANN, BO, CY, crewed, everything_sent, heard, named, verdict


@pytest.fixture
def table():
    return crewed()


def pool(table, seat, action="act", **values):
    return table.form(seat, action, **values).preview.notes[0]


def test_only_numbers_two_to_five_are_offered_or_taken(table):
    number = next(each for each in table.form(ANN, "build").controls if each.name == "number")
    assert [option.value for option in number.options] == [2, 3, 4, 5]
    with pytest.raises(Refused, match="2, 3, 4, 5"):
        table.do(ANN, "build", name="X", number=6, style="Alien", role="Envoy", goal="Nap")


def test_a_third_strength_is_refused_and_a_locked_ship_stays_as_it_is(table):
    with pytest.raises(Refused, match="choose only 2"):
        table.do(ANN, "fit_ship", strengths="Fast,Nimble,Well-armed", problem="Fuel Hog")
    with pytest.raises(Refused, match="choose 1 more"):
        table.do(ANN, "fit_ship", strengths="Fast,fast", problem="Fuel Hog")
    table.do(ANN, "fit_ship", strengths="Fast,Nimble", problem="Fuel Hog")
    table.do("gm", "lock_ship")
    with pytest.raises(Refused, match="locked"):
        table.do(BO, "fit_ship", problem="Haunted")


def test_each_extra_die_counts_once(table):
    bonuses = ["Prepared", "prepared", "Expert"]
    assert pool(table, ANN, bonuses=bonuses) == "3 dice under 4 · +1 Prepared · +1 Expert"


def test_help_adds_one_named_die_to_the_next_roll_only(table):
    table.do(BO, "help", friend="Nova", using="lasers", bonuses="Prepared,Expert", dice=[1, 2, 3])
    table.do(CY, "help", friend="Nova", using="lasers", dice=[6])
    assert pool(table, ANN) == "2 dice under 4 · +1 help from Rex"
    assert verdict(table.do(ANN, "act", using="lasers", dice=[2, 6])) == "Partial success"
    assert pool(table, ANN) == "1 die under 4"


def test_nobody_helps_twice_or_helps_themselves_or_spends_help_on_helping(table):
    table.do(BO, "help", friend="Nova", using="lasers", dice=[2])
    with pytest.raises(Refused, match="LF-11"):
        table.do(BO, "help", friend="Nova", using="lasers", dice=[2])
    with pytest.raises(Refused, match="no choice called “Rex”"):
        table.do(BO, "help", friend="Rex", using="lasers", dice=[2])
    assert pool(table, ANN, "help", friend="Io") == "1 die under 4"


def test_a_help_roll_is_settled_before_the_roll_that_it_helps(table):
    table.do(BO, "help", friend="Nova", using="lasers", dice=[5])
    with pytest.raises(Refused, match="LF-10"):
        table.do(ANN, "act", using="lasers", dice=[1])
    table.do(BO, "waive")
    table.do(BO, "roll_again", dice=[1])
    assert pool(table, ANN) == "2 dice under 4 · +1 help from Rex"


def test_help_cannot_be_banked_in_the_middle_of_a_roll(table):
    table.do(ANN, "act", using="lasers", dice=[4])
    with pytest.raises(Refused, match="middle of a roll"):
        table.do(BO, "help", friend="Nova", using="lasers", dice=[1])


def test_laser_feelings_takes_a_question_and_an_answer_then_offers_a_new_roll(table):
    assert verdict(table.do(ANN, "act", using="lasers", dice=[4])) == "Laser Feelings!"
    table.do(ANN, "ask", question="Who sent it?")
    with pytest.raises(Refused, match="not open to you"):
        table.do(ANN, "answer", answer="Me")
    table.do("gm", "answer", answer="Zorgon.")
    assert heard(table, "tv")[-2:] == ["Nova asks: Who sent it?", "The GM answers: Zorgon."]
    assert verdict(table.do(ANN, "roll_again", dice=[4])) == "Laser Feelings!"
    table.do("gm", "skip")
    assert verdict(table.do(ANN, "roll_again", using="feelings", dice=[6])) == "Partial success"
    assert not table.state.all(Waiting)


def test_help_survives_a_reroll_only_if_the_action_does_or_the_gm_keeps_it(table):
    table.do(BO, "help", friend="Nova", using="lasers", dice=[2])
    table.do(ANN, "act", using="lasers", dice=[4, 1])
    table.do(ANN, "waive")
    assert pool(table, ANN, "roll_again").startswith("2 dice")
    assert pool(table, ANN, "roll_again", using="feelings").startswith("1 die")
    assert pool(table, "gm", "roll_again", using="feelings", keep_help=True).startswith("2 dice")
    with pytest.raises(Refused, match="is for the GM"):
        table.do(ANN, "roll_again", using="feelings", keep_help=True)
    table.do(ANN, "back_out")
    assert pool(table, ANN) == "1 die under 4"


def test_a_match_can_count_as_a_success_and_still_earn_the_question(table):
    table.do("gm", "set_options", exact_match="success")
    assert verdict(table.do(ANN, "act", using="lasers", dice=[4])) == "Partial success"
    table.do(ANN, "ask", question="Why?")
    table.do("gm", "answer")
    assert not table.state.all(Waiting)


def test_the_gm_can_call_for_a_roll_with_its_dice_settled(table):
    table.do("gm", "call_for_roll", on="Nova", using="feelings", bonuses="Expert")
    assert verdict(table.do(ANN, "answer_call", dice=[5, 6])) == "Success"


@pytest.mark.parametrize(("faces", "cause"), [([7], "7"), ([], "d6"), ([1, 2], "1")])
def test_real_dice_must_be_possible_and_as_many_as_the_pool(table, faces, cause):
    with pytest.raises(HolotableError, match=cause):
        table.do(ANN, "act", using="lasers", dice=faces)


def test_the_adventure_is_the_gms_until_shown_and_one_column_can_change(table):
    table.do("gm", "generate", dice=[2, 3, 4, 5])
    plot = "The Hive Armada, out to Bond with the Star Dreadnought, which will Rip a Hole"
    assert plot in heard(table, "gm")[-1]
    assert "Hive" not in everything_sent(table, ANN) + everything_sent(table, "tv")
    table.do("gm", "rework", column="Aim", dice=[2])
    table.do("gm", "rework", column="Aim", entry="Steal")
    table.do("gm", "share")
    assert "The Hive Armada, out to Steal the Star Dreadnought" in heard(table, ANN)[-1]


def test_a_player_notes_injuries_but_only_the_gm_changes_the_number(table):
    table.do(ANN, "edit_sheet", injuries_and_notes="Singed")
    with pytest.raises(Refused, match="Only the GM"):
        table.do(ANN, "override", number="Number", value=5)
    table.do("gm", "override", on="Nova", number="Number", value=5)
    nova = named(table, "Nova")
    assert (nova.number, nova.notes) == (5, {"Injuries and notes": "Singed"})
