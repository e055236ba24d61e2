"""One Chromium for all the tests of a process, and tabs that pass from one test to the next."""

import json
import secrets
import shutil
from collections import defaultdict
from contextlib import contextmanager

import pytest

WHOLE = ("chromium", "chromium-browser")
# The shell is Chromium without its windows and services, and opens a page for less.
LIGHTEST = ("chromium-headless-shell", *WHOLE)
# The list takes the place of Playwright's own. The first three would load pages of Chromium's own
# into each new window, which costs as much as the page that is tested.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch"
)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # or a GPU is emulated, which is slow
    "--disable-quic",
    "--disable-sync",
    f"--disable-features={UNWANTED_FEATURES}",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    "--process-per-site",  # so that a second tab finds the scripts compiled
    "--js-flags=--single-threaded --liftoff-only",  # to optimise Pyodide costs more than it saves
]
DESKTOP = {"width": 1280, "height": 720}
# Playwright's `storage_state` would open a page of its own to do this.
FILL_STORAGE_ONCE = """{
  const stored = %s;
  if (location.protocol.startsWith("http") && localStorage.filling !== stored.filling) {
    localStorage.clear();
    Object.assign(localStorage, stored);
  }
}"""


class Chromium:
    def __init__(self, playwright, programs):
        program = next(filter(None, map(shutil.which, programs)), None)
        if not program:
            pytest.skip("the browser tests need chromium on PATH")
        self.browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        self._idle_tabs = defaultdict(list)  # by the options that a context cannot change

    @contextmanager
    def used_tab(self, viewport=DESKTOP, reduced_motion=None, color_scheme="light", **options):
        """A tab in a context of its own, which an earlier test may have used.

        Its cache and its compiled scripts make a page three times as cheap to load.
        """
        idle = self._idle_tabs[json.dumps(options, sort_keys=True)]
        page = idle.pop() if idle else self.browser.new_context(**options).new_page()
        context = page.context
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion, color_scheme=color_scheme)
        yield page
        if page.is_closed():
            context.close()
            return
        for other in context.pages[1:]:
            other.close()
        page.goto("about:blank")
        page.unroute_all()
        page.mouse.move(0, 0)
        context.set_offline(False)
        idle.append(page)


def fill_storage(context, settings):
    """The context's pages find only these settings in their storage, until the result is closed."""
    stored = {f"ludo-kit.{key}": json.dumps(value) for key, value in settings.items()}
    script = FILL_STORAGE_ONCE % json.dumps(stored | {"filling": secrets.token_hex(4)})
    return context.add_init_script(script)
