"""Trying out what a user's file would do, before a table commits to it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from holotable.dice import RandomDice
from holotable.engine import views
from holotable.engine.forms import fill
from holotable.engine.game import Game
from holotable.engine.packs import LARGEST_PACK
from holotable.engine.packs.files import title_of
from holotable.engine.packs.homebrew import HOMEBREW
from holotable.engine.pieces import GM, Pack, Piece, Refused
from holotable.engine.play import Play
from holotable.engine.state import State
from holotable.errors import HolotableError

MOST_PACKS = 20
LARGEST_SHELF = 2 * LARGEST_PACK

_TRIAL_CHARACTERS = 3


@contextmanager
def on_trial(what: str) -> Iterator[None]:
    """Turn any failure into a refusal. No check foresees every way in which content can clash."""
    try:
        yield
    except HolotableError as error:
        raise Refused(f"{what} would not work. {error}") from None
    except Exception as error:
        cause = f"{type(error).__name__}: {error!s:.200}"
        raise Refused(
            f"{what} would not work ({cause}). Something that the game or a "
            "character relies on is missing or out of range."
        ) from None


def rehearse(game: Game[Any], pieces: Mapping[str, Piece], what: str) -> None:
    """Draw all that the GM would see at such a table, and make someone new to play at it."""
    state = State(game, 0, pieces)
    rules = state.rules
    with on_trial(what):
        views.view(state, GM.id)
        fill(game.check, lambda draft: draft.controls(rules), {}, boldly=True).draft.odds(rules)
        drafts = (game.builder().at_random(RandomDice(n), rules) for n in range(_TRIAL_CHARACTERS))
        for character in (*(draft.character(rules) for draft in drafts), *game.foes(rules)):
            game.sheet(state.scene(GM.id), character)


def shelve(play: Play[Any], packs: Sequence[Pack]) -> None:
    """Make these the table's packs, unless it could not be played with them."""
    if len(packs) > MOST_PACKS:
        raise Refused(f"A table holds up to {MOST_PACKS} packs. Remove one, or join some together.")
    packs = sorted(packs, key=lambda pack: title_of(pack) == HOMEBREW)
    play.game.rules(packs, play.setup.options)
    tidied = tuple(map(play.game.shelf.tidied, packs))
    if len(msgspec.json.encode(tidied)) > LARGEST_SHELF:
        raise Refused(f"A table’s packs can come to {LARGEST_SHELF:,} bytes in all. Remove one.")
    play.change(play.setup, packs=tidied)
    rehearse(play.game, play.pieces, "This change of packs")
