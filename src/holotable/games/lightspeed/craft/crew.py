"""Who works a craft, and the numbers that they bring to it."""

from typing import NamedTuple

from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.defence import DODGE, TEN
from holotable.games.lightspeed.craft.listings import Weapon
from holotable.games.lightspeed.craft.position import STANCE_DV, maneuver_at
from holotable.games.lightspeed.craft.vessels import (
    AI,
    UNLISTED_AV,
    WORKING_POSTS,
    Post,
    Station,
    Vessel,
)
from holotable.games.lightspeed.kit import skill_terms, suit
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.terms import Term, Terms, counting, total

EVASION = Term("evading", DODGE.amount)


class Hand(NamedTuple):
    """Someone at a post who is fit to work it. The AI and a craft's own crew are no `person`."""

    who: str
    post: Post
    person: Person | None = None

    @property
    def name(self) -> str:
        return self.person.name if self.person else self.who

    def answers_to(self, scene: Scene[Book]) -> bool:
        return self.person is None or self.person.controlled_by(scene.seat)

    def terms(self, book: Book, vessel: Vessel, skill: str) -> Terms:
        craft = vessel.craft
        if self.person:
            return skill_terms(book, self.person, skill)
        if self.who == AI and craft.ai:
            return (Term("AI", craft.ai.base(skill)),)
        printed = {"Gunnery": craft.gunnery_av, "Shields": craft.shield_av}
        name = skill if skill in printed else "Piloting"
        return (Term(f"{name} AV", printed.get(skill, craft.piloting_av) or UNLISTED_AV),)


def too_bulky(book: Book, kind: str, person: Person, post: Post) -> str:
    if post == "pilot" and kind != "grav" and suit(book, person):
        return "Nobody in Powered Armor can pilot a spacecraft or a strider (LS-37)."
    return ""


def hands(scene: Scene[Book], vessel: Vessel) -> list[Hand]:
    """Those at working posts who are fit to work them."""
    found = []
    for station in vessel.crew:
        if station.post not in WORKING_POSTS:
            continue
        if not station.is_person:
            found.append(Hand(station.who, station.post))
        elif (person := scene.get(Person, station.who)) and _fit(scene, vessel, person, station):
            found.append(Hand(station.who, station.post, person))
    return found


def _fit(scene: Scene[Book], vessel: Vessel, person: Person, station: Station) -> bool:
    helpless = person.down or person.bound_with
    return not (helpless or too_bulky(scene.rules, vessel.shape, person, station.post))


def at_post(scene: Scene[Book], vessel: Vessel, post: Post) -> Hand | None:
    return next((hand for hand in hands(scene, vessel) if hand.post == post), None)


def pilot_of(scene: Scene[Book], vessel: Vessel) -> Hand | None:
    """Whoever is flying it, if it can be flown at all."""
    return None if vessel.hulk.adrift else at_post(scene, vessel, "pilot")


def seat_of(vessel: Vessel, hand: Hand | None) -> str:
    """The seat that decides for this hand, or "" for the GM."""
    if hand and hand.person:
        return hand.person.owner
    return vessel.seats[0] if vessel.seats else vessel.owner


def mounted(vessel: Vessel, weapon: Weapon, hand: Hand) -> bool:
    """Whether this hand would fire the weapon as a turret, on Gunnery (LS-99, LS-121)."""
    swivels = vessel.craft.turret and weapon.mount == "fixed forward" and hand.post == "gunner"
    return swivels or not weapon.flown


def can_work(vessel: Vessel, weapon: Weapon, hand: Hand) -> bool:
    return hand.post == "pilot" or mounted(vessel, weapon, hand)


def flying_terms(book: Book, vessel: Vessel, pilot: Hand, *, engaged: bool = False) -> Terms:
    """Combat, pilot skill and MV. Only a craft that is not engaged can ease off (LS-82)."""
    slowed = 1 if engaged or vessel.moment.jockeyed else vessel.orders.slowed
    maneuver = Term("MV", maneuver_at(vessel.hulk.maneuver, slowed))
    return (*pilot.terms(book, vessel, vessel.craft.pilot_skill), *counting(maneuver))


def evasion_terms(evading: bool) -> Terms:
    return (EVASION,) if evading else ()


def dv_terms(scene: Scene[Book], vessel: Vessel, volley: str = "") -> Terms:
    """The DV to hit it, which falls for each earlier volley than this one (LS-104)."""
    moment, pilot = vessel.moment, pilot_of(scene, vessel)
    earlier = Term("earlier attacks", -sum(each != volley for each in moment.attacked_by))
    if pilot is None:
        return (TEN, *counting(earlier))
    stance = vessel.orders.stance if moment.jockeyed else "neither"
    return (
        *flying_terms(scene.rules, vessel, pilot),
        TEN,
        *counting(Term(stance.title(), STANCE_DV[stance]), earlier),
        *evasion_terms(moment.evading),
    )


def shield_terms(scene: Scene[Book], vessel: Vessel) -> Terms:
    """The Shield DV. With no operator, the shields fall to whoever has the best head for them."""
    operator = at_post(scene, vessel, "shields")
    able = [operator] if operator else hands(scene, vessel)
    skills = (hand.terms(scene.rules, vessel, "Shields") for hand in able)
    return (*max(skills, key=total, default=()), TEN)
