"""People on foot attacking vehicles, and the riders whom a vehicle leaves in the open."""

from collections.abc import Iterator

from msgspec.structs import replace

from holotable.engine.characters import Figure
from holotable.engine.controls import Control, Picks
from holotable.engine.game import Part
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat import situation
from holotable.games.lightspeed.combat.attacks import Attack
from holotable.games.lightspeed.combat.strikes import Strike, passes_gates
from holotable.games.lightspeed.craft.salvos import Salvo, loose, salvo_preview
from holotable.games.lightspeed.craft.vessels import sighting, sightings
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rules.tasks import action_dice
from holotable.games.lightspeed.rules.terms import Term

_VEHICLE_SIZE = "Very Large Target"
_EVERY_NEEDLE = 99


class AttackAnything(Attack, frozen=True, tag="attack"):
    def targets(self, scene: Scene[Book], attacker: Person) -> list[Figure]:
        craft = [it for it in sightings(scene) if not it.down]
        riders = (scene.get(Figure, who) for it in craft for who in it.riders)
        more = (*craft, *(it for it in riders if it and it.shape == "crew"))
        every = (*super().targets(scene, attacker), *more)
        return sorted(
            every, key=lambda it: (it.shape == "scenery", it.side == attacker.side, it.down)
        )

    def aiming(self, scene: Scene[Book], attacker: Person, rule: str) -> Iterator[Control]:
        """A blast harms a craft only when it is aimed at it."""
        for control in super().aiming(scene, attacker, rule):
            if isinstance(control, Picks) and control.name == "caught":
                on_foot = (it for it in control.options if not sighting(scene, str(it.value)))
                yield replace(control, options=tuple(on_foot))
            else:
                yield control

    def _salvo(self, scene: Scene[Book], strike: Strike) -> Salvo:
        """Hand weapons go by the target's size, not by scale (LS-88)."""
        book, attacker = scene.rules, scene.need(Person, strike.attacker)
        terms = strike.terms
        if not strike.sized:
            terms += (Term(_VEHICLE_SIZE, situation.step_of(book, _VEHICLE_SIZE)),)
        return Salvo(
            attacker=attacker.id,
            target=strike.target,
            weapon=strike.weapon,
            volley=f"{attacker.name}: {strike.weapon}",
            terms=terms,
            harm=strike.harm,
            burst=_EVERY_NEEDLE if strike.needles else 1,
            surprise=strike.surprise,
            caught=strike.caught,
            backfires=strike.backfires,
            seat=attacker.owner,
        )

    def preview(self, scene: Scene[Book], attacker: Person) -> Preview:
        if sighting(scene, self.target) is None:
            return super().preview(scene, attacker)
        return salvo_preview(scene, self._salvo(scene, self.strike(scene, attacker)))

    def resolve(self, play: Play[Book], strike: Strike) -> None:
        if sighting(play, strike.target) is None:
            super().resolve(play, strike)
        elif passes_gates(play, strike):
            loose(play, self._salvo(play, strike), play.dice)
        else:
            # Real dice to hit may have been typed in, and are spent all the same.
            action_dice(play.dice, "to hit")


SMALL_ARMS = Part(actions=(AttackAnything,))
