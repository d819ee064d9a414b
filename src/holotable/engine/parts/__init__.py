"""Ready-made parts. Every game has `BASICS`; turn order, the map and the clock are by choice."""

from holotable.engine.parts.building import BUILDING
from holotable.engine.parts.chat import CHAT
from holotable.engine.parts.handouts import HANDOUTS
from holotable.engine.parts.hosting import HOSTING
from holotable.engine.parts.npcs import NPCS

BASICS = (CHAT, BUILDING, NPCS, HANDOUTS, HOSTING)
