"""Making a game on a phone without typing, keeping it, and sending it to a friend."""

import re

import pytest
from editor_support import (
    CLASSIC,
    MOBILE,
    kept_drafts,
    middle_of,
    pick,
    square,
    tab,
    text_of,
    write,
)
from playwright.sync_api import expect
from web_support import (
    SMALL_PHONE,
    RunningTable,
    button,
)

MOMENT, IF, THEN = "Pick another moment", "Add a condition", "Add what happens"


@pytest.fixture
def table(open_table):
    return open_table("classic")


@pytest.fixture
def friends_table(tmp_path):
    running = RunningTable(tmp_path / "friend", "classic")
    yield running
    running.stop()


@pytest.fixture
def page(table, visit):
    page = visit(table, "editor", kept={"draft": f"{CLASSIC}name: Ours\npieces: 2\n"}, **MOBILE)
    expect(page.locator(".verdict strong")).to_have_text("No errors")
    return page


def double_tap(page, control):
    expect(control).to_be_enabled()
    control.hover()
    page.evaluate("window.taps = 0; document.body.addEventListener('click', () => taps++)")
    page.mouse.dblclick(*middle_of(control), delay=20)
    assert page.evaluate("taps") == 1
    page.wait_for_timeout(500)  # so that the next tap is no third


def drag(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=2)
    page.mouse.up()


def test_a_wish_becomes_a_sentence_that_is_shown_added_once_and_reopened(page):
    page.get_by_label("Type a wish").fill("trade places when I land on someone")
    expect(page.locator('[data-house="swap_places"]')).to_be_visible()
    button(page, "Then the two pieces swap places instead").tap()
    pick(page, MOMENT, "a piece captures")
    pick(page, IF, "the roll is even or odd")
    expect(page.locator(".demonstration figure")).to_have_count(2)
    before = text_of(page)
    double_tap(page, button(page, "Add this"))
    says = "When a piece captures, if the roll is even, then the two pieces swap places instead."
    own = page.locator(".rule").first
    expect(own).to_contain_text(says)
    assert text_of(page).removeprefix(before).splitlines()[2:] == [
        "  captures_two_pieces:",
        f"    says: {says}",
        "    hook: on meet if roll.total % 2 == 0 then swap",
    ]

    page.reload()
    button(own, "Edit").tap()
    pick(page, "Parity", "odd")
    button(page, "Save").tap()
    expect(own).to_contain_text("if the roll is odd")
    page.reload()
    for _ in range(2):
        button(page, "Undo").tap()
    expect(button(page, "Undo")).to_be_disabled()
    assert text_of(page) == before


def test_a_board_is_drawn_given_a_ladder_and_not_replaced_unasked(page):
    def cells(names):
        return [middle_of(page.locator(f'[data-cell="{name}"]')) for name in names.split()]

    tab(page, "Board")
    button(page, "Draw my own").tap()
    page.wait_for_timeout(500)
    drag(page, *cells("e1 i5 e9 a5 e1"))
    for point in cells("f2 e1 e4"):
        page.touchscreen.tap(*point)
    page.keyboard.press("Escape")
    button(page, "Draw my own").tap()
    expect(page.locator(".drawn-route")).to_have_count(4)
    button(page, "Use this board").tap()
    expect(page.get_by_role("combobox", name="Board")).to_have_value("own")
    assert "green: {route: [h6, ring, i5, f5]}" in text_of(page)
    button(page, "Snake or ladder").tap()
    drag(page, square(page, "g3"), square(page, "g7"))
    expect(page.locator(".written")).to_contain_text("ladders: {2: 6}")
    expect(page.locator(".verdict strong")).to_contain_text("No errors")
    drawn = text_of(page)
    page.get_by_role("combobox", name="Board").select_option("spiral")
    button(page, "Cancel").tap()
    expect(page.get_by_role("combobox", name="Board")).to_have_value("own")
    assert text_of(page) == drawn


def test_a_tap_rewrites_a_sentence_that_a_typed_branch_has_outdated(page):
    rule = (
        "rules:\n  nine:\n    says: When a piece lands on step 9, then the turn ends.\n"
        "    hook: on land if move.target == 9 then end turn\n"
    )
    write(page, CLASSIC + rule + "board: {branches: {shortcut: {hops: [c7, g3]}}}\n")
    button(page, "Rewrite the hook").tap()
    expect(page.locator(".verdict strong")).to_contain_text("No errors")
    assert "move.target == square(9) then end turn" in text_of(page)


