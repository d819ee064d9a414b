"""What holotable adds to every game, so that it can be played without a GM."""

from dataclasses import replace
from functools import cache
from typing import Any

from holotable.engine.game import Game, Part, find_game
from holotable.lab.lineups import combats
from holotable.lab.solo.opening import DismissHints, Hints, OpeningScene, hints_sheet
from holotable.lab.solo.oracle import AskOracle, Prompt, oracle, prompts
from holotable.lab.solo.secrets import Envelope, Seal, Secret, Unseal, envelope_sheet
from holotable.lab.suggestions import SUGGESTIONS
from holotable.lab.variants import variant

ADDITIONS = Part(
    pieces=(Hints, Secret),
    actions=(AskOracle, Prompt, Seal, Unseal, OpeningScene, DismissHints),
    sheets={Hints: hints_sheet, Envelope: envelope_sheet},
    panels=(oracle, variant),
)
_IDEAS = Part(panels=(prompts,))


def playable(game_id: str) -> Game[Any]:
    """A game as a table plays it: with the oracle, sealed secrets and suggested actions."""
    return _equipped(find_game(game_id))


@cache
def _equipped(game: Game[Any]) -> Game[Any]:
    # Actions and panels come in the order of their parts, and these belong at the front.
    first = (SUGGESTIONS, _IDEAS) if combats(game) else (_IDEAS,)
    return replace(game, parts=(*first, *game.parts)).including(ADDITIONS)
