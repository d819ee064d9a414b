"""What a craft has lost, and what a hit on each of its parts does (page 33, LS-110 to LS-113)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import Dice
from holotable.games.lightspeed.craft.gunnery import (
    Hits,
    Plating,
    Soak,
    Target,
    fails,
    hull_loss,
    locate,
    soak_all,
)
from holotable.games.lightspeed.craft.listings import Craft, HitLocation, Weapon
from holotable.games.lightspeed.rules.damage import Harm

System = Literal["sensors", "engine", "shields"]


class Damage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Losses, not remainders, so that refitting a craft never heals or harms it.

    Shields, armor, hull and `parts` are in points; `blind` and `frozen` count Phases. `bursts`
    names a weapon once for each BV that it has lost.
    """

    shields: int = 0
    armor: int = 0
    hull: int = 0
    maneuver: int = 0
    move: int = 0
    blind: int = 0
    frozen: int = 0
    crippled: bool = False
    failed: tuple[System, ...] = ()
    parts: tuple[tuple[str, int], ...] = ()
    bursts: tuple[str, ...] = ()

    def taken_by(self, location: HitLocation) -> int:
        return sum(points for part, points in self.parts if part == location.name)


class Hulk(NamedTuple):
    """A craft's numbers with its damage taken off."""

    craft: Craft
    damage: Damage = Damage()

    @property
    def shields(self) -> int:
        if "shields" in self.damage.failed:
            return 0
        return max(0, self.craft.shields * self.craft.unit - self.damage.shields)

    @property
    def armor(self) -> int:
        return max(0, self.craft.armor * self.craft.unit - self.damage.armor)

    @property
    def full_hull(self) -> int:
        return self.craft.hull * self.craft.unit

    @property
    def hull(self) -> int:
        return max(0, self.full_hull - self.damage.hull)

    @property
    def maneuver(self) -> int:
        return self.craft.maneuver - self.damage.maneuver

    @property
    def move(self) -> int:
        stalled = "engine" in self.damage.failed and not self.craft.in_space
        return 0 if stalled or self.damage.crippled else max(0, self.craft.move - self.damage.move)

    @property
    def blind(self) -> bool:
        no_backup = "sensors" in self.damage.failed and not self.craft.backup_sensors
        return self.damage.blind > 0 or no_backup

    @property
    def adrift(self) -> bool:
        return self.damage.frozen > 0 or self.damage.crippled

    @property
    def weapons(self) -> list[Weapon]:
        """Those that still work, each with the burst value that it has left."""
        if not (hit := self.damage.bursts):
            return list(self.craft.weapons)
        left = ((weapon, weapon.burst - hit.count(weapon.name)) for weapon in self.craft.weapons)
        return [replace(weapon, burst=burst) for weapon, burst in left if burst > 0]

    def as_target(self, shields_up: bool, harm: Harm) -> Target:
        armor = self.armor // 2 if harm.piercing else self.armor
        plating = Plating(self.shields if shields_up else 0, armor, self.craft.rated_in == "kills")
        return Target(plating, self.hull, self.full_hull)

    def has(self, location: HitLocation) -> bool:
        fitted = {"sensors": self.craft.sensors, "shields": self.craft.shields}
        return bool(fitted.get(location.effect, True))

    def table(self, locations: Sequence[HitLocation]) -> tuple[HitLocation, ...]:
        """The hit table, where the rolls for a part that it lacks go to the next one in."""
        present = [location for location in locations if self.has(location)]
        table = {location.name: location for location in present}
        for missing in (location for location in locations if location.name not in table):
            heir = min(present, key=lambda location: abs(location.rolls[0] - missing.rolls[0]))
            table[heir.name] = replace(heir, rolls=table[heir.name].rolls + missing.rolls)
        return tuple(table.values())

    def wrecked(self, location: HitLocation) -> bool:
        """Whether a part has lost its whole share of the structure."""
        return 0 < location.structure_on(self.craft) <= self.damage.taken_by(location)


class Aftermath(NamedTuple):
    """An attack's hits worked through, with the craft's damage afterwards."""

    soaks: list[Soak]
    damage: Damage
    location: HitLocation | None = None
    loss: int = 0
    effect: str = ""


def strike(
    dice: Dice,
    harm: Harm,
    hits: Hits,
    hulk: Hulk,
    shields_up: bool,
    table: Sequence[HitLocation],
    later: Dice | None = None,
) -> Aftermath:
    """Every hit meets shields and armor; one location takes them all (LS-103).

    `later` dice throw all but the first roll. How many those are depends on the target's numbers,
    which asking for real dice would give away.
    """
    later = later or dice
    before = hulk.as_target(shields_up, harm).plating
    soaks = soak_all(dice, harm, before, hits)
    after, through = soaks[-1].after, sum(soak.through for soak in soaks)
    damage = replace(hulk.damage, shields=hulk.damage.shields + before.shields - after.shields)
    if harm.stunning:
        return Aftermath(soaks, damage)
    damage = replace(damage, armor=damage.armor + before.armor - after.armor)
    if not through:
        return Aftermath(soaks, damage)

    location = locate(later if harm.dc else dice, table)
    loss = hull_loss(through, location.multiplier, False, hulk.full_hull)
    damage = replace(damage, hull=damage.hull + loss, parts=(*damage.parts, (location.name, loss)))
    if damage.hull >= hulk.full_hull:
        return Aftermath(soaks, damage, location, loss)
    damage, effect = _suffer(later, location, Hulk(hulk.craft, damage))
    return Aftermath(soaks, damage, location, loss, effect)


def _suffer(dice: Dice, location: HitLocation, hulk: Hulk) -> tuple[Damage, str]:
    craft, damage = hulk
    match location.effect:
        case "sensors":
            phases = dice.die(6, "Phases blind")
            lasting = f"for {phases_of(phases)}" if craft.backup_sensors else "until repaired"
            return _failed(replace(damage, blind=phases), "sensors"), f"Blind {lasting}."
        case "controls":
            phases = dice.die(6, "Phases frozen")
            frozen = max(phases, damage.frozen)
            return replace(damage, frozen=frozen), f"Controls frozen for {phases_of(phases)}."
        case "maneuver":
            return replace(damage, maneuver=damage.maneuver + 1), "Maneuver −1."
        case "thrusters":
            lost = max(1, craft.move // 10)
            return replace(damage, move=damage.move + lost), f"MOVE −{lost}."
        case "weapon" if hulk.weapons:
            return _lose_weapon(dice, hulk)
        case "engine" | "shields" if fails(dice, location.name_on(craft).lower()):
            return _failed(damage, location.effect), f"The {location.name_on(craft).lower()} fails."
        case "powerplant" if fails(dice, "powerplant"):
            blast = hull_loss(0, 0, True, hulk.full_hull)
            return replace(damage, hull=damage.hull + blast), "The powerplant explodes."
    return damage, ""


def _lose_weapon(dice: Dice, hulk: Hulk) -> tuple[Damage, str]:
    weapon = dice.pick(hulk.weapons, "weapon hit")
    damage = replace(hulk.damage, bursts=(*hulk.damage.bursts, weapon.name))
    return damage, f"{weapon.name}: {'BV −1' if weapon.burst > 1 else 'wrecked'}."


def _failed(damage: Damage, system: System) -> Damage:
    return replace(damage, failed=tuple(dict.fromkeys((*damage.failed, system))))


def a_phase_later(damage: Damage) -> Damage:
    return replace(damage, blind=max(0, damage.blind - 1), frozen=max(0, damage.frozen - 1))


def phases_of(count: int) -> str:
    return "1 Phase" if count == 1 else f"{count} Phases"
