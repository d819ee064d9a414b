"""Which fields name other entries, as a foe's `gear` does. The game's own content shows which."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from holotable.engine.packs.files import is_entries
from holotable.engine.pieces import Pack

Route = tuple[str, ...]
"""The keys that lead to a field, such as ("foes", "gear")."""

References = Mapping[Route, frozenset[str]]
"""For each field that names entries, the lists that they come from."""


def find_references(content: Pack) -> References:
    lists = {
        kind: {entry["name"] for entry in entries}
        for kind, entries in content.items()
        if is_entries(entries)
    }
    names = {""}.union(*lists.values())
    used: defaultdict[Route, set[str]] = defaultdict(set)

    def note(route: Route, word: str) -> str:
        used[route].add(word)
        return word

    _reworded(content, (), note)
    return {
        route: frozenset(_fewest(lists, words - {""}))
        for route, words in used.items()
        if route[-1] != "name" and words <= names
    }


def _fewest(lists: Mapping[str, set[str]], words: set[str]) -> Iterator[str]:
    """Enough lists to hold the words, leaving out any that merely happens to share a name."""
    while words:
        _, _, best = max((len(names & words), -len(names), kind) for kind, names in lists.items())
        words = words - lists[best]
        yield best


def names_for(content: Pack, references: References, route: Route) -> list[str]:
    """All that a field could name."""
    kinds = sorted(references.get(route, ()))
    return list(dict.fromkeys(entry["name"] for kind in kinds for entry in content.get(kind, ())))


def respelt(content: Pack, references: References) -> Pack:
    """With each reference spelt as the entry that it names, whatever its letter case."""
    spellings = {
        route: {name.casefold(): name for name in names_for(content, references, route)}
        for route in references
    }
    result: Pack = _reworded(
        content, (), lambda route, word: spellings.get(route, {}).get(word.casefold(), word)
    )
    return result


def _reworded(value: Any, route: Route, reword: Callable[[Route, str], str]) -> Any:
    """Pass every word through `reword`. A table's keys count as words of that table."""
    if isinstance(value, str):
        return reword(route, value)
    if isinstance(value, list):
        return [_reworded(item, route, reword) for item in value]
    if isinstance(value, dict):
        keyed = bool(route) and "name" not in value
        return {
            reword(route, key) if keyed else key: _reworded(item, (*route, key), reword)
            for key, item in value.items()
        }
    return value
