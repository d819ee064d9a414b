"""Making a character: by choice, at random, or a mix of both."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.actions import Action, Offer, perform
from holotable.engine.characters import Character
from holotable.engine.content import Rules
from holotable.engine.controls import LONGEST_NAME, Control, Text
from holotable.engine.game import Part
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene


class Build(Action[Seat], frozen=True, tag="build"):
    """A game's character builder. A subclass adds its choices as fields."""

    name: str = ""

    def controls(self, rules: Any, /) -> Sequence[Control]:
        raise NotImplementedError

    def at_random(self, dice: Dice, rules: Any, /) -> Self:
        """This draft with every blank but the name filled in, legally and sensibly."""
        raise NotImplementedError

    def character(self, rules: Any, /) -> Character:
        """Who this draft makes. It is shown as it is built, so it may be unfinished."""
        raise NotImplementedError

    def problems(self, rules: Any, /) -> Iterator[str]:
        """Broken rules that no single control can see."""
        return iter(())

    def named(self, dice: Dice, scene: Scene[Rules]) -> Self:
        names = _free_names(scene) or ("Newcomer",)
        return self if self.name else replace(self, name=dice.pick(names, "name"))

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        controls = list(self.controls(scene.rules))
        if all(control.name != "name" for control in controls):
            step = controls[0].step if controls else ""
            controls.insert(0, Text("name", "Name", LONGEST_NAME, required=True, step=step))
        examples = _free_names(scene)[:3]
        controls = [replace(c, examples=examples) if c.name == "name" else c for c in controls]
        return _making(scene, "Make a character", controls)

    def preview(self, scene: Scene[Rules], seat: Seat) -> Preview:
        sheet = scene.game.sheet(scene, self.character(scene.rules))
        return Preview(notes=tuple(self.problems(scene.rules)), sheet=sheet)

    def play(self, play: Play[Rules], seat: Seat) -> None:
        for problem in self.problems(play.rules):
            play.require(False, problem)
        arrive(play, self.character(play.rules), seat)


class RandomCharacter(Action[Seat], frozen=True):
    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        return _making(scene, "Random character")

    def play(self, play: Play[Rules], seat: Seat) -> None:
        draft = play.game.builder().at_random(play.table_dice, play.rules)
        perform(play, draft.named(play.table_dice, play), seat)


def arrive(play: Play[Any], character: Character, seat: Seat) -> Character:
    """Bring a finished character to the table as that seat's own."""
    character = play.put(replace(character, id="", owner=seat.id))
    play.thrown()  # The picks of a random character are not a roll to show.
    subtitle = character.glance().subtitle
    play.tell(f"{character.name} joins the crew{subtitle and f': {subtitle}'}.")
    return character


def needs_character(scene: Scene[Any]) -> bool:
    plays = not scene.seat.is_gm or scene.setup.solo
    return plays and all(each.owner != scene.seat.id for each in scene.all(Character))


def _free_names(scene: Scene[Rules]) -> tuple[str, ...]:
    taken = {character.name for character in scene.all(Character) if not character.hidden}
    return tuple(name for name in scene.rules.names if name not in taken)


def _making(scene: Scene[Rules], label: str, controls: Sequence[Control] = ()) -> Offer:
    return Offer(label, controls, group="Characters", primary=needs_character(scene))


BUILDING = Part(actions=(RandomCharacter,))
