"""The table keeps the editor's drafts, and takes over those that a browser kept."""

import json

from editor_support import CLASSIC, expect_text, kept_drafts, write
from playwright.sync_api import expect
from web_support import (
    button,
    forgive,
)

from playing import ROOT

TABLE_1 = ROOT / "tests/stored/table_1"
FILL_THE_STORAGE = """() => {
  for (let size = 2 ** 23, key = 0; size >= 1; key++)
    try { localStorage.setItem(key, "x".repeat(size)); } catch { size /= 2; }
}"""


def texts(table):
    return {draft["id"]: draft["text"] for draft in table.get("drafts")["drafts"]}


def test_a_released_browsers_drafts_are_taken_over_and_outlast_its_port(open_table, visit):
    stored = json.loads((TABLE_1 / "local_storage.json").read_text(encoding="utf-8"))
    wanted = json.loads((TABLE_1 / "expected.json").read_text(encoding="utf-8"))["drafts"]
    kept = {key.removeprefix("ludo-kit."): json.loads(value) for key, value in stored.items()}
    page = visit(open_table(), kept=kept)
    expect(page.get_by_role("radio", name="First home wins")).to_be_checked()
    assert sorted(kept_drafts(page).values()) == sorted(wanted.values())

    elsewhere = visit(open_table(), "editor")
    for name, text in wanted.items():
        elsewhere.locator(".drafts").click()
        elsewhere.locator(".pick", has_text=name).click()
        expect_text(elsewhere, text)


def test_what_is_typed_while_the_table_is_away_outlasts_the_tab(table, visit, console_errors):
    page, text = visit(table, "editor", kept={"draft": CLASSIC}), f"{CLASSIC}name: Typed later\n"
    page.context.set_offline(True)
    write(page, text)
    expect(page.locator(".unkept")).to_contain_text("Not saved yet")
    later = page.context.new_page()
    page.close()
    later.context.set_offline(False)
    later.goto(f"{table.url}#/editor")
    expect_text(later, text)
    assert list(texts(table).values()) == [text]
    forgive(console_errors)


def test_a_full_disk_and_a_full_browser_lose_nothing(table, visit, console_errors, monkeypatch):
    def fail(path, text):
        raise OSError("the disk is full")

    page, text = visit(table, "editor", kept={"draft": CLASSIC}), f"{CLASSIC}name: Longer\n"
    page.evaluate(FILL_THE_STORAGE)
    with monkeypatch.context() as patch:
        patch.setattr("ludo_kit.web.folder.write_atomically", fail)
        write(page, text)
        expect(page.locator(".unkept")).to_contain_text("the disk is full")
        with page.expect_download() as download:
            button(page, "Download it").click()
        assert download.value.path().read_text() == text
    expect(page.locator(".unkept")).to_be_hidden()
    assert list(texts(table).values()) == [text]
    forgive(console_errors, "500")
