"""The words of solo play, which are holotable's own and belong to no rulebook."""

from functools import cache
from importlib import resources

import msgspec

from holotable.dice import Dice
from holotable.engine.content import Data, Generator, Listing

CREDIT = "holotable’s addition, not part of the game"


class Likelihood(Listing, frozen=True, kw_only=True):
    """The answer is yes on this many faces of a d10."""

    tenths: int


class Lore(Data, frozen=True):
    hints: tuple[str, ...]
    likelihoods: tuple[Likelihood, ...]
    twist: Generator
    prompts: tuple[Generator, ...]
    secrets: tuple[Generator, ...]


@cache
def lore() -> Lore:
    return msgspec.toml.decode(
        resources.files(__package__).joinpath("lore.toml").read_bytes(), type=Lore
    )


def draw(dice: Dice, table: Generator) -> str:
    return table.sentence(dice.pick(column.entries, column.name) for column in table.columns)
