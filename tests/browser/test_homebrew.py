"""Making it yours: a hack by form, a weapon of one's own, and a character that changes tables."""

import json

from playwright.sync_api import expect

from holotable.engine.packs import read_pack
from tests.browser.room import PHONE
from tests.browser.test_taking_it_with_you import download
from tests.packs.samples import HACKS, KEPT


def open_homebrew(gm):
    gm.tap("Menu")
    gm.tap("Homebrew and packs")
    return gm.page.locator("#panel[open]")


def upload(device, label, path):
    device.ready(device.page.get_by_label(label)).set_input_files(path)


def test_a_hack_is_made_in_a_form_and_played(room):
    gm = room.gm("lasers-feelings")
    panel = open_homebrew(gm)
    gm.shot("homebrew")
    gm.tap("Make a hack")
    gm.tap("Save and play")
    expect(panel.get_by_role("alert")).to_contain_text("title")
    gm.type("Title", "Capes & Cowls")
    gm.shot("hack-form")
    for stat, name in (("under", "Fists"), ("over", "Speeches")):
        panel.locator(f"[name='{stat}.name']").fill(name)
    gm.tap("Character lists")
    gm.tap("Goal")
    gm.tap("Remove Goal")
    gm.tap("Add one", panel.locator("[data-path=lists]"))
    gm.page.keyboard.type("Power")
    panel.locator("[name$='.entries']").filter(visible=True).fill("Flight\nVery good hearing")
    gm.shot("hack-lists")
    gm.tap("Save and play")
    gm.sees("This table now plays Capes & Cowls")
    pack = read_pack(download(gm, "Download Capes & Cowls").read_bytes())
    assert [each["name"] for each in pack["lists"]] == ["Style", "Role", "Power"]
    gm.close()

    ana = room.player(gm, "Ana")
    ana.tap("Make a character")
    ana.field("name").locator("input").fill("The Moth")
    ana.choose("power", "Very good hearing")
    ana.submit()
    ana.tap("Speeches")
    ana.submit([6])
    gm.hears("The Moth uses Speeches")
    ana.shot("hack-played")
    ana.tap("How to play")
    ana.sees("Capes & Cowls. Author: not stated")
    ana.sees("Author: John Harper")


def test_a_weapon_is_copied_edited_and_used(room):
    gm = room.gm("lightspeed", PHONE, solo=True)
    panel = open_homebrew(gm)
    gm.type("Find an entry", "blaster")
    gm.shot("homebrew-search")
    gm.tap("Copy Blaster Rifle")
    gm.type("Name", "Thunderer")
    gm.type("Price", "-5")
    gm.tap("Save")
    expect(panel.get_by_role("alert")).to_contain_text("gear “Thunderer”, price")
    gm.shot("homebrew-entry")
    gm.type("Price", "100")
    panel.locator("[name=dc]").fill("13")
    gm.tap("Save")
    gm.sees("Thunderer is saved")
    gm.shot("homebrew-saved")
    gm.close()

    gm.api.do("ready_made")
    gm.api.do("issue", item="Thunderer")
    gm.api.do("add_npcs", template="Mercenary")
    gm.tap("Thunderer", gm.sheet)
    gm.submit([6, 6, 5])
    gm.hears("(Thunderer)")
    gm.api.do("roll_damage", dice=[6] * 13)
    gm.hears("Mercenary takes 78")


def test_a_table_starts_from_a_pack_and_characters_come_and_go_as_files(room, tmp_path):
    host, faulty = room.host(), tmp_path / "faulty.toml"
    faulty.write_text(HACKS[1].read_text("utf-8").replace("pick = 2", "pik = 2"), "utf-8")
    upload(host, "Start from a pack", faulty)
    host.sees("Did you mean “pick”?")
    host.shot("pack-refused")
    with host.page.expect_navigation():
        upload(host, "Start from a pack", HACKS[1])
    host.connected().sees("Mop & Magic")

    gm = room.gm("guts-lasers")
    ana = room.player(gm, "Ana")
    ana.tap("Menu")
    upload(ana, "Bring a character from a file", KEPT / "guts-lasers.json")
    ana.tap("Done")
    file = json.loads(download(ana, "Save as a file").read_bytes())
    assert file == json.loads((KEPT / "guts-lasers.json").read_bytes())

    file["character"]["abilities"]["Guard"] = file["stats"]["guard"] = 10
    (tmp_path / "giant.json").write_text(json.dumps(file | {"name": "Giant"}))
    ana.tap("Menu")
    upload(ana, "Bring a character from a file", tmp_path / "giant.json")
    ana.sees("Waiting for the GM")
    ana.shot("character-irregular")
    gm.tap("Accept", gm.prompts)
    expect(gm.form).to_contain_text("add up to 40")
    gm.shot("character-accept")
    gm.submit()
    expect(gm.roster).to_contain_text("Giant")
