"""Where attacker and target stand: range, cover, blast radius and the table of modifiers."""

from collections.abc import Sequence

from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Option, Picks
from holotable.engine.hexes import Hex
from holotable.engine.parts.maps import metres_between
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import out_of_reach
from holotable.games.lightspeed.listings import Modifier
from holotable.games.lightspeed.people import Glimpse, Person, signs_of
from holotable.games.lightspeed.rules.ranges import REACH, range_band
from holotable.games.lightspeed.rules.terms import Term


def distances(weapon_range: int, last: int) -> Choice:
    """One distance for each range band, since nothing finer changes the roll."""
    near = (metres for metres in (4, 10, 50) if metres < weapon_range)
    limits = (*near, weapon_range, *(weapon_range + beyond for beyond in (50, 100, 150)))
    bands = ((metres, range_band(metres, weapon_range)) for metres in limits)
    choices = tuple(
        Option(m, f"{m:,} m", f"{band.name} {band.modifier or ''}") for m, band in bands
    )
    usual = next((metres for metres in limits if metres >= last), limits[-1])
    return Choice(
        "distance", "Distance, up to", choices, default=min(usual, weapon_range), rounds_up=True
    )


def mark(attacker: Figure, target: Figure, *, ranged: bool) -> Option:
    """A target, with what helps in picking it, such as "14 m · Wounded"."""
    metres = metres_between(attacker, target)
    ally = target.side == attacker.side and target.shape == "person"
    signs = (f"{metres} m" if metres else "", "Ally" if ally else "", *signs_of(target)[:1])
    rule = "" if ranged else out_of_reach(attacker, target)
    return Option(target.id, target.name, " · ".join(filter(None, signs)), barred=rule)


def modifier_picks(book: Book, ticked: Sequence[str], *, ranged: bool) -> Picks:
    size = next((it.name for it in book.modifiers if it.size and it.name in ticked), "")
    choices = tuple(
        Option(
            it.name,
            it.name,
            f"{it.modifier:+}",
            barred="Only one size counts." if it.size and size not in ("", it.name) else "",
        )
        for it in book.modifiers
        if not it.automatic and (ranged or not it.ranged)
    )
    return Picks("modifiers", "Modifiers", choices, more=True)


def chosen(book: Book, ticked: Sequence[str]) -> list[Modifier]:
    return [it for it in book.modifiers if it.name in ticked]


def step_of(book: Book, name: str) -> int:
    """The size of a modifier that the table applies by itself."""
    return next((it.modifier for it in book.modifiers if it.name == name), 0)


def range_terms(book: Book, metres: int, weapon_range: int, target: Figure | None) -> list[Term]:
    band = range_band(metres, weapon_range)
    moved = target.moved if isinstance(target, Person | Glimpse) else 0
    return [
        Term(f"{band.name} range", band.modifier),
        Term("moving target", moved // 10 * step_of(book, "Moving target")),
    ]


def cover_choice(scene: Scene[Book], attacker: Figure, target: Figure) -> Choice | None:
    """On a map, an object beside the target and in the way is cover unless told otherwise."""
    things = [it for it in scene.all(Figure) if it.shape == "scenery" and not it.down]
    if not things or target.shape != "person":
        return None
    here, there = Hex.named(attacker.at), Hex.named(target.at)
    in_the_way = (
        it.id
        for it in things
        if here and there and (at := Hex.named(it.at)) and at.between(here, there)
        if metres_between(it, target) == REACH
    )
    choices = (Option("", "Nothing"), *(Option(it.id, it.name) for it in things))
    return Choice("cover", "Target is behind", choices, default=next(in_the_way, ""))


def within(scene: Scene[Book], centre: str, radius: int) -> list[str]:
    """Everyone and everything on the map that a blast at that hex catches."""
    blast = Figure(name="", at=centre)
    gaps = ((it.id, metres_between(blast, it)) for it in scene.all(Figure))
    return [who for who, metres in gaps if metres is not None and metres <= radius]
