"""What holotable adds to every game, so that it can be played without a GM."""

from functools import cache
from typing import Any

from holotable.engine.game import Game, find_game


def playable(game_id: str) -> Game[Any]:
    """A game as a table plays it: with the oracle, sealed secrets and suggested actions."""
    return _equipped(find_game(game_id))


@cache
def _equipped(game: Game[Any]) -> Game[Any]:
    return game.including()
