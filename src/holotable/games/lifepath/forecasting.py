"""A fight in the terms that forecasts and suggestions need."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.characters import Character
from holotable.engine.combat import Blow, Combat, Fighter, Step
from holotable.engine.decisions import Decision
from holotable.engine.parts.turns import Fight
from holotable.engine.state import Scene
from holotable.games.lifepath.acting import Act, Attack, Cast, Use
from holotable.games.lifepath.blows import damage_of, inspiration, reflections
from holotable.games.lifepath.book import STATS, Book, Deed
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.deeds import IncomingShot, Reflect
from holotable.games.lifepath.fights import StartFight, edge
from holotable.games.lifepath.means import Means, unready
from holotable.games.lifepath.rules import Shield, to_overcome, total


class Strike(NamedTuple):
    """A deed that damages one foe. `opener` is its damage as the first attack of a fight."""

    name: str
    action: type[Act]
    deed: Deed
    bonus: int
    damage: int
    opener: int
    cost: int
    once: bool


class Form(NamedTuple):
    strikes: tuple[Strike, ...]
    stats: tuple[int, ...]
    edge: int
    order_bonus: int
    to_be_hit: int
    shield: Shield
    mind_proof: bool
    reflects: int
    reflected: int
    uses: int
    inspired: int
    opening: bool


def _repertoire(book: Book, creature: Creature) -> Iterator[tuple[type[Act], Means]]:
    for action in (Attack, Cast, Use):
        yield from ((action, means) for means in action().repertoire(book, creature))


def _is_strike(deed: Deed) -> bool:
    return deed.damage > 0 and deed.on in ("others", "anyone")


def _strikes(scene: Scene[Book], creature: Creature) -> Iterator[Strike]:
    for action, means in _repertoire(scene.rules, creature):
        if _is_strike(deed := means.deed) and not unready(scene, creature, means):
            yield Strike(
                name=means.name,
                action=action,
                deed=deed,
                bonus=creature.roll(deed.rolls).bonus,
                damage=damage_of(replace(creature, opened=True), deed).amount,
                opener=damage_of(creature, deed).amount,
                cost=means.cost,
                once=means.used_up or deed.recharge > 0,
            )


class Skirmish(Combat[Form, Strike]):
    def assumes(self, book: Book) -> Sequence[str]:
        return (
            "Everyone can reach everyone, and order is rolled on Agility.",
            "Nobody is lying in wait, so in a new fight a Bandit has no ambush.",
            "Each attack has one target, and any shield or poison lasts the whole fight.",
        )

    def leaves_out(self, book: Book, character: Character) -> Iterator[str]:
        if isinstance(character, Creature):
            unused = [each for _, each in _repertoire(book, character) if not _is_strike(each.deed)]
            yield from (means.name for means in unused if not means.cost)
            if any(means.cost for means in unused):
                yield "powers that do not strike one foe"

    def fighter(self, scene: Scene[Book], character: Character) -> Fighter[Form] | None:
        if not isinstance(character, Creature):
            return None
        fight, strikes = scene.one(Fight), tuple(_strikes(scene, character))
        first_turn = fight is None or (fight.round == 1 and character.id not in fight.done)
        form = Form(
            strikes=strikes,
            stats=tuple(map(character.stat, STATS)),
            edge=edge(character, ambush=False),
            order_bonus=character.roll("agility").bonus,
            to_be_hit=character.total(lambda effects: effects.to_be_hit),
            shield=character.shield,
            mind_proof=character.has(lambda effects: effects.mind_proof),
            reflects=reflections(character),
            reflected=character.reflected,
            uses=character.uses if any(strike.cost for strike in strikes) else 0,
            inspired=inspiration(scene, character).amount if first_turn else 0,
            opening=any(strike.opener != strike.damage for strike in strikes),
        )
        return Fighter(0 if character.down else character.life, form)

    def rank(self, dice: Dice, book: Book, form: Form, nth: int) -> tuple[int, ...]:
        return form.edge, total(dice, form.order_bonus), form.stats[STATS.index("agility")]

    def tactics(self, book: Book, actor: Form, target: Form) -> Sequence[Strike]:
        return [strike for strike in actor.strikes if strike.cost <= actor.uses]

    def blow(self, dice: Dice, book: Book, strike: Strike, actor: Form, target: Form) -> Blow[Form]:
        after = actor._replace(
            strikes=tuple(each for each in actor.strikes if not (each.once and each == strike)),
            uses=actor.uses - strike.cost,
            reflected=0,
            inspired=0,
            opening=False,
        )
        deed, bonus = strike.deed, strike.bonus + actor.inspired + target.to_be_hit
        needed = deed.against and to_overcome(target.stats[STATS.index(deed.against)])
        if (needed and total(dice, bonus) < needed) or (deed.mental and target.mind_proof):
            return Blow(0, after, target)
        damage = strike.opener if actor.opening else strike.damage
        if deed.is_shot and target.reflected < target.reflects:
            target = target._replace(reflected=target.reflected + 1)
            return Blow(0, after, target, recoil=actor.shield.lets_through(damage))
        return Blow(target.shield.lets_through(damage), after, target)

    def independent(self, book: Book, one: Form, other: Form) -> bool:
        return not (one.reflects or other.reflects)

    def begin(self, scene: Scene[Book], first: str) -> Step:
        standing = (each for each in scene.all(Creature) if not each.down)
        fighters = sorted(standing, key=lambda each: each.side != first)
        # The form asks about an ambush only if somebody could lay one.
        lurking = any(edge(each) != edge(each, ambush=False) for each in fighters)
        start = StartFight(tuple(each.id for each in fighters), ambush=not lurking)
        return Step(start, scene.seat)

    def step(self, scene: Scene[Book], strike: Strike, actor: Character, foe: Character) -> Step:
        if strike.deed.targets > 1:
            return Step(strike.action(strike.name, targets=(foe.id,)), actor)
        return Step(strike.action(strike.name, foe.id), actor)

    def answer(self, scene: Scene[Book], decision: Decision) -> Reflect | None:
        return Reflect() if isinstance(decision, IncomingShot) else None
