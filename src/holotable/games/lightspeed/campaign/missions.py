"""A case for the Rangers, rolled for the GM's eyes (pages 35 and 36)."""

from holotable.engine.actions import Action, Offer
from holotable.engine.content import listed
from holotable.engine.controls import Choice, Option, options
from holotable.engine.game import Part
from holotable.engine.parts.handouts import Handout
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book


class RollMission(Action[Seat], frozen=True):
    kind: str = ""

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        kinds = Choice("kind", "Kind", (Option("", "Any"), *options(scene.rules.missions)))
        offer = Offer("Roll a mission", (kinds,), "Only you see it.", group="GM")
        return offer if scene.rules.missions else None

    def play(self, play: Play[Book], seat: Seat) -> None:
        book, dice = play.rules, play.dice
        mission = listed(book.missions, self.kind) or dice.pick(book.missions, "mission")
        brief = [mission.note]
        if setting := listed(book.generators, "Setting"):
            brief.append(setting.sentence(dice.pick(it.entries, it.name) for it in setting.columns))
        lines = (
            " ".join(brief),
            f"Opposition: {dice.pick(mission.foes, 'opposition')}.",
            f"1. Research: {mission.research}",
            f"2. Track: {mission.track}",
            f"3. Arrest: {mission.arrest}",
        )
        handout = play.put(Handout(heading=f"Mission: {mission.name}", text="\n".join(lines)))
        play.tell(f"{handout.heading}. {lines[0]}", dice=play.thrown(), about=[handout])


MISSIONS = Part(actions=(RollMission,))
