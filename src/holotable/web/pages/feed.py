"""The page's socket: it pushes the parts that have changed, and the log entries that are new."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from holotable.engine.log import SeenEntry
from holotable.engine.parts.chat import typed_command
from holotable.engine.pieces import Seat
from holotable.errors import HolotableError
from holotable.web.credentials import Sitting
from holotable.web.pages.rendering import part
from holotable.web.pages.screen import Parts, Screen
from holotable.web.server import Server
from holotable.web.sockets import as_text

LOG_PAGE = 40


class Wish(Struct, frozen=True):
    """What a page says: the last entry that it has, and whose sheet it wants open."""

    since: int = 0
    open: str | None = None


class News(Struct, omit_defaults=True):
    """With `gap`, the entries do not follow on from those that the page already has."""

    parts: Parts = {}
    log: str = ""
    gap: bool = False
    opened: str | None = None


def entries_html(entries: Iterable[SeenEntry]) -> str:
    # Only the GM's page shows the Amend button, so the GM can share everyone else's drawing.
    alike = (replace(entry, amendable=False) for entry in entries)
    return "".join(part("parts/entry.html", entry=entry) for entry in alike)


def invite_link(server: Server, invite: str) -> str:
    return f"{server.address}/#{invite}"


class PageFeed:
    def __init__(self, sitting: Sitting, hello: dict[str, object]) -> None:
        wish = _read(hello)
        self._server, self._sitting = sitting.server, sitting
        self._screen = Screen(sitting.table.id, wish.open or "")
        self._since = min(max(wish.since, 0), sitting.table.state.revision)
        self._sent: Parts = {}
        self._drawn_from: tuple[object, ...] = ()

    def news(self) -> str | None:
        table, scene, screen = self._sitting.table, self._sitting.scene, self._screen
        news, opened = News(), screen.opened
        invite = "" if scene.seat.role == "player" else invite_link(self._server, table.invite)
        sources = (scene, table.online, invite)
        if (*sources, opened) != self._drawn_from:
            parts = screen.parts(scene) | self._company(invite)
            news.parts = {name: new for name, new in parts.items() if new != self._sent.get(name)}
            news.opened = None if screen.opened == opened else screen.opened
            self._sent, self._drawn_from = parts, (*sources, screen.opened)
        entries = table.log(scene.seat.id, after=self._since, limit=LOG_PAGE)
        self._since = table.state.revision
        news.log, news.gap = entries_html(entries), len(entries) == LOG_PAGE
        return as_text(news) if news.parts or news.log else None

    async def hear(self, message: dict[str, object]) -> str:
        """A line of chat, a command or a wish. An answer shows the page that its socket works."""
        if "typed" in message:
            typed = typed_command(self._sitting.scene, str(message["typed"]))
            message = {**typed, "key": message.get("key")}
        if "action" in message:
            revision = await self._sitting.run(message)
            return as_text({"key": message.get("key"), "revision": revision})
        if (wanted := _read(message).open) is not None:
            self._screen.opened = wanted
        return self.news() or "{}"

    def _company(self, invite: str) -> Parts:
        """Who is here, and how more can come."""
        table, scene = self._sitting.table, self._sitting.scene
        seats = [(seat.name, seat.id in table.online) for seat in scene.all(Seat)]
        parts = {"seats": part("parts/seats.html", seats=seats)}
        return parts | ({"invite": part("parts/invite.html", link=invite)} if invite else {})


def _read(message: dict[str, object]) -> Wish:
    try:
        return msgspec.convert(message, Wish)
    except msgspec.ValidationError as error:
        raise HolotableError(f"The page sent something unexpected: {error}. Reload it.") from None
