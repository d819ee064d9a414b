"""Rolling against d20, and exact odds against icepool and dyce, as ratios within one run.

Expressions are generated from a seed, at three sizes for each kind, and a figure is the worst of
its three ratios. Every odds call is a first call, in a child process forked for it alone. The
child first warms the interpreter on dice of other sizes, which leaves no cache holding part of the
answer. The time is CPU time, best of up to three children, and includes parsing (for holotable)
and reading one probability. Exploding peers go to the least depth that leaves out under 1e-9 for
one die. dyce sits out keeping from large pools, which it lists roll by roll. holotable rolls with
the operating system's randomness, d20 with Python's generator.

The smallest pools can miss their targets: reading the text and making one Fraction take several
microseconds however little there is to count, which is more than a tenth of a peer's whole time.
"""

import gc
import math
import multiprocessing
import sys
import warnings
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from time import process_time
from typing import NamedTuple

import d20
import dyce
import icepool

import holotable
from benchmarks.figures import Figure

SEED = 2027
SIDES = (4, 6, 8, 10, 12, 20)
SIZES = ((2, 4), (6, 12), (20, 40))


class Case(NamedTuple):
    text: str
    by_icepool: Callable[[], icepool.Die]
    by_dyce: Callable[[], dyce.H] | None = None


def measure() -> Iterator[Figure]:
    warnings.simplefilter("ignore")  # dyce calls half of itself experimental.
    yield from _rolling(Random(SEED))
    yield from _odds(Random(SEED))


def _rolling(random: Random) -> Iterator[Figure]:
    def term() -> str:
        count, sides = random.randint(1, 12), random.choice((4, 6, 8, 10, 12, 20, 100))
        modifier = random.choice(("", "", "", f"kh{random.randint(1, count)}", "ro1"))
        return f"{count}d{sides}{modifier}"

    def expression(number: int) -> str:
        return "+".join([term() for _ in range(random.choice((1, 1, 2, 3)))]) + f"+{number}"

    works = [
        ("Roll 3d6+11 again and again", 8, lambda: ["3d6+11"] * 2000),
        ("Roll 20 mixed texts again and again", 8, lambda: [expression(n) for n in range(20)] * 50),
        ("Roll simple text never seen", 10, lambda: [f"3d6+{next(fresh)}" for _ in range(1000)]),
        ("Roll mixed text never seen", 10, lambda: [expression(next(fresh)) for _ in range(500)]),
    ]
    fresh = iter(range(10**6))
    for work, target, make_texts in works:
        rounds = [make_texts() for _ in range(5)]
        times = [(_rolls(holotable.roll, texts), _rolls(d20.roll, texts)) for texts in rounds]
        ours, theirs = map(min, zip(*times, strict=True))
        yield Figure(work, theirs / ours, "× d20", at_least=target, note=f"{ours * 1e6:.1f} µs")


def _rolls(roll: Callable[[str], holotable.Roll], texts: list[str]) -> float:
    start = process_time()
    for text in texts:
        roll(text).total  # noqa: B018 - d20 adds up the total only when it is read.
    return (process_time() - start) / len(texts)


