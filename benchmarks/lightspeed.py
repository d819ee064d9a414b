"""Instant Lightspeed on foot: the odds of a whole attack, and a battle of 40.

Odds: a fresh process sets a table with a weapon of that many dice and a target in a force screen
and Powered Armor, then takes the CPU time of the attack's form when first asked for:
controls, the chance to hit, and damage through every layer to the target's state.

Battle: five Rangers and 35 NPCs on a map, with six pages open on loopback. Whoever is up attacks.
A trip runs from sending the command until the last page has been sent its HTML, the commit to disk
included.
"""

import asyncio
import gc
import json
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import perf_counter, process_time

import uvloop

from benchmarks.figures import Figure, percentile
from benchmarks.load.ours import holotable
from benchmarks.load.seats import PageSeat, connected, hang_up
from holotable.engine.game import find_game
from holotable.engine.table import Table
from tests.servers import Seat, ServerProcess

FOES = {"Pirate": 8, "Mercenary": 8, "Imperial Shock Trooper": 8, "Criminal": 8, "Gremlin": 3}
ATTACKS = 60
VOLLEY = "first call; up to 27 hits of 2d6, each through armor by itself"


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for dice in (2, 5, 10, 15, 20):
            taken = fresh.submit(first_odds, "Test Gun", dice).result()
            yield Figure(f"Odds of a whole {dice}d6 attack, first call", taken, "ms", at_most=5)
        for armor in ("Flight Suit", "Powered Armor"):
            taken = fresh.submit(first_odds, "Needler", 2, armor).result()
            yield Figure(f"Odds of a Needler's volley against {armor}", taken, "ms", note=VOLLEY)
    with holotable() as server:
        times = uvloop.run(battle(server))
    work, note = "An attack in a battle of 40 to six pages, p95", f"median {median(times):.1f} ms"
    yield Figure(work, percentile(times, 95), "ms", at_most=50, note=note)


def first_odds(weapon: str, dice: int, armor: str = "Powered Armor") -> float:
    gun = {"name": "Test Gun", "dc": dice, "range": 60}
    table = Table(find_game("lightspeed"), packs=[{"title": "Guns", "gear": [gun]}])
    for template in ("Astro Police Ranger", "Pirate"):
        table.do("gm", "add_npcs", template=template)
    table.do("gm", "issue", on="Astro Police Ranger", item=weapon)
    for item in ("Personal Force Screen", armor):
        table.do("gm", "issue", on="Pirate", item=item)
    gc.collect()
    start = process_time()
    form = table.form("gm", "attack", on="Astro Police Ranger", weapon=weapon, distance=4)
    taken = (process_time() - start) * 1000
    assert [bar.label for bar in form.preview.odds] == ["To hit", "Result"]
    return taken


async def battle(server: ServerProcess) -> list[float]:
    gm = server.open_table("lightspeed")
    players = [gm.join(f"Player {number}") for number in range(5)]
    for player in players:
        player.do("random_character")
        player.do("standing_order", reflex="take")
    for template, count in FOES.items():
        gm.do("add_npcs", template=template, count=count)
    gm.do("open_map")
    gm.do("start_fight")
    return await trips([gm, *players], next_attack, ATTACKS)


async def trips(seats: list[Seat], next_command: Callable[[Seat], str], count: int) -> list[float]:
    """With a page open for each seat. The first is the GM's, which sends the commands."""
    pages = [PageSeat(seat.server.port, seat.table, seat.token) for seat in seats]
    await connected([pages])
    times = [await trip(pages, next_command(seats[0])) for _ in range(count)]
    hang_up([pages])
    return times


def next_attack(gm: Seat) -> str:
    offer = next(each for each in gm.view()["actions"] if each["action"] == "attack")
    targets = next(each["options"] for each in offer["controls"] if each["name"] == "target")
    return json.dumps({"action": "attack", "on": offer["on"], "target": targets[0]["value"]})


async def trip(pages: list[PageSeat], command: str) -> float:
    waiting, arrived = set(pages), asyncio.Event()

    def look_out(page: PageSeat, message: bytes) -> None:
        if b'"log":' in message:
            waiting.discard(page)
        if not waiting:
            arrived.set()

    for page in pages:
        page.on_push = lambda message, page=page: look_out(page, message)
    start = perf_counter()
    pages[0].send(json.dumps({"key": str(start), **json.loads(command)}))
    await asyncio.wait_for(arrived.wait(), 60)
    return (perf_counter() - start) * 1000
