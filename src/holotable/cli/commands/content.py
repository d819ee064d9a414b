"""`holotable content`: list what a game has in it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from holotable.cli.inputs import game_argument, pack_option, read_packs
from holotable.cli.output import json_option, print_json, printable, show, table
from holotable.errors import HolotableError, unknown

_Entry = Mapping[str, object]
_SHOWN_APART = ("name", "note", "prompted", "source")


@click.command()
@game_argument
@click.argument("kind", required=False)
@pack_option
@json_option
def content(game_id: str, kind: str | None, packs: Sequence[Path], as_json: bool) -> None:
    """List a game's content: every kind in brief, or one KIND with its numbers."""
    import msgspec
    from rich.text import Text

    from holotable.engine.game import find_game
    from holotable.engine.packs.tidying import key_of

    rules = find_game(game_id).rules(read_packs(packs))
    catalogue: dict[str, list[_Entry]] = msgspec.to_builtins(rules.catalogue())
    if kind is not None:
        wanted = key_of(kind)
        if wanted not in catalogue:
            raise HolotableError(unknown("kind of content", kind, catalogue))
        catalogue = {wanted: catalogue[wanted]}
    if as_json:
        print_json(catalogue)
        return
    listing = table("", "")
    for name, entries in catalogue.items():
        if kind is None:
            names = ", ".join(str(entry["name"]) for entry in entries)
            listing.add_row(Text(f"{name} ({len(entries)})", "cyan"), printable(names))
            continue
        for entry in entries:
            listing.add_row(Text(printable(str(entry["name"])), "cyan"), printable(_told(entry)))
    credit = printable("\n".join(map(str, rules.credits)))
    show(Text(credit, "bold"), "", listing)


def _told(entry: _Entry) -> str:
    """An entry's numbers, then its note."""
    numbers = _in_words({key: value for key, value in entry.items() if key not in _SHOWN_APART})
    note = f"{entry.get('note', '')}{' (GM’s call)' if entry.get('prompted') else ''}".strip()
    return "\n".join(filter(None, (numbers, note)))


def _in_words(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(
            f"{key} {'' if each is True else _nested(each)}".replace("_", " ").rstrip()
            for key, each in value.items()
            if each
        )
    if isinstance(value, list | tuple):
        return ", ".join(map(_nested, value))
    return str(value)


def _nested(value: object) -> str:
    return f"({_in_words(value)})" if isinstance(value, Mapping | list | tuple) else str(value)
