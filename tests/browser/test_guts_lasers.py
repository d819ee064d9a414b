"""A short adventure of Guts & Lasers: two heroes, a daring roll, a fight and a reward."""

from playwright.sync_api import expect

SKILLS = {"Pilot": 3, "Shoot": 2, "Sneak": 2, "Climb": 2, "Medicine": 2}


def make_hero(phone):
    phone.tap("Make a character")
    phone.type("Name", "Astra")
    phone.tap("Rocket ace")
    phone.shot("guts-builder-who")
    phone.go()
    phone.type("Agility", 6)
    phone.type("Temper", 4)
    phone.shot("guts-builder-abilities")
    phone.go()
    for skill, level in SKILLS.items():
        phone.type(skill, level)
    expect(phone.form).to_contain_text("house rule H1")
    phone.type("Persuade", 1)
    phone.shot("guts-builder-skills")
    phone.go()
    phone.choose("weapon", "Standard weapon")
    phone.choose("outfit", "Light armour")
    phone.shot("guts-builder-gear")
    phone.submit()


def test_an_adventure_is_played_from_the_builder_to_a_reward(room):
    gm = room.gm("guts-lasers")
    ana, ben = room.player(gm, "Ana"), gm.api.join("Ben")
    make_hero(ana)
    ben.do("random_character")
    expect(ana.sheet).to_contain_text("Rocket ace")
    ana.shot("guts-sheet")

    with ana.within_taps(4):
        ana.tap("Persuade")
        expect(ana.form).to_contain_text("181/216")
        ana.shot("guts-roll")
        ana.submit([3, 3, 3])
    expect(ana.latest.locator(".die.hit")).to_have_count(1)
    gm.hears("Triples! Astra gains 1 Luck")
    ana.shot("guts-rolled")

    gm.open("Astra")
    gm.tap("Call for a roll")
    gm.choose("skill", "Pilot")
    gm.choose("risk", "Heroic")
    gm.shot("guts-call")
    gm.submit()
    ana.tap("Roll", ana.prompts)
    ana.tap("Spend 1 Luck")
    ana.submit([6, 5, 2, 1])
    gm.hears("effect 13, spectacular")

    gm.tap("Minion")
    gm.submit()
    gm.api.do("start_fight", fighters=["Astra", "Minion"])
    with ana.within_taps(4):
        ana.tap("Attack", ana.prompts)
        ana.shot("guts-attack")
        ana.submit([1, 1, 2])
    expect(ana.latest).to_contain_text("Miss")
    gm.shot("guts-gm-fight")
    gm.tap("Attack", gm.prompts)
    gm.choose("target", "Astra")
    gm.shot("guts-gm-attack")
    gm.submit([6, 5, 4])
    ana.hears("Astra loses 2 Stamina")
    ana.shot("guts-turn")
    ana.tap("Attack", ana.prompts)
    ana.submit([5, 3, 2])
    ana.hears("Minion is down")
    gm.tap("End the fight")

    gm.open("Astra")
    gm.tap("Advance")
    gm.choose("score", "Shoot")
    gm.submit()
    expect(ana.sheet).to_contain_text("Mastery 3 + Agility 6")
    ana.hears("Astra’s Shoot rises to 3")
    gm.shot("guts-gm")
