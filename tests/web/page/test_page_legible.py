"""What can be made out on a small phone: crowds, stars, teams, names and reasons."""

from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect
from table_support import rolled
from web_support import (
    SMALL_PHONE,
    button,
    middle,
    piece,
    show,
)

import ludo_kit

SIX_ON_A_STAR = {"red": [19], "green": [9, 9], "yellow": [48, 48], "blue": [35, 35]}
# Counts the elements that match a selector as they are added, or as they gain a class.
COUNT = """(selector) => {
  window.seen = new Set();
  new MutationObserver(() => {
    for (const element of document.querySelectorAll(selector)) seen.add(element);
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["class"] });
}"""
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


def test_six_rivals_face_one_volley_and_then_all_can_be_made_out(table, visit):
    game = table.load(rolled(SIX_ON_A_STAR, 3))
    page = visit(table, f"game/{game}", speed="fast", reduced_motion="reduce", **SMALL_PHONE)
    page.evaluate(COUNT, "[data-fight]")
    page.locator(".move").tap()
    expect(button(page, "Roll")).to_be_visible()
    assert page.evaluate("seen.size") == 1
    expect(page.locator(".note")).to_contain_text("Nobody is captured on a safe square")

    counters = page.locator(".counter:visible")
    assert sorted(text.strip() for text in counters.all_text_contents()) == ["B2", "G2", "R", "Y2"]
    discs = [counter.locator("circle") for counter in counters.all()]
    assert min(disc.bounding_box()["width"] for disc in discs) >= 15
    assert min(dist(a, b) for a, b in combinations(map(middle, discs), 2)) >= 15
    expect(page.locator(".covered-mark[data-mark=star]")).to_have_count(1)


def test_pachisi_shows_the_teams_and_which_way_a_piece_is_going(table, visit):
    position = {"red": [3, 81, 20], "green": [], "yellow": [], "blue": []}
    game = table.load(ludo_kit.Game("pachisi", position=position, turn="red"))
    page = visit(table, f"game/{game}", **SMALL_PHONE)
    expect(page.locator(".players strong")).to_have_text(["Red", "Yellow", "Green", "Blue"])
    plates = ["".join(text.split()) for text in page.locator(".plate").all_text_contents()]
    assert plates == ["Red+Y", "Green+B", "Yellow+R", "Blue+G"]

    def upward(step):
        parts = (piece(page, "red", step).locator(part) for part in (".halo", ".heading"))
        body, arrow = (middle(part)[1] for part in parts)
        return body - arrow

    assert (upward(3) > 3, upward(81) < -3) == (True, True)  # red's arm points up the screen
    expect(page.locator(".heading:visible")).to_have_count(2)


def test_a_piece_slides_down_the_snake_that_is_drawn(table, visit):
    game = table.load(rolled({"red": [84], "green": []}, 3, ruleset="snakes_and_ladders"))
    page = visit(table, f"game/{game}", speed="fast", reduced_motion="reduce", **SMALL_PHONE)
    page.evaluate(COUNT, ".jump.lit")
    page.locator(".move").tap()
    expect(button(page, "Roll")).to_be_visible()
    expect(page.locator(".note")).to_have_text("Red slides down a snake to 24.")
    head = page.evaluate_handle("[...seen][0].querySelector('ellipse')")
    square = ludo_kit.load("snakes_and_ladders").board.square("red", 87)
    assert dist(middle(head), middle(page.locator(f"[data-square={square}]"))) < 3
    expect(page.locator(".players")).to_contain_text("on 24")


def test_players_go_by_their_names_to_the_final_ranking(table, visit):
    draft = "extends: ludo_fighters\nopening: first_seat\n"
    draft += "setup: {red: [19], green: [9], blue: [35]}\n"
    draft += "dice: {faces: [3]}\nrules: {sudden: {says: A move wins., hook: on land then win}}"
    seats, names = dict.fromkeys(["red", "green", "blue"], "human"), {"red": "<b>Ann", "blue": "Bo"}
    game = table.post("start", draft=draft, seats=seats, names=names)["id"]
    page = visit(table, f"game/{game}", **SMALL_PHONE)
    expect(page.locator(".who h2")).to_contain_text("<b>Ann")
    button(page, "Roll").click()
    page.locator(".move").tap()
    dialog = page.get_by_role("dialog", name="<b>Ann wins!")
    expect(dialog.locator("strong")).to_have_text(["<b>Ann", "Bo", "Green"])
    expect(dialog.locator(".place")).to_have_text(["1st", "2nd", "3rd"])
    expect(page.locator(".log")).to_contain_text("glances off Bo's blue dome")


def test_a_choice_for_several_pieces_asks_which(table, visit):
    mines = ludo_kit.loads("extends: classic\ninclude: [mines]")
    game = table.load(rolled({"red": [10, 30], "green": []}, 2, ruleset=mines))
    page = visit(table, f"game/{game}", **SMALL_PHONE)
    page.get_by_role("button", name="Lay a mine").tap()
    expect(page.locator(".who")).to_contain_text("Which piece?")
    piece(page, "red", 10).tap()
    expect(page.locator(".camera > .icons")).to_have_text("💣")
    [mine] = [shown for shown in table.state(game)["shown"] if shown["square"]]
    assert mine["square"] == mines.board.square("red", 10)


@pytest.mark.parametrize("height", [640, 740])
@pytest.mark.parametrize("dice", [(2, 3), (2, 3, 4)])
def test_the_dice_leave_room_to_read_whose_turn_it_is(table, visit, dice, height):
    ruleset = ludo_kit.loads(f"extends: classic\ndice: {{count: {len(dice)}, play: each}}")
    game = table.load(rolled({"red": [10, 30], "green": []}, *dice, ruleset=ruleset))
    page = visit(table, f"game/{game}", viewport={"width": 360, "height": height})
    expect(page.locator(".who small")).to_have_text("Tap a piece")
    cut = "lines => lines.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"
    assert page.locator(".who :is(h2, small)").evaluate_all(cut) == []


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
