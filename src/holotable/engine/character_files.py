"""A character apart from any table: made from loose values, written out and read back."""

from collections.abc import Sequence
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import RandomDice
from holotable.engine.actions import fill_offer
from holotable.engine.changes import ids_within, plain, revive
from holotable.engine.characters import Character
from holotable.engine.commands import Command
from holotable.engine.content import Rules
from holotable.engine.controls import LONGEST_NAME, Text
from holotable.engine.forms import Values, built, values_of
from holotable.engine.game import Game, find_game
from holotable.engine.pieces import GM, Pack, Refused
from holotable.engine.sheets import Sheet
from holotable.engine.table import Table
from holotable.engine.trials import on_trial
from holotable.errors import unknown

FORMAT = 1
LARGEST_FILE = 250_000

_MOST_PROBLEMS = 20


class _Version(Struct):
    """Read first, since a newer file need not have today's fields."""

    format: int = FORMAT


class CharacterFile(Struct, frozen=True, kw_only=True):
    """`name` and `stats` are for people and scripts to read; `character` is the whole of it."""

    format: int = FORMAT
    game: str
    name: str
    stats: dict[str, int]
    character: dict[str, Any]


def new_character(
    game: Game[Any], given: Values, *, seed: int | None = None, packs: Sequence[Pack] = ()
) -> Character:
    """A legal character. Whatever is not given is picked at random."""
    table, dice = Table(game, packs=packs), RandomDice(seed)
    scene = table.scene(GM.id)
    given = {name.casefold(): value for name, value in given.items()}
    _, filled = fill_offer(scene, game.builder, scene.seat, given, boldly=False)
    if reserved := given.keys() & set(Command.__struct_fields__):
        raise Refused(unknown("key", min(reserved), filled.values))
    chosen = {name: filled.values[name] for name in given if name in filled.values}
    draft = built(game.builder, {k: v for k, v in chosen.items() if k not in filled.faults})
    draft = draft.at_random(dice, scene.rules).named(dice, scene)
    picked = {name: value for name, value in values_of(draft).items() if value != ""}
    table.do(GM.id, draft.command(), **picked | given)
    return _loose(table.state.all(Character)[0])


def sheet_of(game: Game[Any], character: Character, packs: Sequence[Pack] = ()) -> Sheet:
    sheet = game.sheet(Table(game, packs=packs).scene(GM.id), character)
    return sheet or Sheet(character.name)


def to_file(game: Game[Any], character: Character) -> CharacterFile:
    whole = plain(_loose(character))
    return CharacterFile(
        game=game.id, name=character.name, stats=character.stats(), character=whole
    )


def file_text(raw: bytes) -> str:
    if len(raw) > LARGEST_FILE:
        raise Refused(f"A character file can be up to {LARGEST_FILE:,} bytes. Is this one?")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused("This character file is not UTF-8. Save it as UTF-8.") from None


def from_file(raw: bytes) -> tuple[Game[Any], Character]:
    """Read a character file. Whether the character is legal is for `irregularities` to say."""
    text = file_text(raw)
    try:
        _check_format(msgspec.json.decode(text, type=_Version).format)
        file = msgspec.json.decode(text, type=CharacterFile)
        game = find_game(file.game.strip())
        character = revive(file.character, game.kinds)
    except msgspec.ValidationError as error:
        raise Refused(f"This is not a character file: {error!s:.200}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(
            f"This is not a character file: {error!s:.200}. It must be JSON, and not cut off."
        ) from None
    if not isinstance(character, Character):
        raise Refused("This file holds something other than a character.")
    fields = character.__struct_fields__
    if strays := file.character.keys() - {"piece", *fields}:
        raise Refused(f"In “character”: {unknown('field', min(strays), fields)}")
    _check_stats(file, character)
    return game, replace(_loose(character), name=_name_of(file))


def irregularities(character: Character, rules: Rules) -> list[str]:
    """The ways in which a character from a file could not have come about under these rules."""
    with on_trial(character.name):
        return list(dict.fromkeys(character.problems(rules)))[:_MOST_PROBLEMS]


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise Refused(
            f"This character file is in format {version}, and this holotable reads format "
            f"{FORMAT}. Update holotable."
        )


def _check_stats(file: CharacterFile, character: Character) -> None:
    """`stats` only repeats the character, so an edit there would otherwise be lost unnoticed."""
    with on_trial(file.name[:LONGEST_NAME]):
        stats = character.stats()
    for name, shown in file.stats.items():
        if (real := stats.get(name.strip().casefold())) is None:
            raise Refused(f"In “stats”: {unknown('stat', name, stats)}")
        if real != shown:
            raise Refused(
                f"“stats” gives {name} as {shown}, but the character has {real}. “stats” is only a "
                "summary: put it back, and have the GM change the number at the table."
            )


def _name_of(file: CharacterFile) -> str:
    name = Text("name", "The character’s name", 2 * LONGEST_NAME).read(normalize("NFC", file.name))
    if not name:
        raise Refused("This character has no name. Give it one, under “name”.")
    return name


def _loose(character: Character) -> Character:
    """With no ties to a table, such as help from someone there."""
    loose = replace(character, id="", owner="", at="", hidden=False)
    for other in ids_within(loose):
        loose = loose.without(other) or loose
    return loose
