"""A backup is a data folder of its own, so restoring one is just serving it."""

from holotable.tables.errors import StorageError
from holotable.tables.folder import Folder
from holotable.tables.shelf import Tables


def back_up(tables: Tables, target: Folder) -> None:
    if target.database.exists():
        raise StorageError(f"{target.path} already holds tables. Name a new folder for the backup.")
    target.prepare()
    try:
        tables.database.copy_to(target.database)
    except BaseException:
        # Half a backup would pass for a whole one until the day it was needed.
        target.database.unlink()
        raise
