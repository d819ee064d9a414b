"""What an NPC should do on its turn, by the same choices that forecasts make."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from holotable.engine.actions import Action, Offer, perform
from holotable.engine.characters import Character
from holotable.engine.combat import Tactic
from holotable.engine.content import Rules
from holotable.engine.decisions import Decision, Waiting
from holotable.engine.game import Part
from holotable.engine.parts.turns import EndTurn, Fight
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.lab.lineups import AnyCombat, Entrant, Lineup, combats, find_lineup
from holotable.lab.tactics import Tactician

# NPCs who cannot hurt one another would otherwise fight on for ever.
_MOST_TURNS_AT_ONCE = 60
_MOST_STEPS_IN_A_TURN = 20
_MOST_TACTICIANS = 64
_MOST_FORMS = 10_000

_NOTHING_BETTER = "Nothing it has can do damage this turn, so this is the best on offer."

_lineups: WeakKeyDictionary[Scene[Any], Lineup | None] = WeakKeyDictionary()
_tacticians: dict[tuple[AnyCombat, int], Tactician] = {}


class Suggestion(NamedTuple):
    tactic: Tactic
    target: Character
    reason: str
    aimed: bool = True

    @property
    def label(self) -> str:
        return f"{self.tactic.name} → {self.target.name}" if self.aimed else self.tactic.name


def suggest(lineup: Lineup, actor: Entrant) -> Suggestion | None:
    tactician = _tactician(lineup)
    foes = [lineup.entrants[foe] for foe in lineup.foes_of(actor)]
    # Going for a hidden foe would give it away.
    foes = [each for each in foes if not each.character.hidden]
    number, own = tactician.number, tactician.number(actor.form)
    target = tactician.aim(own, ((each, each.health, number(each.form)) for each in foes))
    if target is None or (pick := tactician.pick(own, number(target.form))) is None:
        return None
    if purpose := lineup.combat.purpose(pick.tactic):
        return Suggestion(pick.tactic, target.character, purpose, aimed=False)
    outcomes = tactician.turn(pick.tactic, own, number(target.form), target.health)
    damages = [(damage, share) for (damage, *_), share in outcomes.items() if damage]
    if not damages:
        return Suggestion(pick.tactic, target.character, _NOTHING_BETTER)
    amounts, hurts = {damage for damage, _ in damages}, sum(share for _, share in damages)
    if len(amounts) == 1:
        reason = f"{_percent(hurts)} to hurt, for {amounts.pop()} damage."
    else:
        mean = sum(damage * share for damage, share in damages)
        reason = f"{_percent(hurts)} to hurt, for {mean:.1f} damage on average."
    if fells := sum(share for damage, share in damages if damage >= target.health):
        reason += f" {_percent(fells)} to bring {target.character.name} down now."
    if len(foes) > 1:
        reason += " No other foe would fall sooner."
    return Suggestion(pick.tactic, target.character, reason)


def _percent(share: float) -> str:
    if share < 0.005:
        return "Under 1%"
    return "Over 99%" if 0.995 <= share < 1 - 1e-12 else f"{share:.0%}"


def _lineup(scene: Scene[Any]) -> Lineup | None:
    """Found once for all the offers in a scene. A play is no scene to keep, as it changes."""
    if isinstance(scene, Play):
        return find_lineup(scene)
    if scene not in _lineups:
        _lineups[scene] = find_lineup(scene)
    return _lineups[scene]


def _tactician(lineup: Lineup) -> Tactician:
    """Kept from turn to turn. It holds its rules, so their id cannot pass to others meanwhile."""
    key = lineup.combat, id(lineup.rules)
    if key not in _tacticians or len(_tacticians[key].forms) > _MOST_FORMS:
        if len(_tacticians) >= _MOST_TACTICIANS:
            _tacticians.clear()
        _tacticians[key] = Tactician(lineup.combat, lineup.rules)
    return _tacticians[key]


def whose_turn(scene: Scene[Any]) -> list[Character]:
    """Those who could act now: nobody while a decision holds the turn."""
    if any(each.holds_turn for each in scene.all(Waiting)):
        return []
    up = dict.fromkeys(who for combat in combats(scene.game) for who in combat.up(scene))
    return [scene.need(Character, who) for who in up]


def suggestion_for(scene: Scene[Any], who: Character) -> tuple[Lineup, Suggestion] | None:
    if (lineup := _lineup(scene)) is None:
        return None
    actor = next((each for each in lineup.entrants if each.character.id == who.id), None)
    suggestion = suggest(lineup, actor) if actor else None
    return (lineup, suggestion) if suggestion else None


def take_turn(play: Play[Any], who: Character) -> None:
    """Play out a turn as suggested, stopping early only for a player's decision."""
    began = _round(play)
    for _ in range(_MOST_STEPS_IN_A_TURN):
        actor = next((each for each in whose_turn(play) if each.id == who.id), None)
        if actor is None or _round(play) != began:
            return
        if found := suggestion_for(play, actor):
            lineup, (tactic, target, *_) = found
            perform(play, *lineup.combat.step(play, tactic, actor, target))
            while decision := _npc_decision(play):
                answer(play, lineup.combat, decision)
        else:
            perform(play, EndTurn(), actor)


def answer(play: Play[Any], combat: AnyCombat, decision: Decision) -> None:
    """Settle a decision in the way that forecasts assume."""
    if (action := combat.answer(play, decision)) is not None:
        perform(play, action, decision)
    else:
        decision.close(play)
        decision.skip(play)
        play.game.keep_up(play)


def _round(scene: Scene[Any]) -> int | None:
    return fight.round if (fight := scene.one(Fight)) else None


def _npc_decision(scene: Scene[Any]) -> Decision | None:
    return next((each for each in scene.all(Decision) if each.holds_turn and not each.owner), None)


def _is_up(scene: Scene[Any], npc: Character) -> bool:
    return not npc.owner and npc in whose_turn(scene)


class TakeSuggestion(Action[Character], frozen=True):
    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Rules], npc: Character) -> Offer | None:
        if not (found := _is_up(scene, npc) and suggestion_for(scene, npc)):
            return None
        _, suggestion = found
        return Offer(f"Suggested: {suggestion.label}", hint=suggestion.reason, primary=True)

    def play(self, play: Play[Rules], npc: Character) -> None:
        take_turn(play, npc)


class RunNpcTurns(Action[Character], frozen=True):
    """Take each suggestion, from this NPC's on, until a player has something to decide."""

    gm_only = True

    def offer(self, scene: Scene[Rules], npc: Character) -> Offer | None:
        fighting = _is_up(scene, npc) and _lineup(scene)
        return Offer("Run all NPCs", primary=True) if fighting else None

    def play(self, play: Play[Rules], npc: Character) -> None:
        for _ in range(_MOST_TURNS_AT_ONCE):
            take_turn(play, npc)
            waiting = [each for each in whose_turn(play) if not each.owner]
            if not waiting or _lineup(play) is None:
                return
            npc = waiting[0]


SUGGESTIONS = Part(actions=(TakeSuggestion, RunNpcTurns))
