from collections import Counter
from itertools import combinations, product
from pathlib import Path

import pytest
from msgspec.structs import replace

from holotable.engine.character_files import new_character
from holotable.engine.packs import read_pack
from holotable.engine.pieces import Refused
from holotable.engine.play import Breach
from holotable.errors import HolotableError
from holotable.games.lifepath import GAME
from holotable.games.lifepath.book import STATS
from holotable.games.lifepath.lifepaths import NewHero
from tests.games.lifepath.party import KORR, PLAIN, VEX, Party

BOOK = GAME.book
LISTS = BOOK.traits, BOOK.ancestries, BOOK.upbringings, BOOK.careers
SPREADS = list(combinations(STATS, 6))


def line(creature):
    return [*map(creature.stat, STATS), creature.life]


def test_the_lists_are_as_long_as_the_books():
    lists = (*LISTS, BOOK.monsters, BOOK.traps, BOOK.powers, BOOK.treasures)
    assert list(map(len, lists)) == [17, 7, 9, 13, 9, 6, 23, 6]
    assert Counter(power.level for power in BOOK.powers) == {1: 12, 2: 7, 3: 4}
    assert sorted(int(each.name.split()[0][3:]) for each in BOOK.reference) == list(range(1, 47))


@pytest.mark.parametrize(
    ("stages", "each", "sums"),
    [
        (BOOK.traits, 2, [1, 2, 3, 3, 6, 4, 3, 3, 7, 2]),
        (BOOK.ancestries, 6, [4, 2, 7, 8, 1, 0, 2, 3, 5, 4]),
        (BOOK.upbringings, 2, [1, 0, 4, 3, 4, 1, 1, 2, 2, 0]),
        (BOOK.careers, 6, [3, 12, 12, 12, 11, 7, 5, 4, 9, 3]),
    ],
)
def test_points_add_up_by_entry_and_by_stat(stages, each, sums):
    assert {sum(stage.points.values()) + stage.free_points for stage in stages} == {each}
    assert [sum(stage.points.get(stat, 0) for stage in stages) for stat in STATS] == sums


def test_an_ability_is_automated_or_marked_as_the_referees_call():
    automated = [stage for stages in LISTS for stage in stages if not stage.prompted]
    assert " ".join(stage.name for stage in automated) == (
        "Athletic Angry Brave Clever Reckless Android Human Scholarite Argon Reptilian "
        "Cosmopolitan Agent Commander Medic Psion Soldier Star Knight"
    )
    assert all(stage.deed or stage.effects != type(stage.effects)() for stage in automated)


def test_every_lifepath_builds_and_totals_25_points():
    highest, built = Counter(), 0
    for built, (trait, ancestry, upbringing, career) in enumerate(product(*LISTS), start=1):
        spread = SPREADS[built % len(SPREADS)] if ancestry.free_points else ()
        draft = NewHero("X", trait.name, ancestry.name, spread, upbringing.name, career.name)
        hero = draft.character(BOOK)
        assert sum(hero.scores.values()) == 25
        assert hero.life == (6 if ancestry.name in ("Human", "Argon") else 4)
        other_spreads = Counter(set(STATS) - set(spread) if spread else ())
        highest |= Counter(hero.scores) + other_spreads
    assert built == 13_923
    assert built // 7 * (6 + len(SPREADS)) == 429_624
    assert [highest[stat] for stat in STATS] == [7, 6, 7, 8, 6, 7, 7, 6, 8, 5]


def test_every_human_spread_is_legal():
    for spread in SPREADS:
        hero = NewHero("X", spread=spread, **PLAIN | {"ancestry": "Human"}).character(BOOK)
        assert (sum(hero.scores.values()), list(hero.problems(BOOK))) == (25, [])


def test_a_human_raises_exactly_six_different_stats():
    with pytest.raises(Breach, match=r"choose 1 more.*LP-4"):
        Party(Hal={"ancestry": "Human", "spread": [*STATS[:5], STATS[0]]})
    with pytest.raises(Breach, match="only 6"):
        Party(Hal={"ancestry": "Human", "spread": STATS[:7]})


@pytest.mark.parametrize(
    ("path", "numbers"),
    [
        (
            {"trait": "Charming", "ancestry": "Android", "career": "Pilot"},
            [3, 2, 6, 3, 4, 2, 1, 1, 3, 0, 4],
        ),
        (VEX, [1, 1, 1, 7, 3, 1, 1, 3, 2, 5, 4]),
        (KORR, [6, 3, 3, 1, 3, 1, 1, 3, 4, 0, 6]),
    ],
)
def test_worked_builds(path, numbers):
    assert line(Party(Hal=path)["Hal"]) == numbers


@pytest.mark.parametrize(
    ("career", "numbers", "gear"),
    [
        ("Star Knight", [6, 5, 3, 1, 4, 1, 1, 4, 5, 1, 7], ["Laser sword"]),
        ("Soldier", [8, 5, 3, 1, 3, 1, 1, 4, 5, 0, 7], []),
    ],
)
def test_a_level_waits_for_the_referee_and_brings_a_career(career, numbers, gear):
    table = Party(Korr=KORR).add("Giant Critter")
    with pytest.raises(Breach, match="referee says"):
        table.act("Korr", "level_up", career=career)
    table.do("gm", "grant_level")
    table.act("Korr", "level_up", career=career, headline=career)
    korr = table["Korr"]
    assert (line(korr), [item.name for item in korr.gear]) == (numbers, gear)
    assert korr.identity() == f"Reckless Argon {career}, level 2"
    assert not list(korr.problems(BOOK))
    table.act("Korr", "attack", 1, using="Melee")
    assert table["Giant Critter"].life == 15, "still doubled just once"
    with pytest.raises(Breach):
        table.act("Korr", "level_up", career=career)