def _cases(count: int, sides: int, random: Random) -> dict[str, Case]:
    keep, face, other = random.randint(1, count - 1), random.randint(2, sides - 1), sides + 2
    depth, dice = math.ceil(9 / math.log10(sides)), f"{count}d{sides}"
    d, h, p = icepool.d, dyce.H, dyce.P
    return {
        "sums": Case(
            f"{dice}+{face}", lambda: count @ d(sides) + face, lambda: count @ h(sides) + face
        ),
        "mixed dice": Case(
            f"{dice}+{keep}d{other}",
            lambda: count @ d(sides) + keep @ d(other),
            lambda: count @ h(sides) + keep @ h(other),
        ),
        "keep": Case(
            f"{dice}kh{keep}",
            lambda: d(sides).highest(count, keep),
            (lambda: (count @ p(sides)).at(slice(-keep, None))) if count < 8 else None,
        ),
        "drop both ends": Case(
            f"{count + 1}d{sides}dl1dh1",
            lambda: d(sides).pool(count + 1)[1:-1].sum(),
            (lambda: ((count + 1) @ p(sides)).at(slice(1, -1))) if count < 8 else None,
        ),
        "counts": Case(
            f"{dice}cs>={face}",
            lambda: count @ (d(sides) >= face),
            lambda: count @ h(sides).ge(face),
        ),
        "rerolls": Case(
            f"{dice}ro<{face}",
            lambda: count @ d(sides).reroll(range(1, face), depth=1),
            lambda: count @ dyce.expand(lambda r: r.h if r.outcome < face else r.outcome, h(sides)),
        ),
        "reroll and keep": Case(
            f"{dice}ro1kh{keep}", lambda: d(sides).reroll([1], depth=1).highest(count, keep)
        ),
        "exploding": Case(
            f"{count // 2}d{sides}!",
            lambda: (count // 2) @ d(sides).explode(depth=depth),
            lambda: (count // 2) @ dyce.explode_n(h(sides), n=depth),
        ),
    }


def _odds(random: Random) -> Iterator[Figure]:
    sized = [_cases(random.randint(*size), random.choice(SIDES), random) for size in SIZES]
    # No measured die has an odd number of sides, so these leave nothing of use in a cache.
    practice = [_cases(count, sides, random) for count, sides in ((2, 3), (3, 5), (4, 3))]
    for kind in sized[0]:
        warm_up = [cases[kind] for cases in practice]
        ratios = {cases[kind].text: _ratios(cases[kind], warm_up) for cases in sized}
        for peer, (unit, target) in enumerate((("× icepool", 10), ("× the better peer", 2))):
            each = {text: both[peer] for text, both in ratios.items()}
            note = ", ".join(f"{text} {ratio:,.1f}×" for text, ratio in each.items())
            yield Figure(f"Odds: {kind}", min(each.values()), unit, at_least=target, note=note)
    for target, kind, case in [
        (200, "sums", Case("100d6", lambda: 100 @ icepool.d6)),
        (200, "keep", Case("100d20kh50", lambda: icepool.d20.highest(100, 50))),
        (1000, "sums", Case("1000d6", lambda: 1000 @ icepool.d6)),
    ]:
        ratio, _ = _ratios(case, [cases[kind] for cases in practice])
        yield Figure(f"Odds of {case.text}", ratio, "× icepool", at_least=target)


def _ratios(case: Case, warm_up: list[Case]) -> tuple[float, float]:
    """How many times as long icepool takes, and the quicker of the two peers."""
    total = holotable.odds(f"({case.text})").median

    def by_dyce(case: Case) -> Fraction:
        found = case.by_dyce()
        return Fraction(found.get(total, 0), found.total)

    ours, chance = _first_call(lambda case: holotable.odds(case.text)[total], case, warm_up)
    peers = [_first_call(lambda case: case.by_icepool().probability(total), case, warm_up)]
    if case.by_dyce:
        peers.append(_first_call(by_dyce, case, warm_up))
    if any(abs(chance - theirs) > 1e-8 for _, theirs in peers):
        raise AssertionError(f"The peers disagree with holotable on {case.text}.")
    return peers[0][0] / ours, min(peers)[0] / ours


def _first_call(
    work: Callable[[Case], Fraction], case: Case, warm_up: list[Case]
) -> tuple[float, Fraction]:
    forking = multiprocessing.get_context("fork")
    results = forking.SimpleQueue()

    def child() -> None:
        gc.freeze()
        sys.setrecursionlimit(10_000)  # icepool recurses once for each die.
        for each in [*warm_up * 4, case]:
            start = process_time()
            chance = work(each)
            seconds = process_time() - start
        results.put((seconds, chance))

    runs: list[tuple[float, Fraction]] = []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < 0.3:
        process = forking.Process(target=child)
        process.start()
        process.join()
        if process.exitcode:
            raise RuntimeError("A timed call failed.")
        runs.append(results.get())
    return min(runs)
