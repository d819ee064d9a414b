"""A roll at the table: from the throw, through any Laser Feelings, to its grade."""

from typing import Any

from msgspec import Struct

from holotable.dice import chances
from holotable.engine.content import Listing
from holotable.engine.decisions import Decision
from holotable.engine.parts.rolls import detailed
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.lasers_feelings.crew import Hero
from holotable.games.lasers_feelings.hack import Hack
from holotable.games.lasers_feelings.rules import (
    GRADES,
    Pool,
    Side,
    final_grade,
    insight_chance,
    throw,
)


class Attempt(Struct, frozen=True):
    """What a hero is trying. `helping` is the friend that it is for; `helpers` are names."""

    hero: str
    using: Side
    bonuses: tuple[str, ...]
    doing: str
    helping: str = ""
    helpers: tuple[str, ...] = ()

    def pool(self, scene: Scene[Hack]) -> Pool:
        size = scene.rules.dice.pool + len(self.sources())
        return Pool(size, scene.need(Hero, self.hero).number, self.using)

    def sources(self) -> list[str]:
        """Where each extra die comes from."""
        return [*self.bonuses, *(f"help from {name}" for name in self.helpers)]

    def working(self, scene: Scene[Hack]) -> str:
        size, number, side = self.pool(scene)
        extras = "".join(f" · +1 {source}" for source in self.sources())
        return f"{size} {'die' if size == 1 else 'dice'} {side} {number}{extras}"

    def preview(self, scene: Scene[Hack]) -> Preview:
        hack, pool = scene.rules, self.pool(scene)
        grades = chances(lambda dice: final_grade(dice, hack, pool))
        insight = insight_chance(hack, pool)
        named = {grade: (_listing(hack, grade).name, tone) for grade, tone in GRADES.items()}
        notes = (self.working(scene), f"{hack.insight.name} on this throw: {float(insight):.0%}")
        if self.helping:
            return Preview((Bar.either(1 - grades["failure"], "They gain a die", "No die"),), notes)
        return Preview((Bar.of(grades, named),), notes)

    def make(self, play: Play[Hack]) -> None:
        hack, hero, pool = play.rules, play.need(Hero, self.hero), self.pool(play)
        grade, laser_feelings = throw(play.dice, hack, pool)
        friend = play.get(Hero, self.helping)
        verb = f"helps {friend.name} with" if friend else "uses"
        stat = hack.under if self.using == "under" else hack.over
        play.tell(
            detailed(f"{hero.name} {verb} {stat.name}", self.doing),
            dice=play.thrown(pool.mark),
            verdict=_listing(hack, grade).name if grade else f"{hack.insight.name}!",
            tone=GRADES[grade] if grade else "special",
            about=[friend] if friend else [],
            facts={"outcome": grade, "laser_feelings": laser_feelings},
        )
        play.tell(self.working(play), style="step", numbers_of=[hero])
        if grade:
            play.tell(_listing(hack, grade).note, style="step")
        if grade and friend:
            worked = grade != "failure"
            play.change(friend, help=friend.help | {hero.id: worked})
            play.tell(f"{friend.name} gains {'one' if worked else 'no'} die.", about=[friend])
        if laser_feelings:
            prompt = f"{hack.insight.name}! {hero.name} may ask one question."
            Question(owner=hero.owner, prompt=prompt, attempt=self, held=not grade).ask(play)


def _listing(hack: Hack, grade: str) -> Listing:
    listing: Listing = getattr(hack.grades, grade)
    return listing


class Insight(Decision, frozen=True, kw_only=True):
    """A step of Laser Feelings. While the attempt is `held`, it is still to be thrown again."""

    attempt: Attempt
    held: bool = True

    public = True

    def skip(self, play: Play[Any]) -> None:
        """Go on to the new throw, if there is to be one."""
        if self.held:
            hero = play.need(Hero, self.attempt.hero)
            prompt = f"{hero.name} rolls again, and may change the action."
            SecondThrow(owner=hero.owner, prompt=prompt, attempt=self.attempt).ask(play)


class Question(Insight, frozen=True):
    """The player may ask."""


class OpenQuestion(Insight, frozen=True):
    """The GM owes an answer."""


class SecondThrow(Insight, frozen=True):
    """The player may roll again."""

    def skip(self, play: Play[Any]) -> None:
        play.tell(f"{play.need(Hero, self.attempt.hero).name} thinks better of it.")
