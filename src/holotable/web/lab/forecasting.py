"""Forecasts for the GM's screen and the designer's bench, sent as they sharpen."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from math import ceil

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from holotable.dice import bars
from holotable.errors import HolotableError
from holotable.lab.forecasts import Forecast
from holotable.web.credentials import seated
from holotable.web.lab.charts import Chart, Series
from holotable.web.lab.reports import Report, as_it_stands, on_the_bench
from holotable.web.lab.workers import Worker
from holotable.web.pages.rendering import panel, render

# Apart, so that visitors to the lab, who need no credential, cannot keep a GM waiting.
FOR_TABLES = Worker(seconds=60)
FOR_VISITORS = Worker(seconds=30)

_SHORTEST_TAIL = 0.002
_MOST_COLUMNS = 30


async def table_panel(request: Request) -> Response:
    sitting = seated(request)
    sitting.require_gm()
    FOR_TABLES.start()
    return panel("lab/forecast_panel.html", table=sitting.table.id)


async def table_forecast(request: Request) -> Response:
    sitting = seated(request)
    sitting.require_gm()
    sitting.pace()
    state = sitting.table.state
    return _streamed(FOR_TABLES.stream(as_it_stands, state.game.id, dict(state.pieces)))


async def bench_forecast(request: Request) -> Response:
    game_id, query = request.path_params["game"], dict(request.query_params)
    return _streamed(FOR_VISITORS.stream(on_the_bench, game_id, query))


def _streamed(reports: AsyncGenerator[Report]) -> Response:
    """A line of JSON for each report. The work stops if the browser does."""

    async def lines() -> AsyncIterator[bytes]:
        try:
            async with aclosing(reports):
                async for forecasts, done in reports:
                    html = render("lab/forecasts.html", forecasts=forecasts, lengths=_lengths)
                    yield msgspec.json.encode({"html": html, "done": done}) + b"\n"
        except HolotableError as refusal:
            yield msgspec.json.encode({"error": str(refusal)}) + b"\n"

    # Naming an encoding keeps the lines from being held back for compression.
    headers = {"Content-Encoding": "identity"}
    return StreamingResponse(lines(), media_type="application/x-ndjson", headers=headers)


def _lengths(forecast: Forecast, chart_id: str) -> Chart:
    """When the fight ends, in bands of rounds if there are many, and without the longest few."""
    shares = forecast.lengths
    last = next(n for n in range(1, len(shares) + 1) if sum(shares[n:]) < _SHORTEST_TAIL)
    width = ceil(last / _MOST_COLUMNS)
    bands = [range(first, first + width) for first in range(1, last + 1, width)]
    series = Series("Chance", [sum(shares[band[0] - 1 : band[-1]]) for band in bands])
    across = forecast.round_name.capitalize()
    return Chart(chart_id, "When it ends", across, list(map(bars.label, bands)), [series], True)
