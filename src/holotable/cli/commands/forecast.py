"""`holotable forecast`: who wins a fight."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from holotable.cli import output
from holotable.cli.inputs import game_argument, pack_option, read_file, read_packs, seed_option
from holotable.dice.bars import bar, percent
from holotable.errors import HolotableError

if TYPE_CHECKING:
    from holotable.engine.characters import Character
    from holotable.engine.game import Game
    from holotable.lab.forecasts import Forecast

_BAR_WIDTH = 30


@click.command()
@game_argument
@click.option(
    "--side",
    "sides",
    metavar="FIGHTERS",
    multiple=True,
    help='One side, such as "2 soldier, bandit, ada.json". Give two or more.',
)
@click.option("--fights", type=int, help="How many to sample.  [default: up to 10,000]")
@seed_option
@pack_option
@output.json_option
def forecast(
    game_id: str,
    sides: Sequence[str],
    fights: int | None,
    seed: int | None,
    packs: Sequence[Path],
    as_json: bool,
) -> None:
    """Work out who wins a fight: exactly for a duel, and otherwise by sampling.

    A fighter is the name of one of the game's NPCs, or a character file.
    """
    import msgspec

    from holotable.engine.game import find_game
    from holotable.lab.forecasts import USUAL_FIGHTS, final, refine
    from holotable.lab.lineups import stage

    game = find_game(game_id)
    lineup = stage(
        game, sides, packs=read_packs(packs), load=partial(_from_file, game), exists=_is_file
    )
    forecasts = refine(lineup, fights, seed)
    if sys.stderr.isatty():
        forecasts = _with_progress(forecasts, fights or USUAL_FIGHTS)
    result = final(forecasts)
    if as_json:
        output.print_json(msgspec.to_builtins(result))
    else:
        output.show(*_drawn(result))


def _is_file(name: str) -> bool:
    return isfile(name)  # noqa: PTH113 (Path.is_file raises for a side too long to be a name)


def _from_file(game: Game[Any], name: str) -> Character | None:
    from holotable.engine.character_files import from_file

    path = Path(name)
    if path.suffix.casefold() != ".json" and not _is_file(name):
        return None
    made_for, character = from_file(read_file(path))
    if made_for.id != game.id:
        raise HolotableError(f"{name} is a character for {made_for.id}, not for {game.id}.")
    return character


def _with_progress(forecasts: Iterator[Forecast], fights: int) -> Iterator[Forecast]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Fighting (Ctrl-C cancels)", total=fights)
        for each in forecasts:
            progress.update(task, completed=each.fights)
            yield each


def _drawn(result: Forecast) -> Iterator[object]:
    length = f", in {result.rounds:.1f} {result.round_name}s on average" if result.rounds else ""
    whose = "" if result.verdict == "stalemate" else " for the first side"
    yield f"{result.verdict.capitalize()}{whose}{length}."
    yield result.method
    fates = [(fate.name, fate.down) for fate in result.fighters]
    for heading, shares in (("Wins", result.outcomes), ("Goes down", fates)):
        table = output.table(heading, ">Chance", "")
        for name, share in shares:
            chance = result.bound(share) or percent(share)
            table.add_row(output.printable(name), chance, bar(share, _BAR_WIDTH))
        yield from ("", table)
    yield from ("", *result.assumes)
    if result.leaves_out:
        yield output.printable(f"Left out: {', '.join(result.leaves_out)}.")
