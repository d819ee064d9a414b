"""How lists are arranged, by how long they are and how much each entry has to say."""

from collections.abc import Iterable
from itertools import accumulate, groupby, takewhile
from operator import attrgetter
from typing import Literal, TypeVar

from holotable.engine.controls import Menu
from holotable.engine.sheets import Item, Row, Sheet

T = TypeVar("T")

LONG_LIST = 12
_MOST_CHIPS = 24
_SHORT_NOTE = 70
_LEADING_ROWS = 6


def grouped(things: Iterable[T], by: str = "group") -> list[tuple[str, list[T]]]:
    """Things under their headings, in the order in which each heading first comes."""
    groups: dict[str, list[T]] = {}
    for thing in things:
        groups.setdefault(attrgetter(by)(thing), []).append(thing)
    return list(groups.items())


def runs(items: Iterable[Item]) -> list[tuple[str, list[Item]]]:
    """A section's items in stretches of one kind, so that tiles share a grid and rows a list."""
    return [(kind.__name__.lower(), list(run)) for kind, run in groupby(items, type)]


def menu_style(menu: Menu) -> Literal["chips", "tiles", "rows", "list"]:
    longest = max((len(option.barred or option.note) for option in menu.options), default=0)
    if len(menu.options) > (LONG_LIST if longest else _MOST_CHIPS):
        return "list"
    if not longest:
        return "chips"
    return "tiles" if longest <= _SHORT_NOTE else "rows"


def lead(sheet: Sheet) -> int:
    """How many sections come before the buttons: those that fit on about one phone's screen."""
    rows = accumulate(sum(isinstance(item, Row) for item in each.items) for each in sheet.sections)
    fitting = takewhile(lambda count: count <= _LEADING_ROWS, rows)
    return max(1, len(list(fitting)))


def needs_search(sheet: Sheet) -> bool:
    items = (item for section in sheet.sections for item in section.items)
    return sum(isinstance(item, Row) and item.tap is not None for item in items) > _MOST_CHIPS
