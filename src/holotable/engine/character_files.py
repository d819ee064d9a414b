"""A character apart from any table: made from loose values, written out and read back."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import RandomDice
from holotable.engine.actions import fill_offer
from holotable.engine.changes import plain, revive
from holotable.engine.characters import Character
from holotable.engine.forms import Values, built, values_of
from holotable.engine.game import Game, find_game
from holotable.engine.pieces import GM, Pack
from holotable.engine.sheets import Sheet
from holotable.engine.table import Table
from holotable.errors import HolotableError

FORMAT = 1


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


def from_file(raw: bytes) -> tuple[Game[Any], Character]:
    try:
        file = msgspec.json.decode(raw.decode("utf-8-sig"), type=CharacterFile)
        game = find_game(file.game)
        character = revive(file.character, game.kinds)
    except (UnicodeDecodeError, msgspec.DecodeError) as error:
        raise HolotableError(f"This is not a character file: {error}.") from None
    if not isinstance(character, Character):
        raise HolotableError("This file holds something other than a character.")
    return game, replace(_loose(character), name=file.name)


def _loose(character: Character) -> Character:
    return replace(character, id="", owner="", at="", hidden=False)
