"""The sums of an attack or an opposed deed, shared by its odds, its roll and forecasts."""

from typing import NamedTuple

from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import Pieces
from holotable.games.lifepath.book import Deed
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.rules import Modifier, Roll


class Damage(NamedTuple):
    """Multiply by the largest multiplier, then add (LP-10)."""

    base: int
    times: Modifier
    bonuses: tuple[Modifier, ...]

    @property
    def amount(self) -> int:
        return self.base * self.times.amount + sum(each.amount for each in self.bonuses)

    def working(self) -> str:
        times = [f"× {self.times.amount} {self.times.source}"] if self.times.amount > 1 else []
        steps = " ".join((*times, *map(str, self.bonuses)))
        return f"{self.base} {steps} = {self.amount} damage" if steps else f"{self.base} damage"


def damage_of(actor: Creature, deed: Deed) -> Damage:
    times = actor.largest(lambda effects: effects.damage_times)
    if not actor.opened:
        times = max(times, actor.largest(lambda effects: effects.opener_times))
    return Damage(deed.damage, times, tuple(actor.sources(lambda effects: effects.to_damage)))


def inspiration(table: Pieces, actor: Creature) -> Modifier:
    """What its bravest ally adds in a first round (LP-18). A hidden one inspires nobody."""
    fight = table.one(Fight)
    gifts = (
        ally.largest(lambda effects: effects.inspires)
        for ally in table.all(Creature)
        if ally.side == actor.side and ally.id != actor.id and not (ally.down or ally.hidden)
        if fight is None or fight.includes(ally)
    )
    amount, source = max(gifts, default=(0, ""))
    return Modifier(amount, f"{source} ally")


def roll_for(table: Pieces, actor: Creature, deed: Deed) -> Roll:
    roll, fight = actor.roll(deed.rolls), table.one(Fight)
    inspired = deed.damage and fight and fight.round == 1
    return roll.plus([inspiration(table, actor)]) if inspired else roll


def aimed(roll: Roll, deed: Deed, target: Creature) -> Roll:
    """The same roll as it bears on one target, who may be easy to hit (LP-19)."""
    openings = target.sources(lambda effects: effects.to_be_hit) if deed.damage else ()
    return roll.plus(Modifier(amount, f"{source} target") for amount, source in openings)


def immune(target: Creature, deed: Deed) -> bool:
    return deed.mental and target.has(lambda effects: effects.mind_proof)


def reflections(target: Creature) -> int:
    """How many shots it can turn back between its turns (LP-22)."""
    return target.total(lambda effects: effects.reflects)


def can_reflect(target: Creature, deed: Deed) -> bool:
    return deed.is_shot and target.reflected < reflections(target) and not target.down
