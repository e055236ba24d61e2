"""The editor in a real browser."""

import re

import pytest
from editor_support import (
    CLASSIC,
    MOBILE,
    expect_text,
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
    button,
)

ENTERS = "\nrules:\n  need_six_to_enter: {faces: [1, 6]}\n"
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
  const text = document.querySelector(".code").shadowRoot.querySelector(".cm-content");
  text.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, composed: true}));
}"""


@pytest.fixture
def table(open_table):
    return open_table("classic")


@pytest.fixture
def edit(table, visit):
    """Opens the editor on a text that release 1.0 left in the browser."""

    def open_editor(text=CLASSIC, **options):
        page = visit(table, "editor", kept={"draft": text}, **options)
        expect(page.locator(".verdict strong")).to_be_visible()
        return page

    return open_editor


def rule(page, name):
    return page.locator(f'[data-rule="{name}"]')


def test_a_parent_on_a_phone_lets_a_1_bring_a_piece_out(table, visit):
    page = visit(table, "editor", **MOBILE)
    one = rule(page, "need_six_to_enter").get_by_text("1", exact=True)
    expect(one).to_be_in_viewport(ratio=1)
    first = text_of(page)
    one.tap()
    expect(rule(page, "need_six_to_enter")).to_contain_text("Only a 1 or 6 brings a piece out")
    assert text_of(page) == first + ENTERS
    tab(page, "Try")
    button(page, "Roll 1").tap()
    expect(page.locator(".legal")).to_contain_text("0 to 1")
    expect(page.locator(".legal")).to_be_in_viewport()

    page.touchscreen.tap(*middle_of(page.locator('.pawn[data-player="red"]').first))
    page.touchscreen.tap(*square(page, "i5"))
    expect(page.locator(".legal").filter(has_text="17 to 18")).to_be_visible()
    for name in "Rules", "Text", "Try", "Board", "Examples", "Compare":
        tab(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.includes('vendor/'))"
    assert page.evaluate(loaded)
    button(page, "Play").tap()
    button(page, "Start game").tap()
    expect(page.locator(".play h1")).to_have_text("Our Ludo")
    page.reload()
    expect(page.locator(".play h1")).to_be_visible()
    assert not page.evaluate(loaded)  # only the editor needs CodeMirror


def test_switches_keep_comments_and_are_one_step_of_undo_each(edit):
    text = "# Gran's.\nextends: classic\nrules: {must_capture: on}  # always\n"
    page = edit(text)
    rule(page, "safe_squares").get_by_role("switch").click()
    page.locator('[data-house="mines"] > label').click()
    rule(page, "mines").get_by_role("spinbutton").fill("3")
    page.keyboard.press("Enter")
    switched = text.replace("on}", "on, safe_squares: off}")
    included = switched.replace("rules", "include: [mines]\nrules")
    expect_text(page, included.replace("off}", "off, mines: {each: 3}}"))
    for earlier in included, switched, text:
        button(page, "Undo").click()
        expect_text(page, earlier)
    expect(rule(page, "safe_squares").get_by_role("switch")).to_be_checked()

    button(rule(page, "exact_roll_to_finish"), "Change this rule").click()
    expect(page.get_by_label("Rule file")).to_contain_text("move.overshoot > 0 then forbid")
    expect(page.get_by_label("Rule file")).to_be_focused()
    button(page, "Add a rule").click()
    pick(page, "Pick another moment", "a piece reaches home")
    pick(page, "Add what happens", "the player gets more steps to play")
    button(page, "Add this").click()
    expect(page.locator(".rule").first).to_contain_text("the player gets 1 more step")
    expect(page.locator(".verdict strong")).to_have_text("No errors")


def test_typing_indents_completes_and_explains(edit):
    page = edit()
    offers = page.locator(".cm-completionLabel")
    write(page, CLASSIC)
    page.keyboard.type("rules:\nmust")
    expect(offers.first).to_have_text("must_capture")
    offers.first.click()
    expect(offers).to_have_text(["on", "off", "remove"])
    offers.first.click()
    page.keyboard.type("\nours:\nhook: on ")
    for word in "aim", "if":
        offers.get_by_text(word, exact=True).click()
    page.keyboard.type("move.")
    expect(offers.filter(has_text="move.enters")).to_be_visible()
    expect(offers.filter(has_text="move.target")).to_have_count(0)  # it is not known in `aim`
    page.keyboard.type("origin is ")
    offers.filter(has_text="star").last.click()
    page.keyboard.type(" then ")
    expect(offers).to_have_text(["walk N", "lap", "bounce"])
    offers.first.click()
    page.keyboard.type("2")
    hook = "    hook: on aim if move.origin is star then walk 2"
    expect_text(page, f"{CLASSIC}rules:\n  must_capture: on\n  ours:\n{hook}")

    page.locator(".cm-keyword", has_text="on aim").hover(position={"x": 40, "y": 8})
    expect(page.locator(".cm-meaning")).to_contain_text("A candidate is about to walk")
    page.get_by_label("Rule file").get_by_text("must_capture").hover()
    expect(page.locator(".cm-meaning")).to_contain_text("A player who can capture must.")

    places = {  # in other texts that are half typed
        "rules:\n  Lucky One:\n    hook: |\n      on land\n      if ": "rules lucky_one hook value",
        "rules:\n  a:\n    hook:\n    - on ": "rules a hook - either",
        "rules: {a: {says: 'x, {y', ho": "rules a key",
        "examples:\n- expect: {moves: [1 to 2], refused: {0: ": "examples - expect refused 0 value",
        "board: {tags: {\nrules:\n  # a: on\n  b": "rules either",
    }
    script = """async texts => {
      const found = texts.map((await import("./editor/code/scanning.js")).placeAtEnd);
      return found.map(({path, role}) => [...path, role].map(key => key ?? "-").join(" "));
    }"""
    assert page.evaluate(script, list(places)) == list(places.values())


def test_branches_cards_colours_and_the_score_are_completed(edit):
    page = edit(CLASSIC + "board: {branches: {over: {hops: [c7, g3]}}}\n")
    expect(page.locator(".verdict strong")).to_contain_text("No errors")
    offers = {
        "rules: {a: {hook: on check if move.uses(": "over",
        "board: {branches: {b: {turn: ": "resting",
        "board: {branches: {b: {hops: [": "start",
        "board: {look: {colours: {": "start",
        "score:\n  f": "formula",
        "rules: {a: {hook: 'on roll if card in (one, ": "six",
        "examples: [{hands: {": "red",
        "examples: [{stock: [": "six",
        "score:\n  formula: 1 + t": "turn.number",
        "rules:\n  a:\n    state:\n      piece.kind:\n        v": "values",
    }
    script = """async texts => {
      const {completions} = await import("./editor/code/help.js");
      const {get, post} = await import("./api.js");
      const draft = "extends: classic\\nboard: {branches: {over: {hops: [c7, g3]}}}\\ndeck: {}";
      const knowledge = {
        language: await get("draft", "language"),
        known: await post(["draft", "inspect"], {draft}),
      };
      return texts.map(text => {
        const pos = text.length;
        const state = {sliceDoc: (a, b) => text.slice(a, b), doc: {lineAt: () => ({to: pos})}};
        return completions({state, pos, explicit: true}, knowledge).options.map(it => it.label);
      });
    }"""
    for (text, wanted), labels in zip(
        offers.items(), page.evaluate(script, list(offers)), strict=True
    ):
        assert wanted in labels, text


def test_a_plugins_words_and_options_are_completed_and_explained(edit):
    start = f"{CLASSIC}plugins: {{blocks: on}}\nrules:\n  ours:\n    hook: on check if "
    page = edit(start)
    offers = page.locator(".cm-completionLabel")
    page.get_by_label("Rule file").press("ControlOrMeta+End")
    page.keyboard.type("blocks.")
    expect(offers.filter(has_text="blocks.size")).to_be_visible()
    offers.get_by_text("blocks.holds(N)").click()
    page.keyboard.type("9")
    page.keyboard.press("End")
    page.keyboard.insert_text(" then forbid")
    expect_text(page, f"{start}blocks.holds(9) then forbid")
    expect(page.locator(".verdict strong")).to_have_text("No errors")
    page.keyboard.press("ControlOrMeta+End")
    for _ in " then forbid(9)":
        page.keyboard.press("ArrowLeft")
    expect(page.locator(".meaning")).to_contain_text("Whether a block on that step bars")


def test_errors_stay_in_sight_on_a_phone_and_lead_to_their_line(edit):
    page = edit(CLASSIC + "# a line\n" * 60 + "rules:\n  must_captur: on\n", **MOBILE)
    error = page.get_by_label("Problems").get_by_role("button")
    expect(error).to_contain_text("did you mean must_capture?")
    expect(button(page, "Play")).to_be_disabled()
    page.locator('[data-house="two_colours"]').scroll_into_view_if_needed()
    expect(error).to_be_in_viewport(ratio=1)
    error.tap()
    expect(page.locator(".cm-lintRange-error")).to_have_text("must_captur")
    expect(page.locator(".cm-lintRange-error")).to_be_in_viewport()
    page.evaluate(  # as a keyboard does
        """Object.defineProperty(visualViewport, "height", {value: 340});
        visualViewport.dispatchEvent(new Event("resize"))"""
    )
    box = page.get_by_label("Problems").bounding_box()
    assert box["y"] + box["height"] <= 340


def test_a_rule_is_tried_kept_as_an_example_and_then_broken(edit):
    page = edit()
    tab(page, "Try")
    for player, target in ("red", "i3"), ("yellow", "j7"):
        page.mouse.move(*middle_of(page.locator(f'.pawn[data-player="{player}"]').first))
        page.mouse.down()
        page.mouse.move(*square(page, target), steps=2)
        page.mouse.up()
        expect(page.locator(f'.pawn[data-player="{player}"]:not([data-step="0"])')).to_be_visible()
    button(page, "Roll 4").click()
    expect(page.locator(".refused")).to_contain_text("Only a 6 brings a piece out")
    expect(page.locator(".trying .fired").last).to_contain_text("need_six_to_enter forbid")
    page.locator(".legal", has_text="15 to 19").click()
    expect(page.locator(".prospects")).to_have_text("Yellow to roll.")
    button(page, "Keep as example").click()
    expect(page.locator(".verdict strong")).to_have_text("No errors, 1 example passed")

    tab(page, "Board")
    button(page, "star").click()
    page.mouse.click(*square(page, "j7"))  # so nobody is captured there
    expect(page.locator(".verdict strong")).to_have_text("1 of 1 example failed")
    page.get_by_label("Problems").get_by_role("button").click()
    expect(page.locator(".failed tr").last.locator("*")).to_have_text(
        ["Position yellow", "[0, 0, 0, 0]", "[0, 0, 0, 45]"]
    )
    expect(page.locator(".failed figure").first.get_by_text("Y", exact=True)).to_have_count(4)
    expect(page.locator(".failed figure").last.get_by_text("Y45")).to_be_visible()
    expect(page.locator(".failed .story")).to_contain_text("safe_squares spare")


def test_a_rule_that_changes_nothing_gets_a_warning(edit):
    hook = "on check if move.enters and move.count not in (1, 6) then forbid"
    page = edit(f"{CLASSIC}pieces: 1\nrules:\n  ours:\n    hook: {hook}\n")
    expect(page.get_by_label("Problems")).to_contain_text(re.compile("changed nothing.*need_six"))
    expect(page.locator(".cm-lintRange-warning")).to_have_text("ours")
    tab(page, "Examples")
    button(page, "Show need_six_to_enter").click()
    expect(rule(page, "need_six_to_enter")).to_be_in_viewport()


def test_a_board_that_a_rule_does_not_fit_is_drawn_and_mended_by_a_tap(edit):
    text = f"{CLASSIC}board: {{cross: {{arms: 4, length: 4}}}}\n"
    page = edit(text)
    expect(page.get_by_label("Problems")).to_contain_text(re.compile("Line 2 .*safe"))
    tab(page, "Board")
    page.get_by_role("combobox", name="Show").select_option("green")
    expect(page.locator('.tagging [data-label="g2"]')).to_have_text("1")
    button(page, "safe (needed)").click()
    page.get_by_label("The same step for every player").check()
    page.mouse.click(*square(page, "g3"))
    expect_text(page, text.replace("4}", "4}, tags: {safe: [2]}"))
    expect(page.locator(".tagged")).to_have_count(4)
    expect(page.locator(".verdict strong")).to_have_text("No errors")


def test_the_releases_draft_opens_whole_and_new_drafts_leave_it_alone(edit):
    text = "# Zoë's 🎲  \nextends: classic\nname: Old one\nrules:\n\tbroken: [\n"
    page = edit(text)
    assert (text_of(page), page.evaluate("localStorage['ludo-kit.draft']")) == (text, None)
    page.locator(".drafts").click()
    page.get_by_label("Game to start from").select_option("quick")
    page.get_by_label("Game to start from").press("ArrowUp")
    assert list(kept_drafts(page).values()) == [text]
    page.get_by_label("Game to start from").select_option("german")
    button(page, "Change its rules").click()
    expect(page.get_by_label("Rule file")).to_contain_text("extends: german")
    expect(page.locator(".verdict strong")).to_have_text("No errors")

    write(page, "name: Other\nextends: nothing\n")
    expect(page.locator(".verdict strong")).to_have_text("1 error")
    button(page, "Share").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    page.keyboard.press("Escape")
    assert download.value.suggested_filename == "other.yaml"
    assert download.value.path().read_text() == text_of(page)

    page.locator(".drafts").click()
    button(page, "Delete Old one").click()
    expect(page.get_by_role("dialog")).to_contain_text("Old one was deleted")
    assert text not in kept_drafts(page).values()
    button(page.get_by_role("dialog"), "Undo").press("Enter")  # a click would be a double click
    page.locator(".pick", has_text="Old one").click()
    expect(page.locator(".drafts")).to_contain_text("Old one")
    page.reload()
    expect_text(page, text)


def test_an_older_tab_never_overwrites_newer_work(edit):
    newer = edit()
    older, asleep = newer.context.new_page(), newer.context.new_page()
    asleep.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    for page in older, asleep:
        page.goto(newer.url)
        expect_text(page, CLASSIC)
    write(newer, f"{CLASSIC}name: Newer\n")
    expect_text(older, f"{CLASSIC}name: Newer\n")
    expect(button(older, "Undo")).to_be_enabled()  # the history came with the text
    write(asleep, f"{CLASSIC}name: Older\n")
    expect(asleep.locator("#toast")).to_contain_text("yours goes on as a copy")
    button(older, "Play").click()
    assert set(kept_drafts(asleep).values()) == {
        f"{CLASSIC}name: {n}\n" for n in ("Newer", "Older")
    }


def test_files_are_opened_and_dropped_as_drafts_of_their_own(edit, console_errors):
    page, text = edit(), f"{CLASSIC}name: Zoë\n"
    page.locator(".drafts").click()
    wide = {"name": "z.yaml", "mimeType": "", "buffer": text.replace("\n", "\r\n").encode("utf-16")}
    page.locator("dialog input[type=file]").set_input_files(wide)
    expect_text(page, text)
    page.evaluate(DROP, ["nameless.yaml", list(f"{CLASSIC}# Café\n".encode("cp1252"))])
    expect(page.locator(".drafts")).to_contain_text("nameless")
    expect(page.locator("#toast")).to_contain_text("Windows-1252")
    page.evaluate(DROP, ["us.jpg", [0xFF, 0xD8, 0xFF, 0xE0, 0, 16, *range(255, 0, -1)]])
    expect(page.locator("#toast")).to_contain_text("us.jpg: this is")
    assert set(kept_drafts(page).values()) == {CLASSIC, text, f"{CLASSIC}# Café\n"}
    assert "400" in console_errors.pop()


def test_a_comparison_is_cancelled_outlives_the_page_and_says_what_it_means(edit, console_errors):
    page = edit(f"{CLASSIC}pieces: 16\nrules: {{all_home_wins: off, capture_to_finish: on}}\n")
    tab(page, "Compare")
    button(page, "Compare").click()
    page.reload()
    tab(page, "Compare")
    with page.expect_response(lambda response: response.status == 503):
        button(page, "Cancel").click()
    expect(button(page, "Compare")).to_be_visible()

    write(page, "extends: snakes_and_ladders\nname: Long dice\ndice: {faces: 12}\n")
    expect(page.locator(".comparison")).to_contain_text("Snakes")
    button(page, "Compare").click()
    page.goto("about:blank")
    page.go_back()
    tab(page, "Compare")
    length = page.locator(".findings tr.real", has_text="How many rolls a game takes")
    expect(length).to_contain_text(re.compile("Games are (shorter|longer)"))
    expect(page.locator(".findings tr").first).to_contain_text("6 players")
    expect(page.locator(".comparison .plot")).to_contain_text("Long dice")
    page.get_by_label("Rule file").press("#")
    expect(page.locator(".outdated")).to_be_visible()

    first = page.url
    page.locator(".drafts").click()
    button(page, "Change its rules").click()
    expect(page.locator(".drafts")).to_contain_text("Our Classic")
    tab(page, "Compare")
    button(page, "Compare").click()
    with page.expect_response(lambda response: response.status == 503):
        button(page, "Cancel").click()
    page.goto(first)
    expect(page.locator(".drafts")).to_contain_text("Long dice")
    tab(page, "Compare")
    expect(length).to_be_visible()
    assert "503" in console_errors.pop()
    assert "503" in console_errors.pop()
