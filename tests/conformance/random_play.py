"""A player who knows no game: it takes whatever is on offer, and fills in each form by chance."""

from collections import Counter
from math import inf
from random import Random

from holotable.engine import views
from holotable.engine.controls import Choice, Number, Picks, Points, Text, Toggle
from holotable.engine.decisions import Waiting
from holotable.engine.parts.maps import HexPick
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import Seat
from holotable.engine.table import Table
from holotable.errors import HolotableError

# Taken as often as the rest, these would keep the table too bare for anything to happen.
SELDOM = {"dismiss", "remove_seat", "end_fight", "recast", "override", "hide", "copy", "build"}
WORDS = ["2d6+1", "1d20", "Zoë <b>&</b>", "the airlock"]


class RandomPlayer:
    def __init__(self, game, seed, *, solo=False, table=None):
        """It takes over a `table` in play, or else seats three players at a new one."""
        self.chance = Random(seed)
        self.table = table or Table(game, seed=seed, solo=solo)
        self.taken = Counter()
        self.tried = Counter()
        for name in () if table else ("Ann", "Bo", "Cy"):
            self.table.do(self.table.join(name), "random_character")

    def play(self, steps):
        for _ in range(steps):
            self.step()
        return self.table

    def step(self):
        """Try one command. Gives its entry, or nothing if it was refused."""
        seat, action, values = self.choose()
        try:
            entry = self.table.do(seat, action, **values)
        except HolotableError:
            return None
        self.taken[action] += 1
        return entry

    def choose(self):
        seat, button = self._button()
        self.tried[button.action] += 1
        values, settled = {}, set()
        # One control at a time, since each answer may change the controls that follow.
        while True:
            form = self.table.form(seat, button.action, on=button.on, **values)
            control = next((each for each in form.controls if each.name not in settled), None)
            if control is None:
                return seat, button.action, {"on": button.on, **form.values}
            settled.add(control.name)
            values = {**form.values, control.name: self._value(control, form.values[control.name])}

    def _button(self):
        state = self.table.state
        while True:
            seat = "gm" if self.chance.random() < 0.5 else self.chance.choice(state.all(Seat)).id
            scene = state.scene(seat)
            waiting = [each for each in scene.all(Waiting) if each.controlled_by(scene.seat)]
            pieces = waiting if waiting and self.chance.random() < 0.8 else self._in_reach(scene)
            buttons = [
                button
                for piece in pieces
                for button in views.buttons(scene, piece)
                if not button.offer.barred
            ]
            if buttons:
                alike = Counter(button.action for button in buttons)
                weights = [self._weight(button) / alike[button.action] for button in buttons]
                return seat, self.chance.choices(buttons, weights)[0]

    def _in_reach(self, scene):
        """A few pieces, as a real page has open: the seat, whoever is up, and two more."""
        mine = [piece for piece in scene.pieces.values() if piece.controlled_by(scene.seat)]
        up = fight.up(scene)[:1] if (fight := scene.one(Fight)) else []
        some = (piece.id for piece in self.chance.choices(mine, k=2))
        return [scene.pieces[each] for each in dict.fromkeys([scene.seat.id, *up, *some])]

    def _weight(self, button):
        if button.action in SELDOM:
            return 0.1 / self.tried[button.action] if self.tried[button.action] else 2
        fresh = 1 / (1 + self.tried[button.action]) ** 2
        return 8 * fresh + (1 if button.offer.primary else 0.1)

    def _value(self, control, usual):
        chance = self.chance
        if control.more and chance.random() < 0.7:
            return usual
        match control:
            case Choice():
                allowed = [each.value for each in control.options if not each.barred]
                return chance.choice(allowed) if allowed else usual
            case Picks():
                allowed = [each.value for each in control.options if not each.barred]
                count = chance.randint(control.least, min(control.most, control.least + 2))
                return chance.sample(allowed, min(count, len(allowed)))
            case Toggle():
                return not usual if chance.random() < 0.3 else usual
            case Number():
                return min(control.high, max(control.low, (usual or 0) + chance.randint(-2, 2)))
            case Text():
                return chance.choice(control.examples or WORDS)[: control.longest]
            case Points():
                return self._spend(control)
            case HexPick():
                return chance.choice(control.reachable or ["A1", "B2", "C3", "D4"])
        return usual

    def _spend(self, points):
        bought = {row.name: row.low for row in points.rows}
        left = inf if points.budget is None else points.budget - points.spent(bought)
        for _ in range(200 if points.exact else 4):
            rows = [row for row in points.rows if bought[row.name] < row.high and row.cost <= left]
            if not rows:
                break
            row = self.chance.choice(rows)
            bought[row.name] += 1
            left -= row.cost
        return bought
