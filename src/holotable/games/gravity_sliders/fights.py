"""Starting and ending a fight, and moving about in one."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character, Figure
from holotable.engine.controls import Choice, Number, Option, Toggle
from holotable.engine.game import Part
from holotable.engine.parts.targets import can_start_fight, who_fights
from holotable.engine.parts.turns import EndFight, EndTurn, Fight, fight_of
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.attacks import Attack, others
from holotable.games.gravity_sliders.firefight import (
    Firefight,
    distance,
    finish_turn,
    major,
    with_team,
)
from holotable.games.gravity_sliders.harm import GearAtRisk
from holotable.games.gravity_sliders.manual import Manual
from holotable.games.gravity_sliders.sliders import Slider

_FARTHEST = 999


def _ranges(manual: Manual) -> str:
    bands = (f"{each.name} to {each.metres} m" for each in manual.ranges if each.metres)
    return f"{', '.join(bands)}."


class StartFight(Action[Seat], frozen=True):
    first: str = "team"
    metres: int = 10
    fighters: tuple[str, ...] = ()

    gm_only = True

    def offer(self, scene: Scene[Manual], seat: Seat) -> Offer | None:
        cast = [each for each in scene.all(Slider) if each.is_player or not each.down]
        if not can_start_fight(scene, cast):
            return None
        sides = (Option("team", "The team"), Option("enemies", "The enemies"))
        controls = (
            Choice("first", "Who goes first", sides),
            Number("metres", "Metres between the sides", 0, _FARTHEST, hint=_ranges(scene.rules)),
            who_fights(cast),
        )
        opposed = len({with_team(each) for each in cast if not each.down}) > 1
        return Offer("Start a fight", controls, group="GM", primary=opposed)

    def play(self, play: Play[Manual], seat: Seat) -> None:
        alternate = play.rules.options.turn_order == "alternate"
        fight = Firefight(team_first=self.first == "team", alternate=alternate, gap=self.metres)
        for who in self.fighters:
            fight = fight.joined_by(play.need(Slider, who))
        play.put(fight)
        play.tell("A fight breaks out: Round 1", style="heading")
        band = play.rules.band(self.metres).name
        play.tell(f"The sides are {self.metres} m apart, at {band} range. First: the {self.first}.")


def _landmarks(scene: Scene[Manual], who: Slider) -> tuple[Option, ...]:
    """The other fighters, by whom a place is given. There are none away from a fight."""
    if (fight := fight_of(scene, Firefight, who)) is None:
        return ()
    return tuple(
        Option(each.id, each.name, distance(scene, who, each))
        for each in others(scene, who)
        if fight.includes(each)
    )


def _outwards(fight: Firefight, who: Slider, landmark: str) -> int:
    """Which way along the line leads away from the landmark."""
    offset = fight.spots[who.id] - fight.spots[landmark]
    return 1 if offset > 0 or (not offset and not with_team(who)) else -1


def _stand(play: Play[Manual], who: Slider, landmark: str, apart: int) -> str:
    """Put a fighter so many metres from another, on the same side of it as now."""
    fight, other = play.need(Firefight, "fight"), play.need(Figure, landmark)
    spot = fight.spots[landmark] + _outwards(fight, who, landmark) * apart
    play.put(fight.joined_by(who, spot))
    return f"{apart} m from {other.name}, at {play.rules.band(apart).name} range"


class Move(Action[Slider], frozen=True):
    way: str = "towards"
    landmark: str = ""
    metres: int = 0
    slowed: bool = False

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if not (marks := _landmarks(scene, who)):
            return None
        basics, pace = scene.rules.basics, who.pace(scene.rules, rough_ground=self.slowed)
        rule = f"A move is at most {basics.move} m, or {basics.slow_move} m when slowed (GS-22)."
        controls = (
            Choice("way", "Which way", (Option("towards", "Towards"), Option("away", "Away from"))),
            Choice("landmark", "Whom", marks, default=marks[0].value),
            Number("metres", "Metres", 1, basics.move, default=pace, rule=rule),
            Toggle("slowed", "The ground slows you", more=True),
        )
        offer = major(scene, who, "Move", *controls, usual=True)
        return replace(offer, barred=offer.barred or rule) if self.metres > pace else offer

    def play(self, play: Play[Manual], who: Slider) -> None:
        spots = play.need(Firefight, "fight").spots
        apart = abs(spots[who.id] - spots[self.landmark])
        apart = max(0, apart - self.metres) if self.way == "towards" else apart + self.metres
        play.tell(f"{who.name} moves to {_stand(play, who, self.landmark, apart)}.")
        finish_turn(play, who)


class Reposition(Action[Slider], frozen=True):
    landmark: str = ""
    metres: int = 2

    gm_only = True

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if not (marks := _landmarks(scene, who)):
            return None
        controls = (
            Number("metres", "Metres", 0, _FARTHEST, hint=_ranges(scene.rules)),
            Choice("landmark", "From", marks),
        )
        return Offer("Set the distance", controls, "This takes no action.", group="GM")

    def play(self, play: Play[Manual], who: Slider) -> None:
        play.tell(f"{who.name} is {_stand(play, who, self.landmark, self.metres)}.")


class Pass(EndTurn, frozen=True, tag="end_turn"):
    def play(self, play: Play[Manual], fighter: Character) -> None:
        finish_turn(play, play.need(Slider, fighter.id))
        super().play(play, fighter)


class CeaseFire(EndFight, frozen=True, tag="end_fight"):
    def play(self, play: Play[Manual], fight: Fight) -> None:
        for hit in play.all(GearAtRisk):
            hit.skip(play)
        for place in fight.places:
            play.change(play.need(Slider, place.who), stunned=0, aid={})
        super().play(play, fight)


def firefight_sheet(scene: Scene[Manual], fight: Firefight) -> Sheet:
    fighters, up = [scene.need(Figure, place.who) for place in fight.places], fight.up(scene)

    def row(fighter: Figure) -> Row:
        enemies = (each for each in others(scene, fighter) if with_team(each) != with_team(fighter))
        nearest = next((each for each in enemies if each in fighters and not each.down), None)
        if fighter.down or nearest is None:
            return Row(fighter.name, note="down" if fighter.down else "", lit=fighter.id in up)
        note = f"from {nearest.name} · done" if fighter.id in fight.done else f"from {nearest.name}"
        return Row(fighter.name, distance(scene, fighter, nearest), note, lit=fighter.id in up)

    def side(*, team: bool) -> Section:
        rows = tuple(row(each) for each in fighters if with_team(each) == team)
        return Section("Team and allies" if team else "Enemies", rows)

    sides = (side(team=fight.team_first), side(team=not fight.team_first))
    order = "One from each side in turn" if fight.alternate else "A side at a time"
    return Sheet.of(f"Round {fight.round}", order, *sides)


FIGHTS = Part(
    pieces=(Firefight,),
    actions=(StartFight, Attack, Move, Reposition, Pass, CeaseFire),
    sheets={Firefight: firefight_sheet},
)
