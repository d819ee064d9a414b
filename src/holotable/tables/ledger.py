"""One table's log as the database holds it, with the snapshot that makes it quick to open."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from holotable.engine.changes import revive
from holotable.engine.game import Game
from holotable.engine.log import Entry
from holotable.engine.rulings import Ruling
from holotable.engine.state import State
from holotable.tables.database import Database, Row, Write, damaged, write

SNAPSHOT_EVERY = 200

_PAGE = 64
_LAST = 2**62
_ADD_ENTRY = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, 0)"
_STRIKE_OUT = "UPDATE entries SET undone = 1 WHERE table_id = ? AND revision = ?"

_read_entry = msgspec.json.Decoder(Entry).decode


class Ledger:
    """It reads for itself, as the engine's `History`; what it would write, the caller commits."""

    def __init__(self, database: Database, table_id: str) -> None:
        self._database = database
        self._id = table_id

    def entry(self, revision: int) -> Entry | None:
        sql = "SELECT body FROM entries WHERE table_id = ? AND revision = ?"
        rows = self._database.read(sql, self._id, revision)
        return self._decoded(rows[0][0]) if rows else None

    def standing(self, *, seat: str | None = None, origin: int | None = None) -> Iterator[Entry]:
        if origin is not None:
            found = self._action(origin)
        elif seat is not None:
            found = self._newest_first("seat = ? AND revision < ?", seat, before=_LAST)
        else:
            found = self._newest_first("revision < ?", before=_LAST)
        return (entry for entry, undone in found if not undone and seat in (None, entry.seat))

    def before(self, revision: int) -> Iterator[tuple[Entry, bool]]:
        """Each earlier entry, newest first, and whether it has been undone."""
        for entry, undone in self._newest_first("revision < ?", before=revision):
            if entry.revision != revision - 1:
                break
            revision = entry.revision
            yield entry, undone
        if revision > 1:
            raise damaged(self._database.path)

    def revision_of(self, seat: str, key: str) -> int | None:
        """The entry that a seat's command with this key has already made."""
        sql = "SELECT revision FROM entries WHERE table_id = ? AND seat = ? AND key = ?"
        rows = self._database.read(sql, self._id, seat, key)
        return rows[0][0] if rows else None

    def state(self, game: Game[Any]) -> State:
        state = self._snapshot(game)
        sql = "SELECT revision, body FROM entries WHERE table_id = ? AND revision > ? ORDER BY 1"
        try:
            for revision, body in self._database.read(sql, self._id, state.revision):
                if revision != state.revision + 1:
                    raise damaged(self._database.path)
                state = state.after(self._decoded(body))
        except (msgspec.ValidationError, KeyError) as error:
            raise damaged(self._database.path) from error
        return state

    def adding(self, ruling: Ruling, key: str | None = None) -> list[Write]:
        entry, state = ruling
        writes = [Write(_ADD_ENTRY, [self._row(entry, key)])]
        if entry.undoes:
            writes.append(Write(_STRIKE_OUT, [(self._id, each) for each in entry.undoes]))
        if entry.revision % SNAPSHOT_EVERY == 0:
            writes.append(self._taking_snapshot(state))
        return writes

    def filling(self, rulings: Iterable[Ruling]) -> tuple[State, list[Write]]:
        """A whole log at once, and the state in which it ends."""
        rows: list[Row] = []
        struck: list[Row] = []
        for ruling in rulings:
            rows.append(self._row(ruling.entry))
            struck += ((self._id, each) for each in ruling.entry.undoes)
        writes = [Write(_ADD_ENTRY, rows), Write(_STRIKE_OUT, struck)]
        return ruling.state, [*writes, self._taking_snapshot(ruling.state)]

    def _row(self, entry: Entry, key: str | None = None) -> Row:
        body = msgspec.json.encode(entry)
        return self._id, entry.revision, entry.origin, entry.seat, key, time.time(), body

    def _taking_snapshot(self, state: State) -> Write:
        pieces = msgspec.json.encode(state.pieces)
        return write("REPLACE INTO snapshots VALUES (?, ?, ?)", self._id, state.revision, pieces)

    def _snapshot(self, game: Game[Any]) -> State:
        """The latest snapshot or, if there is none that can be read, the empty table."""
        sql = "SELECT revision, pieces FROM snapshots WHERE table_id = ?"
        for revision, raw in self._database.read(sql, self._id):
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                saved = msgspec.json.decode(raw, type=dict[str, dict[str, Any]])
                return State(game, revision, {key: revive(saved[key], game.kinds) for key in saved})
        return State(game)

    def _action(self, origin: int) -> Iterator[tuple[Entry, bool]]:
        sql = """SELECT revision, body, undone FROM entries
            WHERE table_id = ?1 AND origin = ?2 AND origin != revision
            UNION ALL SELECT revision, body, undone FROM entries
            WHERE table_id = ?1 AND revision = ?2 AND origin = ?2
            ORDER BY revision DESC"""
        for _, body, undone in self._database.read(sql, self._id, origin):
            yield self._decoded(body), bool(undone)

    def _newest_first(self, where: str, *values: str, before: int) -> Iterator[tuple[Entry, bool]]:
        """Whole pages are fetched, since a cursor left open would hold the reader in the past."""
        sql = f"""SELECT revision, body, undone FROM entries
            WHERE table_id = ? AND {where} ORDER BY revision DESC LIMIT {_PAGE}"""
        while rows := self._database.read(sql, self._id, *values, before):
            before = rows[-1][0]
            yield from ((self._decoded(body), bool(undone)) for _, body, undone in rows)

    def _decoded(self, body: bytes) -> Entry:
        try:
            return _read_entry(body)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise damaged(self._database.path) from error
