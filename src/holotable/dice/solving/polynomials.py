"""Ways to reach each total, held as a polynomial: adding two rolls multiplies their polynomials."""

import struct
from collections.abc import Iterator, Sequence
from itertools import compress

from holotable.dice.limits import Budget, product_steps

Ways = dict[int, int]
"""The ways to reach each total, which is the coefficient of each power of x."""

_ONE_LESS_X: Ways = {0: 1, 1: -1}
_SMALL = 10_000  # Bits in a whole result, below which packing it beats setting up a recurrence.


def plus(left: Ways, right: Ways, scale: int = 1) -> dict[int, int]:
    """`left + scale × right`."""
    both = dict(left)
    for total, ways in right.items():
        both[total] = both.get(total, 0) + scale * ways
    return {total: ways for total, ways in both.items() if ways}


def times(left: Ways, right: Ways) -> dict[int, int]:
    """The product of two polynomials with few terms, of any sign."""
    product: dict[int, int] = {}
    for shift, scale in right.items():
        for total, ways in left.items():
            product[total + shift] = product.get(total + shift, 0) + ways * scale
    return {total: ways for total, ways in product.items() if ways}


def slot_width(most_ways: int) -> int:
    """The bytes for each coefficient of a packed polynomial. `struct` is quickest with eight."""
    return max(8, most_ways.bit_length() // 8 + 1)


def pack(ways: Ways, totals: range, width: int) -> int:
    """A polynomial as one huge integer, so that Python's own arithmetic can work on it."""
    slots = [ways.get(total, 0) for total in totals]
    if width == 8:
        return int.from_bytes(struct.pack(f"<{len(slots)}Q", *slots), "little")
    return int.from_bytes(b"".join([slot.to_bytes(width, "little") for slot in slots]), "little")


def unpack(packed: int, totals: range, width: int) -> dict[int, int]:
    """The polynomial that an integer holds."""
    data = packed.to_bytes(width * len(totals), "little")
    slots: Sequence[int]
    if width == 8:
        slots = struct.unpack(f"<{len(totals)}Q", data)
    else:
        slots = [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]
    return dict(compress(zip(totals, slots, strict=True), slots))


def ends(ways: Ways) -> tuple[int, int]:
    """The lowest and highest of totals that are in order."""
    return next(iter(ways)), next(reversed(ways))


def convolve(left: Ways, right: Ways, budget: Budget) -> Ways:
    """The ways to reach each sum of two rolls: one packed product, unless totals are far apart."""
    (low, high), (other_low, other_high) = ends(left), ends(right)
    width = slot_width(sum(left.values()) * sum(right.values()))
    slots, pairs = high - low + other_high - other_low + 1, len(left) * len(right)
    if pairs <= 2 * slots:
        budget.spend(pairs * (4 + product_steps(4 * width, 4 * width)))
        return dict(sorted(times(left, right).items()))
    bits = 8 * width
    budget.spend(4 * slots + product_steps(bits * (high - low), bits * (other_high - other_low)))
    packed = pack(left, range(low, high + 1), width)
    packed *= pack(right, range(other_low, other_high + 1), width)
    return unpack(packed, range(low + other_low, high + other_high + 1), width)


def expand(
    factors: Sequence[tuple[Ways, int]], first: int, length: int, bits: int, budget: Budget
) -> Iterator[int]:
    """The coefficients of P = Π fⁿ, for any whole powers n, scaled to start with `first`.

    P′/P = Σ n·f′/f, so Q·xP′ = R·P for two polynomials with few terms. That gives each coefficient
    from a few earlier ones, however large the powers. Each f has a constant term, and the scale
    must make the first `length` coefficients whole numbers of about `bits` bits.
    """
    q: Ways = {0: 1}
    r: Ways = {}
    for factor, exponent in factors:
        budget.spend(6 * len(factor) * (len(q) + len(r)))
        slope = {total: exponent * total * ways for total, ways in factor.items() if total}
        q, r = times(q, factor), plus(times(r, factor), times(q, slope))
    taps = [
        (-back, r.get(back, 0) + back * q.get(back, 0), q.get(back, 0))
        for back in q.keys() | r.keys()
        if 0 < back < length
    ]
    budget.spend(length * (2 + len(taps)) * (1 + bits / 1500))
    found = [0] * -min([back for back, _, _ in taps], default=0) + [first]
    yield first
    for k in range(1, length):
        total = 0
        for back, fixed, growing in taps:
            total += (fixed - k * growing) * found[back]
        found.append(total // (k * q[0]))
        yield found[-1]


def factored(ways: Ways, exponent: int) -> list[tuple[Ways, int]]:
    """A power of a polynomial, less its lowest total, as factors that have few terms.

    Multiplying by 1 − x cancels each run of equal weights, so a die of any size needs only a few.
    """
    lowest = min(ways)
    ways = {total - lowest: each for total, each in ways.items()}
    edges = times(ways, _ONE_LESS_X)
    if len(edges) + 2 < len(ways):
        return [(edges, exponent), (_ONE_LESS_X, -exponent)]
    return [(ways, exponent)]


def power(ways: Ways, count: int, budget: Budget) -> Ways:
    """The ways to reach each sum of `count` like rolls, in order."""
    if count == 1:
        return ways
    (lowest, highest), out_of = ends(ways), sum(ways.values())
    length, bits = count * (highest - lowest) + 1, count * out_of.bit_length()
    if length * (bits + 64) < _SMALL:
        width = slot_width(out_of**count)
        packed = pack(ways, range(lowest, highest + 1), width) ** count
        return unpack(packed, range(count * lowest, count * highest + 1), width)
    series = expand(factored(ways, count), ways[lowest] ** count, length, bits, budget)
    return {total: each for total, each in enumerate(series, count * lowest) if each}
