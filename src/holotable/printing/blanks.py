"""A blank sheet for any game: what a dozen random characters' sheets have in common."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import Any

from msgspec.structs import replace

from holotable.dice import RandomDice
from holotable.engine.controls import Choice
from holotable.engine.sheets import Item, Row, Section, Sheet, Stat, Track
from holotable.engine.state import Scene
from holotable.printing.items import BlankTrack

_SAMPLES = 12
_SPARE_LINES = 2
_SPARE_BOXES = 5
_MOST_LINES = 12
_GAP = "___"

_Labelled = Row | Stat | Track


def blank_sheet(scene: Scene[Any]) -> Sheet:
    """It has no title, and opens with a line for each of the builder's choices."""
    game, rules, dice = scene.game, scene.rules, RandomDice(0)
    drafts = [game.builder().at_random(dice, rules) for _ in range(_SAMPLES)]
    sheets = [sheet for each in drafts if (sheet := game.sheet(scene, each.character(rules)))]
    sections = blanked(sheets)
    shown = {item.label for each in sections for item in each.items if isinstance(item, _Labelled)}
    choices = (each.label for each in game.builder().controls(rules) if isinstance(each, Choice))
    fields = tuple(Stat(label, "") for label in choices if label not in shown)
    return Sheet.of("", "", Section("", fields), *sections)


def blanked(sheets: Sequence[Sheet]) -> list[Section]:
    """Whatever every sheet has, with gaps where they differ, and empty lines for all the rest."""
    homes = _homes(sheets)
    found: defaultdict[str, defaultdict[str, list[_Labelled]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for sheet in sheets:
        own = {(homes[title], item.label): item for title, item in _labelled(sheet)}
        for (title, label), item in own.items():
            found[title][label].append(item)
    sections = []
    for title in dict.fromkeys(homes.values()):
        kept = [
            items
            for items in found[title].values()
            if len(items) == len(sheets) or not isinstance(items[0], Row)
        ]
        if sum(home == title for home in homes.values()) > 1:
            kept.sort(key=lambda items: items[0].label)
        others = sum(map(len, found[title].values())) - sum(map(len, kept))
        lines = min(others // len(sheets) + _SPARE_LINES + 1, _MOST_LINES) if others else 0
        sections.append(Section(title, (*map(_emptied, kept), *[Row("")] * lines)))
    return sections


def _labelled(sheet: Sheet) -> Iterator[tuple[str, _Labelled]]:
    for section in sheet.sections:
        yield from ((section.title, item) for item in section.items if isinstance(item, _Labelled))


def _homes(sheets: Sequence[Sheet]) -> dict[str, str]:
    """Each section's title in order, and the one that it is printed under.

    Sections that trade rows, such as trained and untrained skills, are one list on paper.
    """
    places: defaultdict[str, list[float]] = defaultdict(list)
    for sheet in sheets:
        for index, section in enumerate(sheet.sections):
            places[section.title].append(index / len(sheet.sections))
    order = sorted(places, key=lambda title: mean(places[title]))
    homes = {title: title for title in order}
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sheet in sheets:
        for title, label in {(title, item.label) for title, item in _labelled(sheet)}:
            seen[label][title] += 1
    for titles in seen.values():
        if titles.total() == len(sheets):
            first, *rest = sorted(titles, key=order.index)
            homes |= dict.fromkeys(rest, homes[first])
    return homes


def _emptied(items: Sequence[_Labelled]) -> Item:
    first, note = items[0], _common([item.note for item in items])
    if isinstance(first, Track):
        most = max(item.full for item in items if isinstance(item, Track))
        boxes = (most // _SPARE_BOXES + 2) * _SPARE_BOXES
        return BlankTrack(first.label, boxes, boxes, note)
    values = [re.sub(r"\S*\d\S*", _GAP, str(i.value)) for i in items if not isinstance(i, Track)]
    return replace(first, value=_common(values), note=note)


def _common(texts: Sequence[str]) -> str:
    """The words that all of them end with, with a gap for any that differ: "under ___"."""
    columns = zip(*(reversed(text.split()) for text in texts), strict=False)
    words = [column[0] if len(set(column)) == 1 else _GAP for column in columns]
    if set(words) <= {_GAP}:
        return ""
    return re.sub(f"{_GAP}( {_GAP})+", _GAP, " ".join(reversed(words)))
