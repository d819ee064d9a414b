"""A phone's first load of its table, with an empty cache.

Chromium opens a player's page of a Lightspeed firefight at 360×740, with its CPU slowed fourfold.
Size is every byte that the network carried: pages, styles, scripts, fonts and the socket's
messages. The page is usable once the Attack button is drawn. The time is the median of five loads.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from tests.browser.room import PHONE, Room, launch
from tests.browser.scenes import firefight
from tests.servers import Seat, ServerProcess

_LOADS = 5
_WHEN_USABLE = """new MutationObserver(() => {
  if (document.querySelector(".prompt.urgent button")) {
    requestAnimationFrame(() => (window.usableAt ??= performance.now()));
  }
}).observe(document, { childList: true, subtree: true });"""


def _load(room: Room, seat: Seat) -> tuple[int, float]:
    page, path = room.device(PHONE).page, f"/t/{seat.table}"
    page.context.add_cookies([{"name": "seat", "value": seat.token, "url": room.url}])
    page.add_init_script(_WHEN_USABLE)
    sizes: list[int] = []
    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"].encode())),
    )
    devtools.send("Network.enable")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(room.url + path, wait_until="networkidle")
    usable_at = page.wait_for_function("() => window.usableAt").json_value()
    page.context.close()
    return sum(sizes), usable_at


def measure() -> Iterator[Figure]:
    with (
        TemporaryDirectory() as folder,
        ServerProcess(Path(folder)) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
        Room(browser, server) as room,
    ):
        _, player = firefight(server)
        sizes, times = zip(*(_load(room, player) for _ in range(_LOADS)), strict=True)
    yield Figure("A phone's first load, with fonts", max(sizes) / 1000, "kB", at_most=200)
    yield Figure("The same until usable, CPU slowed 4×", median(times), "ms", at_most=1000)
