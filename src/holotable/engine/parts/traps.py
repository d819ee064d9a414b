"""A trap's secrecy. How one is laid, spotted and disarmed is each game's own."""

from typing import Any

from holotable.engine.actions import Action, Offer
from holotable.engine.pieces import EVERYONE, GM_ONLY, Audience, Piece
from holotable.engine.play import Play
from holotable.engine.state import Scene


class Snare(Piece, frozen=True, kw_only=True):
    """Players know nothing of it until it is `spotted` or goes off."""

    spotted: bool = False

    @property
    def known_to(self) -> Audience:
        return EVERYONE if self.spotted else GM_ONLY

    def uncover(self, play: Play[Any], news: str) -> None:
        play.change(self, spotted=True)
        play.audience = EVERYONE
        play.tell(news, tone="special")

    def go_off(self, play: Play[Any]) -> None:
        play.remove(self)
        play.audience = EVERYONE
        play.tell(f"The {self.title} goes off!", tone="bad")


class RemoveTrap(Action[Snare], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Any], trap: Snare) -> Offer:
        return Offer("Remove it", group="GM")

    def play(self, play: Play[Any], trap: Snare) -> None:
        play.remove(trap)
        play.tell(f"The {trap.title} is left behind.", style="step")
