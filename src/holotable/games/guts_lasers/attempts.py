"""An action roll at the table: what is added and why, its odds, and what the log says of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import cycle
from typing import NamedTuple

from msgspec import Struct

from holotable.dice import Odds, chances
from holotable.engine.characters import Figure
from holotable.engine.parts.rolls import addend, detailed, tell_outcome
from holotable.engine.parts.targets import others_in_view
from holotable.engine.pieces import EVERYONE
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Chance, Preview, Tone
from holotable.engine.state import Scene
from holotable.games.guts_lasers.draft import Draft, house
from holotable.games.guts_lasers.heroes import Hero
from holotable.games.guts_lasers.rules import Reading, Roll, action_roll

_EFFECT_TONES: tuple[Tone, ...] = ("mixed", "good", "great", "special")


class Term(NamedTuple):
    reason: str
    amount: int


class Attempt(Struct, frozen=True):
    """What a character is trying, and with what.

    `against` is an opponent, of whose scores those named in `resisting` are taken off. `terms`
    change the total and `edges` the effect. An `attack` is also reduced by the opponent's armour.
    """

    hero: str
    ability: str
    skill: str = ""
    against: str = ""
    resisting: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    edges: tuple[Term, ...] = ()
    luck: bool = False
    attack: bool = False
    doing: str = ""

    @property
    def verdicts(self) -> tuple[str, str]:
        return ("Miss", "Hit") if self.attack else ("Failure", "Success")

    def totals(self, hero: Hero, opponent: Hero | None) -> list[Term]:
        own = (Term(name, hero.score(name)) for name in (self.ability, self.skill) if name)
        help = [Term("help (house rule)", len(hero.helpers))] if hero.helpers else []
        theirs = [
            Term(f"{opponent.name}’s {name}", -opponent.score(name))
            for name in self.resisting
            if opponent
        ]
        return [*own, *help, *self.terms, *theirs]

    def effects(self, opponent: Hero | None) -> list[Term]:
        if opponent and self.attack and opponent.armour.stops:
            return [*self.edges, Term(opponent.armour.name.lower(), -opponent.armour.stops)]
        return list(self.edges)

    def roll(self, hero: Hero, opponent: Hero | None) -> Roll:
        net = sum(term.amount for term in self.totals(hero, opponent))
        edge = sum(term.amount for term in self.effects(opponent))
        return Roll(net, hero.score(self.skill), self.luck, edge)

    def preview(self, scene: Scene[Draft], grade: Callable[[int], str]) -> Preview:
        """The odds, with each success named by the `grade` of its effect."""
        hero, opponent = scene.need(Hero, self.hero), scene.get(Hero, self.against)
        playtest = scene.rules.options
        odds = chances(action_roll, playtest, self.roll(hero, opponent))
        working = f"{3 + self.luck}d6{_sum_of(self.totals(hero, opponent))}"
        triples = f"Triples earn 1 Luck: {float(odds.chance(lambda each: each.triple)):.1%}"
        if self.against and opponent is None:
            spread = Bar.of_totals(odds.map(lambda each: each.total), "Your total")
            unknown = f"{working}, less their {' and '.join(self.resisting)}, which is concealed"
            return Preview((spread,), (f"{unknown}, to beat {playtest.total_to_beat}", triples))
        failure, success = self.verdicts
        bars = [Bar.either(odds.chance(lambda each: each.succeeds), success, failure)]
        if any(each.succeeds for each in odds):
            bars.append(_effect_bar(odds, grade))
        read = playtest.result_dice(hero.score(self.skill)).replace("_", " ")
        effect = f"Effect: the {read} of the dice{_sum_of(self.effects(opponent))}"
        return Preview(
            tuple(bars), (f"{working}, to beat {playtest.total_to_beat}", effect, triples)
        )

    def make(self, play: Play[Draft], deed: str, *, graded: bool = False) -> Reading:
        """Throw the dice, settle Luck and help, and tell the table.

        A `graded` success gets a word for its effect, where no Stamina follows to speak for it.
        """
        hero, opponent = play.need(Hero, self.hero), play.get(Hero, self.against)
        involved = [hero, opponent] if opponent else [hero]
        reading = action_roll(play.dice, play.rules.options, self.roll(hero, opponent))
        # Which dice are read would give away a concealed skill.
        marks = _Marks(reading) if hero.open_to == hero.known_to else _Marks(None)
        tell_outcome(
            play,
            detailed(f"{hero.name} {deed}", self.doing),
            play.thrown(marks.take),
            success=reading.succeeds,
            verdict=self.verdicts[reading.succeeds],
            about=involved,
        )
        self._show_working(play, reading, hero, opponent)
        if reading.succeeds:
            grade = play.rules.grade(reading.effect) if graded else ""
            self._show_effect(play, reading, hero, opponent, grade)
        self._settle_luck(play, reading, hero)
        play.change(hero, helpers=())
        return reading

    def _show_working(
        self, play: Play[Draft], reading: Reading, hero: Hero, opponent: Hero | None
    ) -> None:
        def total(opponent: Hero | None) -> str:
            terms = self.totals(hero, opponent)
            return f"Dice {rolled}{_sum_of(terms)} = {rolled + sum(each.amount for each in terms)}"

        rolled = reading.total - self.roll(hero, opponent).net
        to_beat = f"to beat {play.rules.options.total_to_beat}"
        concealed = f"{total(None)}, less concealed opposition, {to_beat}"
        play.tell(
            f"{total(opponent)}, {to_beat}",
            style="step",
            numbers_of=[hero, opponent] if opponent else [hero],
            otherwise=concealed if hero.open_to is EVERYONE else "",
            facts={"total": reading.total},
        )

    def _show_effect(
        self, play: Play[Draft], reading: Reading, hero: Hero, opponent: Hero | None, grade: str
    ) -> None:
        read = f"Result dice {' + '.join(map(str, reversed(reading.read)))}"
        armoured = [hero, opponent] if opponent and self.attack else [hero]
        concealed = f"{read}{_sum_of(self.edges)}, less any armour"
        told = f"{read}{_sum_of(self.effects(opponent))}: effect {reading.effect}"
        play.tell(
            house(f"{told}, {grade.lower()}") if grade else told,
            style="step" if play.rules.options.house_rules and not grade else "event",
            numbers_of=armoured,
            otherwise=concealed if hero.open_to is EVERYONE else "",
            facts={"effect": reading.effect},
        )

    def _settle_luck(self, play: Play[Draft], reading: Reading, hero: Hero) -> None:
        luck = max(0, hero.luck - self.luck)
        if self.luck:
            play.tell(
                f"{hero.name} spends 1 Luck, leaving {luck}.", style="step", numbers_of=[hero]
            )
        if reading.triple:
            capped = play.rules.options.luck_cap == "starting" and luck >= hero.starting_luck
            luck += not capped
            gain = "has all the Luck allowed" if capped else f"gains 1 Luck, making {luck}"
            play.tell(f"Triples! {hero.name} {gain}.", tone="special", numbers_of=[hero])
        play.change(hero, luck=luck)


class _Marks:
    """Marks as many of each face as were read or dropped, and no more."""

    def __init__(self, reading: Reading | None) -> None:
        self._left = {
            "dropped": Counter(reading.dropped if reading else ()),
            "hit": Counter(reading.read if reading else ()),
        }

    def take(self, face: int) -> str:
        for mark, faces in self._left.items():
            if faces[face]:
                faces[face] -= 1
                return mark
        return ""


def opponents(scene: Scene[Draft], hero: Hero) -> list[Figure]:
    """Whoever a character could act against, the other sides first."""
    return sorted(others_in_view(scene, hero), key=lambda each: (each.down, each.side == hero.side))


def _sum_of(terms: Iterable[Term]) -> str:
    return "".join(f" {addend(amount, reason)}" for reason, amount in terms if amount)


def _effect_bar(odds: Odds[Reading], grade: Callable[[int], str]) -> Bar:
    """How the successes divide by grade, from the least to the greatest."""
    effects = odds.map(lambda each: each.effect if each.succeeds else -1)
    shares: defaultdict[str, Fraction] = defaultdict(Fraction)
    for effect in sorted(effects.keys() - {-1}):
        shares[grade(effect)] += effects[effect] / (1 - effects[-1])
    tones = cycle(_EFFECT_TONES)
    return Bar(
        "On a success", tuple(Chance(name, share, next(tones)) for name, share in shares.items())
    )
