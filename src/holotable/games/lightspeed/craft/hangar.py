"""Fitting mods to a Peacekeeper (LS-118, LS-119)."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.errors import HolotableError
from holotable.games.lightspeed.craft.listings import Craft, Gains, Mod, Weapon

PEACEKEEPER = "Ranger Peacekeeper Starfighter"
ALLOWANCE = 50_000
LONGEST_RANGE = 2_000


def cost(mods: Sequence[Mod]) -> int:
    return sum(mod.price for mod in mods)


def fitted(stock: Craft, mods: Sequence[Mod]) -> Craft:
    """The craft with these mods, one item a step. The order they were bought in never matters."""

    def gain(of: Callable[[Gains], float]) -> int:
        return int(sum(of(mod.adds) for mod in mods))

    def upgraded(weapon: Weapon) -> Weapon:
        if weapon.tractor:
            return replace(weapon, tractor=weapon.tractor + gain(lambda adds: adds.tractor))
        if weapon.missile and weapon.rounds:
            return replace(weapon, rounds=weapon.rounds + gain(lambda adds: adds.missiles))
        return replace(weapon, kills=weapon.kills + gain(lambda adds: adds.firepower))

    handling = sum(int(mod.adds.maneuver * steps) for mod, steps in Counter(mods).items())
    reach = stock.hyperdrive_range + gain(lambda adds: adds.hyperdrive_range)
    return replace(
        stock,
        maneuver=stock.maneuver + handling,
        move=stock.move + gain(lambda adds: adds.move),
        shields=stock.shields + gain(lambda adds: adds.shields),
        hull=stock.hull + gain(lambda adds: adds.hull),
        sensors=stock.sensors + gain(lambda adds: adds.sensors),
        cargo_kg=stock.cargo_kg + gain(lambda adds: adds.cargo_kg),
        hyperdrive=stock.hyperdrive + gain(lambda adds: adds.hyperdrive),
        hyperdrive_range=reach,
        ion_drive=round(stock.ion_drive + sum(mod.adds.ion_drive for mod in mods), 2),
        ai=stock.ai and replace(stock.ai, level=stock.ai.level + gain(lambda adds: adds.ai)),
        weapons=tuple(map(upgraded, stock.weapons)),
        turret=any(mod.adds.turret for mod in mods),
    )


def over_cap(stock: Craft, mods: Sequence[Mod]) -> str | None:
    """The cap that this set of mods breaks, if any."""
    for mod, steps in Counter(mods).items():
        if mod.most is not None and steps > mod.most:
            times = "once" if mod.most == 1 else f"{mod.most} times"
            return f"{mod.name} can be fitted only {times}."
    craft = fitted(stock, mods)
    if craft.maneuver > 0:
        return "Maneuver cannot rise above 0."
    if craft.hyperdrive_range > LONGEST_RANGE:
        return f"Hyperspace range cannot pass {LONGEST_RANGE:,} light years."
    return None


def objection(stock: Craft, mods: Sequence[Mod], budget: int = ALLOWANCE) -> str | None:
    """Why a Ranger with `budget` credits may not have this set of mods, if there is a reason."""
    if cost(mods) > budget:
        return f"These mods cost {cost(mods):,} credits, and there are {budget:,} to spend."
    return over_cap(stock, mods)


def fit(stock: Craft, mods: Sequence[Mod], budget: int = ALLOWANCE) -> Craft:
    if reason := objection(stock, mods, budget):
        raise HolotableError(f"{reason} Take a mod off.")
    return fitted(stock, mods)


def random_mods(dice: Dice, stock: Craft, catalogue: Sequence[Mod]) -> tuple[Mod, ...]:
    """Spends the allowance at random, leaving the fighter no clumsier than it came."""
    mods: tuple[Mod, ...] = ()
    while options := [
        mod
        for mod in catalogue
        if mod.price
        and not objection(stock, (*mods, mod))
        and fitted(stock, (*mods, mod)).maneuver >= stock.maneuver
    ]:
        mods += (dice.pick(options, "mod"),)
    return mods
