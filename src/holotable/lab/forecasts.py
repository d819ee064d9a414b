"""Who wins a fight, how long it takes and who goes down."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from math import ceil, sqrt

from msgspec import Struct

from holotable.dice import TooMuchWork
from holotable.engine.characters import Character
from holotable.engine.game import find_game
from holotable.engine.pieces import Pack
from holotable.errors import HolotableError
from holotable.lab.arena import Arena, Ending
from holotable.lab.duels import Duel
from holotable.lab.lineups import Lineup, stage
from holotable.lab.sampling import Replayer, Sampler
from holotable.lab.tactics import ASSUMED, TRIES

USUAL_FIGHTS = 10_000
"""Enough for a margin of ±1% at worst."""
USUAL_MARGIN = 0.01
MOST_FIGHTS = 10_000_000

_Z = 1.96

# The first side's least chance to win, and the largest share of it that may expect to go down.
_VERDICTS = (("trivial", 0.99, 0.05), ("easy", 0.9, 0.34), ("risky", 0.65, 1), ("hard", 0.35, 1))


class Fate(Struct, frozen=True):
    """One fighter's chance of going `down`. `side` counts from 0."""

    name: str
    side: int
    down: float


class Forecast(Struct, frozen=True):
    """`wins`, `draws` (nobody is left standing) and `stalemates` sum to 1.

    `margin` is the 95% margin of the shares, and `fights` is how many were sampled: both are 0 if
    the forecast is `exact`. `lengths` is the chance of a finish in each round from the first, and
    `rounds` their mean. The `verdict` is how the fight looks to the first side.
    """

    sides: tuple[str, ...]
    wins: tuple[float, ...]
    draws: float
    stalemates: float
    exact: bool
    fights: int
    margin: float
    round_name: str
    rounds: float | None
    lengths: tuple[float, ...]
    fighters: tuple[Fate, ...]
    verdict: str
    assumes: tuple[str, ...]
    leaves_out: tuple[str, ...]

    @property
    def method(self) -> str:
        if self.exact:
            return "Exact: every way that the dice can fall is counted."
        margin = ceil(self.margin * 1000) / 1000
        return f"An estimate from {self.fights:,} fights, good to ±{margin:.1%}."

    def bound(self, share: float) -> str:
        """For what came up in all or none of the fights sampled, and so is not known to be sure."""
        if self.exact or 0 < share < 1:
            return ""
        doubt = min(1000, ceil(3000 / self.fights)) / 1000  # The rule of three.
        return f">{1 - doubt:.1%}" if share else f"<{doubt:.1%}"

    @property
    def outcomes(self) -> list[tuple[str, float]]:
        """Each side's win, and then any other ending that can happen."""
        others = (("Nobody left standing", self.draws), ("Stalemate", self.stalemates))
        return [*zip(self.sides, self.wins, strict=True), *(each for each in others if each[1])]


def forecast(
    game: str,
    *sides: str,
    fights: int | None = None,
    seed: int | None = None,
    packs: Sequence[Pack] = (),
    heroes: Sequence[Character] = (),
) -> Forecast:
    """Forecast a new fight between sides such as "2 soldier, bandit". `heroes` go by name too."""
    named = {hero.name.casefold(): hero for hero in heroes}

    def load(name: str) -> Character | None:
        return named.get(name.casefold())

    lineup = stage(find_game(game), sides, packs=packs, load=load, exists=lambda it: bool(load(it)))
    return final(refine(lineup, fights, seed))


def refine(
    lineup: Lineup, fights: int | None = None, seed: int | None = None
) -> Iterator[Forecast]:
    """Ever better forecasts, until one is exact or rests on all the `fights`. Stop at any time.

    With no number of fights it is the usual one, or fewer of a fight so long that it would take
    more than a few seconds. That is counted rather than timed, so that a seed always repeats.
    """
    if fights is not None and not 1 <= fights <= MOST_FIGHTS:
        raise HolotableError(f"Ask for 1 to {MOST_FIGHTS:,} fights.")
    arena = Arena(lineup)
    if exact := _exact_endings(arena):
        yield _summary(arena, exact, fights=0)
        return
    sampler = (Replayer if lineup.combat.plays_out else Sampler)(arena, seed)
    size, endings = len(lineup.entrants), Counter[Ending]()
    wanted, batch = fights or USUAL_FIGHTS, sampler.fighters_per_batch // size
    for fought in range(0, wanted, batch):
        endings.update(sampler.endings(min(batch, wanted - fought)))
        yield _summary(arena, endings, endings.total())
        turns = size * sum(ending.rounds * count for ending, count in endings.items())
        if fights is None and turns > sampler.usual_turns:
            return


