"""A shot at a craft, from the roll to hit through shields and armor to the hull (pages 30-32)."""

from collections.abc import Sequence
from typing import NamedTuple

from holotable.dice import Dice
from holotable.games.lightspeed.craft.listings import SCALES, HitLocation, Scale
from holotable.games.lightspeed.rules.damage import KILL, Harm, damage_roll
from holotable.games.lightspeed.rules.tasks import Task, defence_die, task


class Shot(NamedTuple):
    """One attack roll, with every modifier already in `base` and `dv`."""

    base: int
    dv: int
    shield_dv: int = 0
    burst: int = 1
    rolled_defence: bool = False
    blast: bool = False


class Hits(NamedTuple):
    """`drains` wears the shields down, and `clean` passes the armor by (LS-105, LS-106)."""

    number: int
    drains: bool = False
    clean: bool = False


class Plating(NamedTuple):
    """What stands before the hull, in points. Shields that are down count as 0."""

    shields: int
    armor: int
    wears: bool = True


class Soak(NamedTuple):
    """One hit: what the shields and the armor took of it, and how they stand afterwards."""

    points: int
    absorbed: int
    stopped: int
    after: Plating

    @property
    def through(self) -> int:
        return self.points - self.absorbed - self.stopped


class Target(NamedTuple):
    """All that decides whether a craft survives an attack."""

    plating: Plating
    hull: int
    full_hull: int


def scale_modifier(weapon: Scale, target: Scale) -> int:
    """A flat 3 either way, however many steps apart they are (LS-88)."""
    steps = SCALES.index(target) - SCALES.index(weapon)
    return 3 * max(-1, min(steps, 1))


def to_hit(dice: Dice, shot: Shot) -> Task:
    roll = task(dice, shot.base, shot.dv, "to hit")
    return roll._replace(dv=shot.dv - 10 + defence_die(dice, shot.rolled_defence))


def hits_of(roll: Task, shot: Shot) -> Hits:
    """As many hits as the margin, up to the burst value (LS-103). No blast skips armor."""
    if not roll.succeeds:
        return Hits(0)
    return Hits(
        min(roll.margin, shot.burst),
        roll.clean or roll.total > shot.shield_dv,
        roll.clean and not shot.blast,
    )


def soak(points: int, plating: Plating, hits: Hits) -> Soak:
    absorbed = min(points, plating.shields)
    stopped = 0 if hits.clean else min(points - absorbed, plating.armor)
    worn = plating.wears and not hits.clean and points > absorbed + stopped
    after = Plating(
        plating.shields - absorbed if hits.drains else plating.shields,
        max(0, plating.armor - KILL) if worn else plating.armor,
        plating.wears,
    )
    return Soak(points, absorbed, stopped, after)


def soak_all(dice: Dice, harm: Harm, plating: Plating, hits: Hits) -> list[Soak]:
    """Each hit meets the shields and the armor as the one before left them."""
    soaks = []
    for _ in range(hits.number):
        soaks.append(soak(damage_roll(dice, harm), plating, hits))
        plating = soaks[-1].after
    return soaks


def locate(dice: Dice, table: Sequence[HitLocation]) -> HitLocation:
    if len(table) == 1:
        return table[0]
    rolled = dice.total(3, 6, "hit location")
    return next(location for location in table if rolled in location.rolls)


def fails(dice: Dice, label: str) -> bool:
    """The 2 on 2d6 that knocks out a damaged system."""
    return dice.total(2, 6, label) == 2


def hull_loss(through: int, multiplier: float, exploded: bool, full_hull: int) -> int:
    """The location multiplies what got past the armor, not what reached it (LS-109)."""
    return int(through * multiplier) + (full_hull // 2 if exploded else 0)


def holds(dice: Dice, strength: int, hull: int) -> bool:
    """Whether a tractor beam overcomes a craft with `hull` points left (LS-115)."""
    pull = strength + dice.total(3, 6, "tractor beam")
    return pull > hull // KILL + dice.total(3, 6, "structure")


def grip(dice: Dice, shot: Shot, strength: int, hull: int) -> bool:
    """A tractor beam's whole attack."""
    return bool(dice.step(_hits, shot).number) and dice.step(holds, strength, hull)


def attack(
    dice: Dice, shot: Shot, harm: Harm, target: Target, table: Sequence[HitLocation]
) -> int | None:
    """The hull that an attack takes off, or `None` for a miss, in no more detail than odds need.

    A called shot has a table of one.
    """
    hits = dice.step(_hits, shot)
    if not hits.number:
        return None
    if harm.stunning:
        return 0
    if not target.plating.shields:
        hits = hits._replace(drains=False)
    return dice.step(_loss, harm, target, hits, dice.step(_severity, table))


def _hits(dice: Dice, shot: Shot) -> Hits:
    return hits_of(to_hit(dice, shot), shot)


def _severity(dice: Dice, table: Sequence[HitLocation]) -> tuple[float, bool]:
    location = locate(dice, table)
    return location.multiplier, location.effect == "powerplant" and dice.step(fails, "powerplant")


def _loss(dice: Dice, harm: Harm, target: Target, hits: Hits, severity: tuple[float, bool]) -> int:
    through, _ = dice.step(_through, harm, target.plating, hits)
    return through and min(target.hull, hull_loss(through, *severity, target.full_hull))


def _through(dice: Dice, harm: Harm, plating: Plating, hits: Hits) -> tuple[int, Plating]:
    # Recursion, where soak_all loops, lets the odds merge equal states after every hit.
    earlier = 0
    if hits.number > 1:
        earlier, plating = dice.step(_through, harm, plating, hits._replace(number=hits.number - 1))
    last = soak(damage_roll(dice, harm), plating, hits)
    return earlier + last.through, last.after
