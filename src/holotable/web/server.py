"""What every request shares: the tables, the host key, the address for phones and the limits."""

import asyncio
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection

from holotable.tables.shelf import Tables
from holotable.web.addresses import lan_urls, local_url, read_address
from holotable.web.throttle import Throttle

COMMANDS_A_SECOND = 200


class Server:
    def __init__(self, tables: Tables, host_key: str, host: str, port: int) -> None:
        self.tables = tables
        self.host_key = host_key
        self.commands = Throttle(COMMANDS_A_SECOND, burst=5 * COMMANDS_A_SECOND)
        self.guesses = Throttle(per_second=2, burst=20)
        self.open_sockets = 0
        self.weighing: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        # A long campaign is tens of megabytes, so they are written out one at a time.
        self.one_export = asyncio.Lock()
        self.tunnel = tables.setting("tunnel")
        self._lan = tables.setting("lan")
        self._listening = (host, port)
        self._lan_urls = lan_urls(host, port)

    @property
    def address(self) -> str:
        """What the QR code holds. A LAN address that the laptop no longer has gives way."""
        if self.tunnel:
            return self.tunnel
        return self._lan if self._lan in self._lan_urls else self._lan_urls[0]

    @property
    def host_link(self) -> str:
        """The key is in the fragment, which a browser sends to no server and in no referrer."""
        return f"{local_url(*self._listening)}/host#{quote(self.host_key)}"

    def addresses(self) -> list[str]:
        """The LAN's addresses as they are now, since a laptop moves between networks."""
        if (now := lan_urls(*self._listening)) != self._lan_urls:
            self._lan_urls = now
            self._wake_every_table()
        return now

    async def choose_address(self, typed: str) -> None:
        """One of the LAN addresses, a tunnel's, or nothing for the likeliest."""
        address = read_address(typed) if typed.strip() else ""
        lan, tunnel = (address, "") if address in self.addresses() else ("", address)
        await self.tables.keep_settings(lan=lan, tunnel=tunnel)
        self._lan, self.tunnel = lan, tunnel
        self._wake_every_table()

    def tidy(self) -> None:
        self.tables.release_idle()
        self.commands.forget_idle()
        self.guesses.forget_idle()
        self.addresses()

    def _wake_every_table(self) -> None:
        for table in self.tables.loaded:
            table.wake_watchers()


def server(connection: HTTPConnection) -> Server:
    found: Server = connection.app.state.server
    return found
