"""Who goes first, and what a turn holds: one move and one action."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import CREW, Character, Figure
from holotable.engine.controls import Choice, Number, Option, Toggle, options
from holotable.engine.decisions import Waiting
from holotable.engine.game import Part
from holotable.engine.parts.clock import tick
from holotable.engine.parts.rolls import Request
from holotable.engine.parts.targets import can_start_fight, fight_offer, who_fights
from holotable.engine.parts.turns import (
    EndFight,
    Fight,
    JoinFight,
    Place,
    end_turn,
    fight_of,
    out_of_turn,
)
from holotable.engine.pieces import EVERYONE, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Chance, Preview
from holotable.engine.state import Scene
from holotable.games.lifepath.book import Book, Stat
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.rules import ROUND, SIDES, stat_choice, throw

_EDGES = ("", "has the jump", "strikes first")


class Conflict(Fight, frozen=True, kw_only=True):
    """`stat` is what the order was rolled on, and latecomers roll too."""

    stat: Stat = "agility"

    def turn_begins(self, play: Play[Any], fighter: Character) -> None:
        play.change(fighter, moved=0, reflected=0)

    def admit(self, play: Play[Any], fighter: Character) -> None:
        latecomer = play.need(Creature, fighter.id)
        _take_place(play, latecomer, edge(latecomer, ambush=False))

    def round_ends(self, play: Play[Any]) -> None:
        tick(play, ROUND)
        for fighter in play.all(Creature):
            if fighter.hidden:
                self.turn_begins(play, fighter)


def edge(fighter: Creature, *, instigates: bool = False, ambush: bool = True) -> int:
    """The group that a fighter rolls within: the highest goes first (LP-13)."""
    if fighter.has(lambda effects: effects.strikes_first):
        return 2
    return int(instigates or (ambush and fighter.has(lambda effects: effects.ambushes)))


def _and_edge(group: int) -> str:
    return f", and {_EDGES[group]}" if group else ""


def _rank(fighter: Creature, stat: Stat, group: int, score: int, nth: int) -> tuple[int, ...]:
    """Ties go to the higher stat, then to a player, then to the earlier on the list (LP-14)."""
    return group, score, fighter.stat(stat), int(bool(fighter.owner)), -nth


def _take_place(play: Play[Book], fighter: Creature, group: int) -> None:
    conflict = play.need(Conflict, "fight")
    roll, face = fighter.roll(conflict.stat), throw(play.dice, f"order: {fighter.name}")
    score = face + roll.bonus
    rank = _rank(fighter, conflict.stat, group, score, len(conflict.places))
    label = f"{score}, {_EDGES[group]}" if group else str(score)
    play.put(conflict.placing([Place(fighter.id, rank, label)]))
    play.tell(
        f"{fighter.name}: {roll.working(face)}{_and_edge(group)}",
        style="step",
        dice=play.thrown(),
        numbers_of=[fighter],
        otherwise=f"{fighter.name} rolls for order.",
    )


def _goes_first(groups: Sequence[tuple[Creature, int]], stat: Stat) -> dict[str, Fraction]:
    """By side. Each roll is taken from the lowest up, and leads if all the others are below it."""
    rolls = sorted(
        (_rank(fighter, stat, group, score, nth), nth)
        for nth, (fighter, group) in enumerate(groups)
        for score in fighter.roll(stat).totals()
    )
    below, ways = [0] * len(groups), Counter[str]()
    for _, nth in rolls:
        ways[groups[nth][0].side] += prod(below[:nth]) * prod(below[nth + 1 :])
        below[nth] += 1
    return {side: Fraction(ways[side], SIDES ** len(groups)) for side in sorted(ways)}


class StartFight(Action[Seat], frozen=True):
    fighters: tuple[str, ...] = ()
    instigator: str = ""
    stat: Stat = "agility"
    ambush: bool = True

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        living = [each for each in scene.all(Creature) if not each.dead]
        if not can_start_fight(scene, living):
            return None
        chosen = [each for each in living if each.id in self.fighters]
        ambush = Toggle("ambush", "The ambushers were lying in wait", hint="They then act first.")
        lurking = any(each.has(lambda effects: effects.ambushes) for each in chosen)
        present = [each for each in living if each.owner or not each.down]
        controls = (
            Choice("instigator", "Who started it", (Option("", "Nobody"), *options(chosen))),
            *([ambush] if lurking else []),
            who_fights(living, present),
            stat_choice("stat", "Roll order on"),
        )
        return fight_offer(living, controls, group="Fight")

    def preview(self, scene: Scene[Book], seat: Seat) -> Preview:
        groups = self._groups(scene)
        firsts = _goes_first([each for each in groups if not each[0].down], self.stat)
        sides = (
            Chance(side, share, "good" if side == CREW else "bad") for side, share in firsts.items()
        )
        notes = (
            f"{each.name}: {each.roll(self.stat).working()}{_and_edge(group)}"
            for each, group in groups
        )
        return Preview((Bar("Who goes first", tuple(sides)),) if firsts else (), tuple(notes))

    def play(self, play: Play[Book], seat: Seat) -> None:
        play.put(Conflict(stat=self.stat))
        play.tell("A fight breaks out", style="heading")
        for fighter, group in self._groups(play):
            _take_place(play, fighter, group)

    def _groups(self, scene: Scene[Book]) -> list[tuple[Creature, int]]:
        fighters = (scene.need(Creature, each) for each in self.fighters)
        return [
            (each, edge(each, instigates=each.id == self.instigator, ambush=self.ambush))
            for each in sorted(fighters, key=lambda each: each.hidden)
        ]


class JoinConflict(JoinFight, frozen=True):
    rolls = True

    def preview(self, scene: Scene[Book], fighter: Character) -> Preview:
        roll = scene.need(Creature, fighter.id).roll(scene.need(Conflict, "fight").stat)
        return Preview((Bar.of_totals(roll.totals(), "Order"),), (roll.working(),))


class EndConflict(EndFight, frozen=True):
    def play(self, play: Play[Book], fight: Fight) -> None:
        super().play(play, fight)
        for fighter in play.all(Creature):
            play.change(fighter, moved=0, reflected=0, opened=False)


class FreeAction(Request, frozen=True, kw_only=True):
    """A commander's order: `who` acts at once, and the fight waits (LP-21)."""

    who: str

    public = True


