"""Whom a character can pick on, and who takes part in a fight."""

from collections.abc import Iterable, Sequence
from typing import Any

from holotable.engine.actions import Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Control, Picks, options
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import EVERYONE, Pieces
from holotable.engine.state import Scene


def others_in_view(table: Pieces, figure: Figure) -> list[Figure]:
    """Everyone else but the hidden, whom even the GM cannot name in public."""
    return [
        each for each in table.all(Figure) if each.id != figure.id and each.known_to is EVERYONE
    ]


def must_join(table: Pieces, figure: Figure) -> str:
    """Why an onlooker cannot attack; "" for a fighter, or when there is no fight."""
    fight = table.one(Fight)
    watching = fight and not fight.includes(figure)
    return f"{figure.name} must join the fight first." if watching else ""


def can_start_fight(scene: Scene[Any], cast: Sequence[Figure]) -> bool:
    return len(cast) > 1 and not scene.one(Fight)


def who_fights(cast: Sequence[Figure], ticked: Iterable[Figure] | None = None) -> Picks:
    """The `fighters` control, with the whole cast ticked unless told otherwise."""
    default = tuple(each.id for each in (cast if ticked is None else ticked))
    return Picks("fighters", "Who fights", options(cast), least=2, default=default)


def fight_offer(
    cast: Iterable[Figure], controls: Sequence[Control], hint: str = "", group: str = "GM"
) -> Offer:
    """The offer to start a fight, which comes to the fore once two sides are on their feet."""
    opposed = len({each.side for each in cast if not each.down}) > 1
    return Offer("Start a fight", controls, hint, group=group, primary=opposed)
