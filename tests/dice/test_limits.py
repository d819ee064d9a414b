import subprocess
import sys
from fractions import Fraction

import pytest

from holotable import HolotableError, odds, roll


@pytest.mark.parametrize("work", [roll, odds])
@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("1+" * 499 + "11", "1+" * 500 + "1", "1,000 characters"),
        ("10000d1", "10001d1", "10,000 dice"),
        ("5000d1+5000d1", "5000d1+5001d1", "10,000 dice"),
        ("1d1000000", "1d1000001", "1,000,000 sides"),
        ("(" * 50 + "1d6" + ")" * 50, "(" * 51 + "1d6" + ")" * 51, "50 levels"),
    ],
    ids=["characters", "dice", "dice in all", "sides", "brackets"],
)
def test_each_limit_holds_from_both_sides(work, within, past, limit):
    work(within)
    with pytest.raises(HolotableError, match=limit):
        work(past)


@pytest.mark.parametrize("modifier", ["!", "r6", "ro6"])
def test_explosions_and_rerolls_count_towards_the_limit(modifier):
    assert len(roll(f"9999d6{modifier}", [6] + [1] * 9999).faces) == 10_000
    with pytest.raises(HolotableError, match="10,000 dice"):
        roll(f"10000d6{modifier}", [6] + [1] * 10_000)


@pytest.mark.parametrize(
    ("text", "total", "chance"),
    [
        ("1000d6", 1001, Fraction(1000, 6**1000)),
        ("1000d4cs>=3", 1, Fraction(1000, 2**1000)),
        ("100d20kh50", 50, Fraction(1, 20**100)),
        ("100d6!", 100, Fraction(1, 6**100)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_work_budget_covers_large_pools(text, total, chance):
    assert odds(text)[total] == chance


def test_the_largest_roll_has_a_breakdown():
    rolled = roll("5000d1000000ro<500000cs>1", [1] * 5000 + [1_000_000] * 5000)
    assert (rolled.breakdown.count("rerolled"), rolled.breakdown.count("hit")) == (5000, 5000)


HUGE = [
    "10000d1000000",
    "(10000d10000)d6",
    "(" * 400 + "1" + ")" * 400,
    "10000d6",
    "10000d1000000kh5000",
    "10000d6kh9000!",
    "1d1000000!>1",
    "1d1000000*1d1000000",
    "(1d1000)d(1d1000)",
    "5000d10cs>=8",
    "(4d20)d100!<3",
    "+".join(["1d1000000"] * 90),
]
CAPPED = """
import resource, sys
import holotable

resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for text in sys.argv[1:]:
    try:
        holotable.odds(text)
    except holotable.HolotableError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_huge_odds_are_refused_within_a_gibibyte():
    run = subprocess.run([sys.executable, "-c", CAPPED, *HUGE], capture_output=True, text=True)
    assert (run.stdout.split(), run.stderr) == (["refused"] * len(HUGE), "")
