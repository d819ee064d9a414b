"""How each item of a sheet looks on paper."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from math import ceil, inf

from holotable.engine.sheets import Diagram, Item, Prose, Row, Section, Stat, Track
from holotable.printing.marks import Block, Box, Mark, Run, Style, Words, height_of
from holotable.printing.paper import Paper

WRITING_LINE = 6.5

_GAP = 1.8
_PIP = 3.6
_MOST_PIPS = 60
_LONGEST_TILE = 120
_SHORT_LIST = 8


class BlankTrack(Track, frozen=True):
    """`full` empty boxes, for a maximum that is still to be written in."""


class Compositor:
    """Sets sections to one `width`. Cards use a smaller `scale`, and no `pencil` room."""

    def __init__(self, paper: Paper, width: float, scale: float = 1, pencil: bool = True) -> None:
        self._paper, self._width, self._scale, self._pencil = paper, width, scale, pencil
        self._label = Style(9 * scale, bold=True)
        self._note = Style(8 * scale, ink="dim")
        self._prose = Style(9 * scale)
        self._heading = Style(8 * scale, bold=True, ink="accent")

    def section(self, section: Section) -> list[Run]:
        """A short one stays whole, and a long one keeps its heading with its first items."""
        items, rows = section.items, [item for item in section.items if isinstance(item, Row)]
        if not self._pencil and len(rows) == len(items) > _SHORT_LIST:
            items = (Prose(" · ".join(map(_run_in, rows))),)
        elif section.folded and len(rows) == len(items) > _SHORT_LIST:
            items = _gathered(rows)
        runs = [self.heading(section.title), *self._runs(items)]
        together = len(runs) if len(items) <= _SHORT_LIST else 3
        return [[block for run in runs[:together] for block in run], *runs[together:]]

    def heading(self, title: str) -> list[Block]:
        lines = self._paper.lines(title.upper(), self._heading, self._width)
        rule = [Block(1.2, [Box(0, 0.2, self._width, 0, "accent")])] if lines else []
        return [Block(2.6 * self._scale), *lines, *rule]

    def paragraph(self, lead: str, text: str) -> Run:
        leads = self._paper.lines(lead, self._label, self._width)
        return [
            *leads,
            *self._paper.lines(text, self._prose, self._width),
            Block(1.3 * self._scale),
        ]

    def writing_line(self) -> Run:
        return [Block(WRITING_LINE, [Box(0, WRITING_LINE, self._width, 0)])]

    def _runs(self, items: Iterable[Item]) -> Iterator[Run]:
        fitted = map(self._fitting, items)
        for are_tiles, group in groupby(fitted, lambda item: isinstance(item, Stat)):
            if are_tiles:
                yield from self._tiles([item for item in group if isinstance(item, Stat)])
                continue
            for item in group:
                match item:
                    case Track():
                        yield self._track(item)
                    case Row():
                        yield self._row(item) if item.label or item.note else self.writing_line()
                    case Prose():
                        yield self.paragraph("", item.text)
                    case Diagram():
                        yield from map(self._row, item.rows())

    def _fitting(self, item: Item) -> Item:
        """A tile cannot break across pages, so a stat with much to say is set as a row."""
        if isinstance(item, Stat):
            lines = self._paper.wrap(f"{item.label} {item.value} {item.note}", self._note, inf)
            if lines[1:] or len("".join(lines)) > _LONGEST_TILE:
                return Row(item.label, item.value, item.note)
        return item

    def _tiles(self, stats: Sequence[Stat]) -> Iterator[Run]:
        if any(stat.column for stat in stats):
            left = [stat for stat in stats if stat.column != "right"]
            right = [stat for stat in stats if stat.column == "right"]
            width = (self._width - _GAP) / 2
            for pair in zip_longest(left, right):
                yield [self._strips(pair, width)]
            return
        widest = max(self._paper.measure(str(stat.value), self._figure) for stat in stats)
        least = max(16 * min(1, self._scale), min(widest + 4, 45))
        if any(stat.note for stat in stats):
            least = max(least, 26 if self._pencil else 18)
        rows = ceil(len(stats) / max(1, int((self._width + _GAP) / (least + _GAP))))
        across = ceil(len(stats) / rows)
        width = (self._width + _GAP) / across - _GAP
        for start in range(0, len(stats), across):
            tiles = [self._tile(stat, width) for stat in stats[start : start + across]]
            height = max(map(height_of, tiles))
            marks: list[Mark] = []
            for index, tile in enumerate(tiles):
                x, y = index * (width + _GAP), 0.0
                marks.append(Box(x, 0, width, height, fill="tint"))
                for block in tile:
                    marks += block.moved(x + 0.5, y)
                    y += block.height
            yield [Block(height + _GAP, marks)]

    @property
    def _figure(self) -> Style:
        return Style(18 if self._pencil else 11, bold=True)

    def _tile(self, stat: Stat, width: float) -> list[Block]:
        def lines(text: str, style: Style) -> list[Block]:
            return self._paper.lines(text, style, width - 1, centred=True)

        label = lines(stat.label, Style(7.6 * min(1, self._scale), bold=True, ink="accent"))
        value = lines(str(stat.value), self._figure) or [Block(self._figure.leading)]
        return [Block(1), *label, *value, *lines(stat.note, self._note), Block(1)]

    def _strips(self, stats: Iterable[Stat | None], width: float) -> Block:
        """Stats that are read down their columns, side by side."""
        style = Style(12 * self._scale if self._pencil else 8, bold=True)
        cells = {
            index * (width + _GAP): self._ends(stat.label, str(stat.value), style, width - 4)
            for index, stat in enumerate(stats)
            if stat
        }
        height = max(cell.height for cell in cells.values()) + 1.6
        marks: list[Mark] = []
        for x, cell in cells.items():
            marks += [Box(x, 0, width, height, fill="tint"), *cell.moved(x + 2, 0.8)]
        return Block(height + 1, marks)

    def _ends(self, label: str, value: str, style: Style, width: float) -> Block:
        """A label on the left and its value on the right, each wrapped within its share."""
        marks = list(self._opposed(label, value, style, width))
        return Block(
            len(marks) * style.leading,
            [mark for n, line in enumerate(marks) for mark in line.moved(0, n * style.leading)],
        )

    def _opposed(self, label: str, value: str, style: Style, width: float) -> Iterator[Block]:
        measure, wrap = self._paper.measure, self._paper.wrap
        values = wrap(value, style, max(width / 2, width - measure(label, style) - 3))
        taken = max((measure(line, style) + 2 for line in values), default=0)
        for left, right in zip_longest(wrap(label, style, width - taken), values, fillvalue=""):
            x = width - measure(right, style)
            yield Block(style.leading, [Words(0, 0, left, style), Words(x, 0, right, style)])

    def _row(self, row: Row) -> Run:
        measure, width = self._paper.measure, self._width
        lines = list(self._opposed(row.label, str(row.value), self._label, width))
        note = f"{row.note} (GM’s call)".strip() if row.prompted else row.note
        notes = self._paper.lines(note, self._note, width)
        if len(lines) == len(notes) == 1:
            label, value, text = (
                measure(mark.text, mark.style)
                for mark in (*lines[0].marks, *notes[0].marks)
                if isinstance(mark, Words)
            )
            # The last centimetre is left for a pencil, even where there is no value.
            if label + text + max(value, 10 if self._pencil else 0) + 4 <= width:
                beside = notes.pop().moved(label + 2, 0.3 * self._scale)
                lines[0] = Block(
                    lines[0].height, sorted([*lines[0].marks, *beside], key=_from_left)
                )
        pad = 0.55 if self._pencil else 0.2
        ruled = [Box(0, pad, width, 0)] if self._pencil else []
        return [Block(pad), *lines, *notes, Block(pad, ruled)]

    def _track(self, track: Track) -> Run:
        """Boxes to cross off. Those lost already are filled in."""
        reading = f"{track.left:,} of {track.full:,}"
        if isinstance(track, BlankTrack):
            reading = "____ of ____"
        head = self._row(Row(f"{track.label}: {reading}", note=track.note))[:-1]
        if (count := track.full) > _MOST_PIPS:
            return [*head, *self.writing_line(), Block(_GAP)]
        pip = _PIP * self._scale
        per_line = int(self._width / (pip + 1)) // 5 * 5 or 1

        def box(index: int) -> Box:
            place = index % per_line
            x = place * (pip + 0.7) + place // 5 * 1.4  # With a gap after every five.
            return Box(x, 0.4, pip, pip, "dim", "faint" if index >= track.left else None)

        boxes = [box(index) for index in range(count)]
        lines = [Block(pip + 1, boxes[n : n + per_line]) for n in range(0, count, per_line)]
        return [*head, *lines, Block(_GAP)]


def _from_left(mark: Mark) -> float:
    """Text is copied and read aloud in the order in which it is drawn."""
    return mark.x


def _gathered(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Rows that differ only in their labels, as untrained skills do, made into one."""
    labels: defaultdict[tuple[int | str, str, bool], list[str]] = defaultdict(list)
    for row in rows:
        labels[row.value, row.note, row.prompted].append(row.label)
    return tuple(
        Row(", ".join(names), value, note, prompted=prompted)
        for (value, note, prompted), names in labels.items()
    )


def _run_in(row: Row) -> str:
    return " ".join(filter(None, (row.label, str(row.value), row.note and f"({row.note})")))
