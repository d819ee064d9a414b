"""The shape of the game's content, all of which a hack can replace."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from holotable.engine.content import Data, Listing, Name, Options, Rules

Few = Meta(max_length=20)


class DiceShape(Data, frozen=True):
    """The die, the range of characters' numbers, and how many dice everyone starts with."""

    sides: Annotated[int, Meta(ge=3, le=100, title="Sides on a die")]
    lowest: Annotated[int, Meta(title="Lowest number")]
    highest: Annotated[int, Meta(title="Highest number")]
    pool: Annotated[int, Meta(ge=1, le=20, title="Dice to start with")]


class Help(Data, frozen=True):
    name: Name
    allowed: bool


class Insight(Data, frozen=True):
    name: Name
    questions: Annotated[tuple[str, ...], Meta(title="Sample questions")]


class Grades(Data, frozen=True):
    failure: Listing
    partial: Listing
    success: Listing
    critical: Listing


class PickList(Listing, frozen=True, kw_only=True):
    """A list that a character or the shared asset picks from, with notes on some entries."""

    entries: Annotated[tuple[Name, ...], Meta(max_length=200)]
    pick: Annotated[int, Meta(ge=1, title="How many to pick")] = 1
    notes: Annotated[dict[str, str], Meta(title="Notes on entries")] = {}

    def listings(self) -> tuple[Listing, ...]:
        return tuple(Listing(name=each, note=self.notes.get(each, "")) for each in self.entries)


class Counter(Listing, frozen=True, kw_only=True):
    start: Annotated[int, Meta(ge=0, le=999)] = 0


class Asset(Data, frozen=True):
    """What the crew shares: a ship, a base, a band. With an empty `kind` there is none."""

    kind: Annotated[str, Meta(description="Such as Ship, Base or Band. Leave it empty for none.")]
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

    retitled_by = ("premise", "under", "over")

    options: HackOptions = HackOptions()
    under: Annotated[Listing, Meta(title="The stat that rolls under")]
    over: Annotated[Listing, Meta(title="The stat that rolls over")]
    dice: DiceShape
    bonuses: Annotated[tuple[Listing, ...], Few, Meta(title="Bonus dice")] = ()
    help: Annotated[Help, Meta(title="Helping")]
    insight: Annotated[Insight, Meta(title="Rolling your number exactly")]
    grades: Grades
    name_prompt: Annotated[Name, Meta(title="What a character’s name is called")] = "Name"
    lists: Annotated[tuple[PickList, ...], Few, Meta(title="Character lists")] = ()
    fields: Annotated[tuple[Listing, ...], Few, Meta(title="Free text on a sheet")] = ()
    kit: Annotated[tuple[Listing, ...], Meta(title="Starting kit")] = ()
    counters: Annotated[tuple[Counter, ...], Few, Meta(title="Counters on a sheet")] = ()
    asset: Annotated[Asset, Meta(title="What the crew shares")]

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
