"""The crew's one shared ship, or whatever a hack has in its place (LF-14)."""

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import LONGEST_NAME, Text
from holotable.engine.game import Part
from holotable.engine.parts.building import needs_character
from holotable.engine.pieces import Piece, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Section, Sheet
from holotable.engine.state import Scene
from holotable.games.lasers_feelings.hack import Hack
from holotable.games.lasers_feelings.lists import (
    Answers,
    Picked,
    list_controls,
    picked_from,
    picked_rows,
)


class Ship(Piece, frozen=True, kw_only=True):
    id: str = "ship"
    name: str
    picked: Picked = {}
    locked: bool = False

    public = True

    @property
    def title(self) -> str:
        return self.name


class FitShip(Action[Seat], frozen=True):
    name: str = ""
    extras: Answers = {}

    def offer(self, scene: Scene[Hack], seat: Seat) -> Offer | None:
        asset = scene.rules.asset
        if not asset.kind:
            return None
        kind, ship = asset.kind.lower(), scene.one(Ship) or Ship(name=asset.name)
        name = Text("name", "Name", LONGEST_NAME, required=True, default=ship.name)
        locked = ship.locked and not seat.is_gm
        return Offer(
            f"{'Change' if ship.id in scene.pieces else 'Choose'} the {kind}",
            (*list_controls(asset.lists, ship.picked), name),
            hint=f"The whole crew shares one {kind}, so talk it over.",
            barred=f"The GM has locked the {kind}. Ask them to unlock it." if locked else "",
            group="Table",
            primary=not (ship.id in scene.pieces or scene.setup.solo or needs_character(scene)),
        )

    def play(self, play: Play[Hack], seat: Seat) -> None:
        picked = picked_from(play.rules.asset.lists, self.extras)
        ship = play.one(Ship) or play.put(Ship(name=self.name))
        play.change(ship, name=self.name, picked=picked)
        choices = "".join(f" {label}: {', '.join(entries)}." for label, entries in picked.items())
        play.tell(f"The crew’s {play.rules.asset.kind.lower()} is {self.name}.{choices}")


class LockShip(Action[Ship], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Hack], ship: Ship) -> Offer:
        return Offer("Unlock" if ship.locked else "Lock these choices")

    def play(self, play: Play[Hack], ship: Ship) -> None:
        play.change(ship, locked=not ship.locked)
        play.tell(
            f"{ship.name} is {'open to changes' if ship.locked else 'settled'}.", style="step"
        )


def ship_sheet(scene: Scene[Hack], ship: Ship) -> Sheet:
    asset = scene.rules.asset
    return Sheet(
        ship.name, asset.kind, (Section("", tuple(picked_rows(asset.lists, ship.picked))),)
    )


SHIP = Part(pieces=(Ship,), actions=(FitShip, LockShip), sheets={Ship: ship_sheet})
