"""What stands between the routes and another site's page."""

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from holotable.web.bodies import json_response
from holotable.web.server import server

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With "no-referrer", browsers would also blank the Origin of our own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_RAW_HEADERS = Headers(_HEADERS).raw
_FROM_ELSEWHERE = (
    "This came from another site's page. Open holotable at its own address; "
    "a proxy in front of it must pass on the Host header."
)


class Guard:
    """Any host name is served, since tunnels make theirs up.

    A name that a stranger points at this machine gains them nothing: browsers keep cookies by
    name, and all but the front page needs a credential.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                added = (header for header in _RAW_HEADERS if header[0] not in own)
                message["headers"] = [*message["headers"], *added]
            await send(message)

        app = self._app
        if scope["type"] == "websocket":
            await (app if _from_here(scope) else WebSocketClose())(scope, receive, send)
            return
        if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            app = app if _from_here(scope) else json_response({"error": _FROM_ELSEWHERE}, 403)
        await app(scope, receive, send_with_headers)


def _from_here(scope: Scope) -> bool:
    """Browsers always name the page's origin, and scripts, which name none, hold no cookies."""
    connection = HTTPConnection(scope)
    headers = connection.headers
    if (origin := headers.get("origin")) is None or origin == server(connection).tunnel:
        return True
    return origin.partition("://")[2] in (headers.get("host"), headers.get("x-forwarded-host"))
