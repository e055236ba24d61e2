"""Cards on a small phone: the deck, the hand, the cover, and Tock on four devices."""

import json
from itertools import count

from playwright.sync_api import expect
from table_support import invitation
from web_support import (
    BY_HAND,
    button,
    click,
    piece,
    stop_painting,
    wait_for_actions,
)

import ludo_kit
from ludo_kit.game.model import session_of
from ludo_kit.table.play import stored_game

PLAYERS = ("red", "green", "yellow", "blue")
CARDS = set(ludo_kit.load("tock").deck.cards)
POSITION = {"red": [10, 30], "green": [40], "yellow": [5], "blue": [5]}
HANDS = {"red": ["two", "seven", "jack"], "green": ["three", "queen"]}
# Keeps the text of every answer that the page gets.
LISTEN = """{
  const send = fetch;
  window.heard = [];
  window.fetch = async (...request) => {
    const answer = await send(...request);
    heard.push(await answer.clone().text());
    return answer;
  };
}"""


def tock(**seats):
    game = ludo_kit.Game("tock", position=POSITION, turn="red", hands=HANDS, seed=1)
    session_of(game).seats = seats
    return game


def card(page, name):
    return page.locator(f".fan [data-card={name}]").first


def test_a_card_is_picked_and_put_back_unheard_and_a_seven_and_a_jack_are_tapped(table, visit):
    game = table.load(tock(green="random", yellow="random", blue="random"))
    page = visit(table, f"game/{game}", **BY_HAND)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    card(page, "two").tap()
    expect(page.locator(".dot")).to_have_count(2)
    button(page, "Put back").tap()
    expect(page.locator(".dot")).to_have_count(0)
    card(page, "seven").tap()
    click(page, piece(page, "red", 10).locator(".halo"))
    expect(page.locator(".selecting .dot")).to_have_count(7)
    assert posts == []

    moves = table.state(game)["moves"][1]["next"]["moves"]
    [part] = [move["index"] for move in moves if move["target"] == 13]
    click(page, page.locator(f'.dot[data-move="{part}"]'))
    expect(page.locator(".who small")).to_have_text("4 left to play")
    click(page, piece(page, "red", 30).locator(".halo"))
    moves = table.state(game)["moves"]
    [rest] = [move["index"] for move in moves if move["target"] == 34]
    click(page, page.locator(f'.dot[data-move="{rest}"]'))
    wait_for_actions(page, 5)

    card(page, "jack").tap()
    click(page, piece(page, "red", 13).locator(".halo"))
    click(page, piece(page, "yellow", 5).locator(".halo"))
    expect(piece(page, "red", 41)).to_have_count(1)


def test_a_shared_device_covers_each_hand_until_it_is_asked_for(table, visit):
    page = visit(table, f"game/{table.load(tock())}", **BY_HAND)
    for player, names in HANDS.items():
        expect(page.locator(".who small")).to_have_text(f"Pass the device to {player.title()}")
        expect(page.locator(".fan, .move")).to_have_count(0)
        page.locator(".cover").click()
        expect(page.locator(".fan button")).to_have_count(len(names))
        card(page, names[0]).tap()
        click(page, page.locator(".can-move .halo").first)
    expect(page.locator(".cover")).to_be_visible()


def test_a_hand_can_be_read_beside_the_whole_board(table, visit):
    game = table.start("tock", dict.fromkeys(PLAYERS, "random") | {"red": "human"})
    page = visit(table, f"game/{game}", **BY_HAND)
    card(page, table.state(game)["hand"]["cards"][0]["name"]).tap()
    expect(button(page, "Pass this card")).to_be_in_viewport(ratio=1)
    boxes = [it.bounding_box() for it in page.locator(".fan button").all()]
    assert (len(boxes), min(box["width"] for box in boxes) >= 44) == (5, True)
    expect(page.locator(".turn-box")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_top_card_is_turned_up_and_no_die_is_shown(table, visit):
    game = table.start("colour_trail", {"red": "human", "green": "human"})
    page = visit(table, f"game/{game}", **BY_HAND)
    button(page, "Draw").tap()
    wait_for_actions(page, 1)
    drawn = ludo_kit.load("colour_trail").deck.cards[table.state(game)["roll"]["card"]]
    expect(page.locator(".players").get_by_role("img", name=drawn.label)).to_be_visible()
    button(page, "Players").tap()
    expect(page.get_by_role("heading", name="Cards drawn so far")).to_be_visible()
    expect(page.locator(".face")).to_have_count(0)


def cards_in(value):
    """Every card's name that a part of a state holds."""
    if isinstance(value, dict):
        return {name for it in value.values() for name in cards_in(it)}
    if isinstance(value, list):
        return {name for it in value for name in cards_in(it)}
    return {value} & CARDS if isinstance(value, str) else set()


def states_in(text):
    answer = json.loads(text)
    state = answer.get("state", answer)
    return [state] if state and "pieces" in state else []


def test_tock_through_two_deals_on_four_devices(open_table, new_device, monkeypatch):
    monkeypatch.setattr(stored_game, "new_seed", count(1).__next__)
    table = open_table("classic")
    game = table.start("tock", dict.fromkeys(PLAYERS, "human"), open=True)
    pages = {player: new_device(**BY_HAND).new_page() for player in PLAYERS}
    for player, page in pages.items():
        page.add_init_script(LISTEN)
        page.goto(f"{table.url}#/game/{game}" if player == "red" else invitation(table, game))
        stop_painting(page)
        if player != "red":
            page.get_by_label("Type your name").fill(f"P{len(player)}{player[0]}")
            button(page, f"Play as {player.title()}").tap()
    expect(pages["red"].get_by_text("On their own device")).to_have_count(3)
    button(pages["red"], "Start game").tap()

    def referee():
        return ludo_kit.Game.loads((table.folder / f"{game}.game").read_text().partition("\n")[2])

    now = referee()
    while sum(event.kind == "deal" for event in now.events) <= 2 * len(PLAYERS):
        page, actions = pages[now.turn], len(now.history)
        wait_for_actions(page, actions)
        if not now.counts:
            page.locator(".fan button:not([data-barred])").last.click()
        if now.counts or not page.locator(".action.primary").count():
            click(page, page.locator(".can-move:not([data-height='0']) .halo").first)
            if (dots := page.locator(".selecting .dot")).count():
                click(page, dots.last)
        else:
            page.locator(".action.primary").click()
        expect(page.locator("main")).not_to_have_attribute("data-actions", str(actions))
        now = referee()

    moments = {}  # the game, by its number of actions
    for actions in range(len(now.history), -1, -1):
        moments[actions] = now.copy()
        session_of(now).rewind(max(0, actions - 1))
    for player, page in pages.items():
        states = [state for text in page.evaluate("heard") for state in states_in(text)]
        assert len(states) > 10
        for state in states:
            then = moments[state["actions"]]
            log, *_ = (state.pop(key) for key in ("log", "events", "roll"))
            for sent, event in zip(log, then.events, strict=True):
                assert cards_in(sent) <= cards_in(event.to_dict(player))
            assert cards_in(state) == set(then.hand(player) if state["hand"] else ())
