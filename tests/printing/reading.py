"""A PDF read back, as a viewer would."""

from io import BytesIO
from itertools import pairwise

from pypdf import PdfReader

POINTS = {"a4": (595, 842), "letter": (612, 792)}
# Home printers cannot reach the outer 6 mm or so.
EDGE = 18


def pages(pdf):
    return PdfReader(BytesIO(pdf)).pages


def text(pdf):
    return " ".join(" ".join(page.extract_text() for page in pages(pdf)).split())


def assert_sound(pdf, size):
    """It is on that paper, and every line of text lies within reach of a printer."""
    width, height = POINTS[size]
    for page in pages(pdf):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (width, height)
        boxes = list(_text_boxes(page))
        assert boxes
        for left, bottom, right, top in boxes:
            assert EDGE <= left <= right <= width - EDGE
            assert EDGE <= bottom <= top <= height - EDGE
        by_line = sorted(boxes, key=lambda box: (box[1], box[0]))
        for one, other in pairwise(by_line):
            assert one[1] != other[1] or one[2] <= other[0] + 0.1, "text overlaps"


def _text_boxes(page):
    """Measured with the widths that the PDF itself holds."""
    widths = {name: _widths(font) for name, font in page["/Resources"]["/Font"].items()}
    for operands, operator in page.get_contents().operations:
        if operator == b"Tf":
            font, points = operands
        elif operator == b"Td":
            x, y = operands
        elif operator == b"Tj":
            raw = operands[0].original_bytes
            glyphs = (int.from_bytes(raw[n : n + 2]) for n in range(0, len(raw), 2))
            yield x, y, x + sum(widths[font][each] for each in glyphs) * points / 1000, y + points


def _widths(font):
    table, widths = list(font["/DescendantFonts"][0]["/W"]), {}
    while table:
        first, then = table.pop(0), table.pop(0)
        run = then if isinstance(then, list) else [table.pop(0)] * (then - first + 1)
        widths |= dict(enumerate(run, start=first))
    return widths
