"""The SQLite file: its format, grouped commits off the event loop, and failures in plain words."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from holotable.tables.errors import StorageError

FORMAT = 1

logger = logging.getLogger("holotable")

Row = tuple[Any, ...]


class Write(NamedTuple):
    """One statement, run once for each row."""

    sql: str
    rows: Sequence[Row]


def write(sql: str, *values: object) -> Write:
    return Write(sql, [values])


class Database:
    """Reads are immediate. Writes that arrive during one commit share the next, and its fsync."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "holotable-commits")
        self._reading = threading.Lock()
        with _explained(path):
            self._writer = _connect(path)
            _bring_up_to_date(self._writer, path)
            self._reader = _connect(path)

    def read(self, sql: str, *values: object) -> list[Row]:
        try:
            # A read that overlapped another thread's would share its older view of the file.
            with self._reading:
                return self._reader.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _failure(self.path, error) from error

    async def commit(self, *writes: Write) -> None:
        """Return once all of the writes are on disk, or raise with none of them made."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, saved))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        await asyncio.shield(saved)

    def require_writable(self) -> None:
        """Find out now, rather than at the evening's first roll."""
        self._transact([write("DELETE FROM settings WHERE false")])

    def copy_to(self, path: Path) -> None:
        """Copy one consistent moment, even while another process writes, and check the copy."""
        with _explained(path), closing(_connect(path)) as copy:
            self._reader.backup(copy)
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise damaged(self.path)

    def close(self) -> None:
        self._thread.shutdown()
        self._reader.close()
        self._writer.close()

    async def _commit_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while group := self._waiting:
            self._waiting = []
            writes = [each for writes, _ in group for each in writes]
            try:
                await loop.run_in_executor(self._thread, self._transact, writes)
            except Exception as error:
                logger.error("%s", error)
                for _, saved in group:
                    saved.set_exception(error)
            else:
                for _, saved in group:
                    saved.set_result(None)
        self._committer = None

    def _transact(self, writes: Sequence[Write]) -> None:
        with _explained(self.path), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            for sql, rows in writes:
                self._writer.executemany(sql, rows)


def damaged(path: Path) -> StorageError:
    return StorageError(
        f"{path.name} is damaged. Stop holotable and keep a copy of its data folder. Then serve a "
        "backup with --data, or import the tables' exports into an empty folder."
    )


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
    # On macOS, only a full fsync gets past the drive's own cache.
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    return connection


def _bring_up_to_date(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise StorageError(
            f"{path} was saved by a newer holotable, in format {version}; this one reads format "
            f"{FORMAT}. Upgrade holotable, or choose another folder with --data."
        )
    connection.execute("PRAGMA journal_mode = WAL")
    if version == 0:
        schema = (resources.files(__package__) / "schema.sql").read_text(encoding="utf-8")
        connection.executescript(f"BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _failure(path, error) from error


def _failure(path: Path, error: sqlite3.Error) -> StorageError:
    """Players may read the message, so it names the file without its path."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            problem = "The host's disk is full or failing. Free some space on it"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            problem = f"{path.name} is read-only. Make it and its folder writable"
        case sqlite3.SQLITE_BUSY:
            problem = f"Another program has locked {path.name}. Close that program"
        case _:
            return damaged(path)
    return StorageError(f"{problem}, then try again. Nothing was changed.")
