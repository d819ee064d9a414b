"""A whole dogfight played out with nobody at the table, for forecasts.

Range, arcs and position belong to pairs of craft, so a dogfight does not reduce to single blows.
It runs here on the same rule functions as a real one, with no log to keep and nobody to ask.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, groupby
from typing import NamedTuple

from holotable.dice import Dice
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.crew import EVASION
from holotable.games.lightspeed.craft.damage import Hulk, a_phase_later, strike
from holotable.games.lightspeed.craft.gunnery import Shot, hits_of, to_hit
from holotable.games.lightspeed.craft.listings import Weapon
from holotable.games.lightspeed.craft.measures import Measure
from holotable.games.lightspeed.craft.pairs import Bearing, Flier, fly, jockey
from holotable.games.lightspeed.craft.position import ADRIFT, Position, edge_terms, position_roll
from holotable.games.lightspeed.craft.targeting import shot_terms, weapon_terms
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


@dataclass(eq=False)
class Ship:
    crewed: Crewed
    side: str
    rank: tuple[int, ...]
    measure: Measure
    target: "Ship | None" = None
    bearings: dict["Ship", Bearing] = field(default_factory=dict)
    fired: Counter[str] = field(default_factory=Counter)
    acted: set[str] = field(default_factory=set)
    evading: bool = False
    attacked: int = 0

    def __post_init__(self) -> None:
        self.shields_up = self.crewed.shields_up
        self.suffer(self.crewed.hulk)

    def suffer(self, hulk: Hulk) -> None:
        self.hulk = hulk
        self.flying = hulk.hull > 0
        self.piloted = bool(self.crewed.pilot) and not hulk.adrift
        self.move = self.measure.of(hulk.move, hulk.craft.in_space)
        self.handling = self.crewed.piloting + hulk.maneuver
        self.weapons = {} if hulk.blind else {weapon.name: weapon for weapon in hulk.weapons}

    def near(self, foe: "Ship") -> bool:
        return self.bearings[foe].range <= self.move + foe.move

    def reach(self, weapon: Weapon) -> int:
        return self.measure.of(weapon.range, self.hulk.craft.in_space)

    def loaded(self, trigger: Trigger) -> Weapon | None:
        """The trigger's weapon, if its hand is free and it is fit to fire."""
        spent = trigger.hand in self.acted or self.fired[trigger.weapon] == trigger.rounds
        if spent or not (trigger.mounted or self.piloted):
            return None
        return self.weapons.get(trigger.weapon)

    def bears(self, trigger: Trigger, weapon: Weapon, foe: "Ship") -> bool:
        bearing = self.bearings[foe]
        in_arc = trigger.mounted or weapon.bears_on(bearing.arc)
        return foe.flying and in_arc and bearing.range <= self.reach(weapon)

    def evade_if_idle(self) -> None:
        pilot = self.crewed.pilot
        if not (self.piloted and self.move) or pilot in self.acted:
            return
        for trigger in self.crewed.triggers:
            weapon = trigger.hand == pilot and self.loaded(trigger)
            if weapon and any(self.bears(trigger, weapon, foe) for foe in self.bearings):
                return
        self.evade()

    def evade(self) -> None:
        self.acted.add(self.crewed.pilot)
        self.evading = True


