"""A rate limit with room for a burst, kept separately for each caller."""

import time
from collections.abc import Hashable


class Throttle:
    def __init__(self, per_second: float, burst: int) -> None:
        self._cost = 1 / per_second
        self._credit = (burst - 1) * self._cost
        self._paid_up_at: dict[Hashable, float] = {}

    def wait(self, caller: Hashable) -> float:
        """The seconds until this caller may go again."""
        return max(0, self._paid_up_at.get(caller, 0) - self._credit - time.monotonic())

    def charge(self, caller: Hashable) -> None:
        owed_from = max(self._paid_up_at.get(caller, 0), time.monotonic())
        self._paid_up_at[caller] = owed_from + self._cost

    def refund(self, caller: Hashable) -> None:
        self._paid_up_at[caller] = self._paid_up_at.get(caller, 0) - self._cost

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._paid_up_at = {caller: at for caller, at in self._paid_up_at.items() if at > now}
