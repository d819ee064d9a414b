"""How a refusal is put to a caller."""

import logging

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from holotable.dice import MoreDice
from holotable.engine.play import Breach
from holotable.tables.errors import Denied, Forbidden, Missing, StorageError, TooLarge, TooMuch
from holotable.web.bodies import json_response

BUG = "That ran into a bug in holotable. The host's terminal has the details to report."

_STATUSES: dict[type[Exception], int] = {
    Denied: 401,
    Forbidden: 403,
    Missing: 404,
    TooLarge: 413,
    TooMuch: 429,
    StorageError: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


class _Surviving:
    """Around the drawing of one sheet or offer, so that a bug costs a seat only that."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if not isinstance(error, Exception):
            return False
        logging.getLogger("holotable").error("Part of a view was left out.", exc_info=error)
        return True


SURVIVING = _Surviving()


def status_of(error: Exception) -> int:
    return _STATUSES.get(type(error), 400)


def refusal(error: Exception) -> dict[str, object]:
    """The message, and whatever else a client needs to put things right."""
    said: dict[str, object] = {"error": str(error)}
    if isinstance(error, MoreDice):
        said |= {"count": error.count, "sides": error.sides, "label": error.label}
        if error.fate:
            said["fate"] = True
    if isinstance(error, Breach):
        said["breach"] = True
    return said


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        said = {"error": f"{error.detail}. Check the address and the method."}
        response = json_response(said, error.status_code)
        response.headers.update(error.headers or {})
    else:
        response = json_response(refusal(error), status_of(error))
        response.headers.update(_HEADERS.get(response.status_code, {}))
    return response


async def apologise(request: Request, error: Exception) -> Response:
    return json_response({"error": BUG}, 500)
