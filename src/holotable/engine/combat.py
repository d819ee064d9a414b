"""What a game tells the lab about its fights, in terms of its own rules and actions.

The lab sees a fighter as a health, which only falls, and a *form*: one frozen value that holds
all else that matters, such as skills, weapons, a stun, or what is left of a shield. No blow depends
on health, so the odds of each are worked out once for a pair of forms. The fewer forms a fight
passes through, the quicker its forecast.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from holotable.dice import Dice
from holotable.dice.drawing import Chance
from holotable.engine.parts.turns import Fight

if TYPE_CHECKING:
    from holotable.engine.actions import AnyAction
    from holotable.engine.characters import Character
    from holotable.engine.decisions import Decision
    from holotable.engine.pieces import Piece
    from holotable.engine.state import Scene


class Tactic(Hashable, Protocol):
    """One way to spend a turn on a foe: a weapon and its setting, or shaking off a stun."""

    @property
    def name(self) -> str:
        """What a suggestion calls it, such as "Blaster Rifle"."""


F = TypeVar("F", bound=Hashable)
T = TypeVar("T", bound=Tactic)


class Fighter(NamedTuple, Generic[F]):
    """It is down at a health of 0 or less."""

    health: int
    form: F


class Blow(NamedTuple, Generic[F]):
    """The health that an attack took from its target, both forms after, and the actor's loss."""

    damage: int
    actor: F
    target: F
    recoil: int = 0


class Step(NamedTuple):
    """A real action, and the piece that takes it."""

    action: AnyAction
    subject: Piece


Playout = Callable[[Chance], tuple[Sequence[bool], int]]
"""Plays a whole fight, and gives whether each fighter is left standing and the rounds it took."""


class Combat(Generic[F, T]):
    """One kind of fight.

    The lab makes the choices, alike in forecasts and suggestions: against each foe the tactic with
    the most `promise`, and of the foes the one that this would bring down soonest.
    """

    simultaneous: ClassVar[bool] = False
    """Whether fighters of equal rank all act before any of them falls."""

    plays_out: ClassVar[bool] = False
    """Whether its fights are more than a series of blows, so that forecasts use `playout`."""

    round_name: ClassVar[str] = "round"

    def assumes(self, rules: Any, /) -> Sequence[str]:
        """Sentences for the reader of a forecast: the range, the defences, whose rules they are."""
        return ()

    def leaves_out(self, rules: Any, character: Character, /) -> Iterable[str]:
        """The names of this character's abilities and gear that a forecast does not use."""
        return ()

    def fighter(self, scene: Scene[Any], character: Character, /) -> Fighter[F] | None:
        """The character as it stands, or `None` if it takes no part in this kind of fight.

        With no fight under way, it is as it would be once one began. Alike characters should have
        equal forms, so keep names and ids out.
        """
        raise NotImplementedError

    def rank(self, dice: Dice, rules: Any, form: F, nth: int, /) -> tuple[int, ...]:
        """Its place in a new fight that nobody started, as the `nth` of its side, from 0.

        The highest goes first. Among equals a whole side goes at a time, and a lot says which.
        """
        return ()

    def tactics(self, rules: Any, actor: F, target: F, /) -> Sequence[T]:
        """What it could do to this foe. Give just one to insist on it, or none if it can't act."""
        raise NotImplementedError

    def blow(self, dice: Dice, rules: Any, tactic: T, actor: F, target: F, /) -> Blow[F]:
        """One attack, whoever rolls for it, by the rule functions that the real actions use."""
        raise NotImplementedError

    def blows(self, tactic: T, /) -> int:
        """How many blows make a turn. They are all at one target, and stop if it falls."""
        return 1

    def promise(self, rules: Any, tactic: T, actor: F, target: F, /) -> float | None:
        """What a tactic is worth, where that is not its exact mean damage or is slow to find."""
        return None

    def purpose(self, tactic: T, /) -> str:
        """A suggestion's reason for a tactic that is aimed at nobody, such as evading."""
        return ""

    def independent(self, rules: Any, one: F, other: F, /) -> bool:
        """Whether, from here on, neither's turns can cause recoil or alter the other's odds.

        Wearing down the foe's armour or spending one's own shots does neither. Saying so makes
        an exact duel much quicker.
        """
        return False

    def playout(
        self,
        rules: Any,
        fighters: Sequence[tuple[str, F, tuple[int, ...] | None]],
        most_rounds: int,
        /,
    ) -> Playout:
        """Set up a fight from each fighter's side, form and, if the fight is under way, rank."""
        raise NotImplementedError

    def begin(self, scene: Scene[Any], first: str, /) -> Step:
        """The GM's action that starts a fight among all present; the side `first` won the lot."""
        raise NotImplementedError

    def up(self, scene: Scene[Any], /) -> Sequence[str]:
        """The ids of the fighters for whom the table is waiting."""
        return fight.up(scene) if (fight := scene.one(Fight)) else ()

    def step(self, scene: Scene[Any], tactic: T, actor: Character, target: Character, /) -> Step:
        """The next real action of this tactic. It is asked for until the actor is no longer up."""
        raise NotImplementedError

    def answer(self, scene: Scene[Any], decision: Decision, /) -> AnyAction | None:
        """The answer that `blow` assumes to a decision that holds the turn; `None` skips it."""
        return None
