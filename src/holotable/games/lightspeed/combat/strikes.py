"""An attack once declared: the target's chance to abort, the roll to hit, and the damage.

The dice to hit are thrown as it is declared and stay face down until the target has answered.
Real dice for damage are asked for only afterwards: were they given together, a refusal for too
few or too many would tell a player whether the roll beats a concealed DV, at no cost.
"""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character
from holotable.engine.game import Part
from holotable.engine.log import Die
from holotable.engine.parts.turns import end_turn
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.defence import (
    DODGE,
    TEN,
    Defence,
    block_preview,
    defend,
    guard,
    guard_terms,
    may_abort,
    rolled_for_ten,
)
from holotable.games.lightspeed.combat.holds import seize
from holotable.games.lightspeed.combat.pauses import Pause
from holotable.games.lightspeed.combat.turns import record
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rolling import attempt, marked, show_working
from holotable.games.lightspeed.rules.attacks import Hits, Shot, defended, hits_of
from holotable.games.lightspeed.rules.damage import Harm, damage_roll
from holotable.games.lightspeed.rules.tasks import action_dice
from holotable.games.lightspeed.rules.terms import Terms, spelled, total
from holotable.games.lightspeed.scenery import Scenery
from holotable.games.lightspeed.wounds import deal


class Gate(Struct, frozen=True):
    """A task to pass before the attack can be made at all. The target may have set its DV."""

    deed: str
    terms: Terms
    dv: int
    set_by_target: bool = False


