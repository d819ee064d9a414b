"""Declaring an attack: with a weapon, with a Grab, or with whatever is there to throw."""

from collections.abc import Iterator

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Figure
from holotable.engine.controls import Choice, Control, Number, Option, Picks, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.maps import HexMap, HexPick, metres_between
from holotable.engine.parts.npcs import reveal
from holotable.engine.parts.turns import end_turn, out_of_turn
from holotable.engine.pieces import narrowest
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat import situation
from holotable.games.lightspeed.combat.holds import hold_on
from holotable.games.lightspeed.combat.odds import attack_preview
from holotable.games.lightspeed.combat.strikes import Gate, Strike, launch
from holotable.games.lightspeed.combat.turns import (
    adopt,
    barred,
    others,
    phase,
    record,
    this_turn,
    unable,
)
from holotable.games.lightspeed.listings import Asset
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rolling import OTHER_MODIFIER
from holotable.games.lightspeed.rules.terms import Term, counting

_SPOT = Option("spot", "A spot", "DV 10")
_GRAB = Term("Grab", -2)
_CLUMSY = Term("not made for throwing", -4)


class _Onslaught(Action[Person], frozen=True):
    """What every kind of attack has in common. One action is one roll to hit."""

    target: str = ""
    distance: int = 0
    spot: str = ""
    caught: tuple[str, ...] = ()
    cover: str = ""
    modifiers: tuple[str, ...] = ()
    modifier: int = 0
    stay: bool = False

    rolls = True

    def arm(self, book: Book, attacker: Person) -> Asset:
        raise NotImplementedError

    def targets(self, scene: Scene[Book], attacker: Person) -> list[Figure]:
        return others(scene, attacker, "person", "scenery")

    def shots_left(self, scene: Scene[Book], attacker: Person) -> tuple[str, ...]:
        """The weapons that this action may still fire, after this attack."""
        return ()

    def resolve(self, play: Play[Book], strike: Strike) -> None:
        launch(play, strike)

    def aiming(self, scene: Scene[Book], attacker: Person, rule: str) -> Iterator[Control]:
        """The controls that follow from the weapon. `rule` is whatever bars the attack."""
        book, weapon = scene.rules, self.arm(scene.rules, attacker)
        marks = self.targets(scene, attacker)
        if rule and not self.target:
            # Kept cheap: every page asks after every command, nearly always out of turn.
            yield Choice("target", "Target", options(marks))
            return
        choices = [situation.mark(attacker, it, ranged=weapon.ranged) for it in marks]
        if weapon.radius:
            choices.append(_SPOT)
        aimed = next((it.id for it in marks if it.id == attacker.stance.aim_at), None)
        yield Choice("target", "Target", tuple(choices), default=aimed)
        ground, target = scene.one(HexMap), scene.get(Figure, self.target)
        if ground and self.target == _SPOT.value:
            yield HexPick("spot", "Where", ground.board(scene))
        elif weapon.ranged and not (target and metres_between(attacker, target) is not None):
            reach = kit.weapon_range(book, attacker, weapon)
            yield situation.distances(reach, attacker.stance.distance)
        if weapon.radius and not ground:
            near = options(it for it in (*marks, attacker) if it.id != self.target)
            yield Picks("caught", f"Also within {weapon.radius} m", near)
        if weapon.ranged and target and (cover := situation.cover_choice(scene, attacker, target)):
            yield cover
        yield situation.modifier_picks(book, self.modifiers, ranged=weapon.ranged)
        yield OTHER_MODIFIER
        if phase(scene):
            yield Toggle("stay", "Keep my turn, to move afterwards", more=True)

    def strike(self, scene: Scene[Book], attacker: Person) -> Strike:
        book, weapon = scene.rules, self.arm(scene.rules, attacker)
        target, stance = scene.get(Figure, self.target), attacker.stance
        centre = target or Figure(name="", at=self.spot)
        terms = [Term("accuracy", weapon.accuracy)]
        if weapon.ranged:
            reach = kit.weapon_range(book, attacker, weapon)
            metres = metres_between(attacker, centre) or self.distance
            terms += situation.range_terms(book, metres, reach, target)
        if stance.aim_at == self.target:
            terms.append(Term("aim", stance.aim * situation.step_of(book, "Aiming")))
        ticked = situation.chosen(book, self.modifiers)
        terms += (Term(it.name, it.modifier) for it in ticked)
        terms.append(Term("modifier", self.modifier))
        blast = situation.within(scene, centre.at, weapon.radius) if weapon.radius else []
        return Strike(
            attacker=attacker.id,
            target=target.id if target else "",
            weapon=weapon.name,
            terms=(*kit.skill_terms(book, attacker, weapon.skill), *counting(*terms)),
            harm=kit.harm_of(book, attacker, weapon),
            gates=tuple(self._gates(book, attacker, weapon, target)),
            caught=tuple(who for who in (*self.caught, *blast) if who != self.target),
            cover=self.cover,
            surprise=any(it.surprise for it in ticked),
            sized=any(it.size for it in ticked),
            needles=weapon.needles,
            backfires=weapon.backfires,
            by_strength=not weapon.ranged,
        )

    def _gates(
        self, book: Book, attacker: Person, weapon: Asset, target: Figure | None
    ) -> Iterator[Gate]:
        if isinstance(target, Person) and not attacker.alien and not target.stance.weapon:
            for dv in filter(None, (power.cute_dv for power in kit.powers(book, target))):
                resolve = kit.skill_terms(book, attacker, "Concentration")
                yield Gate("tries to ignore how cute it is", resolve, dv, set_by_target=True)
        braced = any(it.steadies for it in situation.chosen(book, self.modifiers))
        if weapon.steady_dv and not braced:
            effort = kit.skill_terms(book, attacker, weapon.skill, "physical")
            yield Gate(f"steadies the {weapon.name}", effort, weapon.steady_dv)

    def preview(self, scene: Scene[Book], attacker: Person) -> Preview:
        return attack_preview(scene, self.strike(scene, attacker))

    def play(self, play: Play[Book], attacker: Person) -> None:
        attacker = reveal(play, attacker)
        if target := play.get(Figure, self.target):
            play.audience = narrowest(play.audience, target.known_to)
        strike, shots = self.strike(play, attacker), self.shots_left(play, attacker)
        distance = self.distance or attacker.stance.distance
        adopt(play, attacker, aim=0, aim_at="", weapon=strike.weapon, distance=distance)
        record(play, attacker, acted=True, shots=shots)
        if not shots and not self.stay:
            end_turn(play, attacker)
        self.resolve(play, strike)


