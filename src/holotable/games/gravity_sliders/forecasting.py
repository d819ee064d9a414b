"""A firefight as the lab sees it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from holotable.dice import Dice
from holotable.engine.actions import AnyAction
from holotable.engine.characters import CREW, Character
from holotable.engine.combat import Blow, Combat, Fighter, Step
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.attacks import Attack
from holotable.games.gravity_sliders.fights import Move, Pass, StartFight
from holotable.games.gravity_sliders.firefight import beyond, draws_freely
from holotable.games.gravity_sliders.gear import Draw
from holotable.games.gravity_sliders.harm import Defence, Defend, Harm, harm_from
from holotable.games.gravity_sliders.manual import Difficulty, Manual
from holotable.games.gravity_sliders.rules import Roll, passes
from holotable.games.gravity_sliders.sliders import Slider


class Arm(NamedTuple):
    """A working weapon. It has `uses` only if they run out."""

    name: str
    harm: Harm
    natural: bool
    uses: int


class Form(NamedTuple):
    """`readied` names the weapon in hand, and is `None` while the choice is still free."""

    is_player: bool
    number: int
    defense: Difficulty
    melee_armour: int
    ranged_armour: int
    arms: tuple[Arm, ...]
    readied: str | None
    stunned: int

    def takes(self, harm: Harm) -> int:
        return harm.through(self.melee_armour if harm.kind == "melee" else self.ranged_armour)


class Turn(NamedTuple):
    deed: Literal["attack", "draw", "recover"]
    arm: Arm | None = None

    @property
    def name(self) -> str:
        if self.arm is None:
            return "Shake off the stun"
        return f"Draw the {self.arm.name}" if self.deed == "draw" else self.arm.name


class Firefights(Combat[Form, Turn]):
    def assumes(self, manual: Manual) -> Sequence[str]:
        return (
            "Everyone is within reach of everyone else, and attacks on every turn.",
            "Players defend with Action at Normal, and the GM spends no points.",
        )

    def leaves_out(self, manual: Manual, character: Character) -> Iterable[str]:
        if not isinstance(character, Slider):
            return
        if character.skills:
            yield "Skills"
        for gear in (item.gear for item in character.items):
            if gear.stuns:
                yield f"{gear.name} stuns"
            if gear.blast:
                yield f"{gear.name} blasts"
            if gear.does in ("heals", "reloads"):
                yield gear.name

    def fighter(self, scene: Scene[Manual], who: Character) -> Fighter[Form] | None:
        if not isinstance(who, Slider):
            return None
        arms = tuple(
            Arm(
                weapon.name,
                harm_from(scene.rules, weapon.gear, who.bonus.damage),
                weapon.gear.found == "natural",
                weapon.left if weapon.gear.uses else 0,
            )
            for weapon in who.weapons(scene.rules)
            if not weapon.fault
        )
        form = Form(
            who.is_player,
            who.number,
            "normal" if who.is_player else who.defense,
            who.armour("melee"),
            who.armour("ranged"),
            arms,
            None if draws_freely(scene, who) else who.readied,
            who.stunned,
        )
        return Fighter(who.health, form)

    def rank(self, dice: Dice, manual: Manual, form: Form, nth: int) -> tuple[int, ...]:
        return (-nth,) if manual.options.turn_order == "alternate" else ()

    def tactics(self, manual: Manual, actor: Form, target: Form) -> Sequence[Turn]:
        if actor.stunned:
            return [Turn("recover")]
        at_hand = [arm for arm in actor.arms if arm.natural or actor.readied in (None, arm.name)]
        # Of weapons that hit equally hard the first is best, and fists come last.
        best = max(actor.arms, key=lambda arm: target.takes(arm.harm), default=None)
        if best is None or best in at_hand:
            return [Turn("attack", best)] if best else []
        held = [arm for arm in at_hand if arm.name == actor.readied]
        if held and target.takes(held[0].harm) == target.takes(best.harm):
            return [Turn("attack", held[0])]
        return [Turn("draw", best)]

    def blow(self, dice: Dice, manual: Manual, turn: Turn, actor: Form, target: Form) -> Blow[Form]:
        usual = actor.readied if actor.readied is not None else _first_weapon(actor)
        if (arm := turn.arm) is None:
            return Blow(0, actor._replace(stunned=actor.stunned - 1, readied=usual), target)
        actor = actor._replace(readied=usual if arm.natural else arm.name)
        if turn.deed == "draw":
            return Blow(0, actor, target)
        damage = target.takes(arm.harm) if _lands(dice, actor, target) else 0
        return Blow(damage, _using_up(actor, arm), target)

    def purpose(self, turn: Turn) -> str:
        reasons = {"recover": "It is stunned.", "draw": "That weapon will hit harder."}
        return reasons.get(turn.deed, "")

    def begin(self, scene: Scene[Manual], first: str) -> Step:
        everyone = tuple(each.id for each in scene.all(Slider) if not each.down)
        return Step(StartFight("team" if first == CREW else "enemies", 0, everyone), scene.seat)

    def step(self, scene: Scene[Manual], turn: Turn, actor: Character, target: Character) -> Step:
        if turn.arm is None:
            return Step(Pass(), actor)
        if turn.deed == "draw":
            return Step(Draw(turn.arm.name), actor)
        who, manual = scene.need(Slider, actor.id), scene.rules
        weapon = next(each for each in who.weapons(manual) if each.name == turn.arm.name)
        if beyond(scene, weapon.gear.range, actor, target):
            return Step(Move(landmark=target.id, metres=who.pace(manual)), actor)
        return Step(Attack(weapon=weapon.name, target=target.id), actor)

    def answer(self, scene: Scene[Manual], decision: Decision) -> AnyAction | None:
        return Defend() if isinstance(decision, Defence) else None


def _first_weapon(form: Form) -> str:
    return next((arm.name for arm in form.arms if not arm.natural), "")


def _lands(dice: Dice, actor: Form, target: Form) -> bool:
    """The attacker rolls unless it is an NPC against a player, and a player always defends."""
    aims = actor.is_player or not target.is_player
    if aims and not passes(dice, Roll(actor.number, "action", target.defense)):
        return False
    return not (target.is_player and passes(dice, Roll(target.number, "action")))


def _using_up(form: Form, arm: Arm) -> Form:
    if not arm.uses:
        return form
    left = [arm._replace(uses=arm.uses - 1)] if arm.uses > 1 else []
    arms = (*(each for each in form.arms if each != arm), *left)
    return form._replace(arms=arms, readied=form.readied if left else "")


FORECASTS = Part(combat=Firefights())
