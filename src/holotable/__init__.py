"""A game table that knows the rules.

>>> import holotable
>>> holotable.roll("2d20kh1", dice=[4, 17]).total
17
>>> holotable.odds("4d6kh3")[18]
Fraction(7, 432)
"""

from holotable.dice import Distribution, NotationError, Roll, TooMuchWork, odds, roll
from holotable.errors import HolotableError

__all__ = ["Distribution", "HolotableError", "NotationError", "Roll", "TooMuchWork", "odds", "roll"]
