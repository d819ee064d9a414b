"""Every route, gathered from the modules that serve them."""

from holotable.web import api_host, api_live, api_seat
from holotable.web.homebrew import routes as homebrew
from holotable.web.lab import routes as lab
from holotable.web.pages import assets, doors, drafts, home, printouts, table

ROUTES = (
    *api_host.ROUTES,
    *api_seat.ROUTES,
    *api_live.ROUTES,
    *assets.ROUTES,
    *doors.ROUTES,
    *drafts.ROUTES,
    *home.ROUTES,
    *table.ROUTES,
    *printouts.ROUTES,
    *lab.ROUTES,
    *homebrew.ROUTES,
)
