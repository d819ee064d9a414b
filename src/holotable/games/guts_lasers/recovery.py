"""The house rules for what follows danger: hazards, first aid, rest, death and advancement."""

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Number, Option, Text
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.parts.rolls import detailed, played_by_another
from holotable.engine.parts.turns import Fight, end_turn
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.guts_lasers.attempts import Attempt, Term
from holotable.games.guts_lasers.draft import ABILITIES, HUMAN_LIMIT, Draft, house, house_rule
from holotable.games.guts_lasers.fights import hurt
from holotable.games.guts_lasers.heroes import Hero, turn_offer
from holotable.games.guts_lasers.rolling import Modified
from holotable.games.guts_lasers.rules import stamina_from

_ONE_TRY = house_rule(6, "A patient gets one attempt at first aid until they are hurt again")


def _if_house_rules(scene: Scene[Draft], offer: Offer) -> Offer | None:
    return offer if scene.rules.options.house_rules else None


class Hazard(Action[Hero], frozen=True):
    stamina: int = 1
    cause: str = ""

    gm_only = True

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        controls = (Number("stamina", "Stamina lost", 1, 3), Text("cause", "From what?"))
        hint = house("A hazard costs 1 to 3 Stamina")
        return (
            None
            if hero.down
            else _if_house_rules(scene, Offer("Hazard", controls, hint, group="GM"))
        )

    def play(self, play: Play[Draft], hero: Hero) -> None:
        play.tell(detailed(f"{hero.name} meets a hazard (house rule)", self.cause))
        hurt(play, hero, self.stamina)


def _needs_aid(hero: Hero) -> bool:
    return hero.stamina < hero.starting_stamina and not hero.dead and not hero.hidden


def _patient(hero: Hero) -> Option:
    barred = _ONE_TRY if hero.treated else ""
    return Option(hero.id, hero.name, f"Stamina {hero.stamina}", barred=barred)


class FirstAid(Modified, frozen=True):
    patient: str = ""

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        hurt_ones = [each for each in scene.all(Hero) if _needs_aid(each)]
        allies = [each for each in hurt_ones if each.side == hero.side]
        patients = tuple(map(_patient, allies + [each for each in hurt_ones if each not in allies]))
        controls = (
            Choice("patient", "Patient", patients),
            self.luck_toggle(hero),
            *self.modifier_controls(scene.rules, hero),
        )
        hint = house("Empathy + Medicine at Average risk gives back some Stamina")
        offer = turn_offer(scene, hero, "First aid", controls, hint, self.out_of_luck(hero))
        # An enemy can be patched up, but never by the first button to hand.
        offer = replace(offer, primary=offer.primary and bool(allies))
        return _if_house_rules(scene, offer) if patients else None

    def attempt(self, draft: Draft, hero: Hero) -> Attempt:
        average = Term("Average", draft.options.risk_average)
        return self.modified(draft, Attempt(hero.id, "Empathy", "Medicine", terms=(average,)))

    def preview(self, scene: Scene[Draft], hero: Hero) -> Preview:
        def grade(effect: int) -> str:
            return f"+{self._regained(scene, effect)} Stamina"

        return self.attempt(scene.rules, hero).preview(scene, grade)

    def play(self, play: Play[Draft], hero: Hero) -> None:
        patient = play.need(Hero, self.patient)
        reading = self.attempt(play.rules, hero).make(play, f"gives first aid to {patient.name}")
        regained = self._regained(play, reading.effect)
        patient = play.change(patient, stamina=patient.stamina + regained, treated=True)
        told = house(f"{patient.name} regains {regained} Stamina, making {patient.stamina}")
        play.tell(told, numbers_of=[patient])
        end_turn(play, hero)

    def _regained(self, scene: Scene[Draft], effect: int) -> int:
        patient = scene.need(Hero, self.patient)
        return min(stamina_from(effect, scene.rules), patient.starting_stamina - patient.stamina)


def _between_fights(scene: Scene[Draft], label: str, hint: str) -> Offer | None:
    barred = "End the fight first." if scene.one(Fight) else ""
    return _if_house_rules(scene, Offer(label, hint=house(hint), barred=barred, group="GM"))


