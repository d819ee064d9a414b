"""Dogfights in a real browser: a phone, the GM's laptop and the TV."""

from playwright.sync_api import expect

from tests.games.lightspeed.craft.flying import HARPY, thrown

FIGHTER = "Ypsilon’s Peacekeeper"
TRANSPORT = "GH-22A Colony Transport"


def display(device):
    return device.page.locator("svg.tactical")


def test_a_dogfight_from_245_hexes_to_a_hit_from_the_tail(room):
    gm = room.gm("lightspeed")
    ana, tv = room.player(gm, "Ana"), room.tv(gm)
    ana.api.do("ready_made")
    gm.api.do("add_npcs", template=HARPY, concealed=False)
    gm.tap("Start a dogfight")
    gm.shot("dogfight-start-gm")
    gm.submit(thrown(10), thrown(10))

    expect(display(tv)).to_contain_text("245 hexes")
    expect(display(tv)).to_contain_text("3,001 km")
    expect(display(tv).locator(".cone")).to_have_count(2)
    tv.shot("dogfight-245-tv")
    ana.sees("forward arc")
    ana.shot("dogfight-245-phone")
    ana.tap("Beam Guns", ana.sheet)
    ana.refused("out of range: 245 hexes away")
    ana.shot("dogfight-refused-phone")
    ana.close()
    with ana.within_taps(1):
        ana.tap("Close in", ana.prompts)
    expect(display(tv)).to_contain_text("23 hexes")
    ana.hears("245 → 208 → 171 → 134 → 97 → 60 → 23 hexes")

    gm.tap("Roll for position", gm.prompts)
    gm.submit(thrown(8))
    ana.tap("Roll for position", ana.prompts)
    ana.shot("dogfight-position-phone")
    ana.submit(thrown(10))
    ana.hears(f"{FIGHTER} is on the tail of {HARPY}")
    ana.hears("18 against 14")
    expect(display(tv).locator(".verdict")).to_have_text("Tail")
    tv.shot("dogfight-tail-tv")
    gm.shot("dogfight-tail-gm")
    ana.shot("dogfight-tail-phone")

    ana.tap("Fire", ana.prompts)
    expect(ana.form).to_contain_text("+ Tail 2")
    ana.shot("dogfight-fire-phone")
    ana.submit(thrown(10))
    ana.tap("Roll the hit", ana.prompts)
    ana.submit(thrown(10))
    for page in (ana, tv):
        page.hears("5K → no shields → armor stops 1K → 4K through")
        page.hears("Location: Cargo/Hangar, for 4K × ½ = 2K")
    expect(display(tv)).to_contain_text("Hull 2K")
    tv.shot("dogfight-hit-tv")
    ana.tab("Table")
    ana.shot("dogfight-table-phone")
    ana.tab("Log")
    ana.shot("dogfight-log-phone")


def test_a_whole_phase_takes_a_pilot_at_most_six_taps(room):
    gm = room.server.open_table("lightspeed")
    ana = room.seat(gm.join("Ana"))
    ana.api.do("ready_made")
    gm.do("add_npcs", template=HARPY)
    gm.do("override", on=HARPY, number="Hull points", value=9_000)
    gm.do("override", on=HARPY, number="Maneuver", value=-30)
    gm.do("start_dogfight", range=30, shields_up=True, dice=thrown(18, 3))
    gm.do("roll_position", on=HARPY)
    with ana.within_taps(6):
        ana.tap("Roll for position", ana.prompts)
        ana.choose("stance", "Full Offense")
        ana.submit()
        ana.hears("is on the tail")
        gm.do("fire", on=HARPY, override="a wild shot astern")
        ana.tap("Hold course", ana.prompts)
        ana.tap("Fire", ana.prompts)
        ana.submit()
    ana.hears("Phase 2")


def test_a_crewed_ship_fights_three_fighters(room):
    gm = room.gm("lightspeed")
    gm.api.do("add_npcs", template=TRANSPORT, side="Crew")
    ana, bo, cy = room.player(gm, "Ana"), room.player(gm, "Bo"), gm.api.join("Cy")
    tv = room.tv(gm)
    levels = {"Mental": 4, "Combat": 8, "Physical": 4, "Move": 4}
    skills = {"Pilot Starfighter": 7, "Gunnery": 8, "Shields": 7}
    for api, name in ((ana.api, "Ace"), (bo.api, "Kit"), (cy, "Lee")):
        api.do("build", name=name, characteristics=levels, skills=skills)
    ana.api.do("board", craft=TRANSPORT, post="pilot")
    cy.do("board", craft=TRANSPORT, post="shields")
    bo.tap("Board a craft")
    bo.choose("post", "Gunner")
    bo.shot("crew-board-phone")
    bo.submit()
    gm.api.do("add_npcs", template=HARPY, count=3)
    gm.api.do("start_dogfight", range=27, dice=thrown(12, 14, 13, 12))
    expect(display(tv).locator(".contact")).to_have_count(4)
    tv.shot("crew-start-tv")

    gm.api.do("roll_positions", dice=thrown(18, 13, 5))
    ana.tap("Roll for position", ana.prompts)
    ana.submit(thrown(6))
    tv.shot("crew-position-tv")
    gm.shot("crew-position-gm")
    cy.do("raise_shields")
    expect(bo.prompts).to_contain_text("Your turn")
    bo.shot("crew-turn-phone")
    bo.tap("Fire", bo.prompts)
    bo.shot("crew-fire-phone")
    bo.submit(thrown(17))
    bo.tap("Roll the hit", bo.prompts)
    bo.submit(thrown(9))
    tv.hears(f"{HARPY} is destroyed")
    expect(display(tv).locator(".wreck")).to_have_count(1)
    ana.tap("Evade", ana.prompts)
    expect(tv.prompts).to_contain_text(f"{HARPY} 2")

    gm.tap("Fire", gm.prompts)
    gm.submit(thrown(17))
    tv.hears("shields absorb 5K and hold")
    tv.shot("crew-shields-tv")
    gm.tap("End the Phase")
    expect(ana.prompts).to_contain_text("Roll for position")
    assert "Piloting AV" not in ana.log.inner_text() + tv.log.inner_text()
