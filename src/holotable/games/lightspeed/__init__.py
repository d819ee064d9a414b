"""Instant Lightspeed, by Christian Conkle: Astro Police Rangers on the galactic Frontier."""

from holotable.engine.game import Game, Part
from holotable.engine.parts import BASICS
from holotable.engine.parts.clock import CLOCK
from holotable.engine.parts.maps import MAP
from holotable.engine.parts.turns import TURNS
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.campaign.builder import BUILDER, NewRanger
from holotable.games.lightspeed.campaign.downtime import DOWNTIME
from holotable.games.lightspeed.campaign.fuzion import FUZION
from holotable.games.lightspeed.campaign.missions import MISSIONS
from holotable.games.lightspeed.campaign.recovery import RECOVERY
from holotable.games.lightspeed.campaign.rewards import REWARDS
from holotable.games.lightspeed.campaign.shop import SHOP
from holotable.games.lightspeed.check import TaskCheck
from holotable.games.lightspeed.combat.attacks import ATTACKS
from holotable.games.lightspeed.combat.cuffs import CUFFS
from holotable.games.lightspeed.combat.defence import DEFENCE
from holotable.games.lightspeed.combat.holds import HOLDS
from holotable.games.lightspeed.combat.movement import MOVEMENT
from holotable.games.lightspeed.combat.phases import PHASES
from holotable.games.lightspeed.combat.strikes import STRIKES
from holotable.games.lightspeed.craft.plug import CRAFT
from holotable.games.lightspeed.forecasting import OnFoot
from holotable.games.lightspeed.hazards import HAZARDS
from holotable.games.lightspeed.npcs import CAST
from holotable.games.lightspeed.people import Person
from holotable.games.lightspeed.sheet import person_sheet
from holotable.games.lightspeed.tasks import TASKS

FIGHTING = (ATTACKS, STRIKES, TURNS, MOVEMENT, DEFENCE, HOLDS, CUFFS, PHASES, MAP)
CAMPAIGN = (CLOCK, RECOVERY, DOWNTIME, HAZARDS, SHOP, REWARDS, MISSIONS, BUILDER, FUZION)

GAME = Game(
    id="lightspeed",
    package=__name__,
    shape=Book,
    accent="#4cc9ff",
    check=TaskCheck,
    builder=NewRanger,
    parts=(
        Part(sheets={Person: person_sheet}, combat=OnFoot()),
        CAST,
        TASKS,
        *FIGHTING,
        *CAMPAIGN,
        *BASICS,
        *CRAFT,
    ),
)
