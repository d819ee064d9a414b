import json

import pytest

from holotable.cli import main
from tests.cli.running import refusal, run
from tests.printing.reading import assert_sound, pages, text


@pytest.fixture(autouse=True)
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out.pdf"


@pytest.mark.parametrize(
    ("line", "size", "words"),
    [
        ("blank lifepath out.pdf", "a4", "Upbringing"),
        ("rules Guts-Lasers out.pdf --paper LETTER", "letter", "HOW TO PLAY"),
        ("npcs lifepath out.pdf", "a4", "Xenomorph"),
        ("npcs lifepath out.pdf 'dark psion' --sheets", "a4", "Teleport III"),
    ],
)
def test_each_kind_is_written(out, line, size, words):
    run(f"print {line}")
    assert_sound(out.read_bytes(), size)
    assert words in text(out.read_bytes())


def test_a_character_file_is_printed_beside_its_json(out):
    made = run("character new lightspeed name=Ярослава --seed 1 --json")
    out.with_name("ranger.json").write_text(made, "utf-8")
    shown = run("character show ranger.json --pdf out.pdf --paper letter --json")
    assert json.loads(shown)["name"] in text(out.read_bytes())
    assert_sound(out.read_bytes(), "letter")


def test_a_missing_character_is_named_on_standard_error(out, capsys):
    out.with_name("p.toml").write_text(
        'title = "Stars"\ngame = "lifepath"\n[[monsters]]\nname = "Gobber"\nnote = "星"', "utf-8"
    )
    with pytest.raises(SystemExit):
        main(["print", "npcs", "lifepath", "out.pdf", "--pack", "p.toml"])
    assert "The font lacks 星 [U+661F]" in capsys.readouterr().err


def test_only_an_earlier_pdf_is_written_over(out):
    run("print blank lifepath out.pdf")
    run("print rules lifepath out.pdf")
    assert "RULES REFERENCE" in text(out.read_bytes())
    out.write_text("My campaign notes")
    assert "not a PDF" in refusal("print blank lifepath out.pdf")
    assert out.read_text() == "My campaign notes"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("npcs lifepath out.pdf bandid", "Did you mean “Bandit”"),
        ("npcs lasers-feelings out.pdf", "no ready-made NPCs"),
        ("blank lifepath out.pdf --paper a5", "a4"),
        ("blank lifepath nowhere/out.pdf", "No such file"),
    ],
)
def test_a_mistake_is_refused(out, line, words):
    assert words in refusal(f"print {line}")
    assert not out.exists()


def test_a_saved_table_prints_its_crew_and_its_join_card(server, out):
    gm = server.open_table("lifepath")
    for name in ("Ann", "Bo"):
        gm.join(name).do("random_character")
    gm.do("add_npcs", template="Assassin")
    server.kill()
    run(f"print crew 'the raptor' out.pdf --data {server.data}")
    assert len(pages(out.read_bytes())) == 2
    assert "Assassin" not in text(out.read_bytes())
    run(f"print invite 'the raptor' out.pdf --address 10.0.0.2:8000 --data {server.data}")
    assert f"http://10.0.0.2:8000 and type {gm.invite}" in text(out.read_bytes())