def free_action(scene: Scene[Book], creature: Creature) -> FreeAction | None:
    return next((each for each in scene.all(FreeAction) if each.who == creature.id), None)


def out_cold(creature: Creature) -> str:
    return creature.state and f"{creature.name} is {creature.state}, and cannot act (LP-16)."


def cannot_act(scene: Scene[Book], creature: Creature) -> str:
    """Why it cannot take an action just now, or ""."""
    holding = (each for each in scene.all(Waiting) if each.holds_turn)
    ordered = free_action(scene, creature) and all(isinstance(each, FreeAction) for each in holding)
    return out_cold(creature) or ("" if ordered else out_of_turn(scene, creature))


def spend_action(play: Play[Book], creature: Creature) -> None:
    if order := free_action(play, creature):
        play.remove(order)
    else:
        end_turn(play, creature)


class PassUp(Action[FreeAction], frozen=True):
    def offer(self, scene: Scene[Book], order: FreeAction) -> Offer:
        return Offer("Pass it up", hint="To take the action, use the character’s sheet.")

    def play(self, play: Play[Book], order: FreeAction) -> None:
        ally = play.need(Creature, order.who)
        play.tell(f"{ally.name} lets the moment pass.", style="step", about=[ally])


def _last_to_act(scene: Scene[Book], fight: Fight) -> str:
    """As a round opens, that is whoever closed the one before."""
    if fight.done:
        return fight.done[-1]
    if fight.round == 1:
        return ""
    fighters = (scene.need(Figure, place.who) for place in reversed(fight.places))
    return next((each.id for each in fighters if each.known_to is EVERYONE and not each.down), "")


class Move(Action[Creature], frozen=True):
    feet: int = 0

    def offer(self, scene: Scene[Book], mover: Creature) -> Offer | None:
        if (fight := fight_of(scene, Fight, mover)) is None:
            return None
        left = mover.speed - mover.moved
        just_acted = _last_to_act(scene, fight) == mover.id
        barred = out_cold(mover) or ("" if just_acted else out_of_turn(scene, mover))
        if not barred and left < 1:
            barred = f"{mover.name} can move {mover.speed} feet in a turn, and has done so."
        feet = Number("feet", "Feet", 1, left if left > 0 else mover.speed, default=max(left, 1))
        hint = "Moving leaves you your action. The referee judges distances."
        return Offer("Move", (feet,), hint, barred, group="Fight")

    def play(self, play: Play[Book], mover: Creature) -> None:
        play.change(mover, moved=mover.moved + self.feet)
        play.tell(f"{mover.name} moves {self.feet} feet.", style="step")


FIGHTS = Part(
    pieces=(Conflict, FreeAction), actions=(StartFight, JoinConflict, Move, PassUp, EndConflict)
)
