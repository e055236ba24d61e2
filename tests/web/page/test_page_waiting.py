"""The page while it waits: for a roll, for a pick from a list, or for a draft's trial games."""

import pytest
from editor_support import tab, write
from table_support import rolled
from web_support import SMALL_PHONE, show

import ludo_kit

expect = pytest.importorskip("playwright.sync_api").expect
BIDDING = """
extends: classic
rules:
  bidding:
    says: A player may bid in place of a move.
    hook: |
      on decide for n in 1..30 then offer bid with n
      on choose then end turn
"""
CUT = "names => names.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"
REPEATS = """() => [...new Set(
  [...document.querySelectorAll("main *")].map((it) => getComputedStyle(it).animationIterationCount)
)]"""


def test_names_fit_motion_ends_and_typing_in_a_list_plays_nothing(table, visit):
    position = {player: [0] for player in ludo_kit.load("goose").board.players}
    game = table.load(ludo_kit.Game("goose", position=position, turn="orange"))
    page = visit(table, f"game/{game}", reduced_motion="no-preference", **SMALL_PHONE)
    assert page.locator(".players strong").evaluate_all(CUT) == []
    repeats = page.evaluate(REPEATS)

    show(page, table.load(rolled({"red": [10], "green": []}, 2)))
    repeats += page.evaluate(REPEATS)
    assert (len(set(repeats)) > 1, "infinite" in repeats) == (True, False)

    bidding = rolled({"red": [], "green": []}, 2, ruleset=ludo_kit.loads(BIDDING))
    show(page, table.load(bidding))
    page.get_by_label("Which number?").press_sequentially("12")  # the key 1 would play Pass
    page.locator(".picker .move").tap()
    expect(page.locator(".log")).to_contain_text("Bid: 12")


def test_a_trial_that_fails_is_a_warning_and_a_large_hand_has_room(table, new_device):
    page = new_device(**SMALL_PHONE).new_page()
    stopped = {"error": "the trial was stopped at its limit"}
    page.route("**/draft/trial", lambda route: route.fulfill(status=503, json=stopped))
    page.goto(f"{table.url}#/editor")
    expect(page.locator(".problems .warning")).to_have_text("The trial was stopped at its limit")

    write(page, "extends: tock\ndeck: {deal: [10]}\n")
    expect(page.locator("[data-rule=need_six_to_enter]")).to_have_count(0)
    tab(page, "Try")
    last = page.locator(".trying > .rolling select").bounding_box()
    assert last["y"] + last["height"] <= page.locator(".trying div.frame").bounding_box()["y"]
