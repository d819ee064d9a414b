"""The data folder: private to its user, and served by one process at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import filelock
import platformdirs

from holotable.errors import HolotableError
from holotable.tables.errors import StorageError
from holotable.tables.keys import new_token


class Folder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_data_path("holotable", appauthor=False)
        self.database = self.path / "holotable.db"

    def prepare(self) -> None:
        """Make the folder and its database file, for this user's eyes only."""
        with self._explained():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.database.exists():
                # A folder that holds other things, such as /tmp, is not ours to close.
                if not any(self.path.iterdir()):
                    self.path.chmod(0o700)
                self.database.touch(mode=0o600)

    def existing(self) -> Self:
        """For commands that would be misled by an empty folder made on the spot."""
        if not self.database.is_file():
            raise StorageError(
                f"There are no tables in {self.path}. Name their folder with --data."
            )
        return self

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other servers out. The system drops the lock however this process ends."""
        self.prepare()
        lock = filelock.FileLock(self.path / "server.lock", blocking=False, mode=0o600)
        with self._explained():
            try:
                lock.acquire()
            except filelock.Timeout:
                raise StorageError(
                    f"A holotable server is already running on {self.path}. Use its host page, "
                    "stop it first, or choose another folder with --data."
                ) from None
        try:
            yield
        finally:
            lock.release()

    def host_key(self) -> str:
        if key := os.environ.get("HOLOTABLE_HOST_KEY", "").strip():
            if not (key.isascii() and key.isprintable()):
                raise HolotableError(
                    "HOLOTABLE_HOST_KEY has a character that cannot travel in a header. "
                    "Use plain letters, digits and punctuation."
                )
            return key
        file = self.path / "host-key"
        with self._explained():
            file.touch(mode=0o600)
            if not (key := file.read_text(encoding="utf-8").strip()):
                file.write_text(key := new_token(), encoding="utf-8")
        return key

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                f"holotable cannot keep its tables in {self.path}: {error.strerror}. "
                "Put that right, or choose another folder with --data."
            ) from None
