"""Moves are made on the board. Every gesture is a finger's, on a screen of 360 by 640."""

import random

import pytest
from playwright.sync_api import expect
from table_support import rolled
from web_support import (
    BY_HAND,
    NEXT_GESTURE,
    button,
    middle,
    piece,
    play_by_gestures,
    show,
    stop_painting,
    wait_for_actions,
)

import ludo_kit
from ludo_kit.game.model import session_of

HOUSES = ("pairs", "two_colours", "shields", "second_lap")
# Notes each move that is sent, and answers with the same state, so that the next tap can follow.
HOLD_STILL = """(state) => {
  window.send ??= window.fetch;
  window.played = [];
  window.fetch = async (url, options) => {
    if (!url.endsWith("/move")) return send(url, options);
    const { move, sum } = JSON.parse(options.body);
    played.push(move ?? state.moves.length + sum);
    return Response.json(state);
  };
}"""
# What came of a tap: the moves that were played or asked about, and the destinations on show.
OUTCOME = """async () => {
  const box = document.querySelector(".turn-box");
  const all = (selector) => [...document.querySelectorAll(selector)];
  while (box.dataset.awaiting === "table") await new Promise((next) => setTimeout(next));
  const asked = all("[data-awaiting=answer] .move").map((it) => +it.dataset.move);
  if (asked.length) box.querySelector(".cancel").click();
  const dots = all(".selecting .dot").map((it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return [+it.dataset.move, [x + width / 2, y + height / 2]];
  });
  return [[...played.splice(0), ...asked], dots];
}"""


def tangled_position(ruleset):
    """Of a random game, where most moves end where a piece stands or another move ends."""
    game, chance = ludo_kit.Game(ruleset, seed=2), random.Random(2)
    best, most = None, 0
    square = ruleset.board.square
    while not game.over and len(game.history) < 300:
        if game.awaiting == "roll":
            game.roll()
            continue
        moves = game.legal_moves()
        held = [square(player, step) for player, steps in game.pieces.items() for step in steps]
        ends = [square(move.player, move.target) for move in moves if move.count]
        if ends:
            tangle = sum(end in held or ends.count(end) > 1 for end in ends) / len(game.counts)
            if (score := tangle + len(ends) / 10 + chance.random()) > most:
                best, most = game.copy(), score
        game.play(chance.choice(moves))
    return best


def at(page, player, step):
    return middle(piece(page, player, step).last.locator(".halo"))


def seated(game, person):
    session_of(game).seats = {player: "random" for player in game.players if player != person}
    return game


def backgammon(*dice, turn="white"):
    game = ludo_kit.Game("backgammon", turn=turn, seed=1)
    game.roll(*dice)
    return game


def test_every_walk_and_sum_is_reached_by_its_piece_and_its_square(table, visit):
    """Each board is turned for whoever is to move."""
    houses = [ludo_kit.loads(f"extends: classic\ninclude: [{name}]") for name in HOUSES]
    page = visit(table, f"game/{table.start()}", **BY_HAND)
    stop_painting(page)

    def tap(place):
        page.touchscreen.tap(*place)
        return page.evaluate(OUTCOME)

    for game in map(tangled_position, [*map(ludo_kit.load, ludo_kit.presets()), *houses]):
        shown = table.get(f"games/{table.load(seated(game, game.turn))}")
        state = shown["state"]
        show(page, shown["id"])
        page.evaluate(HOLD_STILL, state)
        page.evaluate("new Promise(requestAnimationFrame)")
        walks = [
            it for it in state["moves"] + state["sums"] if it["count"] and not it["is_wasteful"]
        ]
        for stand in {(it["player"], it["origin"]) for it in walks}:
            own = {it["index"] for it in walks if (it["player"], it["origin"]) == stand}
            place = at(page, *stand)
            meant, dots = tap(place)
            assert {*meant, *dict(dots)} == own, (game.ruleset.name, stand)
            assert len(meant) == (len(own) == 1)
            for number, (move, destination) in enumerate(dots):
                if number:
                    tap(place)
                assert move in tap(destination)[0], (game.ruleset.name, stand)


