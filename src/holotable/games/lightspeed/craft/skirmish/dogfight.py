"""The Phases of a dogfight, in a loop that only looks things up."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import combinations
from operator import attrgetter

from holotable.dice.drawing import Chance, Lots
from holotable.games.lightspeed.craft.crew import EVASION
from holotable.games.lightspeed.craft.pairs import Pair
from holotable.games.lightspeed.craft.position import ADRIFT
from holotable.games.lightspeed.craft.skirmish.conditions import (
    Airframe,
    Barrel,
    Condition,
    hit_lots,
)
from holotable.games.lightspeed.craft.skirmish.standoffs import Rivalry, rivalry

_RANK = attrgetter("rank")


class Ship:
    """One craft, used again for fight after fight. `used` holds the bits of hands and weapons."""

    def __init__(self, frame: Airframe, ranks: Lots[tuple[int, ...]]) -> None:
        self.frame, self.ranks = frame, ranks
        self.pairings: dict[Ship, tuple[Pairing, int]] = {}
        """By foe, their pairing and this craft's place in it."""
        self.target: Ship | None = None
        self.fell_to: tuple[int, ...] | None = None
        self.roll = self.used = self.attacked = 0
        self.evading = False
        self._fresh = frame.condition(frame.crewed.hulk.damage)
        empty = {each.weapon for each in frame.crewed.triggers if each.rounds == 0}
        self._empty = sum(frame.bits["weapon", weapon] for weapon in empty)
        self.launch((), None)

    def launch(self, rank: tuple[int, ...], target: "Ship | None") -> None:
        self.rank, self.target, self.shields_up = rank, target, self.frame.crewed.shields_up
        self.damage, self.flying, self.trim = self._fresh
        self.spent = self._empty
        self.fired: dict[int, int] = {}

    def become(self, condition: Condition) -> None:
        before = self.trim.profile
        self.damage, self.flying, self.trim = condition
        if self.flying and self.trim.profile != before:
            for foe, (pairing, _) in self.pairings.items():
                if foe.flying:
                    pairing.refresh()

    def armed(self) -> bool:
        """Whether it can ever fire again, as far as it is quick to tell."""
        if self.damage.blind or self.damage.frozen:
            return True
        return any(not barrel.bit & self.spent for barrel in self.trim.barrels)

    def has_a_shot(self) -> bool:
        """Whether the pilot could fire on anyone."""
        for barrel in self.trim.pilots_barrels:
            if not self.used & barrel.needs:
                for foe, (pairing, place) in self.pairings.items():
                    if foe.flying and barrel.bases[pairing.now.sights[place]] is not None:
                        return True
        return False


class Pairing:
    """Two foes, and how they lie `now`. `lead` is the first's, in initiative."""

    def __init__(self, one: Ship, other: Ship, bearings: Pair) -> None:
        self.one, self.other, self.lead = one, other, 0
        one.pairings[other], other.pairings[one] = (self, 0), (self, 1)
        self.now = self._rivalry().standoffs[bearings]

    def refresh(self) -> None:
        """Take in a change of target, MOVE or control."""
        self.now = self._rivalry().standoffs[self.now.pair]

    def _rivalry(self) -> Rivalry:
        one, other = self.one, self.other
        hunting = one.target is other, other.target is one
        return rivalry(one.frame.measure, one.trim.profile, other.trim.profile, hunting)


