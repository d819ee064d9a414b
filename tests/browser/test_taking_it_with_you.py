"""The end of a Lightspeed evening: a player prints a sheet, and the campaign moves house."""

import json

from playwright.sync_api import expect

from tests.browser.room import Room
from tests.browser.seats import seat_of
from tests.printing.reading import assert_sound, text

SECRET = "The governor is behind it"


def download(device, words, within=None):
    with device.page.expect_download() as saving:
        device.tap(words, within)
    return saving.value.path()


def an_evening(room):
    gm = room.gm("lightspeed")
    ana = room.player(gm, "Ana")
    ana.api.do("random_character")
    gm.api.do("recast", name="Zoë Ярослава")
    gm.api.do("add_npcs", template="StarForce Captain", hidden=1)
    gm.api.do("note", text=SECRET)
    ana.api.do("roll", expression="3d6", dice=[1, 2, 3])
    expect(ana.sheet).to_contain_text("Zoë Ярослава")
    return gm, ana


def print_a_sheet_on_both_papers(gm, ana):
    for size, label in ("a4", "Print A4"), ("letter", "Print Letter"):
        pdf = download(ana, label, ana.sheet).read_bytes()
        assert_sound(pdf, size)
        assert "Zoë Ярослава" in text(pdf)
        assert "Ranged Weapons" in text(pdf)
        assert "Remove from the table" not in text(pdf), "no buttons"
    ana.shot("print-buttons")
    for device, name in (ana, "phone"), (gm, "gm"):
        device.tap("Menu")
        device.tap("Print")
        device.sees("Rules on one page")
        device.shot(f"print-panel-{name}")
    expect(ana.page.locator("#panel")).not_to_contain_text("Captain")
    assert gm.api.invite in text(download(gm, "Print A4: Join card").read_bytes())
    gm.close()
    ana.close()


def test_a_sheet_is_printed_and_the_campaign_moves_to_an_empty_server(room, server):
    gm, ana = an_evening(room)
    print_a_sheet_on_both_papers(gm, ana)

    files = {}
    for name, device in ("gm", gm), ("ana", ana):
        device.tap("Menu")
        files[name] = download(device, "Export the table")
    for secret in (SECRET, "StarForce Captain"):
        assert secret in files["gm"].read_text("utf-8")
        assert secret not in files["ana"].read_text("utf-8")
    assert "Ярослава" in str(json.loads(files["ana"].read_bytes()))

    with Room(room.browser, server) as elsewhere:
        host = elsewhere.host()
        with host.page.expect_navigation():
            host.ready(host.page.locator("[data-upload='/host/import']")).set_input_files(
                files["gm"]
            )
        expect(host.connected().roster).to_contain_text("Zoë Ярослава")
        moved = seat_of(host)
        assert moved.log() == gm.api.log()
        for part in ("characters", "cards", "seats"):
            assert moved.view()[part] == gm.api.view()[part]
