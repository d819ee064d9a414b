"""Filling a struct from loose values, through controls that may depend on one another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from holotable.engine.controls import Control
from holotable.engine.pieces import Refused
from holotable.errors import unknown

S = TypeVar("S", bound=Struct)

Values = Mapping[str, object]

# A weapon decides the settings, which decide the targets: no form needs more rounds than this.
_DEEPEST_DEPENDENCE = 6


@dataclass
class Filled(Generic[S]):
    """A struct with the controls that it was read through, and what they could not read."""

    draft: S
    controls: Sequence[Control] = ()
    values: dict[str, object] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)

    def breaches(self) -> Iterator[tuple[str, str]]:
        """Each rule that is broken, with the name of the control that breaks it."""
        for control in self.controls:
            if (value := self.values[control.name]) is not None:
                yield from ((control.name, breach) for breach in control.breaches(value))

    def complete(self, given: Values) -> S:
        """The struct, unless something given was unreadable or something needed was not given."""
        for fault in self.faults.values():
            raise Refused(fault)
        for name, value in given.items():
            idle = value is None or value == getattr(self.draft, name, None)
            if name.casefold() in self.values or idle:
                continue
            if name.casefold() in self.draft.__struct_fields__:
                raise Refused(
                    f"“{name}” does not go with the rest, or is for the GM. Leave it out."
                )
            raise Refused(unknown("key", name, self.values))
        for control in self.controls:
            if lack := control.lacks(self.values[control.name]):
                raise Refused(lack)
        return self.draft


def fill(
    shape: type[S],
    controls_of: Callable[[S], Sequence[Control]],
    given: Values,
    *,
    boldly: bool = False,
) -> Filled[S]:
    """Read `given` into a `shape`, asking each draft for its controls until nothing changes.

    Every field of the shape has a default. Controls that are not fields go into one named `extras`.
    """
    given = {name.casefold(): value for name, value in given.items() if value is not None}
    blank = shape()
    filled = Filled(blank)
    for _ in range(_DEEPEST_DEPENDENCE):
        earlier, filled = filled, Filled(filled.draft, controls_of(filled.draft))
        for control in filled.controls:
            if control.name in given:
                try:
                    filled.values[control.name] = control.read(given[control.name])
                    continue
                except Refused as fault:
                    filled.faults[control.name] = str(fault)
            usual = getattr(blank, control.name, None)
            filled.values[control.name] = control.guess(usual, boldly=boldly)
        if filled.values == earlier.values:
            break
        filled.draft = built(shape, filled.values)
    return filled


def values_of(draft: Struct) -> dict[str, object]:
    """The values that would fill a struct like this one."""
    values = msgspec.structs.asdict(draft)
    extras = values.pop("extras", {})
    return {**values, **extras}


def built(shape: type[S], values: Values) -> S:
    names = shape.__struct_fields__
    known = {name: value for name, value in values.items() if value is not None}
    fields = {name: value for name, value in known.items() if name in names}
    if "extras" in names:
        fields["extras"] = {name: value for name, value in known.items() if name not in names}
    return msgspec.convert(fields, shape)
