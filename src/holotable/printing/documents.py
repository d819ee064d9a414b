"""The things that can be printed. Each is drawn from one seat's scene, so holds no secret."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import segno

from holotable.engine.content import Rules, Topic
from holotable.engine.pieces import Piece
from holotable.engine.sheets import Section, Sheet, Stat, Track
from holotable.engine.state import Scene
from holotable.errors import HolotableError
from holotable.printing import Printout, Size
from holotable.printing.blanks import blank_sheet
from holotable.printing.items import WRITING_LINE, Compositor
from holotable.printing.marks import Block, Box, Run, Style
from holotable.printing.paper import Paper

_EYEBROW = Style(9, bold=True, ink="accent")
_TITLE = Style(24, bold=True)
_SUBTITLE = Style(11, ink="dim")

_SHEET_SCALES = (1.2, 1.1, 1, 0.92)
_CARD_INSET = 3
_REFERENCE_COLUMNS = 3
_REFERENCE_SCALES = (1.25, 1.15, 1.05, 1, 0.95, 0.9, 0.85, 0.8)
_QR_SIDE = 110


def sheets(scene: Scene[Rules], pieces: Iterable[Piece], size: Size) -> Printout:
    """A page or more for each character, craft or card."""
    return _sheets(scene, _drawn(scene, pieces), size)


def blank(scene: Scene[Rules], size: Size) -> Printout:
    return _sheets(scene, [blank_sheet(scene)], size)


def cards(scene: Scene[Rules], pieces: Iterable[Piece], size: Size) -> Printout:
    """Several to a page, without the sections that a screen would fold away."""
    paper = Paper(size, scene.game.accent)
    paper.new_page()
    paper.flow([_card(paper, sheet) for sheet in _drawn(scene, pieces)], columns=2)
    return _finish(paper, scene, "NPC cards")


def reference(scene: Scene[Rules], size: Size) -> Printout:
    """How to play, and as many whole groups of the reference as one page holds."""
    rules, paper = scene.rules, Paper(size, scene.game.accent)
    _head(paper, "Rules reference", rules.title, rules.tagline)

    def set_in(groups: Iterable[tuple[str, Sequence[Topic]]], scale: float) -> list[Run]:
        setter = Compositor(paper, paper.column_width(_REFERENCE_COLUMNS), scale)
        runs: list[Run] = []
        for title, topics in groups:
            if paragraphs := [setter.paragraph(topic.name, topic.note) for topic in topics]:
                runs += [[*setter.heading(title), *paragraphs[0]], *paragraphs[1:]]
        return runs

    chosen, *optional = _topic_groups(rules)
    groups, smallest = [chosen], set_in([chosen], _REFERENCE_SCALES[-1])
    for group in optional:
        more = smallest + set_in([group], _REFERENCE_SCALES[-1])
        if paper.fits(more, _REFERENCE_COLUMNS):
            groups, smallest = [*groups, group], more
    larger = (set_in(groups, scale) for scale in _REFERENCE_SCALES)
    runs = next((each for each in larger if paper.fits(each, _REFERENCE_COLUMNS)), smallest)
    paper.flow(runs, _REFERENCE_COLUMNS)
    all_fitted = len(groups) > len(optional)
    rest = "" if all_fitted else " The rest is under “Rules and reference” at the table."
    return _finish(paper, scene, "Rules reference", rest)


def invitation(scene: Scene[Rules], link: str, size: Size) -> Printout:
    """`link` is the table's address, "/#" and its invite."""
    paper, (address, _, invite) = Paper(size, scene.game.accent), link.partition("/#")

    def centred(text: str, style: Style, gap: float) -> Run:
        return [*paper.lines(text, style, paper.width, centred=True), Block(gap)]

    paper.new_page()
    paper.flow(
        [
            [Block(12)],
            centred(scene.rules.title.upper(), Style(14, bold=True, ink="accent"), 2),
            centred(scene.setup.name, Style(32, bold=True), 12),
            [_qr_code(link, (paper.width - _QR_SIDE) / 2), Block(12)],
            centred("Scan this with your phone’s camera, or open", Style(13, ink="dim"), 1),
            centred(address, Style(20, bold=True), 4),
            centred("and type", Style(13, ink="dim"), 1),
            centred(invite, Style(32, bold=True, ink="accent"), 0),
        ]
    )
    return _finish(paper, scene, f"Join {scene.setup.name}")


def _drawn(scene: Scene[Rules], pieces: Iterable[Piece]) -> list[Sheet]:
    if drawn := [sheet for piece in pieces if (sheet := scene.game.sheet(scene, piece))]:
        return drawn
    raise HolotableError("There is no such sheet to print. Choose one that you can see in full.")


