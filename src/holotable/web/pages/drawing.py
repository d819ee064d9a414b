"""The arithmetic behind the pictures. They are SVG, since the page allows no inline style."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import sqrt
from time import time

from markupsafe import Markup

from holotable.engine.hexes import Hex
from holotable.engine.parts.clock import MINUTE, duration
from holotable.engine.previews import Chance

HUES = 6
"""How many colours the crew take turns with."""

HEX_RADIUS = 26
_HALF_HEIGHT = round(HEX_RADIUS * sqrt(3) / 2, 1)
_HALF_SIDE = HEX_RADIUS // 2


def percent(share: Fraction | float) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{float(share):.0%}"


def stacked(chances: Sequence[Chance]) -> Iterator[tuple[Chance, float, float]]:
    """Each possible outcome with its start and width, out of 100."""
    start = 0.0
    for chance in chances:
        if width := float(chance.share) * 100:
            yield chance, round(start, 2), round(width, 2)
            start += width


def columns(chances: Sequence[Chance]) -> list[float]:
    """Each outcome's height, with the likeliest at 100."""
    tallest = max(chance.share for chance in chances)
    return [round(float(chance.share / tallest) * 100, 1) for chance in chances]


def hex_centre(at: Hex) -> tuple[float, float]:
    down = 2 * at.row + 1 + at.column % 2
    return HEX_RADIUS + 3 * _HALF_SIDE * at.column, round(_HALF_HEIGHT * down, 1)


def hex_outline(at: Hex) -> str:
    x, y = hex_centre(at)
    across, down = _HALF_SIDE, _HALF_HEIGHT
    upper = f"l{across} -{down}h{HEX_RADIUS}l{across} {down}"
    return f"M{x - HEX_RADIUS} {y}{upper}l-{across} {down}h-{HEX_RADIUS}z"


def hexes(width: int, height: int) -> list[Hex]:
    return [Hex(column, row) for column in range(width) for row in range(height)]


@lru_cache(maxsize=16)
def hex_grid(width: int, height: int) -> str:
    return "".join(map(hex_outline, hexes(width, height)))


def board_size(width: int, height: int) -> tuple[int, int]:
    return _HALF_SIDE * (3 * width + 1), round(_HALF_HEIGHT * (2 * height + 1))


def initials(name: str) -> str:
    """What fits on a token: "Pirate 12" is P12, and "Ada Quill" AQ."""
    first, *rest = [word for word in name.split() if word[0].isalnum()] or ["?"]
    if not rest:
        return first[:2].title()
    return first[0].upper() + (rest[-1][:2] if rest[-1].isdigit() else rest[-1][0].upper())


@lru_cache(maxsize=64)
def qr_code(url: str) -> Markup:
    import segno  # Slow to import, and not needed until someone opens a table.

    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))


def ago(moment: float) -> str:
    seconds = int(time() - moment)
    return "just now" if seconds < MINUTE else f"{' '.join(duration(seconds).split()[:2])} ago"
