"""Redraws the pictures in docs/images/: `uv run python -m tests.browser.screenshots`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.room import LAPTOP, Room, launch
from tests.browser.scenes import firefight
from tests.servers import ServerProcess

IMAGES = Path(__file__).parents[2] / "docs" / "images"

CREW = (
    ("Ana", "Nova Quill", 4, "Savvy", "Pilot"),
    ("Ben", "Jax Meridian", 2, "Hot-shot", "Soldier"),
    ("Cleo", "Unit Seven", 5, "Android", "Scientist"),
    ("Dev", "Zeta Okoro", 3, "Intrepid", "Envoy"),
)


def picture(device, height=900):
    device.settle()
    image = Image.open(BytesIO(device.page.screenshot())).convert("RGB")
    return image.resize((image.width * height // image.height, height), Image.LANCZOS)


def save(name, *pictures, gap=20):
    """Side by side, in few enough colours to keep the file small."""
    width = sum(each.width + gap for each in pictures) - gap
    sheet, left = Image.new("RGB", (width, pictures[0].height), "#26334b"), 0
    for each in pictures:
        sheet.paste(each, (left, 0))
        left += each.width + gap
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    sheet.quantize(palette=palette).save(IMAGES / f"{name}.png", optimize=True)


def on_the_raptor(room):
    gm = room.server.open_table(name="The Raptor flies again")
    seats = [gm.join(player) for player, *_ in CREW]
    for seat, (_, name, number, style, role) in zip(seats, CREW, strict=True):
        seat.do("build", name=name, number=number, style=style, role=role, goal="Become Captain")
    ana, ben, cleo, _ = seats
    ben.do("fit_ship", strengths=["Fast", "Cloaking Device"], problem="Fuel Hog")
    gm.do("say", text="The pirate flagship drops out of warp, right across your bow.")
    cleo.do("help", friend="Nova Quill", using="under", doing="plots a gap in the rocks", dice=[3])
    phones = [room.seat(seat, device_scale_factor=2) for seat in seats]
    tv = room.tv(room.seat(gm, LAPTOP))
    phone = phones[0]
    phone.tap("Lasers")
    phone.choose("bonuses", "Expert")
    phone.type("What do you do?", "threads the asteroid field")
    phone.page.locator("#form-title").focus()
    rolling = picture(phone)
    phone.close()
    doing = "threads the asteroid field"
    ana.do("act", using="under", bonuses=["Expert"], doing=doing, dice=[2, 6, 1])
    tv.hears(doing)
    save("table", picture(tv), rolling)


def in_a_firefight(room):
    seat, ana = firefight(room.server)
    phone = room.seat(ana, device_scale_factor=2)
    turn = picture(phone, 1100)
    phone.tap("Attack")
    attack = picture(phone, 1100)
    phone.submit([5, 4, 4])
    ana.do("roll_damage", dice=[4, 2, 3, 1, 5, 2, 3])
    phone.hears("takes")
    phone.tab("Log")
    log = picture(phone, 1100)
    builder = room.seat(room.server.open_table("lifepath", solo=True), device_scale_factor=2)
    builder.tap("Make a character")
    builder.tap("Career")
    save("phones", picture(builder, 1100), turn, attack, log)
    save("gm", picture(room.seat(seat, LAPTOP)))


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as folder,
        ServerProcess(Path(folder)) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        server.host.request("PUT", "/api/address", json={"address": "192.168.1.20:8470"})
        for scene in (on_the_raptor, in_a_firefight):
            with Room(browser, server) as room:
                scene(room)


if __name__ == "__main__":
    main()
