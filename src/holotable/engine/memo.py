"""A cache for inner loops."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MOST_REMEMBERED = 32_768


class Memo(dict[K, V]):
    """Works out a value when its key is first looked up, and forgets them all if it grows large.

    It is quicker than an `lru_cache`, both to make and to look in.
    """

    def __init__(self, work_out: Callable[[K], V], most: int = MOST_REMEMBERED) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
