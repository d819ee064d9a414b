"""A fight: whose side is up, the actions that each fighter has left, and the metres between."""

from typing import Self

from msgspec.structs import replace

from holotable.engine.actions import Offer
from holotable.engine.characters import CREW, Character, Figure
from holotable.engine.controls import Control
from holotable.engine.parts.turns import Fight, Place, end_turn, fight_of, out_of_turn
from holotable.engine.pieces import EVERYONE, Pieces
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.manual import Manual
from holotable.games.gravity_sliders.sliders import Slider


def with_team(figure: Figure) -> bool:
    """There are just two sides: the team with its allies, and everything else."""
    return figure.side == CREW


class Firefight(Fight, frozen=True, kw_only=True):
    """Fighters stand at `spots`, in metres along one line, and the sides began `gap` apart.

    `minors` are those who still hold a minor action. A major action ends a turn, so the minor
    outlasts the turn until the other side acts (GS-18).
    """

    team_first: bool = True
    alternate: bool = False
    gap: int = 0
    spots: dict[str, int] = {}
    minors: tuple[str, ...] = ()

    def up(self, table: Pieces) -> list[str]:
        # All ranks are equal, so that a fighter who changes sides changes its place as well.
        waiting = [table.need(Figure, who) for who in super().up(table)]
        done = (table.get(Figure, who) for who in reversed(self.done))
        last = next((each for each in done if each and each.known_to is EVERYONE), None)
        team_up = not with_team(last) if last and self.alternate else self.team_first
        side_up = [each for each in waiting if with_team(each) == team_up]
        return [each.id for each in side_up or waiting]

    def turn_begins(self, play: Play[Manual], fighter: Character) -> None:
        if isinstance(fighter, Slider) and fighter.stunned:
            play.tell(f"{fighter.name} is stunned, and loses the turn.", about=[fighter])
            finish_turn(play, fighter)
            self.spend_minor(play, fighter)
        elif fighter.id not in self.minors:
            play.change(self, minors=(*self.minors, fighter.id))

    def turn_over(self, fighter: Figure) -> bool:
        return fighter.id in self.done or fighter.id not in self.begun

    def spend_minor(self, play: Play[Manual], fighter: Figure) -> None:
        minors = play.need(Firefight, self.id).minors
        play.change(self, minors=tuple(who for who in minors if who != fighter.id))

    def joined_by(self, fighter: Figure, spot: int | None = None) -> Self:
        """With a fighter added: at that spot, or else where its side began."""
        start = 0 if with_team(fighter) else self.gap
        spots = self.spots | {fighter.id: start if spot is None else spot}
        return replace(self.placing([Place(fighter.id, (0,))]), spots=spots)

    def admit(self, play: Play[Manual], fighter: Character) -> None:
        play.put(self.joined_by(fighter))
        play.tell(f"{fighter.name} joins the fight.")

    def without(self, gone: str) -> Self:
        return replace(
            super().without(gone),
            spots={who: spot for who, spot in self.spots.items() if who != gone},
            minors=tuple(who for who in self.minors if who != gone),
        )


def metres(table: Pieces, one: Figure, other: Figure) -> int | None:
    if (fight := fight_of(table, Firefight, one)) and fight.includes(other):
        return abs(fight.spots[one.id] - fight.spots[other.id])
    return None


def distance(scene: Scene[Manual], one: Figure, other: Figure) -> str:
    """Such as "Short, 10 m"; "" away from a fight."""
    apart = metres(scene, one, other)
    return "" if apart is None else f"{scene.rules.band(apart).name}, {apart} m"


def beyond(scene: Scene[Manual], band: str, one: Figure, other: Figure) -> str:
    """The rule that is broken if `other` is farther from `one` than that range."""
    apart = metres(scene, one, other)
    if apart is None or scene.rules.reaches(band, apart):
        return ""
    return f"{other.name} is {apart} m from {one.name}, beyond {band} range (GS-21). Move first."


def is_down(who: Slider) -> str:
    rule = f"At Health 0, {who.name} has no turns or rolls until healed (GS-28)."
    return rule if who.down else ""


def no_major(scene: Scene[Manual], who: Slider) -> str:
    """Why a character cannot take a major action now."""
    if who.down or not fight_of(scene, Firefight, who):
        return is_down(who)
    stunned = f"{who.name} is stunned, and can only end the turn (GS-24)."
    return out_of_turn(scene, who) or (stunned if who.stunned else "")


def major(
    scene: Scene[Manual], who: Slider, label: str, *controls: Control, usual: bool = False
) -> Offer:
    """The offer of a major action. A `usual` one comes to the fore in a fight."""
    primary = usual and bool(fight_of(scene, Firefight, who))
    return Offer(label, controls, barred=no_major(scene, who), group="Actions", primary=primary)


def no_minor(scene: Scene[Manual], who: Slider) -> str:
    fight = fight_of(scene, Firefight, who)
    if who.down or not fight:
        return is_down(who)
    if who.id not in fight.minors:
        return "You have one minor action a turn, before or just after the major one (GS-18)."
    return "" if fight.turn_over(who) else no_major(scene, who)


def draws_freely(scene: Scene[Manual], who: Slider) -> bool:
    """What is in hand is open until a fighter's first action of the fight (GS-19)."""
    fight = fight_of(scene, Firefight, who)
    return not fight or (fight.round == 1 and who.id not in fight.done)


def finish_turn(play: Play[Manual], who: Slider) -> None:
    """Use up a fighter's major action, and with it a turn of stun and any Aid it gave before."""
    if (fight := fight_of(play, Firefight, who)) is None:
        return
    if stunned := play.need(Slider, who.id).stunned:
        play.change(who, stunned=stunned - 1)
    for friend in play.all(Slider):
        if who.id in friend.aid:
            play.change(friend, aid={by: task for by, task in friend.aid.items() if by != who.id})
    if not who.hidden:
        holders = (play.need(Slider, each) for each in fight.minors)
        kept = (
            each
            for each in holders
            if with_team(each) == with_team(who) or not fight.turn_over(each)
        )
        play.change(fight, minors=tuple(each.id for each in kept))
    end_turn(play, who)
