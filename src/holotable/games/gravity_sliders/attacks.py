"""An attack. Players roll to hit and to avoid being hit; NPCs roll only against each other."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from holotable.engine.actions import Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Control, Option, Picks, Toggle
from holotable.engine.parts.npcs import reveal
from holotable.engine.parts.targets import must_join, others_in_view
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.efforts import Effort, Task
from holotable.games.gravity_sliders.firefight import (
    beyond,
    distance,
    draws_freely,
    finish_turn,
    major,
    metres,
    with_team,
)
from holotable.games.gravity_sliders.harm import DEFENCE, Defend, Harm, harm_from, threaten
from holotable.games.gravity_sliders.manual import Difficulty, Manual, Using
from holotable.games.gravity_sliders.rules import difficulty_choice, stat_choice
from holotable.games.gravity_sliders.sliders import Item, Silhouette, Slider

_ATTACK = ("Miss", "Hit")


def others(scene: Scene[Manual], who: Figure) -> list[Figure]:
    """Everyone else in sight: those standing, then enemies, then the nearest first."""
    return sorted(
        others_in_view(scene, who),
        key=lambda each: (
            each.down,
            with_team(each) == with_team(who),
            metres(scene, who, each) or 0,
        ),
    )


def in_hand(scene: Scene[Manual], who: Slider, weapon: Item) -> bool:
    return weapon.gear.found == "natural" or weapon.name == who.readied or draws_freely(scene, who)


def weapon_note(weapon: Item) -> str:
    stun = "stun or " if weapon.gear.stuns else ""
    return f"{weapon.gear.range}, {stun}{weapon.gear.damage} damage"


def _is_player(figure: Figure | None) -> bool:
    return isinstance(figure, Slider) and figure.is_player


def _defense(figure: Figure | None) -> Difficulty:
    """The difficulty of hitting it: Normal for a player's character (GS-13, GS-16)."""
    if isinstance(figure, Slider | Silhouette) and not _is_player(figure):
        return figure.defense
    return "normal"


class Attack(Effort[Slider], frozen=True):
    """`using` and `difficulty` are the defence roll's, when an NPC attacks a player.

    `to_hit` is the GM's difficulty for an attack roll, in place of the target's Defense.
    """

    weapon: str = ""
    target: str = ""
    stun: bool = False
    also: tuple[str, ...] = ()
    using: Using = "action"
    difficulty: Difficulty = "normal"
    to_hit: Difficulty | Literal[""] = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if not (targets := [each for each in others(scene, who) if not each.down]):
            return None
        offer = major(scene, who, "Attack", *self._controls(scene, who, targets), usual=True)
        return replace(offer, barred=must_join(scene, who) or offer.barred)

    def _controls(
        self, scene: Scene[Manual], who: Slider, targets: list[Figure]
    ) -> Iterator[Control]:
        def aimed(figure: Figure, band: str, origin: Figure) -> Option:
            too_far = beyond(scene, band, origin, figure)
            return Option(figure.id, figure.name, distance(scene, who, figure), barred=too_far)

        weapon, target = self._weapon(scene, who), scene.get(Figure, self.target)
        marks = tuple(aimed(each, weapon.gear.range, who) for each in targets)
        # The nearest enemy even if it is out of range, so that a friend is never the default.
        yield Choice("target", "Target", marks, default=targets[0].id)
        yield Choice("weapon", "With", tuple(_arsenal(scene, who)), default=_usual(scene, who).name)
        if weapon.gear.stuns:
            yield Toggle("stun", "Set to stun", hint="They lose a turn instead of Health.")
        if weapon.gear.blast and target and len(targets) > 1:
            near = (aimed(each, scene.rules.close, target) for each in targets if each != target)
            hint = "If the GM agrees. Each needs a roll of its own (GS-27)."
            yield Picks("also", "Also caught in the blast", tuple(near), hint=hint)
        if not who.is_player and _is_player(target):
            yield replace(stat_choice(scene.rules, "They defend with"), more=True)
            yield replace(difficulty_choice("Their defence is"), more=True)
            return
        yield from self.easing(scene, who, self._aim(target))
        if scene.seat.is_gm:
            rungs = difficulty_choice().options
            as_listed = Option("", "Their Defense")
            yield Choice("to_hit", "Difficulty", (as_listed, *rungs), more=True)

    def preview(self, scene: Scene[Manual], who: Slider) -> Preview:
        target, harm = scene.need(Figure, self.target), self._harm(scene, who)
        if isinstance(target, Slider):
            stake = f"A hit deals {harm.against(target)}"
        else:
            stake = f"A hit deals {harm}" if harm.stuns else f"A hit deals {harm}, less any armour"
        if isinstance(target, Slider) and target.is_player and not who.is_player:
            return Defend().weigh(scene, target, self._defence(), f"{target.name} rolls. {stake}")
        return self.weigh(scene, who, self._aim(target), stake)

    def play(self, play: Play[Manual], who: Slider) -> None:
        who = reveal(play, who)
        weapon, harm = self._weapon(play, who), self._harm(play, who)
        if weapon.gear.found != "natural":
            who = play.put(replace(who, readied=weapon.name).using_up(weapon))
        self._strike(play, who, play.need(Slider, self.target), harm)
        unaided = replace(self, skill=0, aid=())
        for bystander in self.also:
            unaided._strike(play, who, play.need(Slider, bystander), harm)
        finish_turn(play, who)

    def _strike(self, play: Play[Manual], who: Slider, target: Slider, harm: Harm) -> None:
        weapon = f"{harm.source}, set to stun" if harm.stuns else harm.source
        deed = f"attacks {target.name} ({weapon})"
        if target.is_player and not who.is_player:
            play.tell(f"{who.name} {deed}")
        elif not self.attempt(play, who, self._aim(target), deed):
            return
        threaten(play, harm, target, self._defence(), from_enemy=not who.is_player)

    def _weapon(self, scene: Scene[Manual], who: Slider) -> Item:
        named = (each for each in who.weapons(scene.rules) if each.name == self.weapon)
        return next(named, None) or _usual(scene, who)

    def _harm(self, scene: Scene[Manual], who: Slider) -> Harm:
        weapon = self._weapon(scene, who).gear
        return harm_from(scene.rules, weapon, who.bonus.damage, stuns=self.stun)

    def _aim(self, target: Figure | None) -> Task:
        return Task("action", self.to_hit or _defense(target), verdicts=_ATTACK)

    def _defence(self) -> Task:
        return Task(self.using, self.difficulty, verdicts=DEFENCE)


def _arsenal(scene: Scene[Manual], who: Slider) -> Iterator[Option]:
    for weapon in who.weapons(scene.rules):
        stowed = f"The {weapon.name} is not in hand. Drawing it is a major action (GS-19)."
        barred = weapon.fault or ("" if in_hand(scene, who, weapon) else stowed)
        yield Option(weapon.name, weapon.name, weapon_note(weapon), barred=barred)


def _usual(scene: Scene[Manual], who: Slider) -> Item:
    """The weapon in hand if it works, or else the best that needs no drawing."""
    weapons = sorted(who.weapons(scene.rules), key=lambda each: each.name != who.readied)
    usable = (each for each in weapons if not each.fault and in_hand(scene, who, each))
    return next(usable, weapons[0])
