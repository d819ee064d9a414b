"""Rolls that are neither attack nor defence: acting, minor actions, the GM's calls, and Aid."""

from collections.abc import Iterator

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.content import listed
from holotable.engine.controls import Choice, Control, Text, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.rolls import Request, detailed, played_by_another
from holotable.engine.parts.targets import others_in_view
from holotable.engine.parts.turns import fight_of
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.efforts import Effort, Task
from holotable.games.gravity_sliders.firefight import (
    Firefight,
    finish_turn,
    is_down,
    major,
    no_major,
    no_minor,
    with_team,
)
from holotable.games.gravity_sliders.manual import Difficulty, Manual, Using
from holotable.games.gravity_sliders.rules import LADDER, difficulty_choice, stat_choice
from holotable.games.gravity_sliders.sliders import Slider


class Approach(Effort[Slider], frozen=True):
    """The stat, the difficulty and the deed, which the GM has the last word on."""

    using: Using = "action"
    difficulty: Difficulty = "normal"
    environmental: bool = False
    doing: str = ""

    @property
    def task(self) -> Task:
        return Task(self.using, self.difficulty, self.environmental)

    @property
    def deed(self) -> str:
        return detailed(self.using.title(), self.doing)

    def suit_toggle(self, who: Slider) -> Iterator[Control]:
        for suit in who.working("resists_environment")[:1]:
            yield Toggle("environmental", "Against the environment", hint=f"The {suit.name} helps.")

    def preview(self, scene: Scene[Manual], who: Slider) -> Preview:
        return self.weigh(scene, who, self.task)


class Act(Approach, frozen=True):
    """In a fight, this is the turn's major action."""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer:
        controls = (
            difficulty_choice(),
            *self.suit_toggle(who),
            *self.easing(scene, who, self.task),
            replace(stat_choice(scene.rules), more=True),
            Text("doing", "What do you do?", more=True),
        )
        hint = "This is your major action." if fight_of(scene, Firefight, who) else ""
        label = f"Roll {self.using.title()}"
        return Offer(label, controls, hint, no_major(scene, who), unlisted=True)

    def play(self, play: Play[Manual], who: Slider) -> None:
        self.attempt(play, who, self.task, f"rolls {self.deed}")
        finish_turn(play, who)


class Minor(Effort[Slider], frozen=True):
    what: str = ""
    difficulty: Difficulty = "normal"

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if not who.is_player or not scene.rules.minor_actions:
            return None
        controls = (
            Choice("what", "What", options(scene.rules.minor_actions)),
            difficulty_choice(),
            *self.easing(scene, who, self._task(scene.rules)),
        )
        fighting = bool(fight_of(scene, Firefight, who))
        barred = no_minor(scene, who)
        return Offer("Minor action", controls, barred=barred, group="Actions", primary=fighting)

    def preview(self, scene: Scene[Manual], who: Slider) -> Preview:
        return self.weigh(scene, who, self._task(scene.rules))

    def play(self, play: Play[Manual], who: Slider) -> None:
        self.attempt(play, who, self._task(play.rules), f"tries to {self.what.lower()}")
        if fight := fight_of(play, Firefight, who):
            fight.spend_minor(play, who)

    def _task(self, manual: Manual) -> Task:
        minor = listed(manual.minor_actions, self.what)
        return Task(minor.using if minor else "smarts", self.difficulty)


class Call(Request, frozen=True, kw_only=True):
    """The GM has set a roll. Whether to spend a skill on it is the player's choice."""

    who: str
    task: Task
    deed: str

    def settle(self, play: Play[Manual], *, passed: bool) -> None:
        """Whatever follows from the roll."""


class CallForRoll(Approach, frozen=True):
    gm_only = True
    rolls = False

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if not played_by_another(scene, who):
            return None
        controls = (
            stat_choice(scene.rules),
            difficulty_choice(),
            *self.suit_toggle(who),
            Text("doing", "What for?"),
        )
        return Offer("Call for a roll", controls, barred=is_down(who), primary=True)

    def play(self, play: Play[Manual], who: Slider) -> None:
        prompt = f"{who.name}, roll {self.deed} ({LADDER[self.difficulty]})"
        deed = f"rolls {self.deed}"
        Call(owner=who.owner, prompt=prompt, who=who.id, task=self.task, deed=deed).ask(play)


class AnswerCall(Effort[Call], frozen=True):
    def offer(self, scene: Scene[Manual], call: Call) -> Offer | None:
        if (who := scene.get(Slider, call.who)) is None:
            return None
        controls = tuple(self.easing(scene, who, call.task))
        return Offer("Roll", controls, barred=is_down(who), primary=True)

    def preview(self, scene: Scene[Manual], call: Call) -> Preview:
        return self.weigh(scene, scene.need(Slider, call.who), call.task)

    def play(self, play: Play[Manual], call: Call) -> None:
        passed = self.attempt(play, play.need(Slider, call.who), call.task, call.deed)
        call.settle(play, passed=passed)


class Aid(Action[Slider], frozen=True):
    friend: str = ""
    how: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        friends = options(
            each
            for each in others_in_view(scene, who)
            if with_team(each) == with_team(who) and not each.down
        )
        controls = (Choice("friend", "Who", friends), Text("how", "How, and with what task?"))
        hint = "If the GM agrees that it helps, their next roll for the task is one step easier."
        offer = replace(major(scene, who, "Aid", *controls, usual=True), hint=hint)
        return offer if friends and not who.hidden else None

    def play(self, play: Play[Manual], who: Slider) -> None:
        finish_turn(play, who)
        friend = play.need(Slider, self.friend)
        play.change(friend, aid=friend.aid | {who.id: self.how})
        play.tell(detailed(f"{who.name} aids {friend.name}", self.how))


ROLLING = Part(pieces=(Call,), actions=(Act, Minor, CallForRoll, AnswerCall, Aid))
