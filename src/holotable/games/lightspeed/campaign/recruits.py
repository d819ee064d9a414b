"""Random choices that make a Ranger fit for the job."""

from holotable.dice import Dice
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.rangers import (
    CHARACTERISTIC_POINTS,
    HIGHEST_START,
    SKILL_POINTS,
)
from holotable.games.lightspeed.campaign.shop import ALLOWANCE, price_of

_CORE_SKILLS = (
    "Ranged Weapons",
    "Evade",
    "Perception",
    "Pilot Starfighter",
    "Shields",
    "First Aid",
)


def random_characteristics(dice: Dice) -> dict[str, int]:
    """Nobody hopeless at the job: Combat and Physical start with a head start."""
    levels = {"Mental": 3, "Combat": 5, "Physical": 4, "Move": 3}
    while sum(levels.values()) < CHARACTERISTIC_POINTS:
        levels[dice.pick([name for name in levels if levels[name] < HIGHEST_START])] += 1
    return levels


def random_skills(dice: Dice, book: Book, chosen: dict[str, int]) -> dict[str, int]:
    """The skills of the trade first, then a few interests."""
    room = {it.name: max(0, HIGHEST_START - it.free - chosen.get(it.name, 0)) for it in book.skills}
    core, bought = [name for name in _CORE_SKILLS if name in room], dict(chosen)
    while (left := SKILL_POINTS - sum(bought.values())) > 0 and any(room.values()):
        name = core.pop(0) if core else dice.pick([name for name in room if room[name]])
        levels = min(2 + dice.die(3), left, room[name])
        bought[name] = bought.get(name, 0) + levels
        room[name] -= levels
    return bought


def random_gear(dice: Dice, book: Book) -> dict[str, int]:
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
