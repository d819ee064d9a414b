"""Arguments and options that several commands share."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holotable.errors import HolotableError

if TYPE_CHECKING:
    from holotable.engine.pieces import Pack

LARGEST_FILE = 5_000_000

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def complete_game(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    """The games that a shell can offer."""
    from holotable.engine.game import game_ids

    return [game for game in game_ids() if game.startswith(start)]


game_argument = click.argument("game_id", metavar="GAME", shell_complete=complete_game)
seed_option = click.option("--seed", type=int, help="Get the same dice every time.")
pack_option = click.option(
    "--pack", "packs", type=FILE, multiple=True, help="Add a pack of your own content."
)


def names_a_game(word: str) -> bool:
    """Whether a word is meant as a game. In dice notation, only `dF` starts with two letters."""
    return bool(re.fullmatch(r"(?!df)[a-z]{2}[\w-]*", word, re.IGNORECASE))


def settings(words: Iterable[str]) -> dict[str, str]:
    """Read `key=value` words."""
    given: dict[str, str] = {}
    for word in words:
        if re.search(r"[\ud800-\udfff]", word):  # How Python hands over undecodable bytes.
            raise HolotableError(f"{word[:60]!a} is not valid text. Set the terminal to UTF-8.")
        key, equals, value = word.partition("=")
        key = key.strip().casefold()
        if not (key and equals):
            raise HolotableError(f"“{word[:60]}” is not a setting. Write it as key=value.")
        if key in given:
            raise HolotableError(f"“{key[:60]}” is given twice. Keep one.")
        given[key] = value
    return given


def read_file(path: Path) -> bytes:
    """A pack or a character file, refused before it is read whole if it is far too large."""
    with path.open("rb") as file:
        raw = file.read(LARGEST_FILE + 1)
    if len(raw) > LARGEST_FILE:
        raise HolotableError(f"{path} is over {LARGEST_FILE:,} bytes. Is it the right file?")
    return raw


def read_packs(paths: Iterable[Path]) -> list[Pack]:
    """The packs named with `--pack`."""
    from holotable.engine.packs import read_pack

    return [read_pack(read_file(path)) for path in paths]