def _sheets(scene: Scene[Rules], drawn: Sequence[Sheet], size: Size) -> Printout:
    paper = Paper(size, scene.game.accent)
    for sheet in drawn:
        _head(paper, scene.rules.title, sheet.title, sheet.subtitle)
        wide = Compositor(paper, paper.width)
        lead = next((n for n, each in enumerate(sheet.sections) if not _leads(each, n)), None)
        top = sheet.sections[:lead]
        paper.flow([run for section in top for run in wide.section(section)])
        paper.flow(_in_two_columns(paper, sheet.sections[len(top) :]), columns=2)
        if (lines := int((paper.height - paper.y - 9) / WRITING_LINE)) > 1:
            paper.flow([wide.heading("Notes"), *[wide.writing_line()] * lines])
    return _finish(paper, scene, drawn[0].title or "Character sheet")


def _in_two_columns(paper: Paper, sections: Sequence[Section]) -> list[Run]:
    """In the largest type that ends on this page, or else in the usual size."""

    def set_in(scale: float) -> list[Run]:
        narrow = Compositor(paper, paper.column_width(2), scale)
        return [run for section in sections for run in narrow.section(section)]

    fitting = (runs for runs in map(set_in, _SHEET_SCALES) if paper.fits(runs, columns=2))
    return next(fitting, None) or set_in(1)


def _leads(section: Section, index: int) -> bool:
    """The first section, and any of nothing but numbers that follow it, span the page."""
    return index == 0 or all(isinstance(item, Stat | Track) for item in section.items)


def _head(paper: Paper, eyebrow: str, title: str, subtitle: str) -> None:
    paper.new_page()
    name = paper.lines(title, _TITLE, paper.width) or [
        Block(6),
        *paper.lines("Name", _SUBTITLE, paper.width),
    ]
    rule = Block(3, [Box(0, 1.6, paper.width, 0.7, edge=None, fill="accent")])
    over = paper.lines(eyebrow.upper(), _EYEBROW, paper.width)
    paper.flow([[*over, *name, *paper.lines(subtitle, _SUBTITLE, paper.width), rule]])


def _card(paper: Paper, sheet: Sheet) -> Run:
    outer = paper.column_width(2)
    width = outer - 2 * _CARD_INSET
    setter = Compositor(paper, width, scale=0.86, pencil=False)
    blocks = [
        Block(2.5, [Box(-_CARD_INSET, 0, outer, 1, edge=None, fill="accent")]),
        *paper.lines(sheet.title, Style(13, bold=True), width),
        *paper.lines(sheet.subtitle, Style(8, ink="dim"), width),
        *(
            block
            for section in sheet.sections
            if not section.folded
            for run in setter.section(section)
            for block in run
        ),
        Block(2, [Box(-_CARD_INSET, 2, outer, 0)]),
    ]
    # Each block carries its own stretch of border, so a card can run on to another column.
    framed = (
        Block(
            each.height,
            [*each.moved(_CARD_INSET), *(Box(x, 0, 0, each.height) for x in (0, outer))],
        )
        for each in blocks
    )
    return [*framed, Block(5)]


def _topic_groups(rules: Rules) -> Iterator[tuple[str, Sequence[Topic]]]:
    """The most needed first: the rules themselves come before lore and rulings."""
    yield "How to play", rules.how_to_play
    groups: dict[str, list[Topic]] = {}
    for topic in rules.reference:
        groups.setdefault(topic.group or "Reference", []).append(topic)
    groups[f"For the {rules.gm_title}"] = list(rules.principles)
    yield from sorted(
        groups.items(), key=lambda it: (it[0] != "Rules", it[0].startswith("Rulings"))
    )


def _qr_code(link: str, left: float) -> Block:
    matrix = segno.make(link, error="m", micro=False).matrix
    unit, marks = _QR_SIDE / len(matrix), []
    for y, row in enumerate(matrix):
        x = 0
        for dark, modules in groupby(row):
            count = len(list(modules))
            if dark:
                marks.append(Box(left + x * unit, y * unit, count * unit, unit, "black", "black"))
            x += count
    return Block(_QR_SIDE, marks)


def _finish(paper: Paper, scene: Scene[Rules], title: str, aside: str = "") -> Printout:
    book = scene.rules.credits[0]  # Under a hack too, the book keeps its credit.
    author = "" if book.author.casefold().startswith("not stated") else f", by {book.author}"
    return paper.finish(title, f"{book.title}{author}. Printed with holotable.{aside}")
