"""Firing a craft's weapons."""

from collections.abc import Iterator

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.content import look_up
from holotable.engine.controls import Choice, Control, Number, Option, Picks, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.npcs import reveal
from holotable.engine.parts.turns import out_of_turn
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.odds import attack_preview
from holotable.games.lightspeed.combat.strikes import Strike, launch
from holotable.games.lightspeed.combat.turns import phase
from holotable.games.lightspeed.craft.crew import can_work, hands
from holotable.games.lightspeed.craft.flight import Homing, Volley
from holotable.games.lightspeed.craft.listings import Weapon
from holotable.games.lightspeed.craft.measures import GROUND
from holotable.games.lightspeed.craft.salvos import Salvo, loose, salvo_preview
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.targeting import Gun, ground_targets
from holotable.games.lightspeed.craft.turns import own_hands, sky_over, spend_action
from holotable.games.lightspeed.craft.vessels import (
    Sighting,
    Vessel,
    note_flight,
    note_moment,
    sighting,
)
from holotable.games.lightspeed.rolling import OTHER_MODIFIER, modifier_terms
from holotable.games.lightspeed.rules.terms import Term, Terms, signed

_SILHOUETTED = Term("silhouetted", 2)
_SURPRISE = Term("surprise", 5)
_MISSILE_ATTACKS = 3


def homing_salvo(book: Book, launcher: Vessel, missile: Homing) -> Salvo:
    """A locked missile attacks on its own AV, and nothing modifies it (LS-114)."""
    weapon = next(it for it in launcher.craft.weapons if it.name == missile.weapon)
    grade = look_up(book.missiles, weapon.missile or "", "missile grade")
    return Salvo(
        attacker=launcher.id,
        target=missile.target,
        weapon=weapon.name,
        volley=f"{launcher.name}: missile {missile.attacks_left}",
        terms=(Term(f"{grade.name} missile", grade.av),),
        harm=weapon.harm,
        missile=missile,
    )


def _triggers(scene: Scene[Book], vessel: Vessel, weapon: Weapon) -> list[Gun]:
    """A weapon in each pair of this seat's hands that can work it, the best placed first."""
    able = (
        Gun(vessel, weapon, it) for it in own_hands(scene, vessel) if can_work(vessel, weapon, it)
    )
    return sorted(able, key=lambda gun: (bool(gun.unready()), gun.hand.post != "gunner"))


def _guns(scene: Scene[Book], vessel: Vessel) -> list[Gun]:
    return [gun for it in vessel.hulk.weapons for gun in _triggers(scene, vessel, it)[:1]]


