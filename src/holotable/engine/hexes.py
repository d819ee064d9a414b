"""Flat-topped hexes in columns, every second one set half a hex lower, named like "C4"."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

MOST_COLUMNS = len(ascii_uppercase)


class Hex(NamedTuple):
    column: int
    row: int

    @staticmethod
    @lru_cache(maxsize=1024)
    def named(name: str) -> "Hex | None":
        found = re.fullmatch(r"([A-Z]) ?([1-9][0-9]?)", name.strip().upper())
        return Hex(ascii_uppercase.index(found[1]), int(found[2]) - 1) if found else None

    @property
    def name(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    def distance(self, other: "Hex") -> int:
        across = self.column - other.column
        slant = (self.row - self.column // 2) - (other.row - other.column // 2)
        return max(abs(across), abs(slant), abs(across + slant))

    def neighbours(self) -> Iterator["Hex"]:
        for column in range(self.column - 1, self.column + 2):
            for row in range(self.row - 1, self.row + 2):
                if self.distance(near := Hex(column, row)) == 1:
                    yield near

    def between(self, one: "Hex", other: "Hex") -> bool:
        """Whether this hex lies on a shortest way from one to the other."""
        return self not in (one, other) and (
            one.distance(self) + self.distance(other) == one.distance(other)
        )

    def reach(self, steps: int, passable: Callable[["Hex"], bool]) -> dict["Hex", int]:
        """Each hex that can be walked to, with the steps that it takes."""
        reached, edge = {self: 0}, [self]
        for here in edge:
            for near in here.neighbours() if reached[here] < steps else ():
                if near not in reached and passable(near):
                    reached[near] = reached[here] + 1
                    edge.append(near)
        return reached
