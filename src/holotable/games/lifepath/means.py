"""What a creature could spend its action on, what each costs, and whom it can be aimed at."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from holotable.engine.characters import Figure
from holotable.engine.content import Listing
from holotable.engine.controls import Option
from holotable.engine.parts.clock import duration, now
from holotable.engine.parts.turns import Fight
from holotable.engine.state import Scene
from holotable.games.lifepath.book import Book, Deed, Power, Treasure
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.fights import free_action


class Means(NamedTuple):
    """A deed, with the attack, power, ability or item that it comes from."""

    name: str
    deed: Deed
    source: Listing

    @property
    def cost(self) -> int:
        """In power uses."""
        return self.source.level if isinstance(self.source, Power) else 0

    @property
    def price(self) -> str:
        """The cost in words, or nothing if it is free."""
        return {0: "", 1: "1 use"}.get(self.cost, f"{self.cost} uses")

    @property
    def psionic(self) -> bool:
        gadget = isinstance(self.source, Treasure) and self.source.holds_power_every
        return bool(self.cost or gadget)

    @property
    def used_up(self) -> bool:
        return isinstance(self.source, Treasure) and self.source.used_up

    @property
    def is_treatment(self) -> bool:
        """Healing that costs nothing, which the `medic_limit` option rations (LP-17)."""
        return self.deed.heals > 0 and not isinstance(self.source, Treasure | Power)

    def paid_by(self, actor: Creature, time: int) -> Creature:
        if self.used_up:
            return actor.deprived(self.source.name)
        waits = {self.name: time + self.deed.recharge} if self.deed.recharge else {}
        spent = actor.uses_spent + self.cost
        return replace(actor, uses_spent=spent, ready_at=actor.ready_at | waits)


def weapons(book: Book, actor: Creature) -> list[Means]:
    basic = (Means(each.name, each.deed, each) for each in book.attacks)
    return [*(each for each in _owned(actor) if each.deed.weapon), *basic]


def powers(book: Book, actor: Creature) -> list[Means]:
    return [Means(each.name, each.deed, each) for each in actor.powers]


def knacks(book: Book, actor: Creature) -> list[Means]:
    """Abilities and gear, weapons apart."""
    return [each for each in _owned(actor) if not each.deed.weapon]


def _owned(actor: Creature) -> Iterator[Means]:
    for ability in actor.abilities():
        if ability.deed:
            yield Means(ability.deed.name or ability.name, ability.deed, ability)
    for item in actor.equipped():
        if item.deed:
            yield Means(item.name, item.deed, item)


def unready(scene: Scene[Book], actor: Creature, means: Means) -> str:
    """The rule that keeps it from being used, whoever's turn it is, or ""."""
    if (wait := actor.ready_at.get(means.name, 0) - now(scene)) > 0:
        return f"{means.name} is ready again in {duration(wait)} (LP-15)."
    if means.cost and means.source not in actor.usable_powers():
        return f"{means.name} is suspended: Psionics is too low to hold it (LP-44)."
    if means.cost > actor.uses:
        shortfall = f"{means.name} costs {means.price}, with {actor.uses} left."
        return f"{shortfall} Rest for an hour (LP-31)."
    if means.deed.grants_action and free_action(scene, actor):
        return "A granted action cannot be another command (LP-21)."
    if means.deed.grants_action and not scene.one(Fight):
        return "There are actions to grant only in a fight (LP-21)."
    return ""


def unusable(scene: Scene[Book], actor: Creature, means: Means) -> str:
    if means.deed.on != "self" and not any(_in_reach(scene, actor, means.deed)):
        lack = "no psionic effect to end" if means.deed.dampens else "nobody to aim it at"
        return f"{means.name}: there is {lack}."
    return unready(scene, actor, means)


def futile(scene: Scene[Book], actor: Creature, means: Means) -> str:
    """Why it could be used on nobody at all, or ""."""
    if (rule := unusable(scene, actor, means)) or means.deed.on == "self":
        return rule
    for target in _in_reach(scene, actor, means.deed):
        if not (rule := _aim_bar(scene, actor, means, target)):
            break
    return rule


def _in_reach(scene: Scene[Book], actor: Creature, deed: Deed) -> Iterator[Figure]:
    figures = (each for each in scene.all(Figure) if deed.on == "anyone" or each.id != actor.id)
    return (each for each in figures if not deed.dampens or dampable(scene.rules, each))


def aims(scene: Scene[Book], actor: Creature, means: Means) -> tuple[Option, ...]:
    """Everyone it could be aimed at, the likeliest first."""
    deed = means.deed
    drawn_to = {each.source for each in actor.conditions if each.status.draws_attacks}
    helpful = deed.on in ("allies", "anyone") and not deed.dampens

    def unlikely(figure: Figure) -> tuple[bool, ...]:
        wrong_side = (figure.side == actor.side) != helpful
        return wrong_side, figure.down != (deed.heals > 0), figure.id not in drawn_to

    return tuple(
        Option(
            each.id,
            each.name,
            "Taunting you" if each.id in drawn_to else "Down" if each.down else "",
            barred=_aim_bar(scene, actor, means, each),
        )
        for each in sorted(_in_reach(scene, actor, deed), key=unlikely)
    )


def _aim_bar(scene: Scene[Book], actor: Creature, means: Means, target: Figure) -> str:
    deed = means.deed
    if deed.on == "allies" and (target.side != actor.side or target.down):
        return f"{means.name} is for conscious allies, and {target.name} is not one (LP-21)."
    if deed.heals and isinstance(target, Creature):
        if target.life >= target.max_life:
            return f"{target.name} is unhurt, and Life stops at its maximum (LP-17)."
        return untreatable(scene, means, target)
    return ""


def untreatable(scene: Scene[Book], means: Means, patient: Creature) -> str:
    if patient.dead:
        return f"{patient.name} is dead, and past healing (LP-16)."
    rationed = means.is_treatment and scene.rules.options.medic_limit == "hourly"
    if rationed and (wait := patient.treatable_at - now(scene)) > 0:
        return f"{patient.name} can be treated again in {duration(wait)} (LP-17)."
    return ""


def dampable(book: Book, figure: Figure) -> list[str]:
    """The psionic effects on someone; on a stranger, those that look it."""
    if isinstance(figure, Creature):
        return [each.status.name for each in figure.conditions if each.psionic]
    psionic = {power.deed.status.name for power in book.powers if power.deed.status}
    return [tag for tag in figure.glance().tags if tag in psionic]
