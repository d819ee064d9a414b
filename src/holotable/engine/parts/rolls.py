"""What games' rolls have in common: calling for one, and telling the log what came of it."""

from collections.abc import Iterable
from typing import Any, Self, TypeVar

from holotable.dice import Dice
from holotable.engine.characters import Character
from holotable.engine.decisions import Decision
from holotable.engine.log import Die
from holotable.engine.pieces import Piece
from holotable.engine.play import Play
from holotable.engine.state import Scene

T = TypeVar("T")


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


def draw(dice: Dice, things: Iterable[T], count: int) -> tuple[T, ...]:
    """So many different things at random, or all of them if there are too few."""
    left = list(things)
    return tuple(left.pop(dice.die(len(left)) - 1) for _ in range(min(count, len(left))))


def detailed(text: str, detail: str) -> str:
    """Such as "rolls Brawn: force the hatch", or just the text if there is no detail."""
    return f"{text}: {detail}" if detail else text


def addend(amount: int, reason: str) -> str:
    """One step in a roll's working, such as "+ 5 Agility" or "− 2 cover"."""
    return f"{'−' if amount < 0 else '+'} {abs(amount)} {reason}"


def changed_numbers(before: Character, after: Character) -> list[str]:
    """Such as "Brawn 4 → 6", for each number on a sheet that has moved."""
    earlier = before.numbers()
    return [
        f"{label} {earlier.get(label, 0)} → {now}"
        for label, now in after.numbers().items()
        if now != earlier.get(label, 0)
    ]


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
