"""Styles, scripts and fonts, all served from the installed packages: a table needs no internet."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from holotable.engine.game import find_game

# Kept by the browser but checked on each load, so that an upgrade shows at once.
_REVALIDATE = {"Cache-Control": "no-cache"}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_REVALIDATE)
        return response


def accent(request: Request) -> Response:
    """A game's colour, for any element marked with its `data-game`."""
    game = find_game(request.path_params["game"])
    rule = f'[data-game="{game.id}"] {{ --accent: {game.accent}; }}'
    return Response(rule, media_type="text/css", headers=_REVALIDATE)


ROUTES: list[BaseRoute] = [
    Route("/accents/{game}.css", accent),
    Mount("/fonts", _Files(packages=[("fontpkg_atkinson_hyperlegible", "files")])),
    Mount("/static", _Files(directory=Path(__file__).parent.parent / "static")),
]
