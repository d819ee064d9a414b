"""A room full of devices around one real server."""

import shutil

from tests.browser.devices import Device

PATIENCE_MS = 20_000

# A name that is not localhost, so that pages are no more a secure context than on a LAN.
LAN_NAME = "laptop.test"

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1920, "height": 1080}}


def launch(playwright):
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    # With no graphics card, an emulated one takes most of the processor.
    flags = [rules, "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class Room:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        self.url = f"http://{LAN_NAME}:{server.port}"
        self.faults = []
        self._contexts = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for context in self._contexts:
            context.close()
        assert not self.faults, self.faults

    def device(self, kind=LAPTOP, **options):
        """A browser with nothing in it."""
        settings = {"reduced_motion": "reduce", "ignore_https_errors": True, **kind, **options}
        context = self.browser.new_context(**settings)
        context.set_default_timeout(PATIENCE_MS)
        self._contexts.append(context)
        return Device(self, context.new_page(), touch=settings.get("has_touch", False))

    def host(self, kind=LAPTOP, **options):
        """The host's home, reached by the host link."""
        host = self.device(kind, **options).visit(f"/host#{self.server.host_key}")
        host.sees("Start a game")
        return host

    def gm(self, game="lasers-feelings", kind=LAPTOP, **table):
        """The GM's page at a new table. Its `api` is the same seat, for setting a scene fast."""
        return self.seat(self.server.open_table(game, **table), kind)

    def player(self, gm, name, kind=PHONE):
        return self.seat(gm.api.join(name), kind)

    def seat(self, api, kind=PHONE, **options):
        """A page for a seat that was taken through the API."""
        device = self.device(kind, **options).visit(f"/seat/{api.table}#{api.token}")
        device.api = api
        return device.connected()

    def tv(self, gm):
        """The TV, as a second window of the GM's browser."""
        tv = self.adopt(gm.page.context.new_page())
        tv.page.set_viewport_size(LAPTOP["viewport"])
        tv.page.goto(f"{gm.page.url}/tv")
        return tv.connected()

    def adopt(self, page):
        """A window that another has opened."""
        return Device(self, page, touch=False)
