"""Fight forecasts, against plain scripts of the same fights on the d20 library.

Line-ups are drawn at random from each game's NPCs. A forecast's time is for 10,000 fights from
cold: it includes working out every blow's odds. The script is handed those odds' means for nothing,
so that it makes the same choices, and the two must agree on who wins. Ratios are of CPU time.

The GM's figure is the wall time from asking a real server to the last byte of the forecast.
"""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from math import sqrt
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import d20

from benchmarks.figures import Figure, milliseconds
from holotable.engine.game import find_game
from holotable.lab.forecasts import USUAL_FIGHTS, USUAL_MARGIN, final, refine
from holotable.lab.lineups import combats, fighters, stage
from holotable.lab.tactics import Tactician
from tests.servers import ServerProcess

SEED = 2027
LINE_UPS = 5
SCRIPTED_FIGHTS = 150


def lifepath_blow(strike, actor, target):
    if d20.roll(f"1d6+{strike.bonus}").total > target.stats[1] + 3:
        return strike.damage
    return 0


def guts_lasers_blow(strike, actor, target):
    roll = d20.roll(f"3d6+{strike.roll.net - target.guard}")
    if roll.total <= 13:
        return 0
    faces = sorted(die.number for die in d20.utils.leftmost(roll.expr).values)
    read = sum(faces[-strike.roll.skill :]) if strike.roll.skill else faces[0]
    return -(-max(0, read + strike.roll.edge - target.armour) // 3)


def lightspeed_blow(arm, actor, target):
    damage = 0
    for _ in range(int(arm.rof)):
        natural = d20.roll("3d6").total
        rolled = natural + (d20.roll("3d6").total if natural == 18 else 0)
        margin = rolled + arm.base - 2 * bool(arm.range) - target.guard.dv
        if margin > 0 and natural != 3:
            stopped = 0 if margin >= 10 else target.layers.armor
            if arm.harm.stunning:
                defense = target.layers.defense
                stopped = max(stopped, defense) if arm.harm.unarmed else stopped + defense
            damage += max(0, d20.roll(f"{int(arm.harm.dc)}d6").total - stopped)
    return damage


# For each game: a turn, a place in the order, and the NPCs whose abilities these scripts cover.
SCRIPTS = {
    "lifepath": (
        lifepath_blow,
        lambda form: (form.edge, d20.roll(f"1d6+{form.order_bonus}").total, form.stats[1]),
        lambda form: not (form.uses or form.opening or form.reflects),
    ),
    "guts-lasers": (guts_lasers_blow, lambda form: form.initiative, lambda form: True),
    "lightspeed": (
        lightspeed_blow,
        lambda form: (d20.roll(f"3d6+{form.combat}").total, form.combat),
        lambda form: (
            not (form.layers.screen or form.layers.suit_sdp or form.layers.unstoppable)
            and not form.cute_dv
            and all(arm.rof >= 1 and not (arm.needles or arm.steady) for arm in form.arms)
        ),
    ),
}


def scripted_fight(sides, forms, health, picks, blow, rank, lot):
    """Whether the first side wins, or None in a stalemate."""
    everyone = range(len(forms))
    order = sorted(everyone, key=lambda who: (rank(forms[who]), sides[who] == lot), reverse=True)
    for _ in range(1000):
        for who in order:
            foes = [foe for foe in everyone if sides[foe] != sides[who] and health[foe] > 0]
            if health[who] > 0:
                if not foes:
                    return sides[who] == 0
                foe = min(foes, key=lambda it: health[it] / (picks[who][it].promise or 1e-9))
                health[foe] -= blow(picks[who][foe].tactic, forms[who], forms[foe])
    return None


def cpu_seconds(work):
    start = process_time()
    result = work()
    return process_time() - start, result


def random_sides(names, chance, sizes=(4, 6)):
    while True:
        yield [", ".join(chance.choices(names, k=size)) for size in sizes]


def against_the_script(game_id) -> Iterator[Figure]:
    game, (blow, rank, covered) = find_game(game_id), SCRIPTS[game_id]
    alone = {name: stage(game, [name, name]) for name in fighters(game)}
    plain = [
        name
        for name, lineup in alone.items()
        if not lineup.combat.plays_out and covered(lineup.entrants[0].form)
    ]
    ratios, rates = [], []
    for sides in islice(random_sides(plain, Random(SEED)), LINE_UPS):
        lineup = stage(game, sides)
        ours, forecast = cpu_seconds(lambda lineup=lineup: final(refine(lineup, seed=1)))
        tactician, forms = Tactician(lineup.combat, lineup.rules), [e.form for e in lineup.entrants]
        numbers = list(map(tactician.number, forms))
        picks = [[tactician.pick(actor, target) for target in numbers] for actor in numbers]
        banners = [lineup.sides.index(each.side) for each in lineup.entrants]
        start, wins = process_time(), 0
        for fight in range(SCRIPTED_FIGHTS):
            health = [each.health for each in lineup.entrants]
            wins += bool(scripted_fight(banners, forms, health, picks, blow, rank, fight % 2))
        theirs = (process_time() - start) / SCRIPTED_FIGHTS
        share = forecast.wins[0]
        allowed = 0.02 + 4 * sqrt(share * (1 - share) / SCRIPTED_FIGHTS)
        assert abs(wins / SCRIPTED_FIGHTS - share) < allowed, (sides, wins, share)
        ratios.append(theirs * USUAL_FIGHTS / ours)
        rates.append(USUAL_FIGHTS / ours)
    note = f"median of {LINE_UPS}; worst {min(ratios):.0f}×; {median(rates):,.0f} fights a second"
    work = f"{game.book.title}, 4 against 6"
    yield Figure(work, median(ratios), "× d20", at_least=15, note=note)


def exact_duels() -> Iterator[Figure]:
    game = find_game("lightspeed")
    alone = (stage(game, [name, name]) for name in fighters(game))
    names = [each.entrants[0].character.name for each in alone if not each.combat.plays_out]
    times = []
    for sides in Random(SEED).sample(list(product(names, repeat=2)), 30):
        lineup = stage(game, sides)
        lineup = lineup._replace(entrants=tuple(e._replace(health=25) for e in lineup.entrants))
        seconds, forecast = cpu_seconds(lambda lineup=lineup: final(refine(lineup)))
        times.append((seconds * 1000, forecast.exact))
    exact = sorted(time for time, is_exact in times if is_exact)
    note = f"median of {len(exact)} exact in {len(times)} pairs; slowest {exact[-1]:.0f} ms"
    yield Figure("Exact duel, 25 Hits a side", median(exact), "ms", at_most=20, note=note)


def on_the_gms_screen() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        for nth, (title, game_id, names) in enumerate(_kinds_of_fight(played_out=False)):
            gm = server.open_table(game_id)
            sides = next(random_sides(names, Random(SEED)))
            for side, cast in zip(("Crew", "Foes"), sides, strict=True):
                for name in cast.split(", "):
                    gm.do("add_npcs", template=name, side=side)
            note = "starts the worker process too" if nth == 0 else ""
            wait = milliseconds(partial(_forecast, server, gm))
            yield Figure(f"GM’s forecast to ±1%, {title}", wait, "ms", at_most=1000, note=note)


def craft() -> Iterator[Figure]:
    """CPU time to a margin of ±1%, as on the GM's screen."""
    title, game_id, names = next(_kinds_of_fight(played_out=True))
    for sizes, line_ups in (((1, 1), 9), ((4, 6), 3)):
        times = []
        for sides in islice(random_sides(names, Random(SEED), sizes), line_ups):
            forecasts = refine(stage(find_game(game_id), sides), USUAL_FIGHTS, seed=1)
            sharp = (each for each in forecasts if each.margin <= USUAL_MARGIN)
            times.append(1000 * cpu_seconds(partial(next, sharp))[0])
        work = f"Forecast to ±1%, {title} craft, {sizes[0]} against {sizes[1]}"
        note = f"median of {line_ups}; slowest {max(times):,.0f} ms"
        yield Figure(work, median(times), "ms", at_most=1000, note=note)


def _kinds_of_fight(*, played_out):
    for game_id in ("guts-lasers", "gravity-sliders", "lifepath", "lightspeed"):
        game = find_game(game_id)
        kinds = {name: stage(game, [name, name]).combat for name in fighters(game)}
        for combat in combats(game):
            names = [name for name in kinds if kinds[name] is combat and "," not in name]
            if combat.plays_out == played_out:
                yield game.book.title, game_id, names


def _forecast(server, gm):
    reply = server.client(gm.token).get(f"/t/{gm.table}/forecast")
    assert json.loads(reply.text.splitlines()[-1]).get("done") == 1, reply.text[-300:]


def measure() -> Iterator[Figure]:
    for game_id in SCRIPTS:
        yield from against_the_script(game_id)
    yield from exact_duels()
    yield from on_the_gms_screen()
    yield from craft()
