"""Talk, whispers and free rolls."""

from typing import Any

from holotable.dice import odds, roll
from holotable.engine.actions import Action, Offer
from holotable.engine.content import Rules
from holotable.engine.controls import LONGEST_TEXT, Choice, Option, Text, Toggle, options
from holotable.engine.game import Part
from holotable.engine.log import Die
from holotable.engine.pieces import EVERYONE, Refused, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.errors import unknown

_MOST_DICE_DRAWN = 100


class Say(Action[Seat], frozen=True):
    text: str = ""
    to: str = ""

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        others = options(other for other in scene.all(Seat) if other != seat)
        controls = (
            Text("text", "Message", LONGEST_TEXT, required=True, lines=True),
            Choice("to", "To", (Option("", "Everyone"), *others), hint="The GM reads whispers."),
        )
        return Offer("Say", controls, unlisted=True)

    def play(self, play: Play[Rules], seat: Seat) -> None:
        if self.to:
            play.audience = (seat.id, self.to)
            play.tell(f"Whispered to {play.need(Seat, self.to).name}", style="step")
        play.tell(self.text, style="speech", facts={"text": self.text})


class Roll(Action[Seat], frozen=True):
    expression: str = ""
    secret: bool = False

    rolls = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        return Offer("Roll any dice", _ROLL_CONTROLS, group="Table")

    def preview(self, scene: Scene[Rules], seat: Seat) -> Preview:
        if not self.expression:
            return Preview()
        return Preview((Bar.of_totals(odds(self.expression), rest="and beyond"),))

    def play(self, play: Play[Rules], seat: Seat) -> None:
        result = roll(self.expression, dice=play.dice)
        play.audience = (seat.id,) if self.secret else EVERYONE
        play.tell(
            f"{result.reading} {result.comment}".rstrip(),
            dice=(Die(die.sides, die.face, die.mark) for die in result.rolled[:_MOST_DICE_DRAWN]),
            verdict=str(result.total),
            facts={"total": result.total, "faces": result.faces, "comment": result.comment},
        )
        if len(result.rolled) > _MOST_DICE_DRAWN:
            play.tell(result.breakdown, style="step")


_ROLL_CONTROLS = (
    Text("expression", "Dice", 1000, True, True, examples=("1d6", "2d6", "3d6", "1d20", "4d6kh3")),
    Toggle("secret", "Secret", hint="Only you and the GM see it."),
)


def typed_command(scene: Scene[Any], text: str) -> dict[str, object]:
    """The command that a line typed into chat stands for."""
    if not text.lstrip().startswith("/"):
        return {"action": "say", "text": text}
    word, _, rest = text.strip().partition(" ")
    match word.casefold():
        case "/roll" | "/r":
            return {"action": "roll", "expression": rest}
        case "/secret":
            return {"action": "roll", "expression": rest, "secret": True}
        case "/note":
            return {"action": "note", "text": rest}
        case "/whisper" | "/w":
            return _whisper(scene, rest.strip())
    # A mistyped whisper must not go out to everyone.
    raise Refused(unknown("chat command", word, ("/roll", "/secret", "/whisper", "/note")))


def _whisper(scene: Scene[Any], rest: str) -> dict[str, object]:
    seats = sorted(scene.all(Seat), key=lambda seat: -len(seat.name))
    for seat in seats:
        name, text = rest[: len(seat.name)], rest[len(seat.name) :]
        if name.casefold() == seat.name.casefold() and not text[:1].isalnum():
            return {"action": "say", "to": seat.id, "text": text.lstrip(" ,:")}
    raise Refused(unknown("seat", rest.partition(" ")[0], (seat.name for seat in seats)))


CHAT = Part(actions=(Say, Roll))
