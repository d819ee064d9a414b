"""Traps: set in secret, then spotted, disarmed or sprung (LP-39)."""

from fractions import Fraction

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer, Subject
from holotable.engine.content import look_up
from holotable.engine.controls import Choice, Picks, Text, Toggle, options
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.parts.traps import RemoveTrap, Snare
from holotable.engine.pieces import Seat
from holotable.engine.play import Play
from holotable.engine.previews import Bar, Preview
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene
from holotable.games.lifepath.book import Book, Hazard
from holotable.games.lifepath.creatures import Creature
from holotable.games.lifepath.fights import cannot_act, spend_action
from holotable.games.lifepath.harm import afflict, hurt
from holotable.games.lifepath.rules import to_beat
from holotable.games.lifepath.tasks import attempt, odds_of


class Trap(Snare, frozen=True, kw_only=True):
    hazard: Hazard
    where: str = ""

    @property
    def title(self) -> str:
        return f"{self.hazard.name} ({self.where})" if self.where else self.hazard.name

    @property
    def needed(self) -> int:
        return to_beat(self.hazard.rating)


class SetTrap(Action[Seat], frozen=True):
    trap: str = ""
    spikes: bool = False
    where: str = ""

    gm_only = True

    def offer(self, scene: Scene[Book], seat: Seat) -> Offer | None:
        if not (hazards := scene.rules.traps):
            return None
        spikable = any(each.spiked_damage for each in hazards if each.name == self.trap)
        controls = (
            Choice("trap", "Trap", options(hazards)),
            *([Toggle("spikes", "With spikes")] if spikable else []),
            Text("where", "Where", 60, hint="Optional. Players learn nothing until it is found."),
        )
        return Offer("Set a trap", controls, unlisted=True)

    def play(self, play: Play[Book], seat: Seat) -> None:
        hazard = look_up(play.rules.traps, self.trap)
        if self.spikes:
            hazard = replace(hazard, damage=hazard.spiked_damage)
        trap = play.put(Trap(hazard=hazard, where=self.where))
        play.tell(f"{trap.title} lies in wait.", about=[trap])


def _never_misses(creature: Creature) -> bool:
    return not creature.down and creature.has(lambda effects: effects.spots_traps)


class SpotTrap(Action[Trap], frozen=True):
    """Rolled behind the screen, so that a failure gives nothing away."""

    who: str = ""

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Book], trap: Trap) -> Offer | None:
        lookers = sorted(
            (each for each in scene.all(Creature) if not each.down and not each.hidden),
            key=lambda each: (not each.owner, not _never_misses(each), -each.stat("perception")),
        )
        if trap.spotted or not lookers:
            return None
        hint = "The players hear of it only if it is spotted."
        return Offer("Roll to spot it", (Choice("who", "Who", options(lookers)),), hint)

    def preview(self, scene: Scene[Book], trap: Trap) -> Preview:
        looker = scene.need(Creature, self.who)
        if _never_misses(looker):
            return Preview((Bar.either(Fraction(1)),), (f"{looker.name} never misses a trap.",))
        return odds_of(looker.roll("perception"), trap.needed)

    def play(self, play: Play[Book], trap: Trap) -> None:
        looker = play.need(Creature, self.who)
        roll, deed = looker.roll("perception"), f"comes near the {trap.title}"
        if _never_misses(looker) or attempt(play, looker, roll, trap.needed, deed):
            trap.uncover(play, f"{looker.name} spots a trap: {trap.title}.")


