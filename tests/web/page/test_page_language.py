"""What rules can add to a turn, on a phone: ways, choices, questions, branches and scores."""

import pytest
from editor_support import tab, write
from playwright.sync_api import expect
from table_support import invitation, opened, rolled
from web_support import (
    BY_HAND,
    PHONE,
    SMALL_PHONE,
    button,
    click,
    piece,
    show,
    tap,
    wait_for_actions,
)

import ludo_kit
from ludo_kit.board.model import map_of
from told_games import BUILDERS, builders

GADGETS = """
extends: classic
include: [bank_sixes]
roll_for: team
teams: [[red, yellow], [green, blue]]
score: sum(p.step for p in player.pieces)
rules:
  gadgets:
    says: Shields, rerolls and mines are in play.
    state:
      player.rerolls: {label: Rerolls, start: 1}
      piece.shielded: {label: Shielded, icon: "🛡"}
      square.mine: {label: Mine, icon: "💣"}
      game.mines: {label: <b>Mines laid</b>}
    ways: {mining: Lay a mine, reroll: Roll afresh}
    hook: |
      on offer if move.origin == 20 then offer mining
      on land if move.way is mining then set square(move.origin).mine = 1, set game.mines += 1
      on decide if player.rerolls > 0 then offer reroll
      on choose if move.way is reroll then set player.rerolls -= 1, drop counts, roll again
      on decide for p in player.pieces if p.step == 10 and p.shielded == 0 then offer shield with p
      on choose if move.way is shield then set piece.shielded = 1
"""
LAST_MOVE = """
extends: classic
score: max(p.step for p in player.pieces)
rules:
  sudden_end: {says: One move ends it., hook: on land then end game}
"""


def titles(page):
    return page.locator(".move strong")


def move(page, text):
    return page.locator("button.move", has_text=text)


def test_ways_choices_partners_and_banked_counts(table, visit):
    position = {"red": [10], "green": [], "yellow": [20], "blue": []}
    game = rolled(position, 6, ruleset=ludo_kit.loads(GADGETS))
    page = visit(table, f"game/{table.load(game)}", **PHONE)
    expect(page.locator(".who")).to_contain_text("6 banked")
    says = game.ruleset.rules["bank_sixes"].says
    expect(page.locator(".log")).to_contain_text(f"Red keeps 6 for later{says}")

    game.roll(3)
    show(page, table.load(game))
    walks = ["Piece in play", "Yellow's piece in play", "Lay a mine"]
    assert {*walks, "Roll afresh", "Shield"} <= set(titles(page).all_text_contents())
    move(page, "Shield").tap()
    expect(piece(page, "red", 10).locator(".icons")).to_have_text("🛡")

    page.evaluate("scrollTo(0, 0)")
    click(page, piece(page, "yellow", 20))
    square = game.ruleset.board.square("yellow", 23)
    click(page, page.locator(f".square[data-square={square}]"))
    expect(titles(page)).to_have_text(walks[1:])  # two moves end there
    move(page, "Lay a mine").tap()
    expect(page.locator(".camera > .icons")).to_have_text("💣")
    expect(page.locator(".legend li")).to_contain_text(["<b>Mines laid</b> 1", "💣 = Mine"])
    page.evaluate("scrollTo(0, 0)")
    click(page, piece(page, "yellow", 23))
    expect(page.locator(".players li", has=page.get_by_text("Yellow", exact=True))).to_contain_text(
        "Score 29Rerolls 1"
    )


def test_a_player_with_no_walk_can_pass(table, visit):
    position = {player: [] for player in ("red", "green", "yellow", "blue")}
    game = table.load(rolled(position, 2, ruleset=ludo_kit.loads(GADGETS)))
    page = visit(table, f"game/{game}", **PHONE)
    expect(titles(page)).to_have_text(["Roll afresh", "Pass"])
    page.keyboard.press("2")
    expect(page.locator(".who")).to_contain_text("Green's turn")


