"""A table with the book's dogfight on it: a Ranger, played by Ann, and an Imperial in a Harpy."""

from holotable.engine.decisions import Waiting
from holotable.engine.table import Table
from holotable.games.lightspeed import GAME
from holotable.games.lightspeed.craft.sky import Sky
from tests.games.lightspeed.street import Street, faces

BOOK = GAME.book
CRAFT = {craft.name: craft for craft in BOOK.craft}
PEACEKEEPER = "Ranger’s Peacekeeper"
HARPY = "Imperial Harpy Fighter"
TROOPER = "Imperial Shock Trooper"


def thrown(*totals):
    return [face for total in totals for face in faces(total)]


class Airspace(Street):
    """The Ranger has Combat 6, Pilot Starfighter 4 and Shields 4, and nobody else is here yet."""

    def __init__(self, mods=None, seed=1, **options):
        Table.__init__(self, GAME, seed=seed, **options)
        self.ann = self.enlist("Ann", "Ranger", mods=mods or {})

    def enlist(self, player, name, skills=None, **values):
        seat = self.join(player)
        self.do(
            seat,
            "build",
            name=name,
            characteristics={"Mental": 4, "Combat": 6, "Physical": 5, "Move": 5},
            skills=skills or {"Pilot Starfighter": 3, "Shields": 3},
            **values,
        )
        return seat

    def add_imperial(self):
        """A Harpy, flown by the book's pilot: Combat 3 and Pilot Starfighter 3."""
        self.add(HARPY)
        self.add(TROOPER)
        self.gm("edit_npc", on=TROOPER, combat=3, skills={"Pilot Starfighter": 3})
        self.gm("board", on=TROOPER, craft=HARPY, post="pilot")
        self.gm("when_fired_on", on=HARPY, evasion="ask")

    def dogfight(self, range=36, initiative=(13, 12), **values):
        """Initiative dice go to the craft already on the table, and then to those who take off."""
        return self.gm("start_dogfight", range=range, dice=thrown(*initiative), **values)

    def jockey(self, ours, theirs, **orders):
        """Both position rolls, the Ranger's last."""
        call = next(it for it in self.state.all(Waiting) if not it.owner)
        self.gm("roll_position", on=call.id, dice=faces(theirs))
        return self.ranger("roll_position", dice=faces(ours), **orders)

    def end_phase(self):
        phase = self.phase
        if not self.state.all(Waiting):
            self.gm("end_phase")
        assert self.phase == phase + 1

    def bearing(self, one=PEACEKEEPER, other=HARPY):
        return self.state.one(Sky).bearing(self[one], self[other])

    def odds(self, seat, action, **values):
        (bar,) = self.form(seat, action, **values).preview.odds
        return {chance.label: chance.share for chance in bar.chances}


def duel(range=36, **values):
    table = Airspace(values.pop("mods", None), **values.pop("table", {}))
    table.add_imperial()
    table.dogfight(range, **values)
    return table


def on_the_tail(**values):
    """It is the Ranger's turn, 4 hexes behind a Harpy that will not evade."""
    table = duel(**values)
    table.gm("when_fired_on", on=HARPY, evasion="never")
    table.jockey(18, 3)
    return table
