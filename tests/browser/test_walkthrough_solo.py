"""One player and no GM, on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.room import PHONE
from tests.browser.seats import seat_of


def hero_of(phone):
    return phone.api.view()["characters"][0]


def consult_the_oracle(phone):
    with phone.within_taps(3):
        phone.tap("Ask the oracle")
        phone.sees("holotable’s addition")
        phone.type("A yes-or-no question", "Is the outpost empty?")
        phone.choose("likelihood", "Likely")
        phone.shot("solo-oracle")
        phone.submit()
    expect(phone.latest).to_contain_text(re.compile("Is the outpost empty.*(Yes|No)", re.S))
    expect(phone.latest.locator(".die").nth(1)).to_be_visible()


def fight_a_bandit(phone):
    phone.tab("Table")
    phone.tap("Bandit", phone.cards)
    phone.submit()
    phone.tap("Start a fight")
    phone.submit()
    expect(phone.prompts).to_contain_text(re.compile("Suggested: .* → Ada"))
    expect(phone.prompts).to_contain_text("% to hurt")
    phone.shot("solo-suggestion")
    life = hero_of(phone)["life"]
    with phone.within_taps(1):
        phone.tap("Suggested", phone.prompts)
    expect(phone.prompts).not_to_contain_text("Suggested")
    # A miss is retaken through the API, since so quick a second tap would count as a double one.
    for _ in range(40):
        if hero_of(phone)["life"] < life:
            break
        phone.api.do("undo")
        phone.api.do("take_suggestion", on="Bandit")
    assert hero_of(phone)["life"] == life - 1
    phone.api.do("end_turn")
    expect(phone.prompts).to_contain_text("Suggested")
    phone.tab("Sheet")
    phone.tap("Move", phone.sheet)
    phone.submit()
    phone.tap("End turn", phone.prompts)
    expect(phone.prompts).not_to_contain_text("Suggested")


def see_the_forecast(phone):
    phone.tab("Table")
    phone.tap("Forecast this fight")
    phone.sees("Chance to win")
    phone.sees("Exact")
    assert audit(phone) == []
    phone.shot("solo-forecast")
    phone.close()
    phone.api.do("end_fight")


def test_a_solo_game_of_lifepath(room):
    phone = room.host(PHONE)
    phone.tap("Start LifepathRPG")
    phone.tap("Play solo")
    phone.api = seat_of(phone)
    with phone.within_taps(1):
        phone.tap("Random character")
    phone.hears("joins the crew")
    phone.api.do("dismiss")
    path = {
        "trait": "Charming",
        "ancestry": "Android",
        "upbringing": "Traveller",
        "career": "Pilot",
    }
    phone.api.do("build", name="Ada", **path)
    consult_the_oracle(phone)

    phone.tap("Brawn", phone.sheet)
    expect(phone.form).to_contain_text("1/2")
    phone.submit([4])
    expect(phone.latest).to_contain_text("Success")

    fight_a_bandit(phone)
    see_the_forecast(phone)

    phone.say("A false start")
    phone.correct(phone.entry("A false start"), "Undo")
    phone.type("Chat", "The bandit runs, and I")
    phone.reload().tab("Log")
    expect(phone.page.get_by_label("Chat", exact=True)).to_have_value("The bandit runs, and I")
    phone.say("The bandit runs, and I follow.")

    before = hero_of(phone)
    phone.open("Ada")
    phone.tap("Level up", phone.sheet)
    phone.choose("career", "Soldier")
    phone.submit()
    expect(phone.sheet).to_contain_text(f"{before['life'] + 1}/5")
    assert hero_of(phone)["scores"] != before["scores"]

    phone.tap("Menu")
    with phone.page.expect_download() as download:
        phone.tap("Download the journal")
    assert download.value.suggested_filename.endswith(".md")
    journal = download.value.path().read_text(encoding="utf-8")
    told = ("Is the outpost empty?", "`4` → **Success**", "The bandit runs, and I follow.")
    assert sorted(told, key=journal.index) == list(told)
    assert "A false start" not in journal


def roll_a_briefing(phone, about):
    phone.tab("Table")
    phone.tap(about, phone.cards)
    phone.hears(f"{about} briefing")


def test_trying_gravity_sliders_alone(room):
    phone = room.host(PHONE)
    with phone.within_taps(1):
        phone.tap("Try it now: Gravity Sliders")
    phone.api = seat_of(phone)
    phone.sees("Your first scene")
    phone.shot("solo-try")
    phone.tap("Got it")
    roll_a_briefing(phone, "Planet")

    hero = hero_of(phone)
    phone.api.do("override", on=hero["id"], number="Number", value=6)
    phone.open(hero["name"])
    phone.tap("Action", phone.sheet)
    for difficulty, odds in (("Normal", "1/2"), ("Real Trouble", "1/4"), ("Piece of Cake", "3/4")):
        phone.choose("difficulty", difficulty)
        expect(phone.form.locator(".legend .good")).to_contain_text(odds)
    phone.close()

    roll_a_briefing(phone, "Mission")
    phone.api.do("start_fight", first="enemies", metres=0)
    phone.tap("Suggested", phone.prompts)
    expect(phone.prompts).to_contain_text(f"{hero['name']}, defend against")
    phone.tap("Defend", phone.prompts)
    phone.submit([6])
    phone.hears("defends against")
