"""Moves a second at 50 tables of 5 seats, against boardgame.io in the same run.

Every seat rolls 3d6, waits for its own roll to land, and rolls again; every roll is sent to all
five. One client process drives each server in turn, for 2 s of warming up and 5 s of counting.
holotable has each move on disk first. boardgame.io keeps its games in memory, with undo off.
The API's socket pushes JSON, and the pages' pushes HTML. Memory is the resident size at the end.
It needs Node and npm.
"""

import asyncio
from collections.abc import Iterator
from time import perf_counter

import psutil
import uvloop

from benchmarks.figures import Figure
from benchmarks.load.ours import holotable, seated
from benchmarks.load.peer import PeerSeat, boardgame_io
from benchmarks.load.seats import ApiSeat, PageSeat, Seat, connected, hang_up

TABLES, SEATS = 50, 5


async def back_to_back(pid: int, tables: list[list[Seat]]) -> tuple[float, float, str]:
    """Moves a second, megabytes, and a note of the server's processor time for each move."""
    server, seats = psutil.Process(pid), [seat for table in tables for seat in table]

    def reading() -> tuple[float, float, float]:
        return sum(seat.moves for seat in seats), perf_counter(), sum(server.cpu_times()[:2])

    await connected(tables)
    for seat in seats:
        seat.on_move = lambda seat: seat.roll()
        seat.roll()
    await asyncio.sleep(2)
    before = reading()
    await asyncio.sleep(5)
    moves, seconds, cpu = (now - then for now, then in zip(reading(), before, strict=True))
    megabytes = server.memory_info().rss / 1e6
    hang_up(tables)
    return moves / seconds, megabytes, f"{cpu / moves * 1e6:.0f} µs of CPU a move"


def ours(dialect: type[ApiSeat]) -> tuple[float, float, str]:
    with holotable() as server:
        tables = [seated(server, dialect, SEATS) for _ in range(TABLES)]
        return uvloop.run(back_to_back(server.process.pid, tables))


def theirs() -> tuple[float, float, str]:
    with boardgame_io() as (pid, port):
        tables = [
            [PeerSeat(port, match, player, SEATS) for player in range(SEATS)]
            for match in range(TABLES)
        ]
        return uvloop.run(back_to_back(pid, tables))


def measure() -> Iterator[Figure]:
    peer_rate, peer_memory, note = theirs()
    yield Figure("boardgame.io", peer_rate, "moves/s", note=f"{peer_memory:.0f} MB; {note}")
    rate, memory, note = ours(ApiSeat)
    yield Figure("The API's socket", rate, "moves/s", note=f"{memory:.0f} MB; {note}")
    yield Figure("The API's socket: moves against the peer's", rate / peer_rate, "×", at_least=2)
    yield Figure("The API's socket: memory against the peer's", memory / peer_memory, "×", 0.5)
    rate, memory, note = ours(PageSeat)
    yield Figure("The pages", rate, "moves/s", note=f"{memory:.0f} MB; {note}")
    yield Figure("The pages: moves against the peer's", rate / peer_rate, "×", at_least=1)
