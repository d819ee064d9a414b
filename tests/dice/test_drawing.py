from bisect import bisect
from collections import Counter
from random import Random

from holotable.dice import chances
from holotable.dice.drawing import Rehearsed, lots


def crit(dice):
    first = dice.total(2, 3)
    return first + max(dice.faces(2, 4)) if first > 4 else first


def test_lots_give_each_result_just_its_share_of_the_line():
    odds = chances(crit)
    results, bounds = lots(odds)
    points = ((n + 0.5) / odds.denominator for n in range(odds.denominator))
    assert Counter(results[bisect(bounds, point)] for point in points) == odds.weights


def test_a_rehearsed_rule_has_its_own_odds_and_is_played_once_for_each_fall():
    plays, chance = [], Random(1).random
    rehearsed = Rehearsed(lambda dice: plays.append(1) or crit(dice))
    drawn = Counter(rehearsed.draw(chance) for _ in range(20_000))
    assert max(abs(drawn[each] / 20_000 - share) for each, share in chances(crit).items()) < 0.01
    assert len(plays) == 3 + 2 * 16


def test_what_is_remembered_never_alters_a_draw():
    kept, one, other = Rehearsed(crit), Random(2).random, Random(2).random
    assert all(kept.draw(one) == Rehearsed(crit).draw(other) for _ in range(300))
