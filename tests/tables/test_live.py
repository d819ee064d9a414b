"""Live tables over a real database."""

import asyncio
import threading
import weakref

import pytest

from holotable.engine.parts import packing
from holotable.engine.pieces import Refused
from holotable.errors import HolotableError
from holotable.tables.errors import Missing
from holotable.tables.folder import Folder
from holotable.tables.keys import digest
from holotable.tables.ledger import SNAPSHOT_EVERY
from holotable.tables.shelf import Tables

pytestmark = pytest.mark.anyio

HELLO = {"action": "say", "text": "Hello"}


async def test_a_watcher_is_woken_only_once_the_entry_is_on_disk(table, folder):
    on_disk = []
    with Tables(folder) as outside:

        def wake():
            on_disk.append((table.state.revision, outside.listing()[0].revision))

        with table.watched("gm", wake):
            await table.run("gm", HELLO)
            assert on_disk == [(1, 1), (2, 2)]


async def test_commits_wait_for_the_disk(tables):
    assert tables.database.read("PRAGMA journal_mode") == [("wal",)]
    assert tables.database._writer.execute("PRAGMA synchronous").fetchone() == (2,)


async def test_tables_that_act_together_share_one_commit(tables):
    many = [await tables.create("lasers-feelings", "One of many") for _ in range(10)]
    statements = []
    tables.database._writer.set_trace_callback(statements.append)
    assert await asyncio.gather(*(table.run("gm", HELLO) for table in many)) == [2] * 10
    assert statements.count("COMMIT") == 1


async def test_commands_that_share_a_commit_act_as_if_they_had_come_one_by_one(table):
    undo, unknown = {"action": "undo"}, {"action": "fly"}
    saved = await table.run("gm", HELLO)
    commands = [(HELLO, "a"), (unknown, "b"), (HELLO, "a"), (undo, "c"), (undo, "d"), (undo, "e")]
    outcomes = await asyncio.gather(
        *(table.run("gm", *command) for command in commands), return_exceptions=True
    )
    assert [each if type(each) is int else None for each in outcomes] == [3, None, 3, 4, 5, None]
    assert [entry.undoes for entry in table.log("gm", after=3)] == [(3,), (saved,)]


async def test_a_command_whose_caller_goes_away_is_still_seen_through(table):
    abandoned = asyncio.create_task(table.run("gm", HELLO, "k"))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await table.run("gm", HELLO) == 3
    assert await table.run("gm", HELLO, "k") == 2


async def test_a_table_opens_from_its_snapshot_as_it_was_left(table, tables, folder):
    token = await table.join("Ann")
    ann = table.seat_of(digest(token)).id
    await table.run(ann, {"action": "random_character"})
    while table.state.revision < SNAPSHOT_EVERY:
        await table.run("gm", {"action": "note", "text": "A secret"})
    await table.run(ann, {"action": "undo"})
    assert tables.database.read("SELECT revision FROM snapshots") == [(SNAPSHOT_EVERY,)]
    with Tables(folder) as reopened:
        again = reopened.get(table.id)
        assert list(again.state.pieces.items()) == list(table.state.pieces.items())
        assert again.log(ann) == table.log(ann)
        assert [entry.undone for entry in again.log(ann)] == [False, False, True, False]
        assert again.seat_of(digest(token)).name == "Ann"
        with pytest.raises(Refused, match="nothing that can be undone"):
            await again.run(ann, {"action": "undo"})


async def test_an_idle_table_leaves_memory_and_one_in_use_is_never_loaded_twice(tables):
    held = await tables.create("lasers-feelings", "Held")
    idle = weakref.ref(await tables.create("lasers-feelings", "Idle"))
    idle_id = idle().id
    await idle().run("gm", HELLO)
    tables.release_idle()
    assert idle() is not None
    await asyncio.sleep(0)
    tables.release_idle()
    assert idle() is None
    assert tables.get(held.id) is held
    assert tables.get(idle_id).state.revision == 2


async def test_only_a_deleted_table_can_be_purged_and_nothing_of_it_stays(table, tables):
    await table.join("Ann")
    with pytest.raises(Missing):
        await tables.purge(table.id)
    await tables.delete(table.id)
    with pytest.raises(Missing):
        await table.run("gm", HELLO)
    await tables.purge(table.id)
    for part in ("tables", "entries", "snapshots", "tokens"):
        assert tables.database.read(f"SELECT * FROM {part}") == []


def test_the_host_key_is_made_once_unless_the_environment_sets_it(folder, monkeypatch):
    monkeypatch.delenv("HOLOTABLE_HOST_KEY", raising=False)
    folder.prepare()
    made = folder.host_key()
    assert len(made) >= 32
    assert Folder(folder.path).host_key() == made
    assert (folder.path / "host-key").stat().st_mode & 0o077 == 0
    monkeypatch.setenv("HOLOTABLE_HOST_KEY", "chosen")
    assert folder.host_key() == "chosen"
    monkeypatch.setenv("HOLOTABLE_HOST_KEY", "ключ")
    with pytest.raises(HolotableError, match="plain letters"):
        folder.host_key()


async def test_other_tables_play_on_while_one_takes_in_a_pack(tables, table, monkeypatch):
    other, shelve = await tables.create("lifepath", "Next door"), packing.shelve
    other_has_played = threading.Event()

    def slowly(play, packs):
        assert other_has_played.wait(10)
        shelve(play, packs)

    monkeypatch.setattr(packing, "shelve", slowly)
    adding = asyncio.create_task(table.run("gm", {"action": "add_pack", "text": 'title = "Big"'}))
    await other.run("gm", HELLO)
    other_has_played.set()
    assert await adding == 2