@pytest.mark.parametrize(
    ("third", "verdict", "places"),
    [(9, "It is a draw", "1st 1st 1st"), (4, "Red and Green share first place", "1st 1st 3rd")],
)
def test_equals_share_a_place(table, visit, third, verdict, places):
    position = {"red": [7], "green": [9], "yellow": [third]}
    game = table.load(rolled(position, 2, ruleset=ludo_kit.loads(LAST_MOVE)))
    page = visit(table, f"game/{game}", **PHONE)
    move(page, "ends the game").tap()
    dialog = page.get_by_role("dialog", name=verdict)
    expect(dialog.locator(".place")).to_have_text(places.split())
    expect(dialog).to_contain_text("Score 9")


def test_a_square_is_tapped_and_a_number_is_answered_on_the_other_phone(table, visit, new_device):
    game = opened(table, builders(2, "7 to 9", highest=50))
    host, guest = visit(table, f"game/{game}", **SMALL_PHONE), new_device(**SMALL_PHONE).new_page()
    guest.goto(invitation(table, game))
    guest.get_by_label("Type your name").fill("Bo")
    button(guest, "Play as Yellow").tap()
    expect(host.locator(".players")).to_contain_text("Bo")
    expect(host.locator(".question")).to_contain_text("must build it again")
    expect(guest.locator(".waiting")).to_have_text("Waiting for Red to answer")
    expect(guest.locator(".offered g")).to_have_count(0)
    for square in "g5", "g6", "g6":  # a slip, the square that was meant, and that again to play it
        click(host, host.locator(f'.offered [data-square="{square}"]'))
    expect(guest.locator(".question")).to_have_text("After a 2, the next player names a toll.")
    expect(host.locator(".question")).to_be_hidden()
    guest.get_by_label("Which number?").select_option(label="37")
    guest.locator("button.move").tap()
    expect(host.locator(".log")).to_contain_text("Bo chooses “Bid: 37”")
    expect(host.locator(".log")).to_contain_text("Red chooses “Build: g6”")


def test_a_part_is_picked_by_its_piece_and_then_by_its_square(table, visit):
    page = visit(table, f"game/{table.load(builders(6))}", **SMALL_PHONE)
    expect(page.locator(".move strong")).to_have_text(
        ["Front mason", "Back mason", "New mason", "Part"]
    )
    page.locator(".move", has_text="Part").tap()
    page.locator(".move", has_text="Front mason").tap()
    page.locator(".move", has_text="4 of 6").tap()
    wait_for_actions(page, 2)
    expect(piece(page, "red", 24)).to_have_count(1)
    expect(page.locator(".dice .count")).to_have_text("2")

    played = ludo_kit.Game("backgammon", turn="black", seed=1)
    played.roll(5, 5)
    show(page, table.load(played))
    expect(page.locator(".move strong")).to_have_text(["8/3", "13/8"])
    expect(page.locator(".numbering:visible")).to_have_attribute("data-player", "black")


def test_the_editor_completes_a_files_own_words_and_answers_its_questions(table, visit):
    page = visit(table, "editor", viewport={"width": 1200, "height": 800})
    write(page, BUILDERS.read_text() + "  both: ")
    page.keyboard.insert_text("1")
    expect(page.locator('[data-rule="toll"]')).to_be_attached()  # so the verdict is on this text
    expect(page.locator(".verdict")).to_contain_text("No errors")
    page.keyboard.type(" + expo")
    expect(page.get_by_role("option", name="exposed(p)")).to_be_visible()
    write(page, BUILDERS.read_text() + "setup: [7]\n")
    tab(page, "Try")
    expect(page.locator(".trying")).to_contain_text("R7")
    page.get_by_label("Die 1").select_option(label="two (2)")
    button(page, "Roll").click()
    page.locator(".legal", has_text="7 to 9").click()
    expect(page.locator(".prospects")).to_contain_text("Red to answer. A mason that lands")
    page.get_by_label("Build", exact=True).select_option("build with g6")
    page.locator(".legal", has_text="bid with 2").click()
    expect(page.locator(".outcome")).to_contain_text("chooses “Bid: 2”")


