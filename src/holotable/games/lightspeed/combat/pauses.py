"""An attack that waits on someone, whether on foot or in a craft."""

from typing import Self

from holotable.engine.decisions import Decision
from holotable.engine.pieces import Piece, Pieces, Seat


class Pause(Decision, frozen=True, kw_only=True):
    """The attack's numbers and face-down dice are for the GM alone."""

    holds_turn: bool = True

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        if seat.is_gm or not self.controlled_by(seat):
            return super().seen_by(seat, table)
        return self.for_its_owner()

    def for_its_owner(self) -> Self:
        return type(self)(id=self.id, owner=self.owner, prompt=self.prompt)
