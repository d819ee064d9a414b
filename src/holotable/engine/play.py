"""One command in the course of being carried out."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.content import Rules
from holotable.engine.log import Die, Line, Style, Told
from holotable.engine.pieces import EVERYONE, GM_ONLY, Audience, P, Piece, Refused, Seat, narrowest
from holotable.engine.previews import Tone
from holotable.engine.state import Scene, State

R_co = TypeVar("R_co", bound=Rules, covariant=True)

MOST_PIECES = 1_000


class Play(Scene[R_co]):
    """A draft of the whole table, secrets included, which a rule changes and narrates.

    Nothing counts until the rule returns, so a refusal at any point leaves no trace.

    `dice` are the actor's, and may be faces typed from real dice (`physical`). `table_dice` are
    for whatever the actor would not pick up and throw. No line reaches anyone outside `audience`.
    """

    def __init__(self, state: State, rules: R_co, seat: Seat, dice: Dice) -> None:
        self._draft = dict(state.pieces)
        super().__init__(state.game, rules, seat, self._draft)
        self.revision = self.origin = state.revision + 1
        self.dice = self.table_dice = dice
        self.physical = False
        self.override = ""
        self.audience = EVERYONE
        self.told: list[Told] = []
        self._made = 0
        self._shown: dict[int, int] = {}

    def put(self, piece: P) -> P:
        """Place a piece, or replace the one with its id. One without an id is given its own."""
        if not piece.id:
            self._made += 1
            piece = replace(piece, id=f"#{self.revision}.{self._made}")
        self._draft[piece.id] = piece
        if len(self._draft) > MOST_PIECES:
            raise Refused(f"A table holds {MOST_PIECES:,} characters and notes. Remove some first.")
        return piece

    def change(self, piece: P, **fields: object) -> P:
        """Set fields on the piece as it now stands, which may be newer than the one given."""
        return self.put(replace(self.need(type(piece), piece.id), **fields))

    def remove(self, piece: Piece) -> None:
        """Take a piece away, along with whatever cannot go on without it."""
        if self._draft.pop(piece.id, None) is None:
            return
        for other_id in list(self._draft):
            if (other := self._draft.get(other_id)) is None:
                continue
            if (left := other.without(piece.id)) is None:
                self.remove(other)
            else:
                self._draft[other_id] = left

    def tell(
        self,
        text: str,
        *,
        style: Style = "event",
        dice: Iterable[Die] = (),
        verdict: str = "",
        tone: Tone = "plain",
        about: Iterable[Piece] = (),
        numbers_of: Iterable[Piece] = (),
        otherwise: str = "",
        to: Audience = EVERYONE,
        facts: dict[str, Any] | None = None,
    ) -> None:
        """Add a line to the log.

        It reaches only those who know of everything it is `about`, and who may know the numbers of
        everything in `numbers_of`. Those who fail only the second test hear `otherwise`, with the
        same dice and verdict.
        """
        line = Line(text, style, tuple(dice), verdict, tone, facts or {})
        counted = tuple(numbers_of)
        aware = narrowest(self.audience, to, *(piece.known_to for piece in (*about, *counted)))
        informed = narrowest(aware, *(piece.open_to for piece in counted))
        self.told.append(Told(line, informed))
        if otherwise and informed != aware:
            self.told.append(Told(replace(line, text=otherwise, facts={}), aware, informed))

    def thrown(
        self, mark: Callable[[int], str] = lambda face: "", *, label: str | None = None
    ) -> tuple[Die, ...]:
        """The faces thrown since last asked, for a line to show; with `label`, just those."""
        faces: list[Die] = []
        for source in (self.dice, self.table_dice):
            for throw in source.throws[self._shown.get(id(source), 0) :]:
                if label in (None, throw.label):
                    faces += (Die(throw.sides, face, mark(face)) for face in throw.faces)
            self._shown[id(source)] = len(source.throws)
        return tuple(faces)

    def throw_with(self, dice: Dice, table_dice: Dice, *, physical: bool) -> None:
        self.dice, self.table_dice, self.physical = dice, table_dice, physical
        self._shown.clear()

    def require(self, allowed: object, rule: str) -> None:
        """Enforce a rule, unless the GM overrides it; the log then says so."""
        if allowed:
            return
        if not self.override:
            raise Breach(rule)
        # The rule's own words may quote a concealed number.
        self.tell(f"The rule set aside: {rule}", style="step", to=GM_ONLY)


class Breach(Refused):
    """A refusal that the GM can override."""
