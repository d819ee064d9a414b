"""A dogfight as the lab sees it, for forecasts and suggested actions."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from holotable.dice import Dice, chances
from holotable.dice.drawing import lots
from holotable.engine.actions import AnyAction
from holotable.engine.characters import Character
from holotable.engine.combat import Blow, Combat, Fighter, Playout, Step
from holotable.engine.decisions import Decision
from holotable.engine.parts.turns import out_of_turn
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.crew import (
    at_post,
    can_work,
    dv_terms,
    evasion_terms,
    hands,
    mounted,
    shield_terms,
)
from holotable.games.lightspeed.craft.firing import Fire
from holotable.games.lightspeed.craft.gunnery import Shot, Target, attack
from holotable.games.lightspeed.craft.listings import HitLocation, Weapon
from holotable.games.lightspeed.craft.measures import measure_for
from holotable.games.lightspeed.craft.orders import Evade, HoldFire, RaiseShields, shield_hand
from holotable.games.lightspeed.craft.pairs import Bearing, engaging
from holotable.games.lightspeed.craft.salvos import AbortToEvade, Incoming, Salvo, idle
from holotable.games.lightspeed.craft.scramble import StartDogfight
from holotable.games.lightspeed.craft.skipping import CloseIn
from holotable.games.lightspeed.craft.skirmish.conditions import Airframe, Crewed, Trigger
from holotable.games.lightspeed.craft.skirmish.dogfight import Ship, Skirmish
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.targeting import Gun
from holotable.games.lightspeed.craft.turns import sky_over
from holotable.games.lightspeed.craft.vessels import Vessel
from holotable.games.lightspeed.rules.damage import Harm
from holotable.games.lightspeed.rules.tasks import initiative
from holotable.games.lightspeed.rules.terms import total


class Deed(NamedTuple):
    """A craft's next action, with what the odds of a shot need."""

    name: str
    action: AnyAction
    shot: tuple[Shot, Harm, Target, tuple[HitLocation, ...]] | None = None
    purpose: str = ""


class Form(NamedTuple):
    """In a fight under way it has `bearings`, and on its own turn a `deed`."""

    crewed: Crewed
    id: str = ""
    target: str = ""
    bearings: tuple[tuple[str, Bearing], ...] = ()
    deed: Deed | None = None


class InCraft(Combat[Form, Deed]):
    plays_out = True
    round_name = "Phase"

    def assumes(self, book: Book) -> Sequence[str]:
        return (
            "Craft start in the open, just within engagement range, with their shields up.",
            "Each closes on the nearest foe and fires its heaviest weapons that bear, at "
            "point-blank range when it has the pick. A pilot with no shot evades.",
            "Nobody withdraws, aims, locks on, calls a shot or takes a stance.",
        )

    def leaves_out(self, book: Book, character: Character) -> Iterable[str]:
        weapons = character.craft.weapons if isinstance(character, Vessel) else ()
        return (weapon.name for weapon in weapons if not _power(weapon))

    def fighter(self, scene: Scene[Book], vessel: Character) -> Fighter[Form] | None:
        if not isinstance(vessel, Vessel) or not vessel.ready:
            return None
        sky, guns = sky_over(scene, vessel), _guns(scene, vessel)
        crewed = _crewed(scene, vessel, guns, shields_up=sky is None or vessel.flight.shields_up)
        if sky is None:
            return Fighter(vessel.hulk.hull, Form(crewed))
        deed = None if out_of_turn(scene, vessel) else _deed(scene, sky, vessel, guns)
        bearings = tuple(sky.bearings[vessel.id].items())
        form = Form(crewed, vessel.id, vessel.orders.target, bearings, deed)
        return Fighter(vessel.hulk.hull, form)

    def rank(self, dice: Dice, book: Book, form: Form, nth: int) -> tuple[int, ...]:
        return initiative(dice, form.crewed.combat), form.crewed.combat

    def tactics(self, book: Book, actor: Form, target: Form) -> Sequence[Deed]:
        return [actor.deed] if actor.deed and actor.target == target.id else []

    def blow(self, dice: Dice, book: Book, deed: Deed, actor: Form, target: Form) -> Blow[Form]:
        return Blow((attack(dice, *deed.shot) or 0) if deed.shot else 0, actor, target)

    def purpose(self, deed: Deed) -> str:
        return deed.purpose

    def playout(
        self,
        book: Book,
        fighters: Sequence[tuple[str, Form, tuple[int, ...] | None]],
        most_rounds: int,
    ) -> Playout:
        measure = measure_for(any(form.crewed.hulk.craft.in_space for _, form, _ in fighters))
        airframe = cache(partial(Airframe, book, measure))
        ships: dict[Ship, tuple[str, Form]] = {}
        for side, form, rank in fighters:
            ranks = ([rank], []) if rank else lots(chances(self.rank, book, form, 0))
            ships[Ship(airframe(form.crewed), ranks)] = side, form
        by_id = {form.id: ship for ship, (_, form) in ships.items() if form.id}
        opening = Bearing(engaging(ship.trim.profile.move for ship in ships))
        bearings = {}
        for (one, (side, ours)), (other, (its_side, theirs)) in combinations(ships.items(), 2):
            if side != its_side:
                bearings[one, other] = (
                    dict(ours.bearings).get(theirs.id, opening),
                    dict(theirs.bearings).get(ours.id, opening),
                )
        for ship, (side, form) in ships.items():
            if (target := by_id.get(form.target)) and ships[target][0] != side:
                ship.target = target
        return Skirmish(list(ships), bearings, book.options.rolled_defence, most_rounds).fight

    def begin(self, scene: Scene[Book], first: str) -> Step:
        ready = [it for it in scene.all(Vessel) if it.ready and not it.down]
        start = StartDogfight(tuple(it.id for it in ready), contact="engaged", shields_up=True)
        return Step(start, scene.seat)

    def step(self, scene: Scene[Book], deed: Deed, actor: Character, target: Character) -> Step:
        return Step(deed.action, actor)

    def answer(self, scene: Scene[Book], decision: Decision) -> AnyAction | None:
        salvo = decision.salvo if isinstance(decision, Incoming) else None
        return AbortToEvade() if salvo and idle(scene, scene.need(Vessel, salvo.target)) else None


