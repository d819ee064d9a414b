"""A deed from the roll to its effects, and the decisions that it can leave behind."""

from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from holotable.dice import chances
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Text
from holotable.engine.decisions import Decision
from holotable.engine.parts.clock import HOUR, now
from holotable.engine.parts.npcs import reveal
from holotable.engine.parts.rolls import detailed
from holotable.engine.parts.turns import Fight
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview, Tone
from holotable.engine.state import Scene
from holotable.games.lifepath.blows import aimed, can_reflect, damage_of, immune, roll_for
from holotable.games.lifepath.book import Book, Stat
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.fights import FreeAction, spend_action
from holotable.games.lifepath.harm import afflict, heal, hurt, relieve
from holotable.games.lifepath.means import Means, untreatable
from holotable.games.lifepath.rules import throw, to_overcome
from holotable.games.lifepath.tasks import announce, defence, show_contest


class Doing(NamedTuple):
    """A deed as it is aimed. `effect` is the condition that a dampener is to end."""

    means: Means
    actor: str
    targets: tuple[str, ...]
    willing: tuple[str, ...]
    effect: str
    detail: str

    def preview(self, scene: Scene[Book]) -> Preview:
        actor, deed = scene.need(Creature, self.actor), self.means.deed
        roll = roll_for(scene, actor, deed)
        notes = [self.means.source.note] if not deed.weapon else []
        needs: list[float] = []
        contests = list(self._contests(scene))
        for who, resister, stat in contests:
            target, opponent = scene.get(Creature, who), scene.get(Creature, resister)
            if target and immune(target, deed):
                needs.append(inf)
                notes.append(f"{target.name} is immune (LP-24).")
            elif target and opponent:
                own = aimed(roll, deed, target)
                needs.append(to_overcome(opponent.stat(stat)) - own.bonus)
                notes.append(f"{own.working()}, {defence(opponent, stat)}")
        bars = [self._reach(needs)] if needs else []
        if len(needs) < len(contests):
            bars = [roll.spread()]
            notes.append(f"{roll.working()}, against a number that is concealed")
        if deed.damage:
            notes.append(damage_of(actor, deed).working())
        return Preview(tuple(bars), tuple(filter(None, notes)))

    def carry_out(self, play: Play[Book]) -> None:
        parties = [play.need(Creature, who) for who in (self.actor, *self.targets)]
        if not all(each.hidden for each in parties):
            parties = [reveal(play, play.need(Creature, each.id)) for each in parties]
        actor = parties[0]
        spend_action(play, actor)
        paid = self.means.paid_by(actor, now(play))
        if self.means.deed.damage and actor.has(lambda effects: effects.opener_times):
            paid = replace(paid, opened=True)
        play.put(paid)
        reached = self._roll(play, actor, parties[1:])
        if self.means.cost:
            left = f"{paid.uses} of {paid.stat('psionics')} power uses left."
            play.tell(left, style="step", numbers_of=[actor])
        if reached and self.means.deed.damage:
            self._show_damage(play, actor)
        for who in reached:
            self._affect(play, actor, play.need(Creature, who))
        if reached and self.means.deed.answered:
            prompt = f"{actor.name}, {self.means.name}: {self.detail or 'what do they learn?'}"
            Question(prompt=prompt).ask(play)

    def _reach(self, needs: list[float]) -> Bar:
        """How many of those who resist are reached, given the face that each one needs."""
        reached = chances(throw).map(lambda face: sum(face >= need for need in needs))
        if len(needs) == 1:
            return Bar.either(reached[1], *(("Hit", "Miss") if self.means.deed.damage else ()))
        tones: dict[int, Tone] = {0: "bad", len(needs): "good"}
        counts = {n: (f"{n} of {len(needs)}", tones.get(n, "mixed")) for n in sorted(reached)}
        return Bar.of(reached, counts, "Targets reached")

    def _contests(self, scene: Scene[Book]) -> Iterator[tuple[str, str, Stat]]:
        """Each target that takes a roll, who resists for it, and with which stat (LP-28)."""
        if not (stat := self.means.deed.against):
            return
        for who in self.targets:
            resister = self._caster(scene, who) if self.means.deed.dampens else who
            if resister not in ("", self.actor, *self.willing):
                yield who, resister, stat

    def _caster(self, scene: Scene[Book], who: str) -> str:
        if (bearer := scene.get(Creature, who)) is None:
            return who
        casters = (each.source for each in bearer.conditions if each.status.name == self.effect)
        return next(casters, "")

    def _roll(self, play: Play[Book], actor: Creature, targets: list[Creature]) -> list[str]:
        """Tell of the deed, with one die for all who resist, and give those that it reaches."""
        deed, text = self.means.deed, detailed(self._headline(actor, targets), self.detail)
        immunes = [each for each in targets if immune(each, deed)]
        reached = [who for who in self.targets if all(each.id != who for each in immunes)]
        if contests := list(self._contests(play)):
            roll, face = roll_for(play, actor, deed), throw(play.dice)
            sums = []
            for who, resister, stat in contests:
                own = aimed(roll, deed, play.need(Creature, who))
                opponent = play.need(Creature, resister)
                if who in reached:
                    sums.append((own, opponent, stat))
                    if face + own.bonus < to_overcome(opponent.stat(stat)):
                        reached.remove(who)
            announce(play, text, bool(reached), self._verdict(len(reached)))
            for own, opponent, stat in sums:
                show_contest(play, actor, own, face, opponent, stat)
        else:
            play.tell(text, tone="special" if self.means.psionic else "plain")
        for each in immunes:
            play.tell(f"{each.name} is immune to mental effects.", style="step")
        return [self.actor] if deed.on == "self" else reached

    def _headline(self, actor: Creature, targets: list[Creature]) -> str:
        names = ", ".join(each.name for each in targets)
        if self.means.deed.weapon:
            return f"{actor.name} attacks {names} ({self.means.name})"
        used = f"{actor.name} uses {self.means.name}"
        return f"{used} on {names}" if names else used

    def _verdict(self, reached: int) -> str:
        attack = self.means.deed.damage > 0
        if reached and len(self.targets) > 1:
            return f"{'Hits' if attack else 'Affects'} {reached} of {len(self.targets)}"
        return ("Hit" if reached else "Miss") if attack else ""

    def _show_damage(self, play: Play[Book], actor: Creature) -> None:
        damage = damage_of(actor, self.means.deed)
        if damage.amount != damage.base:
            play.tell(damage.working(), style="step", numbers_of=[actor])

    def _affect(self, play: Play[Book], actor: Creature, target: Creature) -> None:
        deed = self.means.deed
        if deed.damage:
            _land(play, actor, target, damage_of(actor, deed).amount, can_reflect(target, deed))
        if deed.heals:
            rule = untreatable(play, self.means, target)
            play.require(not rule, rule)
            heal(play, target.id, deed.heals)
            if self.means.is_treatment:
                play.change(target, treatable_at=now(play) + HOUR)
        if deed.status:
            afflict(play, target.id, deed.status, source=actor.id, psionic=self.means.psionic)
        if deed.dampens:
            relieve(play, target.id, self.effect)
        if deed.grants_action:
            prompt = f"{target.name} has a free action, without a move."
            holds = not target.hidden
            FreeAction(owner=target.owner, prompt=prompt, who=target.id, holds_turn=holds).ask(play)


