"""Fitting mods to a Peacekeeper (LS-118, LS-119)."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.content import look_up
from holotable.engine.controls import MOST_POINTS, Allowance, Points
from holotable.errors import unknown
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.listings import Craft, Gains, Mod, Weapon

PEACEKEEPER = "Ranger Peacekeeper Starfighter"
ALLOWANCE = 50_000
LONGEST_RANGE = 2_000
_UNCAPPED = 20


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


def listed_mods(book: Book, steps: Mapping[str, int]) -> list[Mod]:
    """One item for each step. A mod whose pack has left the table is dropped."""
    return [mod for mod in book.mods for _ in range(min(steps.get(mod.name, 0), MOST_POINTS))]


def stock_fighter(book: Book) -> Craft:
    return look_up(book.craft, PEACEKEEPER, "craft")


def peacekeeper(book: Book, steps: Mapping[str, int]) -> Craft:
    return fitted(stock_fighter(book), listed_mods(book, steps))


def hangar_control(
    book: Book, step: str = "", fitted_now: Mapping[str, int] | None = None
) -> Points:
    rows = tuple(
        Allowance(mod.name, high=mod.most or _UNCAPPED, cost=mod.price, note=mod.note)
        for mod in book.mods
    )
    rule = f"A Ranger has {ALLOWANCE:,} credits for mods, and most mods have a cap (page 23)."
    return Points(
        "mods",
        "Peacekeeper mods",
        rows,
        ALLOWANCE,
        "credits",
        default=fitted_now,
        rule=rule,
        step=step,
    )


def over_cap(craft: Craft) -> Iterator[str]:
    """The caps that several mods meet together, and so that no row of the hangar can hold."""
    if craft.maneuver > 0:
        yield "Maneuver cannot rise above 0. Take off some Maneuver Verniers."
    if craft.hyperdrive_range > LONGEST_RANGE:
        yield f"Hyperspace range stops at {LONGEST_RANGE:,} light years. Take off some range."


def mod_problems(book: Book, steps: Mapping[str, int]) -> Iterator[str]:
    names = [mod.name for mod in book.mods]
    yield from (unknown("mod", name, names) for name in steps if name not in names)
    yield from hangar_control(book).breaches(steps)
    yield from over_cap(peacekeeper(book, steps))


def random_mods(dice: Dice, book: Book) -> dict[str, int]:
    """Spends the allowance at random, leaving the fighter no clumsier than it came."""
    steps, stock = Counter[str](), stock_fighter(book)

    def suits(mod: Mod) -> bool:
        more = steps + Counter([mod.name])
        handles = peacekeeper(book, more).maneuver >= stock.maneuver
        return 0 < mod.price < ALLOWANCE and handles and not any(mod_problems(book, more))

    while options := list(filter(suits, book.mods)):
        steps[dice.pick(options, "mod").name] += 1
    return dict(steps)
