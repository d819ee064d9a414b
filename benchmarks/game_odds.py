"""The odds of every action, the first time that they are asked for.

Seeded random play runs until it has met every rolling action that has odds, and keeps the moment at
which each was slowest. A fresh process then loads the table as it stood and times that one form,
controls and odds together, so no cache is warm. One that was never met is reported with no time.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import nan
from typing import Any, NamedTuple

import msgspec

from benchmarks.figures import Figure, milliseconds
from holotable.engine.actions import Action
from holotable.engine.game import Game, find_game
from holotable.engine.log import Entry
from holotable.engine.parts import BASICS
from holotable.engine.state import State
from holotable.engine.table import Table
from tests.conformance.random_play import RandomPlayer

GAMES = ("lifepath", "guts-lasers", "gravity-sliders")
TARGET_MS = 5
STEPS = 250
SEEDS = range(1, 13)
LEAST_SEEDS = 2


class Moment(NamedTuple):
    log: bytes
    seat: str
    values: dict[str, object]
    warm_ms: float


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for game in map(find_game, GAMES):
            moments = slowest_moments(game)
            for action in rolling_actions(game):
                work = f"{game.book.title}: odds of `{action}`, first call"
                if action in moments:
                    taken = fresh.submit(first_call, game.id, action, moments[action]).result()
                    yield Figure(work, taken, "ms", at_most=TARGET_MS)
                else:
                    yield Figure(work, nan, "ms", at_most=TARGET_MS, note="never met in play")


def rolling_actions(game: Game[Any]) -> list[str]:
    """The game's own, since dice notation has a benchmark to itself."""
    shared = {action for part in BASICS for action in part.actions}
    return [
        name
        for name, action in game.actions.items()
        if action.rolls and action.preview is not Action.preview and action not in shared
    ]


def slowest_moments(game: Game[Any]) -> dict[str, Moment]:
    wanted, moments = set(rolling_actions(game)), dict[str, Moment]()
    for seed in SEEDS:
        player = RandomPlayer(game, seed)
        for _ in range(STEPS):
            seat, action, values = player.choose()
            if action in wanted:
                taken = milliseconds(partial(player.table.form, seat, action, **values))
                if action not in moments or taken > moments[action].warm_ms:
                    log = msgspec.json.encode(player.table.entries)
                    moments[action] = Moment(log, seat, values, taken)
            player.step()
        if seed >= LEAST_SEEDS and wanted == moments.keys():
            break
    return moments


def first_call(game_id: str, action: str, moment: Moment) -> float:
    table = Table(game := find_game(game_id))
    table.state = State(game)
    for entry in msgspec.json.decode(moment.log, type=list[Entry]):
        table.state = table.state.after(entry)
    table.scene(moment.seat)
    return milliseconds(partial(table.form, moment.seat, action, **moment.values))
