"""A table in play. Whatever it holds in memory, and tells its watchers, is already on disk."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from itertools import islice, starmap, takewhile
from typing import Any, TypeVar

from holotable.engine import referee
from holotable.engine.forms import Values
from holotable.engine.game import Game
from holotable.engine.log import Entry, SeenEntry
from holotable.engine.parts.packing import AddPack
from holotable.engine.pieces import TV, Refused, Seat
from holotable.errors import HolotableError
from holotable.tables.batches import Batch
from holotable.tables.database import Database, Write, write
from holotable.tables.errors import Denied, Missing, TooMuch
from holotable.tables.keys import digest, new_invite, new_token
from holotable.tables.ledger import Ledger

T = TypeVar("T")

MOST_WATCHERS = 50
"""For each seat."""

_RECENT = 32


class LiveTable:
    def __init__(self, database: Database, table_id: str, game: Game[Any], invite: str) -> None:
        self.id = table_id
        self.invite = invite
        self.history = Ledger(database, table_id)
        self.state = self.history.state(game)
        self._database = database
        self._deleted = False
        self._turn = asyncio.Lock()
        self._waiting: list[tuple[str, Values, str | None]] = []
        self._next_batch: asyncio.Task[list[int | HolotableError]] | None = None
        self._recent: deque[Entry] = deque(maxlen=_RECENT)
        self._watchers: dict[Callable[[], None], str] = {}
        self._seat_ids: dict[bytes, str] = dict(
            database.read("SELECT digest, seat FROM tokens WHERE table_id = ?", table_id)
        )

    def seat_of(self, token_digest: bytes) -> Seat:
        self._require_open()
        if (seat_id := self._seat_ids.get(token_digest)) is None:
            raise Denied("This token opens no seat here. Ask the GM for your seat's link.")
        try:
            return self.state.seat(seat_id)
        except Refused as refusal:
            raise Denied(str(refusal)) from None

    def log(
        self, seat_id: str, before: int | None = None, after: int = 0, limit: int = 50
    ) -> list[SeenEntry]:
        """The latest entries between two revisions that a seat may see, oldest first."""
        seat = self.state.seat(seat_id)
        end = self.state.revision + 1
        entries = self._newest_first(end if before is None else min(before, end), after)
        seen = (entry.seen_by(seat, undone=undone) for entry, undone in entries)
        return list(islice(filter(None, seen), limit))[::-1]

    @property
    def online(self) -> set[str]:
        return set(self._watchers.values()) - {TV.id}

    @contextmanager
    def watched(self, seat_id: str, wake: Callable[[], None]) -> Iterator[None]:
        """Count a seat as online, and call `wake` whenever anything may have changed."""
        if sum(each == seat_id for each in self._watchers.values()) >= MOST_WATCHERS:
            raise TooMuch(f"This seat is open in {MOST_WATCHERS} places already. Close some.")
        self._watchers[wake] = seat_id
        self.wake_watchers()
        try:
            yield
        finally:
            del self._watchers[wake]
            self.wake_watchers()

    def wake_watchers(self) -> None:
        for wake in self._watchers:
            wake()

    async def run(self, seat_id: str, body: Values, key: str | None = None) -> int:
        """Carry out a command, unless this seat's `key` already has. Gives its revision."""
        self._next_batch = self._next_batch or asyncio.create_task(self._run_waiting())
        place = len(self._waiting)
        self._waiting.append((seat_id, body, key))
        outcome = (await asyncio.shield(self._next_batch))[place]
        if isinstance(outcome, HolotableError):
            raise outcome
        return outcome

    async def join(self, name: str) -> str:
        """Seat a newcomer, and give their token."""

        async def step() -> str:
            ruling, token = referee.join(self.state, name), new_token()
            batch, seat_id = Batch(self.history, self.state), ruling.entry.seat
            batch.add(ruling)
            await self._keep(batch, self._granting(token, seat_id))
            self._seat_ids[digest(token)] = seat_id
            return token

        return await self._in_turn(step)

    async def issue(self, seat_id: str) -> str:
        """A token for one more of a seat's devices."""
        return await self._in_turn(lambda: self._grant(seat_id, alone=False))

    async def reissue(self, seat_id: str) -> str:
        """A token that replaces all of a seat's others."""
        return await self._in_turn(lambda: self._grant(seat_id, alone=True))

    async def change_invite(self) -> str:
        async def step() -> str:
            invite = new_invite()
            await self._database.commit(self._setting("invite", invite))
            self.invite = invite
            self.wake_watchers()
            return invite

        return await self._in_turn(step)

    async def close(self) -> None:
        """Mark the table as deleted, and turn its watchers away."""

        async def step() -> None:
            await self._database.commit(self._setting("deleted", True))
            self._deleted = True
            self.wake_watchers()

        await self._in_turn(step)

    async def _in_turn(self, step: Callable[[], Coroutine[None, None, T]]) -> T:
        """One change at a time, seen through to its end even if its caller goes away."""

        async def when_free() -> T:
            async with self._turn:
                self._require_open()
                return await step()

        return await asyncio.shield(when_free())

    async def _run_waiting(self) -> list[int | HolotableError]:
        async with self._turn:
            commands, self._waiting, self._next_batch = self._waiting, [], None
            self._require_open()
            batch = Batch(self.history, self.state)
            runs = starmap(batch.run, commands)
            # Building the rules from a large pack takes a second, which no other table should wait.
            slow = self.state.setup.packs or any(_adds_a_pack(body) for _, body, _ in commands)
            outcomes = await asyncio.to_thread(list, runs) if slow else list(runs)
            if batch.entries:
                await self._keep(batch)
            return outcomes

    async def _keep(self, batch: Batch, *writes: Write) -> None:
        if (name := batch.state.setup.name) != self.state.setup.name:
            writes += (self._setting("name", name),)
        await self._database.commit(*batch.writes, *writes)
        self.state = batch.state
        self._recent.extendleft(batch.entries)
        self.wake_watchers()

    async def _grant(self, seat_id: str, *, alone: bool) -> str:
        if seat_id != TV.id and self.state.get(Seat, seat_id) is None:
            raise Refused("There is no such seat at this table. Choose one that it lists.")
        token = new_token()
        revoking = write("DELETE FROM tokens WHERE table_id = ? AND seat = ?", self.id, seat_id)
        await self._database.commit(*([revoking] if alone else []), self._granting(token, seat_id))
        if alone:
            self._seat_ids = {key: seat for key, seat in self._seat_ids.items() if seat != seat_id}
            self.wake_watchers()
        self._seat_ids[digest(token)] = seat_id
        return token

    def _granting(self, token: str, seat_id: str) -> Write:
        return write("INSERT INTO tokens VALUES (?, ?, ?)", self.id, digest(token), seat_id)

    def _setting(self, column: str, value: object) -> Write:
        return write(f"UPDATE tables SET {column} = ? WHERE id = ?", value, self.id)

    def _require_open(self) -> None:
        if self._deleted:
            raise Missing("This table has been deleted. The host can restore it.")

    def _newest_first(self, before: int, after: int) -> Iterator[tuple[Entry, bool]]:
        """From memory for as long as that lasts, and then from the database."""
        undone: set[int] = set()
        for entry in self._recent:
            if entry.revision <= after:
                return
            undone.update(entry.undoes)
            if entry.revision < before:
                before = entry.revision
                yield entry, entry.revision in undone
        if before > after + 1:
            yield from takewhile(lambda each: each[0].revision > after, self.history.before(before))


def _adds_a_pack(body: Values) -> bool:
    return str(body.get("action")).casefold() == AddPack.command()
