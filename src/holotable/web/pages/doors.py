"""The ways in. A link holds its secret in the fragment, which the page trades for a cookie."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from holotable.engine.pieces import TV
from holotable.web.bodies import STRANGERS_BODY, body_as
from holotable.web.credentials import invited, remember_host, remember_seat, require_host, seated
from holotable.web.pages.rendering import go, page


class Joining(Struct, frozen=True):
    invite: str
    name: str = ""
    watch: str = ""


class Secret(Struct, frozen=True):
    secret: str


def seat_path(table_id: str, seat_id: str = "") -> str:
    """The TV has a path, and so a cookie, of its own: one browser can be both it and the GM."""
    return f"/{'tv' if seat_id == TV.id else 't'}/{table_id}"


def take_seat(request: Request, table_id: str, token: str, seat_id: str = "") -> Response:
    """Give this browser the seat, and send it there."""
    response = go(path := seat_path(table_id, seat_id))
    remember_seat(request, response, token, path)
    return response


def door(heading: str, advice: str, status: int, opens: str = "", secret: str = "") -> Response:
    return page("door.html", status, heading=heading, advice=advice, opens=opens, secret=secret)


async def front(request: Request) -> Response:
    return page("front.html")


async def read_invite(request: Request) -> Response:
    table = await invited(request, (await body_as(request, Joining, STRANGERS_BODY)).invite)
    name, game = table.state.setup.name, table.state.rules.title
    return JSONResponse({"name": name, "game": game, "path": seat_path(table.id)})


async def join(request: Request) -> Response:
    joining = await body_as(request, Joining, STRANGERS_BODY)
    table = await invited(request, joining.invite)
    if joining.watch:
        return take_seat(request, table.id, await table.issue(TV.id), TV.id)
    return take_seat(request, table.id, await table.join(joining.name))


async def seat_door(request: Request) -> Response:
    advice = "The GM’s link carries the key to it."
    return door("Back to your seat", advice, 200, request.url.path, "Seat key")


async def enter(request: Request) -> Response:
    token = (await body_as(request, Secret, STRANGERS_BODY)).secret
    sitting = seated(request, token)
    return take_seat(request, sitting.table.id, token, sitting.seat.id)


async def unlock(request: Request) -> Response:
    await require_host(request, (await body_as(request, Secret, STRANGERS_BODY)).secret)
    remember_host(request, response := go("/host"))
    return response


ROUTES: list[BaseRoute] = [
    Route("/", front),
    Route("/invite", read_invite, methods=["POST"]),
    Route("/join", join, methods=["POST"]),
    Route("/seat/{table}", seat_door),
    Route("/seat/{table}", enter, methods=["POST"]),
    Route("/host/key", unlock, methods=["POST"]),
]
