from fractions import Fraction

import pytest

from holotable import HolotableError, odds
from holotable.dice import bars


def test_a_distribution_knows_its_middle_and_its_spread():
    found = odds("3d6")
    assert (found.mean, found.median, found.variance) == (Fraction(21, 2), 10, Fraction(35, 4))
    assert found.spread == pytest.approx(8.75**0.5)


def test_percentiles_run_from_the_lowest_total_to_the_highest():
    assert [odds("1d1000").percentile(each) for each in (0, 0.1, 25, 100)] == [1, 1, 250, 1000]
    with pytest.raises(HolotableError, match="0 to 100"):
        odds("1d6").percentile(101)


def test_at_least_and_at_most_take_any_total():
    found = odds("1d4*10")
    assert [found.at_least(total) for total in (0, 20, 21, 41)] == [1, 0.75, 0.5, 0]
    assert [found.at_most(total) for total in (9, 20, 29, 99)] == [0, 0.5, 0.5, 1]
    assert (found[15], 15 in found) == (0, False)


def test_an_endless_tail_counts_on_its_own_side():
    assert odds("1d6!").at_least(13) == odds("-1d6!").at_most(-13) == Fraction(1, 36)
    assert odds("1d6!").at_most(5) == odds("-1d6!").at_least(-5) == Fraction(5, 6)
    assert odds("1d6!").at_least(10_000) == odds("-1d6!").at_most(-10_000) == 0


def test_a_distribution_draws_as_bars_in_a_terminal_and_in_a_notebook():
    found = odds("2d2")
    assert str(found).splitlines() == [
        "2  25.00% " + "█" * 20,
        "3  50.00% " + "█" * 40,
        "4  25.00% " + "█" * 20,
    ]
    assert found._repr_html_().count("width:50.0%") == 2


def test_a_wide_distribution_is_drawn_in_bands():
    lines = str(odds("1d1000")).splitlines()
    assert len(lines) == bars.MOST_ROWS
    assert lines[0].split()[:4] == ["1", "to", "25", "2.50%"]


def test_a_slim_chance_is_not_shown_as_none_or_as_certain():
    slim = Fraction(1, 10**400)
    assert [bars.percent(each) for each in (0, slim, 1 - slim, 1)] == [
        "0.00%",
        "<0.01%",
        ">99.99%",
        "100.00%",
    ]
