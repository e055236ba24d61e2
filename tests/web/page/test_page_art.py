"""A game's own art on the table: its pieces, colours and words, and points, bars and goals."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect
from web_support import (
    PHONE,
    click,
    piece,
    tap,
    wait_for_actions,
)

import ludo_kit
from installing import installing
from ludo_kit import Variable, hookimpl, state
from playing import ROOT

SCRIPT = """
export function drawPiece({ number, colour, variables, playerVariables }, { svg }) {
  window.drawings = (window.drawings ?? 0) + 1;
  return svg`<rect class="robot" x="-14" y="-14" width="28" height="28" fill="${colour}"
    data-is="${number} ${variables.robots_hp} ${playerVariables.robots_mood}"/>`;
}
export function onEvent(event, stage) {
  if (event.kind !== "flash") return;
  const { name, x, y } = stage.square(event.numbers[0]);
  const piece = stage.piece(event.player, 0).spot(7);
  const isFound = x === piece.x && y === piece.y && stage.square(name).x === x;
  window.flashed = [name, isFound, stage.square(-1) ?? stage.square("constructor") ?? "none"];
}
"""
RULES = """
extends: classic
plugins: {robots: on}
board:
  tags: {lava: [3, 4]}
  look: {background: "#14213d", squares: "#33415c", colours: {lava: "#ffb703"}}
"""


@dataclass(frozen=True)
class Robots:
    """Robots wear out."""

    hp: Variable = state("piece", start=3)
    role: Variable = state("piece", label="Class", values={1: "Scout", 2: "Tank"})
    mood: Variable = state("player", label="Mood", values={0: "Calm"})

    @hookimpl
    def on_land(self, table, move):
        table.set(self.hp, 2)
        table.set(self.role, 2)
        table.emit("wear", (1,), says="{player} loses {0} bolt")
        table.emit("flash", (table.squares[move.piece],), quiet=True)

    @hookimpl
    def effects_script(self):
        return SCRIPT


def test_a_plugin_draws_and_tells_its_game_on_its_own_board(open_table, visit):
    rules = ludo_kit.loads(RULES, plugins=[Robots])
    game = ludo_kit.Game(rules, position={"red": [5, 9], "yellow": []}, turn="red")
    game.roll(2)
    table = open_table(rules)
    page = visit(table, f"game/{table.load(game)}", speed="fast", color_scheme="dark", **PHONE)
    robots = page.locator(".token[data-player=red] .robot")
    expect(robots.and_(page.locator("[data-is='1 3 0']"))).to_have_count(1)
    drawings = page.evaluate("window.drawings")

    page.locator(".turn-box [data-move='0']").tap()
    expect(robots.and_(page.locator("[data-is='0 2 0']"))).to_have_count(1)
    assert page.evaluate("window.drawings") == drawings + 1
    assert page.evaluate("window.flashed") == [rules.board.square("red", 7), True, "none"]
    expect(page.locator(".turn-box")).to_contain_text("Red loses 1 bolt")
    expect(page.locator(".log")).not_to_contain_text("flash")
    expect(page.locator("main")).to_contain_text("T = Class: Tank")
    expect(page.locator(".players")).to_contain_text("Calm")
    expect(page.locator(".board")).to_have_css("background-color", "rgb(20, 33, 61)")
    expect(page.locator(".square.plain rect").first).to_have_css("fill", "rgb(51, 65, 92)")
    expect(page.locator(".square.painted rect").first).to_have_css("fill", "rgb(255, 183, 3)")


@pytest.fixture
def skirmish(tmp_path, monkeypatch):
    folder = ROOT / "examples/skirmish/skirmish"
    paths = (it for it in folder.rglob("*") if it.suffix in (".py", ".js", ".yaml"))
    files = {it.relative_to(folder): it.read_text(encoding="utf-8") for it in paths}
    with installing(tmp_path / "site", monkeypatch) as install:
        install("skirmish", files, {"classes": "Classes"}, rulesets="skirmish.rulesets")
        yield ludo_kit.load("skirmish")


def test_a_guard_is_drawn_with_its_armour_until_that_is_struck(skirmish, table, visit):
    game = ludo_kit.Game(skirmish, position={"red": [15], "yellow": [1]}, turn="red", seed=1)
    page = visit(table, f"game/{table.load(game)}", **PHONE)
    expect(page.locator(".question")).to_contain_text("a quick Scout")
    expect(page.locator(".board .plate")).to_have_count(0)
    page.locator(".move", has_text="Guard").tap()
    expect(piece(page, "red", 15).locator(".plate")).to_have_count(1)
    expect(page.locator(".players")).to_contain_text("Guard")

    game.play("guard")
    game.roll(1)
    game.play("15 to 16")
    game.play("scout")
    game.roll(3)
    page = visit(table, f"game/{table.load(game)}", **PHONE)
    click(page, piece(page, "yellow", 1))
    wait_for_actions(page, 6)
    expect(page.locator(".log")).to_contain_text("Armour takes the blow")
    expect(piece(page, "red", 16).locator(".plate")).to_have_count(0)


def test_pieces_stand_in_rows_on_points_and_enter_from_the_bar(table, visit):
    position = {"white": [0, 0, *[19] * 13], "black": [19] * 15}
    game = ludo_kit.Game("backgammon", position=position, turn="white")
    game.roll(3, 4)
    page = visit(table, f"game/{table.load(game)}", **PHONE)
    point = page.locator(".token[data-player=white][data-step='19']:visible")
    expect(point).to_have_count(5)
    assert sorted(piece.get_attribute("data-height") for piece in point.all()) == [*"1111", "13"]
    assert len({piece.bounding_box()["y"] for piece in point.all()}) == 5

    bar = page.locator(".token[data-player=white][data-step='0']:visible")
    expect(bar).to_have_attribute("data-height", "2")
    assert bar.bounding_box()["width"] > 20
    tap(page, page.locator(".target rect").first)
    expect(page.locator(".token[data-player=white][data-step='3']")).to_have_count(1)


def test_a_full_german_goal_is_four_home(table, visit):
    game = ludo_kit.Game("german", position={"red": [39, 41, 42, 44], "yellow": []}, turn="red")
    game.roll(4)
    page = visit(table, f"game/{table.load(game)}", **PHONE)
    expect(page.locator("main")).to_contain_text("3/4 home")
    page.keyboard.press("1")
    expect(page.get_by_role("dialog", name="red wins")).to_contain_text("4/4 home")
