import unicodedata
from itertools import cycle

import pytest
import segno

from holotable.engine.character_files import new_character
from holotable.engine.game import Part, find_game, game_ids
from holotable.engine.pieces import Setup
from holotable.engine.sheets import Prose, Row, Section, Sheet, Stat, Track
from holotable.engine.table import Table
from holotable.printing import SIZES, documents
from holotable.printing.blanks import blank_sheet
from tests.printing.reading import assert_sound, pages, text

every_game = pytest.mark.parametrize("game_id", game_ids())


def scene_of(game_id):
    return Table(find_game(game_id)).scene("gm")


def printed(sheet, size="a4", document=documents.sheets):
    game = find_game("lifepath").including(Part(sheets={Setup: lambda scene, setup: sheet}))
    scene = Table(game).scene("gm")
    return document(scene, [scene.setup], size)


@pytest.mark.parametrize(("game_id", "size"), list(zip(game_ids(), cycle(SIZES))))
def test_a_sheet_holds_every_label_and_value(game_id, size):
    scene = scene_of(game_id)
    character = new_character(scene.game, {"name": "Zoë Ярослава Ξένη Nguyễn"}, seed=3)
    pdf, missing = documents.sheets(scene, [character], size)
    assert_sound(pdf, size)
    assert (missing, character.name in text(pdf)) == ("", True)
    items = (item for part in scene.game.sheet(scene, character).sections for item in part.items)
    wanted = " ".join(f"{it.label} {it.value}" for it in items if isinstance(it, Row | Stat))
    assert set(wanted.replace(",", "").split()) <= set(text(pdf).replace(",", "").split())


def test_folded_rows_that_share_their_numbers_share_a_line():
    rows = tuple(Row(label, 0, "Physical" if label < "C" else "Mental") for label in "ABCDEFGHI")
    words = text(printed(Sheet("Vega", "", (Section("Untrained", rows, folded=True),))).pdf)
    assert ("A, B" in words, "C, D, E" in words, words.count("Mental")) == (True, True, 1)


@every_game
def test_blanks_references_and_cards_are_sound_and_lack_no_character(game_id):
    scene = scene_of(game_id)
    reference = documents.reference(scene, "letter")
    assert len(pages(reference.pdf)) == 1
    assert scene.rules.how_to_play[-1].note in text(reference.pdf)
    made = [reference, documents.blank(scene, "letter")]
    if foes := scene.game.foes(scene.rules):
        made.append(documents.cards(scene, foes, "letter"))
        names = text(made[-1].pdf)
        assert [foe.name for foe in foes if foe.name not in names] == []
    for pdf, missing in made:
        assert_sound(pdf, "letter")
        assert missing == ""


@every_game
def test_a_blank_sheet_has_a_place_for_every_stat_and_no_numbers(game_id):
    scene = scene_of(game_id)
    filled = scene.game.sheet(scene, new_character(scene.game, {}, seed=99))
    items = [item for section in blank_sheet(scene).sections for item in section.items]
    stats = {
        each.label for part in filled.sections for each in part.items if isinstance(each, Stat)
    }
    assert stats <= {item.label for item in items}
    assert not [item for item in items if any(map(str.isdigit, str(getattr(item, "value", ""))))]


def test_a_blank_sheet_lists_trained_and_untrained_skills_as_one():
    scene = scene_of("lightspeed")
    sections = {section.title: section.items for section in blank_sheet(scene).sections}
    assert "Untrained" not in sections
    assert {skill.name for skill in scene.rules.skills} <= {row.label for row in sections["Skills"]}
    assert Row("") in sections["Gear"]


@pytest.mark.parametrize("document", [documents.sheets, documents.cards])
def test_long_lists_and_long_words_flow_on_whole(document):
    items = (
        Stat("Big " * 25, "W" * 15, "note"),
        Stat("Tall", "q\n" * 200),
        Stat("Left " * 12, "Ж" * 40, column="left"),
        Track("Hull", 5, 10**9),
        Track("Hits", 31, 60),
        Row("j" * 500, "z" * 500, "k" * 500),
        Prose("y" * 10_000),
    )
    rows = tuple(Row(f"Item{n}", n) for n in range(400))
    sheet = Sheet("M" * 120, "sub " * 100, (Section("", items), Section("L" * 200, rows)))
    pdf, _ = printed(sheet, "letter", document)
    assert_sound(pdf, "letter")
    words = text(pdf)
    assert len(pages(pdf)) > 2
    assert all(f"Item{n} {n}" in words for n in range(400))
    for letter, count in {"W": 15, "q": 200, "Ж": 40, "j": 500, "z": 500, "y": 10_000}.items():
        assert words.count(letter) >= count


def test_a_character_that_the_font_lacks_is_reported_and_printed_as_its_code():
    pdf, missing = printed(Sheet("Hoshi 星 🚀"))
    assert missing == "星🚀"
    assert "Hoshi [U+661F] [U+1F680]" in text(pdf)
    assert "this font lacks" in text(pdf)


def test_loose_accents_are_composed_and_pdf_syntax_is_only_text():
    pdf, missing = printed(Sheet(unicodedata.normalize("NFD", "Zoë ) Tj {nb} **b** \\")))
    assert (missing, "Zoë ) Tj {nb} **b** \\" in text(pdf)) == ("", True)


def test_a_reference_too_long_for_a_page_says_where_the_rest_is():
    words = text(documents.reference(scene_of("lightspeed"), "a4").pdf)
    assert "Initiative" in words
    assert "The rest is under" in words
    assert "The rest" not in text(documents.reference(scene_of("lasers-feelings"), "a4").pdf)


def test_the_join_card_draws_the_links_own_code():
    link = "http://192.168.1.20:8000/#XRRB-MWKT"
    pdf, _ = documents.invitation(scene_of("lifepath"), link, "a4")
    assert_sound(pdf, "a4")
    assert "http://192.168.1.20:8000 and type XRRB-MWKT" in text(pdf)
    drawn = [args for args, op in pages(pdf)[0].get_contents().operations if op == b"re"]
    left, top, unit = min(each[0] for each in drawn), max(each[1] for each in drawn), -drawn[0][3]
    dark = {
        (round((top - y) / unit), round((x - left) / unit) + n)
        for x, y, width, _ in drawn
        for n in range(round(width / unit))
    }
    matrix = segno.make(link, error="m", micro=False).matrix
    assert dark == {(y, x) for y, row in enumerate(matrix) for x, on in enumerate(row) if on}