def _power(weapon: Weapon) -> float:
    """Mean damage if everything hits; nothing for the weapons that a forecast leaves out."""
    if weapon.stun or weapon.rate_of_fire > 1:
        return 0
    return (weapon.harm.points + 3.5 * weapon.dice) * weapon.burst


def _guns(scene: Scene[Book], vessel: Vessel) -> list[Gun]:
    """The heaviest first, and a gunner's hands before the pilot's."""
    guns = (
        Gun(vessel, weapon, hand)
        for weapon in vessel.hulk.weapons
        for hand in hands(scene, vessel)
        if _power(weapon) and can_work(vessel, weapon, hand)
    )
    return sorted(guns, key=lambda gun: (-_power(gun.weapon), gun.hand.post != "gunner"))


def _crewed(scene: Scene[Book], vessel: Vessel, guns: Sequence[Gun], *, shields_up: bool) -> Crewed:
    book, pilot = scene.rules, at_post(scene, vessel, "pilot")
    flying, operator = vessel.craft.pilot_skill, shield_hand(scene, vessel)
    triggers = tuple(
        Trigger(
            gun.weapon.name,
            gun.hand.who,
            total(gun.hand.terms(book, vessel, "Gunnery" if mounted(*gun) else flying)),
            mounted(*gun),
            vessel.rounds_left(gun.weapon),
        )
        for gun in guns
    )
    return Crewed(
        hulk=vessel.hulk,
        combat=vessel.initiative_combat(scene),
        pilot=pilot.who if pilot else "",
        piloting=total(pilot.terms(book, vessel, flying)) if pilot else 0,
        shield_hand=operator.who if operator else "",
        shield_dv=total(shield_terms(scene, vessel)),
        triggers=triggers,
        shields_up=shields_up,
    )


def _deed(scene: Scene[Book], sky: Sky, vessel: Vessel, guns: Sequence[Gun]) -> Deed:
    def allowed(action: AnyAction) -> bool:
        return (offer := action.offer(scene, vessel)) is not None and not offer.barred

    if allowed(RaiseShields()):
        return Deed("Raise shields", RaiseShields(), purpose="Its shields are down.")
    if foe := scene.get(Vessel, vessel.orders.target):
        for gun in guns:
            if not (gun.unready() or gun.off_target(sky, foe)):
                return _firing(scene, gun, foe)
    if not any(sky.near(vessel, each) for each in sky.foes(scene, vessel)) and allowed(CloseIn()):
        return Deed("Close in", CloseIn(), purpose="Nobody is in range yet, so skip ahead.")
    if allowed(Evade()):
        return Deed("Evade", Evade(), purpose="It has no shot, and evading makes it harder to hit.")
    return Deed("Hold fire", HoldFire(), purpose="It has no shot.")


def _firing(scene: Scene[Book], gun: Gun, foe: Vessel) -> Deed:
    vessel, weapon, hand = gun
    by = hand.who if len(hands(scene, vessel)) > 1 else ""
    fire = Fire(weapon.name, foe.id, by, gun.shots_left, surprise=vessel.hidden)
    salvo = fire.attack(scene, gun)
    odds = _odds_of(scene, salvo, foe) if isinstance(salvo, Salvo) else None
    return Deed(weapon.name, fire, odds)


def _odds_of(
    scene: Scene[Book], salvo: Salvo, foe: Vessel
) -> tuple[Shot, Harm, Target, tuple[HitLocation, ...]]:
    dv = (*dv_terms(scene, foe, salvo.volley), *evasion_terms(idle(scene, foe)))
    target = foe.hulk.as_target(foe.flight.shields_up, salvo.harm)
    return salvo.shot(scene, foe, dv), salvo.harm, target, salvo.table(scene.rules, foe)
