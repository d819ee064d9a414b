"""A Ranger, and the limits that a new one keeps to (page 19)."""

from collections.abc import Iterator

from holotable.engine.controls import Allowance, Points
from holotable.errors import unknown
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.shop import ALLOWANCE
from holotable.games.lightspeed.craft.hangar import mod_problems
from holotable.games.lightspeed.listings import CHARACTERISTICS, Level
from holotable.games.lightspeed.people import Person, Reflex

CHARACTERISTIC_POINTS = 20
SKILL_POINTS = 40
LOWEST_START = 2
HIGHEST_START = 8
HIGHEST_LEVEL = 10

_NOTES = (
    "Wits, memory and will",
    "Aim, reflexes and piloting",
    "Strength, Hits and Defense",
    "Metres a Phase",
)


CHARACTERISTIC_SPREAD = Points(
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


def skill_points(book: Book) -> Points:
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


class Ranger(Person, frozen=True, kw_only=True):
    """A player's character. `raised` counts the levels bought with XP since they were made."""

    reflex: Reflex = "ask"
    raised: dict[str, Level] = {}

    def problems(self, book: Book) -> Iterator[str]:
        def start(row: Allowance) -> int:
            return self.level(row.name) - self.raised.get(row.name, 0) - row.free

        for points in (CHARACTERISTIC_SPREAD, skill_points(book)):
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