class Fire(Action[Vessel], frozen=True):
    """`shots` is how much of the weapon's burst value or rate of fire goes at this target."""

    weapon: str = ""
    target: str = ""
    by: str = ""
    shots: int = 1
    distance: int = 0
    caught: tuple[str, ...] = ()
    location: str = ""
    silhouetted: bool = False
    surprise: bool = False
    modifier: int = 0

    rolls = True

    def gun(self, scene: Scene[Book], vessel: Vessel) -> Gun:
        guns = _guns(scene, vessel)
        best = next((gun for gun in guns if gun.weapon.name == self.weapon), guns[0])
        able = _triggers(scene, vessel, best.weapon)
        return next((gun for gun in able if gun.hand.who == self.by), best)

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if not (sky := sky_over(scene, vessel)) or not (guns := _guns(scene, vessel)):
            return None
        foes, ground = sky.foes(scene, vessel), ground_targets(scene, sky, vessel)
        if not foes and not ground:
            return None
        able = [gun for gun in guns if not gun.unready() and _bears(gun, sky, foes, ground)]
        usual = min(able or guns, key=_preference)
        gun = self.gun(scene, vessel) if self.weapon else usual
        no_grip = "A tractor beam only holds craft." if gun.weapon.tractor else ""
        marks = (
            *(_foe_option(gun, sky, foe) for foe in foes),
            *(Option(it.id, it.name, barred=no_grip) for it in ground),
        )
        clear = next((mark for mark in marks if not mark.barred), marks[0])
        controls = (
            Choice("weapon", "Weapon", tuple(map(_weapon_option, guns)), default=usual.weapon.name),
            Choice("target", "Target", marks, default=clear.value),
            *self._particulars(scene, gun, ground),
        )
        rule = out_of_turn(scene, vessel)
        if not rule and not able and not self.weapon:
            rule = usual.unready() or clear.barred
        return Offer("Fire", controls, barred=rule, group="Flight", primary=not rule)

    def _particulars(self, scene: Scene[Book], gun: Gun, ground: list[Figure]) -> Iterator[Control]:
        vessel, weapon, _ = gun
        if any(it.id == self.target for it in ground):
            yield _distances(gun)
            if weapon.area:
                near = options(it for it in ground if it.id != self.target)
                yield Picks("caught", f"Also within {weapon.area} m", near)
        elif not (weapon.tractor or self._locked(gun)):
            if (most := gun.shots_left) > 1:
                label = "Burst value on this target" if weapon.burst > 1 else "Shots"
                hint = "What is left can go at another target."
                yield Number("shots", label, 1, most, default=most, hint=hint, more=True)
            yield _called_shots(scene.rules, vessel)
        if len(hands(scene, vessel)) > 1:
            # Named even where a seat plays just one, so that the GM's amendment keeps the gunner.
            crew = tuple(
                Option(it.hand.who, it.hand.name, barred=it.unready())
                for it in _triggers(scene, vessel, weapon)
            )
            yield Choice("by", "Fired by", crew, default=crew[0].value, more=True)
        if not self._locked(gun):
            yield Toggle("silhouetted", "Target silhouetted", hint="+2", more=True)
            hint = "+5, and it cannot evade."
            yield Toggle("surprise", "Surprise", default=vessel.hidden, hint=hint, more=True)
            yield OTHER_MODIFIER

    def _locked(self, gun: Gun) -> bool:
        return bool(gun.weapon.missile and self.target and gun.vessel.flight.locked == self.target)

    def _terms(self, scene: Scene[Book], gun: Gun) -> Terms:
        book, sky = scene.rules, scene.need(Sky, "sky")
        terms = list(gun.terms(book, sky, scene.need(Figure, self.target), self.distance))
        called = (it for it in book.hit_locations if it.name == self.location)
        terms += (Term("called shot", location.called_shot) for location in called)
        if self.silhouetted:
            terms.append(_SILHOUETTED)
        if self.surprise:
            terms.append(_SURPRISE)
        return (*terms, *modifier_terms(self.modifier))

    def attack(self, scene: Scene[Book], gun: Gun) -> Salvo | Strike:
        vessel, weapon, hand = gun
        if sighting(scene, self.target) is None:
            return Strike(
                attacker=vessel.id,
                target=self.target,
                weapon=weapon.name,
                terms=self._terms(scene, gun),
                harm=weapon.harm,
                caught=self.caught,
                surprise=self.surprise,
            )
        seat = hand.person.owner if hand.person else vessel.owner
        if self._locked(gun):
            missile = Homing(weapon.name, self.target, phase(scene), _MISSILE_ATTACKS)
            return replace(homing_salvo(scene.rules, vessel, missile), seat=seat)
        return Salvo(
            attacker=vessel.id,
            target=self.target,
            weapon=weapon.name,
            volley=gun.volley,
            terms=self._terms(scene, gun),
            harm=weapon.harm,
            tractor=weapon.tractor,
            burst=self.shots if weapon.burst > 1 else 1,
            rolls=1 if weapon.burst > 1 else self.shots,
            location=self.location,
            surprise=self.surprise,
            seat=seat,
        )

    def preview(self, scene: Scene[Book], vessel: Vessel) -> Preview:
        attack = self.attack(scene, self.gun(scene, vessel))
        if isinstance(attack, Strike):
            return attack_preview(scene, attack)
        return salvo_preview(scene, attack)

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        vessel = reveal(play, vessel)
        gun = self.gun(play, vessel)
        attack = self.attack(play, gun)
        weapon, hand, volleys = gun.weapon, gun.hand, vessel.moment.volleys
        if weapon.rounds and weapon.name not in volleys:
            fired = vessel.spent.get(weapon.name, 0) + 1
            play.change(vessel, spent=vessel.spent | {weapon.name: fired})
        left = Volley(hand.who, max(0, gun.shots_left - self.shots))
        note_moment(play, spend_action(play, vessel, hand), volleys=volleys | {weapon.name: left})
        aims = {who: aim for who, aim in vessel.flight.aims.items() if who != hand.who}
        note_flight(play, vessel, aims=aims, locked="" if weapon.missile else vessel.flight.locked)
        if isinstance(attack, Strike):
            launch(play, attack)
        else:
            loose(play, attack, play.dice)


def _bears(gun: Gun, sky: Sky, foes: list[Sighting], ground: list[Figure]) -> bool:
    at_craft = any(not gun.off_target(sky, foe) for foe in foes)
    return at_craft or (bool(ground) and not gun.weapon.tractor)


def _preference(gun: Gun) -> tuple[bool, bool]:
    """Guns first. A missile is scarce, and a tractor beam does no harm."""
    return bool(gun.weapon.tractor), gun.weapon.rounds is not None


def _weapon_option(gun: Gun) -> Option:
    name = gun.weapon.name
    return Option(name, name, gun.vessel.described(gun.weapon), barred=gun.unready())


def _foe_option(gun: Gun, sky: Sky, foe: Sighting) -> Option:
    bearing = sky.bearing(gun.vessel, foe)
    facts = [
        sky.measure.words(bearing.range),
        bearing.position.label if bearing.position else f"{bearing.arc} arc",
    ]
    if gun.weapon.missile and gun.vessel.flight.locked == foe.id:
        facts.append("locked on")
    return Option(foe.id, foe.name, " · ".join(facts), barred=gun.off_target(sky, foe))


def _distances(gun: Gun) -> Choice:
    reach = gun.reach(GROUND)
    limits = (*(metres for metres in (40, 100, 500) if metres < reach), reach)
    bands = ((metres, GROUND.band(metres, reach).amount) for metres in limits)
    choices = tuple(Option(metres, GROUND.words(metres), signed(it)) for metres, it in bands)
    return Choice("distance", "Distance, up to", choices, default=limits[0])


def _called_shots(book: Book, vessel: Vessel) -> Choice:
    parts = (
        Option(it.name, it.name_on(vessel.craft), signed(it.called_shot))
        for it in book.hit_locations
    )
    return Choice("location", "Called shot", (Option("", "Anywhere"), *parts), more=True)


FIRING = Part(actions=(Fire,))
