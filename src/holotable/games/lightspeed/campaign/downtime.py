"""What passing time does to wounds and wages (page 27)."""

from collections.abc import Sequence

from msgspec.structs import replace

from holotable.engine.controls import Control, Picks, options
from holotable.engine.game import Part
from holotable.engine.parts.clock import DAY, MONTH, WEEK, PassTime
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.rangers import Ranger
from holotable.games.lightspeed.hazards import MOST_TICKS, endure
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.injury import Condition, Health
from holotable.games.lightspeed.wounds import PHASE, mend

STIPEND = 500
UPKEEP = 100


class Downtime(PassTime, frozen=True, tag="pass_time"):
    busy: tuple[str, ...] = ()
    nursed: tuple[str, ...] = ()

    def further_controls(self, scene: Scene[Book]) -> Sequence[Control]:
        hurt = [it for it in scene.all(Person) if (it.lethal or it.stun) and not it.dead]
        bleeding = [it.name for it in hurt if it.health.condition is Condition.DYING]
        warning = f" Still bleeding, and will die: {', '.join(bleeding)}." if bleeding else ""
        rest = f"The rest heal by the week.{warning}"
        care = "In bed, and treated with success every day: they heal by the day."
        controls = (
            Picks("busy", "Not resting", options(hurt), hint=rest),
            Picks("nursed", "Under daily care", options(hurt), hint=care),
        )
        return controls if hurt else ()

    def elapse(self, play: Play[Book], start: int, end: int) -> None:
        # An illness and the healing that fights it must take turns, or a week at once would kill.
        since = start
        for _ in range(MOST_TICKS):
            exposures = (it for person in play.all(Person) for it in person.exposures)
            bouts = (it.due for it in exposures if it.seconds >= DAY and it.due > since)
            if (until := min(bouts, default=end)) >= end:
                break
            self._live_through(play, since, until)
            since = until
        else:
            for person in play.all(Person):
                play.change(person, exposures=())
        self._live_through(play, since, end)
        if months := end // MONTH - start // MONTH:
            _pay(play, months)

    def _live_through(self, play: Play[Book], start: int, end: int) -> None:
        endure(play, start, end)
        for person in play.all(Person):
            if not person.dead and person.health.condition is not Condition.DYING:
                self._convalesce(play, person, start, end)

    def _convalesce(self, play: Play[Book], person: Person, start: int, end: int) -> None:
        health, record, seconds = person.health, person.convalescence, end - start
        resting, nursed = person.id not in self.busy, person.id in self.nursed
        if resting or person.down:
            health = health.rested(seconds // PHASE)
        if not health.lethal:
            record = replace(record, rested=0, neglected=0)
        elif resting and nursed:
            if days := end // DAY - max(start // DAY, record.treated_on):
                health = health.healed(days)
                record = replace(record, treated_on=end // DAY, neglected=0)
        elif resting:
            weeks, rested = divmod(record.rested + seconds, WEEK)
            health, record = health.healed(weeks), replace(record, rested=rested)
        elif not nursed:
            health, neglected = _neglected(health, record.neglected + seconds)
            record = replace(record, neglected=neglected)
        mend(play, play.change(person, convalescence=record), health)


def _neglected(health: Health, seconds: int) -> tuple[Health, int]:
    """A Hit a week, or a day once the wound is mortal (LS-72); and the seconds left over."""
    weeks = min(seconds // WEEK, max(0, health.maximum - health.lethal))
    health, seconds = health.worsened(weeks), seconds - weeks * WEEK
    if not health.mortally_wounded:
        return health, seconds
    days, seconds = divmod(seconds, DAY)
    return health.worsened(days)._replace(stabilised=True), seconds


def _pay(play: Play[Book], months: int) -> None:
    wages = months * (STIPEND + UPKEEP)
    for ranger in play.all(Ranger):
        if ranger.owner and not ranger.dead:
            play.change(ranger, cash=ranger.cash + wages)
            play.tell(f"{ranger.name} draws {wages:,} credits in pay and upkeep.", style="step")


DOWNTIME = Part(actions=(Downtime,))
