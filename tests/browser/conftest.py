import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.room import PATIENCE_MS, Room, launch


@pytest.fixture(scope="module")
def browser():
    """Not kept for the whole run: Playwright holds the event loop that other tests need."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def room(browser, shared_server):
    """People and their devices. Any console error or CSP violation on one fails the test."""
    with Room(browser, shared_server) as room:
        yield room


@pytest.fixture
def own_room(browser, server):
    """A room whose server the test may kill, or whose settings it may change."""
    with Room(browser, server) as room:
        yield room
