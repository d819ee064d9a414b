"""The oracle answers what a GM would, and prompt tables supply what a GM would make up."""

from typing import NamedTuple

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.content import Rules, look_up
from holotable.engine.controls import Choice, Text, options
from holotable.engine.pieces import EVERYONE, GM_ONLY, Audience, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview, Tone
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene
from holotable.lab.solo.lore import CREDIT, draw, lore

EVEN = "Even odds"

_DICE = "A d10 says yes or no. A d6 adds “but…” on a 1, or “and…” on a 6."

_TONES: dict[str, Tone] = {
    "No, and…": "bad",
    "No": "bad",
    "No, but…": "mixed",
    "Yes, but…": "mixed",
    "Yes": "good",
    "Yes, and…": "great",
}


class Omen(NamedTuple):
    answer: str
    twist: bool


def consult(dice: Dice, likelihood: str) -> Omen:
    """A d10 says yes or no. A d6 tempers that on a 1 and adds to it on a 6. Doubles twist."""
    tenths = look_up(lore().likelihoods, likelihood).tenths
    answer, shade = dice.die(10, "answer"), dice.die(6, "but or and")
    word = "Yes" if answer > 10 - tenths else "No"
    return Omen(word + {1: ", but…", 6: ", and…"}.get(shade, ""), twist=answer == shade)


def likelihood_choice() -> Choice:
    return Choice("likelihood", "How likely is a yes?", options(lore().likelihoods))


def _hearers(table: Pieces) -> Audience:
    """A GM who consults these is making plans, which the players are not to overhear."""
    return EVERYONE if table.setup.solo else GM_ONLY


class AskOracle(Action[Seat], frozen=True):
    question: str = ""
    likelihood: str = EVEN

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        question = Text("question", "A yes-or-no question", 500, hint="Kept for the journal.")
        hint = f"The oracle is {CREDIT}."
        controls = (question, likelihood_choice())
        return Offer("Ask the oracle", controls, hint, group="GM", primary=scene.setup.solo)

    def preview(self, scene: Scene[Rules], seat: Seat) -> Preview:
        omens = chances(consult, self.likelihood)
        bar = Bar.either(omens.chance(lambda omen: omen.answer.startswith("Yes")), "Yes", "No")
        twist = omens.chance(lambda omen: omen.twist)
        return Preview((bar,), (_DICE, f"Doubles bring a twist: a chance of {twist}."))

    def play(self, play: Play[Rules], seat: Seat) -> None:
        play.audience = _hearers(play)
        answer, twist = consult(play.dice, self.likelihood)
        asked = f"holotable’s oracle, {self.likelihood.lower()}"
        play.tell(
            f"{self.question} ({asked})" if self.question else asked,
            dice=play.thrown(),
            verdict=answer,
            tone=_TONES[answer],
            facts={"question": self.question, "answer": answer, "twist": twist},
        )
        if twist:
            text = draw(play.table_dice, lore().twist)
            play.tell(f"Doubles, so a twist: {text}", dice=play.thrown(), tone="special")


class Prompt(Action[Seat], frozen=True):
    table: str = ""

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        choice = Choice("table", "An idea for", options(lore().prompts))
        hint = f"These tables are {CREDIT}."
        return Offer("Get an idea", (choice,), hint, group="GM", primary=scene.setup.solo)

    def play(self, play: Play[Rules], seat: Seat) -> None:
        play.audience = _hearers(play)
        text = draw(play.dice, look_up(lore().prompts, self.table))
        play.tell(f"{self.table} (holotable’s prompt): {text}", dice=play.thrown())


def oracle(scene: Scene[Rules]) -> Sheet | None:
    if not (scene.setup.solo and scene.seat.is_gm):
        return None
    rows = tuple(
        Row(each.name, f"{each.tenths}0% yes", tap=AskOracle.tap(likelihood=each.name))
        for each in lore().likelihoods
    )
    return Sheet("Oracle", CREDIT, (Section("", rows),))


def prompts(scene: Scene[Rules]) -> Sheet | None:
    if not (scene.setup.solo and scene.seat.is_gm):
        return None
    rows = tuple(
        Row(each.name, "Roll", each.note, Prompt.tap(at_once=True, table=each.name))
        for each in lore().prompts
    )
    return Sheet("Ideas", CREDIT, (Section("", rows),))
