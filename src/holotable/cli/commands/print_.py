"""`holotable print`: sheets, cards, a rules reference and a join card, as PDF."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from holotable.cli.inputs import game_argument, pack_option, read_packs
from holotable.cli.printouts import PDF, empty_scene, paper_option, save
from holotable.cli.saved import data_option, saved_tables
from holotable.errors import HolotableError, unknown
from holotable.printing import Size

if TYPE_CHECKING:
    from holotable.engine.characters import Character
    from holotable.engine.state import Scene

_out_argument = click.argument("out", type=PDF)


@click.group("print")
def print_() -> None:
    """Make a PDF. For a character file, use “character show FILE --pdf OUT”."""


@print_.command()
@game_argument
@_out_argument
@paper_option
@pack_option
def blank(game_id: str, out: Path, paper: Size, packs: Sequence[Path]) -> None:
    """A character sheet to fill in by hand."""
    from holotable.printing import documents

    save(documents.blank(_book(game_id, packs), paper), out)


@print_.command()
@game_argument
@_out_argument
@paper_option
@pack_option
def rules(game_id: str, out: Path, paper: Size, packs: Sequence[Path]) -> None:
    """The rules on one page."""
    from holotable.printing import documents

    save(documents.reference(_book(game_id, packs), paper), out)


@print_.command()
@game_argument
@_out_argument
@click.argument("names", metavar="[NAME]…", nargs=-1)
@click.option("--sheets", "in_full", is_flag=True, help="Give each a full sheet, not a card.")
@paper_option
@pack_option
def npcs(
    game_id: str, out: Path, names: Sequence[str], in_full: bool, paper: Size, packs: Sequence[Path]
) -> None:
    """Cards for the game's NPCs and craft: all of them, or those named."""
    from holotable.printing import documents

    scene = _book(game_id, packs)
    if not (stock := scene.game.foes(scene.rules)):
        raise HolotableError(f"{scene.rules.title} has no ready-made NPCs to print.")
    chosen = [_named(stock, name) for name in names] or stock
    save((documents.sheets if in_full else documents.cards)(scene, chosen, paper), out)


@print_.command()
@click.argument("table")
@_out_argument
@paper_option
@data_option
def crew(table: str, out: Path, paper: Size, data: Path | None) -> None:
    """Every sheet that all the players at a TABLE can see: characters, craft and ship."""
    from holotable.engine.pieces import TV
    from holotable.printing import documents

    with saved_tables(data) as tables:
        scene = tables.get(tables.find(table).id).state.scene(TV.id)
    save(documents.sheets(scene, scene.pieces.values(), paper), out)


@print_.command()
@click.argument("table")
@_out_argument
@click.option("--address", required=True, help="Where phones reach the server, as `serve` says.")
@paper_option
@data_option
def invite(table: str, out: Path, address: str, paper: Size, data: Path | None) -> None:
    """A join card for a TABLE, with its QR code."""
    from holotable.engine.pieces import TV
    from holotable.printing import documents
    from holotable.web.addresses import read_address

    with saved_tables(data) as tables:
        live = tables.get(tables.find(table).id)
    link = f"{read_address(address)}/#{live.invite}"
    save(documents.invitation(live.state.scene(TV.id), link, paper), out)


def _book(game_id: str, packs: Sequence[Path]) -> Scene[Any]:
    from holotable.engine.game import find_game

    return empty_scene(find_game(game_id), read_packs(packs))


def _named(stock: Sequence[Character], name: str) -> Character:
    if found := next((each for each in stock if each.name.casefold() == name.casefold()), None):
        return found
    raise HolotableError(unknown("NPC", name, (each.name for each in stock)))