class Skirmish:
    """`bearings` has each pair of foes, in the order of the `ships`."""

    def __init__(
        self,
        ships: Sequence[Ship],
        bearings: Mapping[tuple[Ship, Ship], Pair],
        rolled_defence: bool,
        most_phases: int,
    ) -> None:
        self._ships, self._rolled_defence, self._most_phases = ships, rolled_defence, most_phases
        pairs = (pair for pair in combinations(ships, 2) if pair in bearings)
        pairings = [Pairing(*pair, bearings[pair]) for pair in pairs]
        self._pick_targets()
        self._first_targets = [(ship, ship.target) for ship in ships]
        self._openings = [(pairing, pairing.now) for pairing in pairings]
        self._eventful = False
        """Whether anything has happened that the end of the Phase must look into."""

    def fight(self, chance: Chance) -> tuple[Sequence[bool], int]:
        """Play until one side is left. Gives who is still flying, and the Phases that it took."""
        phases = self._phases(chance)
        return [ship.flying for ship in self._ships], phases

    def _phases(self, chance: Chance) -> int:
        ships, pairings = self._launch(chance)
        for phase in range(1, self._most_phases + 1):
            _jockey(chance, ships, pairings)
            for ship in ships:
                if ship.flying or ship.fell_to == ship.rank:
                    self._take_turn(chance, ship)
            if self._eventful:
                pairings = [each for each in pairings if each.one.flying and each.other.flying]
                if not pairings:
                    return phase
                ships = [ship for ship in ships if ship.flying]
                if not any(map(Ship.armed, ships)):
                    break
                self._recover(ships)
            for pairing in pairings:
                pairing.now = pairing.now.flown
        return self._most_phases

    def _launch(self, chance: Chance) -> tuple[list[Ship], list[Pairing]]:
        for ship, target in self._first_targets:
            ranks, bounds = ship.ranks
            ship.launch(ranks[bisect(bounds, chance())], target)
        for pairing, opening in self._openings:
            pairing.now, pairing.lead = opening, pairing.one.rank[0] - pairing.other.rank[0]
        self._eventful = True
        return sorted(self._ships, key=_RANK, reverse=True), [each for each, _ in self._openings]

    def _recover(self, ships: Sequence[Ship]) -> None:
        self._eventful = False
        for ship in ships:
            if ship.damage.blind or ship.damage.frozen:
                ship.become(ship.frame.a_phase_later(ship.damage))
                self._eventful = True

    def _pick_targets(self) -> None:
        """Each craft with no target takes the nearest foe, and of those the least hunted."""
        hunted = [ship.target for ship in self._ships if ship.flying]
        for ship in self._ships:
            if ship.flying and not (ship.target and ship.target.flying):
                best = None
                for foe, (pairing, _) in ship.pairings.items():
                    if foe.flying:
                        appeal = pairing.now.range, hunted.count(foe)
                        if best is None or appeal < best:
                            best, ship.target, chosen = appeal, foe, pairing
                if best is not None:
                    hunted.append(ship.target)
                    chosen.refresh()

    def _take_turn(self, chance: Chance, ship: Ship) -> None:
        frame = ship.frame
        if not (ship.shields_up or ship.used & frame.shield_hand) and frame.shielded(ship.damage):
            ship.used |= frame.shield_hand
            ship.shields_up = True
        for barrel in ship.trim.barrels:
            if not ship.used & barrel.needs and (foe := ship.target) and foe.flying:
                pairing, place = ship.pairings[foe]
                if (base := barrel.bases[pairing.now.sights[place]]) is not None:
                    self._fire(chance, ship, barrel, base, foe)
        if ship.trim.nimble and not ship.used & frame.pilot:
            ship.used |= frame.pilot
            ship.evading = True

    def _fire(self, chance: Chance, ship: Ship, barrel: Barrel, base: int, foe: Ship) -> None:
        ship.used |= barrel.needs
        if barrel.rounds:
            ship.fired[barrel.bit] = fired = ship.fired.get(barrel.bit, 0) + 1
            if fired == barrel.rounds:
                ship.spent |= barrel.bit
                self._eventful = True
        frame, trim = foe.frame, foe.trim
        if trim.nimble and not (foe.used & frame.pilot or foe.has_a_shot()):
            foe.used |= frame.pilot
            foe.evading = True
        dv = 10 - foe.attacked
        if trim.piloted:
            dv += trim.handling + (EVASION.amount if foe.evading else 0)
        foe.attacked += 1
        rolled = self._rolled_defence and trim.piloted
        results, bounds = hit_lots(dv - base, frame.shield_dv - base, barrel.burst, rolled)
        if hits := results[bisect(bounds, chance())]:
            foe.become(frame.struck(foe.damage, foe.shields_up, barrel.harm, hits).draw(chance))
            if not foe.flying:
                foe.fell_to = ship.rank
                self._pick_targets()
            if not foe.flying or foe.trim is not trim or foe.damage.blind:
                self._eventful = True


def _jockey(chance: Chance, ships: Sequence[Ship], pairings: Sequence[Pairing]) -> None:
    """Open a Phase."""
    for ship in ships:
        ship.used, ship.evading, ship.attacked = ship.spent, False, 0
        rolls, bounds = ship.trim.position_rolls
        ship.roll = rolls[bisect(bounds, chance())] if ship.trim.piloted else ADRIFT
    for pairing in pairings:
        if (now := pairing.now).engaged:
            lead = pairing.one.roll - pairing.other.roll + now.edges[pairing.lead]
            pairing.now = now.rivalry.contested[lead]
        else:
            pairing.now = now.loose
