"""Several devices and tabs at one game, in a real Chromium."""

from itertools import count

import pytest
from playwright.sync_api import expect
from table_support import SPRINT, THREE, invitation, invite, opened, rolled
from web_support import (
    SMALL_PHONE,
    button,
    forgive,
    piece,
    stop_painting,
    wait_for_actions,
)

from ludo_kit.game.model import session_of
from ludo_kit.table import bounds
from ludo_kit.table.play import stored_game

CHOICE = "button:is(.roll, .move):not([aria-disabled])"
MARKUP = "<img src=x> Bo"


@pytest.fixture
def scan(open_table, new_device):
    """Opens an invitation in a browser context of its own, as a guest's phone would."""

    def open_page(url):
        page = new_device(**SMALL_PHONE).new_page()
        page.goto(url)
        return page

    return open_page


def join(page, name, colour):
    page.get_by_label("Type your name").fill(name)
    button(page, f"Play as {colour}").tap()
    expect(page.locator("dialog.joining")).to_have_count(0)


def test_a_whole_game_on_three_phones(open_table, visit, scan, console_errors, monkeypatch):
    monkeypatch.setattr(stored_game, "new_seed", count(1).__next__)
    table = open_table("classic")
    game = table.post("start", draft=SPRINT, seats=THREE, names={"red": "Dad"})["id"]
    host = visit(table, f"game/{game}", **SMALL_PHONE)
    button(host, "Players").tap()
    button(host, "Play on own phones").tap()
    link = host.get_by_label("Link").input_value()
    ann, bo = scan(link), scan(link)
    button(ann, "Play as Green").tap()
    expect(ann.get_by_role("dialog")).to_contain_text("Type your name first.")
    join(ann, "Ann", "Green")
    expect(button(bo, "Play as Green")).to_have_count(0)
    join(bo, MARKUP, "Yellow")
    expect(host.locator(".seat-rows strong")).to_have_text(["Dad", "Ann", MARKUP])
    expect(ann.get_by_role("dialog")).to_contain_text("Waiting for the host to start")
    button(host, "Start game").tap()
    expect(ann.get_by_role("dialog")).to_have_count(0)
    for name in "Undo", "Save":
        expect(button(ann, name)).to_be_hidden()
    expect(ann.get_by_role("link", name="Editor")).to_be_hidden()
    pages, asleep = {"red": host, "green": ann, "yellow": bo}, set()
    for page in pages.values():
        stop_painting(page)

    def play_until(is_done):
        while (state := table.state(game))["turn"] and not is_done(state):
            for player in pages.keys() - asleep:
                wait_for_actions(pages[player], state["actions"])
                assert (pages[player].locator(CHOICE).count() > 0) == (player == state["turn"])
            # A tap so soon after another would be half of a double tap, which the turn box ignores.
            pages[state["turn"]].locator(CHOICE).first.click()
            wait_for_actions(pages[state["turn"]], state["actions"] + 1)
        return state

    # Ann's phone drops out as her turn ends, and misses the others' turns and a restart.
    play_until(lambda state: state["turn"] == "yellow")
    ann.context.set_offline(True)
    asleep.add("green")
    assert play_until(lambda state: state["turn"] == "green")["turn"] == "green"
    table.stop()
    for page in pages.values():
        expect(page.locator("#offline")).to_be_visible()
    table = open_table("classic", port=table.port)
    ann.context.set_offline(False)
    asleep.clear()
    for page in pages.values():
        expect(page.locator("#offline")).to_be_hidden()
    assert play_until(lambda state: state["turn"] == "yellow")["turn"] == "yellow"
    bo.reload()

    assert play_until(lambda state: False)["winner"]
    for page in pages.values():
        expect(page.locator("dialog.ranking")).to_be_visible()
        assert page.locator("img[src=x]").count() == 0
    button(host, "Rematch").tap()
    for page in pages.values():
        wait_for_actions(page, 0)
    button(ann, "Players").tap()
    expect(ann.locator(".seat-rows li").nth(1)).to_contain_text("AnnOn this device")
    forgive(console_errors)


def test_lumi_plays_with_only_a_watcher_awake_and_a_guest_resigns(table, visit, scan):
    start = rolled({"red": [5], "green": [5], "yellow": [5]}, 3, ruleset="classic")
    game = table.load(start)
    table.post(f"games/{game}/open")
    invite(table, game, "green", "Away")
    guest = scan(invitation(table, game))
    button(guest, "Just watch").tap()
    host = visit(table, f"game/{game}", **SMALL_PHONE)
    button(host, "Players").tap()
    button(host, "Options for Away").tap()
    button(host, "Hand it to Lumi").tap()
    expect(guest.locator(".note")).to_have_text("Lumi now plays for Away.")
    host.close()
    table.act(game, "move", move=0)
    expect(guest.locator(".players [aria-current]")).to_contain_text("Yellow")

    button(guest, "Take a seat").tap()
    join(guest, "Bo", "Yellow")
    button(guest, "Players").tap()
    expect(guest.locator(".dice-tally tbody tr").first.locator("td")).to_have_text(list("0010001"))
    button(guest, "Options for Bo").tap()
    button(guest, "Resign").tap()
    button(guest, "Yes, resign").tap()
    expect(guest.locator(".log")).to_contain_text("resigns")
    assert table.state(game)["places"] == {"yellow": 3}
    table.post(f"games/{game}/close")
    expect(guest.locator("main")).to_contain_text("ask the host for a new one")


