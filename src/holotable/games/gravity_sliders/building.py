"""Making characters and NPCs, and filling skill slots later."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import Self

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.actions import Action, Offer
from holotable.engine.content import listed
from holotable.engine.controls import (
    LONGEST_NAME,
    Allowance,
    Choice,
    Control,
    Number,
    Option,
    Picks,
    Points,
    Text,
    Toggle,
    options,
)
from holotable.engine.game import Part
from holotable.engine.parts.building import Build
from holotable.engine.parts.npcs import bring_on
from holotable.engine.parts.rolls import draw
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.manual import Bonus, Difficulty, Foe, Gear, Manual
from holotable.games.gravity_sliders.rules import difficulty_choice, number_choice
from holotable.games.gravity_sliders.sliders import (
    NO_BONUS,
    Item,
    Skill,
    Slider,
    from_stock,
    stock_foes,
)


def phrase_text(manual: Manual, name: str, label: str, *, required: bool = False) -> Text:
    starters = tuple(f"{starter} " for starter in manual.basics.skill_starters)
    return Text(name, label, 80, required=required, examples=starters)


def slot_name(slot: int, skill: Skill) -> str:
    return skill.phrase or f"Blank slot {slot}"


def _several(name: str, label: str, stock: Sequence[Gear], count: int, rule: str) -> Points:
    """Gear by the handful, in which two of a kind are allowed (GS-7)."""
    rows = tuple(Allowance(gear.name, 0, count, note=gear.note) for gear in stock)
    usual = {gear.name: 1 for gear in stock[:count]}
    return Points(
        name, label, rows, count, "items", exact=True, default=usual, rule=rule, step="Gear"
    )


class NewSlider(Build, frozen=True):
    """`gear` is the pick that everyone has; the bonus may add to it. Skills are the `extras`."""

    number: int = 0
    bonus: str = ""
    gear: str = ""
    extra_gear: dict[str, int] = {}
    alien_gear: dict[str, int] = {}
    improved: tuple[int, ...] = ()
    extras: dict[str, str] = {}

    def controls(self, manual: Manual) -> Sequence[Control]:
        return (
            replace(number_choice(manual), default=median_low(manual.numbers), step="Who"),
            Choice("bonus", "Special bonus", options(manual.bonuses), step="Who"),
            *self._gear_controls(manual),
            *self._skill_controls(manual),
        )

    def _gear_controls(self, manual: Manual) -> Iterator[Control]:
        bonus, picks, special = self._bonus(manual), manual.stock("pick"), manual.stock("special")
        everyone = f"You already have: {', '.join((*manual.basics.gear, *bonus.gear))}."
        rule = "Special equipment is found in play, not picked (GS-6)."
        yield Choice("gear", "Gear", options(picks), hint=everyone, rule=rule, step="Gear")
        if more := bonus.extra_picks:
            rule = f"A {bonus.name} takes {more} more (GS-7)."
            yield _several("extra_gear", "Extra gear", picks, more, rule)
        if more := bonus.special_items:
            rule = f"The {bonus.name} bonus gives {more} (GS-6)."
            yield _several("alien_gear", "Alien gear", special, more, rule)

    def _skill_controls(self, manual: Manual) -> Iterator[Control]:
        slots = range(1, manual.basics.skill_slots + 1)
        later = "Something from your past. Leave any of these blank, and fill them in as you play."
        for slot in slots:
            phrase = phrase_text(manual, f"skill{slot}", f"Skill {slot}")
            yield replace(phrase, step="Skills", hint=later if slot == 1 else "")
        if count := self._bonus(manual).improved_skills:
            yield Picks(
                "improved",
                "Improved skills",
                tuple(Option(slot, f"Skill {slot}") for slot in slots),
                least=count,
                most=count,
                default=tuple(slots[:count]),
                hint="These work twice a game night.",
                rule=f"A {self.bonus} improves {count} (GS-5).",
                step="Skills",
            )

    def at_random(self, dice: Dice, manual: Manual) -> Self:
        bonus = listed(manual.bonuses, self.bonus) or dice.pick(manual.bonuses)
        picks = [gear.name for gear in manual.stock("pick")]
        useful = [name for name in picks if name not in (*manual.basics.gear, *bonus.gear)] or picks
        alien = manual.stock("special")
        usable = [gear for gear in alien if gear.does != "reloads"]  # A refill alone is no use.
        special = [gear.name for gear in usable or alien]
        # Half the slots stay blank, since filling one at the right moment is half the fun.
        ideas = draw(dice, manual.basics.skill_ideas, manual.basics.skill_slots // 2)
        phrases = {f"skill{slot}": idea for slot, idea in enumerate(ideas, 1)}
        return replace(
            self,
            number=self.number or dice.pick(manual.numbers),
            bonus=bonus.name,
            gear=self.gear or dice.pick(useful),
            extra_gear=self.extra_gear or _handful(dice, useful, bonus.extra_picks),
            alien_gear=self.alien_gear or _handful(dice, special, bonus.special_items),
            improved=self.improved or tuple(range(1, bonus.improved_skills + 1)),
            extras=phrases | self.extras,
        )

    def character(self, manual: Manual) -> Slider:
        basics, bonus = manual.basics, self._bonus(manual)
        skills = [
            Skill(self.extras.get(f"skill{slot}", ""), improved=slot in self.improved)
            for slot in range(1, basics.skill_slots + 1)
        ]
        if bonus.skill:
            skills.append(Skill(bonus.skill, improved=True))
        picked = [self.gear, *Counter(self.extra_gear | self.alien_gear).elements()]
        return Slider(
            name=self.name,
            number=self.number,
            health=basics.health,
            max_health=basics.health,
            bonus=bonus,
            skills=tuple(skills),
        ).issued(manual, [*basics.gear, *bonus.gear, *filter(None, picked)])

    def _bonus(self, manual: Manual) -> Bonus:
        return listed(manual.bonuses, self.bonus) or NO_BONUS


def _handful(dice: Dice, names: Sequence[str], count: int) -> dict[str, int]:
    return dict(Counter(dice.pick(names) for _ in range(count)))


class FillSkill(Action[Slider], frozen=True):
    slot: int = 0
    phrase: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        if all(skill.phrase for skill in who.skills):
            return None
        fixed = "Once filled, a skill slot is fixed (GS-4)."
        slots = tuple(
            Option(slot, slot_name(slot, skill), barred=fixed if skill.phrase else "")
            for slot, skill in enumerate(who.skills, 1)
        )
        first = next(each.value for each in slots if not each.barred)
        controls = (
            phrase_text(scene.rules, "phrase", "From your past", required=True),
            Choice("slot", "Slot", slots, default=first, more=True),
        )
        hint = "Fill it now, or as you roll. Once filled, it is fixed."
        return Offer("Fill a skill slot", controls, hint, unlisted=True)

    def play(self, play: Play[Manual], who: Slider) -> None:
        play.put(who.with_skill(self.slot, replace(who.skills[self.slot - 1], phrase=self.phrase)))
        play.tell(f"{who.name} has a skill: {self.phrase}", numbers_of=[who])


class MakeNpc(Action[Seat], frozen=True):
    name: str = ""
    health: int = 4
    stat: int = 5
    difficulty: Difficulty = "normal"
    armour: bool = False
    attack: str = "Claws"
    damage: int = 1
    range: str = ""
    gear: tuple[str, ...] = ()
    hidden: bool = False

    gm_only = True

    def offer(self, scene: Scene[Manual], seat: Seat) -> Offer:
        manual = scene.rules
        guide = ", ".join(f"{each.name.lower()} {each.damage}" for each in manual.dangers)
        carried = (gear for gear in manual.gear if gear.found != "natural")
        controls = (
            Text("name", "Name", LONGEST_NAME, required=True),
            Number("health", "Health", 1, 99),
            Number("stat", "Stat", manual.basics.lowest, manual.basics.highest),
            difficulty_choice("Defense"),
            Toggle("armour", "Heavy armour or a thick hide"),
            Text("attack", "Attack", LONGEST_NAME, required=True),
            Number("damage", "Damage", 0, 99, hint=f"As a guide: {guide}."),
            Choice("range", "Range", options(manual.ranges), default=manual.close),
            Picks("gear", "Also carries", options(carried), more=True),
            Toggle("hidden", "Hidden from the players"),
        )
        return Offer("Make an NPC", controls, group="GM")

    def play(self, play: Play[Manual], seat: Seat) -> None:
        foe = Foe(
            name=self.name,
            health=self.health,
            stat=self.stat,
            armour=int(self.armour),
            defense=self.difficulty,
            gear=self.gear,
        )
        attack = Gear(name=self.attack, found="natural", range=self.range, damage=self.damage)
        npc = from_stock(play.rules, foe).taking([Item(attack.name, attack)])
        npc = bring_on(play, replace(npc, concealed=True), hidden=self.hidden)
        play.tell(f"Enter {npc.name}.", about=[npc])


TEAM = Part(pieces=(Slider,), actions=(FillSkill, MakeNpc), foes=stock_foes)
