"""Picking from a hack's lists, as characters and the ship both do."""

from collections.abc import Iterable, Iterator, Mapping

from holotable.engine.controls import Choice, Control, Picks, options
from holotable.engine.sheets import Row
from holotable.games.lasers_feelings.hack import PickList

Answers = dict[str, str | int | tuple[str, ...]]
Picked = dict[str, tuple[str, ...]]


def key(label: str) -> str:
    """The name of the control for a hack's list, field or counter."""
    name = "_".join(label.casefold().split())
    return f"{name}_" if name in _TAKEN else name


_TAKEN = {"name", "number", "extras", "key", "action", "on", "dice", "override", "revision"}


def list_controls(
    lists: Iterable[PickList], picked: Mapping[str, tuple[str, ...]]
) -> list[Control]:
    def control(choices: PickList) -> Control:
        name, entries = key(choices.name), options(choices.listings())
        now = picked.get(choices.name)
        if choices.pick == 1:
            first = now[0] if now else None
            return Choice(name, choices.name, entries, free=True, default=first, hint=choices.note)
        return Picks(
            name,
            choices.name,
            entries,
            free=True,
            least=choices.pick,
            most=choices.pick,
            default=now,
            hint=choices.note or f"Choose {choices.pick}.",
        )

    return [control(choices) for choices in lists]


def picked_from(lists: Iterable[PickList], answers: Answers) -> Picked:
    def picks(choices: PickList) -> tuple[str, ...]:
        answer = answers.get(key(choices.name), ())
        return answer if isinstance(answer, tuple) else (str(answer),)

    return {choices.name: picks(choices) for choices in lists}


def picked_rows(lists: Iterable[PickList], picked: Picked) -> Iterator[Row]:
    notes = {entry: note for choices in lists for entry, note in choices.notes.items()}
    for label, entries in picked.items():
        remarks = "; ".join(notes[entry] for entry in entries if entry in notes)
        yield Row(label, ", ".join(entries), remarks)
