"""A sheet, drawn in the terminal."""

from collections.abc import Iterable, Iterator
from math import ceil

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from holotable.cli.output import printable, table
from holotable.engine.sheets import Diagram, Item, Prose, Row, Sheet, Stat, Track

_LONGEST_TRACK = 20


def drawn(sheet: Sheet) -> RenderableType:
    """The title, then each section under its heading."""
    parts: list[RenderableType] = [Text(printable(sheet.title), "bold")]
    if sheet.subtitle:
        parts.append(Text(printable(sheet.subtitle), "dim"))
    for section in sheet.sections:
        parts += ["", Text(printable(section.title), "bold cyan")] if section.title else [""]
        parts += [Padding.indent(part, 2) for part in _section(section.items)]
    return Group(*parts)


def _section(items: Iterable[Item]) -> Iterator[RenderableType]:
    """Prose as paragraphs, and everything between as lines of label, value and note."""
    lines = table("", "", "")
    for item in items:
        if isinstance(item, Prose):
            if lines.row_count:
                yield lines
                lines = table("", "", "")
            yield printable(item.text)
        for line in item.rows() if isinstance(item, Diagram) else [item]:
            if isinstance(line, Stat | Track | Row):
                call = " (GM’s call)" if isinstance(line, Row) and line.prompted else ""
                note = Text(printable(line.note + call).strip(), "dim")
                lines.add_row(printable(line.label), Text(_value(line), "bold"), note)
    if lines.row_count:
        yield lines


def _value(line: Stat | Track | Row) -> str:
    if not isinstance(line, Track):
        return printable(str(line.value))
    boxes = min(line.full, _LONGEST_TRACK)
    filled = max(0, min(boxes, ceil(line.left * boxes / max(line.full, 1))))
    return f"{line.left}/{line.full} {'■' * filled}{'□' * (boxes - filled)}"
