import pytest

from holotable.engine.decisions import Waiting
from holotable.engine.pieces import Refused, Seat
from tests.engine.crew import ANN, BO, crewed, heard, named, verdict


@pytest.fixture
def table():
    return crewed()


def struck(table, seat):
    return [entry.revision for entry in table.log(seat) if entry.undone]


def test_undo_takes_back_a_whole_action_with_every_decision_in_it(table):
    table.do(BO, "help", friend="Nova", using="lasers", dice=[1])
    before = table.state.pieces
    entries = [
        table.do(ANN, "act", using="lasers", dice=[4, 1]),
        table.do(ANN, "ask", question="Why?"),
        table.do("gm", "answer"),
        table.do(ANN, "roll_again", dice=[1, 1]),
    ]
    table.do(ANN, "undo")
    assert table.state.pieces == before
    assert struck(table, "tv") == [entry.revision for entry in entries]


def test_undoing_an_answer_leaves_the_action_that_asked_for_it(table):
    table.do(ANN, "act", using="lasers", dice=[4])
    table.do(ANN, "ask", question="Why?")
    table.do("gm", "answer", answer="Oops")
    table.do("gm", "undo")
    assert [each.prompt for each in table.state.all(Waiting)] == ["Nova asks: Why?"]


def test_a_player_undoes_only_their_own_latest_action(table):
    first = table.do(ANN, "say", text="one")
    second = table.do(ANN, "say", text="two")
    theirs = table.do(BO, "say", text="three")
    for other in (first, theirs):
        with pytest.raises(Refused, match="only your latest"):
            table.do(ANN, "undo", revision=other.revision)
    table.do(ANN, "undo")
    table.do(ANN, "undo")
    assert struck(table, BO) == [first.revision, second.revision]


def test_undo_names_the_later_entry_that_depends_on_it(table):
    helped = table.do(BO, "help", friend="Nova", using="lasers", dice=[1])
    rolled = table.do(ANN, "act", using="lasers", dice=[1, 1])
    with pytest.raises(Refused, match=f"entry {rolled.revision} by Ann"):
        table.do("gm", "undo", revision=helped.revision)


def test_a_character_cannot_be_unmade_while_something_refers_to_it(table):
    made = table.entries[-2]
    helped = table.do(BO, "help", friend="Nova", using="lasers", dice=[1])
    with pytest.raises(Refused, match=f"entry {helped.revision}"):
        table.do("gm", "undo", revision=made.revision)


def test_undo_never_brings_back_a_reference_to_what_has_gone(table):
    table.do(BO, "help", friend="Nova", using="lasers", dice=[1])
    rolled = table.do(ANN, "act", using="lasers", dice=[1, 1])
    dismissed = table.do(BO, "dismiss")
    with pytest.raises(Refused, match=f"entry {dismissed.revision}"):
        table.do("gm", "undo", revision=rolled.revision)


def test_undoing_a_secret_tells_nobody_else(table):
    before = table.log(BO)
    table.do(ANN, "roll", expression="1d20", secret=True)
    table.do(ANN, "undo")
    assert table.log(BO) == before


@pytest.mark.parametrize(("revision", "cause"), [(2, "Joining"), (999, "no entry 999")])
def test_some_entries_cannot_be_undone(table, revision, cause):
    with pytest.raises(Refused, match=cause):
        table.do("gm", "undo", revision=revision)


def test_nothing_is_undone_twice(table):
    said = table.do(ANN, "say", text="hello")
    table.do(ANN, "undo")
    with pytest.raises(Refused, match="already"):
        table.do("gm", "undo", revision=said.revision)


def test_amend_keeps_the_dice_and_works_the_outcome_out_again(table):
    rolled = table.do(ANN, "act", using="lasers", bonuses="Expert", dice=[5, 6])
    form = table.form("gm", "amend", revision=rolled.revision)
    assert (form.values["bonuses"], form.hint[:20]) == (("Expert",), "The dice stay (5, 6)")
    amended = table.do("gm", "amend", revision=rolled.revision, using="feelings")
    assert (verdict(rolled), verdict(amended)) == ("Failure", "Success")
    assert struck(table, ANN) == [rolled.revision]
    assert table.log(ANN)[-1].physical


def test_amend_rolls_only_the_dice_that_were_missing(table):
    rolled = table.do(ANN, "roll", expression="2d1000", secret=True)
    amended = table.do("gm", "amend", revision=rolled.revision, expression="3d1000")
    faces = [table.log(ANN)[-n].lines[-1].facts["faces"] for n in (2, 1)]
    assert (len(faces[1]), list(faces[1][:2])) == (3, list(faces[0]))
    assert amended.seen_by(table.state.seat(BO)) is None


def test_amending_a_roll_into_a_secret_or_out_of_one_tells_only_its_audience(table):
    rolled = table.do(ANN, "roll", expression="1d6")
    table.do("gm", "amend", revision=rolled.revision, expression="1d6 # poison", secret=True)
    assert not [text for text in heard(table, BO) if "poison" in text]


def test_undoing_an_amended_roll_takes_back_the_original_too(table):
    table.do(BO, "help", friend="Nova", using="lasers", dice=[1])
    before = table.state.pieces
    rolled = table.do(ANN, "act", using="lasers", dice=[5, 6])
    for using in ("feelings", "lasers"):
        rolled = table.do("gm", "amend", revision=rolled.revision, using=using)
        assert "+1 help from Rex" in heard(table, ANN)[-2]
    table.do("gm", "undo")
    assert table.state.pieces == before
    assert heard(table, ANN)[-1] == "GM takes back “Nova uses Lasers”"


def test_a_players_undo_does_not_reach_past_an_amended_roll(table):
    rolled = table.do(ANN, "act", using="lasers", dice=[5])
    table.do("gm", "amend", revision=rolled.revision, using="feelings")
    with pytest.raises(Refused, match="has amended your latest"):
        table.do(ANN, "undo")


def test_only_the_gm_amends(table):
    rolled = table.do(ANN, "act", using="lasers", dice=[5])
    with pytest.raises(Refused, match="Only the GM"):
        table.do(ANN, "amend", revision=rolled.revision, using="feelings")


def test_the_gm_overrides_a_rule_in_the_open_and_nobody_else_can(table):
    three = {"strengths": "Fast,Nimble,Well-armed", "problem": "Fuel Hog", "override": "A gift"}
    with pytest.raises(Refused, match="Only the GM"):
        table.do(ANN, "fit_ship", **three)
    table.do("gm", "fit_ship", **three)
    assert "GM overrides the rules: A gift" in heard(table, ANN)


def test_an_overridden_number_shows_who_before_after_and_why(table):
    table.do("gm", "override", on="Nova", number="Number", value=3, reason="Mind swap")
    assert heard(table, "tv")[-1] == "GM overrides Nova’s Number: 4 → 3 (Mind swap)"
    with pytest.raises(Refused, match="out of bounds"):
        table.do("gm", "override", on="Nova", number="Number", value=-3)


def test_a_removed_seat_leaves_its_character_and_decisions_to_the_gm(table):
    table.do(ANN, "act", using="lasers", dice=[4])
    table.do("gm", "remove_seat", seat="Ann")
    assert [named(table, "Nova").owner, table.state.all(Waiting)[0].owner] == ["", ""]
    with pytest.raises(Refused, match="no longer at the table"):
        table.do(ANN, "say", text="hello?")
    table.do("gm", "undo")
    assert table.state.need(Seat, named(table, "Nova").owner).name == "Ann"
