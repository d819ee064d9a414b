"""Recorded games: lines that start with ">" are commands, and the rest is what came of them.

    > join Ann
    > Ann act using=lasers bonuses=[Prepared] dice=[2,6]
    > Ann look

Record them all again with `uv run python -m tests.conformance.playthrough [game …]`, and read the
difference as a change to the rules.
"""

import json
import shlex
import sys
from pathlib import Path

from holotable.engine.game import find_game
from holotable.engine.pieces import Seat
from holotable.engine.sheets import Diagram, Prose, Track
from holotable.engine.table import Table
from holotable.errors import HolotableError

FOLDER = Path(__file__).parent / "playthroughs"


def rerun(table, recorded):
    """Play the commands at a fresh table with seed 1, and give the record anew."""
    out = []
    for line in recorded.splitlines():
        if line.startswith("#"):
            out += ["", line]
        elif line.startswith(">"):
            out += [line, *(f"    {told}" for told in _carry_out(table, shlex.split(line[1:])))]
    return "\n".join(out).strip() + "\n"


def _carry_out(table, words):
    who, action, *pairs = words
    if who == "join":
        table.join(action)
        return
    seats = {seat.name: seat.id for seat in table.state.all(Seat)} | {"GM": "gm", "TV": "tv"}
    if action == "look":
        yield from _cards(table.view(seats[who]).cards, pairs)
        return
    values = {key: _value(text) for key, _, text in (pair.partition("=") for pair in pairs)}
    try:
        if action != "undo":
            yield from _odds(table, seats[who], action, values)
        entry = table.do(seats[who], action, **values)
    except HolotableError as refusal:
        yield f"refused: {refusal}"
        return
    yield from (_told(table, told) for told in entry.told)


def _value(text):
    try:
        return json.loads(text)
    except ValueError:
        return text.strip("[]").split(",") if text.startswith("[") else text


def _odds(table, seat, action, values):
    asked = {key: value for key, value in values.items() if key != "dice"}
    for bar in table.form(seat, action, **asked).preview.odds:
        shares = ", ".join(f"{each.label} {each.share}" for each in bar.chances)
        yield f"odds{bar.label and f' ({bar.label})'}: {'a spread' if bar.spread else shares}"


def _told(table, told):
    line, names = told.line, {seat.id: seat.name for seat in table.state.all(Seat)}
    audience = ""
    if told.unless is not None:
        audience = "(others) "
    elif told.to is not None:
        audience = f"({', '.join(['GM', *(names[each] for each in told.to if each != 'gm')])}) "
    faces = f" {[die.face for die in line.dice]}" if line.dice else ""
    return f"{audience}{line.text}{faces}{line.verdict and f' → {line.verdict}'}"


def _cards(cards, titles):
    for sheet in (card.sheet for card in cards if not titles or card.sheet.title in titles):
        yield f"{sheet.title}{sheet.subtitle and f' ({sheet.subtitle})'}"
        for section in sheet.sections:
            if not section.folded:
                yield "  " + "; ".join(map(_item, section.items))


def _item(item):
    match item:
        case Track():
            return f"{item.label} {item.left}/{item.full}"
        case Prose():
            return item.text
        case Diagram():
            return "; ".join(map(_item, item.rows()))
    return f"{item.label} {item.value}".strip()


if __name__ == "__main__":
    for path in FOLDER.glob("*.txt"):
        if path.stem in sys.argv[1:] or not sys.argv[1:]:
            table = Table(find_game(path.stem), seed=1)
            path.write_text(rerun(table, path.read_text("utf-8")), "utf-8")
