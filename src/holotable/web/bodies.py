"""JSON in and out, with a limit on what comes in."""

from typing import Any, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from holotable.tables.documents import read_shallow_json
from holotable.tables.errors import TooLarge

T = TypeVar("T")

LARGEST_BODY = 4_000_000
STRANGERS_BODY = 10_000
"""For whatever is read before its sender is known."""

# Fractions are the only values that JSON has no form for, and they go out as "5/54".
as_json = msgspec.json.Encoder(enc_hook=str).encode


async def raw_body(request: Request, most: int = LARGEST_BODY) -> bytes:
    if int(request.headers.get("content-length", 0)) > most:
        raise TooLarge(most)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise TooLarge(most)
    return bytes(body)


async def body_as(request: Request, shape: type[T], most: int = LARGEST_BODY) -> T:
    return read_shallow_json(await raw_body(request, most), shape, "the body that this call takes")


async def json_body(request: Request) -> dict[str, Any]:
    return await body_as(request, dict[str, Any])


def json_response(content: object, status: int = 200) -> Response:
    return Response(as_json(content), status, media_type="application/json")