def test_the_title_can_name_any_career_taken():
    table = Party(Korr=KORR)
    table.referee("Korr", "level_up", career="Medic")
    table.act("Korr", "retitle", headline="Medic")
    assert table["Korr"].identity() == "Reckless Argon Medic, level 2"
    with pytest.raises(Refused):
        table.act("Korr", "retitle", headline="Pilot")


def test_a_power_needs_a_slot_its_level_and_its_parent():
    with pytest.raises(Breach, match=r"choose only 1.*LP-31"):
        Party(Hal={"powers": "Light,Levitate"})
    table = Party(Vex=VEX | {"powers": "Levitate"})
    with pytest.raises(Breach, match="level 2"):
        table.act("Vex", "learn", powers="Fly")
    table.referee("Vex", "level_up", career="Psion", powers="Fly")
    with pytest.raises(Breach, match="its parent, Divination"):
        table.act("Vex", "learn", powers="Oracle")
    with pytest.raises(Refused):
        table.act("Vex", "learn", powers="Fly")
    table.act("Vex", "learn", powers="Oracle,Divination")
    table.referee("Vex", "learn", powers="Mind control", override="A gift of the Elders")
    names = [power.name for power in table["Vex"].powers]
    assert names == ["Levitate", "Fly", "Divination", "Oracle", "Mind control"]


def test_a_random_lifepath_fills_its_slots_with_different_first_level_powers():
    heroes = [new_character(GAME, {"ancestry": "grey"}, seed=seed) for seed in range(30)]
    for hero in heroes:
        assert len({power.name for power in hero.powers}) == hero.stat("psionics") >= 2
        assert {power.level for power in hero.powers} == {1}
    assert len({hero.headline for hero in heroes}) > 6


def test_what_is_asked_for_steers_what_is_picked():
    for seed in range(5):
        assert new_character(GAME, {"powers": "Light,Teleport"}, seed=seed).stat("psionics") >= 2
        assert new_character(GAME, {"spread": STATS[:6]}, seed=seed).ancestry.name == "Human"
    with pytest.raises(HolotableError, match="Did you mean “Soldier”"):
        new_character(GAME, {"career": "solder"})


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        (lambda hero: hero.with_number("Brawn", 9), "Brawn is 9"),
        (lambda hero: hero.with_number("Max Life", 9), "LP-5"),
        (lambda hero: replace(hero, headline="Pilot"), "title"),
        (lambda hero: replace(hero, trait=replace(hero.trait, name="Godlike")), "not in these"),
        (lambda hero: replace(hero, trait=replace(hero.trait, gear=("X",))), "differs"),
        (lambda hero: replace(hero, powers=hero.powers * 2), "only once"),
        (lambda hero: hero.knowing(["Fly"], BOOK), "level 2"),
    ],
)
def test_an_edited_character_is_found_out(edit, problem):
    assert problem in " ".join(edit(new_character(GAME, VEX, seed=1)).problems(BOOK))


def test_monsters_have_their_printed_numbers():
    monsters = GAME.foes(BOOK)
    assert [sum(each.scores.values()) for each in monsters] == [42, 27, 20, 20, 27, 24, 45, 26, 32]
    assert [each.life for each in monsters] == [6, 4, 3, 6, 18, 4, 10, 4, 6]
    assert [len(each.powers) for each in monsters if each.powers] == [23]


def test_a_pack_builds_new_things_from_the_same_effects():
    brute = {"name": "Brute", "points": {"brawn": 6}, "effects": {"damage_times": 3, "life": 1}}
    table = Party(packs=[{"title": "Brutes", "careers": [brute]}], Korr=KORR).add("Giant Critter")
    table.referee("Korr", "level_up", career="Brute")
    table.act("Korr", "attack", 1, using="Melee")
    assert table["Korr"].life == 8
    assert table["Giant Critter"].life == 18 - (1 * 3 + 1), "only the largest multiplier"


@pytest.mark.parametrize(
    ("pack", "fault"),
    [
        ({"careers": [{"name": "X", "gear": ["Lazer sword"]}]}, "Did you mean “Laser sword”"),
        ({"careers": [{"name": "X", "effects": {"fly": True}}]}, "no field called “fly”"),
        ({"traits": [{"name": "X", "free_points": 2}]}, "only an ancestry"),
        ({"powers": [{"name": "X", "parent": "Fly"}]}, "above that of its parent"),
        ({"powers": [{"name": "X", "parent": "Flye", "level": 3}]}, "Did you mean “Fly”"),
        ({"monsters": [{"name": "Gobber", "powers": ["Lite"]}]}, "Did you mean “Light”"),
    ],
)
def test_a_faulty_pack_is_refused(pack, fault):
    with pytest.raises(HolotableError, match=fault):
        GAME.rules([pack])


def test_the_manuals_homebrew_career_works():
    manual = (Path(__file__).parents[3] / "docs/games/lifepath.md").read_text("utf-8")
    pack = read_pack(manual.split("```toml")[1].split("```")[0].encode())
    table = Party(packs=[pack], Hal={"career": "Marshal"}).add("Bandit").fight("Bandit", "Hal")
    assert table.act("Hal", "use", 3) == "Success"
    assert table.odds("Bandit", "attack") == [0]
