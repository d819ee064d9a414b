"""A whole fight as one integer, so that a turn is a look-up and an addition.

Each fighter has a field of bits: a number that stands for its form, then a flag, then its health.
Health is stored so that losing the last of it borrows from the flag, which therefore says who is
standing. Whatever a turn can do is worked out once, as amounts to add to the integer.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from holotable.dice import Odds, chances
from holotable.engine.memo import Memo
from holotable.lab.lineups import Lineup
from holotable.lab.tactics import Tactician

MOST_ROUNDS = 1_000
"""A fight that lasts longer is called a stalemate."""

_FORM_BITS = 24
_FORM_MASK = (1 << _FORM_BITS) - 1
_MOST_REMEMBERED = 8_192
_MOST_TURNS_REMEMBERED = 400_000


class Ending(NamedTuple):
    """The flags of those left `standing`, after so many rounds."""

    standing: int
    rounds: int


Turn = tuple[Sequence[int], Sequence[float], Sequence[float]]
"""What a turn may add to the state, the chance of each, and the running sum of those chances.

A bare tuple, since a named one takes twice as long to unpack in the sampler's inner loop.
"""

_IDLE: Turn = (0,), (1.0,), ()


def _ones(bits: int) -> int:
    return (1 << bits) - 1


class Arena:
    """Fighters are numbered as in the line-up."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.tactician = Tactician(lineup.combat, lineup.rules)
        entrants, everyone = lineup.entrants, range(len(lineup.entrants))
        self._most_damage = max(each.health for each in entrants)
        # Room to fall twice over: once to a blow, and once to one's own blow at the same moment.
        self._flag = 1 << (self._most_damage.bit_length() + 1)
        self._form_shift = self._flag.bit_length()
        self._width = self._form_shift + _FORM_BITS

        self.flags = [self._flag << (self._width * who) for who in everyone]
        self.all_flags = sum(self.flags)
        self.sides = [
            sum(self.flags[who] for who in everyone if entrants[who].side == side)
            for side in lineup.sides
        ]
        self._foes = [lineup.foes_of(each) for each in entrants]
        self.start = sum(
            self._at(who, self._flag + each.health - 1, self.tactician.number(each.form))
            for who, each in enumerate(entrants)
        )
        fields = [_ones(self._width) << (self._width * who) for who in everyone]
        self.vitals = sum(map(self.vitals_of, everyone))
        self.sights = [
            fields[who] - self.vitals_of(who) + sum(fields[foe] for foe in foes)
            for who, foes in enumerate(self._foes)
        ]
        """For each fighter, the bits that decide its turn: its own form, and all of each foe."""
        remember = lru_cache(_MOST_REMEMBERED)
        room = _MOST_TURNS_REMEMBERED // len(entrants)
        self.turns = [Memo(partial(self._turn, who), room) for who in everyone]
        """For each fighter, its turn, by what is in its sight."""
        self.fallen = Memo(self._fallen)
        """By who is standing, the bits to set so that overkill makes no difference to a state."""
        self.settled: Memo[int, bool] = Memo(lambda standing: len(self.sides_of(standing)) < 2)
        self.hopeless = remember(self._hopeless)
        self._blows = remember(self._blow)

    def sides_of(self, standing: int) -> list[int]:
        return [side for side, flags in enumerate(self.sides) if standing & flags]

    def vitals_of(self, who: int) -> int:
        """The bits of its flag and health."""
        return _ones(self._form_shift) << (self._width * who)

    def forms_in(self, state: int) -> list[Hashable]:
        return [self.tactician.forms[self._form_in(state, who)] for who in range(len(self.flags))]

    def ranks(self) -> list[Odds[tuple[int, ...]]]:
        """The odds of each fighter's rank."""
        combat, rules, entrants = self.lineup

        def odds(who: int) -> Odds[tuple[int, ...]]:
            each = entrants[who]
            if each.rank is not None:
                return Odds({each.rank: 1}, 1)
            nth = sum(other.side == each.side for other in entrants[:who])
            return chances(lambda dice: combat.rank(dice, rules, each.form, nth))

        return [odds(who) for who in range(len(entrants))]

    def _at(self, who: int, vitals: int, form: int) -> int:
        return ((form << self._form_shift) + vitals) << (self._width * who)

    def _form_in(self, state: int, who: int) -> int:
        return (state >> (self._width * who + self._form_shift)) & _FORM_MASK

    def _turn(self, actor: int, seen: int) -> Turn:
        foes, flag, own = [], self._flag, self._form_in(seen, actor)
        for foe in self._foes[actor]:
            if (field := seen >> (self._width * foe)) & flag:
                form = self._form_in(seen, foe)
                foes.append(((actor, own, foe, form), (field & (flag - 1)) + 1, form))
        blow = self.tactician.aim(own, foes)
        return _IDLE if blow is None else self._blows(*blow)

    def _blow(self, actor: int, actor_form: int, target: int, target_form: int) -> Turn:
        if (pick := self.tactician.pick(actor_form, target_form)) is None:
            return _IDLE
        most, shares = self._most_damage, defaultdict[int, float](float)
        outcomes = self.tactician.turn(pick.tactic, actor_form, target_form, most)
        for (damage, recoil, own, other), share in outcomes.items():
            change = self._at(actor, -min(recoil, most), own - actor_form)
            shares[change + self._at(target, -min(damage, most), other - target_form)] += share
        return list(shares), list(shares.values()), list(accumulate(shares.values()))[:-1]

    def _fallen(self, standing: int) -> int:
        return sum(flag - flag // self._flag for flag in self.flags if not standing & flag)

    def _hopeless(self, start: int) -> bool:
        """Whether nobody can ever be hurt again, whatever order they act in."""
        seen, unexplored = {start}, [start]
        while unexplored:
            for state in self._next_states(unexplored.pop()):
                if state & self.vitals != start & self.vitals:
                    return False
                if state not in seen:
                    seen.add(state)
                    unexplored.append(state)
        return True

    def _next_states(self, state: int) -> Iterator[int]:
        for flag, sight, turns in zip(self.flags, self.sights, self.turns, strict=True):
            if state & flag:
                yield from (state + change for change in turns[state & sight][0])
