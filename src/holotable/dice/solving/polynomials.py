"""Ways to reach each total, held as a polynomial: adding two rolls multiplies their polynomials."""

from collections.abc import Iterator, Mapping, Sequence
from math import gcd

from holotable.dice.limits import Budget, product_steps

Ways = Mapping[int, int]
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


def unpack(packed: int, width: int, lowest: int, stride: int = 1) -> dict[int, int]:
    """Read the polynomial that an integer holds with `width` bytes for each coefficient."""
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    slots = [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
    totals = range(lowest, lowest + stride * len(slots), stride)
    return {total: ways for total, ways in zip(totals, slots, strict=True) if ways}


def convolve(left: Ways, right: Ways, budget: Budget) -> dict[int, int]:
    """The ways to reach each sum of two rolls, in order.

    Unless the totals are far apart, each side is packed into one huge integer, so that Python's
    own multiplication does all the work.
    """
    spans = [(min(ways), max(ways)) for ways in (left, right)]
    stride = gcd(*[t - spans[0][0] for t in left], *[t - spans[1][0] for t in right]) or 1
    width = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1
    slots = [(high - low) // stride + 1 for low, high in spans]
    pairs = len(left) * len(right)
    if pairs < 4 * sum(slots):
        budget.spend(pairs * (3 + product_steps(4 * width, 4 * width)))
        return dict(sorted(times(left, right).items()))
    budget.spend(5 * sum(slots) + product_steps(8 * width * slots[0], 8 * width * slots[1]))
    packed = 1
    for ways, (low, high) in zip((left, right), spans, strict=True):
        cells = [ways.get(t, 0).to_bytes(width, "little") for t in range(low, high + 1, stride)]
        packed *= int.from_bytes(b"".join(cells), "little")
    return unpack(packed, width, spans[0][0] + spans[1][0], stride)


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
    lowest, highest = min(ways), max(ways)
    length, bits = count * (highest - lowest) + 1, count * sum(ways.values()).bit_length()
    if length * bits < _SMALL:
        width = bits // 8 + 1
        one = sum([each << 8 * width * (total - lowest) for total, each in ways.items()])
        return unpack(one**count, width, count * lowest)
    series = expand(factored(ways, count), ways[lowest] ** count, length, bits, budget)
    return {total: each for total, each in enumerate(series, count * lowest) if each}
