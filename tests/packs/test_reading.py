import re
from pathlib import Path
from random import Random
from unicodedata import normalize

import pytest

from holotable.engine.content import look_up
from holotable.engine.game import find_game, game_ids
from holotable.engine.packs import LARGEST_PACK, FaultyPack, read_pack
from holotable.engine.packs.files import write_pack
from holotable.engine.packs.starters import starter
from holotable.engine.table import Table
from holotable.errors import HolotableError
from tests.mangling import mangled
from tests.packs.samples import ARMOURY, GAMES

SLIDERS = find_game("gravity-sliders")


def rules_with(*texts, game=SLIDERS):
    return game.rules([read_pack(text.encode()) for text in texts])


def problems(text, game=SLIDERS):
    with pytest.raises(FaultyPack) as refusal:
        rules_with(text, game=game)
    return refusal.value.problems


def test_a_version_1_pack_adds_copies_changes_replaces_and_removes():
    rules = rules_with(ARMOURY)
    gear = {each.name: each for each in rules.gear}
    assert (gear["Épée"].damage, gear["Heavy SMG"].damage, gear["Pistol"].damage) == (2, 3, 2)
    assert (gear["Heavy SMG"].range, gear["Pistol"].range, gear["SMG"].damage) == (
        "Short",
        "Short",
        2,
    )
    assert (gear["Radio"].note, "Binoculars" in gear, rules.traps) == ("", False, ())
    assert (rules.options.turn_order, len(rules.foes)) == ("alternate", 5)


def shouted(text):
    """Keys, words and references in other cases, and names that the game has."""
    text = re.sub(r"(?m)^(\[*)(\w+)", lambda key: key[1] + key[2].upper(), text)
    for word in (
        '"SMG"',
        '"Pistol"',
        '"Close"',
        '"trouble"',
        '"Uniform"',
        '"traps"',
        '"gravity-sliders"',
    ):
        text = text.replace(word, word.swapcase())
    return text.replace('["Épée"', '["épée"').replace("TURN_ORDER", "Turn-Order")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: normalize("NFD", text),
        lambda text: re.sub(r"= (\d)", r'= "\1"', text).replace('"Pistol"', '" Pistol "'),
        shouted,
    ],
    ids=["byte-order mark", "CRLF", "decomposed accents", "quotes and spaces", "letter case"],
)
def test_a_pack_reads_the_same_as_people_save_it(saved):
    assert saved(ARMOURY) != ARMOURY
    assert rules_with(saved(ARMOURY)) == rules_with(ARMOURY)


def test_every_problem_is_named_with_its_entry_field_and_fix():
    found = problems("""
        replaces = ["trap"]
        options.turn_order = "alternat"
        gear = [
            { name = "Sword", damge = 2, uses = -1, range = "Clse" },
            { name = "Axe", like = "Pistle" },
            { note = "nameless" },
            { name = "sword" },
        ]
    """)
    assert [problem.split(": ")[0] for problem in found] == [
        "options, turn_order",
        "gear “Sword”, damge",
        "gear “Sword”, uses",
        "gear number 3, name",
        "replaces, trap",
        "gear “Axe”",
        "gear “sword”",
        "“Sword”",
    ]
    fixes = [
        "“alternate”",
        "“damage”",
        "0 to 999",
        "name =",
        "“traps”",
        "“Pistol”",
        "twice",
        "“Close”",
    ]
    assert all(fix in problem for fix, problem in zip(fixes, found, strict=True))


def test_a_new_entry_must_have_its_required_fields_and_a_faulty_one_is_reported_once():
    assert problems('[[foes]]\nname = "Blob"\nhealth = "lots"') == [
        "foes “Blob”, health: “lots” does not fit here. Give a whole number from 1 to 999.",
        "foes “Blob”, stat: this is missing. Give a whole number from 1 to 10.",
    ]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is empty"),
        (b'game = "lifepath"', "is for lifepath, not gravity-sliders"),
        (b"format = 2\nsomething_new = 1", "format 2.*Update holotable"),
        (ARMOURY.encode()[:-8], "cut off"),
        (b"title = My pack", "line 1.*double quotes"),
        (b'[gear]\nname = "Axe"', r"\[\[double brackets\]\]"),
        (b'{"game": "gravity-sliders"}', "This is JSON"),
        (ARMOURY.encode("utf-16"), "Save the file as UTF-8"),
        (b"#" * (LARGEST_PACK + 1), "up to 1,000,000 bytes"),
        (b"a = " + b"[" * 100_000, "nested"),
        (b"a." * 400_000 + b"a = 1", "nested"),
        (b"format = " + b"9" * 5000, "not valid TOML"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_by_its_cause(raw, cause):
    with pytest.raises(HolotableError, match=cause):
        SLIDERS.rules([read_pack(raw)])


def test_a_flood_of_problems_is_cut_short():
    text = "".join(f'[[gear]]\nname = "{n}"\nlike = "?{n}"\n' for n in range(3000))
    assert len(problems(text)) == 100


def test_a_pack_has_its_own_credit_and_only_a_hack_retitles_the_game():
    game = find_game("lasers-feelings")
    extras = rules_with('title = "Extras"\n[[kit]]\nname = "Towel"', game=game)
    hack = rules_with('title = "Capes"\nunder.name = "Fists"', game=game)
    assert (extras.title, extras.author) == ("Lasers & Feelings", "John Harper")
    assert (hack.title, hack.author, hack.licence) == ("Capes", "not stated", "not stated")
    assert [each.author for each in hack.credits] == ["John Harper", "not stated"]
    assert "title: a hack needs one" in problems('under.name = "Fists"', game)[0]


def test_a_list_inside_an_entry_is_given_whole_and_a_table_is_merged():
    text = """generators = [{name = "adventure", template = "", columns = [
        {name = "A", entries = ["b"]},
    ]}]"""
    rules = rules_with(f"dice.pool = 2\n{text}", game=find_game("lasers-feelings"))
    assert [column.name for column in look_up(rules.generators, "Adventure").columns] == ["A"]
    assert (rules.dice.pool, rules.dice.sides) == (2, 6)


@pytest.mark.parametrize("game", GAMES, ids=game_ids())
class TestEveryGame:
    def test_its_own_content_is_a_sound_pack_that_survives_being_written(self, game):
        whole = {key: value for key, value in game.shelf.printed.items() if key != "credits"}
        again = rules_with(write_pack(whole), game=game)
        assert again.listings() == game.book.listings()

    def test_the_starter_works_as_it_stands_and_with_every_example_in_use(self, game):
        text = starter(game.shelf)
        for each in (text, re.sub(r"(?m)^# ", "", text)):
            rules = Table(game, packs=[read_pack(each.encode())]).state.rules
            assert rules.generators[-1].name == "Rumours"

    def test_a_mangled_pack_is_refused_or_makes_a_table_that_works(self, game):
        pack = read_pack(re.sub(r"(?m)^# ", "", starter(game.shelf)).encode())
        chance, refused = Random(1), 0
        for key in chance.choices(list(pack), k=25):
            try:
                table = Table(game, packs=[{"title": "X", key: mangled(pack[key], chance)}])
            except HolotableError:
                refused += 1
            else:
                assert table.view(table.join("Ann")).actions
        assert 0 < refused < 25


def test_the_manuals_pack_works():
    manual = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
    gunner = SLIDERS.foes(rules_with(manual.split("```toml")[1].split("```")[0]))[-1]
    assert gunner.item("Heavy SMG").gear.damage == 3
