"""One open page, driven as a person would drive it, with a count of their taps."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"

_TAPPABLE = "button, a, summary, .option, .switch"
# The browser logs these by itself when a command is refused or the network is down.
_EXPECTED = re.compile(r"status of (400|401|403|404)|net::ERR_|WebSocket (connection|is closed)")


def starting(words):
    return re.compile(rf"^\s*{re.escape(str(words))}(?!\w)", re.I)


def exactly(words):
    return re.compile(rf"^\s*{re.escape(str(words))}\s*$", re.I)


class Device:
    def __init__(self, room, page, touch):
        self.room = room
        self.page = page
        self.touch = touch
        self.taps = 0
        self.api = None
        self.form = page.locator("#form[open]")
        self.sheet = page.locator(".own")
        self.roster = page.locator(".roster")
        self.prompts = page.locator(".prompts")
        self.cards = page.locator(".seat .stage, .tv main")
        self.latest = page.locator("#latest")
        self.log = page.locator("#log")
        self.entries = page.locator("#log .entry")
        self.toast = page.locator("#toast")
        page.on("pageerror", lambda error: room.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("response", self._fetched)

    def _heard(self, message):
        if message.type == "error" and not _EXPECTED.search(message.text):
            self.room.faults.append(f"{message.text} ({message.location['url']})")

    def _fetched(self, response):
        if response.status == 404 and response.request.resource_type not in ("document", "fetch"):
            self.room.faults.append(f"{response.url} is missing")

    def visit(self, path):
        self.page.goto(self.room.url + path)
        return self

    def connected(self):
        expect(self.page.locator("body")).to_have_attribute("data-connected", "true")
        return self

    def reload(self):
        self.page.reload()
        return self.connected()

    @contextmanager
    def within_taps(self, most):
        before = self.taps
        yield
        assert self.taps - before <= most

    def press(self, locator):
        """One tap on an element. It returns once any form that it changed has been redrawn."""
        self.taps += 1
        self.page.bring_to_front()  # Behind the TV's window, it would draw once a second.
        self.ready(locator)
        locator.tap() if self.touch else locator.click()
        self.settle()

    def ready(self, locator):
        """The element, once the page's scripts are listening. It shows a moment before that."""
        locator.wait_for(state="attached")
        self.page.wait_for_load_state()
        return locator

    def settle(self):
        self.page.locator("[aria-busy]").first.wait_for(state="detached")

    def tap(self, words, within=None):
        """Tap the visible thing called `words`, or else the first that starts with them."""
        things = (within or self._front()).locator(_TAPPABLE).filter(visible=True)
        labelled = things.and_(self.page.get_by_label(str(words), exact=True))
        titled = things.filter(has=self.page.locator(".label", has_text=exactly(words)))
        named = things.filter(has_text=exactly(words)).or_(labelled).or_(titled)
        similar = things.filter(has_text=starting(words))
        named.or_(similar).first.wait_for()
        self.press((named if named.count() else similar).first)

    def tab(self, name):
        """Turn a phone to "Sheet", "Table" or "Log". Larger screens show them all."""
        tab = self.page.locator(f"[data-to={name.lower()}]")
        if tab.is_visible() and tab.get_attribute("aria-current") != "true":
            self.press(tab)

    def open(self, name):
        """Open a character's sheet from the roster."""
        self.tab("Table")
        who = self.page.locator("b", has_text=exactly(name))
        self.press(self.roster.locator(".figure").filter(has=who).first)
        expect(self.sheet.locator("h2").first).to_contain_text(name)

    def field(self, name):
        """A control of the open form, by its name in commands."""
        return self.form.locator(f"[data-name='{name}']")

    def choose(self, name, *labels):
        for label in labels:
            self.tap(label, self.field(name))

    def type(self, label, text):
        """Fill the box with that label: a text, a stepper, a row of points or a search."""
        boxes = self._front().get_by_label(label, exact=True).filter(visible=True)
        boxes.and_(self.page.locator("input, textarea")).first.fill(str(text))
        self.settle()

    def go(self):
        """Press the form's main button: Next, or the action itself."""
        self.press(self.form.locator(".go"))

    def submit(self, *throws):
        """Finish the form. Each throw is a list of real dice, entered as they are asked for."""
        if throws:
            self.tap("Real dice", self.form)
        for faces in throws[:-1]:
            self.enter_dice(*faces)
        self.enter_dice(*throws[-1]) if throws else self.go()
        expect(self.form).to_be_hidden()

    def enter_dice(self, *faces):
        self.type("Faces rolled", " ".join(map(str, faces)))
        self.go()

    def refused(self, words):
        """Press the main button, and see the form stay open with this reason."""
        self.go()
        expect(self.form.locator(".drawer-foot .problems")).to_contain_text(words)

    def close(self):
        self.tap("Close")

    def say(self, text):
        self.tab("Log")
        self.type("Chat", text)
        self.tap("Send")

    def correct(self, entry, how):
        """Press "Undo" or "Amend" on an entry of the log."""
        self.tab("Log")
        self.press(entry.locator("summary"))
        self.tap(how, entry)

    def entry(self, words):
        """The latest log entry with these words."""
        return self.entries.filter(has_text=words).last

    def sees(self, words):
        expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible()

    def hears(self, words):
        """The log has these words, whichever tab is showing."""
        expect(self.log).to_contain_text(words)

    def shot(self, name):
        """Save screenshots/<name>.png, when the environment has SCREENSHOTS=1."""
        if os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def _front(self):
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page