def test_the_eight_point_and_then_the_five_point_plays_one_checker(table, visit):
    game = table.load(backgammon(1, 3))
    page = visit(table, f"game/{game}", **BY_HAND)
    page.touchscreen.tap(*at(page, "white", 17))
    expect(page.locator(".dot")).to_have_count(3)  # the 7, the 5 and the 4
    five_point = ludo_kit.load("backgammon").board.square("white", 20)
    x, y = middle(page.locator(f".point[data-square={five_point}] polygon"))
    page.touchscreen.tap(x, y)
    wait_for_actions(page, 2)
    state = table.state(game)
    assert [state["pieces"]["white"].count(step) for step in (17, 18, 20)] == [2, 0, 1]
    assert (state["turn"], state["counts"]) == ("white", [1])
    expect(page.locator(".last-move circle")).to_have_count(2)


def test_a_drag_plays_a_sum_and_one_that_ends_nowhere_plays_nothing(table, visit):
    game = table.load(rolled({"red": [10], "yellow": []}, 1, 3, plugins={"two_dice": True}))
    page = visit(table, f"game/{game}", speed="fast", reduced_motion="reduce", **BY_HAND)
    touch, start = page.context.new_cdp_session(page), at(page, "red", 10)

    def drag(end):
        for kind, places in (
            ("Start", [start]),
            ("Move", [(180, 280)]),
            ("Move", [end]),
            ("End", []),
        ):
            points = [{"x": x, "y": y} for x, y in places]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    drag((60, 400))
    expect(page.locator(".selecting .dot")).to_have_count(3)
    assert (at(page, "red", 10), table.state(game)["actions"]) == (pytest.approx(start, abs=1), 1)
    drag(middle(page.locator(".dot").last))
    wait_for_actions(page, 3)
    assert max(table.state(game)["pieces"]["red"]) == 14


def test_a_piece_where_another_would_land_plays_its_own_move_and_a_near_miss_counts(table, visit):
    game = table.load(rolled({"red": [1], "yellow": []}, 6, ruleset="classic"))
    page = visit(table, f"game/{game}", **BY_HAND)
    x, y = at(page, "red", 1)
    page.touchscreen.tap(x, y)
    expect(button(page, "Roll again")).to_be_visible()
    assert sorted(table.state(game)["pieces"]["red"]) == [0, 0, 0, 7]
    show(page, table.load(rolled({"red": [1], "yellow": []}, 2, ruleset="classic")))
    page.mouse.click(x, y + 20)
    expect(piece(page, "red", 3)).to_have_count(1)


def test_the_board_turns_to_bring_ones_own_colour_nearest(table, visit):
    page = visit(table, f"game/{table.start()}", **BY_HAND)
    for colour in "red", "green", "yellow":
        show(page, table.load(seated(ludo_kit.Game("classic", turn=colour), colour)))
        x, y = middle(page.locator(f".yard[data-player={colour}]"))
        across, down = middle(page.locator(".board"))
        assert (x < across, y > down) == (True, True)
        assert at(page, colour, 0) == pytest.approx((x, y), abs=35)
        assert middle(button(page, "Roll"))[1] > y
    for colour in "white", "black":
        show(page, table.load(seated(backgammon(1, 3, turn=colour), colour)))
        assert at(page, colour, 19)[1] > middle(page.locator(".board"))[1]


def test_a_whole_game_of_backgammon(table, visit):
    game = table.start("backgammon", {"white": "random", "black": "human"})
    page = visit(table, f"game/{game}", **BY_HAND)
    stop_painting(page)
    play_by_gestures(lambda: page.evaluate(NEXT_GESTURE), page.mouse.click)
    state = table.state(game)
    assert state["pieces"][state["winner"]] == [25] * 15
    mood = "won" if state["winner"] == "black" else "lost"
    expect(page.locator(".cup")).to_have_attribute("data-mood", mood)
