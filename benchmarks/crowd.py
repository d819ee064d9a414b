"""500 tables with six pages open at each, and a roll at every table every 5 seconds.

The rolls are spread evenly over 15 s, and none waits for another. Each is timed from being sent
until the last of its table's six pages has the HTML. Every player has a character.
"""

import asyncio
from collections.abc import Iterator
from statistics import median

import psutil
import uvloop

from benchmarks.figures import Figure, percentile
from benchmarks.load.ours import holotable, seated
from benchmarks.load.seats import PageSeat, Seat, connected, hang_up, trip
from holotable.web.serving import allow_many_sockets

TABLES, SEATS = 500, 6
SECONDS_APART, ROUNDS = 5, 3


async def evening(pid: int, tables: list[list[Seat]]) -> tuple[list[float], float]:
    """Each roll's milliseconds, and the server's megabytes at the end."""

    async def play(place: int, number: int) -> float:
        await asyncio.sleep(1 + (number + place / TABLES) * SECONDS_APART)
        return await trip(tables[place], number)

    await connected(tables)
    rolls = (play(place, number) for number in range(ROUNDS) for place in range(TABLES))
    times = await asyncio.gather(*rolls)
    megabytes = psutil.Process(pid).memory_info().rss / 1e6
    hang_up(tables)
    return times, megabytes


def measure() -> Iterator[Figure]:
    allow_many_sockets()
    with holotable() as server:
        tables = [seated(server, PageSeat, SEATS) for _ in range(TABLES)]
        times, megabytes = uvloop.run(evening(server.process.pid, tables))
    note = f"median {median(times):.1f} ms"
    yield Figure("A roll among 3,000 open pages, p99", percentile(times, 99), "ms", 50, note=note)
    yield Figure("Memory with 3,000 open pages", megabytes, "MB", at_most=500)
