import json
from fractions import Fraction
from itertools import pairwise
from math import comb

import pytest

from holotable.cli import main
from holotable.engine.character_files import new_character
from holotable.engine.game import find_game
from holotable.errors import HolotableError
from holotable.lab.arena import Arena
from holotable.lab.duels import Duel
from holotable.lab.forecasts import final, forecast, refine
from holotable.lab.lineups import MOST_FIGHTERS, lineup_of, stage
from holotable.lab.solo import playable
from tests.lab.brawl import first_mover_wins
from tests.lab.real_fights import KINDS_OF_FIGHT, begin, cast_table, stock


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as exit:
        main(list(map(str, arguments)))
    return exit.value.code, *capsys.readouterr()


def lands_on_turn(turn, hits, chance):
    """The chance that the last of so many hits lands on exactly this turn."""
    return comb(turn - 1, hits - 1) * chance**hits * (1 - chance) ** (turn - hits)


def test_a_lifepath_duel_is_exact_and_agrees_with_the_negative_binomial():
    # A Bandit's Brawn of 4 beats another's Agility of 3 on a 3 or more.
    life = stage(find_game("lifepath"), ["bandit", "bandit"]).entrants[0].health
    result = forecast("lifepath", "bandit", "Bandit")
    ends = [lands_on_turn(turn, life, Fraction(2, 3)) for turn in range(1, 120)]
    rounds = sum(sum(ends[n:]) ** 2 for n in range(len(ends)))
    assert result.exact
    assert result.wins == (0.5, 0.5)
    assert result.rounds == pytest.approx(rounds, abs=1e-9)


@pytest.mark.parametrize(
    "kind", [kind for kind, (_, combat) in KINDS_OF_FIGHT.items() if not combat.plays_out]
)
def test_an_exact_duel_agrees_with_recursion_on_fractions_in_every_game(kind):
    game, combat = KINDS_OF_FIGHT[kind]
    pairs = (stage(game, pair) for pair in pairwise(stock(game, combat)))
    fresh = next(each for each in pairs if 0.001 < final(refine(each)).wins[0] < 0.999)
    first, second = fresh.entrants
    ordered = fresh._replace(entrants=(first._replace(rank=(2,)), second._replace(rank=(1,))))
    duellists = ((each.health, each.form) for each in fresh.entrants)
    result = final(refine(ordered))
    assert result.exact
    assert result.wins[0] == pytest.approx(
        first_mover_wins(combat, game.book, *duellists), abs=1e-11
    )


def test_every_lifepath_duel_is_exact_whatever_the_powers():
    game = find_game("lifepath")
    for seed, career in enumerate(("Psion", "Star Knight", "Soldier")):
        hero = new_character(game, {"name": "Ada", "career": career}, seed=seed)
        assert forecast("lifepath", "ada", "dark psion", heroes=[hero]).exact


def test_a_forecast_starts_from_the_fight_as_it_stands():
    table = cast_table(playable("guts-lasers"), ["Veteran"], ["Nemesis"])
    begin(table)
    before = final(refine(lineup_of(table.scene("gm"))))
    table.do("gm", "override", on="Nemesis", number="Stamina", value=1)
    after = final(refine(lineup_of(table.scene("gm"))))
    assert before.wins[0] < 0.1 < 0.3 < after.wins[0]
    assert any("where it stands" in each for each in after.assumes)


def test_a_variant_changes_the_forecast():
    sides = "2 veteran", "3 minion"
    harder = {"title": "Harder", "options": {"total_to_beat": 17}}
    printed, varied = (
        forecast("guts-lasers", *sides, fights=500, seed=1, packs=each) for each in ([], [harder])
    )
    assert varied.rounds > printed.rounds + 1


@pytest.mark.parametrize(
    "side",
    [
        "2 Pirate",
        "2 pirates",
        " 2x pirate, ",
        "2 × PIRATE",
        "pirate,pirate",
        "a pirate and 1 pirate",
        "pirate, and a pirate",
    ],
)
def test_a_side_is_read_as_people_write_it(side):
    lineup = stage(find_game("lightspeed"), [side, "mercenaries"])
    assert [each.character.name for each in lineup.entrants] == ["Pirate", "Pirate 2", "Mercenary"]


