"""Lasers & Feelings, by John Harper."""

from holotable.engine.game import Game, Part
from holotable.engine.parts import BASICS
from holotable.games.lasers_feelings.attempts import OpenQuestion, Question, SecondThrow
from holotable.games.lasers_feelings.crew import EditSheet, Hero, NewHero
from holotable.games.lasers_feelings.hack import Hack
from holotable.games.lasers_feelings.questions import Answer, Ask, BackOut, Waive
from holotable.games.lasers_feelings.rolling import (
    Act,
    AnswerCall,
    Call,
    CallForRoll,
    DropHelp,
    Help,
    RollAgain,
)
from holotable.games.lasers_feelings.rules import BasicRoll
from holotable.games.lasers_feelings.sheet import hero_sheet
from holotable.games.lasers_feelings.ship import SHIP

CREW = Part(
    pieces=(Hero, Call),
    actions=(Act, CallForRoll, AnswerCall, Help, DropHelp, EditSheet),
    sheets={Hero: hero_sheet},
)

LASER_FEELINGS = Part(
    pieces=(Question, OpenQuestion, SecondThrow),
    actions=(Ask, Waive, Answer, RollAgain, BackOut),
)

GAME = Game(
    id="lasers-feelings",
    package=__name__,
    shape=Hack,
    accent="#ff5fa2",
    check=BasicRoll,
    builder=NewHero,
    parts=(CREW, LASER_FEELINGS, SHIP, *BASICS),
)
