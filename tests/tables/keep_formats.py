"""Saves a database and exports in today's format, for every later release to open.

Run `python -m tests.tables.keep_formats` once when the format's version goes up.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from holotable.engine.game import game_ids
from holotable.engine.pieces import GM
from holotable.lab.solo import playable
from holotable.tables.backups import back_up
from holotable.tables.database import FORMAT, write
from holotable.tables.exports import export
from holotable.tables.folder import Folder
from holotable.tables.keys import digest
from holotable.tables.shelf import Tables
from tests.campaigns import export_of
from tests.conformance.random_play import RandomPlayer

TOKEN = "the GM's token"
KEY = "the last command"


async def keep(tables, target):
    exports = {}
    for game_id in game_ids():
        table = await tables.bring_in(export_of(RandomPlayer(playable(game_id), seed=1).play(40)))
        token = write("INSERT INTO tokens VALUES (?, ?, ?)", table.id, digest(TOKEN), GM.id)
        await tables.database.commit(token)
        await table.run(GM.id, {"action": "note", "text": "After the snapshot"}, KEY)
        exports[game_id] = await export(table, GM)
    back_up(tables, Folder(target))
    for game_id, file in exports.items():
        (target / f"{game_id}.json").write_bytes(file)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, Tables(Folder(Path(scratch))) as shelf:
        asyncio.run(keep(shelf, Path(__file__).with_name(f"version_{FORMAT}")))
