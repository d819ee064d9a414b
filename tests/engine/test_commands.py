import pytest

from holotable.engine.controls import Allowance, Number, Points, Toggle
from holotable.engine.parts.chat import typed_command
from holotable.engine.pieces import Refused
from holotable.engine.referee import MOST_SEATS
from tests.engine.crew import ANN, BO, CY, crewed, heard


@pytest.fixture
def table():
    return crewed()


@pytest.mark.parametrize(
    ("seat", "action", "values", "cause"),
    [
        (ANN, "rol", {}, "Did you mean “roll”"),
        (ANN, "say", {}, "Fill in “Message”"),
        (ANN, "say", {"text": "x" * 10_001}, "Shorten it to 10,000"),
        (ANN, "say", {"text": 5}, "must be text"),
        (ANN, "say", {"txet": "hi"}, "Did you mean “text”"),
        (ANN, "say", {"text": "hi", "on": BO}, "not open to you"),
        ("gm", "say", {"text": "hi", "on": BO}, "not open to you"),
        (ANN, "act", {}, "Using: choose one"),
        (ANN, "act", {"using": "lazers"}, "Did you mean “Lasers”"),
        (ANN, "act", {"using": "lasers", "on": "Rex"}, "not open to you"),
        (ANN, "act", {"using": "lasers", "dice": "4"}, "not a command"),
        (ANN, "note", {"text": "mine"}, "Only the GM"),
        ("gm", "act", {"using": "lasers"}, "Say who does this"),
        ("tv", "say", {"text": "hi"}, "only watches"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(table, seat, action, values, cause):
    with pytest.raises(Refused, match=cause):
        table.do(seat, action, **values)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 1000, "Shorten it to 60"),
        (" ", "Fill in"),
        ("aNN", "already"),
        ("\u200b\x00", "Fill in"),
        ("Ann\u200b", "already"),
    ],
)
def test_a_newcomer_needs_a_name_of_their_own(table, name, cause):
    with pytest.raises(Refused, match=cause):
        table.join(name)


def test_a_name_is_the_same_however_its_accents_and_hyphens_are_typed(table):
    table.do(ANN, "build", name="Zoe\u0308", number=2, style="hot_shot", role="Pilot", goal="Rest")
    table.do(ANN, "act", on="ZOË", using="lasers", dice=[1])
    assert "Zoë joins the crew: Hot-shot Pilot · number 2." in heard(table, BO)


def test_a_name_in_use_is_not_suggested(table):
    first = table.form(ANN, "build").controls[0].examples[0]
    table.do(ANN, "build", name=first, number=2, style="Alien", role="Pilot", goal="Rest")
    assert first not in table.form(BO, "build").controls[0].examples


def test_a_table_has_a_stated_number_of_seats(table):
    for number in range(MOST_SEATS - 4):
        table.join(f"Guest {number}")
    with pytest.raises(Refused, match="full"):
        table.join("One more")


def test_speech_is_kept_as_typed(table):
    text = "  <b>{{ 1 }}</b>\n" + "x" * 9_000
    table.do(ANN, "say", text=text)
    assert heard(table, "tv")[-1] == text


@pytest.mark.parametrize(
    ("line", "audience"),
    [
        ("psst", {"gm", ANN, BO, CY, "tv"}),
        ("/r 1d6 psst", {"gm", ANN, BO, CY, "tv"}),
        ("/SECRET 1d6 psst", {"gm", ANN}),
        ("/w bo, psst", {"gm", ANN, BO}),
        ("/whisper gm psst", {"gm", ANN}),
    ],
)
def test_a_line_of_chat_reaches_just_its_audience(table, line, audience):
    command = typed_command(table.scene(ANN), line)
    table.do(ANN, command.pop("action"), **command)
    seats = ("gm", ANN, BO, CY, "tv")
    assert {seat for seat in seats if "psst" in heard(table, seat)[-1]} == audience


@pytest.mark.parametrize("line", ["/wisper Bo psst", "/w Bob psst"])
def test_a_mistyped_whisper_is_not_sent(table, line):
    with pytest.raises(Refused, match="Did you mean"):
        typed_command(table.scene(ANN), line)


def test_at_a_solo_table_every_seat_holds_the_gms_role():
    table = crewed(solo=True)
    table.do(ANN, "note", text="Shared reins")
    assert heard(table, BO)[-1] == "Shared reins"


@pytest.mark.parametrize(("given", "read"), [(" +3 ", 3), ("−2", -2), (4.0, 4)])
def test_a_number_is_read_as_people_type_it(given, read):
    assert Number("n", "Bonus", -5, 5).read(given) == read


@pytest.mark.parametrize("given", ["three", 1.5, 6, None, True])
def test_anything_else_is_not_a_number(given):
    with pytest.raises(Refused, match="Bonus"):
        Number("n", "Bonus", -5, 5).read(given)


def test_a_toggle_takes_yes_and_no():
    assert [Toggle("t", "Luck").read(each) for each in ("YES", "no", True)] == [True, False, True]


def test_points_name_the_row_or_budget_that_is_broken():
    rows = (Allowance("Wit", 2, 8), Allowance("Grit", 2, 8))
    points = Points("p", "Stats", rows, budget=10, exact=True, rule="(R-1)")
    assert list(points.breaches(points.read("wit:6, GRIT:4"))) == []
    assert list(points.breaches(points.read({"Wit": 9}))) == [
        "Stats: Wit must be 2 to 8, not 9. (R-1)",
        "Stats: that is 1 over your 10 points. (R-1)",
    ]
    assert list(points.breaches(points.read({}))) == [
        "Stats: spend the last 6 of your 10 points. (R-1)"
    ]
