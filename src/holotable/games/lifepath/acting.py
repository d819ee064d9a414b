"""The actions that spend a turn on a deed: attacking, casting, and using an ability or item."""

from typing import ClassVar

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Control, Option, Picks, Text, options
from holotable.engine.game import Part
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import EVERYONE
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lifepath.blows import damage_of
from holotable.games.lifepath.book import Book
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.deeds import Answer, Doing, IncomingShot, Question, Reflect, TakeHit
from holotable.games.lifepath.fights import cannot_act
from holotable.games.lifepath.means import (
    Means,
    aims,
    dampable,
    futile,
    knacks,
    powers,
    unusable,
    weapons,
)


class Act(Action[Creature], frozen=True):
    """`target` is for a deed with one, and `targets` for a deed with several."""

    using: str = ""
    target: str = ""
    targets: tuple[str, ...] = ()
    willing: tuple[str, ...] = ()
    effect: str = ""
    detail: str = ""

    rolls = True
    label: ClassVar[str]

    def repertoire(self, book: Book, actor: Creature) -> list[Means]:
        raise NotImplementedError

    def offer(self, scene: Scene[Book], actor: Creature) -> Offer | None:
        if not (known := self.repertoire(scene.rules, actor)):
            return None
        means = next((each for each in known if each.name == self.using), None)
        # What stops the chosen means is said once, for the whole offer or beside its target.
        bars = {each.name: "" if each is means else futile(scene, actor, each) for each in known}
        ready = [name for name, bar in bars.items() if not bar]
        attack, fighting = known[0].deed.weapon, scene.one(Fight) is not None
        using = Choice(
            "using",
            "With",
            tuple(
                Option(each.name, each.name, summary(actor, each), barred=bars[each.name])
                for each in known
            ),
            default=ready[0] if ready and attack else None,
        )
        nothing_ready = "" if ready else bars[known[0].name]
        stopped = unusable(scene, actor, means) if means else nothing_ready
        barred = cannot_act(scene, actor) or stopped
        return Offer(
            means.name if means and not attack else self.label,
            (using, *(self._aiming(scene, actor, means) if means else ())),
            hint="" if fighting or not attack else "Nobody takes turns until a fight is started.",
            barred=barred,
            group="Fight",
            primary=fighting and not barred,
            unlisted=not attack and (not fighting or bool(barred)),
        )

    def preview(self, scene: Scene[Book], actor: Creature) -> Preview:
        return self._doing(scene.rules, actor).preview(scene)

    def play(self, play: Play[Book], actor: Creature) -> None:
        self._doing(play.rules, actor).carry_out(play)

    def _doing(self, book: Book, actor: Creature) -> Doing:
        means = next(each for each in self.repertoire(book, actor) if each.name == self.using)
        return Doing(means, actor.id, self._aimed_at(), self.willing, self.effect, self.detail)

    def _aimed_at(self) -> tuple[str, ...]:
        return (self.target,) if self.target else self.targets

    def _aiming(self, scene: Scene[Book], actor: Creature, means: Means) -> list[Control]:
        deed, controls = means.deed, _targeting(scene, actor, means)
        chosen = [figure for who in self._aimed_at() if (figure := scene.get(Figure, who))]
        if deed.dampens:
            effects = [name for each in chosen for name in dampable(scene.rules, each)]
            controls.append(Choice("effect", "Effect to end", options(dict.fromkeys(effects))))
        elif deed.against and not deed.damage:
            controls.append(_willing(scene, actor, chosen, welcome=deed.welcome))
        if not deed.weapon:
            label = "Your question" if deed.answered else "Describe it"
            controls.append(Text("detail", label, hint="Optional."))
        return controls


def _targeting(scene: Scene[Book], actor: Creature, means: Means) -> list[Control]:
    if (deed := means.deed).on == "self":
        return []
    targets = aims(scene, actor, means)
    allowed = (scene.need(Figure, str(each.value)) for each in targets if not each.barred)
    # The hidden are never ticked by default, since being a target brings them into view.
    standing = [each for each in allowed if not each.down and each.known_to is EVERYONE]
    if deed.on == "area":
        hint = "Allies too. Untick anyone who is more than 30 feet away (LP-32)."
        near = [each.id for each in standing]
        return [Picks("targets", "Caught in it", targets, least=1, default=near, hint=hint)]
    if deed.targets == 1:
        return [Choice("target", "Target", targets)]
    likely = [each.id for each in standing if (each.side == actor.side) == (deed.on != "others")]
    return [
        Picks(
            "targets",
            "Targets",
            targets,
            least=1,
            most=deed.targets,
            default=likely[: deed.targets],
            rule=f"{means.name} takes up to {deed.targets} different targets.",
        )
    ]


def _willing(scene: Scene[Book], actor: Creature, chosen: list[Figure], *, welcome: bool) -> Picks:
    rule = "Only the referee can say that a foe is willing (LP-28)."
    allies = [each.id for each in chosen if each.side == actor.side]
    choices = tuple(
        Option(each.id, each.name, barred="" if scene.seat.is_gm or each.id in allies else rule)
        for each in chosen
    )
    hint = "The willing need no roll."
    usual = allies if welcome else []
    return Picks("willing", "Willing", choices, default=usual, hint=hint, more=not allies)


def summary(actor: Creature, means: Means) -> str:
    """Such as "Brawn 6, 5 damage", or nothing for a deed that does no damage."""
    if not (deed := means.deed).damage:
        return ""
    return f"{deed.rolls.title()} {actor.stat(deed.rolls)}, {damage_of(actor, deed).amount} damage"


class Attack(Act, frozen=True):
    label = "Attack"

    def repertoire(self, book: Book, actor: Creature) -> list[Means]:
        """The best first."""
        return sorted(
            weapons(book, actor), key=lambda each: -each.deed.damage * actor.stat(each.deed.rolls)
        )


class Cast(Act, frozen=True):
    label = "Use a power"

    def repertoire(self, book: Book, actor: Creature) -> list[Means]:
        return powers(book, actor)


class Use(Act, frozen=True):
    label = "Ability or item"

    def repertoire(self, book: Book, actor: Creature) -> list[Means]:
        return knacks(book, actor)


DEEDS = Part(pieces=(IncomingShot, Question), actions=(Attack, Cast, Use, Reflect, TakeHit, Answer))
