"""The states that a pair of craft passes through, each linked to those that come next."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from holotable.engine.memo import MOST_REMEMBERED, Memo
from holotable.games.lightspeed.craft.listings import Scale
from holotable.games.lightspeed.craft.measures import Measure
from holotable.games.lightspeed.craft.pairs import Bearing, Flier, Pair, fly, jockey
from holotable.games.lightspeed.craft.position import Position, edge_terms
from holotable.games.lightspeed.rules.terms import total


class Profile(NamedTuple):
    """All that matters about a craft to the other of a pair."""

    move: int
    piloted: bool
    scale: Scale


@dataclass(eq=False, slots=True)
class Sight:
    """A foe as a gunner sees it."""

    bearing: Bearing
    moves: tuple[int, int]
    scale: Scale


_sight = lru_cache(MOST_REMEMBERED)(Sight)


class Rivalry:
    """Two craft, and whether each is hunting the other."""

    def __init__(
        self, measure: Measure, one: Profile, other: Profile, hunting: tuple[bool, bool]
    ) -> None:
        self.measure, self.one, self.other, self.hunting = measure, one, other, hunting
        self.standoffs: Memo[Pair, Standoff] = Memo(lambda pair: Standoff(self, pair))
        self.contested = Memo(self._contested)

    def fliers(self, lead: int = 0) -> tuple[Flier, Flier]:
        one, other, best = self.one, self.other, self.measure.point_blank
        return (
            Flier(one.move, "close", self.hunting[0], lead, best, not one.piloted),
            Flier(other.move, "close", self.hunting[1], 0, best, not other.piloted),
        )

    def edge(self, last: tuple[Position | None, ...], scores: tuple[int, int]) -> int:
        """How much more the first adds to its position roll than the second does."""
        moves, step = (self.one.move, self.other.move), self.measure.speed_step
        ours = edge_terms(last[0], scores, moves, step) if self.one.piloted else ()
        theirs = edge_terms(last[1], scores[::-1], moves[::-1], step) if self.other.piloted else ()
        return total(ours) - total(theirs)

    def _contested(self, lead: int) -> "Standoff":
        return self.standoffs[jockey(*self.fliers(lead), confined=False)]


rivalry = lru_cache(MOST_REMEMBERED)(Rivalry)


class Standoff:
    """How the two lie. They are `engaged` if they will roll for position."""

    def __init__(self, rivalry: Rivalry, pair: Pair) -> None:
        self.rivalry, self.pair = rivalry, pair
        one, other = rivalry.one, rivalry.other
        self.range = pair[0].range
        self.engaged = any(rivalry.hunting) and self.range <= one.move + other.move
        self.sights = (
            _sight(pair[0], (one.move, other.move), other.scale),
            _sight(pair[1], (other.move, one.move), one.scale),
        )
        last = pair[0].position, pair[1].position
        self.edges: Memo[int, int] = Memo(lambda lead: rivalry.edge(last, (lead, 0)))
        """By the first's lead in initiative."""

    @cached_property
    def loose(self) -> "Standoff":
        """What takes the place of the position rolls for a pair that is not engaged."""
        return self.rivalry.standoffs[Bearing(self.range), Bearing(self.range)]

    @cached_property
    def flown(self) -> "Standoff":
        return self.rivalry.standoffs[fly(self.pair, *self.rivalry.fliers())]
