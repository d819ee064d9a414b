"""The host's home: my tables, a new game, the address for phones, import, delete and restore."""

from datetime import date

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from holotable.engine.content import Rules
from holotable.engine.game import find_game, game_ids
from holotable.engine.pieces import GM
from holotable.tables.errors import Denied
from holotable.tables.imports import LARGEST_EXPORT
from holotable.tables.live import LiveTable
from holotable.web.bodies import body_as, raw_body
from holotable.web.credentials import require_host
from holotable.web.pages.doors import door, take_seat
from holotable.web.pages.rendering import go, page
from holotable.web.server import server


class NewTable(Struct, frozen=True):
    game: str
    name: str
    solo: str = ""


class Address(Struct, frozen=True):
    address: str


async def sit_as_gm(request: Request, table: LiveTable) -> Response:
    return take_seat(request, table.id, await table.issue(GM.id))


def books() -> dict[str, Rules]:
    """The simplest game first, since that is the one to begin with."""
    games = sorted(map(find_game, game_ids()), key=lambda game: len(game.actions))
    return {game.id: game.book for game in games}


async def home(request: Request) -> Response:
    try:
        await require_host(request)
    except Denied:
        advice = "Open the host link that holotable printed when it started, or paste its key."
        return door("Your tables", advice, 200, "/host/key", "Host key")
    shared = server(request)
    return page(
        "home.html",
        games=await run_in_threadpool(books),
        tables=shared.tables.listing(),
        deleted=shared.tables.listing(deleted=True),
        address=shared.address,
        addresses=shared.addresses(),
        today=f"{(today := date.today()).day} {today:%b}",
    )


async def start(request: Request) -> Response:
    await require_host(request)
    new = await body_as(request, NewTable)
    table = await server(request).tables.create(new.game, new.name, solo=bool(new.solo))
    return await sit_as_gm(request, table)


async def resume(request: Request) -> Response:
    await require_host(request)
    return await sit_as_gm(request, server(request).tables.get(request.path_params["table"]))


async def delete(request: Request) -> Response:
    await require_host(request)
    await server(request).tables.delete(request.path_params["table"])
    return go("/host")


async def restore(request: Request) -> Response:
    await require_host(request)
    await server(request).tables.restore(request.path_params["table"])
    return go("/host")


async def purge(request: Request) -> Response:
    await require_host(request)
    await server(request).tables.purge(request.path_params["table"])
    return go("/host")


async def bring_in(request: Request) -> Response:
    await require_host(request)
    export = await raw_body(request, LARGEST_EXPORT)
    return await sit_as_gm(request, await server(request).tables.bring_in(export))


async def choose_address(request: Request) -> Response:
    await require_host(request)
    await server(request).choose_address((await body_as(request, Address)).address)
    return go("/host")


ROUTES: list[BaseRoute] = [
    Route("/host", home),
    Route("/host/address", choose_address, methods=["POST"]),
    Route("/host/tables", start, methods=["POST"]),
    Route("/host/tables/{table}/open", resume, methods=["POST"]),
    Route("/host/tables/{table}/delete", delete, methods=["POST"]),
    Route("/host/tables/{table}/restore", restore, methods=["POST"]),
    Route("/host/tables/{table}/purge", purge, methods=["POST"]),
    Route("/host/import", bring_in, methods=["POST"]),
]
