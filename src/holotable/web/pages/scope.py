"""Lays out a tactical display, whose ranges no flat map can hold all at once.

Craft that target one another form a knot. Each knot is drawn as a tree around its most hunted
craft, so that along every branch the arcs are true: a craft on another's tail is behind it.
Points are complex numbers, with y running down the page as in SVG.
"""

from cmath import phase, rect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil, degrees, radians
from typing import NamedTuple

from holotable.engine.characters import CREW
from holotable.engine.tactical import Arc, Contact, Flyer, Link, Tactical

_BEARING: dict[Arc, int] = {"forward": 0, "right": 55, "left": -55, "rear": 180}
_NEAREST, _FARTHEST = 340, 500
_FAN = 34
_CLIMB = -16
_ALONG = (0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.65)
# Each contact's box, which holds its outline and, below that, its name and gauges.
_BOX = 270 + 220j
_BOX_CORNER = -135 - 78j
_SMALLEST = 640 + 330j
_WIDE = 1.8
_WRECK = 250 + 50j


class Mark(NamedTuple):
    """A contact on the scope. `team` numbers its side, and `heading` is in degrees."""

    contact: Contact
    team: int
    at: complex
    heading: float


class Line(NamedTuple):
    """`label` is where its range is written."""

    link: Link
    start: Mark
    end: Mark
    label: complex


class Trail(NamedTuple):
    """A flyer's path, which bows through `bend` so as to clear the range's label."""

    flyer: Flyer
    start: Mark
    bend: complex
    end: Mark
    at: complex
    heading: float


class Scope(NamedTuple):
    size: complex
    marks: list[Mark]
    lines: list[Line]
    trails: list[Trail]
    wrecks: list[Mark]


Pose = tuple[complex, float]


