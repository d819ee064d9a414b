"""The API's live socket, and the shape in which scripts get views and log entries."""

from msgspec.structs import asdict
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket

from holotable.engine import views
from holotable.engine.content import Rules
from holotable.engine.log import SeenEntry
from holotable.engine.state import Scene
from holotable.errors import HolotableError
from holotable.web.credentials import Sitting
from holotable.web.refusals import SURVIVING
from holotable.web.sockets import Message, as_text, attend

MOST_ENTRIES = 500


def for_scripts(entry: SeenEntry) -> dict[str, object]:
    """The entry, with its lines' facts and a plain `text` at the top."""
    facts: dict[str, object] = {}
    for line in entry.lines:
        facts |= line.facts
    lines = (f"{line.text}: {line.verdict}" if line.verdict else line.text for line in entry.lines)
    return {"text": "\n".join(lines), **facts, **asdict(entry)}


class ScriptFeed:
    """Sends new entries, with the view whenever the seat's scene is different."""

    def __init__(self, sitting: Sitting, hello: Message) -> None:
        self._sitting = sitting
        self._seat_id = sitting.seat.id
        self._scene: Scene[Rules] | None = None
        self._revision = hello.get("after", sitting.table.state.revision)
        if type(self._revision) is not int:
            raise HolotableError("“after” is the last revision that you have, as a whole number.")

    def news(self) -> str | None:
        table, earlier = self._sitting.table, self._scene
        entries = table.log(self._seat_id, after=self._revision, limit=MOST_ENTRIES)
        self._revision = table.state.revision
        self._scene = scene = table.state.scene(self._seat_id)
        news = {"revision": self._revision, "entries": [for_scripts(each) for each in entries]}
        if scene is not earlier and (earlier is None or scene.pieces != earlier.pieces):
            return as_text({**news, "view": views.view(table.state, self._seat_id, SURVIVING)})
        return as_text(news) if entries else None

    async def hear(self, message: Message) -> str:
        return as_text({"key": message.get("key"), "revision": await self._sitting.run(message)})


async def live(websocket: WebSocket) -> None:
    await attend(websocket, ScriptFeed)


ROUTES: list[BaseRoute] = [WebSocketRoute("/api/tables/{table}/live", live)]
