"""LifepathRPG, the science-fiction version, by Morrus."""

from holotable.engine.game import Game, Part
from holotable.engine.parts import BASICS
from holotable.engine.parts.clock import CLOCK
from holotable.engine.parts.turns import TURNS
from holotable.games.lifepath.acting import DEEDS
from holotable.games.lifepath.book import Book
from holotable.games.lifepath.creatures import Creature, Monster, monsters
from holotable.games.lifepath.fights import FIGHTS
from holotable.games.lifepath.forecasting import Skirmish
from holotable.games.lifepath.gear import GEAR
from holotable.games.lifepath.harm import HARM
from holotable.games.lifepath.lifepaths import LEVELLING, NewHero
from holotable.games.lifepath.rules import BasicRoll
from holotable.games.lifepath.sheet import creature_sheet
from holotable.games.lifepath.tasks import TASKS
from holotable.games.lifepath.traps import TRAPS

CREATURES = Part(
    pieces=(Monster,), sheets={Creature: creature_sheet}, foes=monsters, combat=Skirmish()
)

GAME = Game(
    id="lifepath",
    package=__name__,
    shape=Book,
    accent="#b48cff",
    check=BasicRoll,
    builder=NewHero,
    # Harm follows the turns, so that conditions expire as soon as a round has moved the clock.
    parts=(CREATURES, TASKS, DEEDS, TURNS, FIGHTS, CLOCK, HARM, GEAR, LEVELLING, *BASICS, TRAPS),
)
