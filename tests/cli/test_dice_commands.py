import csv
import json
import subprocess
import sys
from fractions import Fraction

import pytest

from holotable.engine.game import game_ids
from tests.cli.running import refusal, run


def data(line):
    return json.loads(run(f"{line} --json"))


def test_a_roll_gives_its_total_faces_and_comment():
    rolled = data("roll '4d6kh3 for luck' --dice 1,5,5,3")
    assert (rolled["total"], rolled["faces"], rolled["comment"]) == (13, [1, 5, 5, 3], "for luck")
    assert rolled["rolled"][0] == {"sides": 6, "face": 1, "mark": "dropped"}


def test_a_roll_needs_no_quotes_and_may_start_with_a_minus():
    assert run("ROLL 1d20 + 5 to hit --dice 7") == "1d20 [7] + 5 = 12  to hit\n"
    assert run("roll --dice=-1,1 -- -2dF") == "-2dF [-1, 1] = 0\n"


def test_a_seed_repeats_a_roll():
    assert run("roll 20d20 --seed 3") == run("roll 20d20 --seed 3") != run("roll 20d20 --seed 4")


def test_a_comment_cannot_steer_the_terminal():
    assert "\x1b" not in run("roll '1d6 # \x1b]0;title\x07'")


def test_odds_are_fractions_in_lowest_terms():
    found = data("odds 3d6")
    assert (found["odds"]["3"], found["odds"]["10"], found["remainder"]) == ("1/216", "1/8", "0")
    assert 0 < Fraction(data("odds 1d6!")["remainder"]) <= 1e-9


def test_several_expressions_are_compared():
    assert [each["mean"] for each in data("odds 1d4 2d2")["expressions"]] == ["5/2", "3"]
    assert "75.00%" in run("odds 1d4 2d2 --at-least").splitlines()[2]


def test_a_spreadsheet_gets_numbers_and_no_formula():
    heading, *rows = csv.reader(run("odds --csv --at-most -- -1d2 1d2").splitlines())
    assert heading == ["total", "at most: -1d2", "at most: 1d2"]
    assert rows[0] == ["-2", "0.5", "0.0"]


def test_totals_too_large_for_a_float_still_chart():
    assert "mean" in run(f"odds 1d6*{'9' * 400}")


def test_a_game_rolls_its_check_and_knows_its_odds():
    check = "Lasers-Feelings Number=3 using=LASERS dice=2"
    assert data(f"roll {check} --dice 1,6") == {"outcome": "partial", "faces": [1, 6]}
    assert data(f"odds {check}")["odds"] == {
        "failure": "9/25",
        "partial": "12/25",
        "success": "4/25",
        "critical": "0",
    }
    assert "36.00%" in run(f"odds {check}")
    assert "failure,0.36" in run(f"odds {check} --csv")


@pytest.mark.parametrize("game", game_ids())
def test_every_kind_of_content_is_listed(game):
    catalogue = data(f"content {game}")
    for kind, entries in catalogue.items():
        assert all(entry["name"] for entry in entries)
        assert kind in run(f"content {game}")
        assert entries[0]["name"].split()[0] in run(f"content {game} {kind.upper()}")


@pytest.mark.parametrize("game", game_ids())
def test_a_new_character_can_be_saved_and_shown(game, tmp_path):
    making = f"character new {game} 'name=[red]Zoë' --seed 2"
    file = tmp_path / "zoe.json"
    file.write_text(run(f"{making} --json"))
    shown = data(f"character show {file}")
    assert shown == data(making)
    assert (shown["game"], shown["name"]) == (game, "[red]Zoë")
    assert run(f"character show {file}") == run(making)
    assert run(making).startswith("[red]Zoë\n")


def test_a_character_who_breaks_the_rules_is_shown_only_on_request(tmp_path):
    saved = data("character new lasers-feelings --seed 1")
    saved["character"]["number"] = 9
    file = tmp_path / "cheat.json"
    file.write_text(json.dumps(saved | {"stats": {}}))
    assert "--anyway" in refusal(f"character show {file}", lines=2)
    assert "number 9" in run(f"character show {file} --anyway")


def test_content_credits_its_author():
    assert "John Harper" in run("content lasers-feelings")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("rol 3d6", "Did you mean “roll”?"),
        ("roll", "holotable roll --help"),
        ("roll 3d6 --colour", "No such option"),
        ("roll 3d6 --seed x", "--seed"),
        ("roll 3d6 --dice 1,2", "Roll 1d6 more"),
        ("roll 3d6 --dice 1,2,3,4", "Too many dice"),
        ("roll 3d6 --dice a", "whole numbers"),
        ("roll 1d6 --dice 1 --seed 1", "--dice or --seed"),
        ("roll 3d6>13", "(3d6)>13"),
        ("odds 10000d1000000", "too long"),
        ("odds 1d6 --csv --json", "not both"),
        ("odds lasers-feeling", "Did you mean “lasers-feelings”?"),
        ("odds lasers-feelings numbr=3", "Did you mean “number”?"),
        ("odds lasers-feelings number", "key=value"),
        ("odds lasers-feelings number=3 number=4", "twice"),
        ("roll lasers-feelings number=3 using=lasers dice=1 --dice 1,1", "Too many dice"),
        ("content lasers-feelings styl", "Did you mean “style”?"),
        ("character show no-such-file.json", "does not exist"),
    ],
)
def test_bad_input_gets_one_message_with_the_fix(line, advice):
    assert advice in refusal(line)


def test_the_shell_can_complete_commands_and_games(monkeypatch):
    assert "_HOLOTABLE_COMPLETE" in run("completion zsh")
    monkeypatch.setenv("_HOLOTABLE_COMPLETE", "bash_complete")
    for words, offer in [("holotable ro", "roll"), ("holotable odds lif", "lifepath")]:
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        assert run("") == f"plain,{offer}\n"


def test_the_version_is_the_installed_one():
    assert run("--version").startswith("holotable 1.")


def test_a_roll_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "holotable", "roll", "3d6"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "holotable.dice" in loaded
    assert not loaded & {"holotable.engine", "msgspec", "rich", "starlette", "fpdf", "numpy"}


@pytest.mark.parametrize("typed", ["1d4 + 5", "1d4 +5", "1d4+5 to hit"])
def test_odds_reads_one_expression_that_the_shell_has_split(typed):
    assert run(f"odds {typed} --json") == run("odds 1d4+5 --json")


def test_dice_mistaken_for_an_option_are_told_how_to_get_through():
    assert "Put -- before" in refusal("roll 3d6 -2")
    assert run("roll --dice 1,2,6 -- 3d6 -2").endswith("= 7\n")


def test_fate_dice_can_be_given_as_their_signs():
    assert run("roll 4dF --dice +,-,0,+") == "4dF [1, -1, 0, 1] = 1\n"


@pytest.mark.parametrize(
    "line", ["roll lifepath stat=\udceb", "character new lifepath name=Zo\udceb"]
)
def test_a_setting_in_another_encoding_is_refused(line):
    assert "UTF-8" in refusal(line)
