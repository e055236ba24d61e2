"""A plugin's events that are named like the game's own."""

from dataclasses import dataclass

from playwright.sync_api import expect
from table_support import rolled
from web_support import (
    piece,
    wait_for_actions,
)

import ludo_kit


@dataclass(frozen=True)
class Echoes:
    """It speaks after each move."""

    @ludo_kit.hookimpl
    def on_event(self, event):
        if hasattr(event, "path"):
            for kind in "move", "roll", "capture", "send", "home", "win":
                yield ludo_kit.Event(kind, player=event.player, says=f"a {kind}")


def test_they_are_logged_but_not_acted_out(open_table, visit):
    table = open_table("classic", plugins=[Echoes])
    game = table.load(rolled({"red": [10], "green": []}, 2, ruleset="classic", plugins=[Echoes]))
    page = visit(table, f"game/{game}", speed="fast", reduced_motion="reduce")
    page.locator(".move").click()
    wait_for_actions(page, 2)
    expect(piece(page, "red", 12)).to_have_count(1)
    expect(page.locator(".log")).to_contain_text("capture")
    assert page.locator(".die[data-spent] [aria-label='2']").count() == 1
    assert page.locator(".last-move circle").count() == 2
