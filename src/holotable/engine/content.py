"""The shape of a game's content: named listings, random tables, options and credit."""

from collections.abc import Iterable, Iterator
from string import Template
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta, Struct, structs

from holotable.engine.names import folded
from holotable.engine.pieces import Refused
from holotable.errors import unknown

L = TypeVar("L", bound="Listing")

Name = Annotated[str, Meta(min_length=1, max_length=120)]


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Anything read from a content file, where a misspelt field is an error."""


class Listing(Data, frozen=True, kw_only=True):
    """An entry in one of a game's lists. A pack replaces an entry by giving its name."""

    name: Name
    note: str = ""
    prompted: Annotated[bool, Meta(title="The GM’s call")] = False
    source: str = ""


def listed(listings: Iterable[L], name: str) -> L | None:
    wanted = folded(name)
    return next((each for each in listings if folded(each.name) == wanted), None)


def look_up(listings: Iterable[L], name: str, kind: str = "entry") -> L:
    listings = tuple(listings)
    if (found := listed(listings, name)) is None:
        raise Refused(unknown(kind, name, (each.name for each in listings)))
    return found


def dangling(
    entry: Listing, kind: str, names: Iterable[str], known: Iterable[Listing]
) -> Iterator[str]:
    """A problem for each name that an entry refers to and that is not among those `known`."""
    known = tuple(known)
    for name in names:
        if listed(known, name) is None:
            yield f"“{entry.name}”: {unknown(kind, name, (each.name for each in known))}"


def altered(copy: Listing, known: Iterable[Listing]) -> Iterator[str]:
    """A problem if a character's own copy of an entry works unlike the one among those `known`."""
    if (entry := listed(known, copy.name)) is None:
        yield f"{copy.name} is not in these rules. Add the pack that has it."
    elif structs.replace(copy, name=entry.name, note=entry.note, source=entry.source) != entry:
        yield f"This {copy.name} has other numbers than the one in these rules."


class Topic(Listing, frozen=True, kw_only=True):
    """A paragraph of help or reference."""

    group: str = ""


class Column(Data, frozen=True):
    name: Name
    entries: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=1000)]


class Sentence(Template):
    """A generator's template, in which `${Threat}` stands for that column's entry."""

    braceidpattern = r"[^{}]+"


class Generator(Listing, frozen=True, kw_only=True):
    """A random table: one die for each column."""

    columns: Annotated[tuple[Column, ...], Meta(min_length=1, max_length=20)]
    template: Annotated[str, Meta(description="A sentence, with ${Name} for each column.")] = ""

    def sentence(self, picks: Iterable[str]) -> str:
        entries = {column.name: pick for column, pick in zip(self.columns, picks, strict=True)}
        if self.template:
            return Sentence(self.template).safe_substitute(entries)
        return " · ".join(entries.values())

    def problems(self) -> Iterator[str]:
        names = [column.name for column in self.columns]
        if len(set(names)) < len(names):
            yield f"Generator “{self.name}”: two columns share a name. Rename one."
        for name in Sentence(self.template).get_identifiers():
            if name not in names:
                yield f"Generator “{self.name}”, template: {unknown('column', name, names)}"


class Opening(Data, frozen=True):
    """A first scene for someone trying the game, with hints that teach the table."""

    title: Name = "The story begins"
    scene: str = ""
    foes: tuple[Name, ...] = ()
    hints: tuple[str, ...] = ()


class Options(Data, frozen=True):
    """A game's switches and tunable numbers.

    Each is a bool, a `Literal` of words or a bounded int, with a `Meta` title and description.
    """


class Credit(Data, frozen=True):
    """Whose a book or a pack is."""

    title: Name
    author: str = "not stated"
    licence: str = "not stated"
    source: str = ""

    def __str__(self) -> str:
        return (
            f"{self.title}. Author: {self.author}. Licence: {self.licence}. {self.source}".strip()
        )


class Rules(Data, frozen=True, kw_only=True):
    """All of a game's content, with a table's packs and options laid over it.

    The title and credit are the book's, or those of a hack: a pack that sets anything in
    `retitled_by`. `credits` holds the book's and then every pack's.
    """

    retitled_by: ClassVar[tuple[str, ...]] = ("premise",)

    title: Name
    author: str = "not stated"
    licence: str = "not stated"
    source: Annotated[str, Meta(description="Where it comes from, or what it is based on.")] = ""
    credits: tuple[Credit, ...] = ()
    tagline: Annotated[str, Meta(description="The game in one line.")] = ""
    premise: Annotated[str, Meta(description="The set-up, as read out to new players.")] = ""
    gm_title: Annotated[Name, Meta(title="What the GM is called")] = "GM"
    names: Annotated[tuple[Name, ...], Meta(title="Sample names")] = ()
    options: Options = Options()
    opening: Opening = Opening()
    how_to_play: tuple[Topic, ...] = ()
    principles: Annotated[tuple[Topic, ...], Meta(title="Principles and extra rules")] = ()
    reference: tuple[Topic, ...] = ()
    generators: Annotated[tuple[Generator, ...], Meta(title="Random tables")] = ()

    def problems(self) -> Iterator[str]:
        """Faults that no single field shows, such as a name that nothing lists."""
        for generator in self.generators:
            yield from generator.problems()

    def listings(self) -> dict[str, tuple[Listing, ...]]:
        """Every list of named entries, by kind."""
        return {
            kind: value
            for kind, value in structs.asdict(self).items()
            if isinstance(value, tuple) and value and isinstance(value[0], Listing)
        }

    def catalogue(self) -> dict[str, tuple[Listing, ...]]:
        """The content as a reader would look for it, where that differs from how it is kept."""
        return self.listings()
