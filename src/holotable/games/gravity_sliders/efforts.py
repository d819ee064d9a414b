"""A player's roll at the table, and all that can make it easier: skills, Aid and an Env Suit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from holotable.dice import chances
from holotable.engine.actions import Action, Subject
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Control, Option, Picks
from holotable.engine.parts.rolls import tell_outcome
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.building import phrase_text
from holotable.games.gravity_sliders.manual import Difficulty, Manual, Using
from holotable.games.gravity_sliders.night import add_points
from holotable.games.gravity_sliders.rules import (
    DICE_NEEDED,
    LADDER,
    Roll,
    eased,
    passes,
    room_to_ease,
)
from holotable.games.gravity_sliders.sliders import Slider

Verdicts = tuple[str, str]
"""What failing and passing are called."""

_NO_GAIN = "It is a Piece of Cake already, so more help would gain nothing (GS-2). Spend less."


class Task(NamedTuple):
    """A roll as the GM sets it, before anything eases it."""

    using: Using
    difficulty: Difficulty
    environmental: bool = False
    verdicts: Verdicts = ("Failure", "Success")


class Effort(Action[Subject], frozen=True):
    """An action with a roll to ease. `skill` is a slot, from 1; a blank one takes the `phrase`."""

    skill: int = 0
    phrase: str = ""
    aid: tuple[str, ...] = ()

    rolls = True

    def easing(self, scene: Scene[Manual], who: Slider, task: Task) -> Iterator[Control]:
        room = room_to_ease(task.difficulty) - len(_suits(who, task))
        if who.skills:
            hint = "One step easier, if it fits. The GM gains a point."
            yield Choice("skill", "Use a skill", tuple(_slots(who, wasted=room < 1)), hint=hint)
        if self.skill and not who.skills[self.skill - 1].phrase:
            yield phrase_text(scene.rules, "phrase", "From your past", required=True)
        if who.aid:
            room = max(0, room - bool(self.skill))
            barred = _NO_GAIN if len(self.aid) > room else ""
            helpers = tuple(
                Option(helper, _name(scene, helper), deed, barred=barred)
                for helper, deed in who.aid.items()
            )
            yield Picks("aid", "Use Aid from", helpers, default=tuple(who.aid)[:room])

    def roll_for(self, who: Slider, task: Task) -> Roll:
        steps = len(_suits(who, task)) + bool(self.skill) + len(self.aid)
        return Roll(who.number, task.using, eased(task.difficulty, steps))

    def weigh(self, scene: Scene[Manual], who: Slider, task: Task, *notes: str) -> Preview:
        failure, success = task.verdicts
        chance = chances(passes, self.roll_for(who, task))[True]
        working = self._working(scene, who, task)
        return Preview((Bar.either(chance, success, failure),), (working, *notes))

    def attempt(
        self, play: Play[Manual], who: Slider, task: Task, deed: str, about: Sequence[Figure] = ()
    ) -> bool:
        """Spend what eases the roll, throw it, and tell the table."""
        roll = self.roll_for(who, task)
        passed = passes(play.dice, roll)
        tell_outcome(
            play,
            f"{who.name} {deed}",
            # Which faces pass would give away a concealed number.
            play.thrown() if who.concealed else play.thrown(roll.mark),
            success=passed,
            verdict=task.verdicts[passed],
            about=about,
            difficulty=roll.difficulty,
        )
        play.tell(self._working(play, who, task), style="step", numbers_of=[who], about=about)
        self._spend(play, play.need(Slider, who.id))
        return passed

    def _spend(self, play: Play[Manual], who: Slider) -> None:
        who = play.change(who, aid={by: deed for by, deed in who.aid.items() if by not in self.aid})
        if self.skill:
            skill = who.skills[self.skill - 1]
            skill = replace(skill, phrase=skill.phrase or self.phrase, used=skill.used + 1)
            play.put(who.with_skill(self.skill, skill))
            play.tell(f"The GM gains a point, and has {add_points(play, 1)}.", style="step")

    def _working(self, scene: Scene[Manual], who: Slider, task: Task) -> str:
        roll = self.roll_for(who, task)
        skills = [who.skills[self.skill - 1].phrase or self.phrase] if self.skill else []
        reasons = [
            *_suits(who, task),
            *(f"“{phrase or 'a new skill'}”" for phrase in skills),
            *(f"Aid from {_name(scene, helper)}" for helper in self.aid),
        ]
        needs = f"{roll.using.title()} needs {roll.needs}"
        if roll.difficulty == "normal" and not reasons:
            return needs
        rung = f"{LADDER[roll.difficulty]}: {DICE_NEEDED[roll.difficulty]}"
        if reasons:
            rung = f"{LADDER[task.difficulty]}, eased by {' and '.join(reasons)} to {rung}"
        return f"{needs} · {rung}"


def _suits(who: Slider, task: Task) -> list[str]:
    """The Env Suit that counts for this task, if there is one (GS-30)."""
    counts = task.environmental and room_to_ease(task.difficulty)
    return [f"the {suit.name}" for suit in who.working("resists_environment")[:1] if counts]


def _slots(who: Slider, *, wasted: bool) -> Iterator[Option]:
    yield Option(0, "None")
    blanks = set()
    for slot, skill in enumerate(who.skills, 1):
        if skill.phrase or skill not in blanks:  # One blank slot of each kind is choice enough.
            blanks.add(skill)
            barred = _NO_GAIN if wasted else ""
            if not skill.left:
                barred = "Used up until the next game night (GS-4)."
            yield Option(slot, skill.phrase or "A new skill", skill.uses_left, barred=barred)


def _name(scene: Scene[Manual], helper: str) -> str:
    return figure.name if (figure := scene.get(Figure, helper)) else "an ally"
