"""A game to try in one tap: a ready-made character, a first scene, and hints."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer, perform
from holotable.engine.characters import FOES, Character
from holotable.engine.content import Rules
from holotable.engine.parts.building import RandomCharacter
from holotable.engine.parts.npcs import bring_on
from holotable.engine.pieces import Piece, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Prose, Section, Sheet
from holotable.engine.state import Scene
from holotable.lab.solo.lore import lore


class Hints(Piece, frozen=True, kw_only=True):
    id: str = "hints"


class OpeningScene(Action[Seat], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer | None:
        if not scene.setup.solo or scene.all(Character):
            return None
        hint = "A ready-made character in a first scene, with hints."
        return Offer("Start with a ready-made scene", hint=hint, group="Characters", primary=True)

    def play(self, play: Play[Rules], seat: Seat) -> None:
        opening = play.rules.opening
        perform(play, RandomCharacter(), seat)
        play.tell(opening.title, style="heading")
        play.tell(opening.scene or play.rules.premise, style="step")
        stock = {foe.name: foe for foe in play.game.foes(play.rules)}
        # A pack may have replaced the foes that the game's own opening names.
        cast = (replace(stock[name], side=FOES) for name in opening.foes if name in stock)
        if foes := [bring_on(play, foe) for foe in cast]:
            play.tell(f"Enter {', '.join(foe.name for foe in foes)}.")
        play.put(Hints())


class DismissHints(Action[Hints], frozen=True):
    def offer(self, scene: Scene[Rules], hints: Hints) -> Offer:
        return Offer("Got it", primary=True)

    def play(self, play: Play[Rules], hints: Hints) -> None:
        play.remove(hints)


def hints_sheet(scene: Scene[Rules], hints: Hints) -> Sheet:
    opening = scene.rules.opening
    sections = (
        Section("", (Prose(opening.scene or scene.rules.premise),)),
        Section("Try this", tuple(map(Prose, opening.hints))),
        Section("At any table", tuple(map(Prose, lore().hints)), folded=True),
    )
    return Sheet.of(opening.title, "Your first scene", *sections)
