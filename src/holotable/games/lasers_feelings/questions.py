"""Laser Feelings: one question, honestly answered, which nobody has to wait for (LF-6)."""

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Text
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lasers_feelings.attempts import OpenQuestion, Question, SecondThrow
from holotable.games.lasers_feelings.crew import Hero
from holotable.games.lasers_feelings.hack import Hack


class Ask(Action[Question], frozen=True):
    question: str = ""

    def offer(self, scene: Scene[Hack], insight: Question) -> Offer:
        examples = scene.rules.insight.questions
        question = Text("question", "Your question", 500, required=True, examples=examples)
        hint = f"The {scene.rules.gm_title} must tell you the truth."
        return Offer("Ask a question", (question,), hint, primary=True)

    def play(self, play: Play[Hack], insight: Question) -> None:
        prompt = f"{play.need(Hero, insight.attempt.hero).name} asks: {self.question}"
        OpenQuestion(prompt=prompt, attempt=insight.attempt, held=insight.held).ask(play)
        play.tell(prompt, tone="special")


class Waive(Action[Question], frozen=True):
    def offer(self, scene: Scene[Hack], insight: Question) -> Offer:
        return Offer("No question")

    def play(self, play: Play[Hack], insight: Question) -> None:
        play.tell(f"{play.need(Hero, insight.attempt.hero).name} has no question.", style="step")
        insight.skip(play)


class Answer(Action[OpenQuestion], frozen=True):
    answer: str = ""

    def offer(self, scene: Scene[Hack], insight: OpenQuestion) -> Offer:
        answer = Text("answer", "The truth", 2000, hint="Leave it empty if you answered aloud.")
        return Offer("Answer", (answer,), insight.prompt, primary=True)

    def play(self, play: Play[Hack], insight: OpenQuestion) -> None:
        answer = f": {self.answer}" if self.answer else " aloud."
        play.tell(f"The {play.rules.gm_title} answers{answer}", tone="special")
        insight.skip(play)


class BackOut(Action[SecondThrow], frozen=True):
    def offer(self, scene: Scene[Hack], held: SecondThrow) -> Offer:
        return Offer("Back out")

    def play(self, play: Play[Hack], held: SecondThrow) -> None:
        held.skip(play)
