"""An attack on a craft once declared: the pilot's chance to evade, the roll, and the damage.

As on foot, the dice to hit stay face down until the target has answered, and real dice for the
damage are asked for only after a hit.
"""

from msgspec import Struct
from msgspec.structs import replace

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character
from holotable.engine.game import Part
from holotable.engine.log import Die
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview, Tone
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.defence import rolled_for_ten
from holotable.games.lightspeed.combat.pauses import Pause
from holotable.games.lightspeed.craft.crew import (
    EVASION,
    dv_terms,
    evasion_terms,
    pilot_of,
    seat_of,
    shield_terms,
)
from holotable.games.lightspeed.craft.flight import Homing
from holotable.games.lightspeed.craft.gunnery import Hits, Shot, attack, grip, hits_of, soak_all
from holotable.games.lightspeed.craft.listings import HitLocation
from holotable.games.lightspeed.craft.targeting import shots
from holotable.games.lightspeed.craft.turns import evade, may_evade, sky_over
from holotable.games.lightspeed.craft.vessels import Vessel, note_flight, note_moment
from holotable.games.lightspeed.craft.wreckage import batter, seize
from holotable.games.lightspeed.rolling import concealed_preview, harm_bar, marked, show_working
from holotable.games.lightspeed.rules.damage import Harm, damage_roll
from holotable.games.lightspeed.rules.tasks import Task, action_dice, defence_die
from holotable.games.lightspeed.rules.terms import Terms, spelled, total
from holotable.games.lightspeed.wounds import deal


