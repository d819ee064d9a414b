"""The states that one craft passes through, and what it can still do in each."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from holotable.dice import Dice, chances
from holotable.dice.drawing import Lots, Rehearsed, lots
from holotable.engine.memo import MOST_REMEMBERED, Memo
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.damage import Damage, Hulk, a_phase_later, strike
from holotable.games.lightspeed.craft.gunnery import Hits, Shot, hits_of, to_hit
from holotable.games.lightspeed.craft.listings import Weapon
from holotable.games.lightspeed.craft.measures import Measure
from holotable.games.lightspeed.craft.pairs import Bearing
from holotable.games.lightspeed.craft.position import Position, position_roll
from holotable.games.lightspeed.craft.skirmish.standoffs import Profile, Sight
from holotable.games.lightspeed.craft.targeting import shot_terms, weapon_terms
from holotable.games.lightspeed.rules.damage import Harm
from holotable.games.lightspeed.rules.terms import total


class Trigger(NamedTuple):
    """A weapon in someone's hands. One that is `mounted` adds no MV to their `skill`."""

    weapon: str
    hand: str
    skill: int
    mounted: bool
    rounds: int | None


class Crewed(NamedTuple):
    """A craft and its crew's numbers. `triggers` run from the deadliest down."""

    hulk: Hulk
    combat: int
    pilot: str
    piloting: int
    shield_hand: str
    shield_dv: int
    triggers: tuple[Trigger, ...]
    shields_up: bool


class Condition(NamedTuple):
    damage: Damage
    flying: bool
    trim: "Trim"


class Airframe:
    """One kind of craft with its crew. Each hand and weapon has a bit, to mark it as used."""

    def __init__(self, book: Book, measure: Measure, crewed: Crewed) -> None:
        self.crewed, self.measure, self.craft = crewed, measure, crewed.hulk.craft
        self.shield_dv = crewed.shield_dv
        self._table = crewed.hulk.table(book.hit_locations)
        self.bits: Memo[tuple[str, str], int] = Memo(lambda _: 1 << len(self.bits))
        self.pilot = self.bits["hand", crewed.pilot]
        self.shield_hand = self.bits["hand", crewed.shield_hand]
        self._trims = lru_cache(MOST_REMEMBERED)(partial(Trim, self))
        self.barrels = lru_cache(MOST_REMEMBERED)(partial(Barrel, self))
        self.condition = lru_cache(MOST_REMEMBERED)(self._condition)
        self.struck = lru_cache(MOST_REMEMBERED)(self._struck)

    def shielded(self, damage: Damage) -> bool:
        return Hulk(self.craft, damage).shields > 0

    def a_phase_later(self, damage: Damage) -> Condition:
        return self.condition(a_phase_later(damage))

    def _condition(self, damage: Damage) -> Condition:
        hulk = Hulk(self.craft, damage)
        guns = () if hulk.blind else tuple(hulk.weapons)
        piloted = bool(self.crewed.pilot) and not hulk.adrift
        trim = self._trims(hulk.move, hulk.maneuver, piloted, hulk.adrift, guns)
        return Condition(damage, hulk.hull > 0, trim)

    def _struck(
        self, damage: Damage, shields_up: bool, harm: Harm, hits: Hits
    ) -> Rehearsed[Condition]:
        def rule(dice: Dice) -> Condition:
            after = strike(dice, harm, hits, Hulk(self.craft, damage), shields_up, self._table)
            # Which parts took the damage is only for the record, and would keep states apart.
            return self.condition(replace(after.damage, parts=()))

        return Rehearsed(rule)


class Trim:
    """How a craft flies and what it can fire, which most hits leave as they were."""

    def __init__(
        self,
        frame: Airframe,
        move: int,
        maneuver: int,
        piloted: bool,
        adrift: bool,
        weapons: tuple[Weapon, ...],
    ) -> None:
        move = frame.measure.of(move, frame.craft.in_space)
        self.profile = Profile(move, piloted, frame.craft.scale)
        self.piloted = piloted
        self.nimble = piloted and move > 0
        self.handling = frame.crewed.piloting + maneuver
        self.position_rolls = _position_rolls(self.handling)

        def barrels() -> Iterator[Barrel]:
            working = {weapon.name: weapon for weapon in weapons}
            for each in frame.crewed.triggers:
                if each.weapon in working and (each.mounted or piloted):
                    skill = each.skill + (0 if each.mounted else maneuver)
                    yield frame.barrels(each._replace(skill=skill), working[each.weapon], adrift)

        self.barrels = tuple(barrels())
        self.pilots_barrels = tuple(each for each in self.barrels if each.needs & frame.pilot)


class Barrel:
    """A weapon that works. `bases` holds its roll to hit by sight, or `None` if it doesn't bear."""

    def __init__(self, frame: Airframe, trigger: Trigger, weapon: Weapon, adrift: bool) -> None:
        self._frame, self._trigger, self._weapon, self._adrift = frame, trigger, weapon, adrift
        self.bit = frame.bits["weapon", weapon.name]
        self.needs = self.bit | frame.bits["hand", trigger.hand]
        self.harm, self.burst, self.rounds = weapon.harm, weapon.burst, trigger.rounds
        self.bases = Memo(self._base)

    def _base(self, sight: Sight) -> int | None:
        craft, measure, weapon = self._frame.craft, self._frame.measure, self._weapon
        bearing, reach = sight.bearing, measure.of(weapon.range, craft.in_space)
        if bearing.range > reach or not (self._trigger.mounted or weapon.bears_on(bearing.arc)):
            return None
        if self._adrift or (bearing.position is None and bearing.range <= sum(sight.moves)):
            bearing = Bearing(bearing.range, bearing.arc, Position.POOR)
        terms = weapon_terms(weapon, craft.scale, sight.scale)
        return self._trigger.skill + total(terms + shot_terms(measure, reach, bearing, sight.moves))


@lru_cache(MOST_REMEMBERED)
def hit_lots(dv: int, shield_dv: int, burst: int, rolled_defence: bool) -> Lots[Hits | None]:
    """Both DVs are less the attacker's base, so that many shots share a table."""
    shot = Shot(0, dv, shield_dv, burst, rolled_defence)
    odds = chances(lambda dice: hits_of(to_hit(dice, shot), shot))
    return lots(odds.map(lambda hits: hits if hits.number else None))


@lru_cache(MOST_REMEMBERED)
def _position_rolls(handling: int) -> Lots[int]:
    return lots(chances(position_roll, handling))
