"""An evening of Lasers & Feelings: a laptop on a TV, and four phones."""

import re

from playwright.sync_api import expect

from tests.browser.room import PHONE

NAMES = ("Ana", "Ben", "Cleo", "Dev")


def open_table(room):
    gm = room.host()
    gm.shot("home")
    gm.type("Address for the QR code", room.url)
    with gm.page.expect_navigation():
        gm.tap("Use it")
    with gm.within_taps(3), gm.page.context.expect_page() as opened:
        gm.tap("Start Lasers & Feelings")
        gm.shot("start")
        gm.tap("Start with a group")
        gm.connected().shot("gm-empty")
        gm.tap("Open the TV")
    tv = room.adopt(opened.value).connected()
    expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()
    expect(tv.page.locator(".address")).to_have_text(room.url)
    return gm, tv


def join(room, tv, name):
    phone = room.device(PHONE)
    phone.page.goto(tv.page.locator(".address").get_attribute("data-link"))
    phone.sees("You are invited")
    assert not phone.page.evaluate("isSecureContext")
    phone.type("Your name", name)
    phone.shot("join")
    phone.tap("Join the table")
    expect(tv.page.locator(".seats .online", has_text=name)).to_be_visible()
    return phone.connected()


def make_character(phone, name, number):
    with phone.within_taps(8):
        phone.tap("Make a character")
        expect(phone.field("number").locator(".label")).to_have_text(["2", "3", "4", "5"])
        phone.field("name").locator("input").fill(name)
        phone.choose("number", number)
        phone.choose("style", "Savvy")
        phone.choose("role", "Pilot")
        phone.shot("builder")
        phone.submit()
    expect(phone.sheet).to_contain_text(name)


def roll(phone, *faces, using="Lasers"):
    phone.tap(using)
    phone.submit(faces)


def test_a_whole_game_is_played_from_phones(own_room):
    gm, tv = open_table(own_room)
    ana, ben, cleo, dev = phones = [join(own_room, tv, name) for name in NAMES]
    everyone = [gm, tv, *phones]
    ana.shot("phone-welcome")
    tv.shot("tv-lobby")

    make_character(ana, "Nova Reyes", 4)
    make_character(ben, "Tycho Bell", 4)
    for phone in (cleo, dev):
        with phone.within_taps(1):
            phone.tap("Random character")
    expect(tv.roster.locator(".figure")).to_have_count(4)

    cleo.tap("Choose the ship")
    cleo.choose("strengths", "Fast", "Nimble", "Well-Armed")
    cleo.refused("choose only 2")
    cleo.shot("ship")
    cleo.choose("strengths", "Nimble")
    cleo.submit()
    expect(tv.cards).to_contain_text("Well-Armed", ignore_case=True)

    with gm.within_taps(1):
        gm.tap("Adventure")
    plot = gm.cards.locator(".card", has_text="Secret").locator(".prose").inner_text()

    with ana.within_taps(4):
        ana.tap("Lasers")
        ana.choose("bonuses", "Prepared", "Expert")
        expect(ana.form.locator(".legend")).to_contain_text("%")
        expect(ana.form.locator(".go .strip")).to_be_visible()
        ana.shot("roll")
        ana.submit()
    for page in everyone:
        expect(page.latest.locator(".die")).to_have_count(3)
        expect(page.latest.locator(".verdict")).to_be_visible()
        assert (plot in page.page.content()) == (page is gm)
    gm.correct(gm.entry("Nova Reyes uses"), "Undo")  # Those dice may have asked for a reroll.
    expect(ana.latest).to_be_hidden()

    ben.tap("Help")
    ben.choose("friend", "Nova Reyes")
    ben.submit([1])
    expect(ana.sheet).to_contain_text("+1 help")
    ana.tap("Lasers")
    expect(ana.form).to_contain_text("2 dice under 4 · +1 help from Tycho Bell")
    ana.submit([1, 2])
    helped = gm.entry("help from Tycho Bell")
    ana.tap("Lasers")
    expect(ana.form).to_contain_text("1 die under 4")
    ana.close()

    with gm.within_taps(2):
        gm.correct(helped, "Undo")
    for page in everyone:
        expect(page.entry("help from Tycho Bell")).to_have_class(re.compile("undone"))
    expect(ana.sheet).to_contain_text("+1 help")

    roll(ben, 4)
    expect(tv.latest).to_contain_text("Laser Feelings!")
    expect(ben.prompts.locator(".urgent")).to_be_visible()
    ben.shot("phone-decision")
    ben.tap("Ask a question")
    ben.type("Your question", "Who is behind this?")
    ben.submit()
    expect(gm.prompts).to_contain_text("Who is behind this?")
    gm.open("Tycho Bell")
    gm.shot("gm")
    gm.tap("Answer")
    gm.type("The truth", "The envoy.")
    gm.submit()
    expect(ben.latest).to_contain_text("The envoy.")
    ben.tap("Roll again")
    ben.choose("using", "Feelings")
    ben.submit([5])
    tv.hears("Tycho Bell uses Feelings")

    dev.page.context.set_offline(True)
    dev.sees("Offline")
    dev.shot("phone-offline")
    for number in (1, 2, 3):
        gm.say(f"/roll 1d6 # missed {number}")
        gm.hears(f"missed {number}")
    dev.page.context.set_offline(False)
    expect(dev.entries.filter(has_text="missed")).to_have_count(3)
    expect(dev.page.locator("#offline")).to_be_empty()

    ben.tap("Lasers")
    ben.choose("bonuses", "Prepared")
    ben.tap("Real dice")
    ben.enter_dice(2, 7)
    expect(ben.form).to_contain_text("A d6 cannot show 7")
    ben.shot("real-dice")
    ben.enter_dice(2, 6)
    for page in everyone:
        expect(page.entries.last).to_contain_text("Partial success")
        expect(page.entries.last).to_contain_text("Real dice")
    tv.shot("tv")
    ben.shot("phone")
    ben.tab("Log")
    ben.shot("phone-log")
    ben.tab("Table")
    ben.shot("phone-table")
