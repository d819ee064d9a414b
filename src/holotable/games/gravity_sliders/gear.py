"""Using, mending, swapping and counting gear."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Number, Option, options
from holotable.engine.game import Part
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.attacks import others, weapon_note
from holotable.games.gravity_sliders.firefight import (
    beyond,
    draws_freely,
    finish_turn,
    is_down,
    major,
)
from holotable.games.gravity_sliders.manual import Manual
from holotable.games.gravity_sliders.sliders import Item, Slider

MOST_ITEMS = 100


def _at_hand(scene: Scene[Manual], who: Slider, figures: Iterable[Figure]) -> tuple[Option, ...]:
    """Each figure as an option, which is open only if it is Close."""
    return tuple(
        Option(each.id, each.name, barred=beyond(scene, scene.rules.close, who, each))
        for each in figures
    )


def _names(items: Iterable[Item]) -> tuple[Option, ...]:
    return options(item.name for item in items)


def _held(who: Slider, name: str) -> Item:
    return next(item for item in who.items if item.name == name)


def _portable(who: Slider) -> list[Item]:
    return [item for item in who.items if item.gear.found != "natural"]


def carry(play: Play[Manual], who: Slider, item: Item) -> None:
    play.require(len(who.items) < MOST_ITEMS, f"Nobody can carry more than {MOST_ITEMS} items.")
    play.put(who.taking([item]))


class Draw(Action[Slider], frozen=True):
    weapon: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        choices = [
            Option(each.name, each.name, weapon_note(each))
            for each in who.weapons(scene.rules)
            if each.gear.found != "natural" and each.name != who.readied
        ]
        if who.readied:
            choices.append(Option("nothing", "Nothing", f"Stow the {who.readied}"))
        offer = major(scene, who, "Draw or stow", Choice("weapon", "In hand", tuple(choices)))
        if draws_freely(scene, who):
            free = "Free until your first action of a fight."
            offer = replace(offer, barred=is_down(who), hint=free)
        return offer if choices else None

    def play(self, play: Play[Manual], who: Slider) -> None:
        drawn = who.item(self.weapon)
        play.change(who, readied=drawn.name if drawn else "")
        deed = f"draws the {drawn.name}" if drawn else f"stows the {who.readied}"
        play.tell(f"{who.name} {deed}.")
        if not draws_freely(play, who):
            finish_turn(play, who)


def _may_be_hurt(patient: Figure, healer: Slider) -> bool:
    """A concealed ally always may be, since the healer cannot tell."""
    if isinstance(patient, Slider):
        return patient.health < patient.max_health
    return patient.side == healer.side


class Heal(Action[Slider], frozen=True):
    patient: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if not (kits := who.working("heals")):
            return None
        hurt = [each for each in (who, *others(scene, who)) if _may_be_hurt(each, who)]
        hurt.sort(key=lambda each: each.side != who.side)
        patients = Choice("patient", "Patient", _at_hand(scene, who, hurt))
        return major(scene, who, kits[0].name, patients, usual=True) if hurt else None

    def play(self, play: Play[Manual], who: Slider) -> None:
        kit = who.working("heals")[0]
        play.put(who.using_up(kit))
        patient = play.need(Slider, self.patient)
        health = max(patient.health, min(patient.max_health, patient.health + kit.gear.health))
        play.change(patient, health=health)
        deed = f"{who.name} patches up {patient.name}"
        play.tell(
            f"{deed}: {patient.health} → {health} Health. Uses left: {kit.left - 1}.",
            tone="good",
            numbers_of=[patient, who],
            otherwise=f"{deed}.",
        )
        finish_turn(play, who)


def _refills(who: Slider, item: Item) -> list[Item]:
    """The Spare Ammo or Energy Cells that would fit an item."""
    return [each for each in who.working("reloads") if each.gear.alien == item.gear.alien]


class Reload(Action[Slider], frozen=True):
    item: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        def option(item: Item) -> Option:
            refill = "an Energy Cell" if item.gear.alien else "Spare Ammo"
            lacking = f"Reloading the {item.name} uses up {refill} (GS-26), and you have none."
            return Option(item.name, item.name, barred="" if _refills(who, item) else lacking)

        drained = tuple(
            option(item)
            for item in who.items
            if item.empty or (item.gear.does == "blocks_stuns" and item.left < item.gear.uses)
        )
        if not drained:
            return None
        return major(scene, who, "Reload", Choice("item", "What", drained), usual=True)

    def play(self, play: Play[Manual], who: Slider) -> None:
        item = _held(who, self.item)
        for refill in _refills(who, item)[:1]:
            who = who.using_up(refill)
            if refill.gear.alien and _held(who, refill.name).spent:
                who = who.dropping(refill)  # No restocking brings it back.
        play.put(who.with_item(replace(item, empty=False, left=item.gear.uses)))
        play.tell(f"{who.name} reloads the {item.name}.")
        finish_turn(play, who)


class Repair(Action[Slider], frozen=True):
    whose: str = ""
    item: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        owners = [
            each
            for each in (who, *others(scene, who))
            if isinstance(each, Slider) and any(item.damaged for item in each.items)
        ]
        if not owners or not who.working("repairs"):
            return None
        alien = "A Repair Kit is no use on alien gear. Ask the GM how to mend it (GS-31)."
        broken = tuple(
            Option(item.name, item.name, barred=alien if item.gear.alien else "")
            for item in (scene.get(Slider, self.whose) or owners[0]).items
            if item.damaged
        )
        whose = Choice("whose", "Whose", _at_hand(scene, who, owners))
        return major(scene, who, "Repair", whose, Choice("item", "What", broken))

    def play(self, play: Play[Manual], who: Slider) -> None:
        owner = play.need(Slider, self.whose)
        play.put(owner.with_item(replace(_held(owner, self.item), damaged=False)))
        play.tell(f"{who.name} mends {owner.name}’s {self.item}.")
        finish_turn(play, who)


class Give(Action[Slider], frozen=True):
    """Whoever is down has no turn to spend, so this is also how the fallen are searched."""

    item: str = ""
    to: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        takers = sorted(others(scene, who), key=lambda each: (each.down, not each.owner))
        if not takers or not _portable(who):
            return None
        controls = (
            Choice("item", "What", _names(_portable(who))),
            Choice("to", "To", _at_hand(scene, who, takers)),
        )
        offer = major(scene, who, "Hand over", *controls)
        return replace(offer, barred="") if who.down else offer

    def play(self, play: Play[Manual], who: Slider) -> None:
        item, taker = _held(who, self.item), play.need(Slider, self.to)
        play.put(who.dropping(item))
        carry(play, taker, item)
        play.tell(f"{taker.name} gets the {item.gear.name} from {who.name}.")
        if not who.down:
            finish_turn(play, who)


class Count(Action[Slider], frozen=True):
    """Rations and batteries are kept by hand, as the game has no clock (GS-40)."""

    item: str = ""
    left: int = 0

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if not (counted := [item for item in who.items if item.gear.does == "counted"]):
            return None
        item = who.item(self.item) or counted[0]
        controls = (
            Choice("item", "What", _names(counted)),
            Number("left", "Left", default=max(0, item.left - 1), hint=item.gear.note),
        )
        return Offer("Keep count", controls, unlisted=True)

    def play(self, play: Play[Manual], who: Slider) -> None:
        play.put(who.with_item(replace(_held(who, self.item), left=self.left)))
        play.tell(f"{who.name}’s {self.item}: {self.left} left.", style="step", numbers_of=[who])


class Issue(Action[Slider], frozen=True):
    gear: str = ""

    gm_only = True

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer:
        def group(found: str, title: str) -> Sequence[Option]:
            return [replace(each, group=title) for each in options(scene.rules.stock(found))]

        stock = (*group("special", "Special equipment"), *group("pick", "From Earth"))
        return Offer("Find gear", (Choice("gear", "What", stock),), group="GM")

    def play(self, play: Play[Manual], who: Slider) -> None:
        gear = next(each for each in play.rules.gear if each.name == self.gear)
        carry(play, who, who.fresh(gear))
        play.tell(f"{who.name} finds: {gear.name}.", numbers_of=[who])


class MarkGear(Action[Slider], frozen=True):
    item: str = ""
    state: str = "good as new"

    gm_only = True

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        states = options(("good as new", "damaged", "lost"))
        controls = (Choice("item", "What", _names(_portable(who))), Choice("state", "Is", states))
        return Offer("Mend, break or lose gear", controls, group="GM") if _portable(who) else None

    def play(self, play: Play[Manual], who: Slider) -> None:
        item = _held(who, self.item)
        if self.state == "lost":
            play.put(who.dropping(item))
        elif self.state == "damaged":
            play.put(who.with_item(replace(item, damaged=True)))
        else:
            play.put(who.with_item(replace(who.fresh(item.gear), name=item.name)))
        play.tell(f"{who.name}’s {item.name} is {self.state}.", numbers_of=[who])


GEAR = Part(actions=(Heal, Reload, Repair, Draw, Give, Count, Issue, MarkGear))
