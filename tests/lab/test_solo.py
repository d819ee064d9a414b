from fractions import Fraction

import msgspec
import pytest

from holotable.dice import chances
from holotable.engine.characters import Character
from holotable.engine.game import game_ids
from holotable.engine.table import Table
from holotable.errors import HolotableError
from holotable.lab.journal import journal
from holotable.lab.solo import playable
from holotable.lab.solo.lore import lore
from holotable.lab.solo.oracle import consult
from holotable.lab.solo.secrets import Secret


@pytest.fixture
def table():
    return Table(playable("lasers-feelings"), solo=True, seed=1)


def everything_sent(table, seat):
    return msgspec.json.encode((table.view(seat), table.log(seat)), enc_hook=str).decode()


@pytest.mark.parametrize(
    ("likelihood", "tenths"),
    [("Long shot", 1), ("Unlikely", 3), ("Even odds", 5), ("Likely", 7), ("Near certain", 9)],
)
def test_the_oracle_says_yes_as_often_as_the_likelihood_promises(likelihood, tenths):
    omens = chances(consult, likelihood)
    assert omens.chance(lambda omen: omen.answer.startswith("Yes")) == Fraction(tenths, 10)
    assert omens.chance(lambda omen: omen.twist) == Fraction(1, 10)


@pytest.mark.parametrize(
    ("dice", "answer"),
    [([5, 2], "No"), ([6, 2], "Yes"), ([5, 1], "No, but…"), ([7, 6], "Yes, and…")],
)
def test_the_oracle_answers_with_its_dice_and_names_its_author(table, dice, answer):
    [(line, *_)] = map(msgspec.structs.astuple, table.do("gm", "ask_oracle", dice=dice).told)
    assert (line.verdict, [die.face for die in line.dice]) == (answer, dice)
    assert "holotable" in line.text


def test_the_oracles_form_shows_just_the_odds_of_no_and_yes(table):
    (bar,) = table.form("gm", "ask_oracle", likelihood="Likely").preview.odds
    shares = {chance.label: chance.share for chance in bar.chances}
    assert shares == {"No": Fraction(3, 10), "Yes": Fraction(7, 10)}


def test_doubles_bring_a_twist(table):
    assert "twist" in table.do("gm", "ask_oracle", dice=[3, 3]).told[1].line.text


def test_every_table_of_prompts_fills_in_its_whole_sentence(table):
    for generator in (lore().twist, *lore().prompts, *lore().secrets):
        assert not list(generator.problems())
        assert all(f"${{{column.name}}}" in generator.template for column in generator.columns)
    told = table.do("gm", "prompt", table="place", dice=[1, 2, 3]).told[0].line.text
    assert told.endswith("An abandoned night market, where nobody speaks above a whisper.")


def test_players_do_not_overhear_a_gm_who_consults_the_oracle():
    table = Table(playable("lasers-feelings"))
    player = table.join("Ann")
    before = table.log(player), table.view(player).cards
    table.do("gm", "ask_oracle", question="Is Ann doomed?")
    table.do("gm", "prompt", table="Scene")
    table.do("gm", "seal", about="Ann's fate", source="oracle")
    assert (table.log(player), table.view(player).cards) == before
    with pytest.raises(HolotableError, match="Only the GM"):
        table.do(player, "ask_oracle")


@pytest.mark.parametrize(
    "filling", [{"source": "The real story"}, {"source": "written", "text": "The envoy lies"}]
)
def test_a_secret_is_kept_from_every_seat_until_its_seal_is_broken(table, filling):
    friend = table.join("Bo")
    table.do("gm", "seal", about="The envoy", **filling)
    text = table.state.one(Secret).text
    for seat in ("gm", friend, "tv"):
        assert "Sealed secret" in everything_sent(table, seat)
        assert text not in everything_sent(table, seat)
    table.do(friend, "unseal")
    assert table.log("gm")[-1].lines[-1].text == text


@pytest.mark.parametrize("game_id", game_ids())
def test_one_command_opens_a_first_scene_in_any_game(game_id):
    game = playable(game_id)
    table, opening = Table(game, solo=True, seed=2), game.book.opening
    table.do("gm", "opening_scene")
    hero, *foes = table.state.all(Character)
    assert hero.owner == "gm"
    assert tuple(foe.template for foe in foes) == opening.foes
    assert opening.scene
    assert opening.hints[0] in everything_sent(table, "gm")
    table.do("gm", "dismiss_hints")
    assert opening.hints[0] not in everything_sent(table, "gm")
    with pytest.raises(HolotableError, match="not open"):
        table.do("gm", "opening_scene")


def test_the_journal_tells_what_stands_in_order(table):
    table.do("gm", "say", text="We land.\nIt is cold.")
    table.do("gm", "ask_oracle", question="Anyone home?", dice=[9, 2])
    table.do("gm", "say", text="A false start")
    table.do("gm", "undo")
    table.do("gm", "roll", expression="2d6", dice=[3, 5])
    assert journal("Ice", table.log("gm")) == (
        "# Ice\n\n"
        "> **You:** We land.\n>\n> It is cold.\n\n"
        "Anyone home? (holotable’s oracle, even odds) `9 2` → **Yes**\n\n"
        "2d6 `3 5` → **8**\n"
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("<script>&amp;", r"\<script\>\&amp;"),
        ("![x](y) *a* `b`", r"!\[x\](y) \*a\* \`b\`"),
        ("# Heading", r"\# Heading"),
        ("    - item", r"\- item"),
        ("12. item", r"12\. item"),
        ("===", r"\==="),
        ("Zoë, 2.5 m - away", "Zoë, 2.5 m - away"),
    ],
)
def test_what_is_typed_stays_text_in_the_journal(table, typed, written):
    table.do("gm", "say", text=f"First\n{typed}")
    assert journal("T", table.log("gm")).endswith(f"\n> {written}\n")