class Salvo(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`rolls` attack rolls of one weapon at one craft. A `missile` that misses flies on."""

    attacker: str
    target: str
    weapon: str
    volley: str
    terms: Terms
    harm: Harm = Harm()
    tractor: int = 0
    burst: int = 1
    rolls: int = 1
    location: str = ""
    surprise: bool = False
    caught: tuple[str, ...] = ()
    backfires: bool = False
    missile: Homing | None = None
    seat: str = ""
    faces: tuple[tuple[Die, ...], ...] = ()
    real_dice: bool = False

    def table(self, book: Book, target: Vessel) -> tuple[HitLocation, ...]:
        """Where it can hit. A shot called on a part that the craft lacks falls where it may."""
        table = target.hulk.table(book.hit_locations)
        return tuple(it for it in table if it.name == self.location) or table

    def shot(self, scene: Scene[Book], target: Vessel, dv: Terms) -> Shot:
        rolled = scene.rules.options.rolled_defence and pilot_of(scene, target) is not None
        shield_dv = total(shield_terms(scene, target))
        return Shot(total(self.terms), total(dv), shield_dv, self.burst, rolled, self.harm.area)


class _Pause(Pause, frozen=True, kw_only=True):
    salvo: Salvo | None = None


class Incoming(_Pause, frozen=True, kw_only=True):
    def skip(self, play: Play[Book]) -> None:
        if self.salvo:
            _roll_to_hit(play, self.salvo)


class HullImpact(_Pause, frozen=True, kw_only=True):
    hits: Hits = Hits(1)

    def skip(self, play: Play[Book]) -> None:
        if self.salvo:
            _take_effect(play, self.salvo, self.hits, play.dice)


def salvo_preview(scene: Scene[Book], salvo: Salvo) -> Preview:
    """Exact odds where the scene holds the target's numbers, and the roll's own spread if not."""
    notes = [f"{spelled(salvo.terms)}, plus 3d6."]
    if (target := scene.get(Vessel, salvo.target)) is None:
        return concealed_preview(salvo.terms, notes)
    evading = _evades_unasked(scene, salvo, target)
    dv = (*dv_terms(scene, target, salvo.volley), *evasion_terms(evading))
    shot = salvo.shot(scene, target, dv)
    if salvo.tractor:
        held = chances(grip, shot, salvo.tractor, target.hulk.hull)[True]
        bar = Bar.either(held, "Held", "Free")
    else:
        mark = target.hulk.as_target(target.flight.shields_up, salvo.harm)
        odds = chances(attack, shot, salvo.harm, mark, salvo.table(scene.rules, target))
        label = "Each shot" if salvo.rolls > 1 else ""
        bar = harm_bar(odds, mark.hull, ("Damaged", "Destroyed"), label)
    notes.append(f"Their DV: {spelled(dv)}.")
    if target.evasion == "ask" and not salvo.surprise and may_evade(scene, target):
        notes.append(f"Their pilot may yet evade, for {EVASION.amount} more.")
    return Preview((bar,), tuple(notes))


def idle(scene: Scene[Book], target: Vessel) -> bool:
    """Whether its pilot could evade without giving up a harmful shot, now or next Phase."""
    sky, pilot = sky_over(scene, target), pilot_of(scene, target)
    if not (sky and pilot and may_evade(scene, target)) or pilot.who in target.moment.acted:
        return False
    return all(it.weapon.tractor or it.weapon.stun for it in shots(scene, sky, target, pilot))


def _evades_unasked(scene: Scene[Book], salvo: Salvo, target: Vessel) -> bool:
    return target.evasion == "with no shot" and not salvo.surprise and idle(scene, target)


def loose(play: Play[Book], salvo: Salvo, dice: Dice) -> None:
    faces = []
    for _ in range(salvo.rolls):
        action_dice(dice, "to hit")
        faces.append(marked(play.thrown()))
    real = play.physical and dice is play.dice and salvo.rolls == 1
    salvo = replace(salvo, faces=tuple(faces), real_dice=real)
    target = play.need(Vessel, salvo.target)
    if (pilot := pilot_of(play, target)) and sky_over(play, target) and may_evade(play, target):
        if _evades_unasked(play, salvo, target):
            evade(play, target, pilot, aborting=True)
        elif target.evasion == "ask" and not salvo.surprise:
            play.tell(f"{_deed(play, salvo)}…")
            prompt = f"{_deed(play, salvo)}. Evade?"
            Incoming(owner=seat_of(target, pilot), prompt=prompt, salvo=salvo).ask(play)
            return
    _roll_to_hit(play, salvo)


def _deed(play: Play[Book], salvo: Salvo) -> str:
    attacker, target = play.need(Character, salvo.attacker), play.need(Vessel, salvo.target)
    if salvo.missile:
        return f"A missile from {attacker.name} homes on {target.name}"
    return f"{attacker.name} fires at {target.name} ({salvo.weapon})"


def _roll_to_hit(play: Play[Book], salvo: Salvo) -> None:
    attacker = play.need(Character, salvo.attacker)
    for faces in salvo.faces:
        if (target := play.need(Vessel, salvo.target)).down:
            break
        dv, rolled = dv_terms(play, target, salvo.volley), sum(die.face for die in faces)
        shot = salvo.shot(play, target, dv)
        if shot.rolled_defence:
            dv = rolled_for_ten(dv, defence_die(play.table_dice, rolled=True))
        roll = Task.of(rolled, shot.base, total(dv))
        hits = hits_of(roll, shot)
        verdict = {0: "Miss", 1: "Hit"}.get(hits.number, f"{hits.number} hits")
        tone: Tone = "good" if hits.number else "bad"
        play.tell(f"{_deed(play, salvo)}.", dice=faces, verdict=verdict, tone=tone)
        show_working(play, attacker, salvo.terms, roll)
        play.tell(f"DV: {spelled(dv)}.", style="step", dice=play.thrown(), numbers_of=[target])
        if hits.number:
            _land(play, salvo, hits)
        elif salvo.missile:
            _fly_on(play, salvo.attacker, salvo.missile)
        elif roll.fumbled and salvo.backfires:
            points = damage_roll(play.table_dice, salvo.harm)
            play.tell(f"The {salvo.weapon} cuts its wielder.", tone="bad", dice=play.thrown())
            deal(play, attacker.id, points, salvo.harm)
    if sky_over(play, play.need(Vessel, salvo.target)):
        earlier = play.need(Vessel, salvo.target).moment.attacked_by
        note_moment(play, target, attacked_by=tuple(dict.fromkeys((*earlier, salvo.volley))))


def _fly_on(play: Play[Book], launcher_id: str, missile: Homing) -> None:
    """It attacks every other Phase, three times in all (LS-114)."""
    launcher = play.need(Vessel, launcher_id)
    if missile.attacks_left == 1:
        play.tell("The missile burns out.", style="step")
        return
    again = Homing(missile.weapon, missile.target, missile.next_phase + 2, missile.attacks_left - 1)
    note_flight(play, launcher, missiles=(*launcher.flight.missiles, again))
    play.tell(f"The missile comes round again in Phase {again.next_phase}.", style="step")


def _land(play: Play[Book], salvo: Salvo, hits: Hits) -> None:
    target = play.need(Vessel, salvo.target)
    if salvo.real_dice and (needed := _dice_needed(play, salvo, target, hits)):
        prompt = f"{play.need(Character, salvo.attacker).name} has hit. Roll {needed}."
        HullImpact(owner=salvo.seat, prompt=prompt, salvo=salvo, hits=hits).ask(play)
    else:
        _take_effect(play, salvo, hits, play.table_dice)


def _dice_needed(play: Play[Book], salvo: Salvo, target: Vessel, hits: Hits) -> str:
    if salvo.tractor:
        return "to hold it"
    if salvo.harm.dc:
        return "the damage"
    plating = target.hulk.as_target(target.flight.shields_up, salvo.harm).plating
    through = any(soak.through for soak in soak_all(play.table_dice, salvo.harm, plating, hits))
    return "the location" if through and not (salvo.location or salvo.harm.stunning) else ""


def _take_effect(play: Play[Book], salvo: Salvo, hits: Hits, dice: Dice) -> None:
    attacker, target = play.need(Character, salvo.attacker), play.need(Vessel, salvo.target)
    if salvo.tractor:
        seize(play, attacker, target, salvo.tractor, dice)
        return
    result = batter(play, attacker, target, salvo.harm, hits, salvo.table(play.rules, target), dice)
    for who in salvo.caught:
        deal(play, who, result.soaks[0].points, salvo.harm)


class AbortToEvade(Action[Incoming], frozen=True):
    def offer(self, scene: Scene[Book], incoming: Incoming) -> Offer:
        hint = f"+{EVASION.amount} DV this Phase. It costs the pilot’s next action."
        return Offer("Evade", hint=hint, primary=True)

    def play(self, play: Play[Book], incoming: Incoming) -> None:
        target = incoming.salvo and play.need(Vessel, incoming.salvo.target)
        if target and may_evade(play, target) and (pilot := pilot_of(play, target)):
            evade(play, target, pilot, aborting=True)
        incoming.skip(play)


class HoldCourse(Action[Incoming], frozen=True):
    def offer(self, scene: Scene[Book], incoming: Incoming) -> Offer:
        return Offer("Hold course", hint="Trust your DV, and keep your action.", primary=True)

    def play(self, play: Play[Book], incoming: Incoming) -> None:
        incoming.skip(play)


class RollImpact(Action[HullImpact], frozen=True):
    rolls = True

    def offer(self, scene: Scene[Book], impact: HullImpact) -> Offer:
        return Offer("Roll the hit", primary=True)

    def preview(self, scene: Scene[Book], impact: HullImpact) -> Preview:
        return Preview(notes=(impact.prompt,))

    def play(self, play: Play[Book], impact: HullImpact) -> None:
        impact.skip(play)


SALVOS = Part(pieces=(Incoming, HullImpact), actions=(AbortToEvade, HoldCourse, RollImpact))
