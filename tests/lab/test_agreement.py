"""Every kind of fight in every game: what the lab foretells is what the table does."""

from itertools import islice
from math import sqrt
from statistics import fmean

import pytest

from holotable.dice import RandomDice
from holotable.engine.characters import CREW, FOES, Character
from holotable.engine.decisions import Decision
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import GM
from holotable.engine.play import Play
from holotable.lab.forecasts import final, refine
from holotable.lab.lineups import lineup_of
from holotable.lab.suggestions import answer, take_turn, whose_turn
from holotable.lab.tactics import Tactician
from tests.lab.brawl import whole_turn
from tests.lab.real_fights import KINDS_OF_FIGHT, begin, fight_out, fork, line_ups

FIGHTS = 60
ERRORS_ALLOWED = 3


def disagreements(table, combat, fights):
    """How far real fights fall from the forecast, in standard errors, by what is measured."""
    forecast = final(refine(lineup_of(table.scene("gm")), 20 * fights, seed=1))
    played = []
    for seed in range(fights):
        begin(twin := fork(table, seed), (CREW, FOES)[seed % 2])
        played.append(fight_out(twin, combat))
    spread = sum(share * (n - forecast.rounds) ** 2 for n, share in enumerate(forecast.lengths, 1))
    gaps = {"rounds": (fmean(rounds for _, rounds in played) - forecast.rounds, spread)}
    crew = {fate.name for fate in forecast.fighters if fate.side == 0}
    won = fmean(bool(standing) and standing <= crew for standing, _ in played)
    gaps["wins"] = won - forecast.wins[0], forecast.wins[0] * forecast.wins[1]
    for fate in forecast.fighters:
        down = fmean(fate.name not in standing for standing, _ in played)
        gaps[fate.name] = down - fate.down, fate.down * (1 - fate.down)
    return {what: abs(gap) / sqrt((var + 0.01) / fights) for what, (gap, var) in gaps.items()}


def close_and_short(tables):
    """The first line-up that tells much for few commands."""
    for table in tables:
        forecast = final(refine(lineup_of(table.scene("gm")), 20, seed=1))
        if min(forecast.wins) >= 0.15 and not forecast.stalemates and forecast.rounds < 9:
            return table
    raise AssertionError("No line-up is close and short.")


@pytest.mark.parametrize("kind", KINDS_OF_FIGHT)
def test_a_forecast_agrees_with_fights_played_through_real_commands(kind):
    game, combat = KINDS_OF_FIGHT[kind]
    table = close_and_short(islice(line_ups(game, combat, 2, 2), 200))
    errors = disagreements(table, combat, FIGHTS // 2 if combat.plays_out else FIGHTS)
    assert max(errors.values()) < ERRORS_ALLOWED, errors


@pytest.mark.parametrize(
    "kind", [kind for kind, (_, combat) in KINDS_OF_FIGHT.items() if not combat.plays_out]
)
def test_on_the_same_dice_a_real_turn_does_what_the_blow_that_stands_for_it_does(kind):
    game, combat = KINDS_OF_FIGHT[kind]
    hurt = 0
    for nth, table in enumerate(islice(line_ups(game, combat, 1, 1), 8)):
        begin(table, (CREW, FOES)[nth % 2])
        state, scene = table.state, table.scene("gm")
        who = whose_turn(scene)[0]
        actor, target = sorted(lineup_of(scene).entrants, key=lambda each: each.character != who)
        tactician, forms = Tactician(combat, state.rules), (actor.form, target.form)
        tactic = tactician.pick(*map(tactician.number, forms)).tactic
        for seed in range(12):
            blow = whole_turn(RandomDice(seed), combat, state.rules, tactic, *forms)
            play = Play(state, state.rules, GM, RandomDice(seed))
            real_turn(play, combat, who)
            left = combat.fighter(play, play.need(Character, target.character.id)).health
            assert max(0, left) == max(0, target.health - blow.damage), (who.name, tactic, seed)
            hurt += blow.damage > 0
    assert hurt >= 10


def real_turn(play, combat, who):
    while who.id in (each.id for each in whose_turn(play)) and play.one(Fight).round == 1:
        take_turn(play, who)
        while decision := next((each for each in play.all(Decision) if each.holds_turn), None):
            answer(play, combat, decision)
