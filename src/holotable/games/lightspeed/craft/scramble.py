"""Starting a dogfight or a chase."""

from typing import Literal

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character
from holotable.engine.controls import Choice, Control, Number, Option, Picks, Toggle, options
from holotable.engine.game import Part
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.phases import start_fight
from holotable.games.lightspeed.craft.boarding import has_fighter, take_off
from holotable.games.lightspeed.craft.measures import measure_for
from holotable.games.lightspeed.craft.pairs import engaging
from holotable.games.lightspeed.craft.phases import Dogfight, keep_flying, open_sky
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.vessels import Vessel, note_flight
from holotable.games.lightspeed.people import Person

_CONTACTS = (
    Option("apart", "Apart"),
    Option("engaged", "Engaged"),
    Option("point-blank", "Point-blank"),
)
_FARTHEST = 100_000


class StartDogfight(Action[Seat], frozen=True):
    """`craft` may name a Ranger on foot, who takes off in their own fighter."""

    craft: tuple[str, ...] = ()
    contact: Literal["apart", "engaged", "point-blank"] = "apart"
    range: int = 0
    confined: bool = False
    shields_up: bool = False
    on_foot: tuple[str, ...] = ()

    gm_only = True
    rolls = True

    def _in_space(self, scene: Scene[Book]) -> bool:
        chosen = [scene.get(Vessel, who) for who in self.craft]
        in_sight = [it for it in chosen if not (it and it.hidden)] or chosen
        return any(vessel is None or vessel.in_space for vessel in in_sight)

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        crewed = [it for it in scene.all(Vessel) if it.ready and not it.down]
        if scene.one(Sky) or not crewed:
            return None
        standing = [it for it in scene.all(Person) if not (it.aboard or it.down)]
        grounded = [it for it in standing if has_fighter(scene, it)]
        in_space = any(it.in_space for it in crewed)
        scrambling = grounded if in_space else []
        usual = [it.id for it in (*crewed, *scrambling)]
        fighters = (Option(it.id, it.name, "takes off in a Peacekeeper") for it in grounded)
        measure = measure_for(self._in_space(scene) if self.craft else in_space)
        others = [it for it in standing if it.id not in self.craft]
        controls: list[Control] = [
            Picks("craft", "Craft", (*options(crewed), *fighters), least=1, default=usual),
            Choice("contact", "They start", _CONTACTS),
        ]
        if self.contact == "apart":
            label = f"Range in {measure.unit}"
            controls.append(Number("range", label, 0, _FARTHEST, default=measure.opening_range))
        controls += (
            Toggle("confined", "Confined space", hint="A canyon, a tunnel or a crowded street."),
            Toggle("shields_up", "Shields are already up"),
        )
        if others:
            nearby = [] if measure.in_space else [it.id for it in others]
            folded = measure.in_space
            controls.append(
                Picks("on_foot", "On foot", options(others), default=nearby, more=folded)
            )
        opposed = len({it.side for it in (*crewed, *standing)}) > 1
        label = "Start a dogfight" if measure.in_space else "Start a chase"
        return Offer(label, controls, group="Fight", primary=opposed)

    def play(self, play: Play[Book], seat: Seat) -> None:
        measure = measure_for(self._in_space(play))
        chosen = [
            play.get(Vessel, who) or take_off(play, play.need(Person, who)) for who in self.craft
        ]
        for vessel in chosen:
            note_flight(play, vessel, shields_up=self.shields_up)
        start_fight(play, [*chosen, *(play.need(Character, who) for who in self.on_foot)])
        ids = {vessel.id for vessel in chosen}
        absent = tuple(it.id for it in play.all(Vessel) if it.ready and it.id not in ids)
        moves = (measure.of(it.move, it.in_space) for it in chosen if not it.hidden)
        ranges = {"engaged": engaging(moves), "point-blank": measure.point_blank}
        distance = ranges.get(self.contact, self.range)
        sky = Sky(
            in_space=measure.in_space, confined=self.confined, opening_range=distance, absent=absent
        )
        space = ", in a confined space" if self.confined else ""
        play.tell(f"Contact at {measure.in_full(distance)}{space}.")
        if measure.in_space:
            play.tell("Space hexes grow with distance: n hexes is 50 × n² metres.", style="step")
        open_sky(play, sky)


SCRAMBLE = Part(pieces=(Sky, Dogfight), actions=(StartDogfight,), upkeep=(keep_flying,))
