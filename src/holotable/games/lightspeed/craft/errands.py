"""What a craft does besides fighting: journeys, messages, tests of its pilot and its AI."""

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Control, Number, Option, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.clock import duration, now, tick
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import EVERYONE, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.downtime import Downtime
from holotable.games.lightspeed.combat import turns as combat_turns
from holotable.games.lightspeed.craft.crew import flying_terms, pilot_of
from holotable.games.lightspeed.craft.travel import LAG, Reach, Unit, journey, message_lag, speeds
from holotable.games.lightspeed.craft.turns import barred, sky_over, spend_action
from holotable.games.lightspeed.craft.vessels import Vessel, sightings
from holotable.games.lightspeed.kit import skill_terms
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rolling import (
    OTHER_MODIFIER,
    attempt,
    modifier_terms,
    spread,
    task_preview,
)
from holotable.games.lightspeed.rules.terms import Term, Terms
from holotable.games.lightspeed.tasks import difficulty_choice, dv_of

_PILOTING = "Piloting"
_FOAM = "Foam rockets"
_ANY_TASK = "Anything else"


class Travel(Action[Vessel], frozen=True):
    distance: int = 10
    unit: Unit = "light years"
    wait: bool = False

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if vessel.down or not (drives := speeds(vessel.craft)):
            return None
        broken = {}
        if "engine" in vessel.damage.failed:
            broken["light years"] = "Its hyperdrive has failed."
        units = tuple(
            Option(unit, unit, f"{speed:,g} an hour", barred=broken.get(unit, ""))
            for unit, speed in drives.items()
        )
        controls: list[Control] = [
            Number("distance", "Distance", 1, 1_000_000),
            Choice("unit", "In", units),
        ]
        if scene.seat.is_gm and not scene.one(Fight):
            controls.append(Toggle("wait", "Move the story clock on by that long"))
        rule = "" if vessel.hulk.move else f"{vessel.name} cannot move until it is repaired."
        return Offer("Plot a journey", controls, barred=rule, group="Craft")

    def preview(self, scene: Scene[Book], vessel: Vessel) -> Preview:
        seconds = journey(vessel.craft, self.distance, self.unit)
        return Preview(notes=(f"It takes {duration(seconds)} at top speed.",))

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        seconds = journey(vessel.craft, self.distance, self.unit)
        covers = "covers" if self.wait else "can cover"
        news = f"{vessel.name} {covers} {self.distance:,} {self.unit} in {duration(seconds)}."
        play.tell(news, numbers_of=[vessel], facts={"seconds": seconds})
        if self.wait:
            play.audience = EVERYONE
            start = now(play)
            tick(play, seconds)
            Downtime().elapse(play, start, start + seconds)


class SendMessage(Action[Seat], frozen=True):
    reach: Reach = "same sector"

    rolls = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer:
        choices = tuple(
            Option(reach, reach.capitalize(), f"1d6 {duration(seconds).removeprefix('1 ')}s")
            for reach, seconds in LAG.items()
        )
        return Offer("Time a message", (Choice("reach", "To the", choices),), group="Craft")

    def play(self, play: Play[Book], seat: Seat) -> None:
        lag = message_lag(play.dice, self.reach)
        where = "another sector" if self.reach == "other sector" else f"the {self.reach}"
        news = f"A message to {where} takes {duration(lag)}."
        play.tell(news, dice=play.thrown(), facts={"seconds": lag})


class CraftTask(Action[Vessel], frozen=True):
    """A piloting test, which is the pilot's action in a fight, or a roll by the craft itself."""

    test: str = _PILOTING
    difficulty: str = "Everyday"
    modifier: int = 0

    rolls = True

    def _tests(self, scene: Scene[Book], vessel: Vessel) -> dict[str, Terms]:
        craft, pilot = vessel.craft, pilot_of(scene, vessel)
        tests: dict[str, Terms] = {}
        if pilot and pilot.answers_to(scene):
            tests[_PILOTING] = flying_terms(scene.rules, vessel, pilot)
        if craft.foam_av:
            tests[_FOAM] = (Term(_FOAM, craft.foam_av),)
        if ai := craft.ai:
            tests |= {f"AI: {it}": (Term("AI", ai.base(it)),) for it in (*ai.skills, _ANY_TASK)}
        return tests

    def _terms(self, scene: Scene[Book], vessel: Vessel) -> Terms:
        return (*self._tests(scene, vessel)[self.test], *modifier_terms(self.modifier))

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if vessel.down or not (tests := self._tests(scene, vessel)):
            return None
        pilot, rule = pilot_of(scene, vessel), ""
        if pilot and self.test == _PILOTING and _PILOTING in tests and sky_over(scene, vessel):
            rule = barred(scene, vessel, pilot)
        choices = tuple(Option(it, it, barred=rule if it == _PILOTING else "") for it in tests)
        controls = (Choice("test", "Test", choices), difficulty_choice(scene.rules), OTHER_MODIFIER)
        no_other_test = rule if len(tests) == 1 else ""
        return Offer("Piloting or AI roll", controls, barred=no_other_test, group="Craft")

    def preview(self, scene: Scene[Book], vessel: Vessel) -> Preview:
        return task_preview(self._terms(scene, vessel), dv_of(scene.rules, self.difficulty))

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        terms, dv = self._terms(play, vessel), dv_of(play.rules, self.difficulty)
        attempt(play, vessel, f"rolls {self.test} ({self.difficulty})", terms, dv)
        if self.test == _PILOTING and sky_over(play, vessel) and (pilot := pilot_of(play, vessel)):
            spend_action(play, vessel, pilot)


class Hack(Action[Person], frozen=True):
    """Against a craft's Firewall, or that of any computer which the book lists (LS-40)."""

    computer: str = ""
    modifier: int = 0

    rolls = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        craft = (it for it in sightings(scene) if it.firewalled and not it.down)
        gear = (it.name for it in scene.rules.gear if it.firewall)
        if not (choices := options((*craft, *gear))):
            return None
        controls = (Choice("computer", "Break into", choices), OTHER_MODIFIER)
        hint = "Mental + Computers against its Firewall. The GM says what that gains."
        watching = person.stance.bystander and not person.aboard
        bar = combat_turns.unable if watching else combat_turns.barred
        return Offer("Hack a computer", controls, hint, bar(scene, person), "Tasks")

    def _terms(self, book: Book, person: Person) -> Terms:
        return (*skill_terms(book, person, "Computers"), *modifier_terms(self.modifier))

    def _firewall(self, scene: Scene[Book]) -> int | None:
        if gear := scene.rules.gear_named.get(self.computer):
            return gear.firewall
        vessel = scene.get(Vessel, self.computer)
        return vessel.craft.ai.firewall if vessel and vessel.craft.ai else None

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        terms, dv = self._terms(scene.rules, person), self._firewall(scene)
        if dv is None:
            return Preview((spread(terms),), ("Its Firewall DV is concealed.",))
        return task_preview(terms, dv)

    def play(self, play: Play[Book], person: Person) -> None:
        vessel, terms = play.get(Vessel, self.computer), self._terms(play.rules, person)
        combat_turns.spend_action(play, person)
        deed = f"hacks {vessel.name if vessel else f'a {self.computer}'}"
        attempt(play, person, deed, terms, self._firewall(play) or 0, against=vessel)


ERRANDS = Part(actions=(CraftTask, Travel, SendMessage, Hack))