@pytest.mark.parametrize(
    ("game", "sides", "reason"),
    [
        ("lifepath", ["bandit", "xenomorf"], "Did you mean “Xenomorph”"),
        ("lifepath", ["bandit", " , "], "A side is empty"),
        ("lifepath", ["bandit"], "two sides"),
        ("lifepath", ["0 bandit", "bandit"], "count of 1 or more"),
        ("lifepath", ["-3 bandit", "bandit"], "count of 1 or more"),
        ("lifepath", [f"{MOST_FIGHTERS} bandit", "bandit"], "at most 100 fighters"),
        ("lifepath", ["9" * 5000 + " bandit", "bandit"], "at most 100 fighters"),
        ("lifepath", ["bandit"] * 9, "8 sides"),
        ("lasers-feelings", ["a", "b"], "no rules for fights"),
        ("lightspeed", ["pirate", "pirate, metal door"], "Metal Door is down, or cannot take part"),
    ],
)
def test_a_fight_that_cannot_be_staged_is_refused_with_the_reason(game, sides, reason):
    with pytest.raises(HolotableError, match=reason):
        forecast(game, *sides)


def test_the_largest_fight_allowed_is_forecast():
    result = forecast("guts-lasers", "50 minion", "50 minion", fights=20, seed=1)
    assert (len(result.fighters), sum(result.wins)) == (MOST_FIGHTERS, 1)


def test_the_command_gives_shares_in_the_order_of_its_sides(capsys):
    sides = "--side", "bandit", "--side", "2 soldier, xenomorph"
    status, out, _ = run(capsys, "forecast", "lifepath", *sides, "--fights", 300, "--json")
    result = json.loads(out)
    assert (status, result["exact"], result["fights"]) == (0, False, 300)
    assert result["wins"] == pytest.approx([0, 1], abs=0.02)


def test_the_command_takes_a_character_file_of_the_same_game_only(capsys, tmp_path):
    file = tmp_path / "ada"
    file.write_text(
        run(capsys, "character", "new", "lifepath", "name=Ada", "--seed", 1, "--json")[1]
    )
    status, out, _ = run(capsys, "forecast", "lifepath", "--side", file, "--side", "bandit")
    assert (status, "Ada" in out, "Exact" in out) == (0, True, True)
    status, _, error = run(capsys, "forecast", "guts-lasers", "--side", file, "--side", "minion")
    assert (status, "a character for lifepath" in error) == (2, True)
    status, _, error = run(capsys, "forecast", "lifepath", "--side", "no.json", "--side", "bandit")
    assert (status, "no.json" in error) == (2, True)


@pytest.mark.parametrize("name", ["my hero, 2.json", "2 b.json", "rock and roll.json"])
def test_a_side_that_is_the_name_of_a_file_is_read_whole(capsys, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    sheet = run(capsys, "character", "new", "lifepath", "name=Ada", "--seed", 1, "--json")[1]
    (tmp_path / name).write_text(sheet)
    _, out, _ = run(capsys, "forecast", "lifepath", "--side", name, "--side", "bandit", "--json")
    assert json.loads(out)["sides"] == ["Ada", "Bandit"]


def test_a_bandit_has_no_ambush_in_a_new_fight():
    lineup = stage(find_game("lifepath"), ["soldier", "bandit"])
    soldier, bandit = Arena(lineup).ranks()
    assert max(soldier) > min(bandit)
    assert any("no ambush" in each for each in final(refine(lineup)).assumes)


def test_what_never_came_up_in_a_sample_is_not_called_impossible():
    result = forecast("guts-lasers", "5 nemesis, veteran", "minion", fights=300, seed=1)
    assert result.sides[0] == "5 × Nemesis and Veteran"
    assert list(map(result.bound, result.wins)) == [">99.0%", "<1.0%"]


@pytest.mark.parametrize(
    ("game_id", "sides", "change"),
    [
        ("lightspeed", ["pirate", "criminal"], {"armor": 15, "suit_sdp": 6}),
        ("lightspeed", ["nerfel", "colonist"], {"screen": 12}),
        ("lifepath", ["dark psion", "assassin"], {}),
    ],
)
def test_a_duel_solved_as_a_race_ends_as_it_does_when_both_are_followed(
    monkeypatch, game_id, sides, change
):
    lineup = stage(find_game(game_id), sides)
    first, second = (each._replace(health=min(each.health, 8)) for each in lineup.entrants)
    if change:
        first = first._replace(
            form=first.form._replace(layers=first.form.layers._replace(**change))
        )
    arena = Arena(lineup._replace(entrants=(first, second)))
    raced = Duel(arena).endings()
    monkeypatch.setattr(Duel, "_independent", lambda *_: False)
    for ending, share in Duel(arena).endings().items():
        assert raced.get(ending, 0) == pytest.approx(share, abs=1e-12)


def test_a_seeded_dogfight_repeats_however_much_is_remembered():
    sides = "2 imperial harpy fighter", "nebula starfighter, astropol grav-bike"
    first, again = (forecast("lightspeed", *sides, fights=100, seed=1) for _ in range(2))
    assert first == again != forecast("lightspeed", *sides, fights=100, seed=2)


def test_craft_with_nothing_to_fire_are_in_a_stalemate():
    assert forecast("lightspeed", "grav car", "grav bike", fights=20).stalemates == 1
