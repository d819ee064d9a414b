"""A dice term once all of its numbers are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from holotable.dice.limits import Budget
from holotable.dice.solving.keeping import keep_one, kept_ways
from holotable.dice.solving.polynomials import Ways
from holotable.dice.syntax import Keep, Modifier

Keeps = Sequence[tuple[Keep, int]]


@dataclass(slots=True)
class Pool:
    """`steps` pairs each modifier with its number. Explosions are followed to 2^−`precision`."""

    count: int
    faces: range
    steps: Sequence[tuple[Modifier, int]]
    hits: range | None
    precision: int
    budget: Budget

    def score(self, face: int) -> int:
        """What a face adds to the total."""
        return face if self.hits is None else int(face in self.hits)

    def scores(self, die: Ways) -> Ways:
        """A die's ways for each score, given its ways for each face."""
        if self.hits is None:
            return die
        hit = sum([ways for face, ways in die.items() if face in self.hits])
        return {score: ways for score, ways in enumerate((sum(die.values()) - hit, hit)) if ways}

    def ranked(self, die: Ways, count: int, start: int, stop: int) -> dict[int, int]:
        """The ways for each total of the dice ranked `start` to `stop` among `count` like `die`."""
        if stop - start == 1 and self.hits is None:
            return keep_one(die, [0, *accumulate(die.values())], count, start, self.budget)
        faces = list(die.items())
        if self.hits is not None:
            faces = [(self.score(face), ways) for face, ways in faces]
        return kept_ways(faces, count, start, stop, self.budget)


def window(count: int, keeps: Keeps) -> tuple[int, int]:
    """The ranks that are left of `count` dice after each keep or drop in turn."""
    start, stop = 0, count
    for keep, amount in keeps:
        low, high = keep.ranks(stop - start, amount)
        start, stop = start + low, start + high
    return start, stop
