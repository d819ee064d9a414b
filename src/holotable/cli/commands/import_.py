"""`holotable import`: open a table from an exported campaign."""

from pathlib import Path

import click

from holotable.cli.inputs import FILE
from holotable.cli.output import printable
from holotable.cli.saved import data_option


@click.command("import")
@click.argument("file", type=FILE)
@data_option
def import_(file: Path, data: Path | None) -> None:
    """Add the campaign in FILE as a new table."""
    import asyncio

    from holotable.tables.folder import Folder
    from holotable.tables.imports import LARGEST_EXPORT
    from holotable.tables.shelf import Tables

    with file.open("rb") as source:
        export = source.read(LARGEST_EXPORT + 1)
    with Tables(Folder(data)) as tables:
        state = asyncio.run(tables.bring_in(export)).state
    click.echo(
        f"Imported “{printable(state.setup.name)}”, with {state.revision:,} log entries. "
        "Open it from the host's page, and hand each seat its link."
    )
