"""Gravity Sliders: a hack of Lasers & Feelings about a team that jumps through wormholes."""

from holotable.engine.game import Game
from holotable.engine.parts import BASICS
from holotable.engine.parts.turns import TURNS
from holotable.games.gravity_sliders.building import TEAM, NewSlider
from holotable.games.gravity_sliders.fights import FIGHTS
from holotable.games.gravity_sliders.forecasting import FORECASTS
from holotable.games.gravity_sliders.gear import GEAR
from holotable.games.gravity_sliders.harm import HARM
from holotable.games.gravity_sliders.manual import Manual
from holotable.games.gravity_sliders.missions import MISSIONS
from holotable.games.gravity_sliders.rolling import ROLLING
from holotable.games.gravity_sliders.rules import BasicRoll
from holotable.games.gravity_sliders.sheet import SHEETS
from holotable.games.gravity_sliders.traps import TRAPS
from holotable.games.gravity_sliders.twists import TWISTS

_OWN = (FIGHTS, HARM, ROLLING, GEAR, TRAPS, MISSIONS, TWISTS, TEAM, SHEETS, FORECASTS)

GAME = Game(
    id="gravity-sliders",
    package=__name__,
    shape=Manual,
    accent="#3ddc97",
    check=BasicRoll,
    builder=NewSlider,
    parts=(TURNS, *_OWN, *BASICS),
)
