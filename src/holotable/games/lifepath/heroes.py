"""A character made from a lifepath, and the rules for the powers that one may know."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from holotable.engine.content import listed, look_up
from holotable.engine.controls import Option, Picks
from holotable.games.lifepath.book import STATS, Amount, Book, Points, Power, Stage, Stat
from holotable.games.lifepath.creatures import Creature

LIFE_OVER_LEVEL = 3


class Hero(Creature, frozen=True, kw_only=True):
    """`spread` is where an ancestry's free points went; `headline` is the career in its title."""

    trait: Stage
    ancestry: Stage
    upbringing: Stage
    careers: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    spread: tuple[Stat, ...] = ()
    headline: str
    levels_due: Amount = 0

    @property
    def level(self) -> int:
        return len(self.careers)

    @property
    def open_slots(self) -> int:
        return max(0, self.stat("psionics") - len(self.powers))

    def abilities(self) -> tuple[Stage, ...]:
        careers = {career.name: career for career in self.careers}
        return self.trait, self.ancestry, self.upbringing, *careers.values()

    def identity(self) -> str:
        return f"{self.trait.name} {self.ancestry.name} {self.headline}, level {self.level}"

    def usable_powers(self) -> tuple[Power, ...]:
        """Powers beyond its Psionics are suspended, the newest first (LP-44)."""
        return self.powers[: self.stat("psionics")]

    def stats(self) -> dict[str, int]:
        return super().stats() | {"level": self.level, "speed": self.speed}

    def after(self, career: Stage, book: Book) -> Self:
        """One level on. A career that it has had before brings only its points."""
        hero = replace(
            self,
            careers=(*self.careers, career),
            scores=_summed(self.scores, career.points),
            base_life=self.base_life + 1,
        )
        if not listed(self.careers, career.name):
            hero = hero.issued(career, book)
        return hero.grown_from(self)

    def issued(self, stage: Stage, book: Book) -> Self:
        hero = self
        for name in stage.gear:
            hero = hero.given(look_up(book.treasures, name))
        return hero

    def knowing(self, names: Iterable[str], book: Book) -> Self:
        # Parents first, so that a suspended power never leaves its child in use.
        new = sorted((look_up(book.powers, name) for name in names), key=lambda each: each.level)
        return replace(self, powers=(*self.powers, *new))

    def power_picks(self, picked: Sequence[str], book: Book, step: str = "") -> Picks:
        known = [*(power.name for power in self.powers), *picked]
        choices = tuple(
            Option(each.name, each.name, each.note, f"Level {each.level}", self._bar(each, known))
            for each in sorted(book.powers, key=lambda power: power.level)
            if not listed(self.powers, each.name)
            if each.level <= self.level + 1
        )
        return Picks(
            "powers",
            "Psionic powers",
            choices,
            most=self.open_slots,
            hint=f"Choose up to {self.open_slots}, now or later.",
            rule="A character knows one power for each point of Psionics (LP-31).",
            step=step,
        )

    def _bar(self, power: Power, known: Iterable[str]) -> str:
        if power.level > self.level:
            return f"{power.name} needs a character of level {power.level} (LP-30)."
        if power.parent and power.parent.casefold() not in map(str.casefold, known):
            return f"{power.name} needs its parent, {power.parent} (LP-30)."
        return ""

    def problems(self, book: Book) -> Iterator[str]:
        stages = (self.trait, self.ancestry, self.upbringing, *self.careers)
        lists = (book.traits, book.ancestries, book.upbringings, *[book.careers] * self.level)
        for stage, entries in zip(stages, lists, strict=True):
            if (entry := listed(entries, stage.name)) is None:
                yield f"{stage.name} is not in these rules. Add the pack that has it."
            elif replace(stage, note=entry.note) != entry:
                yield f"{stage.name} differs from its entry in these rules."
        if len(set(self.spread)) != self.ancestry.free_points:
            yield f"{self.ancestry.name} raises {self.ancestry.free_points} stats of choice (LP-4)."
        for stat, due in scores_from(stages, self.spread).items():
            if (score := self.scores.get(stat, 0)) != due:
                yield f"{stat.title()} is {score}, but this lifepath gives {due} (LP-2)."
        if self.base_life != self.level + LIFE_OVER_LEVEL or self.life > self.max_life:
            yield f"Life is level + {LIFE_OVER_LEVEL}, plus any ability or armour (LP-5)."
        if not listed(self.careers, self.headline):
            yield f"The title names {self.headline}, a career that this character has not had."
        names = [power.name for power in self.powers]
        if len(set(names)) < len(names):
            yield "A power can be known only once (LP-31)."
        yield from filter(None, (self._bar(power, names) for power in self.powers))


def newcomer(name: str, path: Sequence[Stage], spread: tuple[Stat, ...], book: Book) -> Hero:
    """A level 1 character from a trait, an ancestry, an upbringing and a career."""
    trait, ancestry, upbringing, career = path
    hero = Hero(
        name=name,
        trait=trait,
        ancestry=ancestry,
        upbringing=upbringing,
        careers=(career,),
        spread=spread,
        headline=career.name,
        scores=scores_from(path, spread),
        base_life=1 + LIFE_OVER_LEVEL,
    )
    for stage in path:
        hero = hero.issued(stage, book)
    return hero.with_life(hero.max_life)


def scores_from(stages: Iterable[Stage], spread: Iterable[Stat]) -> Points:
    start = {stat: int(stat != "psionics") for stat in STATS}
    return _summed(start, Counter(spread), *(stage.points for stage in stages))


def _summed(first: Points, *others: Points) -> Points:
    scores = dict(first)
    for points in others:
        for stat, amount in points.items():
            scores[stat] = scores.get(stat, 0) + amount
    return scores
