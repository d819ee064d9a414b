"""A table's pages, for a seat and for the TV, and the panels that open over them."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from holotable.engine.pieces import TV, Seat
from holotable.tables.errors import Denied, Missing
from holotable.web.bodies import body_as
from holotable.web.credentials import Sitting, remember_seat, seated
from holotable.web.downloads import export_file, story_file
from holotable.web.pages.doors import door, seat_path
from holotable.web.pages.feed import LOG_PAGE, PageFeed, entries_html, invite_link
from holotable.web.pages.layouts import grouped
from holotable.web.pages.rendering import page, panel
from holotable.web.refusals import status_of
from holotable.web.sockets import attend


class Reissue(Struct, frozen=True):
    seat: str


def _as_gm(request: Request) -> Sitting:
    sitting = seated(request)
    sitting.require_gm()
    return sitting


async def show_table(request: Request) -> Response:
    try:
        sitting = seated(request)
    except (Denied, Missing) as error:
        advice = "New here? Scan the table’s QR code. Had a seat? Ask the GM for a new link to it."
        gone = isinstance(error, Missing)
        return door("No seat here", str(error) if gone else advice, status_of(error))
    scene = sitting.scene
    return page(
        "table/tv.html" if scene.seat.role == "tv" else "table/seat.html",
        table=sitting.table.id,
        game=scene.game.id,
        name=scene.setup.name,
        solo=scene.setup.solo,
        rules=scene.rules,
        seat=scene.seat,
    )


async def still_seated(request: Request) -> Response:
    """Lets a scanned invite lead straight back to a seat that this browser already holds."""
    try:
        seated(request)
    except (Denied, Missing):
        return JSONResponse({"seated": False})
    return JSONResponse({"seated": True})


async def live(websocket: WebSocket) -> None:
    await attend(websocket, PageFeed)


async def open_tv(request: Request) -> Response:
    table = _as_gm(request).table
    response = RedirectResponse(path := seat_path(table.id, TV.id), 303)
    remember_seat(request, response, await table.issue(TV.id), path)
    return response


async def earlier(request: Request) -> Response:
    sitting = seated(request)
    entries = sitting.table.log(sitting.seat.id, request.path_params["before"], limit=LOG_PAGE)
    return JSONResponse({"log": entries_html(entries)})


async def export(request: Request) -> Response:
    return await export_file(seated(request))


async def story(request: Request) -> Response:
    return await story_file(seated(request))


async def help_panel(request: Request) -> Response:
    rules = seated(request).scene.rules
    return panel("table/help.html", rules=rules, reference=grouped(rules.reference))


async def seats_panel(request: Request) -> Response:
    sitting = _as_gm(request)
    others = [seat for seat in sitting.scene.all(Seat) if seat != sitting.seat]
    link = invite_link(sitting.server, sitting.table.invite)
    return panel("table/seats.html", table=sitting.table.id, link=link, seats=[*others, TV])


async def reissue(request: Request) -> Response:
    sitting, wanted = _as_gm(request), await body_as(request, Reissue)
    table = sitting.table
    link = f"{sitting.server.address}/seat/{table.id}#{await table.reissue(wanted.seat)}"
    return panel("table/seat_link.html", seat=table.state.seat(wanted.seat), link=link)


async def change_invite(request: Request) -> Response:
    await _as_gm(request).table.change_invite()
    return await seats_panel(request)


ROUTES: list[BaseRoute] = [
    Route("/t/{table}", show_table),
    Route("/tv/{table}", show_table),
    WebSocketRoute("/t/{table}/live", live),
    WebSocketRoute("/tv/{table}/live", live),
    Route("/t/{table}/seated", still_seated),
    Route("/t/{table}/tv", open_tv),
    Route("/t/{table}/log/{before:int}", earlier),
    Route("/t/{table}/export", export),
    Route("/t/{table}/story", story),
    Route("/t/{table}/help", help_panel),
    Route("/t/{table}/seats", seats_panel),
    Route("/t/{table}/seats", reissue, methods=["POST"]),
    Route("/t/{table}/invite", change_invite, methods=["POST"]),
]
