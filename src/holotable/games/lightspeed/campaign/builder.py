"""Making a Ranger (pages 19 to 24)."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from msgspec.structs import replace

from holotable.dice import Dice, RandomDice
from holotable.engine.actions import Action, Offer, perform
from holotable.engine.controls import LONGEST_TEXT, Choice, Control, Option, Text, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.building import Build, needs_character
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.rangers import (
    CHARACTERISTIC_SPREAD,
    LOWEST_START,
    SKILL_POINTS,
    Ranger,
    skill_points,
)
from holotable.games.lightspeed.campaign.recruits import (
    random_characteristics,
    random_gear,
    random_skills,
)
from holotable.games.lightspeed.campaign.shop import ALLOWANCE, price_of, shop
from holotable.games.lightspeed.craft.hangar import (
    hangar_control,
    over_cap,
    peacekeeper,
    random_mods,
)
from holotable.games.lightspeed.listings import CHARACTERISTICS, Question

_IDENTITY = "Who you are"


def _key(question: Question) -> str:
    return question.name.lower().replace(" ", "_")


def _stock_answers(question: Question) -> Sequence[str]:
    """A box for the player's own words stands in for "Other"."""
    return [answer for answer in question.answers if answer != "Other"] or question.answers


def _identity(
    book: Book, answers: dict[str, str], story: str = "", step: str = ""
) -> Iterator[Control]:
    for it in book.questions:
        choices = (Option("", "Skip"), *options(_stock_answers(it)))
        yield Choice(
            _key(it), it.name, choices, free=True, default=answers.get(it.name, ""), step=step
        )
    label = "Personality and history"
    yield Text("story", label, LONGEST_TEXT, lines=True, default=story, step=step)


def _answers(book: Book, given: dict[str, str]) -> dict[str, str]:
    return {it.name: answer for it in book.questions if (answer := given.get(_key(it)))}


class NewRanger(Build, frozen=True, tag="build"):
    """`extras` are the answers to the questions about who they are."""

    story: str = ""
    characteristics: dict[str, int] = {}
    skills: dict[str, int] = {}
    gear: dict[str, int] = {}
    mods: dict[str, int] = {}
    spend_rest: bool = False
    extras: dict[str, str] = {}

    def controls(self, book: Book) -> Sequence[Control]:
        # It heads the last step, where it is seen just before the points would be lost.
        rest = Toggle(
            "spend_rest",
            f"Spend my last {self._unspent} skill points for me",
            suggested=True,
            hint="Otherwise they are lost for good.",
            step="Peacekeeper",
        )
        return (
            *_identity(book, {}, step=_IDENTITY),
            CHARACTERISTIC_SPREAD,
            skill_points(book),
            shop(book, ALLOWANCE, step="Gear"),
            *([rest] if self._unspent > 0 else []),
            hangar_control(book, step="Peacekeeper"),
        )

    @property
    def _unspent(self) -> int:
        return SKILL_POINTS - sum(self.skills.values())

    def problems(self, book: Book) -> Iterator[str]:
        return over_cap(peacekeeper(book, self.mods))

    def character(self, book: Book) -> Ranger:
        mental, combat, physical, move = (
            self.characteristics.get(name.title(), LOWEST_START) for name in CHARACTERISTICS
        )
        bought = self.skills
        if self.spend_rest:
            # Fixed dice, so that the sheet on show is the one that will be made.
            bought = random_skills(RandomDice(0), book, bought)
        levels = {it.name: it.free + bought.get(it.name, 0) for it in book.skills}
        ranger = Ranger(
            name=self.name or "New Ranger",
            mental=mental,
            combat=combat,
            physical=physical,
            move=move,
            skills={name: level for name, level in sorted(levels.items()) if level},
            gear={it.name: 1 for it in book.gear if it.issued},
            mods=self.mods,
            allowance=max(0, ALLOWANCE - price_of(book, self.gear)),
            about=_answers(book, self.extras),
            story=self.story,
        )
        for name, count in self.gear.items():
            ranger = ranger.with_gear(name, count)
        return ranger

    def preview(self, scene: Scene[Any], seat: Seat) -> Preview:
        preview, ranger = super().preview(scene, seat), self.character(scene.rules)
        notes = [f"Your Physical gives {ranger.full_hits} Hits and Defense {ranger.defense}."]
        if self._unspent > 0 and not self.spend_rest:
            notes.append(f"{self._unspent} skill points are unspent, and will be lost.")
        return replace(preview, notes=(*preview.notes, *notes))

    def at_random(self, dice: Dice, book: Book) -> Self:
        answers = {_key(it): dice.pick(_stock_answers(it)) for it in book.questions}
        return replace(
            self,
            characteristics=self.characteristics or random_characteristics(dice),
            skills=self.skills or random_skills(dice, book, {}),
            gear=self.gear or random_gear(dice, book),
            mods=self.mods or random_mods(dice, book),
            extras=answers | self.extras,
        )


class ReadyMade(Action[Seat], frozen=True):
    ranger: str = ""

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        if not (rangers := scene.rules.rangers):
            return None
        label = "Take the sample Ranger" if len(rangers) == 1 else "Take a ready-made Ranger"
        controls = [Choice("ranger", "Who", options(rangers))] if len(rangers) > 1 else []
        return Offer(label, controls, group="Characters", primary=needs_character(scene))

    def play(self, play: Play[Book], seat: Seat) -> None:
        book = play.rules
        ready = next((it for it in book.rangers if it.name == self.ranger), book.rangers[0])
        draft = NewRanger(
            name=ready.name,
            story=ready.note,
            characteristics={name.title(): getattr(ready, name) for name in CHARACTERISTICS},
            skills=ready.skills,
            gear=ready.gear,
            mods=ready.mods,
            extras={_key(it): ready.answers.get(it.name, "") for it in book.questions},
        )
        perform(play, draft, seat)


class EditStory(Action[Ranger], frozen=True):
    story: str = ""
    extras: dict[str, str] = {}

    def offer(self, scene: Scene[Book], ranger: Ranger) -> Offer:
        controls = tuple(_identity(scene.rules, ranger.about, ranger.story))
        return Offer("Edit background", controls, group="Sheet")

    def play(self, play: Play[Book], ranger: Ranger) -> None:
        play.change(ranger, story=self.story, about=_answers(play.rules, self.extras))
        play.tell(f"{ranger.name}’s background is rewritten.", style="step", numbers_of=[ranger])


BUILDER = Part(pieces=(Ranger,), actions=(ReadyMade, EditStory))
