"""How a play becomes a log entry and the state that follows it."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from holotable.engine.actions import AnyAction, take
from holotable.engine.changes import between
from holotable.engine.content import Rules
from holotable.engine.decisions import Decision
from holotable.engine.forms import Values
from holotable.engine.log import Entry, Move
from holotable.engine.pieces import Piece, Refused
from holotable.engine.play import Play
from holotable.engine.state import Scene, State


class Ruling(NamedTuple):
    entry: Entry
    state: State


def make_move(
    play: Play[Rules], scene: Scene[Rules], action: type[AnyAction], subject: Piece, given: Values
) -> Move:
    before = dict(play.pieces)
    decision = play.get(Decision, subject.id)
    values = take(play, scene, action, subject, given)
    if play.pieces != before:
        play.game.keep_up(play)
    throws = play.dice.throws + ([] if play.dice is play.table_dice else play.table_dice.throws)
    return Move(
        action=action.command(),
        on=subject.id,
        values=values,
        throws=tuple(throws),
        physical=play.physical and bool(play.dice.throws),
        override=play.override,
        seat=play.seat.id,
        concerns=decision.concerns if decision else (),
    )


def conclude(
    state: State,
    play: Play[Rules],
    action: str,
    moves: Sequence[Move] = (),
    undoes: Sequence[Entry] = (),
) -> Ruling:
    entry = Entry(
        revision=play.revision,
        origin=play.origin,
        seat=play.seat.id,
        by=play.seat.name,
        action=action,
        told=tuple(play.told),
        moves=tuple(moves),
        changes=tuple(between(state.pieces, play.pieces)),
        undoes=tuple(each.revision for each in undoes),
    )
    try:
        # Applying the entry, rather than keeping the draft, proves that it will load again.
        after = state.after(entry)
    except msgspec.ValidationError as error:
        raise Refused(f"That would leave a value out of bounds: {error}.") from None
    after.scene(play.seat.id)
    return Ruling(entry, after)
