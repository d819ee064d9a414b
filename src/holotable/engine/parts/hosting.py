"""The GM has the last word: on any number, any pending decision, the options and the seats."""

from msgspec.structs import asdict

from holotable.engine.actions import Action, Offer
from holotable.engine.content import Rules
from holotable.engine.controls import LONGEST_NAME, Choice, Number, Text, options
from holotable.engine.decisions import Decision
from holotable.engine.game import Part
from holotable.engine.options import option_controls, option_text
from holotable.engine.pieces import GM, Piece, Seat, Setup
from holotable.engine.play import Play
from holotable.engine.state import Scene

_BIGGEST_NUMBER = 999_999_999


class Override(Action[Piece], frozen=True):
    number: str = ""
    value: int = 0
    reason: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], piece: Piece) -> Offer | None:
        if not (numbers := piece.numbers()):
            return None
        now = numbers.get(self.number)
        controls = (
            Choice("number", "Number", options(numbers)),
            Number("value", "Set it to", -_BIGGEST_NUMBER, _BIGGEST_NUMBER, default=now),
            Text("reason", "Why"),
        )
        return Offer("Override a number", controls, group="GM")

    def play(self, play: Play[Rules], piece: Piece) -> None:
        changed = play.put(piece.with_number(self.number, self.value))
        before, after = piece.numbers()[self.number], changed.numbers().get(self.number, self.value)
        play.tell(
            f"{play.seat.name} overrides {piece.title}’s {self.number}: {before} → {after}"
            + (f" ({self.reason})" if self.reason else ""),
            numbers_of=[piece],
        )


class Skip(Action[Decision], frozen=True):
    """So that an absent player never stalls the game."""

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Rules], decision: Decision) -> Offer:
        return Offer("Skip", group="GM")

    def play(self, play: Play[Rules], decision: Decision) -> None:
        play.tell(f"{play.seat.name} moves things along.", style="step")
        decision.skip(play)


class SetOptions(Action[Seat], frozen=True):
    name: str = ""
    extras: dict[str, bool | int | str] = {}

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        name = Text("name", "Table name", LONGEST_NAME, required=True, default=scene.setup.name)
        return Offer("Table options", (name, *option_controls(scene.rules.options)), group="Table")

    def play(self, play: Play[Rules], seat: Seat) -> None:
        now = asdict(play.rules.options)
        changed = {name: value for name, value in self.extras.items() if value != now[name]}
        setup = play.change(play.setup, name=self.name, options=play.setup.options | changed)
        play.tell(f"The table is “{setup.name}”.", style="step")
        for control in option_controls(play.rules.options):
            if control.name in changed:
                play.tell(f"{control.label}: now {option_text(changed[control.name])}.")


class RemoveSeat(Action[Seat], frozen=True):
    seat: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer | None:
        others = options(each for each in scene.all(Seat) if each.id not in (seat.id, GM.id))
        hint = "They lose access at once. Their characters stay, as NPCs."
        offer = Offer("Remove a seat", (Choice("seat", "Who", others),), hint, group="Table")
        return offer if others else None

    def play(self, play: Play[Rules], seat: Seat) -> None:
        leaver = play.need(Seat, self.seat)
        play.remove(leaver)
        play.tell(f"{leaver.name} has left the table.", style="step")


HOSTING = Part(pieces=(Setup, Seat), actions=(Override, Skip, SetOptions, RemoveSeat))
