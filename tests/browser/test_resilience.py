"""Phones sleep, drop, retry, reload and forget; and nobody's action erases anyone's typing."""

import re

from playwright.sync_api import expect

from tests.browser.room import PHONE

MARKUP = "<img src=x onerror=alert(1)>\"'&amp;"


def seated_hero(room, **table):
    gm = room.server.open_table(**table)
    ana = gm.join("Ana")
    ana.do("random_character")
    return gm, ana


class Line:
    """The page's socket, passed through a switch that can lose the rest of what the server says."""

    def __init__(self, device):
        self.deaf = False
        self.commands = []
        device.page.route_web_socket(re.compile("/live"), self._connect)

    def _connect(self, socket):
        server, self.deaf = socket.connect_to_server(), False

        def forward(message):
            self.commands += [message] * ('"action"' in message)
            server.send(message)

        socket.on_message(forward)
        server.on_message(lambda message: self.deaf or socket.send(message))
        self.cut = socket.close


def test_a_roll_whose_answer_is_lost_is_sent_again_and_counts_once(room):
    gm, seat = seated_hero(room)
    ana = room.seat(seat)
    line = Line(ana)
    ana.reload().tap("Lasers")
    line.deaf = True
    ana.form.locator(".go").dblclick()
    while not any(entry["action"] == "act" for entry in gm.log()):
        ana.page.wait_for_timeout(20)
    line.cut()
    expect(ana.form).to_be_hidden()
    expect(ana.entries.filter(has_text="uses Lasers")).to_have_count(1)
    assert line.commands == [line.commands[0]] * 2
    assert [entry["action"] for entry in gm.log()].count("act") == 1


def test_a_phone_that_wakes_to_a_dead_socket_notices_and_catches_up(room):
    gm, seat = seated_hero(room)
    ana = room.seat(seat)
    line = Line(ana)
    ana.reload()
    line.deaf = True
    gm.do("say", text="While you slept")
    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ana.entries.filter(has_text="While you slept")).to_have_count(1)


def test_after_a_long_absence_the_log_is_paged_with_each_entry_once(room):
    gm, seat = seated_hero(room)
    ana = room.seat(seat)
    ana.page.context.set_offline(True)
    ana.sees("Offline")
    for number in range(90):
        gm.do("say", text=f"Line {number}")
    ana.page.context.set_offline(False)
    ana.hears("Line 89")
    ana.tab("Log")
    for shown in (40, 80):
        expect(ana.entries).to_have_count(shown)
        ana.tap("Earlier entries")
    expect(ana.log.locator(".speech")).to_have_text([f"Line {number}" for number in range(90)])
    expect(ana.page.locator("#earlier")).to_be_hidden()


def test_two_tabs_are_one_seat_and_cleared_storage_does_not_lose_it(room):
    gm, seat = seated_hero(room)
    first = room.seat(seat)
    second = room.adopt(first.page.context.new_page()).visit(f"/#{gm.invite}").connected()
    second.say("From the other tab")
    first.hears("From the other tab")
    first.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    expect(first.reload().sheet).to_contain_text("Lasers")


def test_a_wiped_phone_gets_its_seat_back_by_a_new_link_which_signs_the_old_one_out(room):
    gm = room.gm()
    old = room.player(gm, "Ana")
    old.tap("Random character")
    new = room.device(PHONE).visit(f"/#{gm.api.invite}")
    new.sees("You are invited")
    new.type("Your name", "Ana")
    new.tap("Join the table")
    new.sees("ask the GM for your seat's link")

    gm.tap("Invite")
    gm.tap("New link for Ana")
    link = gm.page.get_by_label("Seat link").input_value()
    expect(new.visit(link[link.index("/seat/") :]).connected().sheet).to_contain_text("Lasers")
    assert "#" not in new.page.url
    old.sees("No seat here")


def test_typing_survives_other_peoples_actions_and_a_reload(room):
    gm = room.server.open_table("lightspeed")
    ana, ben = room.seat(gm.join("Ana")), gm.join("Ben")
    ana.tab("Log")
    ana.type("Chat", "Half a thou")
    ana.tap("Make a character")
    ana.type("Name", "Mara Vss")
    for _ in range(2):
        ana.page.keyboard.press("ArrowLeft")
    ben.do("ready_made")
    ana.hears("Ypsilon Bear")
    ana.settle()
    ana.page.keyboard.type("o")
    ana.go()
    ana.type("Physical", 4)

    ana.reload()
    expect(ana.form.get_by_label("Physical", exact=True)).to_have_value("4")
    expect(ana.page.get_by_label("Chat", exact=True)).to_have_value("Half a thou")
    ana.close()
    ana.tap("Make a character")
    expect(ana.form.locator(".preview")).to_contain_text("Mara Voss")


def test_markup_stays_text_wherever_it_is_shown(room):
    gm = room.gm(name=MARKUP)
    ana = room.player(gm, MARKUP)
    ana.tap("Make a character")
    ana.field("name").locator("input").fill(MARKUP)
    ana.type("Style, in your own words", MARKUP)
    ana.submit()
    ana.say(MARKUP)
    gm.say(f"/note {MARKUP}")
    gm.open(MARKUP)
    gm.tap("Invite")
    for device in (gm, ana, room.tv(gm)):
        expect(device.log.locator(".speech").first).to_have_text(MARKUP)
        expect(device.roster.locator("b")).to_have_text(MARKUP)
        expect(device.page.locator("h1")).to_have_text(MARKUP)
        assert device.page.locator("img").count() == 0
