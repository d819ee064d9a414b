"""Fights played at a real table, command by command, with the choices that the lab makes."""

from random import Random

from holotable.engine.characters import CREW, FOES, Character
from holotable.engine.decisions import Decision
from holotable.engine.forms import values_of
from holotable.engine.game import game_ids
from holotable.engine.parts.turns import Fight
from holotable.engine.table import Table
from holotable.lab.lineups import combats, find_lineup, lineup_of
from holotable.lab.solo import playable
from holotable.lab.suggestions import suggestion_for, whose_turn

KINDS_OF_FIGHT = {
    f"{game_id} {type(combat).__name__}": (playable(game_id), combat)
    for game_id in game_ids()
    for combat in combats(playable(game_id))
}


def stock(game, combat):
    """The names of the ready-made NPCs who can take part in this kind of fight."""
    scene = Table(game).scene("gm")
    return [foe.name for foe in game.foes(game.book) if combat.fighter(scene, foe)]


def cast_table(game, crew, foes, seed=0):
    """`None` in the crew is a player's own character, the same whatever the table's dice."""
    table = Table(game, seed=0)
    for name in crew:
        if name is None:
            table.do(table.join(f"Player {table.state.revision}"), "random_character")
        else:
            table.do("gm", "add_npcs", template=name, side=CREW)
    for name in foes:
        table.do("gm", "add_npcs", template=name, side=FOES)
    return fork(table, seed)


def fork(table, seed):
    twin = Table(table.state.game, seed=seed)
    twin.state, twin.entries = table.state, list(table.entries)
    return twin


def line_ups(game, combat, crew_size, foes_size, seed=0):
    """Tables without end, cast at random, with a player in the crew where one can be."""
    chance, names = Random(seed), stock(game, combat)
    lone = cast_table(game, [None], [])
    hero = [None] if combat.fighter(lone.scene("gm"), lone.state.one(Character)) else []
    while True:
        crew = hero + chance.choices(names, k=crew_size - len(hero))
        yield cast_table(game, crew, chance.choices(names, k=foes_size))


def command(table, action, subject):
    values = {name: value for name, value in values_of(action).items() if value != ""}
    table.do("gm", action.command(), on=subject.id, **values)


def begin(table, first=CREW):
    scene = table.scene("gm")
    command(table, *lineup_of(scene).combat.begin(scene, first))


def play_on(table, combat):
    """One command: an NPC takes the suggestion, and a player does the same thing unaided."""
    scene = table.scene("gm")
    if decision := next((each for each in scene.all(Decision) if each.holds_turn), None):
        if (answer := combat.answer(scene, decision)) is not None:
            command(table, answer, decision)
        else:
            table.do("gm", "skip", on=decision.id)
        return
    who = whose_turn(scene)[0]
    if not (found := suggestion_for(scene, who)):
        table.do("gm", "end_turn", on=who.id)
    elif who.owner:
        command(table, *combat.step(scene, found[1].tactic, who, found[1].target))
    else:
        table.do("gm", "take_suggestion", on=who.id)


def fight_out(table, combat):
    """The names of those left standing, and the round of the last blow."""
    while find_lineup(scene := table.scene("gm")):
        rounds = scene.one(Fight).round
        play_on(table, combat)
    fighters = ((each, combat.fighter(scene, each)) for each in scene.all(Character))
    return {each.name for each, fighter in fighters if fighter and fighter.health > 0}, rounds
