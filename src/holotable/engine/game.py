"""A game is content plus parts, and is found through the `holotable.games` entry point."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib import metadata, resources
from typing import TYPE_CHECKING, Any, Generic

from holotable.engine.packs import R, Shelf, read_pack
from holotable.engine.pieces import Pack, Piece
from holotable.errors import HolotableError, unknown

if TYPE_CHECKING:
    from holotable.engine.actions import AnyAction
    from holotable.engine.changes import Kinds
    from holotable.engine.characters import Character
    from holotable.engine.checks import Check
    from holotable.engine.combat import Combat
    from holotable.engine.parts.building import Build
    from holotable.engine.play import Play
    from holotable.engine.sheets import Sheet
    from holotable.engine.state import Scene


@dataclass(frozen=True)
class Part:
    """A slice of a game that stands by itself, such as chat, turn order or a shop.

    `sheets` draw pieces and `panels` draw whatever else a seat should have in view. `upkeep` runs
    after every action that changes a piece. `foes` gives the ready-made NPCs.
    """

    pieces: Sequence[type[Piece]] = ()
    actions: Sequence[type[AnyAction]] = ()
    sheets: Mapping[type[Piece], Callable[[Scene[Any], Any], Sheet]] = field(default_factory=dict)
    panels: Sequence[Callable[[Scene[Any]], Sheet | None]] = ()
    upkeep: Sequence[Callable[[Play[Any]], None]] = ()
    foes: Callable[[Any], Sequence[Character]] = lambda rules: ()
    combat: Combat[Any, Any] | None = None


@dataclass(frozen=True, eq=False)
class Game(Generic[R]):
    """`package` holds a `content` folder of TOML files, which together fill a `shape`."""

    id: str
    package: str
    shape: type[R]
    accent: str
    check: type[Check]
    builder: type[Build]
    parts: Sequence[Part]

    def including(self, *parts: Part) -> Game[R]:
        return replace(self, parts=(*self.parts, *parts))

    @cached_property
    def shelf(self) -> Shelf[R]:
        files = sorted((resources.files(self.package) / "content").iterdir(), key=str)
        content = [read_pack(file.read_bytes()) for file in files if file.name.endswith(".toml")]
        return Shelf(self.id, self.shape, content)

    @cached_property
    def book(self) -> R:
        """The rules as printed."""
        return self.shelf.build()

    def rules(self, packs: Sequence[Pack] = (), options: Mapping[str, object] | None = None) -> R:
        return self.shelf.build(packs, options) if packs or options else self.book

    @cached_property
    def kinds(self) -> Kinds:
        kinds = (kind for part in self.parts for kind in part.pieces)
        return {str(kind.__struct_config__.tag): kind for kind in kinds}

    @cached_property
    def actions(self) -> Mapping[str, type[AnyAction]]:
        """By command, in the order declared. A later part's replaces an earlier one's."""
        actions = [self.builder, *(action for part in self.parts for action in part.actions)]
        latest = {action.command(): action for action in actions}
        return {action.command(): action for action in actions if action in latest.values()}

    def foes(self, rules: R) -> list[Character]:
        return [foe for part in self.parts for foe in part.foes(rules)]

    def sheet(self, scene: Scene[R], piece: Piece) -> Sheet | None:
        draw = next(filter(None, map(self._sheets.get, type(piece).__mro__)), None)
        return draw(scene, piece) if draw else None

    @cached_property
    def _sheets(self) -> dict[type, Callable[[Scene[Any], Any], Sheet]]:
        return {kind: draw for part in self.parts for kind, draw in part.sheets.items()}

    def keep_up(self, play: Play[R]) -> None:
        for part in self.parts:
            for upkeep in part.upkeep:
                upkeep(play)


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {point.name: point for point in metadata.entry_points(group="holotable.games")}


def game_ids() -> list[str]:
    return list(_entry_points())


def find_game(game_id: str) -> Game[Any]:
    if (point := _entry_points().get(game_id.casefold().replace("_", "-"))) is None:
        raise HolotableError(unknown("game", game_id, game_ids()))
    game: Game[Any] = point.load()
    return game