def lay_out(display: Tactical) -> Scope:
    links = _drawn(display)
    flying = [contact for contact in display.contacts if not contact.down]
    wrecks = [contact for contact in display.contacts if contact.down]
    size, poses = _packed(list(_knots(flying, links)))
    across = int(size.real // _WRECK.real)
    for row, start in enumerate(range(0, len(wrecks), across)):
        for column, wreck in enumerate(wrecks[start : start + across]):
            at = complex(30 + column * _WRECK.real, size.imag + (row + 0.3) * _WRECK.imag)
            poses[wreck.id] = at, 0
    size += ceil(len(wrecks) / across) * _WRECK.imag * 1j
    sides = list(dict.fromkeys([CREW, *(contact.side for contact in display.contacts)]))
    marks = {
        contact.id: Mark(contact, sides.index(contact.side), *poses[contact.id])
        for contact in display.contacts
    }
    return Scope(
        size,
        [marks[contact.id] for contact in flying],
        list(_lines(links, marks)),
        [_trail(flyer, marks[flyer.source], marks[flyer.target]) for flyer in display.flyers],
        [marks[contact.id] for contact in wrecks],
    )


def _lines(links: Sequence[Link], marks: dict[str, Mark]) -> Iterator[Line]:
    contacts = [mark.at for mark in marks.values()]
    for link in links:
        start, end = marks[link.source], marks[link.target]
        ends = start.at, end.at
        label = _clear_spot(*ends, contacts) or _clear_spot(*ends, ends) or sum(ends) / 2
        yield Line(link, start, end, label)


def _clear_spot(start: complex, end: complex, contacts: Sequence[complex]) -> complex | None:
    """The point nearest a line's middle where a label covers no outline, name or gauge."""
    spots = (start + (end - start) * along for along in _ALONG)
    return next((spot for spot in spots if not any(_covers(spot - at) for at in contacts)), None)


def _covers(offset: complex) -> bool:
    on_outline = abs(offset.real) < 125 and abs(offset.imag) < 100
    return on_outline or (abs(offset.real) < 205 and 15 < offset.imag < 165)


def _drawn(display: Tactical) -> list[Link]:
    """The aimed links, and for a craft that has none, the one to its nearest foe."""
    links = [link for link in display.links if link.aimed]
    for link in sorted(display.links, key=lambda link: link.distance):
        linked = {end for each in links for end in (each.source, each.target)}
        if not {link.source, link.target} <= linked:
            links.append(link)
    return links


def _knots(contacts: Sequence[Contact], links: Sequence[Link]) -> Iterator[dict[str, Pose]]:
    hunted = Counter(end for link in links for end in (link.source, link.target))
    ranked = sorted(contacts, key=lambda each: (-hunted[each.id], each.side != CREW))
    left = [contact.id for contact in ranked]
    while left:
        knot: dict[str, Pose] = {left[0]: (0j, _CLIMB)}
        queue = [left[0]]
        for hub in queue:
            queue += _surround(knot, hub, links)
        yield knot
        left = [each for each in left if each not in knot]


def _surround(knot: dict[str, Pose], hub: str, links: Sequence[Link]) -> list[str]:
    """Places the hub's neighbours in its arcs, fanning out those that share one."""
    spokes = [
        *((each.target, each.arc, each.counter_arc, each) for each in links if each.source == hub),
        *((each.source, each.counter_arc, each.arc, each) for each in links if each.target == hub),
    ]
    spokes = [spoke for spoke in spokes if spoke[0] not in knot]
    centre, heading = knot[hub]
    for other, arc, counter_arc, link in spokes:
        sharing = [spoke[0] for spoke in spokes if spoke[1] == arc]
        fan = (sharing.index(other) - (len(sharing) - 1) / 2) * min(_FAN, 110 / len(sharing))
        direction = heading + _BEARING[arc] + fan
        reach = _NEAREST + (_FARTHEST - _NEAREST) * link.distance
        at = centre + rect(reach, radians(direction))
        others = [taken for taken, _ in knot.values()]
        while any(_overlap(at, each) for each in others) or not _clear_spot(
            centre, at, [centre, at]
        ):
            at += rect(20, radians(direction))
        knot[other] = at, (direction + 180 - _BEARING[counter_arc]) % 360
    return [spoke[0] for spoke in spokes]


def _overlap(one: complex, other: complex) -> bool:
    gap = one - other
    return abs(gap.real) < _BOX.real and abs(gap.imag) < _BOX.imag


def _packed(knots: Sequence[dict[str, Pose]]) -> tuple[complex, dict[str, Pose]]:
    """Sets the knots out in centred rows, as many across as suits a wide screen."""
    boxes = [_box([at for at, _ in knot.values()]) for knot in knots]
    sizes = [size for _, size in boxes]
    layouts = [_rows(sizes, width) for width in accumulate(size.real for size in sizes)]
    rows, widths, heights = min(
        layouts, key=lambda each: max(*each[1], _WIDE * sum(each[2])), default=([], [], [])
    )
    whole = complex(max([_SMALLEST.real, *widths]), max(_SMALLEST.imag, sum(heights)))

    poses: dict[str, Pose] = {}
    top = (whole.imag - sum(heights)) / 2
    for row, width, height in zip(rows, widths, heights, strict=True):
        left = (whole.real - width) / 2
        for index in row:
            corner, size = boxes[index]
            shift = complex(left, top + (height - size.imag) / 2) - corner
            poses |= {each: (at + shift, heading) for each, (at, heading) in knots[index].items()}
            left += size.real
        top += height
    return whole, poses


def _rows(
    sizes: Sequence[complex], widest: float
) -> tuple[list[list[int]], list[float], list[float]]:
    """Boxes by index in rows no wider than `widest`, with each row's width and height."""
    rows: list[list[int]] = []
    for index, size in enumerate(sizes):
        if not rows or sum(sizes[each].real for each in rows[-1]) + size.real > widest + 1:
            rows.append([])
        rows[-1].append(index)
    widths = [sum(sizes[each].real for each in row) for row in rows]
    return rows, widths, [max(sizes[each].imag for each in row) for row in rows]


def _box(points: Sequence[complex]) -> tuple[complex, complex]:
    """The top left corner and the size of a box around the points, with room for their labels."""
    low = complex(min(at.real for at in points), min(at.imag for at in points))
    high = complex(max(at.real for at in points), max(at.imag for at in points))
    return low + _BOX_CORNER, high - low + _BOX


def _trail(flyer: Flyer, start: Mark, end: Mark) -> Trail:
    span = end.at - start.at
    upward = -1j if span.real >= 0 else 1j
    bend = start.at + span / 2 + span / abs(span) * upward * 170
    along = 0.3 + 0.45 * flyer.progress
    leaving, arriving = start.at + (bend - start.at) * along, bend + (end.at - bend) * along
    at = leaving + (arriving - leaving) * along
    return Trail(flyer, start, bend, end, at, degrees(phase(arriving - leaving)))
