"""Rolling a stat against a difficulty or an opponent, by choice or at the referee's call."""

from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.content import listed
from holotable.engine.controls import Choice, Control, Number, Option, Text, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.rolls import Request, detailed, played_by_another, tell_outcome
from holotable.engine.parts.targets import others_in_view
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import EVERYONE
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.lifepath.book import Book, Difficulty, Stat
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.fights import cannot_act, out_cold, spend_action
from holotable.games.lifepath.rules import (
    DEFENCE,
    SIDES,
    Modifier,
    Roll,
    stat_choice,
    throw,
    to_overcome,
)

OPPOSED = "Opposed"


def odds_of(roll: Roll, needed: int) -> Preview:
    sure = ", so no roll is needed" if _certain(roll, needed) else ""
    return Preview(
        (Bar.either(roll.chance(needed)),), (f"{roll.working()}, needing {needed}{sure}",)
    )


def attempt(play: Play[Book], actor: Creature, roll: Roll, needed: int, deed: str) -> bool:
    """An unopposed roll, which is skipped when even a 1 would do (LP-9)."""
    face = None if _certain(roll, needed) else throw(play.dice)
    success = face is None or face + roll.bonus >= needed
    announce(play, f"{actor.name} {deed}", success)
    working = f"{roll.working(face)}, needing {needed}"
    if face is None:
        working += ": no roll needed"
    play.tell(working, style="step", numbers_of=[actor])
    return success


def _certain(roll: Roll, needed: int) -> bool:
    return roll.bonus + 1 >= needed


def announce(play: Play[Book], text: str, success: bool, verdict: str = "") -> None:
    dice = play.thrown(lambda face: "hit" if success else "")
    tell_outcome(play, text, dice, success=success, verdict=verdict)


def show_contest(
    play: Play[Book], actor: Creature, roll: Roll, face: int, opponent: Creature, stat: Stat
) -> None:
    """The sums of an opposed roll, as far as each seat may know them."""
    own = roll.working(face)
    play.tell(
        f"{own}, {defence(opponent, stat)}",
        style="step",
        numbers_of=[actor, opponent],
        otherwise=own if actor.open_to is EVERYONE else "",
    )


def defence(opponent: Creature, stat: Stat) -> str:
    score = opponent.stat(stat)
    return f"to beat {score + DEFENCE} ({opponent.name}’s {stat.title()} {score} + {DEFENCE})"


class Task(Struct, frozen=True):
    """A roll as it has been framed. One with no `difficulty` has an `opponent`."""

    stat: Stat
    difficulty: Difficulty | None
    opponent: str
    against: Stat
    modifier: int
    doing: str

    def roll(self, actor: Creature) -> Roll:
        return actor.roll(self.stat).plus([Modifier(self.modifier, "for the situation")])

    def describe(self, scene: Scene[Book]) -> str:
        if self.difficulty:
            versus = f"({self.difficulty.name.lower()})"
        else:
            versus = f"against {scene.need(Figure, self.opponent).name}’s {self.against.title()}"
        return detailed(f"{self.stat.title()} {versus}", self.doing)

    def preview(self, scene: Scene[Book], actor: Creature) -> Preview:
        roll = self.roll(actor)
        if self.difficulty:
            return odds_of(roll, self.difficulty.target)
        if (opponent := scene.get(Creature, self.opponent)) is None:
            return Preview((roll.spread(),), (roll.working(),))
        odds = Bar.either(roll.chance(to_overcome(opponent.stat(self.against))))
        return Preview((odds,), (f"{roll.working()}, {defence(opponent, self.against)}",))

    def make(self, play: Play[Book], actor: Creature) -> None:
        roll, deed = self.roll(actor), f"rolls {self.describe(play)}"
        if self.difficulty:
            attempt(play, actor, roll, self.difficulty.target, deed)
            return
        opponent, face = play.need(Creature, self.opponent), throw(play.dice)
        if opponent.hidden:
            play.audience = opponent.known_to
        success = face + roll.bonus >= to_overcome(opponent.stat(self.against))
        announce(play, f"{actor.name} {deed}", success)
        show_contest(play, actor, roll, face, opponent, self.against)


