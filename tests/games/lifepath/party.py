"""A LifepathRPG table that is set up in a line or two."""

from holotable.engine.pieces import Seat
from holotable.engine.table import Table
from holotable.games.lifepath import GAME
from holotable.games.lifepath.creatures import Creature

# Nothing in this lifepath is automated.
PLAIN = {"trait": "Wealthy", "ancestry": "Insectoid", "upbringing": "Traveller", "career": "Hacker"}
KORR = {"trait": "Reckless", "ancestry": "Argon", "upbringing": "Military", "career": "Soldier"}
VEX = {"trait": "Intellectual", "ancestry": "Grey", "upbringing": "Academic", "career": "Psion"}


class Party(Table):
    """Each hero's seat has the hero's name. Monsters' numbers are in the open unless asked."""

    def __init__(self, *, solo=False, packs=(), **heroes):
        super().__init__(GAME, seed=1, solo=solo, packs=packs)
        for name, path in heroes.items():
            self.do(self.join(name), "build", name=name, **PLAIN | path)

    def __getitem__(self, name):
        return next(each for each in self.state.all(Creature) if each.name == name)

    def seat(self, name):
        return next((each.id for each in self.state.all(Seat) if each.name == name), "gm")

    def add(self, *templates, **how):
        for template in templates:
            self.do("gm", "add_npcs", template=template, **{"concealed": False} | how)
        return self

    def act(self, name, action, /, *dice, **values):
        """As that creature's own player. Gives the verdict, if there is one."""
        entry = self.do(self.seat(name), action, on=self[name].id, dice=list(dice), **values)
        return next((told.line.verdict for told in entry.told if told.line.verdict), "")

    def referee(self, name, action, /, **values):
        return self.do("gm", action, on=self[name].id, **values)

    def set(self, name, **numbers):
        for number, value in numbers.items():
            self.referee(name, "override", number=number.replace("_", " "), value=value)

    def odds(self, name, action, /, **values):
        """The chance of the best outcome on each bar."""
        form = self.form(self.seat(name), action, on=self[name].id, **values)
        return [bar.chances[-1].share for bar in form.preview.odds]

    def fight(self, *order, **how):
        """Start a fight in which the dice alone would put them in this order."""
        scores = {name: self[name].stat("resources") for name in order}
        for place, name in enumerate(order):
            self.set(name, resources=50 - place)
        ones = [1] * len(order)
        self.do("gm", "start_fight", fighters=list(order), stat="resources", dice=ones, **how)
        for name, score in scores.items():
            self.set(name, resources=score)
        return self

    def wait(self, amount, unit):
        self.do("gm", "pass_time", amount=amount, unit=unit)

    def tags(self, name):
        return self[name].plain_to_see()
