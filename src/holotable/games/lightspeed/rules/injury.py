"""Hits, the two kinds of damage, dying and healing (page 27)."""

from enum import StrEnum
from typing import NamedTuple


class Condition(StrEnum):
    STANDING = "standing"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    STABLE = "stabilised"
    DEAD = "dead"


class Health(NamedTuple):
    """One pool of Hits with two tallies against it (LS-67)."""

    maximum: int
    physical: int
    stun: int = 0
    lethal: int = 0
    stabilised: bool = False

    @property
    def hits(self) -> int:
        return self.maximum - self.stun - self.lethal

    @property
    def recovery(self) -> int:
        """What one spell of healing clears, and how far below 0 death lies."""
        return 2 * self.physical

    @property
    def mortally_wounded(self) -> bool:
        return self.lethal >= self.maximum

    @property
    def condition(self) -> Condition:
        if self.lethal >= self.maximum + self.recovery:
            return Condition.DEAD
        if self.mortally_wounded:
            return Condition.STABLE if self.stabilised else Condition.DYING
        return Condition.STANDING if self.hits > 0 else Condition.UNCONSCIOUS

    def hurt(self, points: int, *, stunning: bool = False) -> "Health":
        """A fresh lethal wound undoes stabilising (LS-68)."""
        maximum, physical, stun, lethal, stabilised = self
        if stunning:
            return Health(maximum, physical, stun + points, lethal, stabilised)
        return Health(maximum, physical, stun, lethal + points, stabilised and not points)

    def at(self, hits: int) -> "Health":
        """With that many Hits left. Losses are Lethal; gains clear stun first."""
        lost = max(0, self.maximum - hits)
        stun = min(self.stun, max(0, lost - self.lethal))
        return self._replace(stun=stun, lethal=lost - stun)

    def rested(self, phases: int = 1) -> "Health":
        """Shake off stun for some Phases."""
        return self._replace(stun=max(0, self.stun - phases * self.recovery))

    def healed(self, spells: int = 1) -> "Health":
        """Mend lethal damage: a spell is a week of rest, or a day of care."""
        lethal = max(0, self.lethal - spells * self.recovery)
        return self._replace(lethal=lethal, stabilised=self.stabilised and lethal >= self.maximum)

    def worsened(self, points: int) -> "Health":
        """Lose Hits to bleeding or neglect, which reopens no wound and stops at death."""
        return self._replace(lethal=min(self.lethal + points, self.maximum + self.recovery))


def breath(physical: int) -> int:
    """The Phases for which someone can hold their breath (LS-75)."""
    return 2 * physical


def fall_dc(metres: int) -> int:
    return metres // 6
