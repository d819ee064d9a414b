"""Who is asking: a seat, the host, or someone with an invite. An address proves nothing."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from starlette.requests import HTTPConnection
from starlette.responses import Response

from holotable.engine.content import Rules
from holotable.engine.forms import Values
from holotable.engine.pieces import Refused, Seat
from holotable.engine.state import Scene
from holotable.tables.errors import Denied, Forbidden, TooMuch
from holotable.tables.keys import digest
from holotable.tables.live import LiveTable
from holotable.web.server import COMMANDS_A_SECOND, Server, server

T = TypeVar("T")

LONGEST_KEY = 200

_LONGEST_WAIT = 2
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The most that browsers allow.


class Sitting:
    """A token at its table. It is checked at every use, so a removed seat is out at once."""

    def __init__(self, server: Server, table: LiveTable, token: str) -> None:
        self.server = server
        self.table = table
        self._digest = digest(token)
        self._caller = (table.id, self.seat.id)

    @property
    def seat(self) -> Seat:
        return self.table.seat_of(self._digest)

    @property
    def scene(self) -> Scene[Rules]:
        return self.table.state.scene(self.seat.id)

    def check(self) -> None:
        """Refuse a token that has lost its seat."""
        self.table.seat_of(self._digest)

    def require_gm(self) -> None:
        if not self.seat.is_gm:
            raise Forbidden("Only the GM can do that. Ask them to.")

    def pace(self) -> None:
        """Count one piece of work against the seat's rate."""
        if self.server.commands.wait(self._caller):
            raise TooMuch(f"A seat may send {COMMANDS_A_SECOND} commands a second. Slow down.")
        self.server.commands.charge(self._caller)

    async def weigh(self, work: Callable[[], T]) -> T:
        """Do slow work, such as odds, off the event loop and one job at a time for each seat."""
        self.pace()
        async with self.server.weighing.setdefault(self._caller, asyncio.Lock()):
            return await asyncio.to_thread(work)

    async def run(self, body: Values) -> int:
        self.pace()
        command = dict(body)
        return await self.table.run(self.seat.id, command, _key(command.pop("key", None)))


def seated(connection: HTTPConnection, token: str | None = None) -> Sitting:
    """The seat at the route's `{table}`."""
    if not (token := token or _presented(connection, "seat")):
        raise Denied("This needs a seat. Join with the table's invite, or send a seat's token.")
    shared = server(connection)
    return Sitting(shared, shared.tables.get(connection.path_params["table"]), token)


async def require_host(connection: HTTPConnection, key: str | None = None) -> None:
    how = "Open the host link that holotable printed when it started."
    if not (key := key or _presented(connection, "host")):
        raise Denied(f"This needs the host key. {how}")
    async with _guess(connection):
        if not hmac.compare_digest(digest(key), digest(server(connection).host_key)):
            raise Denied(f"That is not the host key. {how}")


async def invited(connection: HTTPConnection, invite: str) -> LiveTable:
    """The table that an invite is for, which must be the route's `{table}` if it has one."""
    async with _guess(connection):
        table = server(connection).tables.with_invite(invite)
        if table is None or connection.path_params.get("table", table.id) != table.id:
            raise Forbidden("That invite is wrong, or has been changed. Check it with the GM.")
        return table


def remember_seat(request: HTTPConnection, response: Response, token: str, path: str) -> None:
    _remember(request, response, "seat", token, path)


def remember_host(request: HTTPConnection, response: Response) -> None:
    _remember(request, response, "host", server(request).host_key, "/")


def _remember(
    request: HTTPConnection, response: Response, name: str, value: str, path: str
) -> None:
    secure = request.url.is_secure
    response.set_cookie(name, value, _COOKIE_SECONDS, path=path, secure=secure, httponly=True)


def _presented(connection: HTTPConnection, cookie: str) -> str:
    scheme, _, credential = connection.headers.get("authorization", "").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else connection.cookies.get(cookie, "")


@asynccontextmanager
async def _guess(connection: HTTPConnection) -> AsyncIterator[None]:
    """After many wrong guesses a right one waits too, or the delay would give the answer away."""
    guesses, caller = server(connection).guesses, connection.client and connection.client.host
    if (wait := guesses.wait(caller)) > _LONGEST_WAIT:
        raise TooMuch("There have been too many wrong guesses. Try again in a few seconds.")
    guesses.charge(caller)
    if wait:
        await asyncio.sleep(wait)
    yield
    guesses.refund(caller)


def _key(given: object) -> str | None:
    if given is None or given == "":
        return None
    if not isinstance(given, str | int) or len(str(given)) > LONGEST_KEY:
        raise Refused(f"A command's “key” is text of at most {LONGEST_KEY} characters.")
    return str(given)
