"""Every route that the server has, so that a new one is tested without being listed."""

import re

from starlette.routing import Route

from holotable.web.routes import ROUTES


def calls(**values):
    """Each method and path. A parameter with no value given is 999."""
    return [
        (method, re.sub(r"{(\w+)[^}]*}", lambda name: values.get(name[1], "999"), route.path))
        for route in ROUTES
        if isinstance(route, Route)
        for method in sorted(route.methods - {"HEAD"})
    ]
