"""An action is declared once: its parameters, when it is on offer, its odds and its rule."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar, get_args

from msgspec import Struct

from holotable.engine.controls import Control
from holotable.engine.decisions import Decision
from holotable.engine.forms import Filled, Values, fill, values_of
from holotable.engine.pieces import Piece, Refused
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.sheets import Tap
from holotable.engine.state import Scene

Subject = TypeVar("Subject", bound=Piece)


class Offer(Struct, frozen=True):
    """An action as it stands open to a seat, or with `barred`, the rule that stops it for now.

    A `primary` offer is what this seat most likely wants next; others are listed under `group`.
    An `unlisted` one gets no button, since a sheet or the page's own furniture leads to it.
    """

    label: str
    controls: Sequence[Control] = ()
    hint: str = ""
    barred: str = ""
    group: str = ""
    primary: bool = False
    unlisted: bool = False


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Action(Struct, Generic[Subject], frozen=True, tag=_snake_case, tag_field="action"):
    """Something that a seat does with a piece that it controls: its subject.

    `Action[Seat]` is done by the seat itself, and an action on a decision answers it. Every field
    has a default, and can be set only through a control in the offer.
    """

    gm_only: ClassVar[bool] = False
    rolls: ClassVar[bool] = False

    def offer(self, scene: Scene[Any], subject: Subject, /) -> Offer | None:
        """The form for this draft, which may still be blank; `None` if it does not apply."""
        raise NotImplementedError

    def preview(self, scene: Scene[Any], subject: Subject, /) -> Preview:
        return Preview()

    def play(self, play: Play[Any], subject: Subject, /) -> None:
        raise NotImplementedError

    @classmethod
    def command(cls) -> str:
        """Its name in commands."""
        return str(cls.__struct_config__.tag)

    @classmethod
    def tap(cls, *, on: str = "", at_once: bool = False, **values: object) -> Tap:
        return Tap(cls.command(), values, on, at_once)


AnyAction = Action[Any]


@cache
def subject_kind(action: type[AnyAction]) -> type[Piece]:
    """The `X` of `Action[X]`."""
    bases = (base for cls in action.__mro__ for base in vars(cls).get("__orig_bases__", ()))
    return next(arg for base in bases for arg in get_args(base) if isinstance(arg, type))


def subjects(scene: Scene[Any], action: type[AnyAction]) -> Iterator[Piece]:
    """The pieces with which this seat could take the action."""
    if scene.seat.is_gm or not action.gm_only:
        pieces = scene.all(subject_kind(action))
        yield from (piece for piece in pieces if piece.controlled_by(scene.seat))


def fill_offer(
    scene: Scene[Any], action: type[AnyAction], subject: Piece, given: Values, *, boldly: bool
) -> tuple[Offer, Filled[AnyAction]]:
    """Read the given values through the action's offer."""
    offers = []

    def controls_of(draft: AnyAction) -> Sequence[Control]:
        if (offer := draft.offer(scene, subject)) is None:
            raise Refused(f"“{action.command()}” is not open to {subject.title} just now.")
        offers.append(offer)
        return offer.controls

    filled = fill(action, controls_of, given, boldly=boldly)
    return offers[-1], filled


def take(
    play: Play[Any], scene: Scene[Any], action: type[AnyAction], subject: Piece, given: Values
) -> dict[str, object]:
    """Check an action against its offer in the seat's scene, and play it. Gives its values."""
    offer, filled = fill_offer(scene, action, subject, given, boldly=False)
    subject = play.need(type(subject), subject.id)
    outer, play.audience = play.audience, subject.known_to
    play.require(not offer.barred, offer.barred)
    draft = filled.complete(given)
    for _, breach in filled.breaches():
        play.require(False, breach)
    if play.override:
        play.tell(f"{scene.seat.name} overrides the rules: {play.override}", style="step")
    if isinstance(subject, Decision):
        subject.close(play)
    draft.play(play, subject)
    play.audience = outer
    return filled.values


def perform(play: Play[Any], action: AnyAction, subject: Piece) -> None:
    """Take one action from within another, with every check that a command would meet."""
    given = {name: value for name, value in values_of(action).items() if value != ""}
    take(play, play.as_seen_by(play.seat), type(action), subject, given)
    play.game.keep_up(play)
