"""A table at one revision, and the part of it that each seat may see."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from holotable.engine.changes import applied
from holotable.engine.characters import Figure
from holotable.engine.content import Rules
from holotable.engine.log import Entry
from holotable.engine.pieces import TV, Piece, Pieces, Refused, Seat

if TYPE_CHECKING:
    from holotable.engine.game import Game

R_co = TypeVar("R_co", bound=Rules, covariant=True)


class Scene(Pieces, Generic[R_co]):
    """The table as one seat knows it.

    Offers, odds and sheets are worked out from a scene. It does not hold the secrets, so they
    cannot leak.
    """

    def __init__(
        self, game: Game[Any], rules: R_co, seat: Seat, pieces: Mapping[str, Piece]
    ) -> None:
        super().__init__(pieces)
        self.game = game
        self.rules = rules
        self.seat = seat

    def as_seen_by(self, seat: Seat) -> Scene[R_co]:
        seen = (piece.seen_by(seat, self) for piece in self.pieces.values())
        pieces = {piece.id: piece for piece in seen if piece is not None}
        # To this seat a hidden character is as good as gone, so nothing may refer to it.
        for hidden in (each for each in self.all(Figure) if each.id not in pieces):
            left = (piece.without(hidden.id) for piece in pieces.values())
            pieces = {piece.id: piece for piece in left if piece is not None}
        return Scene(self.game, self.rules, seat, pieces)


class State(Pieces):
    """The whole truth. It never changes: each entry leads to a new one."""

    def __init__(
        self, game: Game[Any], revision: int = 0, pieces: Mapping[str, Piece] | None = None
    ) -> None:
        super().__init__(pieces or {})
        self.game = game
        self.revision = revision
        self._rules: Rules | None = None
        self._scenes: dict[str, Scene[Rules]] = {}

    @property
    def rules(self) -> Rules:
        if self._rules is None:
            self._rules = self.game.rules(self.setup.packs, self.setup.options)
        return self._rules

    def after(self, entry: Entry) -> State:
        state = State(self.game, entry.revision, self.pieces)
        if entry.changes:
            state.pieces = applied(self.pieces, entry.changes, self.game.kinds)
        else:
            state._scenes = self._scenes
        if state.pieces.get("table") is self.pieces.get("table"):
            state._rules = self._rules
        return state

    def seat(self, seat_id: str) -> Seat:
        if (seat := TV if seat_id == TV.id else self.get(Seat, seat_id)) is None:
            raise Refused("This seat is no longer at the table. Ask the GM for a new invite.")
        return seat

    def scene(self, seat_id: str) -> Scene[Rules]:
        """That seat's scene: the very same object for as long as no piece changes."""
        if seat_id not in self._scenes:
            seat = self.seat(seat_id)
            whole = Scene(self.game, self.rules, seat, self.pieces)
            self._scenes[seat_id] = whole.as_seen_by(seat)
        return self._scenes[seat_id]