class Skirmish:
    def __init__(self, dice: Dice, book: Book, ships: Sequence[Ship]) -> None:
        self._dice, self._book, self._ships = dice, book, ships
        self._pairs = [pair for pair in combinations(ships, 2) if pair[1] in pair[0].bearings]
        in_order = sorted(ships, key=lambda ship: ship.rank, reverse=True)
        self._moments = [list(tied) for _, tied in groupby(in_order, lambda ship: ship.rank)]

    def fight(self, most_phases: int) -> int:
        """Play until one side is left, and give the number of Phases that it took."""
        self._pick_targets()
        for phase in range(1, most_phases + 1):
            self._jockey()
            for tied in self._moments:
                for ship in [each for each in tied if each.flying]:
                    self._take_turn(ship)
            self._pairs = [pair for pair in self._pairs if pair[0].flying and pair[1].flying]
            if not self._pairs:
                return phase
            if not any(ship.crewed.triggers for pair in self._pairs for ship in pair):
                break
            self._end_phase()
        return most_phases

    def _pick_targets(self) -> None:
        flying = [ship for ship in self._ships if ship.flying]
        hunted = Counter(ship.target for ship in flying)
        for ship in flying:
            foes = [foe for foe in ship.bearings if foe.flying]
            if foes and not (ship.target and ship.target.flying):
                ship.target = min(foes, key=lambda foe: (ship.bearings[foe].range, hunted[foe]))
                hunted[ship.target] += 1

    def _jockey(self) -> None:
        rolls = {
            ship: position_roll(self._dice, ship.handling)
            for ship in self._ships
            if ship.flying and ship.piloted
        }

        def flier(ship: Ship, foe: Ship) -> Flier:
            scores, moves = (ship.rank[0], foe.rank[0]), (ship.move, foe.move)
            edge = _edge(ship.bearings[foe].position, scores, moves, ship.measure.speed_step)
            rolled = rolls[ship] + edge if ship in rolls else ADRIFT
            hunting, best = ship.target is foe, ship.measure.point_blank
            return Flier(ship.move, "close", hunting, rolled, best, ship not in rolls)

        for one, other in self._pairs:
            if (one.target is other or other.target is one) and one.near(other):
                pair = jockey(flier(one, other), flier(other, one), confined=False)
            else:
                pair = (Bearing(one.bearings[other].range),) * 2
            one.bearings[other], other.bearings[one] = pair

    def _take_turn(self, ship: Ship) -> None:
        crewed = ship.crewed
        if not ship.shields_up and ship.hulk.shields and crewed.shield_hand not in ship.acted:
            ship.acted.add(crewed.shield_hand)
            ship.shields_up = True
        used = set()
        for trigger in crewed.triggers:
            weapon, foe = trigger.weapon not in used and ship.loaded(trigger), ship.target
            if weapon and foe and ship.bears(trigger, weapon, foe):
                used.add(trigger.weapon)
                self._fire(ship, trigger, weapon, foe)
        if ship.piloted and ship.move and crewed.pilot not in ship.acted:
            ship.evade()

    def _fire(self, ship: Ship, trigger: Trigger, weapon: Weapon, foe: Ship) -> None:
        ship.acted.add(trigger.hand)
        ship.fired[weapon.name] += 1
        foe.evade_if_idle()
        bearing = ship.bearings[foe]
        if ship.hulk.adrift or (bearing.position is None and ship.near(foe)):
            bearing = Bearing(bearing.range, bearing.arc, Position.POOR)
        base = trigger.skill + (0 if trigger.mounted else ship.hulk.maneuver)
        base += total(weapon_terms(weapon, ship.hulk.craft.scale, foe.hulk.craft.scale))
        base += total(shot_terms(ship.measure, ship.reach(weapon), bearing, (ship.move, foe.move)))
        dv = 10 - foe.attacked + (foe.handling + EVASION.amount * foe.evading) * foe.piloted
        rolled = self._book.options.rolled_defence and foe.piloted
        shot = Shot(base, dv, foe.crewed.shield_dv, weapon.burst, rolled)
        foe.attacked += 1
        if (hits := hits_of(to_hit(self._dice, shot), shot)).number:
            table = foe.hulk.table(self._book.hit_locations)
            result = strike(self._dice, weapon.harm, hits, foe.hulk, foe.shields_up, table)
            foe.suffer(Hulk(foe.hulk.craft, result.damage))
            if not foe.flying:
                self._pick_targets()

    def _end_phase(self) -> None:
        for one, other in self._pairs:
            fliers = (
                Flier(it.move, hunting=it.target is foe) for it, foe in ((one, other), (other, one))
            )
            one.bearings[other], other.bearings[one] = fly(
                (one.bearings[other], other.bearings[one]), *fliers
            )
        for ship in self._ships:
            ship.acted, ship.evading, ship.attacked = set(), False, 0
            if (damage := ship.hulk.damage).blind or damage.frozen:
                ship.suffer(Hulk(ship.hulk.craft, a_phase_later(damage)))


@lru_cache(maxsize=4096)
def _edge(last: Position | None, scores: tuple[int, int], moves: tuple[int, int], step: int) -> int:
    return total(edge_terms(last, scores, moves, step))
