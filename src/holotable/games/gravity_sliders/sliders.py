"""A character, with its skills and the state of everything that it carries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from holotable.engine.characters import FOES, Character, Stranger
from holotable.engine.content import altered, look_up
from holotable.engine.pieces import Piece, Pieces, Seat
from holotable.engine.sheets import Glance, Track
from holotable.games.gravity_sliders.manual import (
    Amount,
    Bonus,
    Difficulty,
    Foe,
    Gear,
    HarmKind,
    Knack,
    Manual,
)
from holotable.games.gravity_sliders.rules import LADDER

NO_BONUS = Bonus(name="None")


class Skill(Struct, frozen=True):
    """A slot, blank until it has a `phrase`."""

    phrase: str = ""
    improved: bool = False
    used: Amount = 0

    @property
    def uses(self) -> int:
        return 2 if self.improved else 1

    @property
    def left(self) -> int:
        return max(0, self.uses - self.used)

    @property
    def uses_left(self) -> str:
        return ("used up", "1 use left", "2 uses left")[self.left]


class Item(Struct, frozen=True):
    """One piece of gear, under a `name` that its carrier has only once, such as "Pistol 2"."""

    name: str
    gear: Gear
    left: Amount = 0
    empty: bool = False
    damaged: bool = False

    @property
    def spent(self) -> bool:
        return bool(self.gear.uses) and not self.left

    @property
    def fault(self) -> str:
        """Why it is of no use just now."""
        if self.damaged:
            return f"The {self.name} is damaged, and useless until mended (GS-31)."
        if self.empty:
            return f"The {self.name} is empty. Reload it first (GS-26)."
        return f"The {self.name} is used up." if self.spent else ""


class Silhouette(Stranger, frozen=True, kw_only=True):
    """Players roll against a foe's Defense, so they know that much even of a concealed one."""

    defense: Difficulty


