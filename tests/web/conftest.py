from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from chromium import LIGHTEST, Chromium, fill_storage
from web_support import RunningTable

_running = ExitStack()


@pytest.fixture
def open_table(tmp_path):
    """Opens tables that share one folder of games, and stops them afterwards."""
    tables = []

    def open_one(served="ludo_fighters", **options):
        tables.append(RunningTable(tmp_path, served, **options))
        return tables[-1]

    yield open_one
    for table in tables:
        table.stop()


@pytest.fixture
def table(open_table):
    return open_table()


@cache
def _playwright():
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=30_000)
    _running.callback(_playwright.cache_clear)
    _running.callback(_chromium.cache_clear)
    return _running.enter_context(playwright.sync_playwright())


@cache
def _chromium(programs):
    return Chromium(_playwright(), programs)


@pytest.fixture
def chromium(request):
    """A test can name other programs as this fixture's parameter."""
    return _chromium(getattr(request, "param", LIGHTEST))


def pytest_itemcollected(item):
    if "chromium" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """The browser lasts only through this folder, as Playwright holds the thread's event loop."""
    try:
        return (yield)
    finally:
        if nextitem is None or Path(__file__).parent not in nextitem.path.parents:
            _running.close()


@pytest.fixture
def console_errors():
    """A test that provokes an error takes it out of this list."""
    errors = []
    yield errors
    assert errors == []


def _motion(speed):
    """A ringed piece bobs, which is costly to draw, so only a slower `speed` shows motion."""
    return {"reduced_motion": "reduce" if speed == "instant" else "no-preference"}


def _settings(speed, kept):
    """Most tests are not about gestures, and a button is the shortest way to a move."""
    return {"speed": speed, "buttons": True, **(kept or {})}


@pytest.fixture
def new_device(chromium, console_errors):
    """Makes browser contexts that have seen nothing. The test fails if a script in one throws."""
    contexts = []

    def new_context(speed="instant", kept=None, **options):
        contexts.append(chromium.browser.new_context(**_motion(speed) | options))
        fill_storage(contexts[-1], _settings(speed, kept))
        contexts[-1].on("weberror", lambda it: console_errors.append(str(it.error)))
        return contexts[-1]

    yield new_context
    for context in contexts:
        context.close()


@pytest.fixture
def visit(open_table, chromium, console_errors):
    """Opens pages. The test fails if one logs an error, or asks anything of another server."""

    def open_page(table, screen="", speed="instant", kept=None, **options):
        page = stack.enter_context(chromium.used_tab(**_motion(speed) | options))
        stack.enter_context(fill_storage(page.context, _settings(speed, kept)))
        listeners = {
            "weberror": lambda it: console_errors.append(str(it.error)),
            "console": lambda it: it.type == "error" and console_errors.append(it.text),
            "request": lambda it: table.url in it.url or console_errors.append(it.url),
        }
        for event, listener in listeners.items():
            page.context.on(event, listener)
            stack.callback(page.context.remove_listener, event, listener)
        page.goto(f"{table.url}#/{screen}")
        page.locator("main").wait_for()
        return page

    with ExitStack() as stack:
        yield open_page
