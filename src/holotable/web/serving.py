"""Running the server: claim the folder, take the port, and serve until told to stop."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from holotable.errors import HolotableError
from holotable.tables.folder import Folder
from holotable.tables.shelf import Tables
from holotable.web.app import create_app
from holotable.web.bodies import LARGEST_BODY
from holotable.web.server import Server
from holotable.web.sockets import MOST_SOCKETS


def serve(
    folder: Folder, host: str, port: int, address: str | None, ready: Callable[[Server], None]
) -> None:
    """`ready` is called once the port is taken, so whoever it sends there will be answered."""
    allow_many_sockets()
    with folder.claimed(), Tables(folder) as tables, _listen(host, port) as listener:
        tables.database.require_writable()
        server = Server(tables, folder.host_key(), host, listener.getsockname()[1])
        if address is not None:
            asyncio.run(server.choose_address(address))
        config = uvicorn.Config(
            create_app(server),
            ws="websockets-sansio",
            ws_max_size=LARGEST_BODY,
            # Pushes are small, and a compressor for each socket would outweigh its table.
            ws_per_message_deflate=False,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        # The modules are here for good, so the collector need not pause play to look them over.
        gc.freeze()
        # A command makes thousands of objects that are gone by its end: let it finish first.
        gc.set_threshold(20_000)
        with suppress(KeyboardInterrupt):
            ready(server)
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HolotableError(
                f"Port {port} is busy. Stop the program that is using it, or choose another, "
                f"as in --port {port + 1}."
            ) from None
        raise HolotableError(
            f"holotable cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another with --host or --port."
        ) from None


def allow_many_sockets() -> None:
    """The usual allowance of open files is as low as 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_SOCKETS + 200
        if now < wanted:
            allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