def test_a_selected_piece_shows_each_way_and_takes_the_one_that_is_tapped(table, visit):
    game = table.load(rolled({"red": [6], "green": []}, 3, ruleset="marble_race"))
    page = visit(table, f"game/{game}", **BY_HAND)
    tap(page, piece(page, "red", 6).locator(".halo"))
    expect(page.locator(".selecting .dot")).to_have_count(5)
    ways = page.locator(".trail .way").evaluate_all("all => all.map((it) => it.getAttribute('d'))")
    assert (len(set(ways)), {way.count("L") for way in ways}) == (5, {3})
    tap(page, page.locator(".square[data-square=h8]"))
    expect(piece(page, "red", "h8")).to_have_count(1)
    expect(page.locator(".log")).to_contain_text("takes the branch")
    button(page, "Undo").tap()
    piece(page, "red", 6).press("Enter")
    expect(page.locator("[data-awaiting=answer] .move")).to_have_count(5)
    page.keyboard.press("1")
    wait_for_actions(page, 2)


def test_a_wall_is_shown_where_it_is_picked_and_built_by_a_second_tap(table, visit):
    begun = rolled({"red": ["e13"], "green": []}, 1, ruleset="barricade")
    begun.play("e13 to e12")
    game = table.load(begun)
    page = visit(table, f"game/{game}", **BY_HAND)
    expect(page.locator(".walls .wall")).to_have_count(10)
    for square in "h10", "g10":
        tap(page, page.locator(f".square[data-square={square}]"))
        expect(page.locator(f".offered [data-square={square}] .wall")).to_have_count(1)
    expect(page.locator(".offered .wall")).to_have_count(1)
    expect(page.locator(".who small")).to_have_text("Tap it again")
    tap(page, page.locator(".square[data-square=g10]"))
    expect(page.locator(".walls .wall")).to_have_count(11)
    assert "g10" in [it["square"] for it in table.state(game)["shown"]]


def test_a_sum_of_two_dice_ends_in_a_gun_fight_off_the_route(table, visit):
    file = "extends: ludo_fighters\nboard: {branches: {cut: {line: [b7, b4, g4]}}}"
    ruleset = ludo_kit.loads(file + "\nplugins: {two_dice: on}")
    game = table.load(rolled({"red": [1], "green": ["b4"]}, 1, 2, ruleset=ruleset))
    page = visit(table, f"game/{game}", speed="fast", reduced_motion="reduce", **BY_HAND)
    tap(page, piece(page, "red", 1).locator(".halo"))
    tap(page, page.locator(".square[data-square=b4]"))
    wait_for_actions(page, 3)
    expect(page.locator(".log")).to_contain_text("knocks out Green")
    page.reload()
    expect(piece(page, "red", "b4")).to_have_attribute("aria-label", "Red, a piece on b4")


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["yut", "marble_race", "barricade"])
def test_a_whole_game_by_taps(table, visit, name):
    """Red always goes as far as it can, and puts each wall low down."""
    game = table.start(name, {"red": "human", "yellow": "random"})
    page, board = visit(table, f"game/{game}", **BY_HAND), map_of(ludo_kit.load(name).board)
    progress = {str(square): int(square) for square in board.off_route["red"]}
    ready = page.locator(".roll:not([aria-disabled]), .board.offering, dialog.ranking").first
    for _ in range(1000):
        ready.wait_for()
        state = table.state(game)
        if state["winner"]:
            break
        if state["awaiting"] == "roll":
            page.locator(".roll").click()  # two quick taps would count as one
        elif state["question"]:
            square = max((it["square"] for it in state["moves"]), key=lambda it: int(it[1:]))
            for _ in "pick", "confirm":
                tap(page, page.locator(f".square[data-square={square}]"))
        else:
            moves = [it for it in state["moves"] if not it["is_wasteful"]]
            move = max(moves, key=lambda it: progress.get(it["target"], it["target"]))
            walk(page, move, moves + state["sums"])
        page.locator(f'main:not([data-actions="{state["actions"]}"])').wait_for()
    expect(page.locator("dialog.ranking")).to_be_visible()


def walk(page, move, offered):
    own = [it for it in offered if it["origin"] == move["origin"]]
    tap(page, piece(page, "red", move["origin"]).last.locator(".halo"))
    if len(own) > 1:
        tap(page, page.locator(f'.dot[data-move="{move["index"]}"]'))
    if page.locator("[data-awaiting=answer]").count():
        page.locator(f'.move[data-move="{move["index"]}"]').click()
