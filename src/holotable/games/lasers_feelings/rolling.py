"""The actions that throw dice: acting, helping, answering the GM's call and rolling again."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer, Subject
from holotable.engine.controls import Choice, Control, Picks, Text, Toggle, options
from holotable.engine.parts.rolls import Request, detailed, played_by_another
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lasers_feelings.attempts import Attempt, Insight, SecondThrow
from holotable.games.lasers_feelings.crew import Hero
from holotable.games.lasers_feelings.hack import Hack
from holotable.games.lasers_feelings.rules import Side, stat_choice


class Approach(Action[Subject], frozen=True):
    """The stat, the extra dice and the deed, which every roll names."""

    using: Side | None = None
    bonuses: tuple[str, ...] = ()
    doing: str = ""

    def controls(self, hack: Hack, earlier: Attempt | None = None) -> list[Control]:
        held = earlier and tuple(each.name for each in hack.bonuses if each.name in earlier.bonuses)
        extras = Picks("bonuses", "Extra dice", options(hack.bonuses), default=held)
        return [
            stat_choice(hack, earlier.using if earlier else None),
            *([extras] if hack.bonuses else []),
            Text(
                "doing",
                "What do you do?",
                default=earlier.doing if earlier else None,
                hint="Optional.",
            ),
        ]

    def attempt_by(self, hero_id: str) -> Attempt:
        return Attempt(hero_id, self.using or "under", self.bonuses, self.doing)


class Throw(Approach[Subject], frozen=True):
    rolls = True

    def attempt(self, scene: Scene[Hack], subject: Subject, /) -> Attempt:
        raise NotImplementedError

    def preview(self, scene: Scene[Hack], subject: Subject) -> Preview:
        return self.attempt(scene, subject).preview(scene)

    def play(self, play: Play[Hack], subject: Subject) -> None:
        self.attempt(play, subject).make(play)


def _helped(scene: Scene[Hack], attempt: Attempt) -> Attempt:
    tried = scene.need(Hero, attempt.hero).help
    helpers = (scene.get(Hero, helper) for helper, worked in tried.items() if worked)
    return replace(
        attempt, helpers=tuple(each.name for each in helpers if each and not each.hidden)
    )


def _spend_help(play: Play[Hack], attempt: Attempt) -> None:
    """Help is for one action, and is never banked (LF-12)."""
    play.change(play.need(Hero, attempt.hero), help={})
    attempt.make(play)


def _unsettled(scene: Scene[Hack], hero: Hero) -> str:
    return next(
        (
            f"{scene.rules.insight.name} must be settled first (LF-10): {waiting.prompt}"
            for waiting in scene.all(Insight)
            if waiting.held and hero.id in (waiting.attempt.hero, waiting.attempt.helping)
        ),
        "",
    )


class Act(Throw[Hero], frozen=True):
    def offer(self, scene: Scene[Hack], hero: Hero) -> Offer:
        controls = self.controls(scene.rules)
        return Offer("Roll", controls, barred=_unsettled(scene, hero), unlisted=True)

    def attempt(self, scene: Scene[Hack], hero: Hero) -> Attempt:
        return _helped(scene, self.attempt_by(hero.id))

    def play(self, play: Play[Hack], hero: Hero) -> None:
        _spend_help(play, self.attempt(play, hero))


class Help(Throw[Hero], frozen=True):
    friend: str = ""

    def offer(self, scene: Scene[Hack], hero: Hero) -> Offer | None:
        friends = tuple(
            replace(option, barred=_past_helping(scene, hero, friend))
            for friend in scene.all(Hero)
            if friend.id != hero.id
            for option in options([friend])
        )
        if not friends or hero.hidden or not scene.rules.help.allowed:
            return None
        return Offer(
            scene.rules.help.name,
            (Choice("friend", "Who", friends), *self.controls(scene.rules)),
            hint="If any of your dice pass, their next roll has one more.",
            barred=_unsettled(scene, hero),
            primary=True,
        )

    def attempt(self, scene: Scene[Hack], hero: Hero) -> Attempt:
        return replace(self.attempt_by(hero.id), helping=self.friend)


def _past_helping(scene: Scene[Hack], hero: Hero, friend: Hero) -> str:
    if hero.id in friend.help:
        return "Each character may try to help once for an action (LF-11). Let them roll first."
    if any(each.held and each.attempt.hero == friend.id for each in scene.all(Insight)):
        return f"{friend.name} is in the middle of a roll, and help comes before one (LF-10)."
    return ""


class DropHelp(Action[Hero], frozen=True):
    def offer(self, scene: Scene[Hack], hero: Hero) -> Offer | None:
        hint = "For when the action that was helped is not going to happen."
        return Offer("Let the help go", hint=hint, group="Characters") if hero.help else None

    def play(self, play: Play[Hack], hero: Hero) -> None:
        play.change(hero, help={})
        play.tell(f"The help given to {hero.name} lapses.", style="step")


class RollAgain(Throw[SecondThrow], frozen=True):
    keep_help: bool = False

    def offer(self, scene: Scene[Hack], held: SecondThrow) -> Offer:
        controls = self.controls(scene.rules, held.attempt)
        if held.attempt.helpers and scene.seat.is_gm:
            controls.append(Toggle("keep_help", "Keep the help, though the action has changed"))
        hint = "Help dice lapse if you change the stat or the deed." if held.attempt.helpers else ""
        return Offer("Roll again", controls, hint, primary=True)

    def attempt(self, scene: Scene[Hack], held: SecondThrow) -> Attempt:
        first = held.attempt
        same = (self.using, self.doing) == (first.using, first.doing)
        helpers = first.helpers if same or self.keep_help else ()
        return replace(self.attempt_by(first.hero), helping=first.helping, helpers=helpers)


class Call(Request, frozen=True, kw_only=True):
    """The GM has called for a roll, and has settled its stat and extra dice (LF-7)."""

    attempt: Attempt


class CallForRoll(Approach[Hero], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Hack], hero: Hero) -> Offer | None:
        if not played_by_another(scene, hero):
            return None
        return Offer("Call for a roll", self.controls(scene.rules), primary=True)

    def preview(self, scene: Scene[Hack], hero: Hero) -> Preview:
        return _helped(scene, self.attempt_by(hero.id)).preview(scene)

    def play(self, play: Play[Hack], hero: Hero) -> None:
        stat = play.rules.under if self.using == "under" else play.rules.over
        prompt = detailed(f"{hero.name}, roll {stat.name}", self.doing)
        Call(owner=hero.owner, prompt=prompt, attempt=self.attempt_by(hero.id)).ask(play)


class AnswerCall(Action[Call], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Hack], call: Call) -> Offer | None:
        hero = scene.get(Hero, call.attempt.hero)
        return Offer("Roll", barred=_unsettled(scene, hero), primary=True) if hero else None

    def preview(self, scene: Scene[Hack], call: Call) -> Preview:
        return _helped(scene, call.attempt).preview(scene)

    def play(self, play: Play[Hack], call: Call) -> None:
        _spend_help(play, _helped(play, call.attempt))
