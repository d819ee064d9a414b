"""What an attacker is shown before rolling."""

from msgspec.structs import replace

from holotable.dice import chances
from holotable.engine.characters import Character
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed import kit
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.defence import (
    TEN,
    block_terms,
    guard,
    guard_terms,
    may_abort,
)
from holotable.games.lightspeed.combat.strikes import Strike, shot_of, target_terms
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.rolling import concealed_preview, harm_bar
from holotable.games.lightspeed.rules.attacks import Shot, attack, to_hit
from holotable.games.lightspeed.rules.damage import Layers
from holotable.games.lightspeed.rules.tasks import task
from holotable.games.lightspeed.rules.terms import spelled, total
from holotable.games.lightspeed.scenery import Scenery


def attack_preview(scene: Scene[Book], strike: Strike) -> Preview:
    """Exact odds where the scene holds the target's numbers, and the roll's own spread if not."""
    notes = [f"{spelled(strike.terms)}, plus 3d6."]
    if not strike.grab:
        notes.append(f"{strike.harm.described} damage.")
    bars = [
        Bar.either(
            chances(task, total(gate.terms), gate.dv).chance(lambda roll: roll.succeeds),
            label=f"First, against DV {gate.dv}",
        )
        for gate in strike.gates
    ]
    if strike.target and not scene.get(Character, strike.target):
        return concealed_preview(strike.terms, notes, bars)
    dv, shot = _foreseen(scene, strike)
    hits = chances(to_hit, shot).chance(lambda roll: roll.succeeds)
    bars.append(Bar.either(hits, "Hit", "Miss", "To hit"))
    if not strike.grab and (result := _result(scene, strike, shot)):
        bars.append(result)
    return Preview(tuple(bars), (*notes, f"Their DV: {dv}."))


def _foreseen(scene: Scene[Book], strike: Strike) -> tuple[str, Shot]:
    """The DV in words, and the shot, once a standing order to Dodge or Block is carried out."""
    shot, person = shot_of(scene, strike), scene.get(Person, strike.target)
    aborts = person and not strike.surprise and may_abort(scene, person)
    if not (person and aborts and person.reflex in ("dodge", "block")):
        return spelled(target_terms(scene, strike)), shot
    blocks = person.reflex == "block"
    block = total(block_terms(scene.rules, person)) if blocks else None
    braced = replace(person, turn=replace(person.turn, dodging=not blocks, block=block))
    terms = guard_terms(scene, braced, strike.attacker, sized=strike.sized)
    if not blocks:
        return spelled(terms), shot._replace(guard=guard(terms))
    # A Block yet to be rolled has the same odds as a rolled defence.
    rolled = shot._replace(guard=guard((*terms, TEN)), rolled_defence=True)
    return f"{spelled(terms)}, plus 3d6", rolled


def _result(scene: Scene[Book], strike: Strike, shot: Shot) -> Bar | None:
    cover = scene.get(Scenery, strike.cover)
    if thing := scene.get(Scenery, strike.target):
        # To the dice, an object is armor that no margin skips, in front of something unstunnable.
        layers, left = Layers(armor=thing.kd, unstoppable=True), thing.sdp
        shot = shot._replace(harm=shot.harm._replace(area=True, piercing=False))
    elif (person := scene.get(Person, strike.target)) and (cover or not strike.cover):
        layers = kit.layers_of(scene.rules, person)._replace(cover=cover.cover if cover else None)
        left = person.health.hits
    else:
        return None
    if left <= 0:
        return None
    losses = chances(attack, shot, layers, left).map(lambda result: result[0])
    return harm_bar(losses, left, ("Hurt", "Down"), "Result")
