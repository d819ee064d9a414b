"""A fight's Phases: initiative, turns lost to aborts, and what ticks as each Phase ends."""

from collections.abc import Iterable

from holotable.dice import Dice, chances
from holotable.engine.actions import Action, Offer
from holotable.engine.characters import Character, Figure
from holotable.engine.controls import Picks, options
from holotable.engine.game import Part
from holotable.engine.parts.clock import now, tick
from holotable.engine.parts.targets import fight_offer
from holotable.engine.parts.turns import EndFight, Fight, Place, advance, end_turn
from holotable.engine.pieces import EVERYONE, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.combat.turns import Combatant, adopt, record
from holotable.games.lightspeed.hazards import endure
from holotable.games.lightspeed.people import Glimpse, Person, Stance, Turn
from holotable.games.lightspeed.rules.tasks import initiative
from holotable.games.lightspeed.wounds import PHASE


class Firefight(Fight, frozen=True, kw_only=True):
    round_name = "Phase"

    def can_act(self, fighter: Figure) -> bool:
        """Those who are still tied act at the same moment, even if one then falls (LS-43)."""
        if fighter.shape == "crew":
            return False
        if not fighter.down:
            return True
        if fighter.id not in self.begun or fighter.id in self.done:
            return False
        ranks = {place.who: place.rank for place in self.places}
        return sum(ranks[who] == ranks[fighter.id] for who in self.begun) > 1

    def admit(self, play: Play[Book], fighter: Character) -> None:
        roll_initiative(play, fighter, play.table_dice)

    def turn_begins(self, play: Play[Book], fighter: Character) -> None:
        if isinstance(fighter, Person) and fighter.stance.owes_turn:
            # A Block or Dodge outlasts the turn that paid for it (LS-46).
            kept = Turn(self.round, dodging=fighter.turn.dodging, block=fighter.turn.block)
            end_turn(play, play.change(adopt(play, fighter, owes_turn=False), turn=kept))
            play.tell(f"{fighter.name} loses this turn to the abort.", style="step")
        elif isinstance(fighter, Person):
            record(play, play.change(fighter, turn_before=fighter.turn))

    def round_ends(self, play: Play[Book]) -> None:
        tick(play, PHASE)
        endure(play, now(play) - PHASE, now(play))
        for person in play.all(Person):
            if (score := person.stance.next_initiative) is not None:
                _place(play, adopt(play, person, next_initiative=None), score, person.combat)


def roll_initiative(play: Play[Book], fighter: Character, dice: Dice | None = None) -> None:
    combat = _combat(play, fighter)
    _place(play, fighter, _score(play, fighter, combat, dice or play.dice), combat)


def start_fight(play: Play[Book], fighters: Iterable[Character]) -> None:
    """Open a fight if there is none, and roll initiative for those who are not yet in it."""
    fighters = list(fighters)
    if (fight := play.one(Fight)) is None:
        fight = play.put(Firefight())
        play.tell("A fight begins: Phase 1", style="heading")
        named = {fighter.id for fighter in fighters}
        for person in play.all(Person):
            stance = Stance(bystander=person.id not in named, weapon=person.stance.weapon)
            play.change(person, turn=Turn(), stance=stance)
    for fighter in fighters:
        if not fight.includes(fighter):
            roll_initiative(play, fighter)


def enlist_newcomers(play: Play[Book]) -> None:
    if fight := play.one(Fight):
        placed = {place.who for place in fight.places}
        for person in play.all(Person):
            if not (person.id in placed or person.stance.bystander or person.aboard):
                fight.admit(play, person)


def _combat(play: Play[Book], fighter: Character) -> int:
    if isinstance(fighter, Combatant):
        return fighter.initiative_combat(play)
    return play.need(Person, fighter.id).combat


def _score(play: Play[Book], fighter: Character, combat: int, dice: Dice) -> int:
    score = initiative(dice, combat)
    play.tell(
        f"{fighter.name}’s initiative: Dice {score - combat} + Combat {combat} = {score}.",
        style="step",
        dice=play.thrown(),
        numbers_of=[fighter],
    )
    return score


def _place(play: Play[Book], fighter: Character, score: int, combat: int) -> None:
    fight = play.need(Fight, "fight")
    play.put(fight.placing([Place(fighter.id, (score, combat), str(score))]))


class StartFight(Action[Seat], frozen=True):
    """Also brings into a fight those who were left out of it."""

    fighters: tuple[str, ...] = ()

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        fight = scene.one(Fight)
        ready = [
            each
            for each in scene.all(Character)
            if (each.shape == "person" or (isinstance(each, Combatant) and each.ready))
            and not each.down
            and not (fight and fight.includes(each))
        ]
        if not ready:
            return None
        who = Picks("fighters", "Who", options(ready), least=1, default=[it.id for it in ready])
        if fight:
            return Offer("Bring into the fight", (who,), group="Fight")
        return fight_offer(ready, (who,), group="Fight")

    def play(self, play: Play[Book], seat: Seat) -> None:
        start_fight(play, [play.need(Character, who) for who in self.fighters])


class RerollInitiative(Action[Person], frozen=True):
    """Open from a Block or Dodge until someone acts in the next Phase (LS-44)."""

    rolls = True

    def offer(self, scene: Scene[Book], person: Person) -> Offer | None:
        fight, defended_in = scene.one(Fight), person.stance.defended_in
        if not fight or not defended_in or person.down:
            return None
        in_sight = (it for it in scene.all(Figure) if it.known_to is EVERYONE)
        under_way = any(
            isinstance(it, Person | Glimpse) and it.active_in == fight.round for it in in_sight
        )
        if fight.round != defended_in and (under_way or fight.round > defended_in + 1):
            return None
        hint = "For the Phase after your Block or Dodge. The new score stands, even if it is lower."
        return Offer("Re-roll initiative", hint=hint, group="Fight")

    def preview(self, scene: Scene[Book], person: Person) -> Preview:
        return Preview((Bar.of_totals(chances(initiative, person.combat), "New score"),))

    def play(self, play: Play[Book], person: Person) -> None:
        if person.stance.defended_in == play.need(Fight, "fight").round:
            adopt(play, person, next_initiative=_score(play, person, person.combat, play.dice))
        else:
            _wind_back(play)
            roll_initiative(play, person)
        adopt(play, person, defended_in=0)


def _wind_back(play: Play[Book]) -> None:
    """Whoever had come up may no longer be first, and keeps any defence until they are."""
    fight = play.need(Fight, "fight")
    waiting = [it for it in play.all(Person) if it.id in fight.begun and it.id not in fight.done]
    for person in waiting:
        play.change(person, turn=person.turn_before)
    unbegun = {person.id for person in waiting}
    play.change(fight, begun=tuple(who for who in fight.begun if who not in unbegun))


class StandDown(EndFight, frozen=True, tag="end_fight"):
    def play(self, play: Play[Book], fight: Fight) -> None:
        super().play(play, fight)
        for person in play.all(Person):
            play.change(person, turn=Turn(), stance=Stance())


PHASES = Part(
    pieces=(Firefight,),
    actions=(StartFight, RerollInitiative, StandDown),
    upkeep=(enlist_newcomers, advance),
)
