"""`holotable pack`: start a pack of your own content, and check one."""

from pathlib import Path

import click

from holotable.cli.inputs import FILE, game_argument, pack_option, read_file, read_packs
from holotable.cli.output import json_option, print_json, printable
from holotable.errors import HolotableError


@click.group()
def pack() -> None:
    """Write and check packs: TOML files that add to a game, or change it."""


@pack.command()
@game_argument
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def new(game_id: str, file: Path, as_json: bool) -> None:
    """Write a commented starter pack. It never overwrites a file."""
    from holotable.engine.game import find_game
    from holotable.engine.packs.starters import starter

    game = find_game(game_id)
    text = starter(game.shelf)
    try:
        with file.open("x", encoding="utf-8") as out:
            out.write(text)
    except FileExistsError:
        raise HolotableError(f"{file} exists already. Choose another name, or move it.") from None
    if as_json:
        print_json({"file": str(file), "game": game.id})
    else:
        click.echo(printable(f"Wrote {file}. Edit it, then run “holotable pack check” on it."))


@pack.command()
@click.argument("file", type=FILE)
@pack_option
@json_option
def check(file: Path, packs: tuple[Path, ...], as_json: bool) -> None:
    """Report every problem in a pack. Name any that it builds on with --pack."""
    from holotable.engine.game import find_game
    from holotable.engine.packs.files import game_of, read_pack
    from holotable.engine.packs.homebrew import summary
    from holotable.engine.table import Table

    given, beneath = read_pack(read_file(file)), read_packs(packs)
    game = find_game(game_of(given))
    Table(game, packs=[*beneath, given])
    tidied = game.shelf.tidied(given)
    changes = summary(game.shelf, beneath, [*beneath, tidied])
    if as_json:
        print_json({"ok": True, "game": game.id, "title": tidied["title"], "changes": changes})
        return
    kind = "hack of" if game.shelf.is_hack(tidied) else "pack for"
    lines = (f"{tidied['title']} is a sound {kind} {game.book.title}.", *changes)
    click.echo(printable("\n  ".join(lines)))


@pack.command()
@game_argument
def schema(game_id: str) -> None:
    """Print the JSON Schema of a game's packs, for an editor to complete and check them."""
    from holotable.engine.game import find_game
    from holotable.engine.packs import starters

    print_json(starters.schema(find_game(game_id).shelf))
