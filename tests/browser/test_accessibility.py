"""Every page, for every hand and eye: WCAG 2.2 AA, the keyboard alone, and screen readers."""

import pytest
from playwright.sync_api import expect

from holotable.engine.game import game_ids
from tests.browser.audit import audit
from tests.browser.room import LAPTOP, PHONE
from tests.browser.scenes import firefight


def test_the_audit_finds_faint_text_and_small_targets(room):
    device = room.device().visit("/")
    device.page.evaluate("""() => {
        document.querySelector("h1").style.color = "#181820";
        document.querySelector("input").style.cssText = "min-height: 0; padding: 0";
    }""")
    faults = " ".join(audit(device))
    assert "color-contrast" in faults
    assert "too small" in faults


def test_the_pages_outside_a_table_pass_the_audit(own_room):
    own_room.server.open_table()
    visitor = own_room.device(PHONE)
    for path in ("/", "/host", "/t/nowhere"):
        assert audit(visitor.visit(path)) == [], path
    host = own_room.host(PHONE)
    assert audit(host) == []
    host.tap("Start Guts & Lasers")
    assert audit(host) == []


def test_a_phone_passes_the_audit_throughout_a_fight(room):
    gm, seat = firefight(room.server)
    seat.do("roll", expression="4d6kh3", secret=True)
    seat.do("undo")
    gm.do("roll", expression="2d20")
    ana = room.seat(seat)
    for tab in ("Table", "Log", "Sheet"):
        ana.tab(tab)
        assert audit(ana) == [], tab
    for button in ("Attack", "Move", "Allowance", "How to play", "Menu"):
        ana.tap(button)
        assert audit(ana) == [], button
        ana.close()


def test_the_gms_screen_and_the_tv_pass_the_audit(room):
    seat, ana = firefight(room.server)
    ana.do("attack", target="Pirate")
    gm = room.seat(seat, LAPTOP)
    assert audit(gm) == []
    gm.tap("Invite")
    assert audit(gm) == []
    assert audit(room.tv(gm)) == []


@pytest.mark.parametrize("game", game_ids())
def test_each_games_builder_and_sheet_pass_the_audit_in_its_own_accent(room, game):
    phone = room.gm(game, PHONE, solo=True)
    phone.tap("Make a character")
    assert audit(phone) == []
    phone.close()
    phone.tap("Random character")
    expect(phone.sheet.locator(".character")).to_be_visible()
    assert audit(phone) == []


def test_a_player_joins_builds_and_rolls_by_keyboard_alone_and_hears_the_result(room):
    table = room.server.open_table()
    player = room.device().visit("/")
    keyboard = player.page.keyboard

    def reach(words):
        focused = "() => document.activeElement.closest('button, label')?.textContent ?? ''"
        for _ in range(40):
            keyboard.press("Tab")
            if player.page.evaluate(focused).strip().startswith(words):
                return
        pytest.fail(f"Tab never reached {words}.")

    def press(key):
        keyboard.press(key)
        player.settle()

    player.page.get_by_label("Invite code").focus()
    keyboard.type(table.invite.lower())
    keyboard.press("Tab")
    keyboard.type("Kim\n")
    player.connected()
    reach("Make a character")
    press("Enter")
    for _ in ("Close", "the name"):
        press("Tab")
    keyboard.type("Kim Sol")
    reach("2")
    press("ArrowRight")
    reach("Join the crew")
    press("Enter")
    expect(player.sheet).to_contain_text("under 3")

    reach("Lasers")
    press("Enter")
    reach("Prepared")
    press("Space")
    reach("Real dice")
    press("Enter")
    reach("Use these dice")
    keyboard.press("Shift+Tab")
    keyboard.type("1 6\n")
    announcer = player.page.locator("#announcer")
    expect(announcer).to_contain_text("Kim Sol uses Lasers. Rolled 1 (hit), 6. Partial success")
    expect(player.sheet.get_by_role("button", name="Lasers")).to_be_focused()

    table.do("call_for_roll", on="Kim Sol", using="over")
    expect(announcer).to_contain_text("Your call Kim Sol, roll Feelings")
