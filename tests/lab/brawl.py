"""A fight simple enough to work out by other means, with a switch for each awkward case."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from holotable.dice import chances
from holotable.engine.characters import CREW, FOES, Character
from holotable.engine.combat import Blow, Combat
from holotable.lab.lineups import Entrant, Lineup


class Punch(NamedTuple):
    name: str = "Punch"


class Brawler(NamedTuple):
    """It hits on a d6 of at least `needs`, for a die of `damage` sides."""

    needs: int = 4
    damage: int = 1
    speed: int = 1
    stuns: bool = False
    stunned: bool = False
    fumbles: bool = False


class Brawl(Combat):
    def rank(self, dice, rules, form, nth):
        return (dice.die(form.speed),)

    def tactics(self, rules, actor, target):
        return [Punch()]

    def blow(self, dice, rules, tactic, actor, target):
        if actor.stunned:
            return Blow(0, actor._replace(stunned=False), target)
        face = dice.die(6)
        if face < actor.needs:
            return Blow(0, actor, target, recoil=2 * (actor.fumbles and face == 1))
        stunned = target.stunned or (actor.stuns and face == 6)
        damage = dice.die(actor.damage) if actor.damage else 0
        return Blow(damage, actor, target._replace(stunned=stunned))


class Scramble(Brawl):
    simultaneous = True


def lineup(*sides, combat=None):
    """Each side is a list of (health, brawler)."""
    entrants = (
        Entrant(Character(name=f"{banner} {nth}", side=banner), health, form)
        for banner, side in zip((CREW, FOES, "Third"), sides, strict=False)
        for nth, (health, form) in enumerate(side, start=1)
    )
    return Lineup(combat or Brawl(), None, tuple(entrants))


def whole_turn(dice, combat, rules, tactic, actor, target):
    """A turn's blows one after another, added up."""
    turn = Blow(0, actor, target)
    for _ in range(combat.blows(tactic)):
        blow = combat.blow(dice, rules, tactic, turn.actor, turn.target)
        turn = blow._replace(damage=turn.damage + blow.damage, recoil=turn.recoil + blow.recoil)
    return turn


def first_mover_wins(combat, rules, mover, other):
    """By recursion on exact fractions, for duellists given as (health, form) who never stun.

    A round in which nothing changes is solved for rather than followed.
    """

    @cache
    def blows(actor, target):
        tactics = combat.tactics(rules, actor, target)
        odds = [chances(whole_turn, combat, rules, each, actor, target) for each in tactics]
        return max(odds, key=lambda each: each.mean_of(lambda blow: blow.damage))

    def turn(mine, theirs):
        """The chance of winning through a turn that changes something, and of one that doesn't."""
        won, idle = Fraction(0), Fraction(0)
        for blow, share in blows(mine[1], theirs[1]).items():
            after = (mine[0] - blow.recoil, blow.actor), (theirs[0] - blow.damage, blow.target)
            if after == (mine, theirs):
                idle += share
            elif after[0][0] > 0:
                won += share * (1 if after[1][0] <= 0 else 1 - wins(after[1], after[0]))
        return won, idle

    @cache
    def wins(mine, theirs):
        (won, idle), (lost, their_idle) = turn(mine, theirs), turn(theirs, mine)
        return (won + idle * (1 - lost - their_idle)) / (1 - idle * their_idle)

    return wins(mover, other)
