"""The error that every layer raises for bad input, and the hint that goes with a misspelt name."""

from collections.abc import Iterable


class HolotableError(Exception):
    """Bad input. The message names the cause and the fix, and is fit to show to a user."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no `kind` called `name`, and offer the nearest of those `known`."""
    from difflib import get_close_matches  # Slow to import, and only mistakes need it.

    name = name[:60]
    spelling = {each.casefold(): each for each in known}
    problem = f"There is no {kind} called “{name}”."
    if nearest := get_close_matches(name.casefold(), spelling, n=1, cutoff=0.55):
        return f"{problem} Did you mean “{spelling[nearest[0]]}”?"
    if not spelling:
        return problem
    names = list(spelling.values())
    return f"{problem} Choose from: {', '.join(names[:12])}{', …' if len(names) > 12 else '.'}"
