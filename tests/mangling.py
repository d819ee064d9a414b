"""Seeded damage to JSON values, for fuzzing whatever reads them."""

ODD_VALUES = [
    *(None, True, 0, -1, 7, 2**63, -(10**40), 1.5, 1e308),
    *("", " ", "gm", "tv", "table", "#2.0", "\x00", "²", "İ", "{}", "%s", "x" * 3000, "9" * 5000),
    *([], [None], [[]], [1, "a"], [2**70], {}, {"": {}}, {"piece": "Seat"}, {"title": 3}),
]


def mangled(value, chance):
    """A copy in which one part, at any depth, is dropped or swapped for something odd."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if chance.random() < 0.15:
        del copy[key]
    else:
        copy[key] = mangled(copy[key], chance)
    return copy
