"""What the commands that write a PDF share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from holotable.cli.output import printable
from holotable.errors import HolotableError
from holotable.printing import SIZES, Printout

if TYPE_CHECKING:
    from holotable.engine.game import Game
    from holotable.engine.pieces import Pack
    from holotable.engine.state import Scene

PDF = click.Path(dir_okay=False, path_type=Path)

paper_option = click.option(
    "--paper",
    type=click.Choice(SIZES, case_sensitive=False),
    default=SIZES[0],
    show_default=True,
    help="The size of the PDF's pages.",
)


def empty_scene(game: Game[Any], packs: Sequence[Pack]) -> Scene[Any]:
    """For printing what belongs to no table."""
    from holotable.engine.pieces import GM
    from holotable.engine.table import Table

    return Table(game, packs=packs).scene(GM.id)


def save(printout: Printout, out: Path) -> None:
    """Replaces an earlier PDF, but no other file. It reports on standard error, clear of JSON."""
    if out.is_file():
        with out.open("rb") as earlier:
            if earlier.read(5) not in (b"%PDF-", b""):
                raise HolotableError(f"{out} exists and is not a PDF. Name another file.")
    out.write_bytes(printout.pdf)
    click.echo(f"Saved {out}.", err=True)
    if printout.missing:
        codes = ", ".join(
            f"{printable(each)} [U+{ord(each):04X}]" for each in printout.missing[:20]
        )
        click.echo(f"The font lacks {codes}. Each is printed as its code.", err=True)
