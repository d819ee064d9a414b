"""Putting damage on a person or a thing, and saying what it did."""

from msgspec.structs import replace

from holotable.engine.parts.clock import now
from holotable.engine.play import Play
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.damage import Harm, Layers, Wound, wound
from holotable.games.lightspeed.rules.injury import Condition, Health
from holotable.games.lightspeed.rules.terms import Term, spelled
from holotable.games.lightspeed.scenery import Scenery, batter, wear

PHASE = 3
"""Seconds."""

_NEWS = {
    Condition.STANDING: "is back on their feet.",
    Condition.UNCONSCIOUS: "is unconscious.",
    Condition.DYING: "is mortally wounded, and dying.",
    Condition.STABLE: "is stabilised.",
    Condition.DEAD: "is dead.",
}


def deal(
    play: Play[Book],
    who: str,
    points: int,
    harm: Harm,
    *,
    clean: bool = False,
    cover: Scenery | None = None,
) -> None:
    """Damage whatever has that id, if anything does."""
    if person := play.get(Person, who):
        _wound_person(play, person, points, harm, clean=clean, cover=cover)
    elif thing := play.get(Scenery, who):
        batter(play, thing, points, harm)


def _wound_person(
    play: Play[Book],
    person: Person,
    points: int,
    harm: Harm,
    *,
    clean: bool = False,
    cover: Scenery | None = None,
) -> None:
    """One hit, through everything that protects them."""
    person = play.need(Person, person.id)
    layers = kit.layers_of(play.rules, person)._replace(cover=cover.cover if cover else None)
    result = wound(points, harm, layers, clean=clean)
    if cover and result.layers.cover:
        wear(play, cover, result.layers.cover)
    health = person.health.hurt(result.taken, stunning=harm.stunning)
    falls = health.condition is not person.health.condition
    play.tell(
        f"{person.name} takes {_working(result, harm)}. {hits_change(person, health)}",
        style="step",
        numbers_of=[person, cover] if cover else [person],
        otherwise="" if falls else f"{person.name} is {'hurt' if result.taken else 'unhurt'}.",
    )
    _tell_of_wear(play, person, layers, result.layers)
    set_health(play, play.put(kit.worn_down(play.rules, person, layers, result.layers)), health)


def set_health(play: Play[Book], person: Person, health: Health, bleeds_from: int = 0) -> Person:
    """Record new tallies, and announce it if they change the person's condition.

    A mortal wound starts to bleed once its own Phase is over (LS-68). The clock stands at the
    start of that Phase, unless the caller knows better.
    """
    after = play.need(Person, person.id)
    changed = health.condition is not after.health.condition
    after = after.with_health(health)
    if changed and health.condition is Condition.DYING:
        bleeding = replace(after.convalescence, bleeds_from=bleeds_from or now(play) + PHASE)
        after = replace(after, convalescence=bleeding)
    if changed:
        play.tell(f"{person.name} {_NEWS[health.condition]}", tone="special", about=[person])
    return play.put(after)


def mend(play: Play[Book], person: Person, health: Health) -> None:
    """Record the work of time or treatment, for better or worse."""
    if gain := health.hits - person.health.hits:
        change = "recovers" if gain > 0 else "worsens"
        news = f"{person.name} {change}. {hits_change(person, health)}"
        play.tell(news, style="step", numbers_of=[person])
    set_health(play, person, health)


def hits_change(person: Person, health: Health) -> str:
    return f"Hits: {person.health.hits} → {health.hits}.".replace("-", "−")


def _working(result: Wound, harm: Harm) -> str:
    kind = "Stunning" if harm.stunning else "Lethal"
    if not result.stopped:
        return f"{result.taken} {kind}"
    stopped = (Term(layer, -share) for layer, share in result.stopped)
    return f"{spelled([Term('', result.rolled), *stopped])} {kind}"


def _tell_of_wear(play: Play[Book], person: Person, before: Layers, after: Layers) -> None:
    if after.screen < before.screen:
        play.tell(f"{person.name}’s force screen burns out.", about=[person])
    if before.suit_sdp and not after.suit_sdp:
        play.tell(f"{person.name}’s Powered Armor is wrecked.", about=[person])
