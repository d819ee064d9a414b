"""Everything about craft, as parts of the game. They go after the rules for people on foot."""

from holotable.engine.game import Part
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.boarding import BOARDING
from holotable.games.lightspeed.craft.display import sky_sheet
from holotable.games.lightspeed.craft.errands import ERRANDS
from holotable.games.lightspeed.craft.firing import FIRING
from holotable.games.lightspeed.craft.forecasting import InCraft
from holotable.games.lightspeed.craft.jockeying import JOCKEYING
from holotable.games.lightspeed.craft.orders import ORDERS
from holotable.games.lightspeed.craft.salvos import SALVOS
from holotable.games.lightspeed.craft.scramble import SCRAMBLE
from holotable.games.lightspeed.craft.sheet import vessel_sheet
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.small_arms import SMALL_ARMS
from holotable.games.lightspeed.craft.trade import TRADE
from holotable.games.lightspeed.craft.vessels import Vessel, with_own_crew


def ready_craft(book: Book) -> list[Vessel]:
    return [with_own_crew(craft) for craft in book.craft]


_VESSELS = Part(
    pieces=(Vessel,),
    sheets={Vessel: vessel_sheet, Sky: sky_sheet},
    foes=ready_craft,
    combat=InCraft(),
)

CRAFT = (
    _VESSELS,
    BOARDING,
    SCRAMBLE,
    JOCKEYING,
    FIRING,
    SALVOS,
    ORDERS,
    SMALL_ARMS,
    ERRANDS,
    TRADE,
)