class Rest(Action[Seat], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Draft], seat: Seat) -> Offer | None:
        return _between_fights(scene, "A night’s rest", "Everyone alive regains all Stamina")

    def play(self, play: Play[Draft], seat: Seat) -> None:
        for hero in play.all(Hero):
            if not hero.dead:
                stamina = max(hero.stamina, hero.starting_stamina)
                play.change(hero, stamina=stamina, treated=False, helpers=())
        play.tell("A night passes", style="heading")
        play.tell(house("Everyone alive regains all Stamina"))


class NewAdventure(Action[Seat], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Draft], seat: Seat) -> Offer | None:
        return _between_fights(scene, "New adventure", "Luck goes back to where it started")

    def play(self, play: Play[Draft], seat: Seat) -> None:
        for hero in play.all(Hero):
            play.change(hero, luck=hero.starting_luck, helpers=())
        play.tell("A new adventure", style="heading")
        play.tell(house("Everyone’s Luck goes back to where it started"))


class LastBreath(Decision, frozen=True, kw_only=True):
    """The GM would let a player's character die. Unanswered, it lives."""

    hero: str

    def skip(self, play: Play[Draft]) -> None:
        play.tell(f"{play.need(Hero, self.hero).name} clings to life.")


def _reprieve(play: Play[Draft]) -> None:
    """Whoever is back on their feet has no death to agree to."""
    for last in play.all(LastBreath):
        if not play.need(Hero, last.hero).down:
            play.remove(last)


def _die(play: Play[Draft], hero: Hero) -> None:
    play.change(hero, dead=True)
    play.tell(f"{hero.name} dies.", tone="bad")


class Kill(Action[Hero], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        asked = any(each.hero == hero.id for each in scene.all(LastBreath))
        if not hero.down or hero.dead or asked:
            return None
        hint = house("A player’s character dies only if the player agrees")
        return _if_house_rules(scene, Offer("Let them die", hint=hint, group="GM"))

    def play(self, play: Play[Draft], hero: Hero) -> None:
        if played_by_another(play, hero):
            prompt = house(f"This could be the end of {hero.name}, if the player agrees")
            play.tell(LastBreath(owner=hero.owner, prompt=prompt, hero=hero.id).ask(play).prompt)
        else:
            _die(play, hero)


class ClingOn(Action[LastBreath], frozen=True):
    def offer(self, scene: Scene[Draft], last: LastBreath) -> Offer:
        return Offer("Cling to life", primary=True)

    def play(self, play: Play[Draft], last: LastBreath) -> None:
        last.skip(play)


class AcceptDeath(Action[LastBreath], frozen=True):
    def offer(self, scene: Scene[Draft], last: LastBreath) -> Offer:
        rule = house_rule(5, "Only the character’s player can agree to its death")
        return Offer("Accept death", barred="" if scene.seat.id == last.owner else rule)

    def play(self, play: Play[Draft], last: LastBreath) -> None:
        _die(play, play.need(Hero, last.hero))


class Advance(Action[Hero], frozen=True):
    score: str = ""

    gm_only = True

    def offer(self, scene: Scene[Draft], hero: Hero) -> Offer | None:
        rule = house_rule(9, f"An ability rises to {HUMAN_LIMIT} at most, and a skill to 3")

        def option(name: str, limit: int, group: str) -> Option:
            now = hero.score(name)
            return Option(name, name, f"{now} → {now + 1}", group, rule if now >= limit else "")

        scores = (
            *(option(name, HUMAN_LIMIT, "Abilities") for name in ABILITIES),
            *(option(each.name, 3, f"{each.ability} skills") for each in scene.rules.skills),
        )
        hint = house("After an adventure, one skill or ability may rise by 1")
        offer = Offer("Advance", (Choice("score", "Raise", scores),), hint, group="GM")
        return None if hero.dead else _if_house_rules(scene, offer)

    def play(self, play: Play[Draft], hero: Hero) -> None:
        field = "abilities" if self.score in ABILITIES else "skills"
        raised = hero.score(self.score) + 1
        scores = {field: getattr(hero, field) | {self.score: raised}}
        play.change(hero, advances=(*hero.advances, self.score), **scores)
        told = house(f"{hero.name}’s {self.score} rises to {raised}")
        play.tell(told, tone="great", numbers_of=[hero])


RECOVERY = Part(
    pieces=(LastBreath,),
    actions=(FirstAid, Hazard, Rest, NewAdventure, Kill, ClingOn, AcceptDeath, Advance),
    upkeep=(_reprieve,),
)
