"""Commands that reach a table together, played one after another and saved in one commit."""

import logging
from collections.abc import Iterator
from itertools import chain

from holotable.engine import referee
from holotable.engine.forms import Values
from holotable.engine.log import Entry
from holotable.engine.pieces import Refused
from holotable.engine.rulings import Ruling
from holotable.engine.state import State
from holotable.errors import HolotableError
from holotable.tables.database import Write
from holotable.tables.ledger import Ledger

logger = logging.getLogger("holotable")


class Batch:
    """The table as it will be if its `writes` are committed. Until then, nobody else sees it.

    It is the engine's `History` too, so that one of its commands can undo another.
    """

    def __init__(self, ledger: Ledger, state: State) -> None:
        self.state = state
        self.entries: list[Entry] = []
        self.writes: list[Write] = []
        self._ledger = ledger
        self._keys: dict[tuple[str, str | None], int] = {}

    def run(self, seat_id: str, body: Values, key: str | None) -> int | HolotableError:
        """The command's revision, or its refusal."""
        try:
            if key is not None and (revision := self._revision_of(seat_id, key)):
                return revision
            self.add(referee.run(self.state, self, seat_id, body), key)
        except HolotableError as refusal:
            return refusal
        except Exception:
            # A rule works on a draft, so even one that crashes has changed nothing.
            logger.exception("A rule failed, and its command was refused.")
            return Refused(
                "That ran into a bug in holotable, so nothing was changed. The host's terminal "
                "has the details to report; meanwhile the GM can override the result."
            )
        return self.state.revision

    def add(self, ruling: Ruling, key: str | None = None) -> None:
        self.writes += self._ledger.adding(ruling, key)
        entry, self.state = ruling
        self.entries.append(entry)
        self._keys[entry.seat, key] = entry.revision

    def entry(self, revision: int) -> Entry | None:
        unsaved = (entry for entry in self.entries if entry.revision == revision)
        return next(unsaved, None) or self._ledger.entry(revision)

    def standing(self, *, seat: str | None = None, origin: int | None = None) -> Iterator[Entry]:
        undone = {revision for entry in self.entries for revision in entry.undoes}
        unsaved = (
            entry
            for entry in reversed(self.entries)
            if seat in (None, entry.seat) and origin in (None, entry.origin)
        )
        entries = chain(unsaved, self._ledger.standing(seat=seat, origin=origin))
        return (entry for entry in entries if entry.revision not in undone)

    def _revision_of(self, seat_id: str, key: str) -> int | None:
        return self._keys.get((seat_id, key)) or self._ledger.revision_of(seat_id, key)
