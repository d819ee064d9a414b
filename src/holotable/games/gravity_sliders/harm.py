"""Getting hurt: the defence roll, armour, stuns, and the gear that takes a hit instead."""

from typing import NamedTuple

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.content import listed
from holotable.engine.controls import Choice, Number, Option, Toggle, options
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.parts.turns import fight_of
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.efforts import Effort, Task
from holotable.games.gravity_sliders.firefight import Firefight
from holotable.games.gravity_sliders.manual import (
    Danger,
    Difficulty,
    Gear,
    GmAction,
    HarmKind,
    Manual,
    Using,
)
from holotable.games.gravity_sliders.night import add_points, tonight
from holotable.games.gravity_sliders.rules import LADDER, difficulty_choice, stat_choice
from holotable.games.gravity_sliders.sliders import Item, Slider

DEFENCE = ("Takes the hit", "Avoided")


class Harm(NamedTuple):
    """What lands if nothing stops it. One that `stuns` does no damage (GS-23)."""

    source: str
    damage: int
    kind: HarmKind
    stuns: bool = False

    def through(self, armour: int) -> int:
        return 0 if self.stuns else max(0, self.damage - armour)

    def against(self, target: Slider) -> "Harm":
        """As it would be after the target's armour."""
        return self._replace(damage=self.through(target.armour(self.kind)))

    def __str__(self) -> str:
        return "a stun" if self.stuns else f"{self.damage} damage"


def harm_from(manual: Manual, weapon: Gear, bonus: int, *, stuns: bool = False) -> Harm:
    """A Soldier's bonus is added before armour, to whatever does damage (GS-9)."""
    kind: HarmKind = "melee" if weapon.range.casefold() == manual.close.casefold() else "ranged"
    return Harm(weapon.name, weapon.damage + bonus, kind, stuns)


def land(play: Play[Manual], harm: Harm, target: Slider) -> None:
    target = play.need(Slider, target.id)
    if harm.stuns:
        _stun(play, target)
        return
    armour = target.armour(harm.kind)
    damage = harm.through(armour)
    health = play.change(target, health=max(0, target.health - damage)).health
    working = f" ({harm.damage} − {armour} armour)" if armour else ""
    play.tell(
        f"{target.name} takes {damage} damage{working}, leaving {health} Health.",
        numbers_of=[target],
        otherwise=f"{target.name} is {'hurt' if damage else 'unharmed'}.",
        facts={"damage": damage},
    )
    if target.health and not health:
        fate = "down" if target.is_player else "defeated"
        play.tell(f"{target.name} is {fate}.", tone="special", about=[target])
        for threat in play.all(Threat):  # The fallen make no more rolls (GS-28).
            if threat.target == target.id:
                play.remove(threat)


def _stun(play: Play[Manual], target: Slider) -> None:
    if shields := target.working("blocks_stuns"):
        shield = shields[0]
        play.put(target.using_up(shield))
        play.tell(
            f"{target.name}’s {shield.name} soaks up the stun: {shield.left - 1} charges left.",
            numbers_of=[target],
            otherwise=f"The stun does nothing to {target.name}.",
        )
        return
    play.change(target, stunned=max(1, target.stunned))
    play.tell(f"{target.name} is stunned, and will lose a turn.", about=[target])
    if (fight := fight_of(play, Firefight, target)) and target.id not in fight.done:
        # Its side may be up already. Having its turn begin again is what makes it lose it.
        play.change(fight, begun=tuple(who for who in fight.begun if who != target.id))


class Threat(Decision, frozen=True, kw_only=True):
    """Harm on its way to a player's character. The fight waits for it."""

    holds_turn: bool = True
    target: str
    harm: Harm

    public = True


class Defence(Threat, frozen=True, kw_only=True):
    """Only what an enemy aims can be turned onto gear by the GM (GS-39)."""

    task: Task
    from_enemy: bool = False

    def skip(self, play: Play[Manual]) -> None:
        Defend().play(play, self)


class GearAtRisk(Threat, frozen=True):
    """A defence has failed while the GM has a point to spend."""

    def skip(self, play: Play[Manual]) -> None:
        land(play, self.harm, play.need(Slider, self.target))


def threaten(
    play: Play[Manual], harm: Harm, target: Slider, task: Task, *, from_enemy: bool = False
) -> None:
    """Give a player's character its defence roll. Anyone else just takes the harm."""
    if not target.is_player or target.down:
        land(play, harm, target)
        return
    roll = f"{task.using.title()}, {LADDER[task.difficulty]}"
    Defence(
        owner=target.owner,
        prompt=f"{target.name}, defend against the {harm.source} ({roll})",
        target=target.id,
        harm=harm,
        task=task,
        from_enemy=from_enemy,
    ).ask(play)


