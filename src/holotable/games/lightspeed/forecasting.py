"""A firefight as the lab sees it, for forecasts and suggested actions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from holotable.dice import Dice, chances
from holotable.engine.characters import Character
from holotable.engine.combat import Blow, Combat, Fighter, Step
from holotable.engine.hexes import Hex
from holotable.engine.parts.maps import HexMap
from holotable.engine.parts.turns import EndTurn
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.attacks import Attack
from holotable.games.lightspeed.combat.defence import guard, guard_terms
from holotable.games.lightspeed.combat.holds import grappling, hold_on
from holotable.games.lightspeed.combat.movement import Move
from holotable.games.lightspeed.combat.phases import StartFight
from holotable.games.lightspeed.combat.turns import barred, phase, this_turn
from holotable.games.lightspeed.listings import Asset
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.attacks import Guard, Shot, attack
from holotable.games.lightspeed.rules.damage import Harm, Layers
from holotable.games.lightspeed.rules.ranges import REACH, range_band
from holotable.games.lightspeed.rules.tasks import initiative, task
from holotable.games.lightspeed.rules.terms import total

USUAL_DISTANCE = 10


class Arm(NamedTuple):
    """A weapon as its owner wields it. `steady` is the base and DV of a roll that comes first."""

    name: str
    base: int = 0
    harm: Harm = Harm()
    range: int = 0
    rof: float = 0
    needles: bool = False
    steady: tuple[int, int] | None = None


class Form(NamedTuple):
    combat: int
    full_hits: int
    guard: Guard
    layers: Layers
    arms: tuple[Arm, ...]
    will: int | None
    cute_dv: int
    pace: int
    at: Hex | None
    reloading: bool


class Volley(NamedTuple):
    """All that a shot's dice depend on, which many pairs of fighters share."""

    shot: Shot
    gates: tuple[tuple[int, int], ...]
    layers: Layers
    enough: int


_RELOAD = Arm("Wait for the weapon")
_CLOSE_IN = Arm("Run in")


