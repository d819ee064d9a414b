"""A whole table in memory, for scripts, tests and forecasts."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from holotable.dice import RandomDice
from holotable.engine import referee, views
from holotable.engine.content import Rules
from holotable.engine.game import Game
from holotable.engine.log import Entry, SeenEntry
from holotable.engine.pieces import Pack
from holotable.engine.rulings import Ruling
from holotable.engine.state import Scene


class Table:
    """Seats are named by id; the GM's is "gm". With a `seed`, the dice repeat from run to run."""

    def __init__(
        self,
        game: Game[Any],
        name: str = "A table",
        *,
        solo: bool = False,
        packs: Sequence[Pack] = (),
        seed: int | None = None,
    ) -> None:
        self.entries: list[Entry] = []
        self.undone: set[int] = set()
        self._seeds = None if seed is None else Random(seed)
        self._keep(referee.open_table(game, name, solo=solo, packs=packs))

    def join(self, name: str) -> str:
        return self._keep(referee.join(self.state, name)).seat

    def do(self, seat: str, action: str, /, **values: object) -> Entry:
        dice = RandomDice(None if self._seeds is None else self._seeds.getrandbits(64))
        return self._keep(referee.run(self.state, self, seat, {"action": action, **values}, dice))

    def form(self, seat: str, action: str, /, **values: object) -> views.Form:
        return views.form(self.state, self, seat, {"action": action, **values})

    def scene(self, seat: str) -> Scene[Rules]:
        return self.state.scene(seat)

    def view(self, seat: str) -> views.View:
        return views.view(self.state, seat)

    def log(self, seat: str) -> list[SeenEntry]:
        reader = self.state.seat(seat)
        seen = (each.seen_by(reader, undone=each.revision in self.undone) for each in self.entries)
        return [entry for entry in seen if entry]

    def entry(self, revision: int) -> Entry | None:
        return self.entries[revision - 1] if 0 < revision <= len(self.entries) else None

    def standing(self, *, seat: str | None = None, origin: int | None = None) -> Iterator[Entry]:
        for entry in reversed(self.entries):
            wanted = seat in (None, entry.seat) and origin in (None, entry.origin)
            if wanted and entry.revision not in self.undone:
                yield entry

    def _keep(self, ruling: Ruling) -> Entry:
        entry, self.state = ruling
        self.entries.append(entry)
        self.undone.update(entry.undoes)
        return entry
