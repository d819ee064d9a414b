"""The odds of every action, the first time that they are asked for.

Seeded random play runs until every rolling action has shown its odds, and keeps the moment at which
each action's were slowest. A fresh process then loads the table as it stood and takes the CPU time
of that one form, controls and odds together, with no cache warm. An action that was never met is
reported as missed.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from math import nan
from time import process_time
from typing import Any, NamedTuple

import msgspec

from benchmarks.figures import Figure
from holotable.engine.actions import Action
from holotable.engine.game import Game, find_game
from holotable.engine.log import Entry
from holotable.engine.parts import BASICS
from holotable.engine.state import State
from holotable.engine.table import Table
from holotable.errors import HolotableError
from tests.conformance.random_play import RandomPlayer

GAMES = ("lifepath", "guts-lasers", "gravity-sliders")
TARGET_MS = 5
STEPS = 200
SEEDS = range(1, 13)

# Dice notation has a benchmark to itself.
SHARED = {action.command() for part in BASICS for action in part.actions}


class Moment(NamedTuple):
    log: bytes
    seat: str
    values: dict[str, object]
    warm_ms: float


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for game in map(find_game, GAMES):
            moments = slowest_moments(game)
            for action in sorted(rolling_actions(game) | moments.keys()):
                work = f"{game.book.title}: odds of `{action}`, first call"
                if action in moments:
                    taken = fresh.submit(first_call, game.id, action, moments[action]).result()
                    yield Figure(work, taken, "ms", at_most=TARGET_MS)
                else:
                    yield Figure(work, nan, "ms", at_most=TARGET_MS, note="never met in play")


def rolling_actions(game: Game[Any]) -> set[str]:
    actions = game.actions.items()
    return {
        name for name, each in actions if each.rolls and each.preview is not Action.preview
    } - SHARED


def slowest_moments(game: Game[Any]) -> dict[str, Moment]:
    moments: dict[str, Moment] = {}
    wanted = rolling_actions(game)
    for seed in SEEDS:
        player = RandomPlayer(game, seed)
        for _ in range(STEPS):
            seat, action, values = player.choose()
            taken, has_odds = time_form(player.table, seat, action, values)
            slowest = action not in moments or taken > moments[action].warm_ms
            if has_odds and slowest and action not in SHARED:
                log = msgspec.json.encode(player.table.entries)
                moments[action] = Moment(log, seat, values, taken)
            with suppress(HolotableError):
                player.table.do(seat, action, **values)
        if wanted <= moments.keys():
            break
    return moments


def time_form(
    table: Table, seat: str, action: str, values: dict[str, object]
) -> tuple[float, bool]:
    """In milliseconds, and whether the form had odds."""
    start = process_time()
    form = table.form(seat, action, **values)
    return (process_time() - start) * 1000, bool(form.preview.odds)


def first_call(game_id: str, action: str, moment: Moment) -> float:
    table = Table(game := find_game(game_id))
    table.state = State(game)
    for entry in msgspec.json.decode(moment.log, type=list[Entry]):
        table.state = table.state.after(entry)
    table.scene(moment.seat)
    taken, _ = time_form(table, moment.seat, action, moment.values)
    return taken
