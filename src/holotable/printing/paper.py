"""Pages: measuring and wrapping text, flowing blocks down columns, and writing the PDF."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from importlib import resources
from math import ceil

from fpdf import FPDF
from fpdf.fonts import TTFFont

from holotable.printing import Printout, Size
from holotable.printing.marks import (
    POINT,
    Block,
    Box,
    Ink,
    Mark,
    Run,
    Style,
    Words,
    height_of,
    in_columns,
)

MARGIN = 13
GUTTER = 7

_FOOT = Style(7, ink="dim")
_BASELINE = 0.76
"""How far down its line the text sits."""


class Paper:
    """A document in the making. `y` is how far down its last page it has got."""

    def __init__(self, size: Size, accent: str) -> None:
        self._pdf = FPDF(format=size)
        self._fonts = {False: self._font("", "Regular"), True: self._font("B", "Bold")}
        self._inks = _inks(accent)
        self._missing: dict[str, None] = {}
        self.width = self._pdf.w - 2 * MARGIN
        self.height = self._pdf.h - 2 * MARGIN - 3
        self.pages: list[list[Mark]] = []
        self.y = 0.0

    def measure(self, text: str, style: Style) -> float:
        widths = self._fonts[style.bold].cw
        return sum(widths[ord(each)] for each in text) * style.points * POINT / 1000

    def wrap(self, text: str, style: Style, width: float) -> list[str]:
        """Printable lines no wider than `width`. A word that is wider is broken."""
        lines: list[str] = []
        space = self.measure(" ", style)
        for paragraph in text.splitlines():
            lines.append("")
            used = -space
            for word in self._words(self._printable(paragraph), style, width):
                if used + space + (length := self.measure(word, style)) > width and lines[-1]:
                    lines.append("")
                    used = -space
                lines[-1] += f" {word}" if lines[-1] else word
                used += space + length
        return lines

    def lines(self, text: str, style: Style, width: float, *, centred: bool = False) -> list[Block]:
        def block(line: str) -> Block:
            x = (width - self.measure(line, style)) / 2 if centred else 0
            return Block(style.leading, [Words(x, 0, line, style)])

        return list(map(block, self.wrap(text, style, width)))

    def column_width(self, columns: int) -> float:
        return (self.width - GUTTER * (columns - 1)) / columns

    def new_page(self) -> None:
        self.pages.append([])
        self.y = 0

    def fits(self, runs: Sequence[Run], columns: int, room: float | None = None) -> bool:
        """Whether they would end on this page, or within `room` of where it has got to."""
        return len(self._filled(runs, columns, room)) <= columns

    def flow(self, runs: Sequence[Run], columns: int = 1) -> None:
        """Run down each column and on to new pages. If one page will do, the columns end level."""
        room = None
        if columns > 1 and self.fits(runs, columns):
            least = ceil(sum(map(height_of, runs)) / columns)
            tries = range(least, int(self.height - self.y), 2)
            room = next((each for each in tries if self.fits(runs, columns, each)), None)
        top = self.y
        for index, column in enumerate(self._filled(runs, columns, room)):
            if index and index % columns == 0:
                self.new_page()
                top = 0
            x, y = index % columns * (self.column_width(columns) + GUTTER), top
            for block in column:
                self.pages[-1] += block.moved(x, y)
                y += block.height
            self.y = max(self.y, y)

    def finish(self, title: str, credit: str) -> Printout:
        pdf = self._pdf
        pdf.set_title(title)
        pdf.set_creator("holotable")
        pdf.set_line_width(0.2)
        foot = self.wrap(credit, _FOOT, self.width - 20)
        if self._missing:
            foot.append("A code such as [U+661F] stands for a character that this font lacks.")
        for number, marks in enumerate(self.pages, start=1):
            pdf.add_page()
            folio = f"{number} of {len(self.pages)}" if len(self.pages) > 1 else ""
            y = self.height + 2
            marks += (Words(0, y + n * _FOOT.leading, line, _FOOT) for n, line in enumerate(foot))
            marks.append(Words(self.width - self.measure(folio, _FOOT), y, folio, _FOOT))
            for mark in marks:
                self._draw(mark)
        return Printout(bytes(pdf.output()), "".join(self._missing))

    def _filled(self, runs: Sequence[Run], columns: int, room: float | None) -> list[list[Block]]:
        return in_columns(runs, [room or self.height - self.y] * columns, self.height)

    def _font(self, style: str, weight: str) -> TTFFont:
        file = resources.files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
        self._pdf.add_font("sans", style, str(file))
        font = self._pdf.fonts[f"sans{style}"]
        assert isinstance(font, TTFFont)
        return font

    def _printable(self, text: str) -> str:
        def glyph(character: str) -> str:
            if character.isspace() or ord(character) in self._fonts[False].cmap:
                return character
            self._missing[character] = None
            return f"[U+{ord(character):04X}]"

        return re.sub(r"[^ -~]", lambda found: glyph(found[0]), unicodedata.normalize("NFC", text))

    def _words(self, text: str, style: Style, width: float) -> Iterator[str]:
        for word in text.split():
            start, used = 0, 0.0
            if self.measure(word, style) > width:
                for index, character in enumerate(word):
                    used += (length := self.measure(character, style))
                    if used > width and index > start:
                        yield word[start:index]
                        start, used = index, length
            yield word[start:]

    def _draw(self, mark: Mark) -> None:
        pdf, x, y = self._pdf, MARGIN + mark.x, MARGIN + mark.y
        if isinstance(mark, Box):
            pdf.set_draw_color(*self._inks[mark.edge or "black"])
            pdf.set_fill_color(*self._inks[mark.fill or "black"])
            draw_and_fill = ("D" if mark.edge else "") + ("F" if mark.fill else "")
            pdf.rect(x, y, mark.width, mark.height, draw_and_fill)
        elif mark.text:
            pdf.set_font("sans", "B" if mark.style.bold else "", mark.style.points)
            pdf.set_text_color(*self._inks[mark.style.ink])
            pdf.text(x, y + _BASELINE * mark.style.leading, mark.text)


def _inks(accent: str) -> dict[Ink, tuple[int, ...]]:
    """An accent is chosen to glow on a dark screen, so paper gets a darker and a paler shade."""
    glow = bytes.fromhex(accent.removeprefix("#"))
    return {
        "black": (17, 20, 28),
        "dim": (85, 91, 104),
        "faint": (178, 183, 192),
        "accent": tuple(round(part * 0.52) for part in glow),
        "tint": tuple(round(255 - (255 - part) * 0.13) for part in glow),
    }
