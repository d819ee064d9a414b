"""A tactical display: craft, and the range and arcs between pairs of them. It has no grid."""

from typing import Literal

from msgspec import Struct

from holotable.engine.sheets import Diagram, Row

Arc = Literal["forward", "right", "left", "rear"]
Outline = Literal["fighter", "dart", "ship", "saucer", "walker", "car"]


class Gauge(Struct, frozen=True):
    """Such as shields or hull. `reading` is `left` as the game writes it."""

    label: str
    left: int
    full: int
    reading: str


class Contact(Struct, frozen=True):
    """One craft. It has no gauges for a seat that may not know its numbers."""

    id: str
    name: str
    side: str
    outline: Outline
    caption: str = ""
    gauges: tuple[Gauge, ...] = ()
    states: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    shielded: bool = False
    up: bool = False
    down: bool = False
    hidden: bool = False


class Link(Struct, frozen=True):
    """`target` lies in the `arc` of `source`, which lies in the target's `counter_arc`.

    `distance` only orders the links from near (0) to far (1); `range` and `real_range` are read
    out. One that is `aimed` is a craft and its chosen target. `edge` names the source's advantage.
    """

    source: str
    target: str
    distance: float
    range: str
    real_range: str = ""
    arc: Arc = "forward"
    counter_arc: Arc = "forward"
    aimed: bool = True
    edge: str = ""


class Flyer(Struct, frozen=True):
    """A missile or a beam between two contacts. `progress` runs from 0 to 1."""

    kind: Literal["missile", "beam", "lock"]
    source: str
    target: str
    label: str
    progress: float = 1


class Tactical(Diagram, frozen=True):
    contacts: tuple[Contact, ...]
    links: tuple[Link, ...] = ()
    flyers: tuple[Flyer, ...] = ()

    def rows(self) -> tuple[Row, ...]:
        return (*self.range_rows(), *map(_status, self.contacts))

    def range_rows(self) -> tuple[Row, ...]:
        """Ranges and whatever is in flight, with the pairs that matter first."""
        names = {contact.id: contact.name for contact in self.contacts}
        links = (
            Row(
                f"{names[link.source]} {'→' if link.aimed else 'and'} {names[link.target]}",
                " · ".join(filter(None, (link.range, link.real_range))),
                " · ".join(filter(None, (link.edge, f"{link.arc} arc", f"its {link.counter_arc}"))),
                lit=bool(link.edge),
            )
            for link in sorted(self.links, key=lambda link: not link.aimed)
        )
        flyers = (
            Row(f"{names[flyer.source]} → {names[flyer.target]}", flyer.label, lit=True)
            for flyer in self.flyers
        )
        return (*flyers, *links)


def _status(contact: Contact) -> Row:
    readings = " · ".join(f"{gauge.label} {gauge.reading}" for gauge in contact.gauges)
    note = ", ".join((*contact.states, *contact.faults))
    return Row(contact.name, readings, note, lit=contact.up)
