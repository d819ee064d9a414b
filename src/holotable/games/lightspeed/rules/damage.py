"""From damage dice to the tally, past cover, a force screen, armor and Defense (page 27)."""

from typing import NamedTuple

from holotable.dice import Dice
from holotable.games.lightspeed.rules.injury import Health

KILL = 50
"""Points in one Kill, the unit of very large damage and armor."""


class Harm(NamedTuple):
    """What one hit does. It has dice, or a fixed number of points (Kills), or both."""

    dc: int | float = 0
    points: int = 0
    stunning: bool = False
    unarmed: bool = False
    stunner: bool = False
    piercing: bool = False
    area: bool = False


class Cover(NamedTuple):
    kd: int
    sdp: int


class Body(NamedTuple):
    """Someone's health and all that stands between it and a hit."""

    health: Health
    defense: int = 0
    armor: int = 0
    screen: int = 0
    screen_stunners_only: bool = False
    suit_sdp: int = 0
    armor_without_suit: int = 0
    unstoppable: bool = False
    cover: Cover | None = None


class Wound(NamedTuple):
    """One hit worked through: what each layer stopped, what was left, and the body after."""

    rolled: int
    stopped: tuple[tuple[str, int], ...]
    taken: int
    body: Body


def melee_dc(dc: int | float, minimum: int, physical: int) -> int | float:
    """A die for each point of Physical over the weapon's MIN, up to double (page 23)."""
    return min(2 * dc, dc + physical - minimum) if minimum else dc


def damage_roll(dice: Dice, harm: Harm) -> int:
    """Half a DC is 1d6 halved, rounded up (LS-31)."""
    whole = int(harm.dc)
    rolled = dice.total(whole, 6, "damage") if whole else 0
    if harm.dc > whole:
        rolled += (dice.die(6, "damage, halved") + 1) // 2
    return harm.points + rolled


def through_cover(points: int, cover: Cover) -> tuple[int, Cover]:
    """An object takes off its KD, then soaks up its SDP. The rest goes on (LS-66)."""
    past_kd = max(0, points - cover.kd)
    soaked = min(past_kd, cover.sdp)
    return past_kd - soaked, Cover(cover.kd, cover.sdp - soaked)


def wound(points: int, harm: Harm, body: Body, *, clean: bool = False) -> Wound:
    """Take `points` of damage through each layer. A `clean` hit won by a margin of 10."""
    if harm.stunning and body.unstoppable:
        return Wound(points, (("Unstoppable", points),), 0, body)
    left, stopped = points, list[tuple[str, int]]()

    def stop(layer: str, most: int) -> None:
        nonlocal left
        if share := min(left, most):
            stopped.append((layer, share))
            left -= share

    if body.cover and body.cover.sdp:
        if harm.stunning:
            stop("cover", left)
        else:
            passed, cover = through_cover(left, body.cover)
            stop("cover", left - passed)
            body = body._replace(cover=cover)
    if body.screen and (harm.stunner or not body.screen_stunners_only):
        burns_out = left > body.screen
        stop("force screen", body.screen)
        if burns_out:
            body = body._replace(screen=0)
    for layer, most in _toughness(harm, body, clean):
        stop(layer, most)
    if body.suit_sdp and left:
        suit_share = left - left // 2
        stop("Powered Armor's frame", suit_share)
        sdp = max(0, body.suit_sdp - suit_share)
        body = body._replace(suit_sdp=sdp, armor=body.armor if sdp else body.armor_without_suit)
    health = body.health.hurt(left, stunning=harm.stunning)
    return Wound(points, tuple(stopped), left, Body(health, *body[1:]))


def _toughness(harm: Harm, body: Body, clean: bool) -> tuple[tuple[str, int], ...]:
    """Armor and Defense. Only against fists and feet is it one or the other (LS-65)."""
    kd = 0 if clean and not harm.area else body.armor // (2 if harm.piercing else 1)
    if not harm.stunning:
        return (("armor", kd),)
    if harm.unarmed:
        return (("armor", kd),) if kd > body.defense else (("Defense", body.defense),)
    return ("armor", kd), ("Defense", body.defense)


def hit(dice: Dice, harm: Harm, body: Body, clean: bool = False) -> Wound:
    """Roll one hit's damage and work it through."""
    return wound(damage_roll(dice, harm), harm, body, clean=clean)