def test_a_branch_is_drawn_mended_asked_for_and_tried(page):
    verdict, form = page.locator(".verdict strong"), page.locator(".branch-form")
    tab(page, "Board")
    page.get_by_role("combobox", name="Board").select_option("ring")
    expect(page.locator('[data-label="i9"]')).to_be_visible()
    button(page, "Branch").tap()
    drag(page, square(page, "i5"), square(page, "a5"))
    form.get_by_label("Through").fill("i5, g5")
    page.keyboard.press("Enter")
    expect(form).to_contain_text("g5 is a dead end")
    form.get_by_label("Both ways").tap()
    expect(verdict).to_contain_text("No errors")
    form.get_by_label("Taken by").select_option("passing")
    expect(page.locator(".written")).to_contain_text("both_ways: on, turn: passing")

    tab(page, "Rules")
    page.get_by_label("Type a wish").fill("take a shortcut")
    button(page, "When a piece takes a certain branch").tap()
    pick(page, THEN, "the player rolls again")
    button(page, "Add this").tap()
    expect(page.locator(".written")).to_contain_text("move.uses(shortcut) then roll again")

    tab(page, "Try")
    expect(page.locator(".trying")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".trying svg")).to_contain_text("g5")
    drag(page, middle_of(page.locator(".trying .pawn").first), square(page, "g5"))
    expect(page.locator('.trying .pawn[data-step="g5"]')).to_be_visible()
    button(page, "Roll 1").tap()
    page.locator(".legal", has_text="g5 to h5").tap()
    expect(page.locator('.trying .pawn[data-step="h5"]')).to_be_visible()
    button(page, "Keep as example").tap()
    expect(verdict).to_contain_text("1 example passed")
    assert "expect: {position: {red: [h5]}, turn: red, awaiting: roll}" in text_of(page)


def test_a_hand_is_given_and_a_card_played_and_kept(page):
    deck = "deck: {copies: 2, cards: {ace: 1, jack: 1, six: 6}, deal: [1]}\n"
    write(page, f"{CLASSIC}{deck}pieces: 3\n")
    expect(page.locator('[data-key="pieces"]')).to_have_value("3")  # so it has been checked
    tab(page, "Try")
    page.get_by_label("Give Red a card").first.select_option("ace")
    expect(page.locator(".refused")).to_contain_text("Red's Ace")
    page.locator(".legal", has_text="card six").tap()
    expect(page.locator(".legal")).to_contain_text("0 to 1")
    button(page, "Keep as example").tap()
    expect(page.locator(".verdict strong")).to_contain_text("1 example passed")
    assert "hands: {red: [ace, six], yellow: [six]}\n    play: [move card six]" in text_of(page)


def test_try_speaks_plainly_and_an_example_is_kept_once_accepted_and_deleted(page):
    tab(page, "Try")
    button(page, "Roll 4").tap()
    expect(page.locator(".story > ol li")).to_contain_text(["rolls 4", "Only a 6 brings a piece"])
    expect(page.get_by_text("walk 1, for 0 by 4")).to_be_hidden()
    expect(page.locator(".trying .tagged")).to_have_count(0)
    double_tap(page, button(page, "Keep as example"))
    expect(page.locator(".verdict strong")).to_have_text("No errors, 1 example passed")
    tab(page, "Rules")
    page.locator('[data-rule="need_six_to_enter"]').get_by_text("4", exact=True).tap()
    expect(page.locator(".verdict strong")).to_have_text("1 of 1 example failed")
    tab(page, "Examples")
    button(page, "Accept the new result").tap()
    expect(page.locator(".verdict strong")).to_have_text("No errors, 1 example passed")
    page.get_by_role("button", name=re.compile("^Delete")).tap()
    expect(page.locator(".verdict strong")).to_have_text("No errors")


def test_a_link_opens_as_a_new_draft_and_a_drafts_address_does_not(
    page, table, friends_table, visit, console_errors
):
    button(page, "Share").tap()
    expect(page.locator(".qr svg")).to_be_visible()
    link, text = page.get_by_label("Link", exact=True).input_value(), text_of(page)
    assert table.access.secret not in link
    second = page.context.new_page()
    second.goto(link)
    expect(second.locator(".drafts")).to_contain_text("Ours 2")
    second.close()
    # The one request with no secret is refused, and the refusal's page leads on to the table.
    assert "403" in console_errors.pop()
    assert console_errors.pop() == link.partition("#")[0]

    friend = visit(friends_table, page.url.partition("#/")[2], **MOBILE)
    expect(friend.locator("main")).to_contain_text("This draft is not here")
    friend.evaluate("hash => { location.hash = hash }", link.partition("#")[2])
    expect(friend.locator(".drafts")).to_contain_text("Ours")
    assert list(kept_drafts(friend).values()) == [text]
    friend.locator(".drafts").tap()
    friend.get_by_label("Shared link").fill(link)
    button(friend, "Open link").tap()
    expect(friend.locator(".drafts")).to_contain_text("Ours 2")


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
