"""Measures an exported site in Chromium: its size, its start, and an action beside a served table.

    python benchmarks/exported_site.py [--starts 3] [--actions 200]

Everything comes from loopback, so a start is the time of the work and not of the download. The two
sides of each ratio take turns, and the median is given. It needs Node, and chromium on the PATH.
"""

import argparse
import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import mean, median
from threading import Thread

import psutil
from playwright.sync_api import sync_playwright

import ludo_kit
from ludo_kit.export.runtime import fetch_runtime
from ludo_kit.game.model import session_of

COMMAND = [sys.executable, "-m", "ludo_kit"]
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# Pyodide as npm has it, started in a worker, with nothing loaded into it.
BARE = {
    "index.html": b"""<script>window.ready = new Promise((resolve) => {
      new Worker("worker.js", { type: "module" }).onmessage = () => resolve(performance.now());
    });</script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
      loadPyodide().then(() => postMessage(0));""",
}
# Taps Start game as soon as it is there, and notes when the game is shown with its die.
HURRY = """window.ready ??= new Promise((resolve) => {
  new MutationObserver(() => {
    const start = document.querySelector(".setup .primary.big");
    if (start && !window.started) (window.started = performance.now()), start.click();
    if (document.querySelector(".turn-box")) resolve(performance.now());
  }).observe(document, { childList: true, subtree: true, attributes: true });
});"""
PAINTED = """() => Math.max(
  performance.getEntriesByName("first-contentful-paint")[0].startTime,
  performance.getEntriesByType("resource").find((it) => it.name.endsWith("board.svg")).responseEnd,
)"""
# Plays on in a game as the page does, and gives each action's time until its state has arrived.
PLAY = """async ([game, count]) => {
  const main = document.querySelector("[src$='main.js']").src;
  const { get, post } = await import(new URL("api.js", main));
  let { state } = await get("games", game, "after", "all");
  const times = [];
  while (times.length < count && state.turn) {
    const began = performance.now();
    const body = { version: state.version, move: 0 };
    if (state.bots[state.turn]) {
      await post(["games", game, "bot-action"], body);
      ({ state } = await get("games", game, "after", state.edition));
    } else state = await post(["games", game, state.awaiting], body);
    times.push(performance.now() - began);
  }
  return [times, state.version];
}"""
LOAD = """async (text) => {
  const main = document.querySelector("[src$='main.js']").src;
  return (await (await import(new URL("api.js", main))).post(["load"], { name: "", text })).id;
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a page that is closed breaks off its downloads
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def served_table(folder):
    environment = os.environ | {"LUDO_KIT_DATA": str(folder), "PYTHONUNBUFFERED": "1"}
    command = [*COMMAND, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def cpu_seconds():
    """By process: the browser's, and the served table's."""
    used = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.name() != "node":  # Playwright's own
                used[process.pid] = sum(process.cpu_times()[:2])
    return used


def with_cpu(action):
    before, result = cpu_seconds(), action()
    return result, sum(used - before.get(pid, 0) for pid, used in cpu_seconds().items())


def start_twice(browser, url):
    """A first visit, and then a reload with all that the browser has kept."""
    with browser.new_context(reduced_motion="reduce") as context:
        context.add_init_script(HURRY)
        page, found = context.new_page(), {}
        for visit, go in ("first visit", partial(page.goto, url)), ("reload", page.reload):
            ms, cpu = with_cpu(lambda go=go: go(wait_until="commit") and ready(page))
            found[visit] = ms / 1000, cpu
            if visit == "first visit" and "bare" not in url:
                found["paint"] = page.evaluate(PAINTED) / 1000, page.evaluate("started") / 1000
                page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        return found


def ready(page):
    page.wait_for_load_state("domcontentloaded", timeout=0)
    return page.evaluate("window.ready")


def report_starts(browser, host, count):
    runs = [[start_twice(browser, f"{host}{it}/") for it in ("site", "bare")] for _ in range(count)]
    paint, loaded = (median(site["paint"][index] for site, _ in runs) for index in (0, 1))
    print(f"first paint, with the board: {paint:.2f} s; Python has loaded at {loaded:.2f} s")
    for visit in "first visit", "reload":
        site, bare, site_cpu, bare_cpu = (
            median(run[side][visit][index] for run in runs) for index in (0, 1) for side in (0, 1)
        )
        print(
            f"ready to roll, {visit}: {site:.2f} s against a bare start's {bare:.2f} s, "
            f"{site / bare:.2f} times (CPU time: {site_cpu / bare_cpu:.2f} times)"
        )


def report_actions(browser, urls, count):
    pages = [browser.new_page() for _ in urls]
    for page, url in zip(pages, urls, strict=True):
        page.goto(url)
        page.locator("main").wait_for(timeout=0)
    pages[0].evaluate("navigator.serviceWorker.ready.then(() => {})")
    for who, bot in ("a person", None), ("Lumi", "lumi"):
        game = ludo_kit.Game("ludo_fighters", seed=1)
        session_of(game).seats = dict.fromkeys(game.players, bot) if bot else {}
        games = [page.evaluate(LOAD, game.dumps()) for page in pages]
        times, cpu, versions = [[], []], [0, 0], ["", ""]
        for lap in range(5):  # the first warms up, and starts the served table's workers
            for side, page in enumerate(pages):
                play = partial(page.evaluate, PLAY, [games[side], count // 4])
                (taken, versions[side]), used = with_cpu(play)
                if lap:
                    times[side] += taken
                    cpu[side] += used
        assert versions[0] == versions[1], "the two tables played different games"
        site, served = map(mean, times)
        print(
            f"an action of {who}: {site:.1f} ms against the served table's {served:.1f} ms, "
            f"{site / served:.2f} times (CPU time: {cpu[0] / cpu[1]:.2f} times)"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--starts", type=int, default=3)
    parser.add_argument("--actions", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        subprocess.run([*COMMAND, "export", "-o", folder / "site"], check=True, capture_output=True)
        files = [it.read_bytes() for it in (folder / "site").rglob("*") if it.is_file()]
        size = sum(len(gzip.compress(data, 6)) for data in files)
        print(
            f"the site: {size / 1e6:.2f} MB by gzip, and {sum(map(len, files)) / 1e6:.1f} MB plain"
        )
        (folder / "bare").mkdir()
        for name, data in (fetch_runtime().pyodide | BARE).items():
            (folder / "bare" / name).write_bytes(data)
        with static_host(folder) as host, sync_playwright() as driver:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            report_starts(browser, host, options.starts)
            with served_table(folder / "data") as table:
                report_actions(browser, [f"{host}site/", table], options.actions)
            browser.close()


if __name__ == "__main__":
    main()
