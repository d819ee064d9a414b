"""Taking a whole action back, so that it can be struck out or taken again differently."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NoReturn

from holotable.engine.changes import applied, ids_within, inverse, mentions, still_holds
from holotable.engine.log import Change, Entry, History
from holotable.engine.pieces import Refused, Seat
from holotable.engine.state import State


def chosen(history: History, seat: Seat, revision: int | None) -> tuple[Entry, list[Entry]]:
    """The entry that a seat means, and all that must be taken back with it, oldest first."""
    if seat.is_gm and revision is not None:
        if (entry := history.entry(revision)) is None:
            raise Refused(f"The log has no entry {revision}. Choose one that it shows.")
        if not entry.moves:
            raise Refused("Joining a table and undoing are not actions that can be taken back.")
    elif (entry := next((e for e in history.standing(seat=seat.id) if e.moves), None)) is None:
        raise Refused("You have done nothing that can be undone.")
    if not seat.is_gm and any(_amends(later, seat) for later in _since(history, entry)):
        raise Refused("The GM has amended your latest action. Ask them to undo it.")
    whole = list(history.standing(origin=entry.origin))[::-1]
    revisions = [each.revision for each in whole]
    if revision is not None and revision not in revisions and not seat.is_gm:
        raise Refused("You can undo only your latest action. Ask the GM to undo any other.")
    if entry.revision not in revisions:
        raise Refused("That has been undone already.")
    if whole[0].seat == seat.id or (seat.is_gm and revision is not None):
        return entry, whole
    shows_dice = any(told.line.dice for told in entry.told)
    if shows_dice and not seat.is_gm and not any(move.throws for move in entry.moves):
        raise Refused("Your answer turned over someone else's dice. Ask the GM to undo it.")
    # An answer to someone else's action is taken back without the action itself.
    return entry, whole[revisions.index(entry.revision) :]


def rewound(state: State, history: History, seat: Seat, entries: Sequence[Entry]) -> State:
    """The state as if these entries had never been, unless a later one depends on them."""
    pieces, kinds = state.pieces, state.game.kinds
    for entry in _with_amended(history, entries):
        for change in entry.changes:
            if not still_holds(change, pieces, kinds):
                _blame(history, seat, entry, change)
        pieces = applied(pieces, map(inverse, entry.changes), kinds)
        for change in entry.changes:
            if change.piece not in pieces and mentions(pieces, change.piece):
                _blame(history, seat, entry, change)
            for piece_id in set(ids_within(change.before)) - pieces.keys():
                _blame(history, seat, entry, Change(piece_id, "", None, None))
    return State(state.game, state.revision, pieces)


def _with_amended(history: History, entries: Sequence[Entry]) -> Iterator[Entry]:
    """Newest first. Reversing an amendment brings back what it replaced, which must go too."""
    pending = list(entries)
    while pending:
        yield (entry := pending.pop())
        pending += filter(None, map(history.entry, entry.undoes))


def _since(history: History, entry: Entry) -> Iterator[Entry]:
    return takewhile(lambda later: later.revision > entry.revision, history.standing())


def _amends(entry: Entry, seat: Seat) -> bool:
    return entry.action == "amend" and any(move.seat == seat.id for move in entry.moves)


def _blame(history: History, seat: Seat, entry: Entry, change: Change) -> NoReturn:
    def depends(other: Change) -> bool:
        if other.piece == change.piece:
            return not change.field or other.field in ("", change.field)
        return not change.field and mentions(other.after, change.piece)

    for later in _since(history, entry):
        in_the_way = later.moves and later.origin != entry.origin
        if in_the_way and any(map(depends, later.changes)) and (seen := later.seen_by(seat)):
            raise Refused(
                f"A later action depends on this one. First undo “{seen.lines[0].text:.80}” "
                f"(entry {later.revision} by {later.by})."
            )
    raise Refused("The table has moved on since then. The GM can override the result instead.")
