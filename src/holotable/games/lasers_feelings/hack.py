"""The shape of the game's content, all of which a hack can replace."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from holotable.engine.content import Data, Listing, Name, Options, Rules

Few = Meta(max_length=20)


class DiceShape(Data, frozen=True):
    """The die, the range of characters' numbers, and how many dice everyone starts with."""

    sides: Annotated[int, Meta(ge=3, le=100)]
    lowest: int
    highest: int
    pool: Annotated[int, Meta(ge=1, le=20)]


class Help(Data, frozen=True):
    name: Name
    allowed: bool


class Insight(Data, frozen=True):
    name: Name
    questions: tuple[str, ...]


class Grades(Data, frozen=True):
    failure: Listing
    partial: Listing
    success: Listing
    critical: Listing


class PickList(Listing, frozen=True, kw_only=True):
    """A list that a character or the shared asset picks from, with notes on some entries."""

    entries: Annotated[tuple[Name, ...], Meta(max_length=200)]
    pick: Annotated[int, Meta(ge=1)] = 1
    notes: dict[str, str] = {}

    def listings(self) -> tuple[Listing, ...]:
        return tuple(Listing(name=each, note=self.notes.get(each, "")) for each in self.entries)


class Counter(Listing, frozen=True, kw_only=True):
    start: Annotated[int, Meta(ge=0, le=999)] = 0


class Asset(Data, frozen=True):
    """What the crew shares: a ship, a base, a band. With an empty `kind` there is none."""

    kind: str
    name: Name
    lists: Annotated[tuple[PickList, ...], Few]


class HackOptions(Options, frozen=True):
    exact_match: Annotated[
        Literal["reroll", "success"],
        Meta(
            title="A die on your number",
            description="Either way it earns a question. Later editions count it as a success.",
        ),
    ] = "reroll"


class Hack(Rules, frozen=True, kw_only=True):
    """`under` is the stat that passes below a character's number, and `over` the one above it."""

    options: HackOptions = HackOptions()
    under: Listing
    over: Listing
    dice: DiceShape
    bonuses: Annotated[tuple[Listing, ...], Few] = ()
    help: Help
    insight: Insight
    grades: Grades
    name_prompt: Name = "Name"
    lists: Annotated[tuple[PickList, ...], Few] = ()
    fields: Annotated[tuple[Listing, ...], Few] = ()
    kit: tuple[Listing, ...] = ()
    counters: Annotated[tuple[Counter, ...], Few] = ()
    asset: Asset

    @property
    def numbers(self) -> range:
        return range(self.dice.lowest, self.dice.highest + 1)

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.under.name.casefold() == self.over.name.casefold():
            yield f"[under] and [over] are both called “{self.over.name}”. Rename one."
        if not 1 < self.dice.lowest <= self.dice.highest < self.dice.sides:
            yield (
                f"[dice]: lowest and highest must run upwards, within 2 to {self.dice.sides - 1}, "
                "so that both stats can pass."
            )
        for choices in (*self.lists, *self.asset.lists):
            if choices.pick > len(set(choices.entries)):
                yield f"List “{choices.name}”: pick is {choices.pick}. Lower it, or add entries."

    def catalogue(self) -> dict[str, tuple[Listing, ...]]:
        lists = {each.name.lower(): each.listings() for each in (*self.lists, *self.asset.lists)}
        columns = {
            column.name.lower(): tuple(Listing(name=entry) for entry in column.entries)
            for generator in self.generators
            for column in generator.columns
        }
        others = {kind: each for kind, each in self.listings().items() if kind != "lists"}
        return {"stats": (self.under, self.over)} | lists | columns | others
