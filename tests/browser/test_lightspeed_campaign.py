"""A remote evening of Instant Lightspeed on foot: three players behind an https tunnel."""

import re

from playwright.sync_api import expect

from tests.browser.devices import Device
from tests.browser.room import LAPTOP, PHONE

CHARACTERISTICS = {"Mental": 5, "Combat": 6, "Physical": 5, "Move": 4}
SKILLS = {
    "Ranged Weapons": 7,
    "Evade": 7,
    "Stealth": 4,
    "Tracking": 8,
    "First Aid": 7,
    "Gunnery": 8,
    "Streetwise": 4,
}


ATHLETICS = dict.fromkeys(("Acrobatics", "Climbing", "Feat of Strength", "Riding", "Stealth"), 8)

STAMMER = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        send.call(this, text);
        if (JSON.parse(text).action !== "buy") return;
        send.call(this, text);
        window.resent = true;
        WebSocket.prototype.send = send;
    };
}"""
TOWARDS = """it => it.compareDocumentPosition(document.activeElement)
    & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab\""""


class Typist(Device):
    """Someone with no pointer, who reaches everything with the Tab key."""

    def reach(self, locator):
        locator.wait_for()
        element = locator.element_handle()
        for _ in range(150):
            if element.evaluate("it => it === document.activeElement"):
                return
            self.page.keyboard.press(element.evaluate(TOWARDS))
        raise AssertionError(f"Tab never reaches {locator}")

    def press(self, locator):
        self.reach(locator)
        self.page.keyboard.press("Enter")
        self.settle()

    def type(self, label, text):
        self.reach(self.page.get_by_label(label, exact=True).filter(visible=True).last)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(str(text))
        self.settle()


def overheard(device):
    """All that the device is sent over its sockets from now on."""
    frames = []
    device.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    return frames


def open_table(room):
    gm = room.host()
    gm.type("Address for the QR code", room.url)
    with gm.page.expect_navigation():
        gm.tap("Use it")
    gm.tap("Start Instant Lightspeed")
    gm.tap("Start with a group")
    return gm.connected()


def join(device, link, name):
    device.page.goto(link)
    device.type("Your name", name)
    device.tap("Join the table")
    return device.connected()


def share_points(device, rows):
    for row, level in rows.items():
        device.type(row, level)


def finish_building(device):
    device.press(device.form.locator(".steps button").last)
    device.submit()


def make_rangers(ana, ben, cleo):
    cleo.tap("Make a character")
    cleo.type("Name", "Dov")
    story = cleo.form.get_by_label("Personality and history")
    story.press_sequentially("Raised on a mining moon.")
    story.evaluate("box => box.setSelectionRange(12, 12)")

    ana.tap("Make a character")
    ana.type("Name", "Kit")
    ana.choose("planet_of_origin", "Colony")
    ana.shot("lightspeed-builder-identity")
    ana.go()
    share_points(ana, CHARACTERISTICS | {"Combat": 9})
    expect(ana.field("characteristics")).to_contain_text("Combat must be 2 to 8, not 9")
    ana.shot("lightspeed-builder-characteristics")
    ana.type("Combat", 6)
    ana.go()
    share_points(ana, SKILLS)
    ana.reload()
    expect(ana.field("skills").locator(".budget")).to_contain_text("0 left of 40")
    ana.shot("lightspeed-builder-skills")
    finish_building(ana)
    expect(ana.sheet).to_contain_text(re.compile(r"Defense\s*10"))
    expect(ana.sheet).to_contain_text(re.compile(r"Hits.*25\s*/\s*25", re.S))
    ana.shot("lightspeed-sheet")

    ben.tap("Make a character")
    ben.type("Name", "Sable")
    ben.tap("Characteristics")
    share_points(ben, {"Combat": 6, "Move": 4})
    ben.tap("Skills")
    share_points(ben, ATHLETICS)
    ben.shot("lightspeed-builder-laptop")
    finish_building(ben)

    cleo.hears("Sable joins the crew")
    cleo.page.keyboard.type("cold ")
    expect(story).to_have_value("Raised on a cold mining moon.")
    cleo.go()
    share_points(cleo, {"Combat": 6, "Move": 4})
    cleo.go()
    share_points(cleo, ATHLETICS)
    finish_building(cleo)


def go_shopping(ana):
    ana.tap("Allowance")
    share_points(ana, {"Blaster Rifle": 1, "Advanced Force Screen": 1})
    ana.shot("lightspeed-shop")
    ana.page.evaluate(STAMMER)
    ana.submit()
    assert ana.page.evaluate("window.resent")
    ana.tap("Allowance")
    ana.type("Advanced Force Screen", 1)
    ana.refused("1,700 over your 1,300 credits")
    ana.close()
    expect(ana.entries.filter(has_text="Kit buys")).to_have_count(1)


def start_the_firefight(gm):
    with gm.within_taps(4):  # Three for the pirates, and one to hide one of them.
        gm.tap("Pirate")
        gm.choose("count", 3)
        gm.choose("hidden", 1)
        gm.submit()
    gm.open("Pirate (hidden)")
    gm.tap("Stealth", gm.sheet)
    gm.submit()
    gm.hears("Pirate (hidden) tries Stealth")
    gm.tap("Lay out a map")
    gm.submit()
    gm.tap("Start a fight")
    # Kit 23, Sable 11, Dov 10, Pirate 9, Pirate 2 8, and the hidden pirate 20.
    gm.submit([6, 6, 5], [1, 2, 2], [1, 1, 2], [1, 1, 2], [1, 1, 1], [5, 5, 5])


def fight(gm, tv, ana, ben):
    ben.tap("Blaster Pistol")
    ben.refused("It is not Sable’s turn")
    ben.close()

    ana.shot("lightspeed-your-turn")
    with ana.within_taps(4):
        ana.tap("Attack", ana.prompts)
        ana.choose("target", "Pirate 2")
        expect(ana.form).to_contain_text("DV is concealed")
        ana.shot("lightspeed-attack")
        ana.submit()
    gm.correct(gm.entry("Kit attacks"), "Undo")
    ana.tap("Attack", ana.prompts)
    ana.choose("target", "Pirate 2")
    ana.submit([4, 4, 4])
    ana.tap("Roll damage")
    ana.submit([2, 2, 2, 2, 2, 2, 3])
    ana.hears("Dice 12 + Combat 6 + Ranged Weapons 7 + accuracy 1 − Medium range 4 = 22")
    expect(ana.entry("Kit attacks").locator(".die")).to_have_count(3)
    ana.hears("Damage to Pirate 2: 15")
    gm.hears("Pirate 2 takes 15 Lethal. Hits: 25 → 10")
    expect(ana.log).not_to_contain_text(re.compile("DV:|Hits:"))
    ana.tap("End turn")
    tv.shot("lightspeed-tv")


def ambush(gm, ben):
    gm.open("Pirate (hidden)")
    gm.tap("Reveal")
    gm.tap("Attack", gm.prompts)
    gm.choose("target", "Sable")
    gm.shot("lightspeed-gm-attack")
    gm.submit([5, 5, 5])
    expect(ben.prompts).to_contain_text("Pirate 3 attacks Sable")
    ben.shot("lightspeed-abort")
    ben.tap("Dodge", ben.prompts)
    ben.hears("Combat 6 + Evade 3 + 10 + Dodge 3 = 22")
    expect(gm.entry("aborts to Dodge").locator(".verdict")).to_have_text("Miss")

    gm.correct(gm.entry("aborts to Dodge"), "Amend")
    gm.tap("More", gm.form)
    gm.choose("modifiers", "Target silhouetted")
    gm.submit()
    amended = gm.entry("amends a roll")
    expect(amended).to_contain_text("Dice 15 + Combat 5")
    expect(amended.locator(".verdict")).to_have_text("Hit")
    gm.tap("Roll damage")
    gm.submit([2] * 7)
    ben.hears("Sable takes 14 − armor 5 = 9 Lethal. Hits: 25 → 16")
    gm.tap("End turn", gm.prompts)
    expect(ben.prompts).to_contain_text(re.compile(r"Now up\s*Dov"))

    gm.open("Sable")
    gm.tap("Override a number")
    gm.type("Set it to", 20)
    gm.type("Why", "only a graze")
    gm.submit()
    ben.hears("GM overrides Sable’s Hits: 16 → 20 (only a graze)")
    gm.shot("lightspeed-gm")


def advance(gm, ana):
    gm.tap("Award XP and credits")
    gm.submit()
    ana.tap("XP")
    ana.choose("what", "Stealth")
    ana.shot("lightspeed-xp")
    ana.submit()
    ana.hears("Kit raises Stealth from 4 to 5 for 5 XP")
    ana.tap("XP")
    ana.choose("what", "Mental")
    ana.refused("Mental from 5 to 6 costs 30 XP")
    ana.close()


def showing(device):
    log = (device.log.locator(".line"), device.log.locator(".undone .line"))
    parts = (device.sheet, device.roster, device.cards, *log)
    return [part.all_text_contents() for part in parts]


def test_a_campaign_evening_is_played_through_a_tunnel(own_room, https_proxy):
    own_room.url = f"https://{https_proxy.name}:{https_proxy.port}"
    gm = open_table(own_room)
    tv = own_room.tv(gm)
    link = tv.page.locator(".address").get_attribute("data-link")
    assert link.startswith(own_room.url)
    ana, cleo = own_room.device(PHONE), own_room.device(PHONE)
    ben = Typist(own_room, own_room.device(LAPTOP).page, touch=False)
    sent = [overheard(device) for device in (ana, tv)]
    tv.reload()
    for device, name in ((ana, "Ana"), (ben, "Ben"), (cleo, "Cleo")):
        join(device, link, name)

    make_rangers(ana, ben, cleo)
    go_shopping(ana)
    start_the_firefight(gm)
    order = tv.cards.locator(".card", has_text="Turn order").locator(".label")
    expect(order).to_have_text(["Kit", "Sable", "Dov", "Pirate", "Pirate 2"])
    fight(gm, tv, ana, ben)
    for frames in sent:
        assert "Pirate 2" in str(frames)
        assert not re.search(r"\(hidden\)|Pirate 3|tries Stealth", str(frames))
    ambush(gm, ben)
    advance(gm, ana)

    everyone = (gm, tv, ana, ben, cleo)
    for device in everyone:
        device.hears("Kit raises Stealth")
    before = [showing(device) for device in everyone]
    own_room.server.kill()
    ana.sees("Offline")
    own_room.server.start()
    assert [showing(device.connected()) for device in everyone] == before
    assert showing(ana.reload()) == before[everyone.index(ana)]
