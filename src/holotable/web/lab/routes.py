"""The lab's pages show no table's data, and so need no credential."""

import re
from collections.abc import Mapping
from functools import cache

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from holotable.engine.controls import LONGEST_NAME
from holotable.engine.game import find_game
from holotable.engine.pieces import GM
from holotable.errors import HolotableError
from holotable.lab.lineups import combats
from holotable.lab.variants import Variant
from holotable.web.credentials import require_host
from holotable.web.lab import bench, charts, dice_odds, forecasting
from holotable.web.lab.workers import Worker
from holotable.web.pages.home import books, sit_as_gm
from holotable.web.pages.rendering import TEMPLATES, page
from holotable.web.server import server

_FOR_ODDS = Worker(seconds=15)


@cache
def _titles() -> Mapping[str, str]:
    return {game_id: book.title for game_id, book in books().items()}


async def odds_page(request: Request) -> Response:
    query = request.query_params
    texts = query.getlist("dice") if "dice" in query else ["3d6", "4d6kh3"]
    if len(texts) > dice_odds.MOST_EXPRESSIONS:
        raise HolotableError(f"Compare at most {dice_odds.MOST_EXPRESSIONS} rolls at a time.")
    # There is always a blank to type the next into, and only one at the end.
    while texts and not texts[-1].strip():
        texts.pop()
    texts = [*texts, ""][: dice_odds.MOST_EXPRESSIONS]
    show = query["show"] if query.get("show") in dice_odds.MEASURES else "exactly"
    expressions, chart = await _FOR_ODDS.run(dice_odds.compare, texts, show)
    return page(
        "lab/odds.html",
        games=await run_in_threadpool(_titles),
        expressions=expressions,
        chart=chart,
        show=show,
        measures=dice_odds.MEASURES,
        link=str(request.url),
    )


async def first_bench(request: Request) -> Response:
    return RedirectResponse(f"/lab/{next(iter(_titles()))}")


async def bench_page(request: Request) -> Response:
    query = dict(request.query_params)
    if "copy" in query or "remove" in query:
        return RedirectResponse(bench.rearranged(query), 303)
    worked_out = await _FOR_ODDS.run(bench.work_out, request.path_params["game"], query)
    return page(
        "lab/bench.html",
        games=await run_in_threadpool(_titles),
        game=worked_out.game,
        bench=worked_out,
        most_variants=bench.MOST_VARIANTS,
        link=str(request.url),
    )


async def _variant(request: Request) -> Variant:
    def read() -> Variant:
        game = find_game(request.path_params["game"])
        return bench.sound_variant(game, request.query_params, request.path_params["number"])

    return await run_in_threadpool(read)


async def save_variant(request: Request) -> Response:
    variant = await _variant(request)
    name = "-".join(re.findall(r"[a-z0-9]+", variant.title.lower())) or "variant"
    headers = {"Content-Disposition": f'attachment; filename="{name}.toml"'}
    return Response(variant.to_toml(), media_type="application/toml", headers=headers)


async def play_variant(request: Request) -> Response:
    await require_host(request)
    variant, tables = await _variant(request), server(request).tables
    table = await tables.create(
        variant.game.id, f"Playtest: {variant.title}"[:LONGEST_NAME], packs=[variant.pack]
    )
    return await sit_as_gm(request, table)


async def try_it_now(request: Request) -> Response:
    await require_host(request)
    game = find_game(request.path_params["game"])
    table = await server(request).tables.create(
        game.id, game.book.opening.title[:LONGEST_NAME], solo=True
    )
    await table.run(GM.id, {"action": "opening_scene"}, None)
    return await sit_as_gm(request, table)


TEMPLATES.globals.update(has_fights=lambda game_id: bool(combats(find_game(game_id))))
TEMPLATES.filters.update(fraction=charts.fraction, precisely=charts.precisely)

ROUTES: list[BaseRoute] = [
    Route("/odds", odds_page),
    Route("/lab", first_bench),
    Route("/lab/{game}", bench_page),
    Route("/lab/{game}/forecast", forecasting.bench_forecast),
    Route("/lab/{game}/variants/{number:int}", save_variant),
    Route("/lab/{game}/variants/{number:int}", play_variant, methods=["POST"]),
    Route("/host/try/{game}", try_it_now, methods=["POST"]),
    Route("/t/{table}/forecast", forecasting.table_forecast),
    Route("/t/{table}/forecast/panel", forecasting.table_panel),
]
