"""A command as it arrives: an action's name and values, inside a small envelope."""

from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from holotable.engine.actions import AnyAction, subjects
from holotable.engine.forms import Values
from holotable.engine.names import folded
from holotable.engine.pieces import Piece, Refused
from holotable.engine.state import Scene
from holotable.errors import unknown

Revision = Annotated[int, Meta(ge=1, le=2**53)]


class Command(Struct, frozen=True):
    """`on` names the piece that acts, and `dice` are faces read from real dice.

    `override` is the GM's reason for setting a rule aside. `revision` is for undo and amend.
    """

    action: Annotated[str, Meta(max_length=100)]
    on: Annotated[str, Meta(max_length=200)] = ""
    dice: list[int] | None = None
    override: Annotated[str, Meta(max_length=200)] = ""
    revision: Revision | None = None
    values: dict[str, Any] = {}

    @classmethod
    def read(cls, body: Values) -> Self:
        """From one flat object, in which whatever is not the envelope's is the action's."""
        envelope = {name: body[name] for name in _ENVELOPE if body.get(name) is not None}
        envelope["values"] = {name: body[name] for name in body if name not in _ENVELOPE}
        try:
            return msgspec.convert(envelope, cls)
        except msgspec.ValidationError as error:
            example = '{"action": "roll", "expression": "2d6", "dice": [3, 5]}'
            raise Refused(f"This is not a command: {error}. One looks like {example}.") from None

    def resolve(self, scene: Scene[Any]) -> tuple[type[AnyAction], Piece]:
        """The action meant, and the piece that takes it."""
        actions = scene.game.actions
        if (action := actions.get(self.action.casefold())) is None:
            raise Refused(unknown("action", self.action, [*actions, "undo", "amend"]))
        if action.gm_only and not scene.seat.is_gm:
            raise Refused(f"Only the GM can use “{self.action}”. Ask them to.")
        pieces = list(subjects(scene, action))
        if self.on:
            named = [piece for piece in pieces if piece.id == self.on]
            pieces = named or [each for each in pieces if folded(each.title) == folded(self.on)]
        if len(pieces) > 1:
            offers = [(piece, action().offer(scene, piece)) for piece in pieces]
            allowed = [piece for piece, offer in offers if offer and not offer.barred]
            pieces = allowed or [piece for piece, offer in offers if offer]
        if not pieces:
            raise Refused(
                f"“{self.action}” is not open to you just now. It may have been settled already, "
                "or need a character of your own."
            )
        if len(pieces) > 1:
            titles = ", ".join(piece.title for piece in pieces[:12])
            raise Refused(f"Say who does this, with “on”: one of {titles}.")
        return action, pieces[0]


_ENVELOPE = ("action", "on", "dice", "override", "revision")
