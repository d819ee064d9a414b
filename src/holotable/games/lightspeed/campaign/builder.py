"""Making a Ranger (pages 19 to 24)."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from msgspec.structs import replace

from holotable.dice import Dice, RandomDice
from holotable.engine.actions import Action, Offer, perform
from holotable.engine.controls import (
    LONGEST_TEXT,
    Allowance,
    Choice,
    Control,
    Option,
    Points,
    Text,
    Toggle,
    options,
)
from holotable.engine.game import Part
from holotable.engine.parts.building import Build, needs_character
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.errors import unknown
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.shop import ALLOWANCE, price_of, shop
from holotable.games.lightspeed.craft.hangar import (
    hangar_control,
    mod_problems,
    over_cap,
    peacekeeper,
    random_mods,
)
from holotable.games.lightspeed.listings import CHARACTERISTICS, Level, Question
from holotable.games.lightspeed.people import Person, Reflex

CHARACTERISTIC_POINTS = 20
SKILL_POINTS = 40
LOWEST_START = 2
HIGHEST_START = 8
HIGHEST_LEVEL = 10

_IDENTITY = "Who you are"
_CORE_SKILLS = (
    "Ranged Weapons",
    "Evade",
    "Perception",
    "Pilot Starfighter",
    "Shields",
    "First Aid",
)
_NOTES = (
    "Wits, memory and will",
    "Aim, reflexes and piloting",
    "Strength, Hits and Defense",
    "Metres a Phase",
)

_CHARACTERISTICS = Points(
    "characteristics",
    "Characteristics",
    tuple(
        Allowance(name.title(), LOWEST_START, HIGHEST_START, note=note)
        for name, note in zip(CHARACTERISTICS, _NOTES, strict=True)
    ),
    CHARACTERISTIC_POINTS,
    exact=True,
    default={name.title(): CHARACTERISTIC_POINTS // 4 for name in CHARACTERISTICS},
    step="Characteristics",
    rule=f"A new Ranger shares {CHARACTERISTIC_POINTS} points among characteristics of "
    f"{LOWEST_START} to {HIGHEST_START} (page 19).",
)


def _skills(book: Book) -> Points:
    rows = tuple(
        Allowance(
            it.name,
            high=HIGHEST_START - it.free,
            free=it.free,
            note=it.note,
            group=f"{it.group} ({it.characteristic.title()})",
        )
        for it in book.skills
    )
    rule = (
        f"A new Ranger buys {SKILL_POINTS} levels, and no skill starts above {HIGHEST_START}, "
        "free levels included (page 19)."
    )
    return Points("skills", "Skills", rows, SKILL_POINTS, step="Skills", rule=rule)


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


class Ranger(Person, frozen=True, kw_only=True):
    """A player's character. `raised` counts the levels bought with XP since they were made."""

    reflex: Reflex = "ask"
    raised: dict[str, Level] = {}

    def problems(self, book: Book) -> Iterator[str]:
        def start(row: Allowance) -> int:
            return self.level(row.name) - self.raised.get(row.name, 0) - row.free

        for points in (_CHARACTERISTICS, _skills(book)):
            yield from points.breaches({row.name: start(row) for row in points.rows})
        for name in (*CHARACTERISTICS, *self.skills):
            if self.level(name) > HIGHEST_LEVEL:
                yield f"{name.title()} is {self.level(name)}, over the limit of {HIGHEST_LEVEL}."
        skills = [skill.name for skill in book.skills]
        yield from (unknown("skill", name, skills) for name in self.skills if name not in skills)
        stock = book.gear_named
        yield from (unknown("gear", name, stock) for name in self.gear if name not in stock)
        yield from mod_problems(book, self.mods)
        if self.allowance > ALLOWANCE:
            yield f"The gear allowance is {ALLOWANCE:,} credits, not {self.allowance:,}."
        if self.powers or self.extra_hits or self.extra_defense:
            yield "A Ranger has no powers, and Hits and Defense follow from Physical."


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
            _CHARACTERISTICS,
            _skills(book),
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
        # Fixed dice, so that the sheet on show is the one that will be made.
        bought = (
            _random_skills(RandomDice(0), book, self.skills) if self.spend_rest else self.skills
        )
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
        preview, unspent = super().preview(scene, seat), 0 if self.spend_rest else self._unspent
        ranger = self.character(scene.rules)
        derived = f"Your Physical gives {ranger.full_hits} Hits and Defense {ranger.defense}."
        warning = [f"{unspent} skill points are unspent, and will be lost."] * (unspent > 0)
        return replace(preview, notes=(*preview.notes, derived, *warning))

    def at_random(self, dice: Dice, book: Book) -> Self:
        answers = {_key(it): dice.pick(_stock_answers(it)) for it in book.questions}
        return replace(
            self,
            characteristics=self.characteristics or _random_characteristics(dice),
            skills=self.skills or _random_skills(dice, book, {}),
            gear=self.gear or _random_gear(dice, book),
            mods=self.mods or random_mods(dice, book),
            extras=answers | self.extras,
        )


def _random_characteristics(dice: Dice) -> dict[str, int]:
    """Nobody hopeless at the job: Combat and Physical start with a head start."""
    levels = {"Mental": 3, "Combat": 5, "Physical": 4, "Move": 3}
    while sum(levels.values()) < CHARACTERISTIC_POINTS:
        levels[dice.pick([name for name in levels if levels[name] < HIGHEST_START])] += 1
    return levels


def _random_skills(dice: Dice, book: Book, chosen: dict[str, int]) -> dict[str, int]:
    """The skills of the trade first, then a few interests."""
    room = {it.name: max(0, HIGHEST_START - it.free - chosen.get(it.name, 0)) for it in book.skills}
    core, bought = [name for name in _CORE_SKILLS if name in room], dict(chosen)
    while (left := SKILL_POINTS - sum(bought.values())) > 0 and any(room.values()):
        name = core.pop(0) if core else dice.pick([name for name in room if room[name]])
        levels = min(2 + dice.die(3), left, room[name])
        bought[name] = bought.get(name, 0) + levels
        room[name] -= levels
    return bought


def _random_gear(dice: Dice, book: Book) -> dict[str, int]:
    """A medical kit, a better gun, better armor, and a few useful things."""
    stock = [it for it in book.gear if it.price and not it.issued]
    issued_kd = max((it.kd for it in book.gear if it.issued), default=0)
    tools = [it for it in stock if it.bonus or it.translates]
    wishes = (
        [it for it in stock if it.needed_for],
        [it for it in stock if it.range and it.rof >= 1 and it.accuracy > 0 and not it.steady_dv],
        [it for it in stock if it.kd > issued_kd and not it.sdp],
        tools,
        tools,
        [it for it in stock if it.prompted],
    )
    order: dict[str, int] = {}
    for wish in wishes:
        left = ALLOWANCE - price_of(book, order)
        if fits := [it.name for it in wish if it.name not in order and (it.price or 0) <= left]:
            order[dice.pick(fits)] = 1
    return order


class ReadyMade(Action[Seat], frozen=True):
    ranger: str = ""

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        if not (rangers := scene.rules.rangers):
            return None
        label = "Take the sample Ranger" if len(rangers) == 1 else "Take a ready-made Ranger"
        controls = [Choice("ranger", "Who", options(rangers))] * (len(rangers) > 1)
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
