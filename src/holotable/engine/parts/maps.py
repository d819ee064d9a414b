"""An optional hex map. A figure's token is just its `at`, so a hidden one has none to leak."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import CREW, Character, Figure
from holotable.engine.content import Rules
from holotable.engine.controls import Control, Number
from holotable.engine.game import Part
from holotable.engine.hexes import MOST_COLUMNS, Hex
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import Piece, Refused, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Diagram, Row, Section, Sheet
from holotable.engine.state import Scene

METRES_A_HEX = 2


class Token(Struct, frozen=True):
    id: str
    name: str
    at: Hex
    side: str
    shape: str
    down: bool
    hidden: bool
    up: bool


class Board(Diagram, frozen=True):
    width: int
    height: int
    tokens: tuple[Token, ...]

    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(token.name, token.at.name, lit=token.up) for token in self.tokens)


class HexMap(Piece, frozen=True, kw_only=True):
    id: str = "map"
    width: int
    height: int

    public = True

    def holds(self, place: Hex) -> bool:
        return 0 <= place.column < self.width and 0 <= place.row < self.height

    def board(self, scene: Scene[Any]) -> Board:
        up = fight.up(scene) if (fight := scene.one(Fight)) else []
        tokens = (
            Token(
                id=figure.id,
                name=figure.name,
                at=at,
                side=figure.side,
                shape=figure.shape,
                down=figure.down,
                hidden=figure.known_to is not None,
                up=figure.id in up,
            )
            for figure in scene.all(Figure)
            if (at := Hex.named(figure.at))
        )
        return Board(self.width, self.height, tuple(tokens))

    def reachable(self, scene: Scene[Any], figure: Figure, metres: int) -> dict[str, int]:
        """The hexes that a figure can walk to, with the metres to each. The hidden block none."""
        if (start := Hex.named(figure.at)) is None:
            return {}
        taken = {Hex.named(each.at) for each in scene.all(Figure) if each.known_to is None}
        reach = start.reach(metres // METRES_A_HEX, lambda at: self.holds(at) and at not in taken)
        return {at.name: steps * METRES_A_HEX for at, steps in reach.items()}


def metres_between(one: Figure, other: Figure) -> int | None:
    """The distance on the map, if both have tokens."""
    here, there = Hex.named(one.at), Hex.named(other.at)
    return here.distance(there) * METRES_A_HEX if here and there else None


class HexPick(Control, frozen=True):
    """A hex, by name. With `reachable`, those are lit and any other breaks the rule."""

    board: Board
    reachable: tuple[str, ...] | None = None

    def read(self, given: object) -> str:
        at = Hex.named(str(given))
        if at is None or at.column >= self.board.width or at.row >= self.board.height:
            last = Hex(self.board.width - 1, self.board.height - 1).name
            raise Refused(self._fault(f"name a hex from A1 to {last}."))
        return at.name

    def guess(self, usual: object, *, boldly: bool) -> object:
        return self.default or None

    def breaches(self, value: str) -> Iterator[str]:
        if self.reachable is not None and value not in self.reachable:
            yield self._fault(f"{value} is out of reach.")

    def lacks(self, value: object) -> str:
        return "" if value else f"{self.label}: choose a hex."


class OpenMap(Action[Seat], frozen=True):
    width: int = 20
    height: int = 11

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer | None:
        controls = (
            Number("width", "Hexes across", 4, MOST_COLUMNS),
            Number("height", "Hexes down", 4, MOST_COLUMNS),
        )
        hint = f"Each hex is {METRES_A_HEX} m. The sides start at opposite ends."
        return None if scene.one(HexMap) else Offer("Lay out a map", controls, hint, group="Fight")

    def play(self, play: Play[Rules], seat: Seat) -> None:
        play.put(HexMap(width=self.width, height=self.height))
        play.tell(f"A map is laid out, {self.width * METRES_A_HEX} m across.", style="step")


class PlaceToken(Action[Character], frozen=True):
    at: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], who: Character) -> Offer | None:
        if (ground := scene.one(HexMap)) is None:
            return None
        pick = HexPick("at", "Hex", ground.board(scene), default=who.at)
        return Offer("Place on the map", (pick,), group="GM")

    def play(self, play: Play[Rules], who: Character) -> None:
        play.change(who, at=self.at)
        play.tell(f"{who.name} is at {self.at}.", style="step")


class ClearMap(Action[HexMap], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], ground: HexMap) -> Offer:
        return Offer("Put the map away")

    def play(self, play: Play[Rules], ground: HexMap) -> None:
        play.remove(ground)
        for figure in play.all(Figure):
            play.change(figure, at="")
        play.tell("The map is put away.", style="step")


def deploy(play: Play[Any]) -> None:
    """Give each newcomer a token: the crew on the left, scenery between, the rest on the right."""
    if (ground := play.one(HexMap)) is None:
        return
    hexes = [Hex(column, row) for column in range(ground.width) for row in range(ground.height)]
    for figure in play.all(Figure):
        if figure.at or figure.shape not in ("person", "scenery"):
            continue
        column = 2 if figure.side == CREW else ground.width - 3
        home = Hex(ground.width // 2 if figure.shape == "scenery" else column, ground.height // 2)
        # A token that stepped around a hidden one would give it away.
        seen = (each for each in play.all(Figure) if each.known_to in (None, figure.known_to))
        taken = {each.at for each in seen}
        if free := [at for at in hexes if at.name not in taken]:
            play.change(figure, at=min(free, key=home.distance).name)


def map_sheet(scene: Scene[Rules], ground: HexMap) -> Sheet:
    return Sheet("Map", f"{METRES_A_HEX} m hexes", (Section("", (ground.board(scene),)),))


MAP = Part(
    pieces=(HexMap,),
    actions=(OpenMap, PlaceToken, ClearMap),
    sheets={HexMap: map_sheet},
    upkeep=(deploy,),
)
