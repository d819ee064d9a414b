"""Characters who come from files, and the GM's say over any that break the rules."""

from typing import Any

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.changes import plain, revive
from holotable.engine.character_files import LARGEST_FILE, from_file, irregularities
from holotable.engine.characters import CREW, Character
from holotable.engine.content import Rules
from holotable.engine.controls import Text
from holotable.engine.decisions import Decision
from holotable.engine.parts.building import arrive
from holotable.engine.parts.npcs import bring_on
from holotable.engine.pieces import Refused, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.engine.trials import rehearse


class Irregular(Decision, frozen=True, kw_only=True):
    """A `character`, as plain data, that waits at the door because of its `problems`."""

    seat: str
    character: dict[str, Any]
    problems: tuple[str, ...]

    def visitor(self, scene: Scene[Any]) -> Character:
        character = revive(self.character, scene.game.kinds)
        assert isinstance(character, Character)
        return character

    def skip(self, play: Play[Any]) -> None:
        play.tell(f"{self.visitor(play).name} is turned away.", style="step")


class BringCharacter(Action[Seat], frozen=True):
    """`text` is a character file. The GM's NPCs come on as NPCs."""

    text: str = ""

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        file = Text("text", "The character file", LARGEST_FILE, required=True, lines=True)
        return Offer("Bring a character", (file,), unlisted=True)

    def play(self, play: Play[Rules], seat: Seat) -> None:
        game, character = from_file(self.text.encode(errors="replace"))
        if game.id != play.game.id:
            raise Refused(
                f"{character.name} is from {game.book.title}, and this table plays "
                f"{play.game.book.title}. Take the file to a table of that game."
            )
        if character.template and seat.is_gm:
            npc = bring_on(play, character)
            rehearse(play.game, play.pieces, npc.name)
            play.tell(f"Enter {npc.name}.")
            return
        problems = irregularities(character, play.rules)
        if character.template:
            problems.append("This was an NPC, not a character made by the rules.")
        if not problems:
            _admit(play, character, seat)
            return
        trial = replace(character, id="visitor")
        rehearse(play.game, {**play.pieces, trial.id: trial}, character.name)
        if any(each.seat == seat.id for each in play.all(Irregular)):
            raise Refused("Your last character is still waiting for the GM. Ask them to decide.")
        prompt = f"{character.name}, brought by {seat.name}, breaks this table’s rules."
        waiting = Irregular(
            prompt=prompt, seat=seat.id, character=plain(character), problems=tuple(problems)
        )
        play.tell(f"{waiting.ask(play).prompt} The {play.rules.gm_title} decides.")
        for problem in problems:
            play.tell(problem, style="step", to=(seat.id,))


def _admit(play: Play[Rules], character: Character, seat: Seat) -> None:
    arrive(play, replace(character, side=CREW, concealed=False), seat)
    rehearse(play.game, play.pieces, character.name)


class AcceptCharacter(Action[Irregular], frozen=True):
    def offer(self, scene: Scene[Rules], waiting: Irregular) -> Offer:
        return Offer("Accept", primary=True)

    def preview(self, scene: Scene[Rules], waiting: Irregular) -> Preview:
        sheet = scene.game.sheet(scene, waiting.visitor(scene))
        return Preview(notes=waiting.problems, sheet=sheet)

    def play(self, play: Play[Rules], waiting: Irregular) -> None:
        visitor = waiting.visitor(play)
        play.tell(f"{play.seat.name} accepts {visitor.name} as they are.", style="step")
        _admit(play, visitor, play.need(Seat, waiting.seat))


class TurnAway(Action[Irregular], frozen=True):
    def offer(self, scene: Scene[Rules], waiting: Irregular) -> Offer:
        return Offer("Turn away")

    def play(self, play: Play[Rules], waiting: Irregular) -> None:
        waiting.skip(play)
