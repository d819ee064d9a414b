"""A table as one JSON file: the whole campaign for a GM, and what they may see for anyone else."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable

import msgspec

from holotable.engine.log import Entry, SeenEntry
from holotable.engine.pieces import Seat
from holotable.lab.journal import journal
from holotable.tables.live import LiveTable

FORMAT = 1


async def export(table: LiveTable, seat: Seat) -> bytes:
    """Each piece and each entry has a line to itself, so the file can be read and compared."""
    state = table.state
    if seat.is_gm:
        pieces = state.pieces
        log = [msgspec.json.encode(entry) async for entry, _ in _newest_first(table)]
    else:
        pieces = state.scene(seat.id).pieces
        log = [msgspec.json.encode(entry) async for entry in _seen(table, seat)]
    heading = {
        "format": FORMAT,
        "holds": "campaign" if seat.is_gm else "view",
        "game": state.game.id,
        "name": state.setup.name,
        "revision": state.revision,
    }
    return b'%s,\n"pieces": %s,\n"log": %s}\n' % (
        msgspec.json.format(msgspec.json.encode(heading), indent=0).removesuffix(b"}"),
        _one_a_line(map(msgspec.json.encode, pieces.values())),
        _one_a_line(reversed(log)),
    )


async def story(table: LiveTable, seat: Seat) -> bytes:
    """The log as this seat has read it, in Markdown."""
    entries = [entry async for entry in _seen(table, seat)]
    return (await asyncio.to_thread(journal, table.state.setup.name, entries[::-1])).encode()


def file_name(table: LiveTable, suffix: str, title: str = "") -> str:
    """The title or the table's name, less whatever a file system or a header might take amiss."""
    name = re.sub("['’]", "", title or table.state.setup.name)
    words = "".join(each if each.isalnum() else " " for each in name).split()
    return f"{'-'.join(words).lower()[:50] or 'table'}{suffix}"


async def _seen(table: LiveTable, seat: Seat) -> AsyncIterator[SeenEntry]:
    async for entry, undone in _newest_first(table):
        if seen := entry.seen_by(seat, undone=undone):
            yield seen


async def _newest_first(table: LiveTable) -> AsyncIterator[tuple[Entry, bool]]:
    """The log as it stands now, with pauses in which play goes on."""
    for entry, undone in table.history.before(table.state.revision + 1):
        yield entry, undone
        if entry.revision % 200 == 0:
            await asyncio.sleep(0)


def _one_a_line(items: Iterable[bytes]) -> bytes:
    return b"[\n%s\n]" % b",\n".join(items)
