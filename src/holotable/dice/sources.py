"""Where a rule's dice come from: chance, the real dice on the table, or an earlier throw."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar, TypeVarTuple

from holotable.dice.entropy import fair_faces
from holotable.dice.limits import MAX_DICE, check_throw, shown
from holotable.errors import HolotableError

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Args = TypeVarTuple("Args")


class Throw(NamedTuple):
    """Dice thrown together, and what for."""

    sides: int
    faces: tuple[int, ...]
    label: str


class Dice(ABC):
    """What a rule rolls with. The less detail a rule asks for, the quicker its odds are."""

    def __init__(self) -> None:
        self.throws: list[Throw] = []

    @abstractmethod
    def _draw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        """Come up with `count` faces."""

    def faces(self, count: int, sides: int, label: str = "") -> tuple[int, ...]:
        """Every face, in the order rolled."""
        check_throw(count, sides)
        if not count:
            return ()
        faces = self._draw(count, sides, label)
        self.throws.append(Throw(sides, faces, label))
        return faces

    def die(self, sides: int, label: str = "") -> int:
        """The face of one die."""
        return self.total(1, sides, label)

    def pool(self, count: int, sides: int, label: str = "") -> tuple[int, ...]:
        """Every face, from low to high."""
        return tuple(sorted(self.faces(count, sides, label)))

    def total(self, count: int, sides: int, label: str = "") -> int:
        """The sum of the faces."""
        return sum(self.faces(count, sides, label))

    def tally(
        self, count: int, sides: int, kind: Callable[[int], K], label: str = ""
    ) -> Counter[K]:
        """How many dice there are of each kind."""
        return Counter(map(kind, self.faces(count, sides, label)))

    def fate(self, count: int, label: str = "") -> tuple[int, ...]:
        """Fate dice, which show −1, 0 or 1. The throw is recorded as one of d3s."""
        return tuple([face - 2 for face in self.faces(count, 3, label)])

    def pick(self, options: Sequence[T], label: str = "") -> T:
        """One of the options, by a die with a side for each. A lone option needs no die."""
        return options[0 if len(options) == 1 else self.die(len(options), label) - 1]

    def step(self, rule: Callable[["Dice", *Args], T], *args: *Args) -> T:
        """Play a sub-rule. Its odds are worked out once per `args`, which must be hashable."""
        return rule(self, *args)

    def until(
        self, accept: Callable[[T], bool], rule: Callable[["Dice", *Args], T], *args: *Args
    ) -> T:
        """Play a sub-rule again and again until its result is accepted."""
        for _ in range(MAX_DICE):
            if accept(result := rule(self, *args)):
                return result
        raise HolotableError(
            f"No result stood after {MAX_DICE:,} throws. Use dice that are rolled again less often."
        )


class RandomDice(Dice):
    """Fair dice: from the operating system's randomness, or repeatable when given a seed."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__()
        if not isinstance(seed, int | str | None):
            raise HolotableError(f"A seed is a whole number or some text, not {shown(seed)}.")
        # random() is the one method whose sequence Python keeps from version to version.
        self._random = None if seed is None else Random(seed).random

    def _draw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        if (random := self._random) is None:
            return tuple(fair_faces(count, sides))
        return tuple([int(random() * sides) + 1 for _ in range(count)])


class MoreDice(HolotableError):
    """The given faces ran out: `count` more dice of `sides` are needed, for `label`.

    `fate` dice have 3 sides, which are given as −1, 0 and 1.
    """

    def __init__(self, count: int, sides: int, label: str, *, fate: bool = False) -> None:
        wanted, purpose = f"{count}d{'F' if fate else sides}", f" ({label})" if label else ""
        super().__init__(f"Too few dice were given. Roll {wanted} more{purpose}.")
        self.count, self.sides, self.label, self.fate = count, sides, label, fate


class GivenDice(Dice):
    """Faces read off real dice, used in the order given."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        if not isinstance(faces, Iterable):
            raise HolotableError(f"Give the faces as a list, such as [3, 5], not {shown(faces)}.")
        self._faces = list(faces)
        self._used = 0

    def _draw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        faces = self._faces[self._used : self._used + count]
        for face in faces:
            if type(face) is not int or not 1 <= face <= sides:
                raise HolotableError(
                    f"A d{sides} cannot show {shown(face)}. Give a face from 1 to {sides}."
                )
        if len(faces) < count:
            raise MoreDice(count - len(faces), sides, label)
        self._used += count
        return tuple(faces)

    def fate(self, count: int, label: str = "") -> tuple[int, ...]:
        """Fate dice are given as they read: −1, 0 or 1."""
        upcoming = slice(self._used, self._used + count)
        for face in self._faces[upcoming]:
            if type(face) is not int or abs(face) > 1:
                raise HolotableError(f"A Fate die cannot show {shown(face)}. Give -1, 0 or 1.")
        if missing := count - len(self._faces[upcoming]):
            raise MoreDice(missing, 3, label, fate=True)
        self._faces[upcoming] = [face + 2 for face in self._faces[upcoming]]
        return super().fate(count, label)

    def finish(self) -> None:
        """Refuse faces that the roll had no use for."""
        if self._used < len(self._faces):
            raise HolotableError(
                f"Too many dice were given: this roll uses {self._used}, not {len(self._faces)}. "
                "Leave out the extra ones."
            )


class KeptDice(Dice):
    """Dice for amending a roll: what lies on the table stays, and only the rest is `fresh`."""

    def __init__(self, throws: Iterable[Throw], fresh: Dice) -> None:
        super().__init__()
        self._fresh = fresh
        self._kept: defaultdict[tuple[str, int], deque[int]] = defaultdict(deque)
        for throw in throws:
            self._kept[throw.label, throw.sides].extend(throw.faces)

    def _draw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        kept = self._kept[label, sides]
        faces = tuple(kept.popleft() for _ in range(min(count, len(kept))))
        return faces + self._fresh.faces(count - len(faces), sides, label)
