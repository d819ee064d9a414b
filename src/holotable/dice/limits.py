"""How much may be asked of the dice, and the refusal when more is."""

from holotable.errors import HolotableError

MAX_CHARACTERS = 1_000
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_BRACKETS = 50


class TooMuchWork(HolotableError):
    """Exact odds that would take too long to work out. The same dice can still be rolled."""


class Budget:
    """Work left for one set of odds. It is counted, not timed, so every machine agrees."""

    def __init__(self, steps: float) -> None:
        self._left = steps

    def spend(self, steps: float) -> None:
        """Pay for work before doing it, so that a refusal comes at once."""
        self._left -= steps
        if self._left < 0:
            raise TooMuchWork(
                "These exact odds would take too long to work out. Use fewer or smaller dice."
            )


def shown(given: object) -> str:
    """A wrong argument, cut short enough to quote in a refusal."""
    try:
        return f"{given!r:.40}"
    except ValueError:  # Python refuses to write out an integer of more than 4,300 digits.
        return "a number that long"


def check_throw(count: int, sides: int) -> None:
    """Refuse a handful of dice that cannot exist or is past the limits."""
    if count < 0:
        raise HolotableError(f"You cannot roll {count} dice. Use a count of 0 or more.")
    if count > MAX_DICE:
        raise HolotableError(f"That is too many dice. Roll at most {MAX_DICE:,} at a time.")
    if not 1 <= sides <= MAX_SIDES:
        raise HolotableError(f"No die has {sides:,} sides. Use 1 to {MAX_SIDES:,}.")


def product_steps(bits: float, other_bits: float) -> float:
    """The steps that Python takes to multiply integers of these sizes. A step is about 100 ns."""
    small, large = sorted((bits / 30 + 1, other_bits / 30 + 1))
    karatsuba: float = min(1, (70 / small) ** 0.415)
    return large * (small * karatsuba + 2) / 60
