"""The choices that forecasts and suggestions share: which tactic, and against whom."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple, TypeVar

from holotable.dice import Dice, Odds, RandomDice, Reckoner, TooMuchWork
from holotable.engine.combat import Blow, Tactic
from holotable.lab.lineups import AnyCombat

K = TypeVar("K")

TRIES = 5_000
"""Plays of a blow that stand in for its odds, where it has too many outcomes to count."""

_MOST_REMEMBERED = 8_192

ASSUMED = (
    "Everyone fights to the end, with the attack that does the most damage on average, "
    "against the foe that it would bring down soonest."
)


class Pick(NamedTuple):
    """The best tactic against one foe, and the damage to expect of it."""

    tactic: Tactic
    promise: float


class Tactician:
    """Weighs blows by their exact odds, and remembers each pair of forms that it has weighed."""

    def __init__(self, combat: AnyCombat, rules: Any) -> None:
        self.combat = combat
        self.rules = rules
        self._reckoner = Reckoner()
        self.estimated: set[str] = set()
        self.odds = lru_cache(_MOST_REMEMBERED)(self._odds)
        self.pick = lru_cache(_MOST_REMEMBERED)(self._pick)

    def aim(self, actor: Hashable, foes: Iterable[tuple[K, int, Hashable]]) -> K | None:
        """Of foes given as (key, health, form), the key of the first that would fall soonest."""
        target, soonest = None, inf
        for key, health, form in foes:
            if pick := self.pick(actor, form):
                turns = health / pick.promise if pick.promise > 0 else inf
                if target is None or turns < soonest:
                    target, soonest = key, turns
        return target

    def _odds(self, tactic: Tactic, actor: Hashable, target: Hashable) -> Odds[Blow[Any]]:
        def blow(dice: Dice) -> Blow[Any]:
            return self.combat.blow(dice, self.rules, tactic, actor, target)

        try:
            return self._reckoner.chances(blow)
        except TooMuchWork:
            self.estimated.add(tactic.name)
            return Odds(Counter(blow(RandomDice(seed)) for seed in range(TRIES)), TRIES)

    def _pick(self, actor: Hashable, target: Hashable) -> Pick | None:
        picks = []
        for tactic in self.combat.tactics(self.rules, actor, target):
            promise = self.combat.promise(self.rules, tactic, actor, target)
            if promise is None:
                promise = float(self.odds(tactic, actor, target).mean_of(lambda blow: blow.damage))
            picks.append(Pick(tactic, promise))
        return max(picks, key=lambda pick: pick.promise, default=None)
