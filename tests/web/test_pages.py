"""What the page's socket pushes, and the small sums behind the pictures."""

from fractions import Fraction

import pytest

from holotable.engine.game import Game
from holotable.engine.hexes import Hex
from holotable.engine.table import Table
from holotable.lab.solo import playable
from holotable.web.pages import drawing
from holotable.web.pages.screen import Screen
from tests.servers import Live


def page_socket(seat, **hello):
    return Live(seat.live_url.replace("/api/tables/", "/t/"), {"token": seat.token, **hello})


@pytest.fixture
def crew(shared_server):
    gm = shared_server.open_table("lightspeed")
    ana = gm.join("Ana")
    ana.do("ready_made")
    return gm, ana


def test_talk_pushes_its_entry_and_no_part(crew):
    gm, ana = crew
    with page_socket(ana) as page:
        gm.do("say", text="Hello")
        news = page.receive()
    assert list(news) == ["log"]
    assert news["log"].count("<li ") == 1


def test_a_wound_redraws_the_top_of_the_sheet_and_not_the_skills(crew):
    gm, ana = crew
    with page_socket(ana) as page:
        gm.do("override", on="Ypsilon Bear", number="Hits", value=9)
        changed = "".join(page.receive()["parts"].values())
    assert "Astrogation" in "".join(page.first["parts"].values())
    assert "Hits" in changed
    assert "Astrogation" not in changed


def test_a_page_that_comes_back_is_sent_only_the_entries_that_it_missed(crew):
    gm, ana = crew
    seen = gm.do("say", text="Before")
    gm.do("say", text="After")
    with page_socket(ana, since=seen) as page:
        assert "After" in page.first["log"]
        assert "Before" not in page.first["log"]


def test_another_players_sheet_has_nothing_to_tap_and_the_tv_has_no_buttons():
    table = Table(playable("lightspeed"))
    ana, ben = table.join("Ana"), table.join("Ben")
    hero = table.do(ana, "ready_made").changes[0].piece

    def sheet(seat):
        parts = Screen("table", opened=hero).parts(table.scene(seat))
        return "".join(html for name, html in parts.items() if name.startswith("section"))

    assert "data-tap" in sheet(ana)
    assert "Astrogation" in sheet(ben)
    assert "data-tap" not in sheet(ben)
    assert "<button" not in "".join(Screen("table").parts(table.scene("tv")).values())


def test_a_bug_in_a_sheet_costs_the_page_only_that_sheet(monkeypatch):
    table = Table(playable("lightspeed"))
    ana = table.join("Ana")
    table.do(ana, "ready_made")
    monkeypatch.setattr(Game, "sheet", lambda *_: 1 / 0)
    parts = Screen("table").parts(table.scene(ana))
    assert "Ypsilon Bear" in parts["sheet"]
    assert "Roll any dice" in parts["tools"]


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0%"), ("1/216", "<1%"), ("181/216", "84%"), ("215/216", ">99%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(share, shown):
    assert drawing.percent(Fraction(share)) == shown


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Ada Quill", "AQ"), ("Pirate 12", "P12"), ("Pirate (hidden)", "Pi"), ("…", "?"), ("", "?")],
)
def test_any_name_fits_on_a_token(name, shown):
    assert drawing.initials(name) == shown


def test_hexes_are_drawn_side_by_side_exactly_when_the_rules_call_them_neighbours():
    for centre in (Hex(2, 2), Hex(3, 2)):
        x, y = drawing.hex_centre(centre)
        for other in drawing.hexes(6, 6):
            across, down = drawing.hex_centre(other)
            touching = 0 < abs(complex(across - x, down - y)) < 2 * drawing.HEX_RADIUS
            assert touching == (centre.distance(other) == 1)