class Disarm(Action[Creature], frozen=True):
    trap: str = ""

    rolls = True

    def offer(self, scene: Scene[Book], actor: Creature) -> Offer | None:
        tripped = {each.trap for each in scene.all(Tripped)}
        found = [each for each in scene.all(Trap) if each.spotted and each.id not in tripped]
        if not found:
            return None
        return Offer(
            "Disarm a trap",
            (Choice("trap", "Trap", options(found)),),
            hint="A Skill roll to disarm or get round it. Failing sets it off.",
            barred=cannot_act(scene, actor),
            primary=bool(actor.owner),
        )

    def preview(self, scene: Scene[Book], actor: Creature) -> Preview:
        return odds_of(actor.roll("skill"), scene.need(Trap, self.trap).needed)

    def play(self, play: Play[Book], actor: Creature) -> None:
        trap = play.need(Trap, self.trap)
        spend_action(play, actor)
        if attempt(play, actor, actor.roll("skill"), trap.needed, f"works on the {trap.title}"):
            play.remove(trap)
        else:
            prompt = f"{actor.name} has set off the {trap.title}. Who is caught?"
            Tripped(prompt=prompt, trap=trap.id, by=actor.id).ask(play)


class Tripped(Decision, frozen=True, kw_only=True):
    """A trap is going off, and the referee says on whom."""

    trap: str
    by: str

    public = True


class Springing(Action[Subject], frozen=True):
    victims: tuple[str, ...] = ()

    gm_only = True

    def victim_picks(self, scene: Scene[Book], trap: Trap, nearest: str = "") -> Picks:
        living = [each for each in scene.all(Creature) if not each.dead]
        wary = {each.id for each in living if _never_misses(each) and not trap.spotted}
        choices = tuple(
            replace(each, barred=f"{each.label} always spots traps (LP-27).")
            if each.value in wary
            else each
            for each in options(living)
        )
        crew = [each.id for each in living if each.owner and each.id not in wary]
        likely = [each.id for each in living if each.id == nearest]
        caught = dict.fromkeys(likely + crew) if trap.hazard.catches_all else likely or crew[:1]
        return Picks("victims", "Caught", choices, default=list(caught), hint=trap.hazard.note)

    def spring(self, play: Play[Book], trap: Trap) -> None:
        trap.go_off(play)
        for who in self.victims:
            if trap.hazard.damage:
                hurt(play, who, trap.hazard.damage)
            if trap.hazard.status:
                afflict(play, who, trap.hazard.status)


class SpringTrap(Springing[Trap], frozen=True):
    def offer(self, scene: Scene[Book], trap: Trap) -> Offer:
        return Offer("Spring it", (self.victim_picks(scene, trap),))

    def play(self, play: Play[Book], trap: Trap) -> None:
        self.spring(play, trap)


class NameVictims(Springing[Tripped], frozen=True):
    def offer(self, scene: Scene[Book], tripped: Tripped) -> Offer:
        victims = self.victim_picks(scene, scene.need(Trap, tripped.trap), tripped.by)
        return Offer("Spring it", (victims,), primary=True)

    def play(self, play: Play[Book], tripped: Tripped) -> None:
        self.spring(play, play.need(Trap, tripped.trap))


def trap_sheet(scene: Scene[Book], trap: Trap) -> Sheet:
    rows = (
        Row("To spot or disarm", f"{trap.needed} or more", "Perception to spot, Skill to disarm"),
        Row("Damage", trap.hazard.damage, trap.hazard.note),
    )
    state = "A trap, spotted" if trap.spotted else "A trap that the players know nothing of"
    return Sheet(trap.title, state, (Section("", rows),))


def trap_list(scene: Scene[Book]) -> Sheet | None:
    if not scene.seat.is_gm or not scene.rules.traps:
        return None
    rows = (
        Row(each.name, f"to beat {each.rating}", each.note, SetTrap.tap(trap=each.name))
        for each in scene.rules.traps
    )
    return Sheet("Traps", "Tap one to set it", (Section("", tuple(rows)),))


TRAPS = Part(
    pieces=(Trap, Tripped),
    actions=(SetTrap, SpotTrap, Disarm, SpringTrap, NameVictims, RemoveTrap),
    sheets={Trap: trap_sheet},
    panels=(trap_list,),
)