class Strike(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """With no `target` it is aimed at a spot. `caught` are the others in a blast."""

    attacker: str
    target: str
    weapon: str
    terms: Terms
    harm: Harm = Harm()
    gates: tuple[Gate, ...] = ()
    caught: tuple[str, ...] = ()
    cover: str = ""
    grab: Literal["", "body", "weapon"] = ""
    surprise: bool = False
    sized: bool = False
    needles: bool = False
    backfires: bool = False
    by_strength: bool = False
    rolled: int = 0
    faces: tuple[Die, ...] = ()
    real_dice: bool = False


class _Pause(Pause, frozen=True, kw_only=True):
    who: str
    strike: Strike | None = None

    def for_its_owner(self) -> Self:
        return type(self)(id=self.id, owner=self.owner, prompt=self.prompt, who=self.who)


class Threat(_Pause, frozen=True, kw_only=True):
    def skip(self, play: Play[Book]) -> None:
        if self.strike:
            _roll_to_hit(play, self.strike)


class Impact(_Pause, frozen=True, kw_only=True):
    hits: Hits = Hits(1, False)
    harm: Harm = Harm()

    def for_its_owner(self) -> Self:
        return replace(super().for_its_owner(), harm=self.harm)

    def skip(self, play: Play[Book]) -> None:
        if self.strike:
            _roll_damage(play, self.strike, self.hits, play.dice)


def launch(play: Play[Book], strike: Strike) -> None:
    rolled = action_dice(play.dice, "to hit")
    strike = replace(strike, rolled=rolled, faces=marked(play.thrown()), real_dice=play.physical)
    if not passes_gates(play, strike):
        return
    target = play.get(Person, strike.target)
    if target and not strike.surprise and may_abort(play, target):
        if target.reflex == "ask":
            prompt = f"{_deed(play, strike)}. Dodge or Block?"
            play.tell(f"{_deed(play, strike)}…")
            Threat(owner=target.owner, prompt=prompt, who=target.id, strike=strike).ask(play)
            return
        if target.reflex != "take":
            defend(play, target, target.reflex, play.table_dice, under_fire=True)
    _roll_to_hit(play, strike)


def passes_gates(play: Play[Book], strike: Strike) -> bool:
    """The table rolls these, so that the count of real dice never hangs on a concealed power."""
    attacker, target = play.need(Character, strike.attacker), play.get(Person, strike.target)
    dice = play.table_dice
    for gate in strike.gates:
        against = target if gate.set_by_target else None
        if not attempt(play, attacker, gate.deed, gate.terms, gate.dv, dice=dice, against=against):
            play.tell(f"{attacker.name} loses the action.", style="step")
            end_turn(play, record(play, play.need(Person, attacker.id), shots=()))
            return False
    return True


def target_terms(scene: Scene[Book], strike: Strike) -> Terms:
    target = scene.get(Person, strike.target)
    return guard_terms(scene, target, strike.attacker, sized=strike.sized) if target else (TEN,)


def shot_of(scene: Scene[Book], strike: Strike) -> Shot:
    dv, rolled = guard(target_terms(scene, strike)), scene.rules.options.rolled_defence
    return Shot(total(strike.terms), dv, strike.harm, strike.needles, rolled)


def _deed(play: Play[Book], strike: Strike) -> str:
    attacker, target = play.need(Character, strike.attacker), play.get(Character, strike.target)
    mark = target.name if target else "a spot"
    if strike.grab:
        return f"{attacker.name} grabs at {mark}{'’s weapon' if strike.grab == 'weapon' else ''}"
    return f"{attacker.name} attacks {mark} ({strike.weapon})"


def _roll_to_hit(play: Play[Book], strike: Strike) -> None:
    attacker, target = play.need(Character, strike.attacker), play.get(Character, strike.target)
    terms = target_terms(play, strike)
    roll = defended(play.table_dice, shot_of(play, strike), strike.rolled)
    if defence_dice := play.thrown():
        terms = rolled_for_ten(terms, sum(die.face for die in defence_dice))
    hits = hits_of(roll, strike.needles)
    play.tell(
        f"{_deed(play, strike)}.",
        dice=strike.faces,
        verdict="Hit" if hits.landed else "Miss",
        tone="good" if hits.landed else "bad",
    )
    show_working(play, attacker, strike.terms, roll)
    play.tell(
        f"DV: {spelled(terms)}.", style="step", dice=defence_dice, numbers_of=[target or attacker]
    )
    if hits.clean and target and not (strike.grab or strike.harm.area):
        news = f"A margin of {roll.margin}: armor is ignored."
        play.tell(news, style="step", numbers_of=[attacker, target])
    if hits.landed:
        _land(play, strike, hits)
    elif roll.fumbled and strike.backfires:
        play.tell(f"The {strike.weapon} cuts its wielder.", tone="bad")
        _land(play, replace(strike, target=attacker.id, cover=""), Hits(1, False))
    elif strike.harm.area:
        play.tell("The GM says where it lands, and deals any damage.", style="step")


def _land(play: Play[Book], strike: Strike, hits: Hits) -> None:
    attacker = play.need(Character, strike.attacker)
    if strike.grab:
        seize(play, attacker, play.need(Person, strike.target), weapon=strike.grab == "weapon")
    elif strike.real_dice and strike.harm.dc:
        prompt = f"{attacker.name} has hit. Roll the damage."
        Impact(
            owner=attacker.owner,
            prompt=prompt,
            who=attacker.id,
            strike=strike,
            hits=hits,
            harm=strike.harm,
        ).ask(play)
    else:
        _roll_damage(play, strike, hits, play.table_dice)


def _roll_damage(play: Play[Book], strike: Strike, hits: Hits, dice: Dice) -> None:
    attacker = play.need(Character, strike.attacker)
    to = f" to {target.name}" if (target := play.get(Character, strike.target)) else ""
    for _ in range(hits.landed):
        points = damage_roll(dice, strike.harm)
        # A blow's dice would count out the Physical behind it.
        telling = [attacker] if strike.by_strength else []
        play.tell(f"Damage{to}: {points}.", style="step", dice=play.thrown(), numbers_of=telling)
        cover = play.get(Scenery, strike.cover)
        deal(play, strike.target, points, strike.harm, clean=hits.clean, cover=cover)
        for who in strike.caught:
            deal(play, who, points, strike.harm)


class AbortToDodge(Action[Threat], frozen=True):
    def offer(self, scene: Scene[Book], threat: Threat) -> Offer:
        hint = f"DV {_usual_dv(scene, threat) + DODGE.amount}, and lose a turn."
        return Offer("Dodge", hint=hint, primary=True)

    def play(self, play: Play[Book], threat: Threat) -> None:
        _abort(play, threat, "dodge")


class AbortToBlock(Action[Threat], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Book], threat: Threat) -> Offer:
        return Offer("Block", hint="Roll for a new DV, and lose a turn.", primary=True)

    def preview(self, scene: Scene[Book], threat: Threat) -> Preview:
        return block_preview(scene, scene.need(Person, threat.who))

    def play(self, play: Play[Book], threat: Threat) -> None:
        _abort(play, threat, "block")


def _usual_dv(scene: Scene[Book], threat: Threat) -> int:
    return total(guard_terms(scene, scene.need(Person, threat.who), threat.who))


def _abort(play: Play[Book], threat: Threat, how: Defence) -> None:
    person = play.need(Person, threat.who)
    play.require(may_abort(play, person), f"{person.name} can no longer abort. Stand firm instead.")
    defend(play, person, how, play.dice, under_fire=True)
    threat.skip(play)


class StandFirm(Action[Threat], frozen=True):
    def offer(self, scene: Scene[Book], threat: Threat) -> Offer:
        hint = f"DV {_usual_dv(scene, threat)}, and keep your turn."
        return Offer("Stand firm", hint=hint, primary=True)

    def play(self, play: Play[Book], threat: Threat) -> None:
        threat.skip(play)


class RollDamage(Action[Impact], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Book], impact: Impact) -> Offer:
        return Offer("Roll damage", hint=f"{impact.harm.described}.", primary=True)

    def preview(self, scene: Scene[Book], impact: Impact) -> Preview:
        return Preview((Bar.of_totals(chances(damage_roll, impact.harm), "Damage"),))

    def play(self, play: Play[Book], impact: Impact) -> None:
        impact.skip(play)


STRIKES = Part(pieces=(Threat, Impact), actions=(StandFirm, AbortToDodge, AbortToBlock, RollDamage))