def _land(play: Play[Book], actor: Creature, target: Creature, damage: int, parry: bool) -> None:
    if not parry:
        hurt(play, target.id, damage)
        return
    IncomingShot(
        owner=target.owner,
        prompt=f"{target.name} may reflect {actor.name}’s shot of {damage} damage.",
        holds_turn=not target.hidden,
        shooter=actor.id,
        target=target.id,
        damage=damage,
    ).ask(play)


class IncomingShot(Decision, frozen=True, kw_only=True):
    """A hit on someone who can turn it back (LP-22)."""

    shooter: str
    target: str
    damage: int

    def skip(self, play: Play[Any]) -> None:
        hurt(play, self.target, self.damage)


class Reflect(Action[IncomingShot], frozen=True):
    def offer(self, scene: Scene[Book], shot: IncomingShot) -> Offer:
        return Offer("Reflect it", hint="It hits the shooter instead.", primary=True)

    def play(self, play: Play[Book], shot: IncomingShot) -> None:
        knight, shooter = play.need(Creature, shot.target), play.need(Figure, shot.shooter)
        if play.one(Fight):
            play.change(knight, reflected=knight.reflected + 1)
        news = f"{knight.name} turns the shot back on {shooter.name}!"
        play.tell(news, tone="special", about=[knight, shooter])
        hurt(play, shooter.id, shot.damage)


class TakeHit(Action[IncomingShot], frozen=True):
    def offer(self, scene: Scene[Book], shot: IncomingShot) -> Offer:
        return Offer("Take the hit", hint="Save the reflection for another shot.")

    def play(self, play: Play[Book], shot: IncomingShot) -> None:
        shot.skip(play)


class Question(Decision, frozen=True):
    """A power or a meld has earned an answer from the referee."""


class Answer(Action[Question], frozen=True):
    answer: str = ""

    def offer(self, scene: Scene[Book], question: Question) -> Offer:
        answer = Text(
            "answer", "What they learn", 2000, hint="Leave it empty if you said it aloud."
        )
        return Offer("Answer", (answer,), question.prompt, primary=True)

    def play(self, play: Play[Book], question: Question) -> None:
        play.tell(f"The answer: {self.answer or 'given aloud.'}", tone="special")
