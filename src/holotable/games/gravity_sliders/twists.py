"""What the GM's points buy, and the new game night that clears them."""

from collections.abc import Iterator

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import CREW, FOES
from holotable.engine.content import listed, look_up
from holotable.engine.controls import Choice, Control, Option, Text, options
from holotable.engine.game import Part
from holotable.engine.parts.npcs import bring_on
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Row, Section, Sheet, Stat
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.firefight import Firefight, with_team
from holotable.games.gravity_sliders.harm import breakable, no_points, spend_point
from holotable.games.gravity_sliders.manual import GmAction, Manual
from holotable.games.gravity_sliders.night import Night, tonight
from holotable.games.gravity_sliders.sliders import Item, Slider, from_stock


def _jammable(who: Slider) -> list[Item]:
    return [item for item in breakable(who) if item.gear.range and not item.gear.uses]


def _marks(scene: Scene[Manual], action: GmAction) -> list[Slider]:
    """The members of the team on whom a GM action could fall."""
    team = [each for each in scene.all(Slider) if with_team(each) and not each.hidden]
    match action.effect:
        case "jam":
            return [each for each in team if _jammable(each)]
        case "betrayal":
            return [each for each in team if not each.is_player]
        case "surprise":
            return [each for each in team if not each.down] if scene.rules.foes else []
    return []


def _unavailable(scene: Scene[Manual], action: GmAction) -> str:
    if action.effect == "gear_hit":
        return "This is offered when a defence against an enemy fails (GS-39)."
    if action.effect in ("jam", "betrayal", "surprise") and not _marks(scene, action):
        return "Nobody on the team’s side fits this just now."
    return ""


class Twist(Action[Seat], frozen=True):
    twist: str = ""
    who: str = ""
    weapon: str = ""
    fault: str = "empty"
    foe: str = ""
    story: str = ""

    gm_only = True

    def offer(self, scene: Scene[Manual], seat: Seat) -> Offer | None:
        twists = tuple(
            Option(each.name, each.name, each.note, barred=_unavailable(scene, each))
            for each in scene.rules.gm_actions
        )
        action = listed(scene.rules.gm_actions, self.twist)
        controls = (
            *(self._details(scene, action) if action else ()),
            Text("story", "What happens?", 500, hint="Optional."),
            Choice("twist", "GM action", twists, more=bool(action)),
        )
        label, hint = (action.name, action.note) if action else ("GM action", "")
        return Offer(label, controls, hint, no_points(scene), unlisted=True) if twists else None

    def _details(self, scene: Scene[Manual], action: GmAction) -> Iterator[Control]:
        if not (marks := _marks(scene, action)):
            return
        yield Choice("who", "Who", options(marks))
        if action.effect == "jam":
            who = scene.get(Slider, self.who) or marks[0]
            weapons = sorted(_jammable(who), key=lambda item: item.name != who.readied)
            faults = (Option("empty", "Runs dry"), Option("damaged", "Breaks down"))
            names = [item.name for item in weapons]
            yield Choice("weapon", "Weapon", options(names), default=names[0])
            yield Choice("fault", "It", faults)
        if action.effect == "surprise":
            yield Choice(
                "foe", "Attacked by", options(scene.rules.foes), default=action.foe or None
            )

    def play(self, play: Play[Manual], seat: Seat) -> None:
        action, who = look_up(play.rules.gm_actions, self.twist), play.get(Slider, self.who)
        spend_point(play, action)
        if self.story:
            play.tell(self.story, style="speech")
        if action.effect == "civilian" and action.foe:
            play.tell(f"{_enter(play, action.foe, CREW).name} wades in.")
        elif action.effect == "surprise" and who:
            play.tell(
                f"{_enter(play, self.foe, FOES, who).name} strikes, and just misses {who.name}."
            )
        elif action.effect == "betrayal" and who:
            play.change(who, side=FOES)
            play.tell(f"{who.name} was with the enemy all along.")
        elif who and (weapon := who.item(self.weapon)):
            play.put(who.with_item(replace(weapon, **{self.fault: True})))
            play.tell(f"{who.name}’s {weapon.name} is {self.fault}.")
        elif not self.story:
            play.tell(action.note)


def _enter(play: Play[Manual], foe: str, side: str, beside: Slider | None = None) -> Slider:
    npc = from_stock(play.rules, look_up(play.rules.foes, foe))
    npc = bring_on(play, replace(npc, side=side, concealed=side != CREW))
    if fight := play.one(Firefight):
        play.put(fight.joined_by(npc, fight.spots.get(beside.id) if beside else None))
    return npc


class NewNight(Action[Seat], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Manual], seat: Seat) -> Offer:
        hint = "Every skill can be used again, and your points go back to 0."
        return Offer("New game night", hint=hint, group="GM")

    def play(self, play: Play[Manual], seat: Seat) -> None:
        for who in play.all(Slider):
            play.change(who, skills=tuple(replace(skill, used=0) for skill in who.skills))
        play.tell(play.put(Night(count=tonight(play).count + 1)).title, style="heading")
        play.tell("Every skill is fresh, and the GM has no points.")


def night_sheet(scene: Scene[Manual], night: Night) -> Sheet:
    points = Stat("GM points", night.points, "One for each skill used tonight")
    return Sheet(night.title, "", (Section("", (points,)),))


def gm_actions(scene: Scene[Manual]) -> Sheet | None:
    if not scene.seat.is_gm or not scene.rules.gm_actions:
        return None
    rows = tuple(
        Row(each.name, note=each.note, tap=Twist.tap(twist=each.name), prompted=each.prompted)
        for each in scene.rules.gm_actions
    )
    points = tonight(scene).points
    subtitle = f"Points to spend: {points}" if points else "You earn a point when a skill is used"
    return Sheet("GM actions", subtitle, (Section("Spend a point", rows, folded=not points),))


TWISTS = Part(
    pieces=(Night,), actions=(Twist, NewNight), sheets={Night: night_sheet}, panels=(gm_actions,)
)
