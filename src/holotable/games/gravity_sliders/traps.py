"""Traps: laid in secret, spotted with Action and disarmed with Smarts (GS-32)."""

from holotable.engine.actions import Action, Offer
from holotable.engine.content import look_up
from holotable.engine.controls import Choice, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.traps import RemoveTrap, Snare
from holotable.engine.pieces import EVERYONE, GM_ONLY, Piece, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.previews import Preview
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.efforts import Effort, Task
from holotable.games.gravity_sliders.firefight import finish_turn, no_major
from holotable.games.gravity_sliders.harm import DEFENCE, Harm, land, threaten
from holotable.games.gravity_sliders.manual import Manual, Trap
from holotable.games.gravity_sliders.rolling import AnswerCall, Call
from holotable.games.gravity_sliders.rules import LADDER
from holotable.games.gravity_sliders.sliders import Slider


class LaidTrap(Snare, frozen=True, kw_only=True):
    trap: Trap

    @property
    def title(self) -> str:
        return self.trap.name

    @property
    def harm(self) -> Harm:
        return Harm(self.trap.name, self.trap.damage, "mine")

    def spot(self, play: Play[Manual]) -> None:
        self.uncover(play, f"Look out: {self.title}!")


class Search(Call, frozen=True, kw_only=True):
    """A roll to spot a trap, which to a player looks like any other call."""

    trap: str

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        if seat.is_gm:
            return self
        plain = Call(**{field: getattr(self, field) for field in Call.__struct_fields__})
        return plain.seen_by(seat, table)

    def settle(self, play: Play[Manual], *, passed: bool) -> None:
        trap = play.need(LaidTrap, self.trap)
        if passed and not trap.spotted:
            trap.spot(play)
        elif not passed:
            play.tell(f"The {trap.title} goes unseen. Set it off if they walk on.", to=GM_ONLY)


class LayTrap(Action[Seat], frozen=True):
    trap: str = ""

    gm_only = True

    def offer(self, scene: Scene[Manual], seat: Seat) -> Offer | None:
        traps = Choice("trap", "Trap", options(scene.rules.traps))
        offer = Offer("Lay a trap", (traps,), "The players are told nothing.", group="GM")
        return offer if traps.options else None

    def play(self, play: Play[Manual], seat: Seat) -> None:
        laid = play.put(LaidTrap(trap=look_up(play.rules.traps, self.trap)))
        play.tell(f"Laid in secret: {laid.title}.", to=GM_ONLY)


def _standing(scene: Scene[Manual]) -> list[Slider]:
    return [each for each in scene.all(Slider) if not each.down and not each.hidden]


class CallToSpot(Action[LaidTrap], frozen=True):
    who: str = ""

    gm_only = True

    def offer(self, scene: Scene[Manual], laid: LaidTrap) -> Offer | None:
        team = options(each for each in _standing(scene) if each.is_player)
        hint = "They are asked to look for threats, and hear of the trap only if they pass."
        offer = Offer("Roll to spot it", (Choice("who", "Who", team),), hint, primary=True)
        return offer if team and not laid.spotted else None

    def preview(self, scene: Scene[Manual], laid: LaidTrap) -> Preview:
        task = Task("action", laid.trap.detect)
        return AnswerCall().weigh(scene, scene.need(Slider, self.who), task)

    def play(self, play: Play[Manual], laid: LaidTrap) -> None:
        who, play.audience = play.need(Slider, self.who), EVERYONE
        Search(
            owner=who.owner,
            prompt=f"{who.name}, roll Action: keep an eye out ({LADDER[laid.trap.detect]})",
            who=who.id,
            task=Task("action", laid.trap.detect),
            deed="rolls Action: keep an eye out",
            trap=laid.id,
        ).ask(play)


class ShowTrap(Action[LaidTrap], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Manual], laid: LaidTrap) -> Offer | None:
        return None if laid.spotted else Offer("Show the players")

    def play(self, play: Play[Manual], laid: LaidTrap) -> None:
        laid.spot(play)


class SpringTrap(Action[LaidTrap], frozen=True):
    victim: str = ""
    defence: bool = False

    gm_only = True

    def offer(self, scene: Scene[Manual], laid: LaidTrap) -> Offer | None:
        victims = Choice("victim", "Who walks into it", options(_standing(scene)))
        controls = (victims, Toggle("defence", "Allow a defence roll"))
        return Offer("Set it off", controls) if victims.options else None

    def play(self, play: Play[Manual], laid: LaidTrap) -> None:
        victim = play.need(Slider, self.victim)
        laid.go_off(play)
        if self.defence:
            threaten(play, laid.harm, victim, Task("action", "normal", verdicts=DEFENCE))
        else:
            land(play, laid.harm, victim)


class Disarm(Effort[Slider], frozen=True):
    trap: str = ""

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        spotted = [each for each in scene.all(LaidTrap) if each.spotted]
        if not spotted or not who.is_player:
            return None
        task = _disarming(scene.get(LaidTrap, self.trap) or spotted[0])
        controls = (Choice("trap", "Trap", options(spotted)), *self.easing(scene, who, task))
        return Offer("Disarm", controls, barred=no_major(scene, who), primary=True)

    def preview(self, scene: Scene[Manual], who: Slider) -> Preview:
        laid = scene.need(LaidTrap, self.trap)
        damage = laid.harm.through(who.armour("mine"))
        return self.weigh(scene, who, _disarming(laid), f"Fail, and you take {damage} damage")

    def play(self, play: Play[Manual], who: Slider) -> None:
        laid = play.need(LaidTrap, self.trap)
        if self.attempt(play, who, _disarming(laid), f"works on the {laid.title}"):
            play.remove(laid)
        else:
            laid.go_off(play)
            land(play, laid.harm, who)
        finish_turn(play, who)


def _disarming(laid: LaidTrap) -> Task:
    return Task("smarts", laid.trap.disarm, verdicts=("Failure", "Disarmed"))


def trap_sheet(scene: Scene[Manual], laid: LaidTrap) -> Sheet:
    rows = (
        Row("Damage", laid.trap.damage),
        Row("Spot with Action", LADDER[laid.trap.detect]),
        Row("Disarm with Smarts", LADDER[laid.trap.disarm]),
    )
    return Sheet(laid.title, "Spotted" if laid.spotted else "Secret", (Section("", rows),))


TRAPS = Part(
    pieces=(LaidTrap, Search),
    actions=(LayTrap, CallToSpot, ShowTrap, SpringTrap, RemoveTrap, Disarm),
    sheets={LaidTrap: trap_sheet},
)
