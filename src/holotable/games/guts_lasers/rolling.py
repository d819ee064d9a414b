"""The actions around a plain action roll: making one, calling for one and helping with one."""

from collections.abc import Iterator

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer, Subject
from holotable.engine.characters import Figure
from holotable.engine.content import listed
from holotable.engine.controls import Choice, Control, Number, Option, Text, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.rolls import Request, detailed, played_by_another
from holotable.engine.parts.turns import end_turn
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.guts_lasers.attempts import Attempt, Term, opponents
from holotable.games.guts_lasers.draft import ABILITIES, PAIRS, Draft, house, house_rule
from holotable.games.guts_lasers.heroes import Hero, cannot_act, out_of_action, turn_offer
from holotable.games.guts_lasers.rules import risk_choice

_PASSIVE_PARTNER = {active: passive for passive, active in PAIRS.items()}
_NO_PASSIVE_SKILL = "A passive ability has no skills (GL-11). Choose an active one, or no skill."


class Lucky(Action[Subject], frozen=True):
    """A roll on which its maker may spend Luck."""

    luck: bool = False

    rolls = True

    def luck_toggle(self, hero: Hero) -> Toggle:
        return Toggle("luck", "Spend 1 Luck for a fourth die", hint=f"{hero.luck} left")

    def out_of_luck(self, hero: Hero) -> str:
        broke = self.luck and not hero.luck
        return f"{hero.name} has no Luck left (GL-3). Roll without the fourth die." if broke else ""


class Modified(Lucky[Hero], frozen=True):
    """A roll that takes the GM's modifiers (GL-15)."""

    modifier: int = 0
    effect_modifier: int = 0
    reason: str = ""
    kit: bool = False

    def modifier_controls(self, draft: Draft, hero: Hero) -> Iterator[Control]:
        if hero.kit and draft.options.house_rules:
            hint = house(f"+{draft.house.kit} if the GM agrees")
            yield Toggle("kit", "The trade kit fits", hint=hint)
        yield Number("modifier", "Roll modifier", -99, 99, hint="The GM’s call.", more=True)
        yield Number("effect_modifier", "Effect modifier", -99, 99, more=True)
        yield Text("reason", "Modified for", 60, more=True)

    def modified(self, draft: Draft, attempt: Attempt) -> Attempt:
        def given(amount: int) -> list[Term]:
            return [Term(self.reason or "modifier", amount)] if amount else []

        kit = [Term("trade kit (house rule)", draft.house.kit)] if self.kit else []
        return replace(
            attempt,
            terms=(*attempt.terms, *kit, *given(self.modifier)),
            edges=(*attempt.edges, *given(self.effect_modifier)),
            luck=self.luck,
        )


class Approach(Modified, frozen=True):
    """The scores, and the risk or opposition, which every plain roll names."""

    skill: str = ""
    ability: str = ""
    against: str = ""
    risk: str = "Average"
    their_ability: str = ""
    their_skill: str = ""
    doing: str = ""

    def controls(self, scene: Scene[Draft], hero: Hero, *, called: bool) -> Iterator[Control]:
        draft, skill = scene.rules, listed(scene.rules.skills, self.skill)
        skills = (
            Option("", "No skill"),
            *(Option(each.name, each.name, group=each.ability) for each in draft.skills),
        )
        usual = [Option("", f"As listed: {skill.ability}")] if skill else []
        passive = dict.fromkeys(PAIRS if skill else (), _NO_PASSIVE_SKILL)
        abilities = (
            *usual,
            *(
                Option(name, name, str(hero.score(name)), barred=passive.get(name, ""))
                for name in ABILITIES
            ),
        )
        if not self.against:
            yield risk_choice(draft.options)
        if others := opponents(scene, hero):
            yield Choice("against", "Opposed by", (Option("", "Nobody"), *options(others)))
        if not called:
            yield self.luck_toggle(hero)
        # A player has picked the score from the sheet; the GM who calls has yet to.
        yield Choice("skill", "Skill", skills, more=not called)
        yield Choice("ability", "Ability", abilities, more=bool(skill) or not called)
        if self.against:
            meets = (Option("", f"As usual: {self._resistance(draft)}"), *options(ABILITIES))
            yield Choice("their_ability", "They resist with", meets, more=True)
            yield Choice("their_skill", "Their skill, in a contest", skills, more=True)
        yield from self.modifier_controls(draft, hero)
        yield Text("doing", "What for?", more=not called)

    def attempt(self, draft: Draft, hero: Hero) -> Attempt:
        attempt = Attempt(hero.id, self._ability(draft), self.skill, doing=self.doing)
        if self.against:
            ability = self.their_ability or self._resistance(draft)
            resisting = (ability, self.their_skill) if self.their_skill else (ability,)
            attempt = replace(attempt, against=self.against, resisting=resisting)
        else:
            risk = Term(self.risk, draft.options.risk_factor(self.risk))
            attempt = replace(attempt, terms=(risk,))
        return self.modified(draft, attempt)

    def preview(self, scene: Scene[Draft], hero: Hero) -> Preview:
        return _weigh(scene, self.attempt(scene.rules, hero))

    def _ability(self, draft: Draft) -> str:
        skill = listed(draft.skills, self.skill)
        return self.ability or (skill.ability if skill else "")

    def _resistance(self, draft: Draft) -> str:
        """The ability that an opponent meets this roll with (GL-9)."""
        skill, ability = listed(draft.skills, self.skill), self._ability(draft)
        if skill and skill.attack:
            return "Guard"
        return _PASSIVE_PARTNER.get(ability) or PAIRS.get(ability, "Guard")