class Framing(Action[Creature], frozen=True):
    """The choices that frame a task, whoever makes them."""

    stat: Stat = "brawn"
    difficulty: str = ""
    opponent: str = ""
    against: Stat = "brawn"
    modifier: int = 0
    doing: str = ""

    def controls(self, book: Book, actor: Creature, others: list[Figure]) -> list[Control]:
        tiers = [
            Option(
                each.name, f"{each.name} {each.target}", each.note, barred=self._bar(actor, each)
            )
            for each in book.difficulties
        ]
        if others:
            tiers.append(Option(OPPOSED, OPPOSED, f"Beat their stat + {DEFENCE}"))
        opposition = (
            Choice("opponent", "Opponent", options(others)),
            stat_choice("against", "Their stat", self.stat),
        )
        return [
            Choice("difficulty", "How hard", tuple(tiers), default=tiers[0].value),
            *(opposition if self.difficulty == OPPOSED else ()),
            Text("doing", "What for?", hint="Optional."),
            replace(stat_choice(), more=True),
            Number("modifier", "Referee’s modifier", -20, 20, more=True),
        ]

    def task(self, book: Book) -> Task:
        tier = listed(book.difficulties, self.difficulty)
        return Task(self.stat, tier, self.opponent, self.against, self.modifier, self.doing)

    def preview(self, scene: Scene[Book], actor: Creature) -> Preview:
        return self.task(scene.rules).preview(scene, actor)

    def _bar(self, actor: Creature, tier: Difficulty) -> str:
        if actor.stat(self.stat) >= tier.least_stat:
            return ""
        return f"Needs a stat of {tier.least_stat} (LP-9)."


class RollStat(Framing, frozen=True):
    as_action: bool = True

    rolls = True

    def offer(self, scene: Scene[Book], actor: Creature) -> Offer:
        others = [each for each in scene.all(Figure) if each.id != actor.id]
        controls = self.controls(scene.rules, actor, others)
        if self._has_turn(scene, actor):
            controls.append(Toggle("as_action", "This is my action for the turn"))
        return Offer(f"Roll {self.stat.title()}", controls, barred=out_cold(actor), unlisted=True)

    def play(self, play: Play[Book], actor: Creature) -> None:
        if self.as_action and self._has_turn(play, actor):
            spend_action(play, actor)
        self.task(play.rules).make(play, actor)

    def _has_turn(self, scene: Scene[Book], actor: Creature) -> bool:
        return scene.one(Fight) is not None and not cannot_act(scene, actor)


class Call(Request, frozen=True, kw_only=True):
    who: str
    task: Task


class CallForRoll(Framing, frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Book], actor: Creature) -> Offer | None:
        if actor.down or not played_by_another(scene, actor):
            return None
        framing = self.controls(scene.rules, actor, others_in_view(scene, actor))
        controls = (each for each in framing if each.name != "stat")
        return Offer("Call for a roll", (stat_choice(), *controls), group="GM")

    def play(self, play: Play[Book], actor: Creature) -> None:
        task = self.task(play.rules)
        prompt = f"{actor.name}, roll {task.describe(play)}"
        Call(owner=actor.owner, prompt=prompt, who=actor.id, task=task).ask(play)


class AnswerCall(Action[Call], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Book], call: Call) -> Offer | None:
        actor = scene.get(Creature, call.who)
        return Offer("Roll", barred=out_cold(actor), primary=True) if actor else None

    def preview(self, scene: Scene[Book], call: Call) -> Preview:
        return call.task.preview(scene, scene.need(Creature, call.who))

    def play(self, play: Play[Book], call: Call) -> None:
        call.task.make(play, play.need(Creature, call.who))


def _language_chance(speaker: Creature) -> int:
    """In sixths."""
    return speaker.largest(lambda effects: effects.language_chance).amount


def _speaks(dice: Dice, speaker: Creature) -> bool:
    return throw(dice) > SIDES - _language_chance(speaker)


class TryLanguage(Action[Creature], frozen=True):
    language: str = ""

    rolls = True

    def offer(self, scene: Scene[Book], speaker: Creature) -> Offer | None:
        if not _language_chance(speaker):
            return None
        barred = ""
        if self.language.casefold() in map(str.casefold, speaker.languages):
            barred = f"{self.language} has been rolled for, and the result stands (LP-26)."
        language = Text("language", "Language", 60, required=True)
        return Offer("Do I speak it?", (language,), barred=barred, unlisted=True)

    def preview(self, scene: Scene[Book], speaker: Creature) -> Preview:
        share = chances(_speaks, speaker)[True]
        return Preview((Bar.either(share, "Speaks it", "Not a word"),))

    def play(self, play: Play[Book], speaker: Creature) -> None:
        speaks = _speaks(play.dice, speaker)
        play.change(speaker, languages=speaker.languages | {self.language: speaks})
        verdict = "Speaks it" if speaks else "Not a word"
        announce(play, f"{speaker.name} tries {self.language}", speaks, verdict)


TASKS = Part(pieces=(Call,), actions=(RollStat, CallForRoll, AnswerCall, TryLanguage))
