"""What commands show: JSON for scripts, and tables for people. Rich loads only for the tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - {ord("\n")}, " ")


def printable(text: str) -> str:
    """A user's text without the control characters that a terminal would obey."""
    return text.translate(_CONTROLS)


def print_json(data: object) -> None:
    """Print plain data. Anything else in it, such as a fraction, becomes a string."""
    import json

    click.echo(json.dumps(data, default=str))


def console() -> Console:
    """A console that prints text as it stands, with no markup read into it."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def table(*headings: str) -> Table:
    """An empty table in the house style. A heading that starts with > is set to the right."""
    from rich.table import Table

    made = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for heading in headings:
        justify = heading.startswith(">")
        made.add_column(
            heading.lstrip(">"), justify="right" if justify else "left", overflow="fold"
        )
    return made


def show(*things: object) -> None:
    """Print tables and rich text, with no padding left at the ends of lines."""
    screen = console()
    with screen.capture() as drawn:
        for thing in things:
            screen.print(thing)
    click.echo("\n".join(line.rstrip() for line in drawn.get().splitlines()))
