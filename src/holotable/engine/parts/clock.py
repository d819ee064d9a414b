"""Time in the story, which only the GM and the rounds of a fight move on."""

from collections.abc import Sequence
from typing import Any

from holotable.engine.actions import Action, Offer
from holotable.engine.content import Rules
from holotable.engine.controls import Choice, Control, Number, options
from holotable.engine.game import Part
from holotable.engine.pieces import Piece, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Sheet
from holotable.engine.state import Scene

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY

_UNITS = {"month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


class Clock(Piece, frozen=True, kw_only=True):
    id: str = "clock"
    seconds: int = 0

    public = True


def now(table: Pieces) -> int:
    """Seconds since the story began."""
    return clock.seconds if (clock := table.one(Clock)) else 0


def tick(play: Play[Any], seconds: int) -> None:
    play.put(Clock(seconds=now(play) + seconds))


def duration(seconds: int) -> str:
    """Such as "2 hours 5 minutes": the two largest units."""
    parts = []
    for unit, length in _UNITS.items():
        amount, seconds = divmod(seconds, length)
        if amount:
            parts.append(f"{amount} {unit}{'s' * (amount != 1)}")
    return " ".join(parts[:2]) or "no time"


class PassTime(Action[Seat], frozen=True, tag="pass_time"):
    """A game subclasses this to heal, pay and expire things in `elapse`."""

    amount: int = 1
    unit: str = "hours"

    gm_only = True

    def further_controls(self, scene: Scene[Any]) -> Sequence[Control]:
        return ()

    def elapse(self, play: Play[Any], start: int, end: int) -> None:
        """Called with the clock already at `end`."""

    def offer(self, scene: Scene[Any], seat: Seat) -> Offer:
        controls = (
            Number("amount", "How long", 1, 60),
            Choice("unit", "In", options(f"{unit}s" for unit in reversed(_UNITS))),
            *self.further_controls(scene),
        )
        return Offer("Let time pass", controls, group="GM")

    def play(self, play: Play[Any], seat: Seat) -> None:
        start, seconds = now(play), self.amount * _UNITS[self.unit.removesuffix("s")]
        tick(play, seconds)
        play.tell(f"{duration(seconds).capitalize()} later", style="heading")
        self.elapse(play, start, start + seconds)


def clock_sheet(scene: Scene[Rules], clock: Clock) -> Sheet:
    day, seconds = divmod(clock.seconds, DAY)
    time = f", {seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}" if seconds >= MINUTE else ""
    return Sheet(f"Day {day + 1}{time}", "Story clock")


CLOCK = Part(pieces=(Clock,), actions=(PassTime,), sheets={Clock: clock_sheet})
