"""Combat, all of which is holotable's own: turn order, attacks and damage (H2 to H5)."""

from typing import Self

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character
from holotable.engine.content import look_up
from holotable.engine.controls import Choice, Option, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.npcs import reveal
from holotable.engine.parts.targets import can_start_fight, fight_offer, must_join, who_fights
from holotable.engine.parts.turns import Fight, Place, end_turn
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.guts_lasers.attempts import Attempt, Term, opponents
from holotable.games.guts_lasers.draft import Draft, Skill, house
from holotable.games.guts_lasers.heroes import Hero, turn_offer
from holotable.games.guts_lasers.rolling import Modified
from holotable.games.guts_lasers.rules import signed, stamina_from

_ORDER = house("The highest Senses goes first, and a turn is a move and an action")


def initiative(hero: Hero) -> tuple[int, ...]:
    return hero.score("Senses"), hero.score("Agility")


class Skirmish(Fight, frozen=True):
    def seating(self, hero: Hero) -> Self:
        """With one more fighter. A tie goes to a player, and then to whoever was seated first."""
        last = min((place.rank[-1] for place in self.places), default=0)
        rank = (*initiative(hero), int(bool(hero.owner)), last - 1)
        return self.placing([Place(hero.id, rank, f"Senses {hero.score('Senses')}")])

    def admit(self, play: Play[Draft], fighter: Character) -> None:
        play.put(self.seating(play.need(Hero, fighter.id)))
        play.tell(f"{fighter.name} joins the fight.")


class StartFight(Action[Seat], frozen=True):
    fighters: tuple[str, ...] = ()

    gm_only = True

    def offer(self, scene: Scene[Draft], seat: Seat) -> Offer | None:
        standing = [hero for hero in scene.all(Hero) if not hero.down]
        if not (scene.rules.options.house_rules and can_start_fight(scene, standing)):
            return None
        return fight_offer(standing, (who_fights(standing),), _ORDER)

    def play(self, play: Play[Draft], seat: Seat) -> None:
        fight = Skirmish()
        for who in self.fighters:
            fight = fight.seating(play.need(Hero, who))
        play.put(fight)
        play.tell("A fight breaks out: Round 1", style="heading")
        play.tell(_ORDER, style="step")


def attack_skills(draft: Draft, hero: Hero) -> list[Skill]:
    """The skills that can attack, with this character's best first."""
    skills = (skill for skill in draft.skills if skill.attack)
    return sorted(skills, key=lambda each: -hero.score(each.ability) - 2 * hero.score(each.name))


def _with_bonus(hero: Hero, skill: Skill) -> Option:
    bonus = hero.score(skill.ability) + hero.score(skill.name)
    return Option(skill.name, f"{skill.name} {signed(bonus)}")


class Attack(Modified, frozen=True):
    target: str = ""
    skill: str = ""
    cover: bool = False
    unarmed: bool = False

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        draft = scene.rules
        targets = [each for each in opponents(scene, hero) if not each.down]
        skills = tuple(_with_bonus(hero, each) for each in attack_skills(draft, hero))
        if not (targets and skills and draft.options.house_rules):
            return None
        controls = (
            Choice("target", "Target", options(targets)),
            Choice("skill", "With", skills, default=skills[0].value),
            Toggle("cover", "They have cover", hint=signed(draft.house.cover)),
            self.luck_toggle(hero),
            Toggle("unarmed", "Leave the weapon aside", more=True),
            *self.modifier_controls(draft, hero),
        )
        per = draft.house.effect_per_stamina
        hint = house(f"Against Guard, for 1 Stamina per {per} effect")
        barred = must_join(scene, hero) or self.out_of_luck(hero)
        return turn_offer(scene, hero, "Attack", controls, hint, barred)

    def attempt(self, draft: Draft, hero: Hero) -> Attempt:
        cover = [Term("cover", draft.house.cover)] if self.cover else []
        armed = hero.weapon.effect and not self.unarmed
        attempt = Attempt(
            hero.id,
            look_up(draft.skills, self.skill).ability,
            self.skill,
            against=self.target,
            resisting=("Guard",),
            terms=(Term("attack (house rule)", draft.house.attack), *cover),
            edges=(Term(hero.weapon.name.lower(), hero.weapon.effect),) if armed else (),
            attack=True,
        )
        return self.modified(draft, attempt)

    def preview(self, scene: Scene[Draft], hero: Hero) -> Preview:
        def grade(effect: int) -> str:
            return f"{stamina_from(effect, scene.rules)} Stamina"

        return self.attempt(scene.rules, hero).preview(scene, grade)

    def play(self, play: Play[Draft], hero: Hero) -> None:
        hero, target = reveal(play, hero), play.need(Hero, self.target)
        deed = f"attacks {target.name} ({self.skill})"
        reading = self.attempt(play.rules, hero).make(play, deed)
        if reading.succeeds:
            hurt(play, target, stamina_from(reading.effect, play.rules))
        end_turn(play, hero)


def hurt(play: Play[Draft], hero: Hero, loss: int) -> None:
    left = max(0, hero.stamina - loss)
    play.change(hero, stamina=left, treated=hero.treated and not loss)
    play.tell(
        f"{hero.name} loses {loss} Stamina, leaving {left}.",
        numbers_of=[hero],
        otherwise=f"{hero.name} is {'hurt' if loss else 'unharmed'}.",
    )
    if hero.stamina and not left:
        play.tell(f"{hero.name} is down.", tone="special", about=[hero])


FIGHTS = Part(pieces=(Skirmish,), actions=(StartFight, Attack))
