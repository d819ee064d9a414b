"""The crew: making a character, and keeping its sheet."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character
from holotable.engine.controls import LONGEST_NAME, Control, Number, Text
from holotable.engine.parts.building import Build
from holotable.engine.parts.rolls import draw
from holotable.engine.play import Play
from holotable.engine.sheets import Glance
from holotable.engine.state import Scene
from holotable.games.lasers_feelings.hack import Hack
from holotable.games.lasers_feelings.lists import (
    Answers,
    Picked,
    key,
    list_controls,
    picked_from,
)
from holotable.games.lasers_feelings.rules import number_choice


class Hero(Character, frozen=True, kw_only=True):
    """`help` holds those who have tried to help its next roll, by id, and whether they did."""

    number: Annotated[int, Meta(ge=1, le=100)]
    picked: Picked = {}
    notes: dict[str, str] = {}
    counters: dict[str, int] = {}
    help: dict[str, bool] = {}

    def glance(self) -> Glance:
        calling = [entry for entries in list(self.picked.values())[:2] for entry in entries]
        helped = sum(self.help.values())
        return Glance(
            " · ".join(filter(None, (" ".join(calling), f"number {self.number}"))),
            tags=(f"+{helped} help",) if helped else (),
        )

    def without(self, gone: str) -> Self | None:
        help = {helper: worked for helper, worked in self.help.items() if helper != gone}
        return Character.without(replace(self, help=help), gone)

    def problems(self, hack: Hack) -> Iterator[str]:
        if self.number not in hack.numbers:
            yield f"The number must be {hack.dice.lowest} to {hack.dice.highest} (LF-13)."
        for choices in hack.lists:
            if len(self.picked.get(choices.name, ())) != choices.pick:
                yield f"{choices.name}: a character has exactly {choices.pick}."


class NewHero(Build, frozen=True):
    number: int = 0
    extras: Answers = {}

    def controls(self, hack: Hack) -> Sequence[Control]:
        name = Text("name", hack.name_prompt, LONGEST_NAME, required=True)
        return name, number_choice(hack), *list_controls(hack.lists, {})

    def at_random(self, dice: Dice, hack: Hack) -> Self:
        answers: Answers = {}
        for choices in hack.lists:
            picks = draw(dice, dict.fromkeys(choices.entries), choices.pick)
            answers[key(choices.name)] = picks if choices.pick > 1 else picks[0]
        number = self.number or dice.pick(hack.numbers)
        return replace(self, number=number, extras=answers | self.extras)

    def character(self, hack: Hack) -> Hero:
        return Hero(
            name=self.name,
            number=self.number,
            picked=picked_from(hack.lists, self.extras),
            counters={counter.name: counter.start for counter in hack.counters},
        )


class EditSheet(Action[Hero], frozen=True):
    """Everything but the number, which only the GM changes (LF-19)."""

    extras: Answers = {}

    def offer(self, scene: Scene[Hack], hero: Hero) -> Offer:
        hack = scene.rules
        notes = (
            Text(key(each.name), each.name, 2000, lines=True, default=hero.notes.get(each.name, ""))
            for each in hack.fields
        )
        counters = (
            Number(key(each.name), each.name, default=hero.counters.get(each.name, each.start))
            for each in hack.counters
        )
        lists = (replace(each, more=True) for each in list_controls(hack.lists, hero.picked))
        return Offer("Edit the sheet", (*notes, *counters, *lists), group="Characters")

    def play(self, play: Play[Hack], hero: Hero) -> None:
        hack, answers = play.rules, self.extras
        play.change(
            hero,
            picked=picked_from(hack.lists, answers),
            notes={each.name: answers[key(each.name)] for each in hack.fields},
            counters={each.name: answers[key(each.name)] for each in hack.counters},
        )
        play.tell(f"{hero.name}’s sheet is updated.", style="step")
