"""Undo strikes a whole action out; amend takes it again with the same dice."""

from collections.abc import Sequence
from textwrap import shorten

from holotable.dice import Dice, KeptDice, RandomDice, Throw
from holotable.engine import rewind
from holotable.engine.actions import AnyAction, fill_offer, subject_kind
from holotable.engine.commands import Command
from holotable.engine.content import Rules
from holotable.engine.decisions import Decision
from holotable.engine.forms import Values
from holotable.engine.log import Entry, History, Move
from holotable.engine.pieces import Audience, Piece, Refused, Seat, widest
from holotable.engine.play import Play
from holotable.engine.rulings import Ruling, conclude, make_move
from holotable.engine.state import Scene, State


def undo(state: State, history: History, seat: Seat, command: Command) -> Ruling:
    for name in command.values:
        raise Refused(f"Undo takes no “{name:.40}”. To name an entry, give its “revision”.")
    _, entries = rewind.chosen(history, seat, command.revision)
    play = Play(rewind.rewound(state, history, seat, entries), state.rules, seat, RandomDice())
    play.tell(f"{seat.name} takes back {_gist(entries)}", style="step", to=_heard(entries))
    play.game.keep_up(play)
    return conclude(state, play, "undo", undoes=entries)


class Amendment:
    """An action taken back and replayed with its own dice, up to the move being corrected."""

    def __init__(
        self, state: State, history: History, seat: Seat, command: Command, dice: Dice
    ) -> None:
        if not seat.is_gm:
            raise Refused("Only the GM can amend a roll. Ask them to, or undo your own.")
        if command.revision is None:
            raise Refused("Say which entry to amend, with its “revision”.")
        if command.dice is not None:
            raise Refused("An amended roll keeps its dice. To change them, undo it and roll again.")
        named, self._entries = rewind.chosen(history, seat, command.revision)
        self._state, self._command, self._fresh = state, command, dice
        self._past = rewind.rewound(state, history, seat, self._entries)
        self._play = Play(self._past, self._past.rules, seat, dice)
        self._play.tell(f"{seat.name} amends a roll.", style="step", to=_heard(self._entries))
        self._made: list[Move] = []

        moves = [(entry, move) for entry in self._entries for move in entry.moves]
        # The dice may have fallen on a bare answer, such as "take the hit": look back from there.
        index = max(
            (
                index
                for index, (entry, move) in enumerate(moves)
                if entry.revision <= named.revision and move.values
            ),
            default=0,
        )
        self.move, *self._rest = (move for _, move in moves[index:])
        for _, move in moves[:index]:
            self._replay(move, {})

    def stage(self, move: Move) -> tuple[Scene[Rules], type[AnyAction], Piece | None]:
        """The scene, action and subject with which a move would now be taken again."""
        scene = self._play.as_seen_by(self._play.seat)
        if (action := scene.game.actions.get(move.action)) is None:
            raise Refused("This action is no longer part of the game. Undo it instead.")
        kind = subject_kind(action)
        subject = scene.get(kind, move.on)
        if subject is None and issubclass(kind, Decision):
            # The replay has raised its decisions anew, under new ids.
            raised = (each for each in self._play.all(kind) if each.id not in self._past.pieces)
            same = (each for each in raised if each.concerns == move.concerns)
            subject = next((scene.get(kind, each.id) for each in same), None)
        return scene, action, subject

    def finish(self) -> Ruling:
        if not self._replay(self.move, self._command.values):
            raise Refused("Whoever took that action has left the table. Undo it instead.")
        for move in self._rest:
            self._replay(move, {})
        return conclude(self._state, self._play, "amend", self._made, self._entries)

    def _replay(self, move: Move, corrections: Values) -> bool:
        scene, action, subject = self.stage(move)
        if subject is None:
            return False
        kept = KeptDice(move.throws, self._fresh)
        self._play.throw_with(kept, kept, physical=move.physical)
        self._play.override = self._command.override or move.override
        given = {**move.values, **corrections}
        _, filled = fill_offer(scene, action, subject, given, boldly=False)
        # A correction can retire a control, and with it the value that it once had.
        given = {key: given[key] for key in given if key in filled.values or key in corrections}
        # The GM fills in the form, but the deed is still that of whoever did it.
        self._play.seat = self._play.get(Seat, move.seat) or scene.seat
        self._made.append(make_move(self._play, scene, action, subject, given))
        self._play.seat = scene.seat
        if move.physical and _dice_in(kept.throws) > _dice_in(move.throws):
            self._play.tell("The table rolled the extra dice.", style="step", about=[subject])
        return True


def _gist(entries: Sequence[Entry]) -> str:
    """The action's first line that its whole audience heard."""
    audience = _heard(entries)
    for told in (told for entry in entries for told in entry.told):
        if told.line.style == "event" and told.to == audience and told.unless is None:
            return f"“{shorten(told.line.text, 80, placeholder='…')}”"
    return "an action."


def _dice_in(throws: Sequence[Throw]) -> int:
    return sum(len(throw.faces) for throw in throws)


def _heard(entries: Sequence[Entry]) -> Audience:
    return widest(*(entry.audience for entry in entries))
