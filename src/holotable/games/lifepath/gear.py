"""Treasure from the referee, goods bought on a Resources roll, and passing things around."""

from typing import Literal

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.content import listed, look_up
from holotable.engine.controls import LONGEST_NAME, Choice, Control, Number, Option, Text, options
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.parts.targets import others_in_view
from holotable.engine.pieces import Refused
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lifepath.book import Book, Treasure
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.fights import out_cold
from holotable.games.lifepath.tasks import attempt, odds_of

MOST_ITEMS = 100


def _receive(play: Play[Book], who: str, item: Treasure, verb: str) -> None:
    before = play.need(Creature, who)
    after = play.put(_with_room(before).given(item).grown_from(before))
    play.tell(f"{after.name} {verb} {after.gear[-1].name}.", tone="great", numbers_of=[after])


def _with_room(holder: Creature) -> Creature:
    if len(holder.gear) >= MOST_ITEMS:
        raise Refused(f"{holder.name} carries {MOST_ITEMS} items already. Drop one first.")
    return holder


class GiveTreasure(Action[Creature], frozen=True):
    treasure: str = ""
    strength: int = 0
    style: Literal["brawn", "agility"] = "agility"
    power: str = ""
    name: str = ""

    gm_only = True

    def offer(self, scene: Scene[Book], finder: Creature) -> Offer:
        book = scene.rules
        kinds = [each for each in book.treasures if book.powers or not each.holds_power_every]
        controls: list[Control] = [Choice("treasure", "Treasure", options(kinds), free=True)]
        item = listed(kinds, self.treasure)
        if item and item.adjustable and item.deed:
            styles = Option("agility", "Ranged"), Option("brawn", "Melee")
            controls.append(Number("strength", "Damage", 1, 99, default=item.deed.damage))
            controls.append(Choice("style", "Used", styles))
        elif item and item.adjustable:
            controls.append(Number("strength", "Extra Life", 1, 99, default=item.effects.life))
        if item and item.holds_power_every:
            controls.append(Choice("power", "Its power", options(book.powers)))
        controls.append(Text("name", "Its own name", LONGEST_NAME, hint="Optional.", more=True))
        return Offer("Give treasure", controls, group="Rewards")

    def play(self, play: Play[Book], finder: Creature) -> None:
        item = listed(play.rules.treasures, self.treasure) or _keepsake(self.treasure)
        if item.adjustable and item.deed:
            item = replace(item, deed=replace(item.deed, damage=self.strength, rolls=self.style))
        elif item.adjustable:
            item = replace(item, effects=replace(item.effects, life=self.strength))
        if item.holds_power_every:
            power = look_up(play.rules.powers, self.power)
            item = replace(
                item,
                name=f"{item.name}: {power.name}",
                note=power.note,
                prompted=power.prompted,
                deed=replace(power.deed, recharge=item.holds_power_every),
            )
        _receive(play, finder.id, replace(item, name=self.name or item.name), "gains")


def _keepsake(name: str) -> Treasure:
    """Something with no rules of its own."""
    return Treasure(name=name, prompted=True)


class Buy(Action[Creature], frozen=True):
    item: str = ""
    rarity: str = ""

    rolls = True

    def offer(self, scene: Scene[Book], buyer: Creature) -> Offer | None:
        rarities = tuple(
            Option(each.name, f"{each.buys} {each.target}")
            for each in scene.rules.difficulties
            if each.buys
        )
        if not rarities:
            return None
        controls = (
            Text("item", "What", LONGEST_NAME, required=True),
            Choice("rarity", "How rare", rarities, default=rarities[0].value),
        )
        hint = "You have your career’s gear already. For more, roll Resources; it is never spent."
        return Offer("Buy something", controls, hint, out_cold(buyer), unlisted=True)

    def preview(self, scene: Scene[Book], buyer: Creature) -> Preview:
        tier = look_up(scene.rules.difficulties, self.rarity)
        return odds_of(buyer.roll("resources"), tier.target)

    def play(self, play: Play[Book], buyer: Creature) -> None:
        tier = look_up(play.rules.difficulties, self.rarity)
        goods = f"{self.item} ({tier.buys.lower()})"
        if not attempt(play, buyer, buyer.roll("resources"), tier.target, f"shops for {goods}"):
            return
        if play.seat.is_gm:
            _deliver(play, buyer.id, self.item)
        else:
            prompt = f"{buyer.name} can afford {goods}. Is there a seller here?"
            Purchase(prompt=prompt, buyer=buyer.id, item=self.item).ask(play)


def _deliver(play: Play[Book], buyer: str, name: str) -> None:
    stock = (each for each in play.rules.treasures if not each.holds_power_every)
    _receive(play, buyer, listed(stock, name) or _keepsake(name), "buys")


class Purchase(Decision, frozen=True, kw_only=True):
    buyer: str
    item: str


class Sell(Action[Purchase], frozen=True):
    def offer(self, scene: Scene[Book], purchase: Purchase) -> Offer:
        return Offer("Sold", primary=True)

    def play(self, play: Play[Book], purchase: Purchase) -> None:
        _deliver(play, purchase.buyer, purchase.item)


class NoSeller(Action[Purchase], frozen=True):
    def offer(self, scene: Scene[Book], purchase: Purchase) -> Offer:
        return Offer("Not for sale here")

    def play(self, play: Play[Book], purchase: Purchase) -> None:
        play.tell(f"Nobody here sells {purchase.item}.")


class HandleItem(Action[Creature], frozen=True):
    """None of this changes current Life, except to fit under a lower maximum (LP-42)."""

    item: str = ""
    how: Literal["stow", "hand over", "drop"] = "stow"
    to: str = ""

    def offer(self, scene: Scene[Book], holder: Creature) -> Offer | None:
        if not holder.gear:
            return None
        others = others_in_view(scene, holder)
        ways = (
            Option("stow", "Take it out" if self.item in holder.stowed else "Put it away"),
            *([Option("hand over", "Hand it over")] if others else []),
            Option("drop", "Drop it"),
        )
        controls = (
            Choice("item", "Item", options(holder.gear)),
            Choice("how", "Do what", ways),
            *([Choice("to", "To", options(others))] if self.how == "hand over" else []),
        )
        return Offer("Stow, give or drop gear", controls, group="Characters")

    def play(self, play: Play[Book], holder: Creature) -> None:
        if self.how == "stow":
            stowed = tuple(sorted({*holder.stowed} ^ {self.item}))
            play.put(holder.refitted(stowed=stowed))
            news = f"{'puts away' if self.item in stowed else 'takes out'} {self.item}"
        else:
            play.put(holder.deprived(self.item))
            news = self._hand_over(play, holder) if self.to else f"drops {self.item}"
        play.tell(f"{holder.name} {news}.", style="step")

    def _hand_over(self, play: Play[Book], holder: Creature) -> str:
        taker = _with_room(play.need(Creature, self.to)).given(look_up(holder.gear, self.item))
        # A gadget that has been used today stays used.
        if ready_at := holder.ready_at.get(self.item):
            taker = replace(taker, ready_at=taker.ready_at | {taker.gear[-1].name: ready_at})
        play.put(taker)
        return f"hands {self.item} to {taker.name}"


GEAR = Part(pieces=(Purchase,), actions=(GiveTreasure, Buy, Sell, NoSeller, HandleItem))