class Slider(Character, frozen=True, kw_only=True):
    """`stunned` counts turns still to lose, and `aid` holds each helper's id with the task.

    `hide` is natural armour. `rewards` are the effects of those that it has taken.
    """

    number: Annotated[int, Meta(ge=1, le=10)]
    health: Amount
    max_health: Amount
    hide: Amount = 0
    stunned: Amount = 0
    defense: Difficulty = "normal"
    bonus: Bonus = NO_BONUS
    skills: tuple[Skill, ...] = ()
    items: tuple[Item, ...] = ()
    readied: str = ""
    aid: dict[str, str] = {}
    rewards: tuple[str, ...] = ()

    @property
    def down(self) -> bool:
        return not self.health

    @property
    def is_player(self) -> bool:
        """Whether it makes its own rolls, as only a player's character does (GS-14)."""
        return bool(self.owner) or not self.template

    def item(self, name: str) -> Item | None:
        return next((each for each in self.items if each.name == name), None)

    def working(self, knack: Knack) -> list[Item]:
        return [each for each in self.items if each.gear.does == knack and not each.fault]

    def weapons(self, manual: Manual) -> list[Item]:
        """All that it could attack with, the hardest-hitting reusable one first."""
        weapons = [each for each in self.items if each.gear.range and not each.spent]
        if all(each.gear.found != "natural" for each in weapons):
            weapons.append(Item(manual.unarmed.name, manual.unarmed))
        return sorted(weapons, key=lambda each: (each.gear.uses, -each.gear.damage))

    def armour(self, kind: HarmKind) -> int:
        """The best that it has, since armour never stacks (GS-11)."""
        worn = (each.gear for each in self.items if not each.fault)
        hide = 0 if kind == "environment" else self.hide
        return max([hide, *(gear.armour for gear in worn if kind in gear.against)])

    def pace(self, manual: Manual, *, rough_ground: bool = False) -> int:
        """The metres that it can move (GS-22)."""
        slowed = rough_ground or any(each.gear.slow for each in self.items)
        return manual.basics.slow_move if slowed else manual.basics.move

    def fresh(self, gear: Gear) -> Item:
        """The gear as it is issued to this character: a Medic's kit holds more (GS-8)."""
        kit_uses = self.bonus.kit_uses if gear.does == "heals" else 0
        return Item(gear.name, gear, max(gear.uses, kit_uses))

    def taking(self, items: Iterable[Item]) -> Self:
        held = {each.name: each for each in self.items}
        for item in items:
            names = (f"{item.gear.name} {n}" if n > 1 else item.gear.name for n in count(1))
            name = next(name for name in names if name not in held)
            held[name] = replace(item, name=name)
        return replace(self, items=tuple(held.values()))

    def issued(self, manual: Manual, names: Iterable[str]) -> Self:
        """With new gear from the manual, and its best weapon ready if it had none."""
        laden = self.taking(self.fresh(look_up(manual.gear, name)) for name in names)
        best = laden.weapons(manual)[0]
        drawn = "" if best.gear.found == "natural" else best.name
        return replace(laden, readied=self.readied or drawn)

    def with_item(self, item: Item) -> Self:
        items = tuple(item if each.name == item.name else each for each in self.items)
        return replace(self, items=items)

    def dropping(self, item: Item) -> Self:
        items = tuple(each for each in self.items if each.name != item.name)
        return replace(self, items=items, readied="" if self.readied == item.name else self.readied)

    def using_up(self, item: Item) -> Self:
        """With one use gone. What is used up stays on the sheet, to be restocked."""
        if not item.gear.uses:
            return self
        item = replace(item, left=max(0, item.left - 1))
        gone = item.spent and item.name == self.readied
        return replace(self.with_item(item), readied="" if gone else self.readied)

    def with_skill(self, slot: int, skill: Skill) -> Self:
        """Slots count from 1."""
        return replace(self, skills=(*self.skills[: slot - 1], skill, *self.skills[slot:]))

    def plain_to_see(self) -> tuple[str, ...]:
        defense = () if self.is_player else (f"Defense: {LADDER[self.defense]}",)
        return (*defense, "Stunned") if self.stunned else defense

    def glance(self) -> Glance:
        calling = f"{self.bonus.name} · number" if self.bonus != NO_BONUS else "Stat"
        natural = (each for each in self.items if each.gear.found == "natural")
        weapon = self.item(self.readied) or next(natural, None)
        return Glance(
            " · ".join([f"{calling} {self.number}", *([weapon.name] if weapon else [])]),
            (Track("Health", self.health, max(self.health, self.max_health)),),
            (*self.plain_to_see(), "Aided") if self.aid else self.plain_to_see(),
        )

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        seen = super().seen_by(seat, table)
        if isinstance(seen, Stranger):
            return Silhouette(**asdict(seen), defense=self.defense)
        return seen

    def without(self, gone: str) -> Self | None:
        if gone not in self.aid:
            return Character.without(self, gone)
        aid = {helper: task for helper, task in self.aid.items() if helper != gone}
        return Character.without(replace(self, aid=aid), gone)

    def stats(self) -> dict[str, int]:
        return {"number": self.number, "health": self.health, "max health": self.max_health}

    def problems(self, manual: Manual) -> Iterator[str]:
        if self.template:
            return
        basics, bonus = manual.basics, self.bonus
        yield from altered(bonus, manual.bonuses)
        for item in self.items:
            yield from altered(item.gear, manual.gear)
        if self.number not in manual.numbers:
            yield f"The number must be {basics.lowest} to {basics.highest}."
        gain = max((reward.health for reward in manual.rewards), default=0)
        most = basics.health + gain * self.rewards.count("health")
        if not self.health <= self.max_health <= most:
            yield f"Health can be at most {most}, with the rewards taken so far (GS-33)."
        slots = basics.skill_slots + bool(bonus.skill) + self.rewards.count("slot")
        if len(self.skills) != slots:
            yield f"This character has {slots} skill slots, not {len(self.skills)} (GS-5)."
        improved = bonus.improved_skills + bool(bonus.skill) + self.rewards.count("improve")
        if sum(skill.improved for skill in self.skills) > improved:
            yield f"This character can have only {improved} improved skills (GS-4)."


def stock_foes(manual: Manual) -> Sequence[Slider]:
    return [from_stock(manual, foe) for foe in manual.foes]


def from_stock(manual: Manual, foe: Foe) -> Slider:
    npc = Slider(
        name=foe.name,
        template=foe.name,
        side=FOES,
        number=foe.stat,
        health=foe.health,
        max_health=foe.health,
        defense=foe.defense,
    ).issued(manual, foe.gear)
    return replace(npc, hide=foe.armour if foe.armour > npc.armour("melee") else 0)
