"""Export and import."""

import json
from random import Random

import msgspec
import pytest

from holotable.engine.game import game_ids
from holotable.engine.pieces import GM, Seat
from holotable.errors import HolotableError
from holotable.lab.solo import playable
from holotable.tables.exports import export, file_name
from holotable.tables.folder import Folder
from holotable.tables.keys import digest
from holotable.tables.shelf import Tables
from tests.campaigns import export_of
from tests.conformance.random_play import RandomPlayer
from tests.mangling import mangled

pytestmark = pytest.mark.anyio


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@pytest.fixture
async def campaign(table):
    ann = table.seat_of(digest(await table.join("Zoë"))).id
    await table.run(ann, {"action": "random_character"})
    await table.run(ann, {"action": "roll", "expression": "2d6", "dice": [3, 5]})
    await table.run(ann, {"action": "undo"})
    return await export(table, GM)


@pytest.mark.parametrize("game_id", game_ids())
async def test_a_random_campaign_survives_export_and_import(game_id, tables, tmp_path):
    played = RandomPlayer(playable(game_id), seed=8).play(60)
    played.do("gm", "say", text="Oops")
    played.do("gm", "undo")
    file = await export(await tables.bring_in(export_of(played)), GM)
    with Tables(Folder(tmp_path / "elsewhere")) as elsewhere:
        table = await elsewhere.bring_in(file)
        assert list(table.state.pieces.items()) == list(played.state.pieces.items())
        assert await export(table, GM) == file
        for seat in played.state.all(Seat):
            assert as_json(table.log(seat.id, limit=500)) == as_json(played.log(seat.id))
            standing = table.history.standing(seat=seat.id)
            assert as_json([*standing]) == as_json([*played.standing(seat=seat.id)])
        for origin in range(1, table.state.revision + 1):
            action = table.history.standing(origin=origin)
            assert as_json([*action]) == as_json([*played.standing(origin=origin)])


async def test_a_players_export_cannot_tell_secrets_apart_or_be_imported(tables):
    async def exports_with(secret):
        pack = {"title": "A hack", "premise": secret}
        table = await tables.create("lasers-feelings", "The Raptor", packs=[pack])
        ann = table.seat_of(digest(await table.join("Ann")))
        await table.run("gm", {"action": "note", "text": secret})
        await table.run("gm", {"action": "roll", "expression": f"1d6 # {secret}", "secret": True})
        await table.run("gm", {"action": "say", "text": "Welcome"})
        return await export(table, ann), await export(table, GM)

    (first, first_gm), (second, second_gm) = await exports_with("Lies"), await exports_with("Leaks")
    assert first == second
    assert first_gm != second_gm
    assert json.loads(first)["log"][-1]["lines"][0]["text"] == "Welcome"
    with pytest.raises(HolotableError, match="player's export"):
        await tables.bring_in(first)


async def test_a_file_saved_again_by_an_editor_imports_the_same(campaign, tables):
    resaved = json.dumps(json.loads(campaign), indent=4, sort_keys=True).replace("\n", "\r\n")
    table = await tables.bring_in(f"\r\n{resaved}\r\n".encode("utf-8-sig"))
    assert json.loads(await export(table, GM)) == json.loads(campaign)


def without_line(file, text):
    return b"\n".join(line for line in file.splitlines() if text not in line)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: b"", "must be whole"),
        (lambda file: file[:-40], "must be whole"),
        (lambda file: file.decode().encode("utf-16"), "UTF-8"),
        (lambda file: b'{"game": "lifepath", "stats": {}}', "not a campaign"),
        (lambda file: file.replace(b'"format": 1', b'"format": 2'), "Upgrade holotable"),
        (lambda file: file.replace(b"lasers-feelings", b"chess", 1), "no game called"),
        (lambda file: file.replace(b"lasers-feelings", b"lifepath", 1), "does not fit lifepath"),
        (lambda file: without_line(file, b'{"revision":3,'), "entry 3 is missing"),
        (lambda file: file.replace("Zoë".encode(), b"Eve", 1), "does not lead to"),
        (lambda file: file.replace(b'"total":8', b'"t":' + b"[" * 51 + b"]" * 51), "nested"),
        (lambda file: file.replace(b'"total":8', b'"t":' + b"[" * 10**6), "nested"),
        (lambda file: file.partition(b'"pieces"')[0] + b'"pieces": [], "log": []}', "no GM"),
    ],
)
async def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(
    campaign, tables, spoil, cause
):
    with pytest.raises(HolotableError, match=cause):
        await tables.bring_in(spoil(campaign))
    assert len(tables.listing()) == 1
    assert tables.database.read("SELECT count(*) FROM entries") == [(5,)]


async def test_a_mangled_file_is_refused_or_gives_a_table_that_works(campaign, tables):
    chance, refused = Random(9), 0
    for _ in range(400):
        try:
            table = await tables.bring_in(
                json.dumps(mangled(json.loads(campaign), chance)).encode()
            )
        except HolotableError:
            refused += 1
        else:
            await table.run("gm", {"action": "say", "text": "Still here"})
            assert table.log("gm")[-1].lines[0].text == "Still here"
    assert 100 < refused < 400


@pytest.mark.parametrize(
    ("name", "file"), [('../"Zoë’s" ship', "zoës-ship.json"), ("🚀", "table.json")]
)
async def test_a_tables_name_makes_a_harmless_file_name(tables, name, file):
    assert file_name(await tables.create("lasers-feelings", name), ".json") == file
