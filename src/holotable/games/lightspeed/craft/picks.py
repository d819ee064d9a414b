"""Choosing the range and arcs that a position roll leaves open."""

from collections.abc import Iterator
from typing import get_args

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Control, Number, options
from holotable.engine.game import Part
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.listings import Arc
from holotable.games.lightspeed.craft.pairs import Bearing, random_arc
from holotable.games.lightspeed.craft.position import Position
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.turns import sky_over
from holotable.games.lightspeed.craft.vessels import Vessel, sighting

_ARCS: tuple[Arc, ...] = get_args(Arc)
_FARTHEST = 1_000_000


class PickPosition(Action[Vessel], frozen=True):
    """Other picks than the usual ones, as far as the result allows. The GM can set any pair."""

    foe: str = ""
    range: int = 0
    arc: str = ""
    their_arc: str = ""

    def offer(self, scene: Scene[Book], vessel: Vessel) -> Offer | None:
        if (sky := sky_over(scene, vessel)) is None:
            return None
        gm, lying = scene.seat.is_gm, sky.bearings[vessel.id]
        foes = [
            foe
            for foe in (sky.craft(scene) if gm else sky.foes(scene, vessel))
            if foe.id in lying and (gm or _picks(sky, vessel, foe.id))
        ]
        if not foes or not (gm or (vessel.moment.jockeyed and not sky.undecided)):
            return None
        foe = next((it for it in foes if it.id == self.foe), foes[0])
        rule = ""
        if not gm and (vessel.moment.acted or vessel.moment.attacked_by):
            rule = "Range and arcs are picked before the shooting starts."
        controls = (
            Choice("foe", "Against", options(foes), default=foes[0].id),
            *self._controls(scene, sky, vessel, foe.id),
        )
        return Offer("Set range and arcs", controls, barred=rule, group="Flight")

    def _controls(
        self, scene: Scene[Book], sky: Sky, vessel: Vessel, foe: str
    ) -> Iterator[Control]:
        ours, theirs = sky.bearings[vessel.id][foe], sky.bearings[foe][vessel.id]
        gm, picks = scene.seat.is_gm, _picks(sky, vessel, foe)
        arcs = options((*_ARCS, "random") if gm else _ARCS)
        if gm or "range" in picks:
            other = sighting(scene, foe) or vessel
            most = _FARTHEST if gm else sky.move(vessel) + sky.move(other)
            rule = "" if gm else "A winner picks up to the sum of the two MOVEs (LS-93)."
            label = f"Range in {sky.measure.unit}"
            yield Number("range", label, 0, most, default=min(ours.range, most), rule=rule)
        if gm or "arc" in picks:
            yield Choice("arc", "It is in my arc", arcs, default=ours.arc)
        if gm or "their arc" in picks:
            yield Choice("their_arc", "I am in its arc", arcs, default=theirs.arc)

    def play(self, play: Play[Book], vessel: Vessel) -> None:
        sky, foe = play.need(Sky, "sky"), play.need(Vessel, self.foe)
        ours, theirs = sky.pair(vessel, foe)
        ranged = play.seat.is_gm or "range" in _picks(sky, vessel, foe.id)
        distance = self.range if ranged else ours.range
        ours = Bearing(distance, _arc(play, self.arc, ours.arc), ours.position)
        theirs = Bearing(distance, _arc(play, self.their_arc, theirs.arc), theirs.position)
        play.put(sky.with_pairs({(vessel.id, foe.id): (ours, theirs)}))
        play.tell(
            f"{vessel.name} has {foe.name} in its {ours.arc} arc at "
            f"{sky.measure.in_full(distance)}, and lies in that craft’s {theirs.arc} arc.",
            dice=play.thrown(),
            about=[foe],
        )


def _picks(sky: Sky, vessel: Vessel, foe: str) -> tuple[str, ...]:
    """What the results table leaves to this craft."""
    ours, theirs = sky.bearings[vessel.id][foe].position, sky.bearings[foe][vessel.id].position
    if ours is None or (theirs and theirs.picks_range):
        return ()
    if ours.picks_range:
        return ("range",) if sky.confined else ("range", "arc", "their arc")
    if sky.confined:
        return ()
    return ("their arc",) if ours is Position.POOR else ("arc",)


def _arc(play: Play[Book], given: str, otherwise: Arc) -> Arc:
    if given == "random":
        return random_arc(play.table_dice)
    return next((arc for arc in _ARCS if arc == given), otherwise)


PICKS = Part(actions=(PickPosition,))
