"""Who the table is waiting for, and what they can do about it."""

from collections.abc import Iterator

from msgspec import Struct

from holotable.engine.characters import Figure
from holotable.engine.content import Rules
from holotable.engine.decisions import Waiting
from holotable.engine.parts.turns import EndTurn, Fight
from holotable.engine.pieces import Piece, Seat
from holotable.engine.state import Scene
from holotable.web.pages.taps import Key, keys


class Prompt(Struct, frozen=True):
    """Something that the table is waiting for. An `urgent` one is waiting for this seat."""

    heading: str
    text: str
    keys: list[Key]
    urgent: bool = False


def waits_for(seat: Seat, piece: Piece) -> bool:
    """The GM can move any piece, but is waited for only when no player will."""
    return piece.owner in ("", seat.id) if seat.is_gm else piece.controlled_by(seat)


def decision_prompts(scene: Scene[Rules]) -> Iterator[Prompt]:
    for waiting in scene.all(Waiting):
        urgent = waits_for(scene.seat, waiting)
        owner = scene.get(Seat, waiting.owner)
        name = owner.name if owner else f"the {scene.rules.gm_title}"
        heading = "Your call" if urgent else f"Waiting for {name}"
        yield Prompt(heading, waiting.prompt, keys(scene, waiting), urgent)


def ambush_prompts(scene: Scene[Rules]) -> Iterator[Prompt]:
    """A hidden fighter never holds the turn, so the GM needs reminding that it has one."""
    if fight := scene.one(Fight):
        hidden = (each for each in scene.all(Figure) if each.known_to is not None)
        ready = (each for each in hidden if fight.includes(each) and fight.can_act(each))
        if names := [each.name for each in ready if each.id not in fight.done]:
            yield Prompt("May act at any point", _listed(names), [])


def _listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def turn_prompt(
    scene: Scene[Rules], up: list[str], shown: Figure | None, own_keys: list[Key]
) -> Prompt:
    fighters = [scene.need(Figure, who) for who in up]
    mine = [each for each in fighters if waits_for(scene.seat, each)]
    if own_keys and shown:
        fighters, mine = [shown], [each for each in mine if each.id == shown.id]
    text = _listed([fighter.name for fighter in mine or fighters])
    ending = [key for key in own_keys if key.tap.action == EndTurn.command()]
    primary = [key for key in own_keys if key.primary and key not in ending]
    primary.sort(key=lambda key: (key.barred, not key.rolls))
    # Once one side is down, ending the fight comes before anyone's turn.
    over = [key for fight in scene.all(Fight) for key in keys(scene, fight) if key.primary]
    return Prompt("Your turn" if mine else "Now up", text, over + primary + ending, bool(mine))
