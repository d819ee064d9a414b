import json

import pytest

from holotable.cli import main
from tests.cli.running import refusal, run
from tests.packs.samples import ARMOURY


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_starter_checks_adds_content_and_is_never_overwritten(here):
    run("pack new LifePath mine.toml")
    written = (here / "mine.toml").read_bytes()
    assert "exists already" in refusal("pack new lightspeed mine.toml")
    assert (here / "mine.toml").read_bytes() == written
    assert json.loads(run("pack check mine.toml --json"))["changes"] == ["generators: adds Rumours"]
    assert "Rumours" in run("content lifepath generators --pack mine.toml")


def test_a_misspelt_game_writes_no_file(here):
    assert "Did you mean “lifepath”" in refusal("pack new lifpath mine.toml")
    assert not list(here.iterdir())


def test_a_check_says_what_a_pack_does_and_takes_those_that_it_builds_on(here):
    (here / "a.toml").write_text(ARMOURY, "utf-8")
    (here / "b.toml").write_text(
        'game = "gravity-sliders"\n[[gear]]\nname = "B"\nlike = "Heavy SMG"'
    )
    told = "gear: adds Épée, Heavy SMG; changes Pistol, Radio; removes Binoculars"
    assert told in run("pack check a.toml")
    assert "no entry called “Heavy SMG”" in refusal("pack check b.toml")
    assert "gear: adds B" in run("pack check b.toml --pack a.toml")


def test_a_check_lists_every_problem_and_needs_to_know_the_game(here, capsys):
    (here / "a.toml").write_text(ARMOURY.replace("damage", "damge"), "utf-8")
    with pytest.raises(SystemExit, match="2"):
        main(["pack", "check", "a.toml"])
    assert capsys.readouterr().err.count("Did you mean “damage”") == 3
    (here / "b.toml").write_text('title = "B"')
    assert "does not name its game" in refusal("pack check b.toml")


def test_the_schema_gives_an_entrys_fields_and_asks_only_for_its_name():
    schema = json.loads(run("pack schema gravity-sliders"))
    foe = schema["properties"]["foes"]["items"]
    assert (foe["required"], foe["additionalProperties"]) == (["name"], False)
    assert foe["properties"]["defense"]["enum"] == ["cake", "normal", "trouble"]
    assert (foe["properties"]["stat"]["maximum"], "like" in foe["properties"]) == (10, True)


@pytest.mark.parametrize("key", ["override", "action", "on", "dice"])
def test_a_new_character_takes_only_its_own_keys(key):
    assert f"no key called “{key}”" in refusal(f"character new lifepath {key}=yes powers=Fly")
