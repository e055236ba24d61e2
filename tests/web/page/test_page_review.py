"""The review at the end of a game, and training on the match screen, on a phone."""

import pytest
from playwright.sync_api import expect
from web_support import (
    SMALL_PHONE,
    button,
    piece,
)

from playing import act, set_up, with_hook


def test_a_tap_on_an_award_or_a_moment_goes_to_its_position(table, visit):
    rules = with_hook(["on home then win", "on turn if turn.number == 2 then win"])
    game = table.load(act(set_up(rules, red=[55, 10]), 2, "10 to 12"))
    page = visit(table, f"game/{game}", **SMALL_PHONE)
    button(page, "Final ranking").tap()
    expect(page.locator(".ranking .curve polygon")).to_have_count(2)
    page.locator(".award", has_text="Luckiest").tap()
    review = page.locator("dialog.review")
    expect(review.locator(".told-of")).to_contain_text("Red rolls 2")
    expect(review.locator(".chances")).to_contain_text("100%")
    review.locator(".moments-of button", has_text="Error").tap()
    expect(review.locator(".told-of")).to_contain_text("Better: Front piece")
    expect(review.locator(".number")).to_have_text(["✕", "✓"])
    expect(piece(review, "red", 10)).to_have_count(1)
    page.keyboard.press("Escape")
    expect(button(page, "Rematch")).to_be_in_viewport(ratio=1)


@pytest.mark.exhaustive
def test_a_training_that_fails_says_why(open_table, visit, write):
    pytest.importorskip("llvmlite")
    page = visit(open_table(write("extends: snakes_and_ladders\nname: Mine\n")), **SMALL_PHONE)
    button(page, "Train Lumi").tap()
    expect(page.locator(".training [role=alert]")).to_contain_text("Mine leaves its players no")
    page.locator(".game-card", has_text="Senet").tap()
    expect(page.locator(".training")).to_be_hidden()


@pytest.mark.exhaustive
def test_lumi_is_trained_for_the_served_file_and_then_seated(open_table, visit, write):
    pytest.importorskip("llvmlite")
    table = open_table(write("extends: classic\nname: Pairs\npieces: 2\nplayers: {max: 2}\n"))
    page = visit(table, **SMALL_PHONE)
    button(page, "Train Lumi").tap()
    button(page, "Stop").tap()
    button(page, "Train Lumi").tap()
    expect(page.locator(".training")).to_contain_text(" games", timeout=600_000)
    expect(page.locator(".training")).to_contain_text("has learned", timeout=900_000)
    expect(page.get_by_label("Yellow seat")).to_have_value("lumi:hard")
    page.get_by_role("switch", name="Quick match").check()
    expect(button(page, "Train Lumi")).to_be_visible()
