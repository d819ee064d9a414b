"""Sealed secrets: settled now, and shown to nobody, the GM included, until they are opened."""

from holotable.engine.actions import Action, Offer
from holotable.engine.content import Rules, look_up
from holotable.engine.controls import LONGEST_TEXT, Choice, Control, Option, Text, options
from holotable.engine.pieces import EVERYONE, GM_ONLY, Audience, Piece, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Prose, Section, Sheet
from holotable.engine.state import Scene
from holotable.lab.solo.lore import CREDIT, draw, lore
from holotable.lab.solo.oracle import EVEN, consult, likelihood_choice

_ORACLE = Option("oracle", "A yes or no", "The oracle answers now, and you find out later.")
_WRITTEN = Option("written", "My own words", "To keep from the others at a table with no GM.")


class Envelope(Piece, frozen=True, kw_only=True):
    """The outside of a secret."""

    about: str
    shared: bool

    @property
    def title(self) -> str:
        return self.about

    @property
    def known_to(self) -> Audience:
        return EVERYONE if self.shared else GM_ONLY


class Secret(Envelope, frozen=True, kw_only=True):
    text: str

    def seen_by(self, seat: Seat, table: Pieces) -> Piece | None:
        envelope = Envelope(id=self.id, about=self.about, shared=self.shared)
        return envelope if seat.among(self.known_to) else None


class Seal(Action[Seat], frozen=True):
    about: str = ""
    source: str = ""
    likelihood: str = EVEN
    text: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        examples = ("What does our patron want?", "Is the envoy lying?")
        controls: list[Control] = [
            Text("about", "What is it about?", required=True, examples=examples),
            Choice("source", "Fill it with", (*options(lore().secrets), _ORACLE, _WRITTEN)),
        ]
        if self.source == _ORACLE.value:
            controls.append(likelihood_choice())
        if self.source == _WRITTEN.value:
            controls.append(Text("text", "The secret", LONGEST_TEXT, required=True, lines=True))
        hint = f"Nobody sees it until it is opened. Secrets are {CREDIT}."
        return Offer("Seal a secret", controls, hint, group="GM")

    def play(self, play: Play[Rules], seat: Seat) -> None:
        if self.source == _WRITTEN.value:
            text = self.text
        elif self.source == _ORACLE.value:
            text = consult(play.table_dice, self.likelihood).answer
        else:
            text = draw(play.table_dice, look_up(lore().secrets, self.source))
        secret = play.put(Secret(about=self.about, shared=play.setup.solo, text=text))
        play.tell(f"Sealed: {self.about}", about=[secret])


class Unseal(Action[Envelope], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], envelope: Envelope) -> Offer:
        return Offer("Break the seal")

    def play(self, play: Play[Rules], envelope: Envelope) -> None:
        secret = play.need(Secret, envelope.id)
        play.remove(secret)
        play.tell(f"The seal is broken: {secret.about}", style="step")
        play.tell(secret.text, tone="special")


def envelope_sheet(scene: Scene[Rules], envelope: Envelope) -> Sheet:
    note = Prose("The answer is already settled. Open it when the story finds it out.")
    return Sheet(envelope.about, "Sealed secret", (Section("", (note,)),))
