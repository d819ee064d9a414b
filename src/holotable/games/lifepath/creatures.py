"""Anyone with stats and Life: what they are, what they carry, and what it all adds up to."""

from collections.abc import Callable, Iterator, Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from holotable.engine.characters import FOES, Character
from holotable.engine.content import look_up
from holotable.engine.sheets import Glance, Track
from holotable.games.lifepath.book import (
    STATS,
    Amount,
    Book,
    Effects,
    Feature,
    Points,
    Power,
    Species,
    Stat,
    Status,
    Treasure,
)
from holotable.games.lifepath.rules import Modifier, Roll, Shield

SPEED = 30
"""Feet in a turn."""


class Condition(Struct, frozen=True, omit_defaults=True):
    """A status that someone is under, `until` a time on the clock. `source` is who caused it."""

    status: Status
    until: int | None = None
    source: str = ""
    psionic: bool = False


class Creature(Character, frozen=True, kw_only=True):
    """`scores` and `base_life` are before any gear or ability.

    `ready_at` holds the time at which each recharging deed returns. `moved` and `reflected` count
    from the start of its turn, and `opened` says that its first attack of a fight is spent.
    """

    scores: Points
    base_life: Amount
    life: Amount = 0
    dead: bool = False
    powers: tuple[Power, ...] = ()
    uses_spent: Amount = 0
    gear: tuple[Treasure, ...] = ()
    stowed: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    ready_at: dict[str, int] = {}
    treatable_at: int = 0
    languages: dict[str, bool] = {}
    moved: int = 0
    reflected: int = 0
    opened: bool = False

    def abilities(self) -> tuple[Feature, ...]:
        return ()

    def identity(self) -> str:
        return ""

    def usable_powers(self) -> tuple[Power, ...]:
        return self.powers

    def equipped(self) -> Iterator[Treasure]:
        return (item for item in self.gear if item.name not in self.stowed)

    def stat(self, stat: Stat) -> int:
        boost = max((item.points.get(stat, 0) for item in self.equipped()), default=0)
        return self.scores.get(stat, 0) + boost

    def sources(self, effect: Callable[[Effects], int]) -> list[Modifier]:
        """Everything that gives it an effect. Of its gear only the best counts (LP-42, LP-44)."""
        own = [Modifier(effect(each.effects), each.name) for each in self.abilities()]
        own += (Modifier(effect(each.status.effects), each.status.name) for each in self.conditions)
        gear = (Modifier(effect(item.effects), item.name) for item in self.equipped())
        usual = effect(_NO_EFFECTS)
        best = sorted(each for each in gear if each.amount != usual)[-1:]
        return [each for each in own if each.amount != usual] + best

    def has(self, effect: Callable[[Effects], int]) -> bool:
        return bool(self.sources(effect))

    def total(self, effect: Callable[[Effects], int]) -> int:
        return sum(source.amount for source in self.sources(effect))

    def largest(self, effect: Callable[[Effects], int]) -> Modifier:
        return max(self.sources(effect), default=Modifier(effect(_NO_EFFECTS), ""))

    def roll(self, stat: Stat) -> Roll:
        plain = Roll((Modifier(self.stat(stat), stat.title()),))
        return plain.plus(self.sources(lambda effects: effects.to_rolls))

    @property
    def shield(self) -> Shield:
        divisor = self.largest(lambda effects: effects.divides_damage).amount
        return Shield(divisor, self.has(lambda effects: effects.invulnerable))

    @property
    def max_life(self) -> int:
        return self.base_life + self.total(lambda effects: effects.life)

    @property
    def uses(self) -> int:
        return max(0, self.stat("psionics") - self.uses_spent)

    @property
    def speed(self) -> int:
        return SPEED * self.largest(lambda effects: effects.speed_times).amount

    @property
    def down(self) -> bool:
        return self.dead or self.life == 0

    @property
    def state(self) -> str:
        return "dead" if self.dead else "unconscious" if self.down else ""

    def with_life(self, life: int) -> Self:
        return replace(self, life=max(0, min(life, self.max_life)))

    def refitted(self, **fields: object) -> Self:
        """Changed in a way that may lower its maximum Life."""
        return replace(self, **fields).with_life(self.life)

    def grown_from(self, before: "Creature") -> Self:
        """With any gain in maximum Life added to its Life, unless it is down (LP-42, LP-45)."""
        gain = 0 if before.down else max(0, self.max_life - before.max_life)
        return self.with_life(before.life + gain)

    def given(self, item: Treasure) -> Self:
        """With one more item, numbered if its name is taken."""
        taken = {each.name.casefold() for each in (*self.gear, *self.abilities())}
        names = (item.name, *(f"{item.name} {n}" for n in range(2, len(taken) + 2)))
        name = next(each for each in names if each.casefold() not in taken)
        return replace(self, gear=(*self.gear, replace(item, name=name)))

    def deprived(self, item_name: str) -> Self:
        return self.refitted(
            gear=tuple(item for item in self.gear if item.name != item_name),
            stowed=tuple(name for name in self.stowed if name != item_name),
            ready_at={name: time for name, time in self.ready_at.items() if name != item_name},
        )

    def tracks(self) -> tuple[Track, ...]:
        life = Track("Life", self.life, self.max_life)
        psionics = self.stat("psionics")
        return (life, Track("Power uses", self.uses, psionics)) if self.powers else (life,)

    def glance(self) -> Glance:
        return Glance(self.identity(), self.tracks(), self.plain_to_see())

    def plain_to_see(self) -> tuple[str, ...]:
        names = (self.state.title(), *(each.status.name for each in self.conditions))
        return tuple(filter(None, names))

    def without(self, gone: str) -> Self | None:
        if all(each.source != gone for each in self.conditions):
            return super().without(gone)
        conditions = tuple(
            replace(each, source="") if each.source == gone else each for each in self.conditions
        )
        return Character.without(replace(self, conditions=conditions), gone)

    def numbers(self) -> Mapping[str, int]:
        stats = {stat.title(): self.stat(stat) for stat in STATS}
        return {"Life": self.life, "Max Life": self.max_life, **stats, "Power uses": self.uses}

    def with_number(self, label: str, value: int) -> Self:
        change = value - self.numbers()[label]
        if label == "Life":
            return self.with_life(value)
        if label == "Max Life":
            return self.refitted(base_life=self.base_life + change)
        if label == "Power uses":
            return replace(self, uses_spent=max(0, self.stat("psionics") - value))
        stat = next(stat for stat in STATS if stat.title() == label)
        return replace(self, scores=self.scores | {stat: self.scores.get(stat, 0) + change})


_NO_EFFECTS = Effects()


class Monster(Creature, frozen=True, kw_only=True):
    ability: Feature

    def abilities(self) -> tuple[Feature, ...]:
        return (self.ability,)

    def identity(self) -> str:
        return self.ability.note


def monsters(book: Book) -> list[Monster]:
    return [_monster(book, species) for species in book.monsters]


def _monster(book: Book, species: Species) -> Monster:
    powers = book.powers
    if species.powers != "all":
        powers = tuple(look_up(book.powers, name) for name in species.powers)
    ability = Feature(**{field: getattr(species, field) for field in Feature.__struct_fields__})
    monster = Monster(
        name=species.name,
        template=species.name,
        side=FOES,
        scores=species.stats,
        base_life=species.life,
        powers=powers,
        ability=ability,
    )
    return monster.with_life(monster.max_life)
