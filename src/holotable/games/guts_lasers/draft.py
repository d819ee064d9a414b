"""The shape of the game's content: the draft's lists, its playtest numbers and the house rules."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from holotable.engine.content import Data, Listing, Name, Options, Rules, dangling
from holotable.errors import unknown

Rating = Annotated[int, Meta(ge=0, le=99)]
Level = Annotated[int, Meta(ge=0, le=3)]
Modifier = Annotated[int, Meta(ge=-20, le=20)]
Starting = Annotated[bool, Meta(title="New characters may choose it")]
ResultDice = Literal["lowest", "middle", "highest", "two_lowest", "two_highest", "three_highest"]

PAIRS = {"Guard": "Agility", "Unflinching": "Strength", "Temper": "Empathy", "Senses": "Reason"}
"""Each passive ability with its active partner."""
ABILITIES = tuple(ability for pair in PAIRS.items() for ability in pair)
LEVELS = ("No Training", "Novice", "Expert", "Mastery")
RISKS = ("Easy", "Average", "Risky", "Tough", "Heroic")
HUMAN_LIMIT = 10


def house(text: str) -> str:
    """Mark a hint or a log line as not the author's. Once is enough for a form or an entry."""
    return f"{text} (house rule)."


def house_rule(number: int, text: str) -> str:
    """A refusal, which cites the rule so that it can be looked up."""
    return f"{text} (house rule H{number})."


class Playtest(Options, frozen=True):
    total_to_beat: Annotated[
        int,
        Meta(ge=0, le=40, title="Total to beat", description="A roll must come to more than this."),
    ] = 13
    risk_easy: Annotated[Modifier, Meta(title="Risk Factor: Easy")] = 2
    risk_average: Annotated[Modifier, Meta(title="Risk Factor: Average")] = 0
    risk_risky: Annotated[Modifier, Meta(title="Risk Factor: Risky")] = -2
    risk_tough: Annotated[Modifier, Meta(title="Risk Factor: Tough")] = -3
    risk_heroic: Annotated[Modifier, Meta(title="Risk Factor: Heroic")] = -5
    luck_die: Annotated[
        Literal["add_all_four", "keep_best_three"],
        Meta(title="The Luck die", description="How a roll with four dice is totalled."),
    ] = "add_all_four"
    luck_cap: Annotated[
        Literal["none", "starting"],
        Meta(title="Cap on Luck", description="Whether triples stop at a character's first Luck."),
    ] = "none"
    result_no_training: Annotated[ResultDice, Meta(title="Result dice: No Training")] = "lowest"
    result_novice: Annotated[ResultDice, Meta(title="Result dice: Novice")] = "highest"
    result_expert: Annotated[ResultDice, Meta(title="Result dice: Expert")] = "two_highest"
    result_mastery: Annotated[ResultDice, Meta(title="Result dice: Mastery")] = "three_highest"
    house_rules: Annotated[
        bool,
        Meta(
            title="holotable’s house rules",
            description="Creation, combat, recovery and foes, none of which the draft has.",
        ),
    ] = True

    def risk_factor(self, risk: str) -> int:
        factor: int = getattr(self, f"risk_{risk.lower()}")
        return factor

    def result_dice(self, skill: int) -> ResultDice:
        by_level = (
            self.result_no_training,
            self.result_novice,
            self.result_expert,
            self.result_mastery,
        )
        return by_level[skill]


class Skill(Listing, frozen=True, kw_only=True):
    """An `attack` skill meets Guard when it is aimed at someone (GL-9)."""

    ability: Annotated[Name, Meta(description="Agility, Strength, Empathy or Reason.")]
    attack: Annotated[bool, Meta(title="Can be used to attack")] = False


class Risk(Listing, frozen=True, kw_only=True):
    modifier: int


class Weapon(Listing, frozen=True, kw_only=True):
    effect: Annotated[Rating, Meta(description="Added to the effect of a hit.")] = 0
    starting: Starting = False


class Armour(Listing, frozen=True, kw_only=True):
    stops: Annotated[Rating, Meta(description="Taken from the effect of a hit.")] = 0
    starting: Starting = False


UNARMED = Weapon(name="Unarmed")
NO_ARMOUR = Armour(name="No armour")


class Grade(Listing, frozen=True, kw_only=True):
    """A word for an effect of `least` or more."""

    least: Annotated[int, Meta(title="Least effect")]


