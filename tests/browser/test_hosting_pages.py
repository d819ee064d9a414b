"""The host's home, and what a GM and a player do around the game itself."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.room import LAPTOP, PHONE
from tests.browser.scenes import firefight


def test_a_table_is_exported_deleted_restored_and_imported_from_the_pages(own_room, tmp_path):
    own_room.server.open_table(name="Old campaign").do("say", text="Long ago")
    stranger = own_room.device(PHONE)
    for path in ("/", "/host#not-the-key"):
        assert "Old campaign" not in stranger.visit(path).page.content()
    stranger.sees("That is not the host key")

    host = own_room.host()
    assert own_room.server.host_key not in host.page.url + host.page.content()
    host.tap("Old campaign")
    host.connected().tap("Menu")
    with host.page.expect_download() as download:
        host.tap("Export the table")
    download.value.save_as(export := tmp_path / "export.json")
    host.tap("My tables")

    host.tap("Delete Old campaign")
    host.tap("Delete")
    host.tap("Deleted tables")
    host.tap("Restore Old campaign")
    expect(host.page.locator(".my-tables > li")).to_have_count(1)

    host.ready(host.page.get_by_label("Import a table")).set_input_files(__file__)
    expect(host.toast).to_contain_text("export")
    host.page.get_by_label("Import a table").set_input_files(export)
    host.connected().hears("Long ago")


def test_a_changed_invite_reaches_a_tv_that_joined_with_the_old_one(room):
    gm = room.gm()
    tv = room.device().visit("/")
    tv.type("Invite code It is on the TV, or ask the GM.", gm.api.invite)
    tv.tap("Use this screen as the TV")
    code = tv.connected().page.locator(".code")
    expect(code).to_have_text(gm.api.invite)
    gm.tap("Invite")
    gm.tap("Change the invite")
    expect(code).not_to_have_text(gm.api.invite)
    room.device().visit(f"/#{gm.api.invite}").sees("That invite is wrong")


def test_chat_whispers_and_secret_rolls_and_keeps_a_line_that_is_refused(room):
    gm = room.server.open_table()
    ana, ben = room.seat(gm.join("Ana")), gm.join("Ben")
    ana.say("/secret 1d20 # sneaking")
    expect(ana.entry("sneaking")).to_contain_text("Secret")
    assert "sneaking" not in str(ben.log())
    ana.say("/wisper Ben psst")
    expect(ana.toast).to_contain_text("Did you mean “/whisper”?")
    expect(ana.page.get_by_label("Chat", exact=True)).to_have_value("/wisper Ben psst")
    ana.correct(ana.entry("sneaking"), "Undo")
    expect(ana.log.locator(".undone")).to_contain_text("sneaking")


def test_the_gm_overrides_a_rule_with_a_reason_and_follows_the_turn(room):
    seat, ana = firefight(room.server)
    gm = room.seat(seat, LAPTOP)
    expect(gm.sheet.locator("h2")).to_have_text("Mara Voss")
    expect(gm.prompts).to_contain_text("May act at any point Pirate (hidden)")
    gm.open("Pirate 2")
    gm.tap("End turn", gm.sheet)
    gm.refused("Mara Voss must go first")
    gm.type("Reason for overriding the rule", "he faints")
    gm.submit()
    gm.hears("overrides the rules: he faints")
    ana.do("end_turn")
    expect(gm.sheet.locator("h2")).to_have_text("Ypsilon Bear")


def test_someone_who_rolls_real_dice_is_asked_for_them_even_by_a_one_tap_roll(room):
    gm = room.gm()
    gm.tap("Menu")
    gm.tap("I roll real dice")
    gm.close()
    gm.tap("Adventure")
    for face in ("1", "2", "3", "4"):
        gm.press(gm.form.locator(f"[data-face='{face}']"))
        gm.go()
    expect(gm.entry("Adventure")).to_contain_text("Real dice")
    expect(gm.latest.locator(".die")).to_have_count(4)

    gm.tap("Roll any dice")
    gm.type("Dice", "1dF+5")
    gm.go()
    gm.press(gm.form.locator("[data-face='-1']"))
    gm.go()
    expect(gm.latest.locator(".verdict")).to_have_text("4")


def test_a_builder_that_is_refused_turns_to_the_step_at_fault(room):
    ana = room.seat(room.server.open_table("lightspeed").join("Ana"))
    ana.tap("Make a character")
    ana.press(ana.form.locator(".steps button").last)
    ana.refused("Name")
    ana.type("Name", "Kit")
    expect(ana.form.locator("[aria-current=step]")).to_contain_text("Who you are")


def test_the_help_is_searchable_and_credits_the_author(room):
    gm = room.gm(kind=PHONE)
    gm.tap("How to play")
    gm.sees("John Harper")
    gm.type("Search the rules", "lf-1 grades")
    gm.sees("LF-1 Grades")
    expect(gm.page.get_by_text("Talk first")).to_be_hidden()


def test_a_sheet_prints_whole_and_without_buttons_from_any_tab(room, tmp_path):
    ana = room.seat(firefight(room.server)[1])
    ana.tab("Log")
    for paper in ("A4", "Letter"):
        ana.page.pdf(path=(path := tmp_path / f"{paper}.pdf"), format=paper)
        text = " ".join(page.extract_text() for page in PdfReader(path).pages)
        for words in ("Mara Voss", "Blaster Rifle", "Acrobatics", "Advanced Force Screen"):
            assert words in text
        assert "End turn" not in text
