"""The table in a real Chromium. Every test also fails on an error in the console."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect
from table_support import PEOPLE, rolled
from web_support import (
    BY_HAND,
    NEXT_GESTURE,
    PHONE,
    button,
    click,
    forgive,
    piece,
    play_by_gestures,
    show,
    shown_game,
    stop_painting,
    wait_for_actions,
)

import ludo_kit
from ludo_kit.game.model import session_of

RULES = ludo_kit.load("classic").rules
MARKUP = '<img src=x onerror="document.title=1">'
WEAPONS = {
    "pistol": "BANG!",
    "rifle": "RATATAT!",
    "shotgun": "BLAM!",
    "sniper": "CRACK!",
    "grenade": "BOOM!",
}
# Notes what each fight shows, and every sound that starts.
WATCH = """() => {
  window.seen = {fights: [], words: [], domes: 0, coins: 0, sounds: 0};
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      if (node.dataset?.fight) seen.fights.push(node.dataset.fight);
      if (node.matches?.("text")) seen.words.push(node.textContent);
      if (node.matches?.(".dome")) seen.domes++;
      if (node.matches?.("[fill=gold]")) seen.coins++;
    }
  }).observe(document.querySelector(".effects"), {childList: true, subtree: true});
  const start = AudioScheduledSourceNode.prototype.start;
  AudioScheduledSourceNode.prototype.start = function (when) {
    seen.sounds++;
    start.call(this, when);
  };
}"""

# Text under 12 pixels and controls under 44, outside the board's own drawing.
TOO_SMALL = """() => [...document.querySelectorAll("main *:not(svg, svg *)")].filter((it) => {
  const { width, height } = it.getBoundingClientRect();
  if (!width || it.closest(".walk")) return false;
  const hasText = [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const isTarget = it.matches("button, a, select, summary");
  return (hasText && parseFloat(getComputedStyle(it).fontSize) < 12)
    || (isTarget && Math.min(width, height) < 43.9);
}).map((it) => it.outerHTML)"""


@dataclass(frozen=True)
class Fanfare:
    """Every move is cheered, by a script that fails."""

    @ludo_kit.hookimpl
    def on_event(self, event):
        if event.kind == "move":
            yield ludo_kit.Event("cheer", says=f"hooray {MARKUP}")

    @ludo_kit.hookimpl
    def effects_script(self):
        return """export function beforeLanding([move], stage) {
          const { x, y, spot } = stage.piece(move.player, move.piece);
          const step = move.path.find((step) => spot(step).x === x && spot(step).y === y);
          throw new Error(`no trumpet on step ${step}`);
        }"""


def test_a_whole_game_of_ludo_fighters_on_a_phone(open_table, visit):
    table = open_table()
    page = visit(table, kept={"buttons": False}, **PHONE)
    expect(page.get_by_role("radio", name="All home wins")).to_be_checked()
    page.get_by_text("First home wins", exact=True).tap()
    for seat, who in ("Green", "Off"), ("Yellow", "Off"), ("Blue", "Off"):
        page.get_by_label(f"{seat} seat").select_option(label=who)
    expect(button(page, "Start game")).to_be_disabled()
    page.get_by_label("Yellow seat").select_option(label="Lumi, easy")
    button(page, "Start game").tap()

    game = shown_game(page)
    stop_painting(page)
    play_by_gestures(lambda: page.evaluate(NEXT_GESTURE), page.mouse.click)

    state = table.state(game)
    winner = state["winner"]
    assert state["pieces"][winner].count(57) == 1
    expect(page.get_by_role("dialog", name=f"{winner} wins")).to_contain_text("1/4 home")
    button(page, "Rematch").tap()
    expect(page).not_to_have_url(re.compile(game))
    rematch = table.get(f"games/{shown_game(page)}")
    assert rematch["state"]["bots"] == {"yellow": "lumi:easy"}


def test_a_gun_fight_with_each_weapon(table, visit):
    page = visit(table, f"game/{table.start()}", speed="fast")
    stop_painting(page)
    for weapon, word in WEAPONS.items():
        armed = {"gun_fight": {"weapons": {weapon: 1}}}
        show(page, table.load(rolled({"red": [17], "green": [6]}, 2, plugins=armed)))
        page.evaluate(WATCH)
        click(page, piece(page, "red", 17))
        expect(button(page, "Roll again")).to_be_visible()
        seen = page.evaluate("seen")
        fights = [f"gun_fight {weapon}"]
        assert (seen["fights"], seen["words"], seen["domes"]) == (fights, [word], 0)
        assert seen["sounds"] > 0
        expect(piece(page, "red", 19)).to_have_count(1)
        expect(piece(page, "green", 0)).to_have_count(4)
        expect(page.locator(".log")).to_contain_text(f"Red's {weapon} knocks out Green")
        told = page.locator("#announcer p").last
        expect(told).to_contain_text(f"Red walks 2. Red captures Green. Red's {weapon}")


def test_a_ricochet_muted_and_with_reduced_motion(table, visit):
    game = table.load(rolled({"red": [18], "green": [9]}, 4))
    page = visit(table, f"game/{game}", speed="fast", reduced_motion="reduce")
    page.evaluate(WATCH)
    page.evaluate("() => { Element.prototype.animate = () => console.error('it moved'); }")
    button(page, "Mute").click()
    page.locator(".move").click()
    expect(page.locator(".who")).to_contain_text("Green")
    seen = page.evaluate("seen")
    assert (seen["words"], seen["domes"], seen["sounds"]) == (["PING!"], 1, 0)
    red, green = piece(page, "red", 22).bounding_box(), piece(page, "green", 9).bounding_box()
    assert abs(red["y"] - green["y"]) > red["height"] / 2  # side by side, across the lane


def test_the_keyboard_hints_moves_undoes_and_asks_why(table, visit):
    game = table.load(rolled({"red": [3, 15, 55], "green": [6]}, 4, ruleset="classic"))
    page = visit(table, f"game/{game}")
    button(page, "Red, a piece on step 55").press("Enter")
    expect(page.locator(".note")).to_have_text(RULES["exact_roll_to_finish"].says)
    page.keyboard.press("h")
    expect(page.locator(".recommended")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Roll")).to_be_focused()
    page.keyboard.press("u")
    wait_for_actions(page, 1)
    button(page, "Rules").press("Enter")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(RULES["safe_squares"].says)


def test_a_game_survives_a_reload_a_restart_and_a_file(open_table, visit, console_errors, tmp_path):
    table = open_table()
    page = visit(table, f"game/{table.load(rolled({'red': [5], 'yellow': []}, 3))}")
    page.locator(".move").dblclick(delay=60)
    wait_for_actions(page, 2)
    page.reload()
    wait_for_actions(page, 2)
    expect(piece(page, "red", 8)).to_have_count(1)
    assert console_errors == []

    table.stop()
    expect(page.locator("#offline")).to_be_visible()
    open_table(port=table.port)
    expect(page.locator("#offline")).to_be_hidden()
    forgive(console_errors)
    button(page, "Roll").click()
    wait_for_actions(page, 3)

    with page.expect_download() as download:
        button(page, "Save").click()
    download.value.save_as(tmp_path / "saved.json")
    page.get_by_role("link", name="New game").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "saved.json")
    wait_for_actions(page, 3)
    assert len(table.games()) == 2


def test_a_second_tab_follows_the_game(table, visit):
    game = table.load(rolled({"red": [5], "yellow": []}, 3))
    one, other = visit(table, f"game/{game}"), visit(table, f"game/{game}")
    one.locator(".move").click()
    expect(piece(other, "red", 8)).to_have_count(1)
    assert table.state(game)["actions"] == 2


def test_a_target_can_be_tapped_and_a_forced_move_plays_itself(table, visit):
    game = table.load(rolled({"red": [10, 55], "yellow": []}, 2, 5, plugins={"two_dice": True}))
    page = visit(table, f"game/{game}")
    button(page, "Options").click()
    page.get_by_role("switch", name="Play forced moves").check()
    page.keyboard.press("Escape")
    click(page, piece(page, "red", 55).locator(".halo"))
    wait_for_actions(page, 3)
    assert sorted(table.state(game)["pieces"]["red"]) == [0, 0, 15, 57]


def test_the_switches_reach_the_game(table, visit):
    page = visit(table)
    button(page, "Change the rules").click()
    page.get_by_role("switch", name=re.compile("^Two dice")).check()
    expect(page.locator(".switch", has_text="Extra roll on six")).to_contain_text("No effect")
    limit = page.get_by_label("Doubles limit")
    limit.fill("-1")
    limit.blur()
    expect(page.locator("dialog .trouble")).to_contain_text("Doubles limit must be at least 0")
    limit.fill("5")
    button(page, "Done").click()
    page.get_by_text("First home wins").click()
    button(page, "Start game").click()
    rules = table.get(f"games/{shown_game(page)}/save")["ruleset"]["document"]
    assert rules["plugins"]["two_dice"]["doubles_limit"] == 5
    assert rules["rules"]["first_piece_home_wins"]["enabled"] is True


def test_every_preset_fits_a_phone(table, visit):
    page = visit(table, f"game/{table.start()}", color_scheme="dark", **BY_HAND)
    stop_painting(page)
    for name in ludo_kit.presets():
        game = ludo_kit.Game(name, seed=1)
        show(page, table.load(game))
        expect(page.locator("h1")).to_have_text(game.ruleset.name)
        expect(page.locator(".token")).to_have_count(len(game.players) * game.ruleset.pieces)
        verdict = [re.compile(f"^{game.turn.title()} .*begins")]
        has_roll_off = game.ruleset.opening != "first_seat"
        expect(page.locator(".roll-off h2")).to_have_text(verdict if has_roll_off else [])
        expect(page.locator(".turn-box")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(TOO_SMALL) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_match_screen_follows_the_served_file(open_table, visit, tmp_path):
    served = tmp_path / "gran.yaml"
    served.write_text("extends: classic\nname: Before\n")
    page = visit(open_table(served))
    served.write_text("extends: classic\nname: Afterwards\n")
    expect(page.locator(".setup h2")).to_have_text("Afterwards")
    served.write_text("extends: classic\npieces: many\n")
    expect(page.locator(".trouble")).to_contain_text("Line 2 of gran.yaml")


def test_names_and_sentences_stay_text(open_table, visit):
    table = open_table("classic", plugins=[Fanfare])
    draft = f"extends: classic\nname: '{MARKUP}'\nsetup: [5]\nplugins: {{fanfare: on}}\n"
    draft += f"rules: {{need_six_to_enter: {{says: '{MARKUP}'}}}}"
    page = visit(table, f"game/{table.post('start', draft=draft, seats=PEOPLE)['id']}")
    button(page, "Roll").click()
    page.locator(".move").first.click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(".log")).to_contain_text(f"Hooray {MARKUP}")
    button(page, "Rules").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(MARKUP)
    assert [frame.locator("img[src=x]").count() for frame in page.frames] == [0, 0]


def test_the_manuals_plugin_brings_its_own_effects(open_table, visit, tmp_path):
    manual = (Path(__file__).parents[3] / "docs/effects-scripts.md").read_text(encoding="utf-8")
    (tmp_path / "coins.py").write_text(re.search("```python\n(.*?)```", manual, re.S)[1])
    plugins = [tmp_path / "coins.py"]
    table = open_table("classic", plugins=plugins)
    game = table.load(rolled({"red": [5], "yellow": []}, 1, plugins=plugins))
    page = visit(table, f"game/{game}", speed="fast")
    page.evaluate(WATCH)
    page.locator(".move").click()
    expect(page.locator(".log")).to_contain_text("A coin drops")
    assert page.evaluate("seen.coins") == 1


def test_effects_run_one_step_short_and_the_game_outlives_them(open_table, visit):
    table = open_table("classic", plugins=[Fanfare])
    game = table.load(rolled({"red": [5], "yellow": []}, 2, plugins=[Fanfare]))
    page = visit(table, f"game/{game}", speed="fast")
    page.locator(".move").click()
    expect(page.locator("#toast")).to_contain_text("fanfare are off")
    expect(page.locator("#toast")).to_contain_text("no trumpet on step 6")
    expect(piece(page, "red", 7)).to_have_count(1)


@pytest.mark.parametrize("sitter", [{}, {"yellow": "random"}])
def test_a_failing_rule_traps_nobody(table, visit, console_errors, sitter):
    rules = {"bad": {"hook": "on roll if 1 / (2 - player.in_yard) > 9 then win"}}
    start = rolled({"red": [5], "yellow": [5, 9]}, 3, ruleset="classic", rules=rules)
    session_of(start).seats = sitter
    page = visit(table, f"game/{table.load(start)}", viewport={"width": 390, "height": 844})
    page.locator(".move").click()
    if not sitter:
        button(page, "Roll").click()
    expect(page.locator(".note")).to_contain_text("“bad” went wrong")
    expect(page.locator(".note")).to_contain_text("try again, undo or save")
    with page.expect_download() as download:
        button(page, "Save").click()
    assert ludo_kit.Game.load(download.value.path()).turn == "yellow"
    expect(page.locator(".waiting")).to_have_text(["Paused"] if sitter else [])
    button(page, "Undo").click()
    expect(piece(page, "red", 5)).to_have_count(1)
    expect(page.locator(".move")).to_have_count(1)
    assert "400" in console_errors.pop()
