"""Turns a seat's command into a log entry and the state that follows it, or refuses it."""

from collections.abc import Sequence
from typing import Any

from holotable.dice import Dice, GivenDice, RandomDice
from holotable.engine.commands import Command
from holotable.engine.controls import LONGEST_NAME, Text
from holotable.engine.corrections import Amendment, undo
from holotable.engine.forms import Values
from holotable.engine.game import Game
from holotable.engine.log import History
from holotable.engine.pieces import GM, Pack, Refused, Seat, Setup
from holotable.engine.play import Play
from holotable.engine.rulings import Ruling, conclude, make_move
from holotable.engine.state import State
from holotable.engine.trials import shelve

MOST_SEATS = 50


def open_table(
    game: Game[Any], name: str, *, solo: bool = False, packs: Sequence[Pack] = ()
) -> Ruling:
    """The first entry of a new table. At a `solo` one, every seat holds the GM's role too."""
    rules = game.rules(packs)
    host = Seat("You" if solo else rules.gm_title, "gm", id=GM.id)
    play = Play(State(game), rules, host, RandomDice())
    setup = play.put(Setup(name=_name("Table name", name), solo=solo))
    play.put(host)
    if packs:
        shelve(play, packs)
    added = [pack["title"] for pack in play.setup.packs if pack["title"] != rules.title]
    extras = f", with {' and '.join(added)}" if added else ""
    play.tell(f"{setup.name}: a game of {rules.title}{extras}", style="heading")
    return conclude(State(game), play, "open")


def join(state: State, name: str) -> Ruling:
    """Seat a newcomer. The entry's `seat` is their id."""
    name = _name("Name", name)
    seats = state.all(Seat)
    if any(seat.name.casefold() == name.casefold() for seat in seats):
        raise Refused(
            f"{name} already has a seat here. If that is you, ask the GM for your seat's link; "
            "if not, choose another name."
        )
    if len(seats) >= MOST_SEATS:
        raise Refused(f"This table is full, with {MOST_SEATS} seats. Ask the GM to free one.")
    seat = Seat(name, "gm" if state.setup.solo else "player", id=f"#{state.revision + 1}.0")
    play = Play(state, state.rules, seat, RandomDice())
    play.put(seat)
    play.tell(f"{name} joins the table.", style="step")
    return conclude(state, play, "join")


def run(
    state: State, history: History, seat_id: str, body: Values, dice: Dice | None = None
) -> Ruling:
    """Carry out a command. `dice` is a fresh source for whatever is not typed from real dice."""
    scene, command, dice = state.scene(seat_id), Command.read(body), dice or RandomDice()
    if scene.seat.role == "tv":
        raise Refused("The TV only watches. Join the table from a phone to play.")
    if command.override and not scene.seat.is_gm:
        raise Refused("Only the GM can override a rule. Ask them to.")
    match command.action.casefold():
        case "undo":
            return undo(state, history, scene.seat, command)
        case "amend":
            return Amendment(state, history, scene.seat, command, dice).finish()
    action, subject = command.resolve(scene)
    play = Play(state, state.rules, scene.seat, dice)
    play.override = command.override.strip()
    if command.dice is None:
        move = make_move(play, scene, action, subject, command.values)
    else:
        play.throw_with(given := GivenDice(command.dice), dice, physical=True)
        move = make_move(play, scene, action, subject, command.values)
        given.finish()
    return conclude(state, play, move.action, moves=(move,))


def _name(label: str, given: object) -> str:
    control = Text("name", label, LONGEST_NAME, required=True)
    name = control.read(given)
    if lack := control.lacks(name):
        raise Refused(lack)
    return name
