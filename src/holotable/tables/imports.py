"""Reading a campaign's export. It is checked by replaying it, before anything is kept."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from holotable.engine import views
from holotable.engine.changes import revive
from holotable.engine.log import Entry
from holotable.engine.pieces import GM, TV, Seat
from holotable.engine.play import MOST_PIECES
from holotable.engine.rulings import Ruling
from holotable.engine.state import State
from holotable.errors import HolotableError
from holotable.lab.solo import playable
from holotable.tables.documents import read_json, read_shallow_json
from holotable.tables.errors import TooLarge
from holotable.tables.exports import FORMAT

LARGEST_EXPORT = 500_000_000

_EXPECTED = "a campaign exported from holotable"


class Heading(Struct):
    format: int


class Export(Struct):
    """The parts stay unread until their turn, so a long log is never in memory twice over."""

    holds: Literal["campaign", "view"]
    game: str
    pieces: list[Raw]
    log: list[Raw]


def replayed(raw: bytes) -> Iterator[Ruling]:
    """Each entry and the state after it. Nothing may be kept unless this runs to its end."""
    export = _read(raw)
    state = State(playable(export.game))
    for number, line in enumerate(export.log, 1):
        entry = read_shallow_json(bytes(line), Entry, f"a log entry (number {number})")
        state = _after(state, entry)
        yield Ruling(entry, state)
    _check_ending(state, export)


def _read(raw: bytes) -> Export:
    if len(raw) > LARGEST_EXPORT:
        raise TooLarge(LARGEST_EXPORT)
    if (version := read_json(raw, Heading, _EXPECTED).format) > FORMAT:
        raise HolotableError(
            f"This file is from a newer holotable, in format {version}; this one reads format "
            f"{FORMAT}. Upgrade holotable, then import it again."
        )
    export = read_json(raw, Export, _EXPECTED)
    if export.holds != "campaign":
        raise HolotableError(
            "This is a player's export, which holds only what they could see. Import the GM's."
        )
    return export


def _after(state: State, entry: Entry) -> State:
    number = state.revision + 1
    earlier = range(1, number)
    in_order = entry.revision == number and (entry.origin == number or entry.origin in earlier)
    if not in_order or not all(undone in earlier for undone in entry.undoes):
        raise _altered(f"entry {number} is missing or out of order")
    try:
        state = state.after(entry)
    except (msgspec.ValidationError, KeyError, AttributeError) as error:
        raise _altered(f"entry {number} does not fit {state.game.id} ({error!s:.200})") from None
    if len(state.pieces) > MOST_PIECES:
        raise _altered(f"entry {number} leaves more than {MOST_PIECES:,} pieces on the table")
    return state


def _check_ending(state: State, export: Export) -> None:
    """The log must lead to the pieces that the file lists, and every seat must be able to look."""
    listed = [read_shallow_json(bytes(each), dict[str, Any], "a piece") for each in export.pieces]
    try:
        pieces = [revive(fields, state.game.kinds) for fields in listed]
    except msgspec.ValidationError as error:
        raise _altered(f"a piece does not fit {state.game.id} ({error!s:.200})") from None
    if {piece.id: piece for piece in pieces} != state.pieces:
        raise _altered("its log does not lead to its pieces")
    if (gm := state.get(Seat, GM.id)) is None or not gm.is_gm:
        raise _altered("it has no GM's seat")
    try:
        for seat in (*state.all(Seat), TV):
            views.view(state, seat.id)
    except Exception as error:
        raise _altered(f"its table cannot be shown ({error!s:.200})") from error


def _altered(problem: str) -> HolotableError:
    return HolotableError(
        f"This export has been damaged or edited: {problem}. Export the campaign again."
    )
