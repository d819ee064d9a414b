"""A short LifepathRPG adventure: two lifepaths, a trap, an ambush and the spoils."""

from playwright.sync_api import expect


def walk_a_lifepath(phone):
    phone.tap("Make a character")
    phone.field("name").locator("input").fill("Ila")
    phone.choose("trait", "Brave")
    phone.shot("lifepath-builder-trait")
    phone.go()
    phone.choose("ancestry", "Human")
    phone.choose("spread", "Brawn", "Agility", "Skill", "Stealth", "Willpower", "Perception")
    phone.shot("lifepath-builder-ancestry")
    for stage, choice in ("upbringing", "Military"), ("career", "Star Knight"):
        phone.go()
        phone.choose(stage, choice)
    phone.go()
    phone.choose("powers", "Lightning blast")
    phone.shot("lifepath-builder-powers")
    phone.submit()
    expect(phone.sheet).to_contain_text("Brave Human Star Knight, level 1")
    phone.shot("lifepath-sheet")


def get_past_a_trap(gm, phone):
    with phone.within_taps(2):
        phone.tap("Brawn", phone.sheet)
        expect(phone.form).to_contain_text("50%")
        phone.shot("lifepath-task")
    phone.submit([4])
    gm.hears("4 + 3 Brawn = 7, needing 7")

    gm.tap("Pit Trap")
    gm.tap("With spikes")
    gm.submit()
    gm.shot("lifepath-gm-trap")
    expect(phone.page.locator("body")).not_to_contain_text("Pit Trap")
    gm.tap("Roll to spot it")
    gm.choose("who", "Ila")
    gm.submit([3])
    phone.tap("Disarm a trap")
    phone.submit([2])
    gm.tap("Spring it", gm.prompts)
    gm.submit()
    phone.hears("Ila takes 2 damage: Life 4 of 6")


def fight_a_bandit(gm, phone):
    gm.tap("Bandit")
    gm.submit()
    gm.tap("Start a fight")
    gm.shot("lifepath-gm-start")
    gm.submit([6], [4], [1])
    phone.tap("Laser sword", phone.sheet)
    phone.refused("It is not Ila’s turn")
    phone.close()

    gm.open("Bandit")
    gm.shot("lifepath-gm-fight")
    gm.tap("Ranged", gm.sheet)
    gm.choose("target", "Ila")
    gm.submit([6])
    phone.sees("may reflect")
    phone.shot("lifepath-reflect")
    phone.tap("Reflect it")
    gm.hears("Bandit takes 1 damage: Life 3 of 4")

    gm.api.do("attack", on="Korr", using="Ranged", target="Bandit", dice=[1])
    phone.sees("Your turn")
    phone.shot("lifepath-turn")
    with phone.within_taps(4):
        phone.tap("Attack", phone.prompts)
        phone.shot("lifepath-attack")
        phone.submit([4])
    gm.hears("Bandit takes 2 damage: Life 1 of 4")
    gm.api.do("end_turn", on="Bandit")
    gm.api.do("attack", on="Korr", target="Bandit", dice=[1])
    phone.hears("Bandit falls unconscious")
    gm.tap("End the fight")


def share_the_spoils(gm, phone):
    gm.open("Ila")
    gm.tap("Give treasure")
    gm.choose("treasure", "Special armor")
    gm.shot("lifepath-gm-treasure")
    gm.submit()
    gm.tap("Grant a level")
    gm.submit()
    phone.tap("Level up")
    phone.choose("career", "Medic")
    phone.shot("lifepath-level")
    phone.submit()
    expect(phone.sheet).to_contain_text("Brave Human Star Knight, level 2")
    phone.tap("Heal", phone.sheet)
    phone.submit()
    gm.hears("Ila is healed: Life 8 of 9")
    gm.shot("lifepath-gm-end")


def test_a_crew_is_made_fights_and_is_rewarded(room):
    gm = room.gm("lifepath")
    path = {"trait": "Reckless", "ancestry": "Argon", "upbringing": "Military", "career": "Soldier"}
    gm.api.join("Ben").do("build", name="Korr", **path)
    phone = room.player(gm, "Ana")
    walk_a_lifepath(phone)
    get_past_a_trap(gm, phone)
    fight_a_bandit(gm, phone)
    share_the_spoils(gm, phone)
