"""A small table of Lasers & Feelings to try the engine on."""

import msgspec

from holotable.engine.characters import Figure
from holotable.engine.game import find_game
from holotable.engine.table import Table

ANN, BO, CY = "#2.0", "#3.0", "#4.0"


def crewed(game=None, **settings):
    """Ann plays Nova (number 4), Bo plays Rex (5) and Cy plays Io (2)."""
    table = Table(game or find_game("lasers-feelings"), seed=1, **settings)
    seats = [table.join(name) for name in ("Ann", "Bo", "Cy")]
    for seat, name, number in zip(seats, ("Nova", "Rex", "Io"), (4, 5, 2), strict=True):
        table.do(seat, "build", name=name, number=number, style="Savvy", role="Pilot", goal="Rest")
    return table


def named(table, name, seat="gm"):
    return next(each for each in table.scene(seat).all(Figure) if each.name == name)


def heard(table, seat):
    return [line.text for entry in table.log(seat) if not entry.undone for line in entry.lines]


def verdict(entry):
    return [told.line.verdict for told in entry.told if told.line.verdict][-1]


def everything_sent(table, seat):
    return msgspec.json.encode((table.view(seat), table.log(seat)), enc_hook=str).decode()
