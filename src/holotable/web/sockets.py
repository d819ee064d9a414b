"""The plumbing of every live socket: its greeting, its limits, and a pace set by its reader."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect

from holotable.errors import HolotableError
from holotable.tables.documents import read_shallow_json
from holotable.tables.errors import Denied, Missing, TooLarge, TooMuch
from holotable.web.bodies import LARGEST_BODY, STRANGERS_BODY, as_json
from holotable.web.credentials import Sitting, seated
from holotable.web.refusals import BUG, refusal, status_of
from holotable.web.server import server

MOST_SOCKETS = 10_000
SECONDS_TO_GREET = 10

Message = dict[str, Any]

logger = logging.getLogger("holotable")


class Feed(Protocol):
    """One socket's side of the conversation.

    Nothing is queued for a client. It is asked what is new only once it has taken what came
    before, so one that stops reading costs neither time nor memory.
    """

    def news(self) -> str | None:
        """Whatever has changed for this seat since it was last asked."""

    async def hear(self, message: Message) -> str | None:
        """Act on a message, and give the reply."""


async def attend(websocket: WebSocket, feed_for: Callable[[Sitting, Message], Feed]) -> None:
    """Serve a socket until it closes or its seat loses access."""
    shared = server(websocket)
    shared.open_sockets += 1
    try:
        with suppress(WebSocketDisconnect):
            await websocket.accept()
            try:
                if shared.open_sockets > MOST_SOCKETS:
                    raise TooMuch(f"This server has {MOST_SOCKETS:,} sockets open. Try later.")
                hello = await _greeting(websocket)
                sitting = seated(websocket, str(hello.get("token") or ""))
                await _converse(websocket, sitting, feed_for(sitting, hello))
            except HolotableError as error:
                await websocket.send_text(as_text(refusal(error)))
                await websocket.close(4000 + status_of(error))
    finally:
        shared.open_sockets -= 1


def as_text(message: object) -> str:
    return as_json(message).decode()


async def _greeting(websocket: WebSocket) -> Message:
    try:
        async with asyncio.timeout(SECONDS_TO_GREET):
            return await _next_message(websocket, STRANGERS_BODY)
    except TimeoutError:
        raise HolotableError('No greeting came. Send {"token": …} first.') from None


async def _converse(websocket: WebSocket, sitting: Sitting, feed: Feed) -> None:
    changed = asyncio.Event()
    with sitting.table.watched(sitting.seat.id, changed.set):
        halves = (
            asyncio.create_task(_tell(websocket, sitting, feed, changed)),
            asyncio.create_task(_listen(websocket, sitting, feed)),
        )
        try:
            await asyncio.gather(*halves)
        finally:
            for half in halves:
                half.cancel()


async def _tell(websocket: WebSocket, sitting: Sitting, feed: Feed, changed: asyncio.Event) -> None:
    while await changed.wait():
        changed.clear()
        sitting.check()
        try:
            news = feed.news()
        except Exception as error:
            news = as_text(_explained(error))
        if news:
            await websocket.send_text(news)


async def _listen(websocket: WebSocket, sitting: Sitting, feed: Feed) -> None:
    while True:
        message: Message = {}
        try:
            message = await _next_message(websocket, LARGEST_BODY)
            sitting.check()
            reply = await feed.hear(message)
        except (WebSocketDisconnect, Denied, Missing):
            raise
        except Exception as error:
            reply = as_text({"key": message.get("key"), **_explained(error)})
        if reply:
            await websocket.send_text(reply)
        # Reading a message that has already arrived does not let anyone else have a turn.
        await asyncio.sleep(0)


async def _next_message(websocket: WebSocket, most: int) -> Message:
    event = await websocket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(event["code"])
    raw = event.get("bytes") or event.get("text", "").encode()
    if len(raw) > most:
        raise TooLarge(most)
    return read_shallow_json(raw, Message, "a JSON object")


def _explained(error: Exception) -> dict[str, object]:
    if isinstance(error, HolotableError):
        return {**refusal(error), "status": status_of(error)}
    logger.error("A socket's message could not be made.", exc_info=error)
    return {"error": BUG, "status": 500}