class Defend(Effort[Defence], frozen=True):
    def offer(self, scene: Scene[Manual], defence: Defence) -> Offer | None:
        if (target := scene.get(Slider, defence.target)) is None:
            return None
        controls = tuple(self.easing(scene, target, defence.task))
        return Offer("Defend", controls, primary=True)

    def preview(self, scene: Scene[Manual], defence: Defence) -> Preview:
        target = scene.need(Slider, defence.target)
        return self.weigh(scene, target, defence.task, f"At stake: {defence.harm.against(target)}")

    def play(self, play: Play[Manual], defence: Defence) -> None:
        target, harm = play.need(Slider, defence.target), defence.harm
        if self.attempt(play, target, defence.task, f"defends against the {harm.source}"):
            return
        may_spare = tonight(play).points and _gear_hit(play.rules) and breakable(target)
        if defence.from_enemy and may_spare:
            prompt = f"The {harm.source} hits {target.name}, unless the GM has it hit their gear."
            GearAtRisk(prompt=prompt, target=target.id, harm=harm).ask(play)
        else:
            land(play, harm, target)


class TakeHit(Action[Threat], frozen=True):
    def offer(self, scene: Scene[Manual], threat: Threat) -> Offer:
        if isinstance(threat, GearAtRisk):
            return Offer("Let it land", primary=True)
        return Offer("Take the hit")

    def play(self, play: Play[Manual], threat: Threat) -> None:
        land(play, threat.harm, play.need(Slider, threat.target))


def breakable(who: Slider) -> list[Item]:
    return [
        item
        for item in who.items
        if not item.damaged and not item.spent and item.gear.found != "natural"
    ]


def _gear_hit(manual: Manual) -> GmAction | None:
    return next((each for each in manual.gm_actions if each.effect == "gear_hit"), None)


def no_points(scene: Scene[Manual]) -> str:
    rule = "A GM action costs a point, and you earn one when a player uses a skill (GS-38)."
    return "" if tonight(scene).points else rule


def spend_point(play: Play[Manual], action: GmAction) -> None:
    play.tell(action.name, tone="special")
    play.tell(f"The GM spends a point, and has {add_points(play, -1)}.", style="step")


class HitGear(Action[GearAtRisk], frozen=True):
    item: str = ""

    def offer(self, scene: Scene[Manual], risk: GearAtRisk) -> Offer | None:
        items = options(item.name for item in breakable(scene.need(Slider, risk.target)))
        if not items or (action := _gear_hit(scene.rules)) is None:
            return None
        controls = (Choice("item", "What takes the hit", items),)
        return Offer("Hit their gear: 1 point", controls, action.note, no_points(scene))

    def play(self, play: Play[Manual], risk: GearAtRisk) -> None:
        target = play.need(Slider, risk.target)
        if (action := _gear_hit(play.rules)) and (item := target.item(self.item)):
            spend_point(play, action)
            play.put(target.with_item(replace(item, damaged=True)))
            play.tell(f"{target.name} is unhurt, but the {item.name} is damaged.")


class Endanger(Action[Slider], frozen=True):
    """Harm from something that has no sheet: a rockfall, a stray shot, acid rain."""

    danger: str = ""
    damage: int = 0
    stuns: bool = False
    defence: str = "action"
    difficulty: Difficulty = "normal"

    gm_only = True

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        danger, stats = self._danger(scene.rules), stat_choice(scene.rules).options
        defences = (*(replace(each, note="") for each in stats), Option("none", "No roll"))
        roll = Choice("defence", "Defend with", defences), difficulty_choice()
        controls = (
            Choice("danger", "From", options(scene.rules.dangers)),
            Number("damage", "Damage", 0, 99, default=danger.damage),
            Toggle("stuns", "It stuns instead", more=True),
            *(roll if who.is_player else ()),
        )
        return None if who.down else Offer("Endanger", controls, group="GM")

    def preview(self, scene: Scene[Manual], who: Slider) -> Preview:
        task = self._task(scene.rules)
        return Defend().weigh(scene, who, task) if task and who.is_player else Preview()

    def play(self, play: Play[Manual], who: Slider) -> None:
        danger = self._danger(play.rules)
        harm = Harm(danger.name.lower(), self.damage, danger.kind, self.stuns)
        play.tell(f"{who.name} is in danger from the {harm.source}.")
        if task := self._task(play.rules):
            threaten(play, harm, who, task)
        else:
            land(play, harm, who)

    def _danger(self, manual: Manual) -> Danger:
        return listed(manual.dangers, self.danger) or manual.dangers[0]

    def _task(self, manual: Manual) -> Task | None:
        using: Using = "smarts" if self.defence == "smarts" else "action"
        task = Task(using, self.difficulty, self._danger(manual).kind == "environment", DEFENCE)
        return None if self.defence == "none" else task


HARM = Part(pieces=(Defence, GearAtRisk), actions=(Defend, TakeHit, HitGear, Endanger))