def _weigh(scene: Scene[Draft], attempt: Attempt) -> Preview:
    return attempt.preview(scene, lambda effect: scene.rules.grade(effect) or f"Effect {effect}")


def _scores(attempt: Attempt) -> str:
    return " + ".join(filter(None, (attempt.ability, attempt.skill)))


def _make(play: Play[Draft], attempt: Attempt) -> None:
    deed = f"rolls {_scores(attempt)}"
    if opponent := play.get(Figure, attempt.against):
        deed += f" against {opponent.name}"
    attempt.make(play, deed, graded=True)


class Act(Approach, frozen=True):
    """In a fight, an active roll is the turn's action. To notice or endure costs nothing."""

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer:
        busy = out_of_action if self.ability in PAIRS else cannot_act
        return Offer(
            f"Roll {self.skill or self.ability}".strip(),
            tuple(self.controls(scene, hero, called=False)),
            barred=busy(scene, hero) or self.out_of_luck(hero),
            unlisted=True,
        )

    def play(self, play: Play[Draft], hero: Hero) -> None:
        _make(play, self.attempt(play.rules, hero))
        if self.ability not in PAIRS:
            end_turn(play, hero)


class Call(Request, frozen=True, kw_only=True):
    """The GM has settled a roll's terms. Luck is still the player's choice."""

    attempt: Attempt


class CallForRoll(Approach, frozen=True):
    gm_only = True
    rolls = False

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        if not played_by_another(scene, hero):
            return None
        controls = tuple(self.controls(scene, hero, called=True))
        barred = out_of_action(scene, hero)
        return Offer("Call for a roll", controls, barred=barred, primary=True)

    def play(self, play: Play[Draft], hero: Hero) -> None:
        attempt = self.attempt(play.rules, hero)
        prompt = detailed(f"{hero.name}, roll {_scores(attempt)}", self.doing)
        Call(owner=hero.owner, prompt=prompt, attempt=attempt).ask(play)


class AnswerCall(Lucky[Call], frozen=True):
    def offer(self, scene: Scene[Draft], call: Call) -> Offer | None:
        if (hero := scene.get(Hero, call.attempt.hero)) is None:
            return None
        barred = out_of_action(scene, hero) or self.out_of_luck(hero)
        return Offer("Roll", (self.luck_toggle(hero),), barred=barred, primary=True)

    def preview(self, scene: Scene[Draft], call: Call) -> Preview:
        return _weigh(scene, replace(call.attempt, luck=self.luck))

    def play(self, play: Play[Draft], call: Call) -> None:
        _make(play, replace(call.attempt, luck=self.luck))


class Help(Action[Hero], frozen=True):
    friend: str = ""

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        most = scene.rules.house.most_helpers

        def option(friend: Hero) -> Option:
            full = hero.id in friend.helpers or len(friend.helpers) >= most
            rule = house_rule(7, f"Each ally helps a roll once, and at most {most} allies do")
            return Option(friend.id, friend.name, barred=rule if full else "")

        friends = tuple(
            option(each)
            for each in opponents(scene, hero)
            if isinstance(each, Hero) and each.side == hero.side and not each.down
        )
        if not friends or hero.hidden or not scene.rules.options.house_rules:
            return None
        hint = house("If the GM agrees, you give up an action and they add 1 to their next roll")
        controls = (Choice("friend", "Who", friends),)
        return turn_offer(scene, hero, "Help", controls, hint)

    def play(self, play: Play[Draft], hero: Hero) -> None:
        friend = play.need(Hero, self.friend)
        play.change(friend, helpers=(*friend.helpers, hero.id))
        play.tell(house(f"{hero.name} helps {friend.name}: +1 to the next roll"))
        end_turn(play, hero)


ROLLING = Part(pieces=(Call,), actions=(Act, CallForRoll, AnswerCall, Help))
