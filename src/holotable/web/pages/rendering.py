"""Templates to HTML. Everything is escaped, and what several seats see alike is drawn once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse, JSONResponse

from holotable.web.pages import drawing, layouts, scope

_encode = msgspec.json.Encoder(enc_hook=str).encode

TEMPLATES = Environment(
    loader=PackageLoader("holotable.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)


def _json(value: object) -> str:
    return _encode(value).decode()


def render(template: str, /, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)


def page(template: str, /, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(render(template, **values), status)


def go(url: str) -> JSONResponse:
    """The reply to a `data-post` or `data-upload` that sends the browser on."""
    return JSONResponse({"go": url})


def panel(template: str, /, **values: object) -> JSONResponse:
    """The reply to a `data-post`, `data-upload` or `data-panel` that opens in a dialog."""
    return JSONResponse({"panel": render(template, **values)})


@dataclass(frozen=True, slots=True)
class _Part:
    template: str
    content: bytes
    values: Mapping[str, object] = field(compare=False)


def part(template: str, /, **values: object) -> str:
    """Like `render`, but remembered by content, so that a whole audience shares one drawing."""
    return _drawn(_Part(template, _encode(values), values))


@lru_cache(maxsize=1024)
def _drawn(wanted: _Part) -> str:
    return render(wanted.template, **wanted.values)


@lru_cache(maxsize=512)
def die(sides: int, face: int, mark: str = "") -> Markup:
    return Markup(render("parts/die.html", sides=sides, face=face, mark=mark))


@cache
def slot(name: str) -> list[str]:
    """The templates that features have put in `slots/<name>/`, for a page to include."""
    return TEMPLATES.list_templates(filter_func=lambda path: path.startswith(f"slots/{name}/"))


TEMPLATES.globals.update(slot=slot, die=die, drawing=drawing, layouts=layouts, scope=scope)
TEMPLATES.policies.update({"json.dumps_function": _json, "json.dumps_kwargs": {}})
TEMPLATES.filters.update(
    json=_json,
    kind=lambda value: type(value).__name__.lower(),
    number="{:,}".format,
    percent=drawing.percent,
)
