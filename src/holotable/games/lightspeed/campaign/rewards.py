"""Experience and money (pages 35 and 36)."""

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Number, Option, Picks, options
from holotable.engine.game import Part
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.rangers import HIGHEST_LEVEL, Ranger
from holotable.games.lightspeed.listings import CHARACTERISTICS
from holotable.games.lightspeed.people import Person

_MOST_CREDITS = 1_000_000


def xp_cost(name: str, level: int) -> int:
    """Of raising a skill or a characteristic to that level."""
    return level * (5 if name.lower() in CHARACTERISTICS else 1)


class Award(Action[Seat], frozen=True):
    who: tuple[str, ...] = ()
    xp: int = 5
    credits: int = 0

    gm_only = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        if not (played := [each for each in scene.all(Person) if each.owner]):
            return None
        bonus = "Usually 100 to 1,000, or up to 10,000 for a great deed. A minus takes them away."
        controls = (
            Picks("who", "To", options(played), least=1, default=[each.id for each in played]),
            Number("xp", "XP", 0, 100, hint="1 to 10 for an adventure, and usually 5."),
            Number("credits", "Credits", -_MOST_CREDITS, _MOST_CREDITS, hint=bonus),
        )
        return Offer("Award XP and credits", controls, group="GM")

    def play(self, play: Play[Book], seat: Seat) -> None:
        money = f" and {'gains' if self.credits > 0 else 'pays'} {abs(self.credits):,} credits"
        for person in (play.need(Person, who) for who in self.who):
            play.change(person, xp=person.xp + self.xp, cash=person.cash + self.credits)
            play.tell(f"{person.name} earns {self.xp} XP{money if self.credits else ''}.")


class Improve(Action[Person], frozen=True):
    what: str = ""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not person.owner:
            return None
        groups = {name.title(): "Characteristics" for name in CHARACTERISTICS}
        groups |= {skill.name: skill.group for skill in scene.rules.skills}
        steps = (_step_up(person, name, group) for name, group in groups.items())
        choices = tuple(sorted(steps, key=lambda step: bool(step.barred)))
        hint = f"{person.xp} XP to spend."
        return Offer("Spend XP", (Choice("what", "Raise", choices),), hint, group="Sheet")

    def play(self, play: Play[Book], person: Person) -> None:
        level = person.level(self.what) + 1
        cost = min(xp_cost(self.what, level), person.xp)  # Less only if the GM overrides the cost.
        person = play.change(play.put(person.with_level(self.what, level)), xp=person.xp - cost)
        if isinstance(person, Ranger):
            raised = person.raised.get(self.what, 0) + 1
            play.change(person, raised=person.raised | {self.what: raised})
        play.tell(f"{person.name} raises {self.what} from {level - 1} to {level} for {cost} XP.")


def _step_up(person: Person, name: str, group: str) -> Option:
    level = person.level(name) + 1
    cost, rule = xp_cost(name, level), ""
    if level > HIGHEST_LEVEL:
        rule = f"{name} cannot go above {HIGHEST_LEVEL}."
    elif cost > person.xp:
        rule = f"{name} from {level - 1} to {level} costs {cost} XP, and you have {person.xp}."
    return Option(name, name, f"{level - 1} → {level} for {cost} XP", group, rule)


REWARDS = Part(actions=(Award, Improve))
