"""A table with the book's street fight on it: a Ranger, played by Ann, and a mercenary."""

from holotable.engine.characters import Character
from holotable.engine.parts.turns import Fight
from holotable.engine.table import Table
from holotable.games.lightspeed import GAME


def faces(total, count=3):
    """Some faces with that sum."""
    each, extra = divmod(total, count)
    return [each + 1] * extra + [each] * (count - extra)


def said(entry):
    return "\n".join(told.line.text for told in entry.told)


class Street(Table):
    def __init__(self, **options):
        super().__init__(GAME, seed=1, **options)
        self.ann = self.join("Ann")
        self.do(
            self.ann,
            "build",
            name="Ranger",
            characteristics={"Mental": 4, "Combat": 6, "Physical": 5, "Move": 5},
            skills={"Ranged Weapons": 4, "Evade": 2, "Hand-to-Hand": 4},
        )
        self.ranger("standing_order", reflex="take")
        self.add("Mercenary")
        skills = {"Ranged Weapons": 5, "Evade": 6, "Hand-to-Hand": 6}
        self.gm("edit_npc", on="Mercenary", physical=6, move=4, skills=skills)

    def gm(self, action, **values):
        return self.do("gm", action, **values)

    def ranger(self, action, **values):
        return self.do(self.ann, action, **values)

    def merc(self, action, **values):
        return self.gm(action, on="Mercenary", **values)

    def add(self, template, **values):
        return self.gm("add_npcs", **{"template": template, "concealed": False, **values})

    def issue(self, item, to="Ranger", count=1):
        self.gm("issue", on=to, item=item, count=count)

    def set(self, who, number, value):
        self.gm("override", on=who, number=number, value=value)

    def start(self, *totals):
        """The Ranger goes first, unless other initiative dice are given."""
        dice = [face for total in totals or (12, 10) for face in faces(total)]
        return self.gm("start_fight", dice=dice)

    def __getitem__(self, name):
        return next(each for each in self.state.all(Character) if each.name == name)

    def hits(self, name):
        return self[name].health.hits

    @property
    def up(self):
        return [self.state.pieces[who].name for who in self.state.one(Fight).up(self.state)]

    @property
    def phase(self):
        return self.state.one(Fight).round

    def pass_turns(self, turns=1):
        for _ in range(turns):
            self.gm("end_turn", on=self.up[0])

    def heard(self, seat):
        return "\n".join(line.text for entry in self.log(seat) for line in entry.lines)
