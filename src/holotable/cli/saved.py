"""What the commands that reach saved tables share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from holotable.tables.shelf import Tables

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="HOLOTABLE_DATA",
    help="The folder that keeps the tables.  [default: your user data folder]",
)


def saved_tables(data: Path | None) -> Tables:
    """The tables in the `--data` folder, which must exist already. Use it in a `with`."""
    from holotable.tables.folder import Folder
    from holotable.tables.shelf import Tables

    return Tables(Folder(data).existing())