class OnFoot(Combat[Form, Arm]):
    simultaneous = True
    round_name = "Phase"

    def assumes(self, book: Book) -> Sequence[str]:
        return (
            f"Without a map, shots are at {USUAL_DISTANCE} m and blows are always in reach.",
            "Blasters are set to kill, and fire every shot of a turn at one target.",
            "Nobody aims, grabs, takes cover, aborts or heals.",
        )

    def leaves_out(self, book: Book, character: Character) -> Iterable[str]:
        if isinstance(character, Person):
            weapons, powers = kit.weapons(book, character), kit.powers(book, character)
            yield from (it.name for it in weapons if it.thrown or it.radius)
            yield from (it.name for it in powers if it.telepathy_dc or it.burrow_phases)
            yield from (f"{it.name} mishaps" for it in weapons if it.backfires)

    def fighter(self, scene: Scene[Book], person: Character) -> Fighter[Form] | None:
        if not isinstance(person, Person) or person.aboard:
            return None
        book, hold = scene.rules, hold_on(scene, person)
        arms = (
            _arm(book, person, it)
            for it in kit.weapons(book, person)
            if not (it.thrown or it.radius or person.bound_with)
            and it.minimum <= kit.strength(book, person)
            and not (hold and hold.weapon == it.name)
        )
        cute_dv = max((power.cute_dv for power in kit.powers(book, person)), default=0)
        form = Form(
            combat=person.combat,
            full_hits=person.health.maximum,
            guard=guard(guard_terms(scene, person)),
            layers=kit.layers_of(book, person),
            arms=tuple(arms),
            will=None if person.alien else total(kit.skill_terms(book, person, "Concentration")),
            cute_dv=0 if person.stance.weapon else cute_dv,
            pace=kit.pace(book, person),
            at=Hex.named(person.at),
            reloading=0 < person.stance.slow_shot_in == phase(scene) - 1,
        )
        return Fighter(person.health.hits, form)

    def rank(self, dice: Dice, book: Book, form: Form, nth: int) -> tuple[int, ...]:
        return initiative(dice, form.combat), form.combat

    def tactics(self, book: Book, actor: Form, target: Form) -> Sequence[Arm]:
        near = _in_reach(actor, target)
        ready = [
            arm
            for arm in actor.arms
            if (arm.range or near) and not (arm.rof < 1 and actor.reloading)
        ]
        return ready or [_RELOAD if actor.reloading or not actor.arms else _CLOSE_IN]

    def blow(self, dice: Dice, book: Book, arm: Arm, actor: Form, target: Form) -> Blow[Form]:
        if arm == _CLOSE_IN and actor.at and target.at:
            room = actor.at.reach(2 * actor.pace // REACH, lambda at: at != target.at)
            actor = actor._replace(at=min(room, key=target.at.distance))
        if not arm.rof:
            return Blow(0, actor._replace(reloading=False), target)
        damage, layers = dice.step(_fire, _volley(book.options.rolled_defence, arm, actor, target))
        if actor.cute_dv or actor.reloading != (arm.rof < 1):
            actor = actor._replace(reloading=arm.rof < 1, cute_dv=0)
        if layers != target.layers:
            target = target._replace(layers=layers)
        return Blow(damage, actor, target)

    def blows(self, arm: Arm) -> int:
        return max(1, int(arm.rof))

    def promise(self, book: Book, arm: Arm, actor: Form, target: Form) -> float:
        """The first shot's mean, times the shots: near enough to choose by, and far quicker."""
        if not arm.rof:
            return 0
        volley = _volley(book.options.rolled_defence, arm, actor, target)
        if target.layers.suit_sdp and not arm.needles:
            # A suit does as much against a single hit however worn it is.
            volley = volley._replace(layers=target.layers._replace(suit_sdp=1))
        return self.blows(arm) * _mean_damage(volley)

    def purpose(self, arm: Arm) -> str:
        return "It has no weapon ready this Phase." if arm == _RELOAD else ""

    def independent(self, book: Book, one: Form, other: Form) -> bool:
        rooted = all(any(arm.range and arm.rof >= 1 for arm in it.arms) for it in (one, other))
        return (rooted or _in_reach(one, other)) and not (one.cute_dv or other.cute_dv)

    def begin(self, scene: Scene[Book], first: str) -> Step:
        ready = (each.id for each in scene.all(Person) if not (each.down or each.aboard))
        return Step(StartFight(tuple(ready)), scene.seat)

    def step(self, scene: Scene[Book], arm: Arm, actor: Character, target: Character) -> Step:
        person, ground = scene.need(Person, actor.id), scene.one(HexMap)
        turn, there = this_turn(scene, person), Hex.named(target.at)
        if arm == _CLOSE_IN and ground and there and not turn.moved:
            room = ground.reachable(scene, person, 2 * kit.pace(scene.rules, person))
            to = min(room, key=lambda name: there.distance(Hex.named(name) or there))
            if to != person.at and not grappling(scene, person):
                return Step(Move(to=to), person)
        if not arm.rof or target.down or (barred(scene, person) and arm.name not in turn.shots):
            return Step(EndTurn(), person)
        distance = 0 if person.at and target.at else min(USUAL_DISTANCE, arm.range)
        return Step(Attack(weapon=arm.name, target=target.id, distance=distance), person)


def _arm(book: Book, person: Person, weapon: Asset) -> Arm:
    effort = kit.skill_terms(book, person, weapon.skill, "physical") if weapon.steady_dv else ()
    return Arm(
        weapon.name,
        total(kit.skill_terms(book, person, weapon.skill)) + weapon.accuracy,
        kit.harm_of(book, person, weapon),
        weapon.range,
        weapon.rof,
        weapon.needles,
        (total(effort), weapon.steady_dv) if effort else None,
    )


def _metres(one: Form, other: Form) -> int:
    return one.at.distance(other.at) * REACH if one.at and other.at else USUAL_DISTANCE


def _in_reach(one: Form, other: Form) -> bool:
    return not (one.at and other.at) or _metres(one, other) <= REACH


@lru_cache(maxsize=64)
def _volley(rolled_defence: bool, arm: Arm, actor: Form, target: Form) -> Volley:
    band = range_band(_metres(actor, target), arm.range).modifier if arm.range else 0
    shot = Shot(arm.base + band, target.guard, arm.harm, arm.needles, rolled_defence)
    cute = (actor.will, target.cute_dv) if target.cute_dv and actor.will is not None else None
    gates = tuple(gate for gate in (cute, arm.steady) if gate)
    return Volley(shot, gates, target.layers, target.full_hits)


def _fire(dice: Dice, volley: Volley) -> tuple[int, Layers]:
    shot, gates, layers, enough = volley
    for gate in gates:
        if not dice.step(_passes, *gate):
            return 0, layers
    taken, layers = attack(dice, shot, layers, enough)
    return taken or 0, layers


@lru_cache(maxsize=4096)
def _mean_damage(volley: Volley) -> float:
    return float(chances(_fire, volley).mean_of(lambda result: result[0]))


def _passes(dice: Dice, base: int, dv: int) -> bool:
    return task(dice, base, dv).succeeds
