"""Comet Couriers: a whole holotable game in one file and one page of content."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character
from holotable.engine.checks import Check, Result
from holotable.engine.content import Listing, Rules, listed
from holotable.engine.controls import Choice, Control, Number, options
from holotable.engine.game import Game, Part
from holotable.engine.parts import BASICS
from holotable.engine.parts.building import Build
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.sheets import Glance, Section, Sheet, Stat, Track
from holotable.engine.state import Scene

MOST_BURN = 3


class Ship(Listing, frozen=True, kw_only=True):
    handling: int
    fuel: Annotated[int, Meta(ge=0)]


class Book(Rules, frozen=True, kw_only=True):
    target: int
    ships: Annotated[tuple[Ship, ...], Meta(min_length=1)]


def gets_through(dice: Dice, book: Book, bonus: int) -> bool:
    return dice.total(2, 6) + bonus >= book.target


class Leg(Check, frozen=True):
    bonus: int = 0

    def controls(self, book: Book) -> Sequence[Control]:
        return [Number("bonus", "Handling and fuel", 0, 20)]

    def roll(self, dice: Dice, book: Book) -> Result:
        return Result("success" if gets_through(dice, book, self.bonus) else "failure")


class Courier(Character, frozen=True, kw_only=True):
    ship: Ship
    fuel: Annotated[int, Meta(ge=0)]

    def glance(self) -> Glance:
        return Glance(f"{self.ship.name} pilot", (Track("Fuel", self.fuel, self.ship.fuel),))


class NewCourier(Build, frozen=True):
    ship: str = ""

    def controls(self, book: Book) -> Sequence[Control]:
        return [Choice("ship", "Ship", options(book.ships))]

    def at_random(self, dice: Dice, book: Book) -> Self:
        return replace(self, ship=self.ship or dice.pick(book.ships).name)

    def character(self, book: Book) -> Courier:
        ship = listed(book.ships, self.ship) or book.ships[0]
        return Courier(name=self.name, ship=ship, fuel=ship.fuel)


class Fly(Action[Courier], frozen=True):
    burn: int = 0

    rolls = True

    def offer(self, scene: Scene[Book], courier: Courier) -> Offer:
        burn = Number("burn", "Fuel to burn", 0, min(courier.fuel, MOST_BURN))
        return Offer("Fly a leg", [burn], primary=True)

    def preview(self, scene: Scene[Book], courier: Courier) -> Preview:
        odds = chances(gets_through, scene.rules, courier.ship.handling + self.burn)
        return Preview((Bar.either(odds[True], "Through", "Trouble"),))

    def play(self, play: Play[Book], courier: Courier) -> None:
        through = gets_through(play.dice, play.rules, courier.ship.handling + self.burn)
        play.change(courier, fuel=courier.fuel - self.burn)
        play.tell(
            f"{courier.name} flies a leg, burning {self.burn} fuel",
            dice=play.thrown(),
            verdict="Through" if through else "Trouble",
            tone="good" if through else "bad",
        )


def courier_sheet(scene: Scene[Book], courier: Courier) -> Sheet:
    glance = courier.glance()
    handling = Stat("Handling", courier.ship.handling, courier.ship.note, Fly.tap())
    return Sheet(courier.name, glance.subtitle, (Section("", (handling, *glance.tracks)),))


COURIERS = Part(pieces=(Courier,), actions=(Fly,), sheets={Courier: courier_sheet})

GAME = Game(
    id="comet-couriers",
    package=__name__,
    shape=Book,
    accent="#7fe0d0",
    check=Leg,
    builder=NewCourier,
    parts=(COURIERS, *BASICS),
)
