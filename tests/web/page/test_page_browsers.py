"""The page in browsers other than Chromium, and what the oldest of those cannot run."""

import re
from pathlib import Path

import pytest
from other_browsers import firefox, webkit
from web_support import (
    NEXT_GESTURE,
    play_by_gestures,
)

import ludo_kit
from ludo_kit import web
from ludo_kit.game.model import session_of

STATIC = Path(web.__file__).parent / "static"
# Each came after Safari 16.2, Firefox 121 or Chrome 111.
TOO_NEW = (
    r"\(\?<[=!]|Intl\.Segmenter|\.groupBy\(|withResolvers|fromAsync|AbortSignal\.any|URL\.parse\(|"
    r"checkVisibility|[pP]opover|startViewTransition|light-dark\(|@starting-style|@scope|(?m:^\s+&)"
)
WATCH = """async () => {
  while (!document.querySelector(".token")) await new Promise((next) => setTimeout(next, 20));
  localStorage["ludo-kit.speed"] = '"fast"';
  const root = document.documentElement;
  root.dataset.errors = "";
  addEventListener("error", ({ message }) => (root.dataset.errors += message));
  addEventListener("unhandledrejection", ({ reason }) => (root.dataset.errors += reason));
  return document.querySelector(".camera > .icons").textContent.trim();
}"""
SHORT = """
extends: ludo_fighters
include: [mines]
pieces: 1
dice: {faces: [5]}
rules: {exact_roll_to_finish: off}
"""


def test_the_game_uses_nothing_that_the_oldest_browsers_lack():
    """The editor needs Safari 16.4, so the page must not load its code until it is opened."""
    loaded, waiting = set(), [STATIC / "main.js"]
    while waiting:
        loaded.add(file := waiting.pop())
        imports = re.findall(r'from "(\.[^"]+)"', file.read_text(encoding="utf-8"))
        waiting += {(file.parent / name).resolve() for name in imports} - loaded
    assert STATIC / "play" / "board.js" in loaded
    for file in *loaded, *STATIC.glob("styles/*.css"):
        assert not re.findall(TOO_NEW, file.read_text(encoding="utf-8")), file


@pytest.mark.slow
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_short_game_with_a_mine_and_a_gun_fight(table, tmp_path, launch):
    start = ludo_kit.Game(ludo_kit.loads(SHORT), position={"red": [44], "green": [36]}, turn="red")
    start.roll(5)
    start.play("mine with red 44")
    session_of(start).seats = {"green": "random"}
    game = table.load(start)
    with launch(tmp_path) as browser:
        browser.open(f"{table.url}#/game/{game}")
        assert browser.evaluate(WATCH) == "💣"
        play_by_gestures(lambda: browser.evaluate(NEXT_GESTURE), browser.tap)
        told = browser.evaluate("() => document.body.textContent")
        assert ("Red wins!" in told, "knocks out Green" in told, "are off" in told) == (
            True,
            True,
            False,
        )
        assert browser.evaluate("() => document.documentElement.dataset.errors") == ""
