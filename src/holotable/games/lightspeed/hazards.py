"""Harm that comes with time or from the world: hazards, suffocation, falls and bleeding."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Number, Option, Toggle
from holotable.engine.game import Part
from holotable.engine.parts.clock import DAY, duration, now
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.people import Exposure, Person
from holotable.games.lightspeed.rules.damage import Harm, Layers, hit
from holotable.games.lightspeed.rules.injury import Condition, breath, fall_dc
from holotable.games.lightspeed.wounds import PHASE, hits_change, set_health

MOST_TICKS = 100
"""A hazard that strikes this often in one passage of time has run its course."""

_SUFFOCATION = "Suffocation"


def endure(play: Play[Book], since: int, until: int) -> None:
    """Hazards strike and then the dying bleed, for that stretch of the clock."""
    for person in play.all(Person):
        if person.exposures:
            lasting = [_suffer(play, person.id, exposure, until) for exposure in person.exposures]
            person = play.change(person, exposures=tuple(filter(None, lasting)))
        lost = until // PHASE - max(since, person.convalescence.bleeds_from) // PHASE
        if person.health.condition is Condition.DYING and lost > 0:
            health = person.health.worsened(lost)
            news = f"{person.name} bleeds. {hits_change(person, health)}"
            play.tell(news, style="step", numbers_of=[person])
            set_health(play, person, health)


def _suffer(play: Play[Book], who: str, exposure: Exposure, until: int) -> Exposure | None:
    """Every tick that is due, told as one. Gives the exposure as it then stands, if it lasts."""
    person = play.need(Person, who)
    health, ticks, points = person.health, 0, 0
    layers = Layers(armor=kit.layers_of(play.rules, person).armor if exposure.armor else 0)
    while exposure.due <= until and ticks < MOST_TICKS:
        if health.condition is Condition.DEAD:
            break
        taken = hit(play.table_dice, Harm(exposure.dc), layers).taken
        health = health if exposure.resistance else health.hurt(taken)
        exposure = replace(exposure, due=exposure.due + exposure.seconds)
        ticks, points = ticks + 1, points + taken
    if ticks:
        pool = "Resistance" if exposure.resistance else "Hits"
        faces = play.thrown()
        times = f", {ticks} times" if ticks > 1 else ""
        play.tell(
            f"{exposure.name} ({exposure.dc} DC{times}) costs {person.name} {points} {pool}.",
            dice=faces if ticks == 1 else (),
            numbers_of=[person],
        )
        if exposure.resistance:
            _drug(play, person, points)
        else:
            set_health(play, person, health, bleeds_from=exposure.due - exposure.seconds)
    return None if ticks == MOST_TICKS or health.condition is Condition.DEAD else exposure


def _drug(play: Play[Book], person: Person, points: int) -> None:
    play.change(person, drugged=min(person.resistance, person.drugged + points))
    if person.drugged < person.resistance <= person.drugged + points:
        news = f"{person.name} has no Resistance left. The GM says what the drug does."
        play.tell(news, tone="special", numbers_of=[person])


class Expose(Action[Person], frozen=True):
    hazard: str = ""
    dc: int = 0
    days: int = 1

    gm_only = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not (hazards := scene.rules.hazards):
            return None
        hazard = next((it for it in hazards if it.name == self.hazard), hazards[0])
        least, most = hazard.least_dc, hazard.most_dc
        choices = tuple(Option(it.name, it.name, it.grade, it.group) for it in hazards)
        controls = [
            Choice("hazard", "Hazard", choices),
            Number("dc", "DC", 1, 99, default=(least + most) // 2, hint=f"{least} to {most}."),
        ]
        if hazard.seconds >= DAY:
            controls.append(Number("days", "Days between bouts", 1, 90))
        return Offer("Expose to a hazard", controls, group="Hazards")

    def play(self, play: Play[Book], person: Person) -> None:
        hazard = next(it for it in play.rules.hazards if it.name == self.hazard)
        every = hazard.seconds * self.days
        name = f"{hazard.group}: {hazard.name}"
        exposure = Exposure(
            name, self.dc, every, now(play) + every, hazard.armor, hazard.resistance
        )
        _expose(play, person, exposure)
        news = f"{person.name} is exposed to {name}, for {self.dc} DC every {duration(every)}."
        play.tell(news, numbers_of=[person])


class Suffocate(Action[Person], frozen=True):
    active: bool = False

    gm_only = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer:
        active = Toggle("active", "Swimming or running", hint="4 DC a Phase rather than 3.")
        return Offer("Cut off the air", (active,), group="Hazards")

    def play(self, play: Play[Book], person: Person) -> None:
        phases = breath(person.physical)
        held = next((it.due for it in person.exposures if it.name == _SUFFOCATION), None)
        due = held or now(play) + (phases + 1) * PHASE
        _expose(play, person, Exposure(_SUFFOCATION, 4 if self.active else 3, PHASE, due))
        news = f"{person.name} has no air"
        play.tell(
            f"{news}, and breath for {phases} Phases.", numbers_of=[person], otherwise=f"{news}."
        )


def _expose(play: Play[Book], person: Person, exposure: Exposure) -> None:
    rest = (each for each in person.exposures if each.name != exposure.name)
    play.change(person, exposures=(*rest, exposure))


class EndHazard(Action[Person], frozen=True):
    hazard: str = ""

    gm_only = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        choices = tuple(Option(it.name, it.name) for it in person.exposures)
        offer = Offer("End a hazard", (Choice("hazard", "Which", choices),), group="Hazards")
        return offer if choices else None

    def play(self, play: Play[Book], person: Person) -> None:
        rest = tuple(it for it in person.exposures if it.name != self.hazard)
        play.change(person, exposures=rest)
        play.tell(f"{self.hazard} is over for {person.name}.", numbers_of=[person])


class Fall(Action[Person], frozen=True):
    metres: int = 6

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer:
        metres = Number("metres", "Metres", 1, 6_000, hint="1 DC for each 6 m, past any armor.")
        return Offer("Fall", (metres,), group="Hazards")

    def play(self, play: Play[Book], person: Person) -> None:
        points = hit(play.dice, Harm(fall_dc(self.metres)), Layers()).taken
        news = f"{person.name} falls {self.metres:,} m and takes {points:,} Lethal damage."
        play.tell(news, dice=play.thrown())
        set_health(play, person, person.health.hurt(points))


HAZARDS = Part(actions=(Expose, Suffocate, Fall, EndHazard))
