"""Ready-made parts. Every game has `BASICS`; turn order, the map and the clock are by choice."""

from holotable.engine.game import Part
from holotable.engine.parts.building import BUILDING
from holotable.engine.parts.chat import CHAT
from holotable.engine.parts.handouts import HANDOUTS
from holotable.engine.parts.hosting import HOSTING
from holotable.engine.parts.npcs import NPCS
from holotable.engine.parts.packing import AddPack, RemovePack
from holotable.engine.parts.visitors import AcceptCharacter, BringCharacter, Irregular, TurnAway

FILES = Part(
    pieces=(Irregular,), actions=(AddPack, RemovePack, BringCharacter, AcceptCharacter, TurnAway)
)

BASICS = (CHAT, BUILDING, NPCS, HANDOUTS, HOSTING, FILES)
