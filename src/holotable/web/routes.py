"""Every route, gathered from the modules that serve them."""

from holotable.web import api_host, api_live, api_seat

ROUTES = (
    *api_host.ROUTES,
    *api_seat.ROUTES,
    *api_live.ROUTES,
)
