"""Turn order. A game subclasses `Fight`, and any of these actions, to add what is its own."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character, Figure
from holotable.engine.content import Rules
from holotable.engine.decisions import Waiting
from holotable.engine.game import Part
from holotable.engine.pieces import EVERYONE, Piece, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene

F = TypeVar("F", bound="Fight")

# Stuns and aborts can cost everyone a turn or two, but not round after round.
_MOST_IDLE_ROUNDS = 3


class Place(Struct, frozen=True):
    """A fighter's place: the highest `rank` goes first, and equal ranks go in any order."""

    who: str
    rank: tuple[int, ...]
    score: str = ""


class Fight(Piece, frozen=True, kw_only=True):
    """The `places` from first to last, who has `begun` a turn this round, and who is `done`.

    A hidden fighter never holds the turn, since the wait would betray it: the GM may act for it
    once in each round, at any point. Players see a subclass's own fields, so keep secrets off it.
    """

    id: str = "fight"
    round: int = 1
    places: tuple[Place, ...] = ()
    begun: tuple[str, ...] = ()
    done: tuple[str, ...] = ()

    public = True
    round_name: ClassVar[str] = "Round"

    def turn_begins(self, play: Play[Any], fighter: Character) -> None:
        """Called once as a fighter comes up. Call `end_turn` from here to skip it."""

    def round_ends(self, play: Play[Any]) -> None:
        """Called once everyone is done, before the next round begins."""

    def admit(self, play: Play[Any], fighter: Character) -> None:
        """Give a latecomer a place: by default, the last."""
        last = min((place.rank for place in self.places), default=(0,))
        play.put(self.placing([Place(fighter.id, (*last[:-1], last[-1] - 1) if last else ())]))
        play.tell(f"{fighter.name} joins the fight.")

    def can_act(self, fighter: Figure) -> bool:
        return not fighter.down

    def up(self, table: Pieces) -> list[str]:
        """The ids of those whose turn it is."""
        waiting = (
            place
            for place in self.places
            if place.who not in self.done
            and (fighter := table.get(Figure, place.who))
            and fighter.known_to is EVERYONE
            and self.can_act(fighter)
        )
        _, first = next(groupby(waiting, lambda place: place.rank), (None, ()))
        return [place.who for place in first]

    def includes(self, fighter: Figure) -> bool:
        return any(place.who == fighter.id for place in self.places)

    def placing(self, places: Iterable[Place]) -> Self:
        """With these fighters added, or moved if they are in it already."""
        merged = {place.who: place for place in (*self.places, *places)}
        ranked = sorted(merged.values(), key=lambda place: place.rank, reverse=True)
        return replace(self, places=tuple(ranked))

    def seen_by(self, seat: Seat, table: Pieces) -> Piece:
        if seat.is_gm:
            return self
        known = {each.id: each for each in table.all(Figure) if seat.among(each.known_to)}
        places = [place for place in self.places if place.who in known]
        # Real ranks hold concealed numbers, so players get their bare order.
        order = {rank: n for n, rank in enumerate(sorted({place.rank for place in places}))}
        return replace(
            self,
            places=tuple(
                Place(who, (order[rank],), score if seat.among(known[who].open_to) else "")
                for who, rank, score in map(astuple, places)
            ),
            begun=tuple(who for who in self.begun if who in known),
            done=tuple(who for who in self.done if who in known),
        )

    def without(self, gone: str) -> Self:
        return replace(
            self,
            places=tuple(place for place in self.places if place.who != gone),
            begun=tuple(who for who in self.begun if who != gone),
            done=tuple(who for who in self.done if who != gone),
        )


def fight_of(table: Pieces, kind: type[F], fighter: Figure) -> F | None:
    """The fight under way, if this fighter is in it."""
    fight = table.one(kind)
    return fight if fight and fight.includes(fighter) else None


