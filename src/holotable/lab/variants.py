"""A variant is a game with some of its options changed. It is saved, and played, as a pack."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from msgspec.structs import asdict

from holotable.engine.content import Options, Rules
from holotable.engine.controls import Control
from holotable.engine.forms import Values
from holotable.engine.game import Game
from holotable.engine.options import option_controls, option_text
from holotable.engine.packs import FORMAT
from holotable.engine.packs.files import write_pack
from holotable.engine.pieces import Pack, Refused
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene
from holotable.errors import HolotableError

LONGEST_TITLE = 60


class Difference(NamedTuple):
    label: str
    printed: str
    now: str


class Variant(NamedTuple):
    """`options` holds only what differs from the book."""

    game: Game[Any]
    title: str
    options: dict[str, object]

    @classmethod
    def read(cls, game: Game[Any], title: str, given: Values) -> tuple[Self, dict[str, str]]:
        """A variant with every value that can be read, and by name, the fault in each other."""
        options, faults = {}, {}
        for control in option_controls(game.book.options):
            try:
                value = control.read(given.get(control.name, control.default))
            except Refused as fault:
                faults[control.name] = str(fault)
            else:
                if value != control.default:
                    options[control.name] = value
        title = " ".join(title.split())[:LONGEST_TITLE] or f"{game.book.title}, varied"
        try:
            game.rules(options=options)
        except HolotableError as fault:  # Each value is sound, but they do not go together.
            return cls(game, title, {}), faults | dict.fromkeys(options, str(fault))
        return cls(game, title, options), faults

    @property
    def pack(self) -> Pack:
        return {
            "format": FORMAT,
            "game": self.game.id,
            "title": self.title,
            "options": self.options,
        }

    def value_of(self, option: Control) -> object:
        return self.options.get(option.name, option.default)

    def rules(self) -> Rules:
        rules: Rules = self.game.rules(options=self.options)
        return rules

    def to_toml(self) -> str:
        return write_pack(self.pack)


def differences(printed: Options, now: Options) -> Iterator[Difference]:
    values = asdict(now)
    for control in option_controls(printed):
        if (value := values[control.name]) != control.default:
            yield Difference(control.label, option_text(control.default), option_text(value))


def variant(scene: Scene[Rules]) -> Sheet | None:
    """Tells everyone at a table how it departs from the book."""
    book: Rules = scene.game.book
    changed = differences(book.options, scene.rules.options)
    if not (rows := tuple(Row(label, now, f"usually {was}") for label, was, now in changed)):
        return None
    packs = scene.rules.credits[1:]
    title = packs[-1].title if packs else "This table’s rules"
    return Sheet(title, f"What differs from {book.title}", (Section("", rows),))
