"""A hero's sheet."""

from holotable.engine.sheets import Row, Section, Sheet, Stat
from holotable.engine.state import Scene
from holotable.games.lasers_feelings.crew import EditSheet, Hero
from holotable.games.lasers_feelings.hack import Hack
from holotable.games.lasers_feelings.lists import picked_rows
from holotable.games.lasers_feelings.rolling import Act


def hero_sheet(scene: Scene[Hack], hero: Hero) -> Sheet:
    hack, edit = scene.rules, EditSheet.tap()
    stats = (
        Stat(hack.under.name, f"under {hero.number}", hack.under.note, Act.tap(using="under")),
        Stat(hack.over.name, f"over {hero.number}", hack.over.note, Act.tap(using="over")),
    )
    about = (
        *picked_rows(hack.lists, hero.picked),
        *(Row(name, count, tap=edit) for name, count in hero.counters.items()),
        *(Row(each.name, note=hero.notes.get(each.name, ""), tap=edit) for each in hack.fields),
    )
    kit = tuple(Row(each.name, note=each.note, prompted=each.prompted) for each in hack.kit)
    sections = (Section("", stats), Section("About", about), Section("Kit", kit, folded=True))
    return Sheet.of(hero.name, hero.glance().subtitle, *sections)
