"""Which of a craft's weapons can fire at what, and every modifier to the shot."""

from collections.abc import Iterator
from typing import NamedTuple

from holotable.engine.characters import Figure
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import EVERYONE
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.crew import Hand, can_work, flying_terms, mounted
from holotable.games.lightspeed.craft.gunnery import scale_modifier
from holotable.games.lightspeed.craft.listings import Scale, Weapon
from holotable.games.lightspeed.craft.measures import GROUND, Measure
from holotable.games.lightspeed.craft.pairs import Bearing
from holotable.games.lightspeed.craft.position import Position
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.vessels import Blip, Sighting, Vessel
from holotable.games.lightspeed.rules.terms import Term, Terms, counting


class Gun(NamedTuple):
    """A weapon, the craft that carries it, and the hand at its trigger."""

    vessel: Vessel
    weapon: Weapon
    hand: Hand

    @property
    def volley(self) -> str:
        return f"{self.vessel.name}: {self.weapon.name}"

    @property
    def shots_left(self) -> int:
        """Its burst value or rate of fire, less what it has used this Phase."""
        fired = self.vessel.moment.volleys.get(self.weapon.name)
        return fired.left if fired else max(self.weapon.burst, self.weapon.rate_of_fire)

    def reach(self, measure: Measure) -> int:
        return measure.of(self.weapon.range, self.vessel.in_space)

    def unready(self) -> str:
        """The rule that keeps it from firing at anything just now."""
        vessel, weapon, hand = self
        moment = vessel.moment
        if fired := moment.volleys.get(weapon.name):
            again = fired.left and fired.by == hand.who
            return "" if again else f"{weapon.name}: each weapon fires once a Phase (LS-100)."
        rules = {
            f"{weapon.name}: none left.": vessel.rounds_left(weapon) == 0,
            f"{vessel.name} is blind, and cannot fire (LS-113).": vessel.hulk.blind,
            f"{weapon.name}: only the pilot can aim them.": not can_work(*self),
            "A pilot who is evading cannot fire.": moment.evading and hand.post == "pilot",
            f"{hand.name} has used this Phase’s action.": hand.who in moment.acted,
            f"{weapon.name}: nobody can aim them while the craft is out of control.": (
                vessel.hulk.adrift and not mounted(*self)
            ),
        }
        return next((rule for rule, broken in rules.items() if broken), "")

    def off_target(self, sky: Sky, foe: Sighting) -> str:
        """The rule that keeps it from firing at this foe."""
        bearing, name = sky.bearing(self.vessel, foe), self.weapon.name
        if bearing.range > (reach := self.reach(sky.measure)):
            return (
                f"{foe.name} is out of range: {sky.measure.words(bearing.range)} away, against "
                f"a range of {reach:,} for the {name} (LS-101)."
            )
        if not (self.weapon.bears_on(bearing.arc) or mounted(*self)):
            return (
                f"{foe.name} is out of arc: it is in the {bearing.arc} arc, and the {name} "
                "can only fire forward."
            )
        if sky.confined and self.vessel.orders.course == "withdraw":
            return "In a confined space only the pursuer can attack."
        if sky.confined and position_against(sky, self.vessel, foe) is Position.POOR:
            return "In a confined space a Poor position has no shot (LS-96)."
        return ""

    def terms(self, book: Book, sky: Sky, target: Figure, metres: int = 0) -> Terms:
        """The base to hit a craft, or anything on the ground `metres` away."""
        vessel, weapon, hand = self
        if mounted(*self):
            skill = hand.terms(book, vessel, "Gunnery")
        else:
            skill = flying_terms(book, vessel, hand)
        if isinstance(target, Vessel | Blip):
            lying = sky.bearing(vessel, target)
            bearing = Bearing(lying.range, lying.arc, position_against(sky, vessel, target))
            moves = sky.move(vessel), sky.move(target)
            shot = shot_terms(sky.measure, self.reach(sky.measure), bearing, moves)
            scale = target.scale
        else:
            band = GROUND.band(metres, self.reach(GROUND))
            shot, scale = (band, sky.measure.speed_gap(sky.move(vessel), 0)), "human"
        aim = vessel.flight.aims.get(hand.who)
        aimed = Term("aim", aim.phases if aim and aim.at == target.id else 0)
        return (*skill, *counting(*weapon_terms(weapon, vessel.scale, scale), *shot, aimed))


def weapon_terms(weapon: Weapon, carrier: Scale, target: Scale) -> Terms:
    size = scale_modifier(weapon.scale or carrier, target)
    return (
        Term("accuracy", weapon.accuracy),
        Term("larger target" if size > 0 else "smaller target", size),
    )


def shot_terms(measure: Measure, reach: int, bearing: Bearing, moves: tuple[int, int]) -> Terms:
    position = bearing.position
    placed = () if position is None else (Term(position.label, position.to_hit),)
    return (*placed, measure.band(bearing.range, reach), measure.speed_gap(*moves))


def position_against(sky: Sky, vessel: Vessel, foe: Sighting) -> Position | None:
    """Within engagement range, a shot that no roll has lined up is a Poor one (LS-84)."""
    position = sky.bearing(vessel, foe).position
    astray = vessel.hulk.adrift or (position is None and sky.near(vessel, foe))
    return Position.POOR if astray else position


def ground_targets(scene: Scene[Book], sky: Sky, vessel: Vessel) -> list[Figure]:
    """People on foot, riders in the open and scenery, unless the fight is out in space."""
    if all(craft.in_space for craft in sky.craft(scene)) and not _on_foot(scene):
        return []
    riders = {who for foe in sky.foes(scene, vessel) for who in foe.riders}
    return [
        each
        for each in scene.all(Figure)
        if not each.down and each.known_to is EVERYONE
        if each.id in riders or each.shape == "scenery" or each.id in _on_foot(scene, vessel.side)
    ]


def _on_foot(scene: Scene[Book], besides: str = "") -> set[str]:
    return {each.id for each in afoot(scene) if each.side != besides}


def afoot(scene: Scene[Book]) -> list[Figure]:
    """The people in sight who are standing, and fighting on foot."""
    fight = scene.one(Fight)
    fighters = (scene.get(Figure, place.who) for place in (fight.places if fight else ()))
    return [
        it
        for it in fighters
        if it and it.shape == "person" and not it.down and it.known_to is EVERYONE
    ]


def shots(scene: Scene[Book], sky: Sky, vessel: Vessel, hand: Hand) -> Iterator[Gun]:
    """The weapons that this hand could fire at somebody now."""
    for weapon in vessel.hulk.weapons:
        gun = Gun(vessel, weapon, hand)
        if not gun.unready() and (
            any(not gun.off_target(sky, foe) for foe in sky.foes(scene, vessel))
            or (not weapon.tractor and _on_foot(scene, vessel.side))
        ):
            yield gun
