"""All of a data folder's tables. One is in memory only while it is in use."""

import asyncio
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self
from weakref import WeakValueDictionary

from holotable.engine import referee
from holotable.engine.pieces import Pack
from holotable.engine.rulings import Ruling
from holotable.errors import HolotableError, unknown
from holotable.lab.solo import playable
from holotable.tables.database import Database, Write, write
from holotable.tables.errors import Missing
from holotable.tables.folder import Folder
from holotable.tables.imports import replayed
from holotable.tables.keys import new_invite, tidy_invite
from holotable.tables.ledger import Ledger
from holotable.tables.live import LiveTable


class Summary(NamedTuple):
    id: str
    game: str
    name: str
    revision: int
    played_at: float


class Tables:
    def __init__(self, folder: Folder) -> None:
        folder.prepare()
        self.database = Database(folder.database)
        # Whoever still holds a table keeps it loaded, so there are never two of the same.
        self._loaded: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._lately_used: set[LiveTable] = set()
        self._earlier_used: set[LiveTable] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    @property
    def loaded(self) -> list[LiveTable]:
        return list(self._loaded.values())

    def release_idle(self) -> None:
        """Let go of the tables that nobody has asked for since the call before last."""
        self._earlier_used, self._lately_used = self._lately_used, set()

    def get(self, table_id: str) -> LiveTable:
        if (table := self._loaded.get(table_id)) is None:
            sql = "SELECT game, invite FROM tables WHERE id = ? AND NOT deleted"
            if not (rows := self.database.read(sql, table_id)):
                raise Missing("There is no such table here. Check the link, or ask the GM for one.")
            game_id, invite = rows[0]
            table = LiveTable(self.database, table_id, playable(game_id), invite)
            self._loaded[table_id] = table
        self._lately_used.add(table)
        return table

    def with_invite(self, typed: str) -> LiveTable | None:
        sql = "SELECT id FROM tables WHERE invite = ? AND NOT deleted"
        rows = self.database.read(sql, tidy_invite(typed))
        return self.get(rows[0][0]) if rows else None

    def listing(self, *, deleted: bool = False) -> list[Summary]:
        """The most lately played first."""
        sql = """SELECT id, game, name, revision, saved_at FROM tables CROSS JOIN entries
            ON table_id = id AND revision = (SELECT max(revision) FROM entries WHERE table_id = id)
            WHERE deleted = ? ORDER BY saved_at DESC"""
        return [Summary(*row) for row in self.database.read(sql, deleted)]

    def find(self, id_or_name: str, *, deleted: bool = False) -> Summary:
        listed, wanted = self.listing(deleted=deleted), id_or_name.strip().casefold()
        found = [each for each in listed if wanted in (each.id, each.name.casefold())]
        if not found:
            kind = "deleted table" if deleted else "table"
            raise Missing(unknown(kind, id_or_name, (each.name for each in listed)))
        if len(found) > 1:
            ids = ", ".join(each.id for each in found)
            raise HolotableError(f"Several tables are called “{found[0].name}”. Give an id: {ids}.")
        return found[0]

    async def create(
        self, game_id: str, name: str, *, solo: bool = False, packs: Sequence[Pack] = ()
    ) -> LiveTable:
        game = playable(game_id)
        ruling = await asyncio.to_thread(referee.open_table, game, name, solo=solo, packs=packs)
        return await self._add([ruling])

    async def bring_in(self, export: bytes) -> LiveTable:
        """A new table from a GM's export, whole or not at all."""
        return await self._add(replayed(export))

    async def delete(self, table_id: str) -> None:
        """Put a table out of reach, with nothing lost, until it is restored or purged."""
        await self.get(table_id).close()
        self._loaded.pop(table_id, None)

    async def restore(self, table_id: str) -> None:
        self._require_deleted(table_id)
        await self.database.commit(write("UPDATE tables SET deleted = 0 WHERE id = ?", table_id))

    async def purge(self, table_id: str) -> None:
        """Erase a deleted table for good."""
        self._require_deleted(table_id)
        parts = ("entries", "snapshots", "tokens")
        await self.database.commit(
            write("DELETE FROM tables WHERE id = ?", table_id),
            *(write(f"DELETE FROM {part} WHERE table_id = ?", table_id) for part in parts),
        )

    def setting(self, name: str) -> str:
        rows = self.database.read("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else ""

    async def keep_settings(self, **settings: str) -> None:
        rows = list(settings.items())
        await self.database.commit(Write("REPLACE INTO settings VALUES (?, ?)", rows))

    async def _add(self, rulings: Iterable[Ruling]) -> LiveTable:
        table_id = secrets.token_hex(5)
        state, log = await asyncio.to_thread(Ledger(self.database, table_id).filling, rulings)
        row = (table_id, state.game.id, state.setup.name, new_invite())
        await self.database.commit(write("INSERT INTO tables VALUES (?, ?, ?, ?, 0)", *row), *log)
        return self.get(table_id)

    def _require_deleted(self, table_id: str) -> None:
        if not self.database.read("SELECT 1 FROM tables WHERE id = ? AND deleted", table_id):
            raise Missing("There is no such table among the deleted ones. Look at their list.")
