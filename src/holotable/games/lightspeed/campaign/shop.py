"""Buying, handing over and repairing gear."""

from collections.abc import Mapping

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import LONGEST_NAME, Choice, Number, Option, Points, Text, options
from holotable.engine.game import Part
from holotable.engine.pieces import Refused
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import others
from holotable.games.lightspeed.people import Person

ALLOWANCE = 5_000


def shop(book: Book, budget: int, step: str = "") -> Points:
    rule = "A Ranger cannot spend more than their allowance and cash."
    return Points("gear", "Shop", book.stock, budget, "credits", rule=rule, step=step)


def price_of(book: Book, order: Mapping[str, int]) -> int:
    return sum((book.gear_named[name].price or 0) * count for name, count in order.items())


def _itemised(order: Mapping[str, int]) -> str:
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in order.items())


class Buy(Action[Person], frozen=True):
    """The allowance is spent first, since it is good for nothing else (LS-20)."""

    gear: dict[str, int] = {}

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not person.owner:
            return None
        funds = person.allowance + max(person.cash, 0)
        return Offer("Buy gear", (shop(scene.rules, funds),), group="Gear")

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        return Preview(notes=(f"That leaves {_funds(self._paid(scene.rules, person))}.",))

    def play(self, play: Play[Book], person: Person) -> None:
        if not self.gear:
            raise Refused("Choose something to buy.")
        person = self._paid(play.rules, person)
        for name, count in self.gear.items():
            person = person.with_gear(name, count)
        play.put(person)
        bill = f"{_itemised(self.gear)} for {price_of(play.rules, self.gear):,} credits"
        play.tell(f"{person.name} buys {bill}, leaving {_funds(person)}.")

    def _paid(self, book: Book, person: Person) -> Person:
        price = price_of(book, self.gear)
        covered = min(price, person.allowance)
        cash = person.cash - (price - covered)
        return replace(person, allowance=person.allowance - covered, cash=cash)


def _funds(person: Person) -> str:
    return f"{person.allowance:,} of allowance and {person.cash:,} in cash"


class Issue(Action[Person], frozen=True):
    """Requisitions, loot, and whatever has no price."""

    item: str = ""
    count: int = 1

    gm_only = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer:
        controls = (
            Choice("item", "What", scene.rules.gear_options),
            Number("count", "How many", 1, 99),
        )
        return Offer("Issue gear", controls, group="Gear")

    def play(self, play: Play[Book], person: Person) -> None:
        play.put(person.with_gear(self.item, self.count))
        issued = _itemised({self.item: self.count})
        play.tell(f"{person.name} is issued {issued}.", numbers_of=[person])


class PartWith(Action[Person], frozen=True):
    item: str = ""
    to: str = ""

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        takers = (Option("", "Nobody"), *options(others(scene, person, "person", "crew")))
        controls = (Choice("item", "What", options(person.gear)), Choice("to", "To", takers))
        return Offer("Hand over or use up", controls, group="Gear") if person.gear else None

    def play(self, play: Play[Book], person: Person) -> None:
        play.put(person.with_gear(self.item, -1))
        if not (taker := play.get(Person, self.to)):
            play.tell(f"{person.name} has one {self.item} fewer.", numbers_of=[person])
            return
        # A burnt-out screen or a battered suit is no better for changing hands.
        gear = play.rules.gear_named.get(self.item)
        if person.burnt_out.get(self.item, 0) >= person.gear[self.item]:
            play.change(person, burnt_out=_shifted(person.burnt_out, self.item, -1))
            taker = replace(taker, burnt_out=_shifted(taker.burnt_out, self.item, 1))
        if gear and gear.sdp:
            play.change(person, suit_damage=0)
            taker = replace(taker, suit_damage=max(taker.suit_damage, person.suit_damage))
        play.put(taker.with_gear(self.item, 1))
        play.tell(f"{person.name} hands {taker.name} the {self.item}.", about=[taker])


def _shifted(counts: dict[str, int], name: str, more: int) -> dict[str, int]:
    return counts | {name: counts.get(name, 0) + more}


class Repair(Action[Person], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        broken = any(person.burnt_out.values()) or person.suit_damage
        return Offer("Repair screen and armor", group="Gear") if broken else None

    def play(self, play: Play[Book], person: Person) -> None:
        play.change(person, burnt_out={}, suit_damage=0)
        play.tell(f"{person.name}’s gear is repaired.", numbers_of=[person])


class Translate(Action[Person], frozen=True):
    """One roll for each language, and the result stands (LS-42)."""

    language: str = ""

    rolls = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        if not any(it.translates for it in kit.gear(scene.rules, person)):
            return None
        language = Text("language", "Language", LONGEST_NAME, required=True)
        return Offer("Translate a language", (language,), group="Gear")

    def play(self, play: Play[Book], person: Person) -> None:
        language = self.language.title()
        if (works := person.languages.get(language)) is None:
            works = play.dice.die(6, "translator") < 6
            play.change(person, languages=person.languages | {language: works})
        result = "cracks" if works else "can make nothing of"
        play.tell(f"{person.name}’s translator {result} {language}.", dice=play.thrown())


SHOP = Part(actions=(Buy, PartWith, Translate, Issue, Repair))
