"""The choices that forecasts and suggestions share: which tactic, and against whom."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from math import inf
from typing import Any, NamedTuple, TypeVar

from holotable.dice import Dice, Odds, RandomDice, Reckoner, TooMuchWork
from holotable.engine.combat import Blow, Tactic
from holotable.lab.lineups import AnyCombat

K = TypeVar("K")

TRIES = 5_000
"""Plays of a blow that stand in for its odds, where it has too many outcomes to count."""

_MOST_REMEMBERED = 8_192
_MOST_TACTICS = 512

ASSUMED = (
    "Everyone fights to the end, with the attack that does the most damage on average, "
    "against the foe that it would bring down soonest."
)


class Pick(NamedTuple):
    """The best tactic against one foe, and the damage to expect of it."""

    tactic: Tactic
    promise: float


Outcomes = Mapping[tuple[int, int, int, int], float]
"""Chances by damage, recoil, and the numbers of the actor's and target's forms afterwards."""


class Tactician:
    """Weighs blows by their exact odds, and remembers each pair of forms that it has weighed.

    Forms are slow to compare, so each goes by its `number`, which is its place in `forms`.
    """

    def __init__(self, combat: AnyCombat, rules: Any) -> None:
        self.combat = combat
        self.rules = rules
        self._reckoner = Reckoner()
        self.estimated: set[str] = set()
        self.forms: list[Hashable] = []
        self.number = cache(self._new_form)
        remember = lru_cache(_MOST_REMEMBERED)
        self._blow = remember(self._outcomes)
        self._odds = lru_cache(_MOST_TACTICS)(self._reckon)
        self.pick = remember(self._pick)

    def aim(self, actor: int, foes: Iterable[tuple[K, int, int]]) -> K | None:
        """Of foes given as (key, health, form), the key of the first that would fall soonest."""
        target, soonest = None, inf
        for key, health, form in foes:
            if pick := self.pick(actor, form):
                turns = health / pick.promise if pick.promise > 0 else inf
                if target is None or turns < soonest:
                    target, soonest = key, turns
        return target

    def turn(self, tactic: Tactic, actor: int, target: int, enough: int) -> Outcomes:
        """All of a turn's blows, which stop once they have done `enough` damage."""
        outcomes = self._blow(tactic, actor, target)
        for _ in range(1, self.combat.blows(tactic)):
            later: defaultdict[tuple[int, int, int, int], float] = defaultdict(float)
            for outcome, share in outcomes.items():
                damage, recoil, actor, target = outcome
                if damage >= enough:
                    later[outcome] += share
                    continue
                for (more, back, one, other), part in self._blow(tactic, actor, target).items():
                    later[damage + more, recoil + back, one, other] += share * part
            outcomes = later
        return outcomes

    def _new_form(self, form: Hashable) -> int:
        self.forms.append(form)
        return len(self.forms) - 1

    def _outcomes(self, tactic: Tactic, actor: int, target: int) -> Outcomes:
        odds, number = self._odds(tactic, self.forms[actor], self.forms[target]), self.number
        return {
            (it.damage, it.recoil, number(it.actor), number(it.target)): ways / odds.denominator
            for it, ways in odds.weights.items()
        }

    def _reckon(self, tactic: Tactic, actor: Hashable, target: Hashable) -> Odds[Blow[Any]]:
        def blow(dice: Dice) -> Blow[Any]:
            return self.combat.blow(dice, self.rules, tactic, actor, target)

        try:
            return self._reckoner.chances(blow)
        except TooMuchWork:
            self.estimated.add(tactic.name)
            return Odds(Counter(blow(RandomDice(seed)) for seed in range(TRIES)), TRIES)

    def _pick(self, actor: int, target: int) -> Pick | None:
        picks, forms = [], (self.forms[actor], self.forms[target])
        for tactic in self.combat.tactics(self.rules, *forms):
            promise = self.combat.promise(self.rules, tactic, *forms)
            if promise is None:
                mean = self._odds(tactic, *forms).mean_of(lambda blow: blow.damage)
                promise = self.combat.blows(tactic) * float(mean)
            picks.append(Pick(tactic, promise))
        return max(picks, key=lambda pick: pick.promise, default=None)
