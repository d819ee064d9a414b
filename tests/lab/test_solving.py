from collections import Counter
from fractions import Fraction

import pytest

from holotable.dice import enumeration
from holotable.errors import HolotableError
from holotable.lab import duels
from holotable.lab.arena import Arena
from holotable.lab.duels import Duel
from holotable.lab.forecasts import MOST_FIGHTS, final, refine
from holotable.lab.sampling import Sampler
from tests.lab.brawl import Brawl, Brawler, Scramble, first_mover_wins, lineup


def foresee(*sides, combat=None, fights=4000, seed=1):
    return final(refine(lineup(*sides, combat=combat), fights, seed))


def test_a_duel_of_one_blow_each_is_a_geometric_series():
    forecast = foresee([(1, Brawler(needs=4))], [(1, Brawler(needs=6))])
    first, second = Fraction(6, 7), Fraction(5, 7)
    assert forecast.exact
    assert (forecast.fights, forecast.margin) == (0, 0)
    assert forecast.wins[0] == pytest.approx((first + second) / 2, abs=1e-12)
    assert forecast.rounds == pytest.approx(12 / 7)
    assert [fate.down for fate in forecast.fighters] == pytest.approx(forecast.wins[::-1])


@pytest.mark.parametrize("fumbles", [False, True])
def test_an_exact_duel_agrees_with_recursion_on_fractions(fumbles):
    one, other = (9, Brawler(3, 4, fumbles=fumbles)), (12, Brawler(5, 6))
    leading = first_mover_wins(Brawl(), None, one, other)
    trailing = 1 - first_mover_wins(Brawl(), None, other, one)
    assert foresee([one], [other]).wins[0] == pytest.approx((leading + trailing) / 2, abs=1e-12)


def test_fighters_who_act_at_once_can_both_fall():
    forecast = foresee([(1, Brawler())], [(1, Brawler())], combat=Scramble())
    assert [*forecast.wins, forecast.draws] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("combat", [Brawl(), Scramble()], ids=["in turn", "at once"])
@pytest.mark.parametrize(
    "form", [Brawler(speed=3), Brawler(stuns=True), Brawler(fumbles=True, damage=3)]
)
def test_sampling_agrees_with_the_exact_duel_ending_by_ending(combat, form):
    arena = Arena(lineup([(3, form)], [(4, Brawler(3, 2, speed=2))], combat=combat))
    exact, sampled = Duel(arena).endings(), Sampler(arena, seed=3).endings(20_000)
    assert sum(exact.values()) == pytest.approx(1, abs=1e-12)
    assert sampled.keys() <= exact.keys()
    assert max(abs(sampled[each] / 20_000 - share) for each, share in exact.items()) < 0.008


def test_a_duel_under_way_keeps_its_order_and_who_has_acted():
    fresh = lineup([(1, Brawler(needs=1))], [(1, Brawler(needs=1))])
    crew, foe = fresh.entrants
    for done, wins in ((False, (1, 0)), (True, (0, 1))):
        entrants = (crew._replace(rank=(9,), done=done), foe._replace(rank=(2,)))
        under_way = fresh._replace(entrants=entrants)
        assert final(refine(under_way)).wins == wins
        [(standing, _)] = Sampler(arena := Arena(under_way), seed=1).endings(10)
        assert arena.sides_of(standing) == [wins.index(1)]


def test_a_duel_with_too_many_states_is_sampled_and_says_so(monkeypatch):
    sides = [(9, Brawler(stuns=True))], [(9, Brawler())]
    exact = foresee(*sides)
    monkeypatch.setattr(duels, "BUDGET", 100)
    sampled = foresee(*sides)
    assert exact.exact
    assert not sampled.exact
    assert sampled.method.startswith("An estimate from 4,000 fights, good to ±1.")
    assert sampled.wins == pytest.approx(exact.wins, abs=sampled.margin)


def test_a_blow_with_too_many_outcomes_is_estimated_and_says_so(monkeypatch):
    sides = [(9, Brawler(damage=6))], [(9, Brawler(needs=3, damage=6))]
    exact = foresee(*sides)
    monkeypatch.setattr(enumeration, "RULE_BUDGET", 60)
    rough = foresee(*sides)
    assert not rough.exact
    assert "Punch come from 5,000 tries" in rough.assumes[-1]
    assert rough.wins == pytest.approx(exact.wins, abs=0.04)


@pytest.mark.parametrize("sides", [2, 3])
def test_equal_sides_have_equal_chances_since_nobody_has_the_first_move(sides):
    forecast = foresee(*[[(1, Brawler(needs=2))] * 2] * sides, fights=9000)
    assert forecast.wins == pytest.approx([1 / sides] * sides, abs=0.02)


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize("stuns", [False, True])
def test_a_fight_that_nobody_can_win_is_a_stalemate(size, stuns):
    side = [(5, Brawler(damage=0, stuns=stuns))] * size
    forecast = foresee(side, side, fights=200)
    assert (forecast.wins, forecast.rounds, forecast.verdict) == ((0, 0), None, "stalemate")
    assert forecast.stalemates == pytest.approx(1)


def test_everyone_goes_for_the_foe_who_would_fall_soonest():
    forecast = foresee([(1, Brawler(needs=1, speed=1))], [(9, Brawler(1)), (1, Brawler(7))])
    assert [fate.down for fate in forecast.fighters] == [1, 0, 0.5]


def test_the_verdict_worsens_with_the_odds():
    crew = [(6, Brawler())] * 3
    verdicts = [foresee(crew, [(life, Brawler())] * 3).verdict for life in (1, 3, 5, 6, 9)]
    assert verdicts == ["trivial", "easy", "risky", "hard", "deadly"]


def test_a_seed_repeats_and_a_long_run_reports_as_it_goes():
    fight = lineup([(3, Brawler())] * 2, [(2, Brawler())] * 3)
    reports = list(refine(fight, 5001, seed=5))
    assert [each.fights for each in reports] == [2000, 4000, 5001]
    assert reports[0].margin > reports[-1].margin
    assert reports == list(refine(fight, 5001, seed=5)) != list(refine(fight, 5001, seed=6))


def test_a_long_fight_is_sampled_less_unless_a_number_is_asked_for(monkeypatch):
    monkeypatch.setattr(Sampler, "usual_turns", 1000)
    sides = [(1, Brawler())] * 2, [(1, Brawler())] * 2
    assert [foresee(*sides, fights=each).fights for each in (None, 6000)] == [2500, 6000]


def test_the_margin_covers_the_truth_about_19_times_in_20():
    side = [(1, Brawler())] * 2
    runs = (foresee(side, side, fights=100, seed=seed) for seed in range(200))
    assert Counter(abs(each.wins[0] - 0.5) <= each.margin for each in runs)[True] >= 184


@pytest.mark.parametrize("fights", [0, -1, MOST_FIGHTS + 1])
def test_an_absurd_number_of_fights_is_refused(fights):
    with pytest.raises(HolotableError, match="1 to 10,000,000 fights"):
        foresee([(1, Brawler())], [(1, Brawler())], fights=fights)
