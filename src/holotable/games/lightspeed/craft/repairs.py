"""The GM's say on what a damaged craft gets back, and on what disables it."""

from typing import Literal

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Option, Picks
from holotable.engine.game import Part
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.damage import Damage, phases_of
from holotable.games.lightspeed.craft.vessels import Vessel


class RepairCraft(Action[Vessel], frozen=True):
    """The book leaves repairs to tasks of the GM's choosing. This records their success."""

    restore: tuple[str, ...] = ()

    gm_only = True

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        damage = vessel.damage
        needs = {
            "Shields": damage.shields,
            "Armor": damage.armor,
            "Hull": damage.hull,
            "Systems": replace(damage, shields=0, armor=0, hull=0) != Damage(),
            "Ammunition": vessel.spent,
        }
        if not (needed := [name for name, lacking in needs.items() if lacking]):
            return None
        choices = tuple(Option(name, name) for name in needed)
        picks = Picks("restore", "Restore", choices, least=1, default=needed)
        return Offer("Repair and rearm", (picks,), group="GM")

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        before = vessel.damage
        damage = replace(
            Damage() if "Systems" in self.restore else before,
            shields=0 if "Shields" in self.restore else before.shields,
            armor=0 if "Armor" in self.restore else before.armor,
            hull=0 if "Hull" in self.restore else before.hull,
        )
        spent = {} if "Ammunition" in self.restore else vessel.spent
        play.change(vessel, damage=damage, spent=spent)
        play.tell(
            f"{vessel.name} is restored: {', '.join(self.restore).lower()}.",
            numbers_of=[vessel],
            otherwise=f"{vessel.name} is repaired.",
        )


class Disable(Action[Vessel], frozen=True):
    """The GM's call, after a hit on the cockpit, the powerplant or a part that is used up."""

    how: Literal["out of control", "crippled"] = "out of control"

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        choices = (
            Option("out of control", "Out of control", "For 1d6 Phases"),
            Option("crippled", "Crippled", "Adrift until repaired"),
        )
        offer = Offer("Disable", (Choice("how", "It is", choices),), group="GM")
        return None if vessel.down or vessel.damage.crippled else offer

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        if self.how == "crippled":
            play.change(vessel, damage=replace(vessel.damage, crippled=True))
            play.tell(f"{vessel.name} is crippled.", tone="special")
            return
        phases = play.dice.die(6, "Phases out of control")
        play.change(vessel, damage=replace(vessel.damage, frozen=phases))
        play.tell(f"{vessel.name} is out of control for {phases_of(phases)}.", dice=play.thrown())


REPAIRS = Part(actions=(RepairCraft, Disable))