class Concept(Listing, frozen=True, kw_only=True):
    """An idea for a character, with the skills that a random one favours, the best first."""

    skills: Annotated[tuple[Name, ...], Meta(title="Favoured skills, the best first")]


class Foe(Listing, frozen=True, kw_only=True):
    """`ability` is its score in all eight paired abilities."""

    ability: Annotated[Rating, Meta(title="Score in every ability")]
    skills: dict[str, Level] = {}
    stamina: Annotated[int, Meta(ge=1, le=999)]
    luck: Rating = 0
    weapon: Name = UNARMED.name
    armour: Name = NO_ARMOUR.name


class Span(Data, frozen=True):
    low: Rating
    high: Rating

    def __contains__(self, score: int) -> bool:
        return self.low <= score <= self.high


class HouseNumbers(Data, frozen=True):
    ability_points: Annotated[int, Meta(title="Points for abilities")]
    ability: Annotated[Span, Meta(title="A starting ability")]
    reserve_points: Annotated[int, Meta(title="Points for Luck and Stamina")]
    luck: Annotated[Span, Meta(title="Starting Luck")]
    stamina: Annotated[Span, Meta(title="Starting Stamina")]
    skill_levels: Annotated[Rating, Meta(title="Starting skill levels")]
    masteries: Annotated[Rating, Meta(title="Most starting skills at Mastery")]
    attack: Annotated[Modifier, Meta(title="Added to an attack")]
    cover: Annotated[Modifier, Meta(title="Added against cover")]
    effect_per_stamina: Annotated[int, Meta(ge=1, le=20, title="Effect for 1 Stamina")]
    most_helpers: Annotated[Rating, Meta(title="Most helpers on a roll")]
    kit: Annotated[Modifier, Meta(title="Added for a trade kit")]


class Draft(Rules, frozen=True, kw_only=True):
    options: Playtest = Playtest()
    house: Annotated[HouseNumbers, Meta(title="The house rules’ numbers")]
    abilities: tuple[Listing, ...]
    skills: Annotated[tuple[Skill, ...], Meta(min_length=1, max_length=200)]
    weapons: tuple[Weapon, ...]
    armour: tuple[Armour, ...]
    grades: Annotated[tuple[Grade, ...], Meta(title="Words for effect")]
    concepts: Annotated[tuple[Concept, ...], Meta(min_length=1, title="Character concepts")]
    foes: tuple[Foe, ...] = ()

    def grade(self, effect: int) -> str:
        """The house word for an effect, if the table uses one (H8)."""
        earned = (each for each in self.grades if each.least <= effect and self.options.house_rules)
        best = max(earned, key=lambda each: each.least, default=None)
        return best.name if best else ""

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for skill in self.skills:
            if skill.ability not in PAIRS.values():
                hint = unknown("active ability", skill.ability, PAIRS.values())
                yield f"Skill “{skill.name}”: {hint}"
        for concept in self.concepts:
            yield from dangling(concept, "skill", concept.skills, self.skills)
        for foe in self.foes:
            yield from dangling(foe, "skill", foe.skills, self.skills)
            yield from dangling(foe, "weapon", [foe.weapon], (UNARMED, *self.weapons))
            yield from dangling(foe, "armour", [foe.armour], (NO_ARMOUR, *self.armour))
        yield from self._unbuildable()

    def _unbuildable(self) -> Iterator[str]:
        house, count = self.house, len(ABILITIES)
        if not house.ability.low * count <= house.ability_points <= house.ability.high * count:
            yield "[house]: ability_points cannot be spread over eight abilities in that range."
        if not self.starting_lucks():
            yield "[house]: reserve_points cannot be split between luck and stamina as bounded."
        if house.skill_levels > 2 * len(self.skills) + min(house.masteries, len(self.skills)):
            yield "[house]: skill_levels is more than the skills can hold. Lower it."
        if not any(weapon.starting for weapon in self.weapons):
            yield "No weapon has starting = true, so no character can be made. Mark one."

    def starting_lucks(self) -> list[int]:
        """Each Luck that leaves a legal Stamina."""
        house = self.house
        lucks = range(house.luck.low, house.luck.high + 1)
        return [luck for luck in lucks if house.reserve_points - luck in house.stamina]

    def catalogue(self) -> dict[str, tuple[Listing, ...]]:
        risks = tuple(Risk(name=name, modifier=self.options.risk_factor(name)) for name in RISKS)
        return self.listings() | {"risks": risks}