class Attack(_Onslaught, frozen=True):
    weapon: str = ""
    stun: bool = False
    second: str = ""

    def arm(self, book: Book, attacker: Person) -> Asset:
        weapons = kit.weapons(book, attacker)
        return next((it for it in weapons if it.name == self.weapon), weapons[0])

    def offer(self, scene: Scene[Book], attacker: Person) -> Offer | None:
        if attacker.aboard or not self.targets(scene, attacker):
            return None
        turn, weapon = this_turn(scene, attacker), self.arm(scene.rules, attacker)
        every = kit.weapons(scene.rules, attacker)
        ready = [it for it in every if it.name in turn.shots] or every
        choices = tuple(_weapon_option(scene, attacker, it) for it in ready)
        usable = [each.value for each in choices if not each.barred] or [choices[0].value]
        usual = attacker.stance.weapon if attacker.stance.weapon in usable else usable[0]
        if turn.shots:
            label, rule = "Attack again", unable(scene, attacker) or out_of_turn(scene, attacker)
        else:
            label, rule = "Attack", barred(scene, attacker)
        controls = [
            Choice("weapon", "Weapon", choices, default=usual),
            *self.aiming(scene, attacker, rule),
        ]
        if weapon.stun_setting:
            controls.append(Toggle("stun", "Set to stun", hint="Twice the dice, and never fatal."))
        spare = [each for each in choices if _has_spare(attacker, str(each.value), weapon)]
        if spare and phase(scene) and not turn.shots and weapon is not kit.UNARMED:
            hands = (Option("", "Nothing"), *spare)
            controls.append(Choice("second", "In the other hand", hands, more=True))
        primary = bool(phase(scene)) and not rule and _opposed(scene, attacker)
        return Offer(label, tuple(controls), barred=rule, group="Fight", primary=primary)

    def shots_left(self, scene: Scene[Book], attacker: Person) -> tuple[str, ...]:
        if shots := this_turn(scene, attacker).shots:
            return shots[1:]
        weapon = self.arm(scene.rules, attacker)
        return (self.second,) if self.second else (weapon.name,) * (int(weapon.rof) - 1)

    def strike(self, scene: Scene[Book], attacker: Person) -> Strike:
        book, strike = scene.rules, super().strike(scene, attacker)
        hand = 1 if self.second else 0
        if this_turn(scene, attacker).second_hand:
            hand = 2
        penalty = Term("two weapons", hand * situation.step_of(book, "Wielding two weapons"))
        harm = kit.harm_of(book, attacker, self.arm(book, attacker), self.stun)
        return replace(strike, terms=(*strike.terms, *counting(penalty)), harm=harm)

    def play(self, play: Play[Book], attacker: Person) -> None:
        weapon = self.arm(play.rules, attacker)
        super().play(play, attacker)
        attacker = record(play, attacker, second_hand=bool(self.second))
        if weapon.expended:
            play.put(attacker.with_gear(weapon.name, -1))
        if weapon.rof < 1:
            adopt(play, attacker, slow_shot_in=phase(play))


