"""Everything about craft, as parts of the game. They go last, since they extend other parts."""

from holotable.engine.actions import Offer
from holotable.engine.characters import Character
from holotable.engine.content import Rules
from holotable.engine.game import Part
from holotable.engine.parts.npcs import Copy, Dismiss
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.craft.aiming import AIMING
from holotable.games.lightspeed.craft.boarding import BOARDING
from holotable.games.lightspeed.craft.display import sky_sheet
from holotable.games.lightspeed.craft.errands import ERRANDS
from holotable.games.lightspeed.craft.firing import FIRING
from holotable.games.lightspeed.craft.forecasting import InCraft
from holotable.games.lightspeed.craft.jockeying import JOCKEYING
from holotable.games.lightspeed.craft.orders import ORDERS
from holotable.games.lightspeed.craft.picks import PICKS
from holotable.games.lightspeed.craft.repairs import REPAIRS
from holotable.games.lightspeed.craft.salvos import SALVOS
from holotable.games.lightspeed.craft.scramble import SCRAMBLE
from holotable.games.lightspeed.craft.sheet import vessel_sheet
from holotable.games.lightspeed.craft.skipping import SKIPPING
from holotable.games.lightspeed.craft.sky import Sky
from holotable.games.lightspeed.craft.small_arms import SMALL_ARMS
from holotable.games.lightspeed.craft.trade import TRADE
from holotable.games.lightspeed.craft.vessels import Vessel, with_own_crew


class CopyAnything(Copy, frozen=True, tag="copy"):
    """A copy of a craft has a crew of its own, and belongs to nobody."""

    def play(self, play: Play[Rules], who: Character) -> None:
        super().play(play, with_own_crew(who.craft) if isinstance(who, Vessel) else who)


class DismissAnything(Dismiss, frozen=True, tag="dismiss"):
    """Only the GM removes a craft, since a Ranger who has no Peacekeeper is issued a new one."""

    def offer(self, scene: Scene[Rules], who: Character) -> Offer | None:
        if isinstance(who, Vessel) and not scene.seat.is_gm:
            return None
        return super().offer(scene, who)


def ready_craft(book: Book) -> list[Vessel]:
    return [with_own_crew(craft) for craft in book.craft]


_VESSELS = Part(
    pieces=(Vessel,),
    actions=(CopyAnything, DismissAnything),
    sheets={Vessel: vessel_sheet, Sky: sky_sheet},
    foes=ready_craft,
    combat=InCraft(),
)

CRAFT = (
    _VESSELS,
    BOARDING,
    SCRAMBLE,
    SKIPPING,
    JOCKEYING,
    FIRING,
    AIMING,
    SALVOS,
    ORDERS,
    PICKS,
    SMALL_ARMS,
    ERRANDS,
    TRADE,
    REPAIRS,
)
