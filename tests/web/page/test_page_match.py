"""The match screen: what it offers, and that nothing entered on it is lost."""

import json
import re

from playwright.sync_api import expect
from table_support import rolled
from web_support import (
    SMALL_PHONE,
    button,
    shown_game,
)


def switch(page, label):
    return page.get_by_role("switch", name=re.compile(f"^{label}"))


def choose(page, name):
    page.locator(".game-card strong", has_text=name).first.click()
    expect(page.locator(".setup h2")).to_have_text(name)


def started(table, page):
    button(page, "Start game").click()
    return table.get(f"games/{shown_game(page)}/save")


def test_what_is_entered_stays_from_card_to_card_and_reaches_the_game(table, visit):
    page = visit(table, **SMALL_PHONE)
    page.get_by_label("Blue seat").select_option(label="Human")
    page.get_by_label("Blue's name").fill("Gran")
    page.get_by_text("Two dice", exact=True).tap()
    button(page, "Change the rules").tap()
    page.get_by_role("group", name="The rolls that bring").get_by_text("1", exact=True).tap()
    page.get_by_label("Pistol").fill("-1")
    page.keyboard.press("Tab")
    expect(page.locator("dialog .trouble")).to_have_text("Pistol must be at least 0, not -1.")
    switch(page, "Gun fight").uncheck()
    page.get_by_label("Search the rules").fill("captures")
    expect(switch(page, "Arrows")).to_have_count(0)
    switch(page, "Huffing").check()
    expect(switch(page, "Must capture")).to_be_disabled()
    expect(page.get_by_text("Not with “Huffing”: no capture could be passed up.")).to_be_visible()
    page.get_by_label("Search the rules").fill("mine")
    switch(page, "Mines").check()
    page.get_by_label("Mines for each player").fill("5")
    button(page, "Done").tap()

    choose(page, "Backgammon")
    expect(page.get_by_label("Black's name")).to_have_value("Gran")
    expect(page.locator(".changed-rules li")).to_have_count(0)
    choose(page, "Ludo Fighters")
    expect(button(page, "5 changes")).to_be_in_viewport(ratio=1)
    choose(page, "Classic Ludo")
    button(page, "Take back: Huffing").tap()
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    save = started(table, page)
    document = save["ruleset"]["document"]
    assert (list(document["plugins"]), "huff" in document["rules"]) == (["two_dice"], False)
    assert document["rules"]["mines"]["options"]["each"]["default"] == 5
    assert save["seats"] == {"green": "lumi", "yellow": "lumi"}
    page.get_by_role("link", name="New game").click()
    row = page.locator(".saved li")
    expect(row).to_contain_text("Gran")
    expect(row).to_contain_text("Mines · Only a 1 or 6 brings a piece out of the yard · Two dice")
    choose(page, "Classic Ludo")
    expect(button(page, "3 changes")).to_be_visible()


def test_the_search_knows_the_words_that_players_use(table, visit):
    page = visit(table)
    button(page, "Change the rules").click()
    for sought, found in ("reroll", "Re-rolls"), ("any roll", "Only a 6"), ("star", "safe square"):
        page.get_by_label("Search the rules").fill(sought)
        expect(page.locator(".rule-list .switch", has_text=found).first).to_be_visible()
        expect(page.locator(".rule-list .switch", has_text="gun fight").first).to_be_hidden()


def test_the_releases_last_match_opens_and_overrides_no_draft(table, visit):
    offered = [
        [{"name": "safe_squares", "enabled": True}, {"name": "three_tries", "enabled": True}],
        [
            {
                "name": "two_dice",
                "enabled": False,
                "options": {"doubles_bonus": True, "doubles_limit": 3},
            }
        ],
    ]
    changes = {
        "rules": {"safe_squares": False, "three_tries": True},  # the file has changed the second
        "plugins": {"two_dice": {"enabled": True, "doubles_limit": 5}},
    }
    last = {
        "seats": {
            "suggested": "red,green,yellow,blue",
            "who": [["red", "human"], ["green", ""], ["blue", "human"]],
        },
        "switches": {"offered": json.dumps(offered), "changes": changes},
    }
    draft = "extends: classic\nname: Sundays\n"
    page = visit(table, kept={"draft": draft, "match.ludo_fighters": last, "match.": last})
    expect(page.get_by_label("Blue seat")).to_have_value("human")
    expect(page.locator(".changed-rules li")).to_have_text(
        ["No square is safe", "Two dice, with other options"]
    )
    page.get_by_text("First home wins").click()
    choose(page, "Sundays")
    assert "changes" not in started(table, page)["ruleset"]
    expect(button(page, "Roll")).to_be_focused()


def test_continue_and_the_focus_move_on_from_a_deleted_game(table, visit):
    older = table.load(rolled({"red": [57, 57], "yellow": []}, 6))
    table.start("quick")
    page = visit(table)
    expect(page.get_by_role("progressbar", name="50% of the way")).to_be_visible()
    button(page, "Delete Quick Ludo").press("Enter")
    button(page, "Delete").press("Enter")
    expect(page.locator(".saved li")).to_have_count(1)
    expect(page.get_by_role("link", name="Turn 1, Red to play")).to_have_attribute(
        "href", f"#/game/{older}"
    )
    expect(page.locator(".saved li a")).to_be_focused()
    expect(page.get_by_role("link", name="Continue")).to_have_attribute("href", f"#/game/{older}")
    table.send("DELETE", f"api/games/{older}")
    expect(page.get_by_role("link", name="Continue")).to_have_count(0)
    expect(button(page, "Load a save")).to_be_focused()
