"""`holotable backup`: copy every table, even while the server runs."""

from pathlib import Path

import click

from holotable.cli.saved import data_option


@click.command()
@click.argument("target", metavar="FOLDER", type=click.Path(file_okay=False, path_type=Path))
@data_option
def backup(target: Path, data: Path | None) -> None:
    """Copy every table into a new FOLDER, even while the server runs."""
    from holotable.tables.backups import back_up
    from holotable.tables.folder import Folder
    from holotable.tables.shelf import Tables

    with Tables(Folder(data).existing()) as tables:
        back_up(tables, Folder(target))
    click.echo(f"Backed up to {target}. To play from it: holotable serve --data {target}")
