"""Life lost and regained, conditions and their timers, rest and death."""

from typing import Any, Literal

from holotable.engine.actions import Action, Offer
from holotable.engine.controls import Choice, Number, Option, Picks, options
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.parts.clock import HOUR, duration, now, tick
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lifepath.book import Book, Status
from holotable.games.lifepath.creatures import Condition, Creature
from holotable.games.lifepath.rules import ROUND

NIGHT = 8 * HOUR


def hurt(play: Play[Any], who: str, damage: int) -> None:
    victim = play.need(Creature, who)
    taken = victim.shield.lets_through(damage)
    shielded = f" of {damage}" if taken < damage else ""
    _set_life(play, victim, victim.life - taken, f"takes {taken}{shielded} damage")


def heal(play: Play[Any], who: str, amount: int) -> None:
    patient = play.need(Creature, who)
    _set_life(play, patient, patient.life + amount, "is healed")


def _set_life(play: Play[Any], before: Creature, life: int, event: str) -> None:
    after = play.put(before.with_life(life))
    play.tell(
        f"{after.name} {event}: Life {after.life} of {after.max_life}.",
        numbers_of=[after],
        otherwise=f"{after.name} {event}.",
        facts={"life": after.life},
    )
    if after.down != before.down:
        news = "falls unconscious" if after.down else "comes round"
        play.tell(f"{after.name} {news}.", tone="special", about=[after])


def afflict(
    play: Play[Any], who: str, status: Status, *, source: str = "", psionic: bool = False
) -> None:
    """Put someone under a status. Having it again restarts its timer (LP-34, LP-40)."""
    bearer, fight = play.need(Creature, who), play.one(Fight)
    until: int | None
    match status.lasts:
        case "turn":
            rounds = 2 if fight and who in fight.done else 1
            until, span = now(play) + rounds * ROUND, "through their next turn"
        case int(seconds):
            until, span = now(play) + seconds, f"for {duration(seconds)}"
        case _:
            until, span = None, "until it is ended"
    condition = Condition(status, until, source, psionic)
    play.put(bearer.refitted(conditions=(*_others(bearer, status.name), condition)))
    play.tell(f"{bearer.name}: {status.name}, {span}.", about=[bearer])


def relieve(play: Play[Any], who: str, status_name: str) -> None:
    bearer = play.need(Creature, who)
    play.put(bearer.refitted(conditions=_others(bearer, status_name)))
    play.tell(f"{bearer.name}: {status_name} ends.", style="step", about=[bearer])


def _others(bearer: Creature, status_name: str) -> tuple[Condition, ...]:
    return tuple(each for each in bearer.conditions if each.status.name != status_name)


def expire(play: Play[Any]) -> None:
    time = now(play)
    for bearer in play.all(Creature):
        for condition in bearer.conditions:
            if condition.until is not None and condition.until <= time:
                relieve(play, bearer.id, condition.status.name)
                if condition.status.fatal and not bearer.dead:
                    prompt = f"Time has run out for {bearer.name}. Did help arrive?"
                    fate = Fate(prompt=prompt, who=bearer.id).ask(play)
                    play.change(fate, audience=bearer.known_to)


class Fate(Decision, frozen=True, kw_only=True):
    """A fatal countdown has ended, and death is the referee's call (LP-40)."""

    who: str

    continues = False


class Rescue(Action[Fate], frozen=True):
    def offer(self, scene: Scene[Book], fate: Fate) -> Offer:
        return Offer("Rescued in time", primary=True)

    def play(self, play: Play[Book], fate: Fate) -> None:
        rescued = play.need(Creature, fate.who)
        play.tell(f"{rescued.name} is rescued just in time.", tone="good", about=[rescued])


class Perish(Action[Fate], frozen=True):
    def offer(self, scene: Scene[Book], fate: Fate) -> Offer:
        return Offer("Too late")

    def play(self, play: Play[Book], fate: Fate) -> None:
        _kill(play, play.need(Creature, fate.who))


def _kill(play: Play[Book], victim: Creature) -> None:
    play.change(victim, dead=True, life=0, conditions=())
    play.tell(f"{victim.name} is dead.", tone="bad", about=[victim])


class RuleOnDeath(Action[Creature], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Book], victim: Creature) -> Offer | None:
        label = "Not dead after all" if victim.dead else "Declare dead"
        return Offer(label, group="GM") if victim.down else None

    def play(self, play: Play[Book], victim: Creature) -> None:
        if victim.dead:
            play.change(victim, dead=False)
            play.tell(f"{victim.name} is alive after all.", tone="special")
        else:
            _kill(play, victim)


class HurtOrHeal(Action[Creature], frozen=True):
    """For falls, fires and sickbays: whatever no listed rule covers."""

    change: Literal["damage", "healing"] = "damage"
    amount: int = 1

    gm_only = True

    def offer(self, scene: Scene[Book], creature: Creature) -> Offer | None:
        kinds = Option("damage", "Damage", "Shields apply"), Option("healing", "Healing")
        controls = Choice("change", "Apply", kinds), Number("amount", "How much", 1, 99)
        return None if creature.dead else Offer("Hurt or heal", controls, group="GM")

    def play(self, play: Play[Book], creature: Creature) -> None:
        (hurt if self.change == "damage" else heal)(play, creature.id, self.amount)


class EndCondition(Action[Creature], frozen=True):
    condition: str = ""

    def offer(self, scene: Scene[Book], bearer: Creature) -> Offer | None:
        if not bearer.conditions:
            return None
        rule = "Only the referee can end a condition that someone else caused (LP-34)."

        def option(condition: Condition) -> Option:
            allowed = scene.seat.is_gm or condition.source == bearer.id
            name = condition.status.name
            return Option(name, name, barred="" if allowed else rule)

        choices = tuple(map(option, bearer.conditions))
        barred = rule if all(each.barred for each in choices) else ""
        control = Choice("condition", "Condition", choices)
        return Offer("End a condition", (control,), barred=barred, unlisted=True)

    def play(self, play: Play[Book], bearer: Creature) -> None:
        relieve(play, bearer.id, self.condition)


class Rest(Action[Seat], frozen=True):
    length: Literal["hour", "night"] = "hour"
    who: tuple[str, ...] = ()

    gm_only = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        if not (living := [each for each in scene.all(Creature) if not each.dead]):
            return None
        lengths = (
            Option("hour", "An hour", "Power uses return"),
            Option("night", "A night", "Power uses and all Life return"),
        )
        crew = [each.id for each in living if each.owner]
        controls = (
            Choice("length", "For", lengths),
            Picks("who", "Who rests", options(living), default=crew, least=1),
        )
        barred = "Nobody rests in a fight (LP-31). End it first." if scene.one(Fight) else ""
        return Offer("Rest", controls, barred=barred, group="GM")

    def play(self, play: Play[Book], seat: Seat) -> None:
        overnight = self.length == "night"
        tick(play, NIGHT if overnight else HOUR)
        play.tell("A night’s rest" if overnight else "An hour’s rest", style="heading")
        for sleeper in (play.need(Creature, each) for each in self.who):
            play.change(sleeper, uses_spent=0, opened=False)
            if sleeper.uses_spent:
                play.tell(f"{sleeper.name}’s power uses return.", numbers_of=[sleeper])
            if overnight and sleeper.life < sleeper.max_life:
                heal(play, sleeper.id, sleeper.max_life)


HARM = Part(
    pieces=(Fate,),
    actions=(HurtOrHeal, EndCondition, Rest, RuleOnDeath, Rescue, Perish),
    upkeep=(expire,),
)
