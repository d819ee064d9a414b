"""What one seat is shown: its view of the table, and the form for an action that it is weighing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import RandomDice
from holotable.engine.actions import Action, AnyAction, Offer, fill_offer, subject_kind
from holotable.engine.characters import Figure
from holotable.engine.commands import Command
from holotable.engine.controls import Choice, Control
from holotable.engine.corrections import Amendment
from holotable.engine.decisions import Waiting
from holotable.engine.forms import Values
from holotable.engine.game import Game
from holotable.engine.log import History
from holotable.engine.pieces import Piece, Refused, Seat
from holotable.engine.previews import Preview
from holotable.engine.sheets import Sheet, Tap
from holotable.engine.state import Scene, State
from holotable.errors import HolotableError

Guard = AbstractContextManager[object]
"""Entered around the drawing of each sheet and offer. One that stops a fault leaves that out."""

UNGUARDED: Guard = nullcontext()


class Button(Struct, frozen=True):
    """An offer made to this seat. One that is `at_once` has nothing to fill in or to weigh."""

    action: str
    on: str
    offer: Offer
    rolls: bool
    at_once: bool


class Card(Struct, frozen=True):
    """A piece's sheet, or a panel."""

    id: str
    sheet: Sheet


class Form(Struct, frozen=True):
    """A command as it stands. `problems` are by control name, or under "" for the whole."""

    action: str
    on: str
    label: str
    hint: str
    controls: Sequence[Control]
    values: dict[str, object]
    problems: dict[str, list[str]]
    preview: Preview
    rolls: bool


class View(Struct, frozen=True):
    """All that a seat may know and do now."""

    revision: int
    game: str
    name: str
    seat: Seat
    seats: list[Seat]
    characters: list[Figure]
    decisions: list[Waiting]
    cards: list[Card]
    actions: list[dict[str, object]]


def buttons(scene: Scene[Any], piece: Piece, guard: Guard = UNGUARDED) -> list[Button]:
    """What this seat can do with one piece. Its own seat's buttons are the table-wide ones."""
    if not piece.controlled_by(scene.seat):
        return []
    offered = []
    for action in _actions_on(scene.game, type(piece)):
        with guard:
            offered.append(_button(scene, action, piece))
    return [button for button in offered if button]


def tapped(scene: Scene[Any], card_id: str, tap: Tap) -> Button | None:
    """The offer behind a tap on a card, unless this seat has none: then the tap is not live."""
    action = scene.game.actions[tap.action]
    own = subject_kind(action) is Seat
    piece = scene.seat if own else scene.pieces.get(tap.on or card_id)
    return _button(scene, action, piece) if piece and piece.controlled_by(scene.seat) else None


@cache
def _actions_on(game: Game[Any], kind: type[Piece]) -> list[type[AnyAction]]:
    return [action for action in game.actions.values() if issubclass(kind, subject_kind(action))]


def _button(scene: Scene[Any], action: type[AnyAction], piece: Piece) -> Button | None:
    allowed = scene.seat.is_gm or (scene.seat.role == "player" and not action.gm_only)
    if not allowed or not isinstance(piece, subject_kind(action)):
        return None
    offer = action().offer(scene, piece)
    at_once = action.preview is Action.preview and not (offer and offer.controls)
    return Button(action.command(), piece.id, offer, action.rolls, at_once) if offer else None


def cards_of(scene: Scene[Any], pieces: Iterable[Piece], guard: Guard) -> Iterator[Card]:
    for piece in pieces:
        with guard:
            if sheet := scene.game.sheet(scene, piece):
                yield Card(piece.id, sheet)


def cards(scene: Scene[Any], guard: Guard = UNGUARDED) -> Iterator[Card]:
    """Everything in view but the characters, whose sheets are drawn only when opened."""
    things = (piece for piece in scene.pieces.values() if not isinstance(piece, Figure))
    yield from cards_of(scene, things, guard)
    for panel in (panel for part in scene.game.parts for panel in part.panels):
        with guard:
            if sheet := panel(scene):
                yield Card(panel.__name__, sheet)


def view(state: State, seat_id: str, guard: Guard = UNGUARDED) -> View:
    scene = state.scene(seat_id)
    figures = scene.all(Figure)
    offered = (each for piece in scene.pieces.values() for each in buttons(scene, piece, guard))
    actions: list[dict[str, object]] = [
        {"action": each.action, "on": each.on, "label": offer.label, "controls": offer.controls}
        for each in offered
        if not (offer := each.offer).barred
    ]
    if scene.seat.role != "tv":
        actions.append({"action": "undo", "on": scene.seat.id, "label": "Undo", "controls": ()})
    return View(
        revision=state.revision,
        game=scene.game.id,
        name=scene.setup.name,
        seat=scene.seat,
        seats=scene.all(Seat),
        characters=figures,
        decisions=scene.all(Waiting),
        cards=[*cards_of(scene, figures, guard), *cards(scene, guard)],
        actions=actions,
    )


def form(state: State, history: History, seat_id: str, body: Values) -> Form:
    """Fill in a command that is not finished, and show what it would risk. Changes nothing."""
    scene, command = state.scene(seat_id), Command.read(body)
    if command.action != "amend":
        return _form(scene, *command.resolve(scene), command.values)
    amendment = Amendment(state, history, scene.seat, command, RandomDice())
    scene, action, subject = amendment.stage(amendment.move)
    if subject is None:
        raise Refused("Whoever took that action has left the table. Undo it instead.")
    again = _form(scene, action, subject, {**amendment.move.values, **command.values})
    faces = ", ".join(str(face) for throw in amendment.move.throws[:4] for face in throw.faces[:20])
    hint = f"The dice stay{faces and f' ({faces})'}, and the outcome is worked out again."
    return replace(again, action="amend", label=f"Amend: {again.label}", hint=hint, rolls=False)


def _form(scene: Scene[Any], action: type[AnyAction], subject: Piece, given: Values) -> Form:
    offer, filled = fill_offer(scene, action, subject, given, boldly=True)
    # A choice that another has made stale falls back quietly; a slip in typing is pointed out.
    problems = [
        (control.name, filled.faults[control.name])
        for control in filled.controls
        if control.name in filled.faults and not isinstance(control, Choice)
    ]
    preview = Preview()
    if not problems and None not in filled.values.values():
        try:
            preview = filled.draft.preview(scene, subject)
        except HolotableError as error:
            problems.append(("", str(error)))
    by_control: dict[str, list[str]] = {"": [offer.barred]} if offer.barred else {}
    for name, problem in (*problems, *filled.breaches()):
        by_control.setdefault(name, []).append(problem)
    return Form(
        action=action.command(),
        on=subject.id,
        label=offer.label,
        hint=offer.hint,
        controls=filled.controls,
        values=filled.values,
        problems=by_control,
        preview=preview,
        rolls=action.rolls,
    )
