"""`holotable export`: save a campaign as one file."""

from pathlib import Path

import click

from holotable.cli.output import printable
from holotable.cli.saved import data_option, saved_tables
from holotable.errors import HolotableError


@click.command()
@click.argument("table")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--story", is_flag=True, help="Write the log as a Markdown story instead.")
@data_option
def export(table: str, file: Path | None, story: bool, data: Path | None) -> None:
    """Save a TABLE, given by name or id, as one file with all of the GM's secrets."""
    import asyncio

    from holotable.engine.pieces import GM
    from holotable.tables import exports

    write, suffix = (exports.story, ".md") if story else (exports.export, ".json")
    with saved_tables(data) as tables:
        live = tables.get(tables.find(table).id)
        content = asyncio.run(write(live, live.state.seat(GM.id)))
    file = file or Path(exports.file_name(live, suffix))
    try:
        with file.open("xb") as output:
            output.write(content)
    except OSError as error:
        raise HolotableError(f"Cannot write {file}: {error.strerror}. Name another file.") from None
    click.echo(f"Saved “{printable(live.state.setup.name)}” as {file}.")