def test_a_lost_reply_is_no_failure_and_a_new_phone_gets_the_seat(
    table, visit, scan, console_errors
):
    game = table.start(
        "team_up", dict.fromkeys(["red", "green", "yellow", "blue"], "human"), open=True
    )
    host, old = visit(table, f"game/{game}", **SMALL_PHONE), scan(invitation(table, game))
    expect(host.locator(".seat-rows :is(h3, strong)")).to_have_text(
        ["Team 1", "Red", "Yellow", "Team 2", "Green", "Blue"]
    )
    old.route("**/take", lambda route: (route.fetch(), route.abort()), times=1)
    join(old, "Ann", "Green")
    button(host, "Start game").tap()
    new = scan(invitation(table, game))
    button(new, "I am Ann: ask the host for my seat").tap()
    button(host, "Allow").tap()
    expect(new.locator(".players [data-mine]")).to_contain_text("Ann")
    expect(old.locator(".party-line")).to_contain_text("You are watching.")

    rematch = table.post(f"games/{game}/rematch")["id"]
    new.wait_for_url(f"**/{rematch}-*/")
    link = invitation(table, game)
    table.send("DELETE", f"api/games/{game}")
    new.goto(link)
    new.wait_for_url(f"**/{rematch}-*/")
    expect(new.locator(".players [data-mine]")).to_contain_text("Ann")
    forgive(console_errors)


def test_who_is_away_is_shown_with_what_can_be_done(table, visit, monkeypatch):
    monkeypatch.setattr(bounds, "AWAY_SECONDS", 0)
    game = opened(table, rolled({"red": [5], "green": [5]}, 3, ruleset="classic"))
    invite(table, game, "green", "Ann").post(f"games/{game}/here")
    host = visit(table, f"game/{game}", **SMALL_PHONE)
    expect(host.locator(".players [data-away] strong")).to_have_text("Ann")
    expect(host.locator(".party-line")).to_contain_text("you can hand the seat to Lumi")
    expect(host.locator(".party-line")).to_be_in_viewport()


def test_a_game_begun_for_own_phones_shows_its_code_though_bots_have_the_seats(table, visit):
    page = visit(table, speed="normal")
    page.get_by_role("switch", name="Everyone on their own phone").check()
    button(page, "Start game").click()
    expect(page.get_by_role("dialog")).to_contain_text("No seat is free")
    expect(page.get_by_role("dialog")).to_contain_text("--host 0.0.0.0")
    button(page, "Options for Green").click()
    button(page, "Hand it to a person").click()
    expect(page.locator(".seat-rows [data-free]")).to_contain_text("Green")


def test_an_undo_during_ones_own_walk_is_kept_and_no_tab_replays_it(table, visit):
    game = table.load(rolled({"red": [5], "yellow": []}, 5, ruleset="classic"))
    page = visit(table, f"game/{game}", speed="slow")
    other = visit(table, f"game/{game}")
    other.evaluate("localStorage['ludo-kit.forced'] = 'true'")
    posts = []
    other.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.locator(".move").click()
    page.evaluate("document.querySelector('.toolbar button').click()")
    expect(page.locator(".move:not([aria-disabled])")).to_have_count(1)
    table.post(f"games/{game}/name", player="red", name="Dad")
    button(other, "Players").click()
    expect(other.locator(".seat-rows")).to_contain_text("Dad")  # so it has seen the undo too
    expect(piece(other, "red", 5)).to_have_count(1)
    assert (posts, table.state(game)["actions"]) == ([], 1)


def test_pause_holds_in_every_tab(table, visit):
    game = table.start(seats={"red": "random", "yellow": "random"})
    one, other = (visit(table, f"game/{game}", speed="fast") for _ in range(2))
    button(one, "Pause").click()
    expect(button(other, "Resume")).to_be_visible()
    paused = table.state(game)
    other.reload()
    expect(button(other, "Resume")).to_be_visible()
    assert table.state(game)["version"] == paused["version"]
    button(other, "Resume").click()
    expect(button(one, "Pause")).to_be_visible()
    expect(one.locator("main")).not_to_have_attribute("data-actions", str(paused["actions"]))


def test_nothing_is_left_of_an_outage_and_the_bots_go_on(table, visit, console_errors):
    start = rolled({"red": [5], "yellow": [5]}, 3, ruleset="classic")
    session_of(start).seats = {"yellow": "random"}
    page = visit(table, f"game/{table.load(start)}")
    page.locator(".move").wait_for()
    page.context.set_offline(True)
    page.locator(".move").click()
    expect(page.locator("#offline")).to_be_visible()
    page.route("**/bot-action", lambda route: route.abort(), times=1)
    page.context.set_offline(False)
    expect(page.get_by_text("not answering").filter(visible=True)).to_have_count(0)
    page.locator(".move").click()
    expect(button(page, "Roll")).to_be_visible()
    forgive(console_errors)


def test_seven_tabs_leave_the_browser_a_connection_to_play_on(table, visit):
    game = table.load(rolled({"red": [5], "yellow": []}, 3, ruleset="classic"))
    tabs = [visit(table, f"game/{game}")]
    for _ in range(6):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(tabs[0].url)
        wait_for_actions(tabs[-1], 1)
    tabs[-1].locator(".move").click()
    for tab in tabs:
        wait_for_actions(tab, 2)


def test_the_rulebook_takes_the_focus_and_gives_it_back(table, visit):
    page = visit(table, f"game/{table.start()}")
    button(page, "Rules").press("Enter")
    expect(page.locator("iframe")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Rules")).to_be_focused()
