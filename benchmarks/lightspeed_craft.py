"""Instant Lightspeed in space: the odds of a craft's attack, and a battle of 12 craft.

Odds: a fresh process sets two craft at point-blank range, then takes the CPU time of the Fire form
when first asked for: its controls, and the attack through shields, armor and hit location.

Battle: five Rangers in their Peacekeepers and seven Harpies, with six pages open on loopback. The
GM sends whatever comes next: a position roll, a shot, or a pilot's evasion. Hulls are made too
strong to fail, so that all 12 stay in it. A trip runs from sending the command until the last page
has been sent its HTML, tactical display and commit to disk included.
"""

import gc
import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import process_time

import uvloop

from benchmarks.figures import Figure, percentile
from benchmarks.lightspeed import trips
from benchmarks.load.ours import holotable
from holotable.engine.game import find_game
from holotable.engine.table import Table
from tests.servers import Seat, ServerProcess

ATTACKS = (
    ("Ranger Peacekeeper Starfighter", "Beam Guns", "GH-22A Colony Transport"),
    ("Ranger Peacekeeper Starfighter", "Tractor Beam", "Imperial Harpy Fighter"),
    ("Titan Battle-Strider", "Autocannon", "Imperial Terror-Strider"),
    ("AstroPol Grav-Bike", "Heavy Blaster", "AstroPol Grav-Cruiser"),
)
COMMANDS = 80
# The NPCs roll last, since until then their rolls are secret and reach one page only.
WHAT_NEXT = ("roll_position", "roll_positions", "fire", "evade", "end_turn")


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for attacker, weapon, target in ATTACKS:
            taken = fresh.submit(first_odds, attacker, weapon, target).result()
            yield Figure(f"Odds of a craft's {weapon}, first call", taken, "ms", at_most=5)
    with holotable() as server:
        times = uvloop.run(battle(server))
    work, note = "A command among 12 craft to six pages, p95", f"median {median(times):.1f} ms"
    yield Figure(work, percentile(times, 95), "ms", at_most=50, note=note)


def first_odds(attacker: str, weapon: str, target: str) -> float:
    table = Table(find_game("lightspeed"))
    table.do("gm", "add_npcs", template=attacker, side="Crew")
    table.do("gm", "add_npcs", template=target)
    table.do("gm", "start_dogfight", range=4, shields_up=True)
    gc.collect()  # Or the set-up's garbage may fall due inside the timing.
    start = process_time()
    form = table.form("gm", "fire", on=attacker, weapon=weapon)
    taken = (process_time() - start) * 1000
    assert not form.preview.odds[0].spread
    return taken


async def battle(server: ServerProcess) -> list[float]:
    gm = server.open_table("lightspeed")
    players = [gm.join(f"Player {number}") for number in range(5)]
    for player in players:
        player.do("random_character")
    gm.do("add_npcs", template="Imperial Harpy Fighter", count=7)
    gm.do("start_dogfight", range=30, shields_up=True)
    for craft in (each["id"] for each in gm.view()["characters"] if "craft" in each):
        gm.do("override", on=craft, number="Hull points", value=1_000_000)
        gm.do("when_fired_on", on=craft, evasion="with no shot")
    return await trips([gm, *players], next_command, COMMANDS)


def next_command(gm: Seat) -> str:
    offers = (each for each in gm.view()["actions"] if each["action"] in WHAT_NEXT)
    offer = min(offers, key=lambda each: WHAT_NEXT.index(each["action"]))
    return json.dumps({"action": offer["action"], "on": offer["on"]})
