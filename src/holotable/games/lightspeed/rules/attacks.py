"""An attack from the roll to hit to the target's state, in the form that odds are taken of."""

from typing import NamedTuple

from holotable.dice import Dice
from holotable.games.lightspeed.rules.damage import Body, Harm, hit
from holotable.games.lightspeed.rules.injury import Condition
from holotable.games.lightspeed.rules.tasks import Task, defence_die, task


class Guard(NamedTuple):
    """A DV to hit. `flat` means that it holds the usual 10, which a table may roll instead."""

    dv: int
    flat: bool = True


class Shot(NamedTuple):
    """One attack roll, with every modifier already in `base`."""

    base: int
    guard: Guard
    harm: Harm
    needles: bool = False
    rolled_defence: bool = False


class Hits(NamedTuple):
    count: int
    clean: bool


def to_hit(dice: Dice, shot: Shot) -> Task:
    roll = task(dice, shot.base, shot.guard.dv, "to hit")
    ten = defence_die(dice, shot.rolled_defence and shot.guard.flat)
    return roll._replace(dv=roll.dv - 10 + ten)


def hits_of(roll: Task, needles: bool) -> Hits:
    """One hit, or from a Needler as many as the margin (LS-58)."""
    if not roll.succeeds:
        return Hits(0, False)
    return Hits(roll.margin if needles else 1, roll.clean)


def attack(dice: Dice, shot: Shot, body: Body, shots: int = 1) -> tuple[bool, Body]:
    """Whether any of `shots` hit, and the target afterwards. Firing stops once it is down."""
    struck = False
    if shots > 1:
        struck, body = dice.step(attack, shot, body, shots - 1)
        if body.health.condition is not Condition.STANDING:
            return struck, body
    hits = dice.step(_hits, shot)
    if not hits.count:
        return struck, body
    return True, dice.step(_volley, shot.harm, body, hits)


def _hits(dice: Dice, shot: Shot) -> Hits:
    return hits_of(to_hit(dice, shot), shot.needles)


def _volley(dice: Dice, harm: Harm, body: Body, hits: Hits) -> Body:
    # Recursion, where a loop would do, lets the odds merge equal bodies after every hit.
    if hits.count > 1:
        body = dice.step(_volley, harm, body, Hits(hits.count - 1, hits.clean))
        if body.health.condition is Condition.DEAD:
            return body
    return hit(dice, harm, body, hits.clean).body
