"""A small team to play Gravity Sliders with."""

from holotable.engine.table import Table
from holotable.games.gravity_sliders import GAME
from holotable.games.gravity_sliders.firefight import Firefight
from holotable.games.gravity_sliders.night import tonight
from tests.engine.crew import named


def team(*foes, finds=(), **settings):
    """Sarge is a Soldier with an SMG, and Doc a Medic in a vest. Both have number 5."""
    table = Table(GAME, seed=1, **settings)
    ann, bo = table.join("Ann"), table.join("Bo")
    table.do(
        ann, "build", name="Sarge", number=5, bonus="Soldier", gear="SMG", skill1="I hate bugs"
    )
    table.do(bo, "build", name="Doc", number=5, bonus="Medic", gear="Bullet-proof Vest")
    for foe in foes:
        table.do("gm", "add_npcs", template=foe)
    for gear in finds:
        table.do("gm", "issue", on="Sarge", gear=gear)
    return table


def health(table, name):
    return named(table, name).health


def points(table):
    return tonight(table.state).points


def earn_points(table, count):
    table.do("gm", "new_night")
    table.do("gm", "override", on="night", number="GM points", value=count)


def up(table):
    return [table.state.pieces[who].name for who in table.state.one(Firefight).up(table.state)]
