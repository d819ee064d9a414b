"""Refitting a Peacekeeper, and buying and renting vehicles."""

from holotable.engine.actions import Action, Offer
from holotable.engine.content import look_up
from holotable.engine.controls import Choice, Option, Toggle
from holotable.engine.game import Part
from holotable.engine.parts.clock import WEEK, now
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.sheets import Sheet
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.rangers import Ranger
from holotable.games.lightspeed.craft.boarding import acquire, issued_to
from holotable.games.lightspeed.craft.hangar import (
    ALLOWANCE,
    cost,
    hangar_control,
    listed_mods,
    over_cap,
    peacekeeper,
)
from holotable.games.lightspeed.craft.listings import Craft
from holotable.games.lightspeed.craft.sheet import mods_listed, stat_block
from holotable.games.lightspeed.craft.turns import sky_over
from holotable.games.lightspeed.craft.vessels import Vessel
from holotable.games.lightspeed.people import Person


class Refit(Action[Ranger], frozen=True):
    """The allowance is earmarked for mods, so one that comes off frees its price (LS-20)."""

    mods: dict[str, int] = {}

    def offer(self, scene: Scene[Book], ranger: Ranger) -> Offer:
        fighter = issued_to(scene, ranger)
        flying = fighter and sky_over(scene, fighter)
        rule = "Land first: mods are fitted in a hangar." if flying else ""
        hangar = hangar_control(scene.rules, fitted_now=ranger.mods)
        return Offer("Refit the Peacekeeper", (hangar,), barred=rule, group="Craft")

    def preview(self, scene: Scene[Book], ranger: Ranger) -> Preview:
        craft = peacekeeper(scene.rules, self.mods)
        return Preview(notes=tuple(over_cap(craft)), sheet=_brochure(craft))

    def play(self, play: Play[Book], ranger: Ranger) -> None:
        craft = peacekeeper(play.rules, self.mods)
        for rule in over_cap(craft):
            play.require(False, rule)
        play.change(ranger, mods=self.mods)
        if fighter := issued_to(play, ranger):
            play.change(fighter, craft=craft)
        left = ALLOWANCE - cost(listed_mods(play.rules, self.mods))
        news = f"{mods_listed(self.mods) or 'No mods'}, with {left:,} credits of allowance left"
        play.tell(f"{ranger.name} refits the Peacekeeper. {news}.", numbers_of=[ranger])


def _brochure(craft: Craft) -> Sheet:
    return Sheet(craft.name, craft.note, stat_block(Vessel(name=craft.name, craft=craft)))


class GetVehicle(Action[Person], frozen=True):
    """For cash. Civilian vehicles are in the gear shop, where the allowance counts too."""

    vehicle: str = ""
    rented: bool = False

    def _due(self, craft: Craft) -> int:
        if self.rented:
            return (craft.rent or 0) + craft.deposit
        return craft.price or 0

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        book = scene.rules
        stock = [it for it in book.craft if it.price is not None and it.name not in book.gear_named]
        if not person.owner or not stock:
            return None
        choices = tuple(
            Option(it.name, it.name, _terms(it), barred=self._refusal(it, person)) for it in stock
        )
        controls = [Toggle("rented", "Rent by the week"), Choice("vehicle", "Vehicle", choices)]
        cheapest = min(it.rent + it.deposit if it.rent else it.price or 0 for it in stock)
        rule = f"The cheapest takes {cheapest:,} credits in cash." if person.cash < cheapest else ""
        return Offer("Buy or rent a vehicle", controls, barred=rule, group="Craft")

    def _refusal(self, craft: Craft, person: Person) -> str:
        if self.rented and craft.rent is None:
            return f"The {craft.name} is not for rent. It can only be bought."
        if (due := self._due(craft)) > person.cash:
            return f"That takes {due:,} credits in cash, and there are {person.cash:,}."
        return ""

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        craft = look_up(scene.rules.craft, self.vehicle)
        left = f"That leaves {person.cash - self._due(craft):,} credits in cash."
        notes = () if self._refusal(craft, person) else (left,)
        return Preview(notes=notes, sheet=_brochure(craft))

    def play(self, play: Play[Book], person: Person) -> None:
        craft = look_up(play.rules.craft, self.vehicle)
        vessel = acquire(play, person, craft)
        person = play.change(person, cash=person.cash - self._due(craft))
        deal = f"buys the {craft.name} for {self._due(craft):,} credits"
        if self.rented:
            play.change(vessel, rent_due=now(play) + WEEK)
            deal = f"rents the {craft.name}: {craft.rent or 0:,} a week and {craft.deposit:,} down"
        play.tell(f"{person.name} {deal}, leaving {person.cash:,} in cash.")


def _terms(craft: Craft) -> str:
    rental = f", or {craft.rent:,} a week and {craft.deposit:,} down" if craft.rent else ""
    return f"{craft.price:,}{rental}"


class ReturnVehicle(Action[Vessel], frozen=True):
    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if vessel.rent_due is None or not vessel.keeper:
            return None
        hint = "The rent stops. The deposit comes back if the hull is whole."
        rule = "Finish the chase first." if sky_over(scene, vessel) else ""
        return Offer("Return it", (), hint, rule, "Craft")

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        keeper, whole = play.need(Person, vessel.keeper), vessel.damage.hull <= 0
        if whole:
            play.change(keeper, cash=keeper.cash + vessel.craft.deposit)
        play.remove(vessel)
        deposit = f"the deposit of {vessel.craft.deposit:,}"
        outcome = f"gets back {deposit}" if whole else f"loses {deposit} for the damage"
        play.tell(f"{keeper.name} returns the {vessel.craft.name}, and {outcome}.")


def charge_rent(play: Play[Book]) -> None:
    for vessel in play.all(Vessel):
        due, keeper = vessel.rent_due, play.get(Person, vessel.keeper)
        if due is not None and keeper and due <= now(play):
            weeks = (now(play) - due) // WEEK + 1
            rent = weeks * (vessel.craft.rent or 0)
            play.change(vessel, rent_due=due + weeks * WEEK)
            play.change(keeper, cash=keeper.cash - rent)
            news = f"{keeper.name} pays {rent:,} credits in rent for the {vessel.craft.name}."
            play.tell(news, style="step", numbers_of=[keeper])


TRADE = Part(actions=(Refit, GetVehicle, ReturnVehicle), upkeep=(charge_rent,))
