"""Putting a hit on a craft, and tracing it through shields, armor and location."""

from collections.abc import Sequence
from math import ceil

from holotable.dice import Dice
from holotable.engine.characters import Character
from holotable.engine.log import Die
from holotable.engine.play import Play
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.damage import Aftermath, strike
from holotable.games.lightspeed.craft.gunnery import Hits, Soak, holds
from holotable.games.lightspeed.craft.listings import Craft, HitLocation
from holotable.games.lightspeed.craft.vessels import Vessel, note_flight, note_moment
from holotable.games.lightspeed.rules.damage import KILL, Harm

_FACTORS = {0.5: " × ½", 1: ""}


def batter(
    play: Play[Book],
    attacker: Character,
    target: Vessel,
    harm: Harm,
    hits: Hits,
    table: Sequence[HitLocation],
    dice: Dice,
) -> Aftermath:
    result = strike(dice, harm, hits, target.hulk, target.flight.shields_up, table, play.table_dice)
    faces, each = play.thrown(), ceil(harm.dc)
    after = play.change(target, damage=result.damage)
    if hits.clean:
        margin = "A margin of 10 or more: shields are drained and armor is ignored."
        play.tell(margin, style="step", numbers_of=[attacker, target])
    for number, soak in enumerate(result.soaks):
        label = f"Hit {number + 1}" if hits.number > 1 else "Hit"
        play.tell(
            f"{label}: {_working(target.craft, soak, hits, harm)}.",
            style="step",
            dice=faces[number * each : (number + 1) * each],
            numbers_of=[target],
            otherwise=f"{label}: {_as_seen(soak, harm)}.",
        )
    if harm.stunning and any(soak.points > soak.absorbed for soak in result.soaks):
        play.tell("Stun does a hull no harm. The GM says if it reaches the crew.", style="step")
    if result.location:
        _tell_of_location(play, after, result.location, result, faces[hits.number * each :])
    if after.down:
        fate = " The GM says who gets out." if any(it.is_person for it in after.crew) else ""
        play.tell(f"{after.name} is destroyed!{fate}", tone="special", about=[after])
    return result


def _working(craft: Craft, soak: Soak, hits: Hits, harm: Harm) -> str:
    rating = str if harm.dc else craft.rating
    steps = [rating(soak.points)]
    if soak.absorbed:
        state = f"fall to {craft.rating(soak.after.shields)}" if hits.drains else "hold"
        steps.append(f"shields absorb {rating(soak.absorbed)} and {state}")
    else:
        steps.append("no shields")
    if soak.points > soak.absorbed and not harm.stunning:
        steps.append("armor ignored" if hits.clean else f"armor stops {rating(soak.stopped)}")
        steps.append(f"{rating(soak.through)} through" if soak.through else "nothing through")
    return " → ".join(steps)


def _as_seen(soak: Soak, harm: Harm) -> str:
    if soak.points == soak.absorbed:
        return "the shields absorb it"
    shields = "it overloads the shields" if soak.absorbed else "no shields"
    if harm.stunning:
        return shields
    return f"{shields} → {'through the armor' if soak.through else 'the armor stops it'}"


def _tell_of_location(
    play: Play[Book], vessel: Vessel, location: HitLocation, result: Aftermath, faces: Sequence[Die]
) -> None:
    craft, part = vessel.craft, location.name_on(vessel.craft)
    through = craft.rating(sum(soak.through for soak in result.soaks))
    factor = _FACTORS.get(location.multiplier, f" × {location.multiplier:g}")
    loss = f"{through}{factor} = {craft.rating(result.loss)}" if factor else through
    left = f"Hull {craft.rating(vessel.hulk.hull)}, armor {craft.rating(vessel.hulk.armor)} left."
    play.tell(
        f"Location: {part}, for {loss}. {left} {result.effect}".rstrip(),
        dice=faces,
        numbers_of=[vessel],
        otherwise=f"Location: {part}. {result.effect}".rstrip(),
    )
    if vessel.down:
        return
    if location.prompted:
        play.tell(location.note, style="step", about=[vessel])
    if vessel.hulk.wrecked(location) or location.essential:
        state = "is wrecked" if vessel.hulk.wrecked(location) else "is essential"
        news = f"{part}: this part {state}. The GM says whether that cripples {vessel.name}."
        play.tell(news, style="step", numbers_of=[vessel])


def seize(play: Play[Book], holder: Character, target: Vessel, strength: int, dice: Dice) -> None:
    """Roll a tractor beam's hold, whether it is new or being kept up."""
    held = holds(dice, strength, target.hulk.hull)
    deed = f"{holder.name} pulls at {target.name} with a tractor beam"
    play.tell(
        f"{deed}: {strength} + 3d6 against hull {target.hulk.hull // KILL} + 3d6.",
        dice=play.thrown(),
        verdict="Held" if held else "Free",
        tone="good" if held else "bad",
        numbers_of=[holder, target],
        otherwise=f"{deed}.",
    )
    if isinstance(holder, Vessel):
        note_moment(play, holder, tugged=True)
    if held or target.flight.held_by == holder.id:
        note_flight(play, target, held_by=holder.id if held else "")
