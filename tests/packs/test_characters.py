import json
from random import Random

import msgspec
import pytest

from holotable.engine.character_files import from_file, irregularities, to_file
from holotable.engine.characters import Character
from holotable.engine.decisions import Waiting
from holotable.engine.game import find_game, game_ids
from holotable.engine.table import Table
from holotable.errors import HolotableError
from tests.engine.crew import ANN, BO, heard, named
from tests.games.gravity_sliders.team import team
from tests.mangling import mangled
from tests.packs.samples import KEPT


def saved(table, name, /, **changes):
    file = msgspec.to_builtins(to_file(table.state.game, named(table, name)))
    return json.dumps(file | changes)


def edited(table, name, **fields):
    """With the character itself changed, and no summary to disagree with it."""
    return saved(
        table, name, stats={}, character=json.loads(saved(table, name))["character"] | fields
    )


@pytest.mark.parametrize("game_id", game_ids())
def test_a_version_1_character_joins_a_table_as_its_players_own(game_id):
    text = (KEPT / f"{game_id}.json").read_text("utf-8")
    table = Table(find_game(game_id))
    table.do(
        ann := table.join("Ann"), "bring_character", text="\ufeff" + text.replace("\n", "\r\n")
    )
    (character,) = table.state.all(Character)
    assert (character.owner, character.stats()) == (ann, json.loads(text)["stats"])


@pytest.mark.parametrize("game_id", game_ids())
def test_a_mangled_character_is_refused_or_leaves_a_table_that_works(game_id):
    file, chance, refused = json.loads((KEPT / f"{game_id}.json").read_bytes()), Random(2), 0
    for _ in range(30):
        table = Table(find_game(game_id))
        text = json.dumps(file | {"stats": {}, "character": mangled(file["character"], chance)})
        try:
            table.do(table.join("Ann"), "bring_character", text=text)
        except HolotableError:
            refused += 1
            continue
        if table.state.all(Waiting):
            table.do("gm", "accept_character")
        assert table.view("tv").characters
    assert 0 < refused < 30


def test_a_character_leaves_its_ties_to_the_old_table_behind():
    table = team()
    table.do(BO, "aid", friend="Sarge")
    _, sarge = from_file(saved(table, "Sarge", name="  Zoe\u0308 ").encode())
    assert (sarge.name, sarge.aid, sarge.owner) == ("Zoë", {}, "")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stats": {"Health": 60}}, "gives Health as 60, but the character has 6"),
        ({"stats": {"helth": 6}}, "Did you mean “health”"),
        ({"format": 2, "character": []}, "format 2.*Update holotable"),
        ({"game": "gravity-slider"}, "Did you mean “gravity-sliders”"),
        ({"name": " "}, "has no name"),
        ({"name": "x" * 500}, "too long"),
        ({"character": {"piece": "Seat", "name": "X"}}, "other than a character"),
        ({"notes": "x" * 250_000}, "up to 250,000 bytes"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(changes, cause):
    with pytest.raises(HolotableError, match=cause):
        from_file(saved(team(), "Sarge", **changes).encode())


def test_a_cut_off_file_a_misspelt_field_and_another_games_character_are_refused():
    table = team()
    for text, cause in (
        (saved(table, "Sarge")[:-9], "cut off"),
        ('{"a":' + "[" * 100_000, "not a character file"),
        (edited(table, "Sarge", helth=2), "Did you mean “health”"),
        ((KEPT / "lifepath.json").read_text("utf-8"), "this table plays Gravity Sliders"),
    ):
        with pytest.raises(HolotableError, match=cause):
            table.do(ANN, "bring_character", text=text)


def test_gear_that_is_better_than_the_rules_is_irregular():
    table = team()
    text = saved(table, "Sarge").replace('"damage": 2', '"damage": 9')
    problems = irregularities(from_file(text.encode())[1], table.state.rules)
    assert problems == ["This SMG has other numbers than the one in these rules."]


@pytest.mark.parametrize(("answer", "count"), [("accept_character", 3), ("turn_away", 2)])
def test_the_gm_decides_about_an_irregular_character(answer, count):
    table = team()
    text = edited(table, "Sarge", max_health=60)
    table.do(ANN, "bring_character", text=text)
    assert "Health can be at most 6" in heard(table, ANN)[-1]
    with pytest.raises(HolotableError, match="still waiting"):
        table.do(ANN, "bring_character", text=text)
    with pytest.raises(HolotableError, match="not open to you"):
        table.do(ANN, "accept_character")
    table.do("gm", answer)
    assert [each.owner for each in table.state.all(Character)] == [ANN, BO, ANN][:count]


def test_an_npc_comes_on_as_one_for_the_gm_but_is_irregular_for_a_player():
    table = team("Alien Leader")
    text = saved(table, "Alien Leader")
    table.do("gm", "bring_character", text=text)
    assert (named(table, "Alien Leader 2").owner, table.state.all(Waiting)) == ("", [])
    table.do(ANN, "bring_character", text=text)
    assert "was an NPC" in heard(table, ANN)[-1]
