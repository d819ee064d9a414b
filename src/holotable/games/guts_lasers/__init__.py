"""Guts & Lasers: an unfinished draft, with holotable's own house rules to fill its gaps."""

from holotable.engine.game import Game
from holotable.engine.parts import BASICS
from holotable.engine.parts.turns import TURNS
from holotable.games.guts_lasers.building import CREW, NewHero
from holotable.games.guts_lasers.draft import Draft
from holotable.games.guts_lasers.editing import EDITING
from holotable.games.guts_lasers.fights import FIGHTS
from holotable.games.guts_lasers.forecasting import FORECASTS
from holotable.games.guts_lasers.recovery import RECOVERY
from holotable.games.guts_lasers.rolling import ROLLING
from holotable.games.guts_lasers.rules import BasicRoll
from holotable.games.guts_lasers.sheet import SHEETS

GAME = Game(
    id="guts-lasers",
    package=__name__,
    shape=Draft,
    accent="#ffb020",
    check=BasicRoll,
    builder=NewHero,
    parts=(FIGHTS, ROLLING, RECOVERY, CREW, EDITING, SHEETS, FORECASTS, TURNS, *BASICS),
)
