"""Dice: sources for rules to roll with, notation, and exact odds for both."""

from holotable.dice.distribution import Distribution
from holotable.dice.enumeration import Reckoner, chances
from holotable.dice.exact import Odds
from holotable.dice.limits import TooMuchWork
from holotable.dice.parser import reading
from holotable.dice.rolling import Roll, RolledDie, roll
from holotable.dice.scanner import NotationError
from holotable.dice.solving.expressions import odds
from holotable.dice.sources import Dice, GivenDice, KeptDice, MoreDice, RandomDice, Throw

__all__ = [
    "Dice",
    "Distribution",
    "GivenDice",
    "KeptDice",
    "MoreDice",
    "NotationError",
    "Odds",
    "RandomDice",
    "Reckoner",
    "Roll",
    "RolledDie",
    "Throw",
    "TooMuchWork",
    "chances",
    "odds",
    "reading",
    "roll",
]
