"""The API's calls for the host, and the health check."""

import asyncio

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from holotable.engine.packs import read_pack
from holotable.engine.pieces import GM
from holotable.tables.imports import LARGEST_EXPORT
from holotable.tables.live import LiveTable
from holotable.web.bodies import body_as, json_response, raw_body
from holotable.web.credentials import require_host
from holotable.web.server import server


class NewTable(Struct):
    """Each pack is the text of its TOML file."""

    game: str
    name: str
    solo: bool = False
    packs: list[str] = []


class NewAddress(Struct):
    address: str


async def health(request: Request) -> Response:
    return json_response({"ok": True})


async def listing(request: Request) -> Response:
    await require_host(request)
    tables = server(request).tables
    kept, deleted = (
        [each._asdict() for each in tables.listing(deleted=deleted)] for deleted in (False, True)
    )
    return json_response({"tables": kept, "deleted": deleted})


async def create(request: Request) -> Response:
    await require_host(request)
    new = await body_as(request, NewTable)
    packs = [await asyncio.to_thread(read_pack, text.encode()) for text in new.packs]
    table = await server(request).tables.create(new.game, new.name, solo=new.solo, packs=packs)
    return await _handed_over(table)


async def bring_in(request: Request) -> Response:
    await require_host(request)
    export = await raw_body(request, LARGEST_EXPORT)
    return await _handed_over(await server(request).tables.bring_in(export))


async def take_gm_seat(request: Request) -> Response:
    await require_host(request)
    return await _handed_over(server(request).tables.get(request.path_params["table"]))


async def delete(request: Request) -> Response:
    await require_host(request)
    await server(request).tables.delete(request.path_params["table"])
    return json_response({"deleted": True})


async def restore(request: Request) -> Response:
    await require_host(request)
    await server(request).tables.restore(request.path_params["table"])
    return json_response({"deleted": False})


async def address(request: Request) -> Response:
    await require_host(request)
    shared = server(request)
    if request.method == "PUT":
        await shared.choose_address((await body_as(request, NewAddress)).address)
    return json_response({"address": shared.address, "lan": shared.addresses()})


async def _handed_over(table: LiveTable) -> Response:
    token = await table.issue(GM.id)
    return json_response({"table": table.id, "token": token, "invite": table.invite})


ROUTES: list[BaseRoute] = [
    Route("/api/health", health),
    Route("/api/address", address, methods=["GET", "PUT"]),
    Route("/api/tables", listing),
    Route("/api/tables", create, methods=["POST"]),
    Route("/api/tables/import", bring_in, methods=["POST"]),
    Route("/api/tables/{table}", delete, methods=["DELETE"]),
    Route("/api/tables/{table}/gm", take_gm_seat, methods=["POST"]),
    Route("/api/tables/{table}/restore", restore, methods=["POST"]),
]
