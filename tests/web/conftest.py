import json
import shutil

import pytest
from web_support import RunningTable

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # or a GPU is emulated, which is slow
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture
def open_table(tmp_path):
    """Opens tables that share one folder of games, and stops them afterwards."""
    tables = []

    def open_one(served="ludo_fighters", **options):
        tables.append(RunningTable(tmp_path / "games", served, **options))
        return tables[-1]

    yield open_one
    for table in tables:
        table.stop()


@pytest.fixture
def table(open_table):
    return open_table()


# For one module only, since Playwright holds the thread's event loop for as long as it runs.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("the browser tests need chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def console_errors():
    """A test that provokes an error takes it out of this list."""
    return []


@pytest.fixture
def visit(browser, open_table, console_errors):
    """Opens pages. The test fails if one logs an error, or asks anything of another server."""
    contexts = []

    def open_page(table, screen="", speed="instant", kept=None, **options):
        memory = {"speed": speed, **(kept or {})}
        entries = [{"name": f"ludo-kit.{key}", "value": json.dumps(memory[key])} for key in memory]
        stored = {"origin": f"http://127.0.0.1:{table.port}", "localStorage": entries}
        context = browser.new_context(storage_state={"origins": [stored]}, **options)
        contexts.append(context)
        context.on("console", lambda m: m.type == "error" and console_errors.append(m.text))
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        context.on("request", lambda r: table.url in r.url or console_errors.append(r.url))
        page = context.new_page()
        page.goto(f"{table.url}#/{screen}")
        page.locator("main").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert console_errors == []
