"""What games' rolls have in common: the GM's call for one, and telling the table how it went."""

from collections.abc import Iterable
from typing import Any, Self

from holotable.engine.characters import Character
from holotable.engine.decisions import Decision
from holotable.engine.log import Die
from holotable.engine.pieces import Piece
from holotable.engine.play import Play
from holotable.engine.state import Scene


class Request(Decision, frozen=True, kw_only=True):
    """Something put to a player aloud, such as a call for a roll. The answer is their own move."""

    continues = False

    def ask(self, play: Play[Any]) -> Self:
        asked = super().ask(play)
        play.tell(self.prompt)
        return asked


def played_by_another(scene: Scene[Any], character: Character) -> bool:
    """Whether there is anyone to ask. For an NPC or their own character, the GM just acts."""
    return character.owner not in ("", scene.seat.id)


def detailed(text: str, detail: str) -> str:
    """Such as "rolls Brawn: force the hatch", or just the text if there is no detail."""
    return f"{text}: {detail}" if detail else text


def addend(amount: int, reason: str) -> str:
    """One step in a roll's working, such as "+ 5 Agility" or "− 2 cover"."""
    return f"{'−' if amount < 0 else '+'} {abs(amount)} {reason}"


def tell_outcome(
    play: Play[Any],
    text: str,
    dice: Iterable[Die],
    *,
    success: bool,
    verdict: str = "",
    about: Iterable[Piece] = (),
    **facts: object,
) -> None:
    """The headline of a roll that either succeeds or fails."""
    outcome = "success" if success else "failure"
    play.tell(
        text,
        dice=dice,
        verdict=verdict or outcome.title(),
        tone="good" if success else "bad",
        about=about,
        facts={"outcome": outcome, **facts},
    )
