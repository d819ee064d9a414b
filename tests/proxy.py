"""An https reverse proxy on loopback, which does to requests what a tunnel does."""

import asyncio
import ssl
import threading
from contextlib import suppress

import trustme


class HttpsProxy:
    """`trust` is a client's context that accepts its certificate, for `127.0.0.1` or `name`."""

    name = "tunnel.test"

    def __init__(self, upstream_port):
        self._upstream_port = upstream_port
        authority = trustme.CA()
        self.trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        authority.configure_trust(self.trust)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(self.name, "127.0.0.1").configure_cert(self._tls)
        self._listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))

    def __enter__(self):
        self._thread.start()
        self._listening.wait()
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._relay, "127.0.0.1", 0, ssl=self._tls)
        self.port = listener.sockets[0].getsockname()[1]
        self._listening.set()
        await self._stop.wait()
        listener.close()

    async def _relay(self, from_client, to_client):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await from_client.readuntil(b"\r\n\r\n")
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._upstream_port)
            to_server.write(_forwarded(head))
            await asyncio.gather(_pipe(from_client, to_server), _pipe(from_server, to_client))
        to_client.close()


def _forwarded(head):
    """One request to a connection, so that each gets the headers."""
    lines = head.strip().split(b"\r\n")
    if b"upgrade: websocket" not in head.lower():
        lines = [line for line in lines if not line.lower().startswith(b"connection:")]
        lines.append(b"Connection: close")
    lines += [b"X-Forwarded-Proto: https", b"X-Forwarded-For: 203.0.113.7"]
    return b"\r\n".join([*lines, b"", b""])


async def _pipe(reader, writer):
    try:
        while chunk := await reader.read(65536):
            writer.write(chunk)
            await writer.drain()
    finally:
        writer.close()
