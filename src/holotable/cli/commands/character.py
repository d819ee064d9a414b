"""`holotable character`: make, check and show character files."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from holotable.cli import output
from holotable.cli.inputs import (
    FILE,
    game_argument,
    pack_option,
    read_file,
    read_packs,
    seed_option,
    settings,
)
from holotable.cli.printouts import PDF, empty_scene, paper_option, save
from holotable.errors import HolotableError
from holotable.printing import Size

if TYPE_CHECKING:
    from holotable.engine.characters import Character
    from holotable.engine.game import Game
    from holotable.engine.pieces import Pack


@click.group()
def character() -> None:
    """Make a character, or show one from a file."""


@character.command()
@game_argument
@click.argument("words", metavar="[KEY=VALUE]…", nargs=-1)
@seed_option
@pack_option
@output.json_option
def new(
    game_id: str, words: Sequence[str], seed: int | None, packs: Sequence[Path], as_json: bool
) -> None:
    """Make a legal character. Whatever is not given is picked at random.

    With --json it prints the character file, ready to be saved.
    """
    from holotable.engine.character_files import new_character
    from holotable.engine.game import find_game

    game, extra = find_game(game_id), read_packs(packs)
    _present(game, new_character(game, settings(words), seed=seed, packs=extra), extra, as_json)


@character.command()
@click.argument("file", type=FILE)
@click.option("--anyway", is_flag=True, help="Show a character who breaks the rules.")
@click.option("--pdf", "out", type=PDF, help="Also write the sheet as a PDF.")
@paper_option
@pack_option
@output.json_option
def show(
    file: Path, anyway: bool, out: Path | None, paper: Size, packs: Sequence[Path], as_json: bool
) -> None:
    """Check a character file, and show its sheet."""
    from holotable.engine.character_files import from_file, irregularities

    (game, who), extra = from_file(read_file(file)), read_packs(packs)
    if not anyway and (problems := irregularities(who, game.rules(extra))):
        raise HolotableError("\n".join([*problems, "Add --anyway to show it regardless."]))
    if out:
        from holotable.printing import documents

        save(documents.sheets(empty_scene(game, extra), [who], paper), out)
    _present(game, who, extra, as_json)


def _present(game: Game[Any], who: Character, packs: Sequence[Pack], as_json: bool) -> None:
    import msgspec

    from holotable.cli.sheets import drawn
    from holotable.engine.character_files import sheet_of, to_file

    if as_json:
        output.print_json(msgspec.to_builtins(to_file(game, who)))
    else:
        output.show(drawn(sheet_of(game, who, packs)))