def out_of_turn(scene: Scene[Any], fighter: Character) -> str:
    """Why a character cannot take a turn's action now; "" if it can, as it can outside a fight."""
    if held := next((each for each in scene.all(Waiting) if each.holds_turn), None):
        return f"Wait for the open decision: {held.prompt}"
    if (fight := scene.one(Fight)) is None:
        return ""
    if not fight.includes(fighter):
        return f"{fighter.name} is not in this fight."
    if fighter.id in fight.done:
        return f"{fighter.name} has had a turn this {fight.round_name}. Wait for the next."
    if fighter.hidden or fighter.id in (up := fight.up(scene)):
        return ""
    names = " and ".join(scene.need(Figure, who).name for who in up[:3])
    return f"It is not {fighter.name}’s turn{names and f': {names} must go first'}."


def end_turn(play: Play[Any], fighter: Figure) -> None:
    if (fight := fight_of(play, Fight, fighter)) and fighter.id not in fight.done:
        play.change(fight, done=(*fight.done, fighter.id))


def advance(play: Play[Any]) -> None:
    """Move on to whoever can act next, ending rounds on the way, or stop if nobody can."""
    idle_rounds = 0
    while (fight := play.one(Fight)) and not any(each.holds_turn for each in play.all(Waiting)):
        up = fight.up(play)
        if fresh := [who for who in up if who not in fight.begun]:
            fight = play.change(fight, begun=(*fight.begun, fresh[0]))
            fight.turn_begins(play, play.need(Character, fresh[0]))
        elif up or not (fight.begun or fight.done) or idle_rounds == _MOST_IDLE_ROUNDS:
            return
        else:
            idle_rounds += 1
            fight.round_ends(play)
            if fight := play.one(Fight):
                play.change(fight, round=fight.round + 1, begun=(), done=())
                play.tell(f"{fight.round_name} {fight.round + 1}", style="heading")


class JoinFight(Action[Character], frozen=True, tag="join_fight"):
    def offer(self, scene: Scene[Any], fighter: Character) -> Offer | None:
        fight = scene.one(Fight)
        watching = fight and not fight.includes(fighter) and fighter.shape == "person"
        return Offer("Join the fight", primary=True) if watching and not fighter.down else None

    def play(self, play: Play[Any], fighter: Character) -> None:
        play.need(Fight, "fight").admit(play, fighter)


class EndTurn(Action[Character], frozen=True, tag="end_turn"):
    def offer(self, scene: Scene[Any], fighter: Character) -> Offer | None:
        if not fight_of(scene, Fight, fighter):
            return None
        return Offer("End turn", barred=out_of_turn(scene, fighter), primary=True)

    def play(self, play: Play[Any], fighter: Character) -> None:
        end_turn(play, fighter)
        play.tell(f"{fighter.name} ends the turn.", style="step")


class EndFight(Action[Fight], frozen=True, tag="end_fight"):
    gm_only = True

    def offer(self, scene: Scene[Any], fight: Fight) -> Offer:
        fighters = (scene.need(Figure, place.who) for place in fight.places)
        standing = {fighter.side for fighter in fighters if not fighter.down}
        return Offer("End the fight", primary=len(standing) < 2)

    def play(self, play: Play[Any], fight: Fight) -> None:
        for decision in play.all(Waiting):
            if decision.holds_turn:
                play.remove(decision)
        play.remove(fight)
        play.tell("The fight is over.", style="heading")


def fight_sheet(scene: Scene[Rules], fight: Fight) -> Sheet:
    up = fight.up(scene)

    def row(place: Place) -> Row:
        fighter = scene.need(Figure, place.who)
        waiting = "" if fighter.known_to is EVERYONE else "may act at any point"
        note = "down" if fighter.down else "done" if place.who in fight.done else waiting
        return Row(fighter.name, place.score, note, lit=place.who in up)

    rows = tuple(map(row, fight.places))
    return Sheet(f"{fight.round_name} {fight.round}", "Turn order", (Section("", rows),))


TURNS = Part(
    pieces=(Fight,),
    actions=(JoinFight, EndTurn, EndFight),
    sheets={Fight: fight_sheet},
    upkeep=(advance,),
)
