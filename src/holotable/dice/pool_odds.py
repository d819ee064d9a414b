"""The odds of one dice term, by the quickest method that its modifiers allow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count as count_up
from math import comb, gcd, inf, log2

from holotable.dice.arithmetic import ANYWHERE, mixed, settled
from holotable.dice.counting import pools, ways_to_total
from holotable.dice.distribution import Distribution, Span
from holotable.dice.keeping import kept_ways
from holotable.dice.limits import Budget, product_steps
from holotable.dice.polynomials import ONE_LESS_X, Ways, as_ratio, convolve, expand, plus, times
from holotable.dice.syntax import Explode, Keep, Modifier, Reroll

Step = tuple[Modifier, int]
"""A modifier, and the number that its amount or target came to."""
_Pools = dict[tuple[int, ...], int]


def plain_sum(count: int, faces: range, budget: Budget) -> Distribution:
    """The odds of dice with no modifiers."""
    sides = len(faces)
    if count == 1:
        budget.spend(sides)
        return Distribution(dict.fromkeys(faces, 1), sides)
    budget.spend(count * sides * (3 + count * sides.bit_length() / 1000))
    totals = enumerate(ways_to_total(count, sides), start=count * faces[0])
    return Distribution(dict(totals), sides**count)


@dataclass(slots=True)
class Pool:
    """A term with all its numbers known. Explosions are followed to a chance of 2^−`precision`."""

    count: int
    faces: range
    steps: Sequence[Step]
    hits: range | None
    precision: int
    budget: Budget

    def odds(self) -> Distribution:
        self.budget.spend(100 + 4 * len(self.faces) * (1 + len(self.steps)))
        die, steps = dict.fromkeys(self.faces, 1), list(self.steps)
        while steps and isinstance(reroll := steps[0][0], Reroll):
            die = self.rerolled(die, reroll, steps.pop(0)[1])
        hot = range(0)
        if steps and isinstance(explode := steps[0][0], Explode):
            hot = explode.triggers(self.faces, steps.pop(0)[1])
        keeps = [(each, amount) for each, amount in steps if isinstance(each, Keep)]
        if len(keeps) < len(steps):
            return self.listed()
        if not hot or not self.count:
            return self.kept(die, keeps) if keeps else self.summed(die)
        if not keeps and self.score(hot[0]) >= 0:
            return self.exploded(die, hot)
        if hot[-1] == self.faces[-1] and len(keeps) == len(self.steps) - 1:
            return self.exploded_and_kept(hot, keeps)
        return self.listed()

    def score(self, face: int) -> int:
        return face if self.hits is None else int(face in self.hits)

    def scores(self, die: Ways) -> Ways:
        """A die's ways for each score, given its ways for each face."""
        if self.hits is None:
            return die
        hit = sum([ways for face, ways in die.items() if face in self.hits])
        return {score: ways for score, ways in enumerate((sum(die.values()) - hit, hit)) if ways}

    def rerolled(self, die: Ways, reroll: Reroll, target: int) -> dict[int, int]:
        """A die's ways for each face after a reroll."""
        triggers = reroll.triggers(self.faces, target)
        again = sum([die.get(face, 0) for face in triggers])
        fresh = self.faces if reroll.once else [face for face in self.faces if face not in triggers]
        ways = {f: again + (0 if f in triggers else die.get(f, 0) * len(fresh)) for f in fresh}
        common = gcd(*ways.values())
        return {face: each // common for face, each in ways.items() if each}

    def summed(self, die: Ways) -> Distribution:
        """Dice that do not affect each other: one die's polynomial, to the power of the count."""
        scores, count = self.scores(die), self.count
        if count == 1:
            return Distribution(scores, sum(scores.values()))
        lowest, highest, common = min(scores), max(scores), gcd(*scores.values())
        one = {score - lowest: ways // common for score, ways in scores.items()}
        sides = sum(one.values())
        if sides == highest - lowest + 1 == len(one):
            return plain_sum(count, range(lowest, highest + 1), self.budget)
        edges, runs = as_ratio(one)
        factors = [(edges, count), (ONE_LESS_X, -count)][: 1 + runs]
        length, bits = count * (highest - lowest) + 1, count * sides.bit_length()
        totals = enumerate(
            expand(factors, one[0] ** count, length, bits, self.budget), count * lowest
        )
        return Distribution({total: ways for total, ways in totals if ways}, sides**count)

    def kept(self, die: Ways, keeps: Sequence[tuple[Keep, int]]) -> Distribution:
        start, stop = _window(self.count, keeps)
        if stop - start == self.count:
            return self.summed(die)
        weights = self.ranks(die, self.count, start, stop)
        return Distribution(weights, sum(weights.values()))

    def ranks(self, die: Ways, count: int, start: int, stop: int) -> dict[int, int]:
        faces = [(self.score(face), ways) for face, ways in die.items()]
        return kept_ways(faces, count, start, stop, self.budget)

    def exploded(self, die: Ways, hot: range) -> Distribution:
        """Exploding dice, as a series that is exact as far as it goes.

        With its faces split into cold and hot, an added die is A = cold / (sides − hot), and one
        of the first dice, which rerolls may have weighted, is its own cold + its own hot × A.
        """
        count, sides = self.count, len(self.faces)
        fair_cold, fair_hot = self.split(dict.fromkeys(self.faces, 1), hot)
        own_cold, own_hot = self.split(die, hot)
        if not own_hot:
            return self.summed(die)
        below = plus({0: sides}, fair_hot, -1)
        self.budget.spend(len(die) * (1 + len(below)) * 4)
        above = times(plus(times(own_cold, below), times(own_hot, fair_cold)), {0: 1})
        lowest, first_sides = min(above), sum(die.values())
        edges, runs = as_ratio({score - lowest: ways for score, ways in above.items()})
        # An explosion that scores nothing is already part of below[0].
        gains = [score for score in fair_hot if score] or [0]
        *_, (extra, _) = self.extra_dice(count, len(hot))
        length = count * (max(above) - lowest) + extra * gains[-1] + 1
        depth = length // gains[0] if gains[0] else 0
        bits = (2 * count + depth) * sides.bit_length()
        self.budget.spend(length * bits / 1000)
        denominator = first_sides**count * below[0] ** (count + depth)
        first = above[lowest] ** count * below[0] ** depth
        factors = [(below, -count), (edges, count), (ONE_LESS_X, -count)][: 2 + runs]
        weights, missing, enough = {}, denominator, denominator >> self.precision
        for total, ways in enumerate(
            expand(factors, first, length, bits, self.budget), count * lowest
        ):
            if ways:
                weights[total] = ways
                missing -= ways
                if missing <= enough:
                    break
        common = gcd(denominator, *weights.values()) if bits > 5000 else 1
        weights = {total: ways // common for total, ways in weights.items()}
        return Distribution(weights, denominator // common, (total + 1, inf) if missing else None)

    def split(self, die: Ways, hot: range) -> tuple[Ways, Ways]:
        """The scores of the faces that do not explode, and of those that do."""
        cold = {face: ways for face, ways in die.items() if face not in hot}
        return self.scores(cold), self.scores({face: die[face] for face in hot if face in die})

    def extra_dice(self, count: int, hot: int) -> Iterator[tuple[int, int]]:
        """Each number of dice that `count` dice may add, with its orders, until more is unlikely."""
        sides, orders = len(self.faces), 1
        for extra in count_up():
            self.budget.spend(8 + orders.bit_length() / 300)
            yield extra, orders
            # Each later chance is at most `ratio` times the one before, which bounds their sum.
            ratio = hot / sides * (extra + count) / (extra + 1)
            chance = log2(orders) + extra * log2(hot / sides) + count * log2(1 - hot / sides)
            if ratio < 1 and (not ratio or chance + log2(ratio / (1 - ratio)) < -self.precision):
                return
            orders = orders * (extra + count) // (extra + 1)

    def exploded_and_kept(self, hot: range, keeps: Sequence[tuple[Keep, int]]) -> Distribution:
        """The pool ends as `count` cold dice, ranked below one hot die for each explosion."""
        count, sides = self.count, len(self.faces)
        cold_die = dict.fromkeys(range(self.faces[0], hot[0]), 1)
        cases = list(self.extra_dice(count, len(hot)))
        extra, mix = cases[-1][0], []
        for added, orders in cases:
            start, stop = _window(count + added, keeps)
            weights = convolve(
                self.ranks(cold_die, count, min(start, count), min(stop, count)),
                self.ranks(
                    dict.fromkeys(hot, 1), added, max(start - count, 0), max(stop - count, 0)
                ),
                self.budget,
            )
            mix.append((orders, Distribution(weights, sides ** (count + added))))
        return mixed(mix, 1, self.tail(extra + 1), self.budget)

    def listed(self) -> Distribution:
        """Any modifiers in any order, by listing every pool that can lie on the table."""
        fair = dict.fromkeys(self.faces, 1)
        found, denominator = self.pools(self.count, fair), len(fair) ** self.count
        left_out = inf
        for modifier, number in self.steps:
            if isinstance(modifier, Keep):
                kept: Counter[tuple[int, ...]] = Counter()
                for pool, ways in found.items():
                    kept[pool[slice(*modifier.ranks(len(pool), number))]] += ways
                self.budget.spend(8 * len(found))
                found = kept
                continue
            triggers = modifier.triggers(self.faces, number)
            most = max(sum(face in triggers for face in pool) for pool in found)
            if not most:
                continue
            if isinstance(modifier, Explode):
                *_, (extra, _) = self.extra_dice(most, len(triggers))
                left_out, out_of = min(left_out, extra + 1), len(fair) ** (most + extra)
                news = [self.chains(n, triggers, extra, most - n) for n in range(most + 1)]
            else:
                fresh = {face: 1 for face in fair if modifier.once or face not in triggers}
                out_of = len(fresh) ** most
                news = [self.pools(n, fresh, len(fresh) ** (most - n)) for n in range(most + 1)]
            found = self.joined(found, triggers, news, isinstance(modifier, Explode))
            denominator *= out_of
        totals: Counter[int] = Counter()
        for pool, ways in found.items():
            totals[sum(map(self.score, pool))] += ways
        tail = None if left_out == inf else self.tail(int(left_out))
        return settled(dict(sorted(totals.items())), denominator, tail)

    def pools(self, count: int, die: Ways, scale: int = 1) -> _Pools:
        self.budget.spend(comb(count + len(die) - 1, count) * (20 + 2 * count))
        return {pool: ways * scale for pool, ways in pools(count, list(die))}

    def chains(self, count: int, hot: range, most: int, spare: int) -> _Pools:
        """The pools that `count` exploding dice leave, over sides^(count + most + spare)."""
        sides = len(self.faces)
        if not count:
            return {(): sides ** (most + spare)}
        colds = self.pools(count, {face: 1 for face in self.faces if face not in hot})
        chains = {}
        for extra in range(most + 1):
            scale = comb(extra + count - 1, extra) * sides ** (most - extra + spare)
            for hots, ways in self.pools(extra, dict.fromkeys(hot, 1), scale).items():
                self.budget.spend(3 * len(colds))
                chains.update({hots + cold: ways * each for cold, each in colds.items()})
        return chains

    def joined(self, found: _Pools, triggers: range, news: Sequence[_Pools], stay: bool) -> _Pools:
        """Add to each pool the new dice that its triggered dice bring; those may `stay` or go."""
        after: _Pools = {}
        for pool, ways in found.items():
            others = tuple([face for face in pool if face not in triggers])
            added = news[len(pool) - len(others)]
            size = len(pool) + len(next(reversed(added)))
            self.budget.spend(len(added) * (10 + size + product_steps(ways.bit_length(), 8 * size)))
            for new, new_ways in added.items():
                key = tuple(sorted((pool if stay else others) + new))
                after[key] = after.get(key, 0) + ways * new_ways
        return after

    def tail(self, explosions: int) -> Span:
        """Where the total can lie after this many explosions or more."""
        faces, fewest = self.faces, explosions
        most: float = inf
        first = next(at for at, (each, _) in enumerate(self.steps) if isinstance(each, Explode))
        for modifier, amount in self.steps[first:]:
            if isinstance(modifier, Keep):
                start, stop = modifier.ranks(fewest, amount)
                fewest = stop - start
                most = min(most, amount) if modifier.word in ("kh", "kl") else most
        (explode, target), *later = self.steps[first:]
        words = {each.word if isinstance(each, Keep) else "" for each, _ in later}
        assert isinstance(explode, Explode)
        hot = explode.triggers(faces, target)
        low, high = min(map(self.score, faces)), max(map(self.score, faces))
        if most < inf:
            if words == {"kh"} and hot[-1] == faces[-1] and fewest == most:  # All of them exploded.
                low, high = min(map(self.score, hot)), max(map(self.score, hot))
            return min(fewest * low, most * low), most * high
        if low < 0 and later:
            return ANYWHERE
        if low < 0:
            return (
                (-inf, self.count - explosions)
                if hot[-1] < 0
                else (explosions * hot[0] - self.count, inf)
                if hot[0] >= 0
                else ANYWHERE
            )
        return fewest * (low if "" in words else min(map(self.score, hot))), inf


def _window(count: int, keeps: Sequence[tuple[Keep, int]]) -> tuple[int, int]:
    """The ranks that are left of `count` dice after each keep or drop in turn."""
    start, stop = 0, count
    for keep, amount in keeps:
        low, high = keep.ranks(stop - start, amount)
        start, stop = start + low, start + high
    return start, stop
