"""`holotable tables`: list, delete, restore and purge the saved tables."""

import time
from pathlib import Path

import click

from holotable.cli import output
from holotable.cli.output import json_option, print_json, printable
from holotable.cli.saved import data_option, saved_tables

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


@click.group()
def tables() -> None:
    """List, delete and restore saved tables."""


@tables.command("list")
@click.option("--deleted", is_flag=True, help="List the deleted tables instead.")
@json_option
@data_option
def list_(deleted: bool, as_json: bool, data: Path | None) -> None:
    """Show the tables, the most lately played first."""
    with saved_tables(data) as shelf:
        listed = shelf.listing(deleted=deleted)
    if as_json:
        print_json({"tables": [each._asdict() for each in listed]})
    elif listed:
        rows = output.table("Id", "Name", "Game", ">Entries", "Last played")
        for each in listed:
            played = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.played_at))
            rows.add_row(each.id, printable(each.name), each.game, f"{each.revision:,}", played)
        output.show(rows)
    else:
        click.echo("No table has been deleted." if deleted else "There are no tables yet.")


@tables.command()
@click.argument("table")
@yes_option
@data_option
def delete(table: str, yes: bool, data: Path | None) -> None:
    """Put a TABLE, given by name or id, out of reach until it is restored."""
    import asyncio

    from holotable.tables.folder import Folder
    from holotable.tables.shelf import Tables

    folder = Folder(data).existing()
    # A running server would go on playing the table that it has in memory.
    with folder.claimed(), Tables(folder) as shelf:
        found = shelf.find(table)
        if yes or click.confirm(printable(f"Delete “{found.name}”?"), abort=True):
            asyncio.run(shelf.delete(found.id))
    click.echo(
        printable(f"Deleted “{found.name}”. To take that back: holotable tables restore {found.id}")
    )


@tables.command()
@click.argument("table")
@data_option
def restore(table: str, data: Path | None) -> None:
    """Bring a deleted TABLE back, with its seats."""
    import asyncio

    with saved_tables(data) as shelf:
        found = shelf.find(table, deleted=True)
        asyncio.run(shelf.restore(found.id))
    click.echo(printable(f"Restored “{found.name}”."))


@tables.command()
@click.argument("table")
@yes_option
@data_option
def purge(table: str, yes: bool, data: Path | None) -> None:
    """Erase a deleted TABLE for good."""
    import asyncio

    with saved_tables(data) as shelf:
        found = shelf.find(table, deleted=True)
        question = printable(f"Erase “{found.name}”? There is no way back.")
        if yes or click.confirm(question, abort=True):
            asyncio.run(shelf.purge(found.id))
    click.echo(printable(f"Erased “{found.name}”."))
