"""From damage dice to the tally, past cover, a force screen, armor and Defense (page 27)."""

from typing import NamedTuple

from holotable.dice import Dice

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

    @property
    def described(self) -> str:
        """Such as "7d6 Lethal"."""
        dice = f"{self.dc:g}d6" if self.dc else ""
        points = str(self.points) if self.points else ""
        amount = " + ".join(filter(None, (dice, points))) or "No"
        return f"{amount} {'Stunning' if self.stunning else 'Lethal'}"


class Cover(NamedTuple):
    kd: int
    sdp: int


class Layers(NamedTuple):
    """All that stands between a hit and someone's Hits."""

    defense: int = 0
    armor: int = 0
    screen: int = 0
    screen_stunners_only: bool = False
    suit_sdp: int = 0
    armor_without_suit: int = 0
    unstoppable: bool = False
    cover: Cover | None = None


class Wound(NamedTuple):
    """One hit worked through: what each layer stopped, what was left, and the layers after."""

    rolled: int
    stopped: tuple[tuple[str, int], ...]
    taken: int
    layers: Layers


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


def wound(points: int, harm: Harm, layers: Layers, *, clean: bool = False) -> Wound:
    """Take `points` of damage through each layer. A `clean` hit won by a margin of 10."""
    if harm.stunning and layers.unstoppable:
        return Wound(points, (("Unstoppable", points),), 0, layers)
    left, stopped = points, list[tuple[str, int]]()

    def stop(layer: str, most: int) -> None:
        nonlocal left
        if share := min(left, most):
            stopped.append((layer, share))
            left -= share

    if layers.cover and layers.cover.sdp:
        if harm.stunning:
            stop("cover", left)
        else:
            passed, cover = through_cover(left, layers.cover)
            stop("cover", left - passed)
            layers = layers._replace(cover=cover)
    if layers.screen and (harm.stunner or not layers.screen_stunners_only):
        burns_out = left > layers.screen
        stop("force screen", layers.screen)
        if burns_out:
            layers = layers._replace(screen=0)
    for layer, most in _toughness(harm, layers, clean):
        stop(layer, most)
    if layers.suit_sdp and left:
        suit_share = left - left // 2
        stop("Powered Armor's frame", suit_share)
        sdp = max(0, layers.suit_sdp - suit_share)
        layers = layers._replace(
            suit_sdp=sdp, armor=layers.armor if sdp else layers.armor_without_suit
        )
    return Wound(points, tuple(stopped), left, layers)


def _toughness(harm: Harm, layers: Layers, clean: bool) -> tuple[tuple[str, int], ...]:
    """Armor and Defense. Only against fists and feet is it one or the other (LS-65)."""
    kd = 0 if clean and not harm.area else layers.armor // (2 if harm.piercing else 1)
    if not harm.stunning:
        return (("armor", kd),)
    if harm.unarmed:
        return (("armor", kd),) if kd > layers.defense else (("Defense", layers.defense),)
    return ("armor", kd), ("Defense", layers.defense)


def hit(dice: Dice, harm: Harm, layers: Layers, clean: bool = False) -> Wound:
    """Roll one hit's damage and work it through."""
    return wound(damage_roll(dice, harm), harm, layers, clean=clean)