def final(forecasts: Iterator[Forecast]) -> Forecast:
    return deque(forecasts, maxlen=1).pop()


def _exact_endings(arena: Arena) -> Mapping[Ending, float] | None:
    if len(arena.flags) > 2 or arena.lineup.combat.plays_out:
        return None
    try:
        endings = Duel(arena).endings()
    except TooMuchWork:
        return None
    return None if arena.tactician.estimated else endings


def _summary(arena: Arena, endings: Mapping[Ending, float], fights: int) -> Forecast:
    lineup, total = arena.lineup, sum(endings.values())

    def share(weight: float) -> float:
        """Without the noise of adding floats, so that an even duel comes to just 0.5."""
        return round(weight / total, 12)

    survivors: dict[int, float] = {}
    lengths: dict[int, float] = {}
    for (standing, rounds), weight in endings.items():
        survivors[standing] = survivors.get(standing, 0) + weight
        if arena.settled[standing]:
            lengths[rounds] = lengths.get(rounds, 0) + weight
    by_sides: dict[tuple[int, ...], float] = {}
    for standing, weight in survivors.items():
        left = tuple(arena.sides_of(standing))
        by_sides[left] = by_sides.get(left, 0) + weight
    sides = lineup.sides
    wins = tuple(share(by_sides.get((side,), 0)) for side in range(len(sides)))
    stalemates = share(sum(weight for left, weight in by_sides.items() if len(left) > 1))
    fates = tuple(
        Fate(
            each.character.name,
            sides.index(each.side),
            share(sum(weight for standing, weight in survivors.items() if not standing & flag)),
        )
        for each, flag in zip(lineup.entrants, arena.flags, strict=True)
    )
    finished = sum(lengths.values())
    return Forecast(
        sides=tuple(_roll_call(lineup, side) for side in sides),
        wins=wins,
        draws=share(by_sides.get((), 0)),
        stalemates=stalemates,
        exact=not fights,
        fights=fights,
        margin=_margin([*wins, *(fate.down for fate in fates)], fights) if fights else 0.0,
        round_name=lineup.combat.round_name,
        rounds=sum(n * weight for n, weight in lengths.items()) / finished if finished else None,
        lengths=tuple(share(lengths.get(n + 1, 0)) for n in range(max(lengths, default=0))),
        fighters=fates,
        verdict=_verdict(wins[0], stalemates, [fate.down for fate in fates if fate.side == 0]),
        assumes=tuple(_assumptions(arena)),
        leaves_out=_omissions(lineup),
    )


def _margin(shares: Sequence[float], fights: int) -> float:
    """The widest Agresti-Coull interval, which stays honest for a share of 0 or 1."""
    trials = fights + _Z**2
    centres = ((share * fights + _Z**2 / 2) / trials for share in shares)
    return max(_Z * sqrt(centre * (1 - centre) / trials) for centre in centres)


def _verdict(wins: float, stalemates: float, downs: Sequence[float]) -> str:
    if stalemates > 0.5:
        return "stalemate"
    losses = sum(downs) / len(downs)
    return next(
        (word for word, least, most in _VERDICTS if wins >= least and losses <= most), "deadly"
    )


def _roll_call(lineup: Lineup, side: str) -> str:
    characters = (each.character for each in lineup.entrants if each.side == side)
    kinds = Counter(each.template or each.name for each in characters)
    *most, last = (name if count == 1 else f"{count} × {name}" for name, count in kinds.items())
    return f"{', '.join(most)} and {last}" if most else last


def _assumptions(arena: Arena) -> Iterator[str]:
    yield ASSUMED
    if arena.lineup.under_way:
        now = arena.lineup.combat.round_name
        yield f"The fight goes on from where it stands, and this {now} counts as the first."
    else:
        yield "Nobody starts the fight, and neither side wins ties."
    yield from arena.lineup.combat.assumes(arena.lineup.rules)
    for name in sorted(arena.tactician.estimated):
        yield f"The odds of {name} come from {TRIES:,} tries, which the margin does not allow for."


def _omissions(lineup: Lineup) -> tuple[str, ...]:
    combat, rules, entrants = lineup
    names = (name for each in entrants for name in combat.leaves_out(rules, each.character))
    return tuple(dict.fromkeys(names))
