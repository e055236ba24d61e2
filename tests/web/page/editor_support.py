"""The editor's page as a person uses it."""

import time

from playwright.sync_api import expect
from web_support import SMALL_PHONE, Client

CLASSIC = "extends: classic\n"
MOBILE = SMALL_PHONE | {"is_mobile": True}


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def write(page, text):
    """Replaces the text, as pasting does."""
    if page.get_by_role("tab", name="Text").is_visible():
        tab(page, "Text")
    page.get_by_label("Rule file").click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.insert_text(text)


def kept_drafts(page):
    """The texts that the table has, by id, once none is waiting in the browser."""
    waiting = "() => Object.keys(localStorage).some((key) => key.startsWith('ludo-kit.draft'))"
    give_up = time.monotonic() + 60
    while page.evaluate(waiting):
        assert time.monotonic() < give_up
        page.wait_for_timeout(20)
    drafts = Client.at(page.url.partition("#")[0]).get("drafts")["drafts"]
    return {draft["id"]: draft["text"] for draft in drafts}


def text_of(page):
    return kept_drafts(page)[page.evaluate("location.hash").split("/")[2]]


def expect_text(page, text):
    expect(page.locator(".cm-line")).to_have_text(text.split("\n"))
    assert text_of(page) == text


def middle_of(locator):
    locator.evaluate("element => element.scrollIntoView({block: 'nearest'})")
    box = locator.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def square(page, name):
    return middle_of(page.locator(f'.frame:visible [data-label="{name}"]'))


def pick(page, menu, words):
    """Picks in the last menu of that name in the sentence's form, and waits for the form."""
    page.get_by_role("dialog").get_by_label(menu, exact=True).last.select_option(label=words)
    expect(page.locator(".new-rule .form")).to_have_attribute("aria-busy", "false")
