"""A creature's sheet, on which every row that can be acted on is a button."""

from collections.abc import Iterator

from holotable.engine.characters import Figure
from holotable.engine.parts.clock import duration, now
from holotable.engine.sheets import Row, Section, Sheet, Stat
from holotable.engine.state import Scene
from holotable.games.lifepath.acting import Act, Attack, Cast, Use, summary
from holotable.games.lifepath.book import STATS, Book
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.gear import Buy, HandleItem
from holotable.games.lifepath.harm import EndCondition
from holotable.games.lifepath.heroes import Hero
from holotable.games.lifepath.lifepaths import Learn
from holotable.games.lifepath.means import unready
from holotable.games.lifepath.tasks import RollStat, TryLanguage


def creature_sheet(scene: Scene[Book], creature: Creature) -> Sheet:
    stats = (Stat(stat.title(), creature.stat(stat), tap=RollStat.tap(stat=stat)) for stat in STATS)
    powers = tuple(_powers(scene, creature))
    actions = (*_deeds(scene, creature, Attack), *_deeds(scene, creature, Use))
    sections = (
        Section("", (*creature.tracks(), *_conditions(scene, creature))),
        Section("Stats", tuple(stats)),
        Section("Actions", actions),
        Section("Psionic powers", powers, folded=len(powers) > 10),
        Section("Abilities", tuple(_abilities(creature))),
        Section("Gear", tuple(_gear(creature))),
    )
    subtitle = " · ".join(filter(None, (creature.identity(), creature.state)))
    return Sheet.of(creature.name, subtitle, *sections)


def _conditions(scene: Scene[Book], bearer: Creature) -> Iterator[Row]:
    for each in bearer.conditions:
        left = "until ended" if each.until is None else f"{duration(each.until - now(scene))} left"
        source = scene.get(Figure, each.source) if each.source != bearer.id else None
        tap = EndCondition.tap(condition=each.status.name)
        yield Row(each.status.name, left, f"From {source.name}" if source else "", tap, lit=True)


def _deeds(scene: Scene[Book], actor: Creature, action: type[Act]) -> Iterator[Row]:
    for means in action().repertoire(scene.rules, actor):
        about = summary(actor, means) if means.deed.weapon else means.source.note
        note = unready(scene, actor, means) or about
        yield Row(
            means.name, means.price, note, action.tap(using=means.name), means.source.prompted
        )


def _powers(scene: Scene[Book], psion: Creature) -> Iterator[Row]:
    yield from _deeds(scene, psion, Cast)
    if isinstance(psion, Hero) and psion.open_slots:
        yield Row("Powers still to choose", psion.open_slots, tap=Learn.tap(), lit=True)


def _abilities(creature: Creature) -> Iterator[Row]:
    careers = creature.careers if isinstance(creature, Hero) else ()
    for ability in creature.abilities():
        if ability.note == creature.identity() and not ability.prompted:
            continue
        times = sum(career == ability for career in careers)
        tap = TryLanguage.tap() if ability.effects.language_chance else None
        yield Row(
            ability.name, f"× {times}" if times > 1 else "", ability.note, tap, ability.prompted
        )
    for language, speaks in creature.languages.items():
        yield Row(language, "speaks it" if speaks else "not a word")
    yield Row("Speed", f"{creature.speed} feet")


def _gear(holder: Creature) -> Iterator[Row]:
    for item in holder.gear:
        state = f"+{item.effects.life} Life" if item.effects.life else ""
        state = "put away" if item.name in holder.stowed else state
        yield Row(item.name, state, item.note, HandleItem.tap(item=item.name), item.prompted)
    if isinstance(holder, Hero):
        note = "Whatever your careers call for. More takes a Resources roll."
        yield Row("Career gear", note=note, tap=Buy.tap(), prompted=True)
