"""The API's calls for a seat, and for taking one."""

from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from holotable.engine import views
from holotable.errors import HolotableError
from holotable.web.api_live import MOST_ENTRIES, for_scripts
from holotable.web.bodies import STRANGERS_BODY, body_as, json_body, json_response
from holotable.web.credentials import invited, seated
from holotable.web.downloads import export_file, story_file
from holotable.web.refusals import SURVIVING


class Newcomer(Struct):
    invite: str
    name: str


class WhichSeat(Struct):
    seat: str


class LogPage(Struct):
    before: Annotated[int, Meta(ge=0)] | None = None
    after: Annotated[int, Meta(ge=0)] = 0
    limit: Annotated[int, Meta(ge=1)] = 50


async def join(request: Request) -> Response:
    newcomer = await body_as(request, Newcomer, STRANGERS_BODY)
    table = await invited(request, newcomer.invite)
    return json_response({"token": await table.join(newcomer.name)})


async def view(request: Request) -> Response:
    sitting = seated(request)
    seen = msgspec.structs.asdict(views.view(sitting.table.state, sitting.seat.id, SURVIVING))
    invite = {"invite": sitting.table.invite} if sitting.seat.is_gm else {}
    return json_response({**seen, "online": sorted(sitting.table.online), **invite})


async def command(request: Request) -> Response:
    sitting = seated(request)
    return json_response({"revision": await sitting.run(await json_body(request))})


async def form(request: Request) -> Response:
    sitting, body = seated(request), await json_body(request)
    fill_in = partial(views.form, sitting.table.state, sitting.table.history, sitting.seat.id, body)
    return json_response(await sitting.weigh(fill_in))


async def log(request: Request) -> Response:
    sitting = seated(request)
    asked = {name: value for name, value in request.query_params.items() if value}
    try:
        page = msgspec.convert(asked, LogPage, strict=False)
    except msgspec.ValidationError as error:
        raise HolotableError(f"{error}. Ask for a page as in ?before=120&limit=50.") from None
    entries = sitting.table.log(
        sitting.seat.id, page.before, page.after, min(page.limit, MOST_ENTRIES)
    )
    return json_response({"entries": [for_scripts(entry) for entry in entries]})


async def export(request: Request) -> Response:
    return await export_file(seated(request))


async def story(request: Request) -> Response:
    return await story_file(seated(request))


async def reissue(request: Request) -> Response:
    sitting, which = seated(request), await body_as(request, WhichSeat)
    sitting.require_gm()
    return json_response({"token": await sitting.table.reissue(which.seat)})


async def change_invite(request: Request) -> Response:
    sitting = seated(request)
    sitting.require_gm()
    return json_response({"invite": await sitting.table.change_invite()})


ROUTES: list[BaseRoute] = [
    Route("/api/tables/{table}", view),
    Route("/api/tables/{table}/seats", join, methods=["POST"]),
    Route("/api/tables/{table}/commands", command, methods=["POST"]),
    Route("/api/tables/{table}/form", form, methods=["POST"]),
    Route("/api/tables/{table}/log", log),
    Route("/api/tables/{table}/export", export),
    Route("/api/tables/{table}/story", story),
    Route("/api/tables/{table}/tokens", reissue, methods=["POST"]),
    Route("/api/tables/{table}/invite", change_invite, methods=["POST"]),
]
