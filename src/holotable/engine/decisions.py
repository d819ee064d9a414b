"""A rule that needs someone's choice midway stops, and leaves a decision on the table."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from holotable.engine.changes import ids_within, mentions
from holotable.engine.pieces import EVERYONE, Audience, Piece, Pieces, Seat
from holotable.engine.play import Play


class Waiting(Piece, frozen=True, kw_only=True):
    """A decision as onlookers see it. Its `owner` decides; with none, the GM does."""

    prompt: str
    holds_turn: bool = False

    @property
    def title(self) -> str:
        return self.prompt


class Decision(Waiting, frozen=True, kw_only=True):
    """A pending choice, answered by any action that has it as its subject.

    Whoever decides sees every field, as do onlookers if it is `public`, so keep ids in it rather
    than concealed numbers. One that `continues` the action that raised it is undone and amended
    together with that action.
    """

    origin: int = 0
    audience: Audience = EVERYONE

    continues: ClassVar[bool] = True

    def ask(self, play: Play[Any]) -> Self:
        return play.put(replace(self, origin=play.origin, audience=play.audience))

    def skip(self, play: Play[Any]) -> None:
        """Carry on as if the most neutral answer had been given."""

    def close(self, play: Play[Any]) -> None:
        play.remove(self)
        if self.continues:
            play.origin = self.origin

    @property
    def concerns(self) -> tuple[str, ...]:
        """The ids of the pieces that it is about."""
        return ids_within(replace(self, id="", owner="", audience=EVERYONE))

    @property
    def known_to(self) -> Audience:
        return self.audience

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        if self.controlled_by(seat) or (self.public and seat.among(self.audience)):
            return self
        if seat.among(self.audience):
            return Waiting(
                id=self.id, owner=self.owner, prompt=self.prompt, holds_turn=self.holds_turn
            )
        return None

    def without(self, gone: str) -> Self | None:
        if gone == self.owner:
            return replace(self, owner="")
        return None if mentions(replace(self, audience=EVERYONE), gone) else self
