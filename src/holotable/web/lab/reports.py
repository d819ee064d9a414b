"""Forecasts as a worker makes them. No web library is imported here, so that one starts quickly."""

from collections.abc import Iterator, Mapping, Sequence
from time import monotonic
from typing import NamedTuple

from holotable.engine.game import find_game
from holotable.engine.pieces import GM, Piece
from holotable.engine.state import State
from holotable.errors import HolotableError
from holotable.lab.forecasts import USUAL_FIGHTS, USUAL_MARGIN, Forecast, refine
from holotable.lab.lineups import Lineup, lineup_of, stage
from holotable.lab.solo import playable
from holotable.web.lab.bench import Query, rule_sets

_SECONDS_BETWEEN_REPORTS = 0.25


class Report(NamedTuple):
    """The forecasts so far, or why there is none, by title, and the share of the work `done`."""

    forecasts: Sequence[tuple[str, Forecast | str]]
    done: float


def as_it_stands(game_id: str, pieces: Mapping[str, Piece]) -> Iterator[Report]:
    lineup = lineup_of(State(playable(game_id), pieces=pieces).scene(GM.id))
    yield from _reports([("", lineup)], USUAL_MARGIN)


def on_the_bench(game_id: str, query: Query) -> Iterator[Report]:
    game, sides = find_game(game_id), (query.get("crew", ""), query.get("foes", ""))
    lineups: list[tuple[str, Lineup | str]] = []
    for number, variant, _ in rule_sets(game, query):
        try:
            packs = [variant.pack] if variant.options else []
            lineups.append((variant.title, stage(game, sides, packs=packs)))
        except HolotableError as refusal:
            if number == 0:
                raise
            lineups.append((variant.title, str(refusal)))
    yield from _reports(lineups)


def _reports(lineups: Sequence[tuple[str, Lineup | str]], margin: float = 0) -> Iterator[Report]:
    """A forecast ends early once it is within the `margin`, as a one-sided fight soon is."""
    finished: list[tuple[str, Forecast | str]] = []
    reported = monotonic()
    for title, lineup in lineups:
        if isinstance(lineup, str):
            finished.append((title, lineup))
            continue
        # With one seed for all, rule sets that fight alike get the very same figures.
        for forecast in refine(lineup, USUAL_FIGHTS, seed=0):
            if forecast.margin <= margin:
                break
            if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                done = (len(finished) + forecast.fights / USUAL_FIGHTS) / len(lineups)
                yield Report([*finished, (title, forecast)], done)
                reported = monotonic()
        finished.append((title, forecast))
    yield Report(finished, 1)
