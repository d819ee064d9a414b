"""A designer tunes Guts & Lasers, and anyone looks up the odds of some dice."""

import re
import tomllib

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.room import PHONE
from tests.browser.seats import seat_of


def rule_set(designer, number):
    return designer.page.locator(f"#rules-{number}")


def set_to(designer, within, label, value):
    box = within.get_by_label(label).first
    is_menu = box.evaluate("box => box.localName") == "select"
    box.select_option(label=value) if is_menu else box.fill(value)
    designer.settle()


def copy_the_draft(designer, number):
    designer.tap("Make a variant", rule_set(designer, 0))
    designer.page.wait_for_url(f"**#rules-{number}")
    return rule_set(designer, number)


def succeeds(card, odds):
    expect(card.locator(".headline")).to_contain_text(odds)


def study_the_draft(designer):
    page, draft = designer.page, rule_set(designer, 0)
    set_to(designer, page, "Ability and modifiers", "5")
    set_to(designer, page, "Skill", "1")
    succeeds(draft, "83.8% to succeed (181/216)")
    expect(draft).to_contain_text("Triples 1/36")
    for title, row in (
        ("Success, by Risk Factor", "5 95.4% 103/108 83.8% 181/216"),
        ("Result of a success by Skill", "6 0.6% 1/160 50.3% 91/181"),
    ):
        chart = page.locator(".chart", has_text=title)
        expect(chart.get_by_role("img")).to_be_visible()
        designer.tap("As numbers", chart)
        expect(chart.get_by_role("row", name=row)).to_be_visible()


def compare_variants(designer):
    page, harder = designer.page, copy_the_draft(designer, 1)
    set_to(designer, harder, "Name", "Fifteen to beat")
    set_to(designer, harder, "Total to beat", "15")
    succeeds(rule_set(designer, 0), "181/216")
    succeeds(harder, "5/8")
    expect(harder.locator("mark")).to_have_text("Total to beat: 13 → 15")

    all_four, best_three = copy_the_draft(designer, 2), copy_the_draft(designer, 3)
    set_to(designer, page, "Spend Luck", "Yes")
    set_to(designer, best_three, "The Luck die", "Keep best three")
    succeeds(all_four, "1261/1296")
    succeeds(best_three, "611/648")

    set_to(designer, best_three, "Total to beat", "plenty")
    field = best_three.locator(".setting", has_text="Total to beat")
    expect(field).to_contain_text("“plenty” is not a whole number")
    expect(field.locator("input")).to_have_value("plenty")
    succeeds(best_three, "611/648")
    expect(harder.locator("mark")).to_have_text("Total to beat: 13 → 15")


def forecast_two_against_three(designer):
    set_to(designer, designer.page, "One side", "2 nemesis")
    set_to(designer, designer.page, "The other side", "3 veterans")
    forecasts = designer.page.locator(".forecast", has_text="3 × Veteran")
    expect(forecasts).to_have_count(4)
    for words in ("Chance to win", "rounds on average", "estimate from 10,000 fights", "good to ±"):
        expect(forecasts.filter(has_text=words)).to_have_count(4)
    expect(forecasts.filter(has_text="holotable’s own house rules")).to_have_count(4)


def roll_three_threes(room, gm, odds):
    """A novice of ability 5 rolls, with no Risk Factor. Gives the player's phone."""
    api = gm.join("Ana")
    api.do("random_character")
    hero = api.view()["characters"][0]["id"]
    for number, value in (("Agility", 5), ("Shoot", 1)):
        gm.do("override", on=hero, number=number, value=value)
    ana = room.seat(api)
    ana.tap("Shoot", ana.sheet)
    expect(ana.form.locator(".legend .good").first).to_contain_text(odds)
    ana.submit([3, 3, 3])
    return ana


def test_a_designer_tunes_guts_and_lasers(room):
    designer = room.host()
    designer.tap("Odds")
    designer.tap("Guts & Lasers")
    study_the_draft(designer)
    compare_variants(designer)
    forecast_two_against_three(designer)
    designer.shot("lab")

    with designer.within_taps(3):
        with designer.page.expect_download() as download:
            designer.tap("Save", rule_set(designer, 1))
        designer.tap("Open a table", rule_set(designer, 1))
    assert download.value.suggested_filename == "fifteen-to-beat.toml"
    assert tomllib.loads(download.value.path().read_text(encoding="utf-8")) == {
        "format": 1,
        "game": "guts-lasers",
        "title": "Fifteen to beat",
        "options": {"total_to_beat": 15},
    }

    ana = roll_three_threes(room, seat_of(designer), "5/8")
    expect(ana.latest).to_contain_text("Failure")
    ana.hears("1 Luck")
    ana.tab("Table")
    expect(ana.cards.locator(".card", has_text="Fifteen to beat")).to_contain_text(
        re.compile(r"Total to beat\s*15\s*usually 13")
    )
    ana.shot("lab-variant-table")

    ana = roll_three_threes(room, room.server.open_table("guts-lasers"), "181/216")
    expect(ana.latest).to_contain_text("Success")


def test_odds_are_charted_as_they_are_typed_and_the_address_shares_them(room):
    phone = room.device(PHONE).visit("/odds?dice=2d6")
    phone.type("Roll 2", "1d20 2d6 <b>")
    expect(phone.page.get_by_label("Roll 2")).to_have_attribute("aria-invalid", "true")
    phone.type("Roll 2", "1d12")
    expect(phone.page.get_by_label("Roll 2")).to_be_focused()
    phone.tap("At least")
    friend = room.device(PHONE)
    friend.page.goto(phone.page.url)
    friend.tap("As numbers")
    expect(friend.page.get_by_role("row", name="10 16.7% 1/6 25.0% 1/4")).to_be_visible()


def test_a_gm_can_cancel_a_long_forecast_and_run_it_again(room):
    gm = room.gm("lifepath")
    for side in ("Crew", "Foes") * 6:
        gm.api.do("add_npcs", template="Xenomorph", count=8, side=side)
    gm.tap("Menu")
    gm.tap("Forecast a fight")
    gm.sees("An estimate from")
    gm.shot("forecast-running")
    gm.tap("Cancel")
    gm.sees("Stopped early")
    gm.tap("Run again")
    # The worker takes one job at a time, so any progress shows that the first was stopped.
    expect(gm.page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    gm.close()


def test_the_lab_is_accessible_and_fits_a_phone(room):
    phone = room.device(PHONE).visit("/odds?dice=3d6&dice=100d6&dice=oops")
    phone.tap("As numbers")
    assert audit(phone) == []
    phone.shot("odds")
    phone.visit("/lab/guts-lasers?1.total_to_beat=15&1.risk_easy=x").sees("Run again")
    assert audit(phone) == []
    phone.shot("lab-phone")
