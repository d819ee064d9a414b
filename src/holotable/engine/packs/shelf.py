"""A game's printed content, and the rules that it makes with packs laid over it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

import msgspec
from msgspec import inspect

from holotable.engine.content import Credit, Rules
from holotable.engine.packs.files import FORMAT, UNTITLED, header
from holotable.engine.packs.layering import cleared, laid_over
from holotable.engine.packs.references import References, find_references, respelt
from holotable.engine.packs.shapes import Field, Shape, shape_of
from holotable.engine.packs.tidying import MOST_FAULTS, TEXT, Faults, find_missing, key_of, tidy
from holotable.engine.pieces import Pack, Refused

R = TypeVar("R", bound=Rules)

HEADER = {
    "format": Field(
        Shape("value", (inspect.IntType(ge=1),)), "Format", "The file format’s version."
    ),
    "game": Field(TEXT, "Game", "The id of the game that this pack is for."),
    "replaces": Field(
        Shape("list", item=TEXT), "Replaces", "Lists that start empty, rather than being added to."
    ),
}
CREDIT = Credit.__struct_fields__


class FaultyPack(Refused):
    """Every problem that could be found, each with its place and its fix."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = list(dict.fromkeys(problems))[:MOST_FAULTS]
        count = len(self.problems)
        how_many = f"at least {count}" if count == MOST_FAULTS else count
        heading = [f"This pack has {how_many} problems:"] if count > 1 else []
        super().__init__("\n".join([*heading, *self.problems]))


@dataclass(frozen=True, eq=False)
class Shelf(Generic[R]):
    """`files` are the game's own content, which together fill its `rules` struct."""

    game_id: str
    rules: type[R]
    files: Sequence[Pack]

    @property
    def shape(self) -> Shape:
        return shape_of(self.rules)

    @cached_property
    def printed(self) -> Pack:
        content: Pack = {}
        for file in self.files:
            content = laid_over(content, file, (), Faults())
        return content | {"credits": [_credit(content)]}

    @cached_property
    def references(self) -> References:
        return find_references({k: v for k, v in self.printed.items() if k != "credits"})

    def build(self, packs: Sequence[Pack] = (), options: Mapping[str, object] | None = None) -> R:
        """The rules with each pack laid over those before it, and a table's options over all."""
        faults = Faults()
        content = self._stacked(packs, faults)
        content = laid_over(content, {"options": dict(options or {})}, (), faults)
        try:
            rules = msgspec.convert(content, self.rules)
        except msgspec.ValidationError as error:
            raise FaultyPack(list(faults) or [f"This pack cannot be used: {error}."]) from None
        if problems := [*faults, *islice(rules.problems(), MOST_FAULTS)]:
            raise FaultyPack(problems)
        return rules

    def content(self, packs: Sequence[Pack]) -> Pack:
        """The same as plain data, as an editor wants it. The packs must be sound."""
        return self._stacked(packs, Faults())

    def tidied(self, pack: Pack) -> Pack:
        """A pack as a table keeps it: titled, marked with its game and spelt as the game does.

        One with faults comes back as it was, for `build` to report.
        """
        faults = Faults()
        tidied = self._tidied(pack, faults)
        return pack if list(faults) else tidied

    def is_hack(self, pack: Pack) -> bool:
        """Whether a tidied pack makes a game of its own, which then goes by the pack's title."""
        return any(key in pack for key in self.rules.retitled_by)

    def _tidied(self, pack: Pack, faults: Faults) -> Pack:
        self._check_header(pack)
        tidied = tidy(pack, Shape("table", fields=HEADER | self.shape.fields), (), faults) or {}
        return {"format": FORMAT, "game": "", "title": UNTITLED, **tidied} | {"game": self.game_id}

    def _check_header(self, pack: Pack) -> None:
        version, game = header(pack, "format"), header(pack, "game")
        if str(version).isdecimal() and int(str(version)[:9]) > FORMAT:
            raise Refused(
                f"This pack is in format {version!s:.9}, and this holotable reads format {FORMAT}. "
                "Update holotable."
            )
        if game and key_of(str(game)) != key_of(self.game_id):
            raise Refused(
                f"This pack is for {game!s:.60}, not {self.game_id}. Use it with that game."
            )

    def _stacked(self, packs: Sequence[Pack], faults: Faults) -> Pack:
        content = self.printed
        for pack in (self._tidied(each, faults) for each in packs):
            own = {key: pack[key] for key in pack if key not in HEADER and key not in CREDIT}
            content = cleared(content, pack.get("replaces", ()), self.shape, faults)
            content = laid_over(content, own, (), faults)
            content["credits"] = [*content["credits"], _credit(pack)]
            if self.is_hack(pack):
                content |= _credit(pack)
                if pack["title"] == UNTITLED:
                    faults.add(("title",), 'a hack needs one. Add a line such as title = "…".')
        if not packs:
            return content
        find_missing(content, self.shape, (), faults)
        return respelt(content, self.references)


def _credit(pack: Pack) -> Pack:
    """A pack's own credit. It never inherits the book's."""
    return msgspec.structs.asdict(Credit(**{key: pack[key] for key in CREDIT if pack.get(key)}))
