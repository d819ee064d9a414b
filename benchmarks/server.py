"""How soon the server is up, and how long a command takes to reach a table of six.

Start-up is the median of five, from launching the process to holding the front page. A trip runs
from sending a roll until the last of six sockets on loopback has it, the commit to disk included.
"""

from collections.abc import Iterator
from statistics import median

import uvloop

from benchmarks.figures import Figure, milliseconds, percentile
from benchmarks.load.ours import holotable, seated
from benchmarks.load.seats import ApiSeat, PageSeat, Seat, connected, hang_up, trip


async def trips(seats: list[Seat]) -> list[float]:
    await connected([seats])
    times = [await trip(seats, number) for number in range(1000)]
    hang_up([seats])
    return times


def measure() -> Iterator[Figure]:
    with holotable() as server:

        def start() -> float:
            server.kill()
            return milliseconds(lambda: server.start().request("GET", "/").raise_for_status())

        for name, dialect in (("API sockets", ApiSeat), ("pages", PageSeat)):
            times = uvloop.run(trips(seated(server, dialect, 6)))
            note = f"median {median(times):.2f} ms"
            yield Figure(f"A roll to six {name}, p99", percentile(times, 99), "ms", 20, note=note)
        yield Figure("Start to a served page", median(start() for _ in range(5)), "ms", 1000)
