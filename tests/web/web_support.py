"""A real table on a loopback port, and a plain HTTP client for it."""

import json
import re
import secrets
import socket
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from typing import Any

from table_support import Answer, Page

import ludo_kit
from ludo_kit.web import network
from ludo_kit.web.guard import Access
from ludo_kit.web.library import ReloadingLibrary
from ludo_kit.web.mounting import TableApp
from ludo_kit.web.server import Server

PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True}
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
BY_HAND = {"kept": {"buttons": False}, **SMALL_PHONE}  # moves are made on the board


@dataclass
class Client(Page):
    port: int
    prefix: str = "/"

    @classmethod
    def at(cls, printed: str) -> "Client":
        """The host of a table whose command printed that."""
        port, prefix = re.findall(r"http://127\.0\.0\.1:(\d+)(/\S*)", printed)[-1]
        return cls(int(port), prefix)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{self.prefix}"

    def send(self, method: str, path: str, body: Any = None, **headers: str) -> Answer:
        """A path that begins with a slash is sent without the secret."""
        if body is not None:
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            headers = {"content_type": "application/json"} | headers
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path if path[:1] == "/" else self.prefix + path, body, named)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def guest(self, path, token):
        return Guest(self.port, path, token)


@dataclass
class Guest(Client):
    token: str = field(default_factory=lambda: secrets.token_hex(16))

    def send(self, method, path, body=None, **headers):
        return super().send(method, path, body, x_device=self.token, **headers)


class RunningTable(Client):
    def __init__(
        self,
        folder: Path,
        served: Any,
        *,
        plugins: Any = None,
        secret: str = "s3cret",
        port: int = 0,
        public_url: str = "",
    ) -> None:
        library = ReloadingLibrary(lambda: ludo_kit.load(served, plugins=plugins))
        self.folder = folder / "games"
        self._listener: socket.socket = network.listen("127.0.0.1", port)

        def folders(name):
            (folder / name).mkdir(parents=True, exist_ok=True)
            return folder / name

        self.access = Access(secret, public_url=public_url)
        self._server = Server(TableApp(library, folders, self.access, seed=1))
        self._thread = Thread(target=self._server.run, args=[[self._listener]], daemon=True)
        super().__init__(self._listener.getsockname()[1], f"/{secret}/")
        self._thread.start()
        self.get("served")

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()
        self._listener.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def piece(page, player, step):
    return page.locator(f'.token[data-player="{player}"][data-step="{step}"]:visible')


def wait_for_actions(page, count):
    page.locator(f'main[data-actions="{count}"]').wait_for()


def show(page, game):
    """Goes on to another game, which costs much less than another page."""
    page.evaluate("document.querySelector('main').remove()")
    page.goto(f"{page.url.partition('#')[0]}#/game/{game}")
    page.locator("main").wait_for()


def stop_painting(page):
    """For a long test. The page is laid out and tapped as before, for a fifth less."""
    page.evaluate("document.documentElement.style.opacity = 0")


def shown_game(page):
    """The id of the game that the page shows, once it shows one."""
    page.locator("main.play").wait_for()
    return page.url.rpartition("/")[2]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(page, locator):
    """Unlike Playwright's own, it does not wait for a ringed piece to stand still, or be on top."""
    page.mouse.click(*middle(locator))


def tap(page, locator):
    """The same as `click`, with a finger."""
    page.touchscreen.tap(*middle(locator))


def forgive(console_errors, text="net::ERR_"):
    console_errors[:] = [error for error in console_errors if text not in error]


@contextmanager
def listening(device, game):
    """Yields a function that waits for the next mark, and gives None once the stream has ended."""
    connection = HTTPConnection("127.0.0.1", device.port, timeout=60)
    connection.request("GET", f"{device.prefix}api/games/{game}/changes")
    with connection.getresponse() as stream:
        assert stream.status == 200, stream.read()
        yield lambda: next((line for line in stream if line.strip()), None)
    connection.close()


# Waits until the person is to act, and gives the middle of what a finger would go for next: the
# die, a destination, a number that the table asks about, or a piece. Null once the game is over.
NEXT_GESTURE = """async () => {
  const wanted = [".roll:not([aria-disabled])", ".selecting .dot", ".board .number",
    ".can-move:not([data-height='0']) .halo"];
  for (let tries = 0; tries < 10_000; tries++) {
    if (document.querySelector("dialog.ranking")) return null;
    const found = wanted.map((it) => document.querySelectorAll(it)).find((all) => all.length);
    if (found) {
      window.gestures = (window.gestures ?? 0) + 1;
      const box = found[gestures % found.length].getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
  throw new Error("the game has stalled");
}"""


def play_by_gestures(next_gesture, tap_at):
    for _ in range(3000):
        if (place := next_gesture()) is None:
            return
        tap_at(*place)
    raise AssertionError("the taps lead nowhere")