def _has_spare(attacker: Person, name: str, in_hand: Asset) -> bool:
    """Whether they carry one of these besides the weapon in hand."""
    return attacker.gear.get(name, 0) > (1 if name == in_hand.name else 0)


def _opposed(scene: Scene[Book], attacker: Person) -> bool:
    foes = (it for it in scene.all(Figure) if it.side != attacker.side and it.shape != "scenery")
    return not all(it.down for it in foes)


def _weapon_option(scene: Scene[Book], attacker: Person, weapon: Asset) -> Option:
    hold, fired_in = hold_on(scene, attacker), attacker.stance.slow_shot_in
    rule = ""
    if weapon.minimum > kit.strength(scene.rules, attacker):
        rule = f"The {weapon.name} needs a Physical of {weapon.minimum}."
    elif hold and hold.weapon == weapon.name:
        rule = f"Someone has hold of the {weapon.name}. Escape first."
    elif weapon.rof < 1 and fired_in and phase(scene) <= fired_in + 1:
        rule = f"The {weapon.name} fires only every other Phase."
    note = kit.harm_of(scene.rules, attacker, weapon).described
    return Option(weapon.name, weapon.name, note, barred=rule)


class Grab(_Onslaught, frozen=True):
    at_weapon: bool = False

    def arm(self, book: Book, attacker: Person) -> Asset:
        return kit.UNARMED

    def targets(self, scene: Scene[Book], attacker: Person) -> list[Figure]:
        return others(scene, attacker)

    def offer(self, scene: Scene[Book], attacker: Person) -> Offer | None:
        if attacker.aboard or not self.targets(scene, attacker):
            return None
        what = Toggle("at_weapon", "Grab their weapon", hint="Take it from them on a later turn.")
        rule = barred(scene, attacker)
        controls = (*self.aiming(scene, attacker, rule), what)
        return Offer("Grab", controls, barred=rule, group="Fight")

    def strike(self, scene: Scene[Book], attacker: Person) -> Strike:
        strike = super().strike(scene, attacker)
        grab = "weapon" if self.at_weapon else "body"
        return replace(strike, terms=(*strike.terms, _GRAB), grab=grab)


class Throw(_Onslaught, frozen=True):
    """Throwing something that is not a weapon. What it would do is the GM's call (LS-60)."""

    dc: int = 1
    clumsy: bool = True

    def arm(self, book: Book, attacker: Person) -> Asset:
        return Asset(name="thrown object", dc=self.dc, skill="Thrown Weapons", thrown=True)

    def offer(self, scene: Scene[Book], attacker: Person) -> Offer | None:
        if attacker.aboard or not self.targets(scene, attacker):
            return None
        rule = barred(scene, attacker)
        controls = (
            Number("dc", "Its DC", 1, 20, hint="Ask the GM."),
            Toggle("clumsy", "Not made for throwing"),
            *self.aiming(scene, attacker, rule),
        )
        return Offer("Throw something", controls, barred=rule, group="Fight")

    def strike(self, scene: Scene[Book], attacker: Person) -> Strike:
        strike = super().strike(scene, attacker)
        return replace(strike, terms=(*strike.terms, _CLUMSY)) if self.clumsy else strike


ATTACKS = Part(actions=(Attack, Grab, Throw))
