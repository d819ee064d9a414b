"""A seat on a socket. It does as little as it can, so that the server is what gets measured."""

import asyncio
import json
from time import perf_counter

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri


def _ignore(_: object) -> None:
    pass


class Seat(asyncio.Protocol):
    """Subclasses speak one server's dialect. `on_move` hears each of this seat's moves land."""

    def __init__(self, url: str) -> None:
        self._socket = ClientProtocol(parse_uri(url), max_size=None)
        self.ready = asyncio.Event()
        self.moves = 0
        self.on_move = self.on_push = _ignore

    async def connect(self) -> None:
        uri = self._socket.uri
        await asyncio.get_running_loop().create_connection(lambda: self, uri.host, uri.port)
        await asyncio.wait_for(self.ready.wait(), 60)

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        self._socket.send_request(self._socket.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._socket.receive_data(data)
        for event in self._socket.events_received():
            if not isinstance(event, Frame):
                self.greet()
            elif event.opcode is Opcode.TEXT:
                self.hear(event.data)
        self._flush()

    def send(self, text: str) -> None:
        self._socket.send_text(text.encode())
        self._flush()

    def moved(self) -> None:
        self.moves += 1
        self.on_move(self)

    def greet(self) -> None: ...

    def hear(self, message: bytes) -> None: ...

    def roll(self, comment: str = "") -> None: ...

    def _flush(self) -> None:
        if data := b"".join(self._socket.data_to_send()):
            self.transport.write(data)


class ApiSeat(Seat):
    prefix = "/api/tables"

    def __init__(self, port: int, table: str, token: str) -> None:
        super().__init__(f"ws://127.0.0.1:{port}{self.prefix}/{table}/live")
        self._token = token
        self._sent = 0

    def greet(self) -> None:
        self.send(json.dumps({"token": self._token}))

    def hear(self, message: bytes) -> None:
        assert b'"error":' not in message[:80], message
        if message.startswith(b'{"key"'):
            self.moved()
        else:
            self.ready.set()
            self.on_push(message)

    def roll(self, comment: str = "") -> None:
        self._sent += 1
        key = f"{id(self)}.{self._sent}"
        self.send(f'{{"key":"{key}","action":"roll","expression":"3d6 {comment}"}}')


class PageSeat(ApiSeat):
    """A page's socket takes the same commands, and pushes HTML."""

    prefix = "/t"


async def connected(tables: list[list[Seat]]) -> None:
    for seats in tables:
        await asyncio.gather(*(seat.connect() for seat in seats))


def hang_up(tables: list[list[Seat]]) -> None:
    for seats in tables:
        for seat in seats:
            seat.on_move = seat.on_push = _ignore
            seat.transport.abort()


async def trip(seats: list[Seat], number: int) -> float:
    """The milliseconds from one seat's roll until every seat at its table has been sent it."""
    mark, waiting, arrived = f"trip{number}end", set(seats), asyncio.Event()

    def look_out(seat: Seat, message: bytes) -> None:
        if mark.encode() in message:
            waiting.discard(seat)
        if not waiting:
            arrived.set()

    for seat in seats:
        seat.on_push = lambda message, seat=seat: look_out(seat, message)
    start = perf_counter()
    seats[number % len(seats)].roll(mark)
    await asyncio.wait_for(arrived.wait(), 60)
    return (perf_counter() - start) * 1000
