"""A game's basic check on the command line."""

from holotable.engine.checks import Check, Result
from holotable.engine.content import Rules
from holotable.engine.forms import Values
from holotable.engine.game import find_game
from holotable.engine.previews import Tone

COLOURS: dict[Tone, str] = {"bad": "red", "mixed": "yellow", "good": "green", "great": "cyan"}


def read_check(game_id: str, given: Values) -> tuple[Check, Rules]:
    """The check that these settings describe, and the rules to roll it by."""
    game = find_game(game_id)
    return game.check.read(game.book, given), game.book


def outcome_name(result: Result) -> str:
    """An outcome, with its grade in games that have one."""
    return result.outcome if result.result is None else f"{result.outcome}, result {result.result}"
