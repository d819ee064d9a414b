"""The house combat rules as the lab sees them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from holotable.dice import Dice
from holotable.engine.characters import Character
from holotable.engine.combat import Blow, Combat, Fighter, Step
from holotable.engine.game import Part
from holotable.engine.state import Scene
from holotable.games.guts_lasers.draft import Draft
from holotable.games.guts_lasers.fights import Attack, StartFight, attack_skills, initiative
from holotable.games.guts_lasers.heroes import Hero
from holotable.games.guts_lasers.rules import Roll, action_roll, stamina_from


class Strike(NamedTuple):
    """An attack by its skill, before the target's Guard and armour."""

    name: str
    roll: Roll


class Form(NamedTuple):
    strikes: tuple[Strike, ...]
    guard: int
    armour: int
    initiative: tuple[int, ...]


class HouseCombat(Combat[Form, Strike]):
    def assumes(self, draft: Draft) -> Sequence[str]:
        return (
            "The draft has no combat rules, so these are holotable’s own house rules, H2 to H5.",
            "Everyone attacks on every turn with their best skill, and nobody has cover.",
        )

    def leaves_out(self, draft: Draft, character: Character) -> Iterable[str]:
        if isinstance(character, Hero):
            if character.luck:
                yield "Luck"
            if character.score("Medicine"):
                yield "First aid"

    def fighter(self, scene: Scene[Draft], character: Character) -> Fighter[Form] | None:
        if not isinstance(character, Hero) or not scene.rules.options.house_rules:
            return None
        hero = replace(character, helpers=())
        names: dict[Roll, str] = {}
        for skill in attack_skills(scene.rules, hero):
            roll = Attack(skill=skill.name).attempt(scene.rules, hero).roll(hero, None)
            names.setdefault(roll, skill.name)
        strikes = tuple(Strike(name, roll) for roll, name in names.items())
        form = Form(strikes, hero.score("Guard"), hero.armour.stops, initiative(hero))
        return Fighter(0 if hero.down else hero.stamina, form)

    def rank(self, dice: Dice, draft: Draft, form: Form, nth: int) -> tuple[int, ...]:
        return form.initiative

    def tactics(self, draft: Draft, actor: Form, target: Form) -> Sequence[Strike]:
        return actor.strikes

    def blow(
        self, dice: Dice, draft: Draft, strike: Strike, actor: Form, target: Form
    ) -> Blow[Form]:
        roll = strike.roll
        opposed = roll._replace(net=roll.net - target.guard, edge=roll.edge - target.armour)
        effect = action_roll(dice, draft.options, opposed).effect
        return Blow(stamina_from(effect, draft), actor, target)

    def begin(self, scene: Scene[Draft], first: str) -> Step:
        standing = (hero for hero in scene.all(Hero) if not hero.down)
        order = sorted(standing, key=lambda hero: hero.side != first)
        return Step(StartFight(tuple(hero.id for hero in order)), scene.seat)

    def step(
        self, scene: Scene[Draft], strike: Strike, actor: Character, target: Character
    ) -> Step:
        return Step(Attack(target=target.id, skill=strike.name), actor)


FORECASTS = Part(combat=HouseCombat())
