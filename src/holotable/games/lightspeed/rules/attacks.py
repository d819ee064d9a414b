"""An attack from the roll to hit to the Hits lost, in the form that odds are taken of."""

from typing import NamedTuple

from holotable.dice import Dice
from holotable.games.lightspeed.rules.damage import Harm, Layers, hit
from holotable.games.lightspeed.rules.tasks import Task, action_dice, defence_die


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
    landed: int
    clean: bool


def to_hit(dice: Dice, shot: Shot) -> Task:
    return defended(dice, shot, action_dice(dice, "to hit"))


def defended(dice: Dice, shot: Shot, rolled: int) -> Task:
    """The attacker's dice, already `rolled`, against the defence."""
    ten = defence_die(dice, shot.rolled_defence and shot.guard.flat)
    return Task.of(rolled, shot.base, shot.guard.dv - 10 + ten)


def hits_of(roll: Task, needles: bool) -> Hits:
    """One hit, or from a Needler as many as the margin (LS-58)."""
    if not roll.succeeds:
        return Hits(0, False)
    return Hits(roll.margin if needles else 1, roll.clean)


def attack(dice: Dice, shot: Shot, layers: Layers, enough: int) -> tuple[int | None, Layers]:
    """The Hits taken, counted no further than `enough` (None for a miss), and the layers after."""
    hits = dice.step(_hits, shot)
    return dice.step(_volley, shot.harm, layers, hits, enough) if hits.landed else (None, layers)


def _hits(dice: Dice, shot: Shot) -> Hits:
    return hits_of(to_hit(dice, shot), shot.needles)


def _volley(dice: Dice, harm: Harm, layers: Layers, hits: Hits, enough: int) -> tuple[int, Layers]:
    # Recursion, where a loop would do, lets the odds merge equal tallies after every hit.
    before = 0
    if hits.landed > 1:
        before, layers = dice.step(_volley, harm, layers, Hits(hits.landed - 1, hits.clean), enough)
        if before == enough:
            return before, layers
    taken, layers = dice.step(_taken, harm, layers, hits.clean)
    return min(before + taken, enough), layers


def _taken(dice: Dice, harm: Harm, layers: Layers, clean: bool) -> tuple[int, Layers]:
    wound = hit(dice, harm, layers, clean)
    return wound.taken, wound.layers
