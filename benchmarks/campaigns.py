"""Long campaigns: export, import, opening, a command's cost, and leaving memory when idle.

The log is a Lightspeed table's, in which talk, rolls and changes to a character repeat in turn.
Export and import go through a real server's API on loopback. The rest is timed inside one process,
on that server's database. Opening includes a first view and a page of the log, after as many
entries since the last snapshot as there can be. A command's cost is the median of 199 rolls, each
committed to disk.
"""

import asyncio
from collections.abc import Iterator
from itertools import cycle
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from benchmarks.figures import Figure, milliseconds
from benchmarks.load.ours import holotable
from holotable.engine import views
from holotable.engine.characters import Character
from holotable.engine.table import Table
from holotable.lab.solo import playable
from holotable.tables.folder import Folder
from holotable.tables.ledger import SNAPSHOT_EVERY
from holotable.tables.shelf import Tables
from tests.campaigns import export_of
from tests.servers import ServerProcess


def campaign(length: int) -> bytes:
    table = Table(playable("lightspeed"), seed=1)
    for name in ("Ann", "Bo", "Cy"):
        table.do(seat := table.join(name), "random_character")
    opening, hero = list(table.entries), table.state.all(Character)[0]
    number, value = next(iter(hero.numbers().items()))
    evening = [
        table.do(seat, "say", text="We come in low over the ridge, with the engines cut."),
        table.do("gm", "override", on=hero.id, number=number, value=value - 1),
        table.do(seat, "roll", expression="3d6+11 to hit"),
        table.do("gm", "override", on=hero.id, number=number, value=value),
    ]
    revisions = range(len(opening) + 1, length + 1)
    log = [replace(each, revision=at, origin=at) for at, each in zip(revisions, cycle(evening))]
    for entry in log[-len(evening) :]:
        table.state = table.state.after(entry)
    table.entries = opening + log
    return export_of(table)


def carried(server: ServerProcess, length: int) -> tuple[str, float, float, int]:
    """A new table's id, the milliseconds to import and to export it, and the file's size."""
    file, start = campaign(length), perf_counter()
    gm = server.seat(server.host.post("/api/tables/import", content=file))
    inward = (perf_counter() - start) * 1000
    return gm.table, inward, milliseconds(lambda: gm.get("/export").raise_for_status()), len(file)


async def command_cost(tables: Tables, table_id: str) -> float:
    table, times = tables.get(table_id), []
    for key in range(SNAPSHOT_EVERY - 1):
        start = perf_counter()
        await table.run("gm", {"action": "roll", "expression": "3d6"}, str(key))
        times.append((perf_counter() - start) * 1000)
    return median(times)


def measure() -> Iterator[Figure]:
    with holotable() as server:
        short, *_ = carried(server, 100)
        for length in (10_000, 100_000):
            long, inward, outward, size = carried(server, length)
            target, note = 5000 if length == 100_000 else None, f"{size / 1e6:.1f} MB"
            yield Figure(f"Import {length:,} entries", inward, "ms", target, note=note)
            yield Figure(f"Export {length:,} entries", outward, "ms", target, note=note)
        server.kill()
        with Tables(Folder(server.data)) as tables:
            few, many = (asyncio.run(command_cost(tables, each)) for each in (short, long))
            note = f"{many:.2f} ms against {few:.2f} ms"
            yield Figure(
                "A command at 100,000 entries against 100", many / few, "×", 1.2, note=note
            )

            tables.release_idle()
            tables.release_idle()
            yield Figure("Tables in memory once idle", len(tables.loaded), "tables", at_most=0)

            def look() -> object:
                table = tables.get(long)
                return views.view(table.state, "gm"), table.log("gm")

            yield Figure("Open a table of 100,000 entries", milliseconds(look), "ms", at_most=200)
