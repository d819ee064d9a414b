"""The application: every route, behind the guards."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect

from holotable.errors import HolotableError
from holotable.web.guards import Guard
from holotable.web.refusals import apologise, refuse
from holotable.web.routes import ROUTES
from holotable.web.server import Server

_SECONDS_BETWEEN_TIDYING = 30


def create_app(server: Server) -> Starlette:
    async def keep_tidy() -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_TIDYING)
            server.tidy()

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(keep_tidy())
        yield
        tidying.cancel()

    refusals = dict.fromkeys((HolotableError, HTTPException, ClientDisconnect), refuse)
    app = Starlette(
        routes=ROUTES,
        middleware=[Middleware(Guard), Middleware(GZipMiddleware, compresslevel=5)],
        exception_handlers={**refusals, Exception: apologise},
        lifespan=lifespan,
    )
    app.state.server = server
    return app
