"""Log entries: what was done, what each audience was told, and what changed."""

from collections.abc import Iterator
from typing import Any, Literal, Protocol

from msgspec import Struct

from holotable.dice import Throw
from holotable.engine.pieces import EVERYONE, Audience, Seat, widest
from holotable.engine.previews import Tone

Style = Literal["event", "step", "speech", "heading"]


class Die(Struct, frozen=True, array_like=True):
    """A face on show. Its mark is "", "hit", "special", "dropped", "rerolled" or "exploded"."""

    sides: int
    face: int
    mark: str = ""


class Line(Struct, frozen=True, omit_defaults=True):
    """One thing said. The `verdict` is shown large; `facts` repeat the line for scripts."""

    text: str
    style: Style = "event"
    dice: tuple[Die, ...] = ()
    verdict: str = ""
    tone: Tone = "plain"
    facts: dict[str, Any] = {}


class Told(Struct, frozen=True, omit_defaults=True):
    """A line and its audience. Those in `unless` were told a fuller line instead."""

    line: Line
    to: Audience = EVERYONE
    unless: Audience = None

    def reaches(self, seat: Seat) -> bool:
        return seat.among(self.to) and (self.unless is None or not seat.among(self.unless))


class Change(Struct, frozen=True, array_like=True):
    """One field of one piece, as JSON values. With no field, the whole piece comes or goes."""

    piece: str
    field: str
    before: Any
    after: Any


class Move(Struct, frozen=True, omit_defaults=True):
    """An action as it was taken: enough to take it again with the same dice.

    If it answered a decision, `concerns` are the ids in that decision.
    """

    action: str
    on: str
    values: dict[str, Any] = {}
    throws: tuple[Throw, ...] = ()
    physical: bool = False
    override: str = ""
    seat: str = ""
    concerns: tuple[str, ...] = ()


class Entry(Struct, frozen=True, omit_defaults=True):
    """All that one command did.

    An action that stops for decisions spans several entries, which share the first one's revision
    as their `origin`. An entry without moves, such as a seat joining, cannot be undone.
    """

    revision: int
    origin: int
    seat: str
    by: str
    action: str
    told: tuple[Told, ...] = ()
    moves: tuple[Move, ...] = ()
    changes: tuple[Change, ...] = ()
    undoes: tuple[int, ...] = ()

    @property
    def audience(self) -> Audience:
        return widest(*(told.to for told in self.told))

    def seen_by(self, seat: Seat, *, undone: bool = False) -> "SeenEntry | None":
        heard = [told for told in self.told if told.reaches(seat)]
        if not heard:
            return None
        return SeenEntry(
            revision=self.revision,
            seat=self.seat,
            by=self.by,
            action=self.action,
            lines=tuple(told.line for told in heard),
            secret=all(told.to is not EVERYONE for told in heard),
            physical=any(move.physical for move in self.moves),
            undoable=bool(self.moves) and not undone,
            amendable=seat.is_gm and not undone and any(told.line.dice for told in heard),
            undone=undone,
            undoes=self.undoes,
        )


class SeenEntry(Struct, frozen=True):
    """As much of an entry as one seat may know."""

    revision: int
    seat: str
    by: str
    action: str
    lines: tuple[Line, ...]
    secret: bool
    physical: bool
    undoable: bool
    amendable: bool
    undone: bool
    undoes: tuple[int, ...]


class History(Protocol):
    """The log so far, wherever it is kept."""

    def entry(self, revision: int) -> Entry | None: ...

    def standing(self, *, seat: str | None = None, origin: int | None = None) -> Iterator[Entry]:
        """Entries that have not been undone, newest first: all, one seat's, or one action's."""
