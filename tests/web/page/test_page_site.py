"""An exported site in a real Chromium, from a plain static file server.

The tests share one export: that of the package in `examples/skirmish`, which has every preset too.
"""

import gzip
import json
import re
import shutil
import subprocess
import sys
from itertools import cycle

import pytest
from chromium import WHOLE
from editor_support import pick, tab, write
from filelock import FileLock
from other_browsers import firefox, webkit
from playwright.sync_api import expect
from site_support import ASK, StaticHost, export, get, post, state, wait_until_kept
from table_support import PEOPLE
from web_support import (
    NEXT_GESTURE,
    PHONE,
    button,
    play_by_gestures,
    show,
    shown_game,
    stop_painting,
    wait_for_actions,
)

import ludo_kit
from playing import ROOT

exhaustive = pytest.mark.exhaustive
WAIT_MS = 90_000  # Python takes a while to start on a busy machine
SPREAD = "extends: classic\nsetup: [2, 4, 6, 8]"  # every roll leaves a choice
RUNAWAY = '''
from dataclasses import dataclass
from ludo_kit import Variable, hookimpl, option, state

@dataclass(frozen=True)
class Runaway:
    """The second roll may never end."""

    spins: bool = option(False, "Whether it does.")
    rolls: Variable = state("game")

    @hookimpl
    def on_roll(self, table):
        while self.spins and table.get(self.rolls):
            pass
        table.set(self.rolls, 1)
'''
PREPARE_PAGE = """if (location.protocol === "http:") {
  localStorage[`${new URL("./", location).pathname}ludo-kit.speed`] = '"instant"';
  navigator.storage.persist = async () => (window.askedToPersist = true);
}"""


@pytest.fixture(scope="session")
def runtime(pytestconfig):
    """A cache that outlasts the run."""
    if not shutil.which("npm"):
        pytest.skip("exporting needs Node.js and npm on PATH")
    return pytestconfig.cache.mkdir("runtime")


@pytest.fixture(scope="session")
def exported(runtime, tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    site, packages, plugin = shared / "site", shared / "site-packages", shared / "runaway.py"
    with FileLock(shared / "site.lock"):
        if not site.exists():
            install = ["install", "-q", "--no-deps", "--no-build-isolation", "--no-index"]
            install += ["--target", packages, ROOT / "examples/skirmish"]
            subprocess.run([sys.executable, "-m", "pip", *install], check=True)
            plugin.write_text(RUNAWAY)
            done = export(site, "skirmish", "--plugin", plugin, cache=runtime, packages=packages)
            assert done.returncode == 0, done.stderr
    return site


@pytest.fixture
def folder(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "site")


@pytest.fixture
def host(folder):
    host = StaticHost(folder)
    yield host
    host.stop()


@pytest.fixture
def open_site(host, new_device, console_errors):
    """Each page is in a fresh profile. The test fails if one asks anything of another host."""

    def open_page(address=host.url, waits=True):
        context = new_device(**PHONE)
        context.set_default_timeout(WAIT_MS)
        context.add_init_script(PREPARE_PAGE)
        context.on(
            "console", lambda m: m.type == "error" and console_errors.append((m.location, m.text))
        )
        context.on("request", lambda r: host.origin in r.url or console_errors.append(r.url))
        page = context.new_page()
        if waits:
            page.goto(address)
            page.locator("main").wait_for()
        return page

    return open_page


def play(page, gestures):
    for _ in range(gestures):
        page.mouse.click(*page.evaluate(NEXT_GESTURE))
    page.evaluate(NEXT_GESTURE)


def test_ludo_fighters_is_played_to_its_end_through_a_reload_and_offline(open_site, host):
    page = open_site()
    page.locator(".game-card", has_text="Ludo Fighters").tap()
    expect(page.locator(".setup h2")).to_have_text("Ludo Fighters")
    for seat, who in ("Green", "Off"), ("Yellow", "Lumi, normal"), ("Blue", "Off"):
        page.get_by_label(f"{seat} seat").select_option(label=who)
    page.get_by_role("switch", name="Quick match").check()
    expect(page.locator(".setup")).to_contain_text("Own phones and training need the server")
    button(page, "Start game").tap()
    game = shown_game(page)
    play(page, 3)
    assert page.evaluate("askedToPersist")
    wait_until_kept(page)

    for is_offline in False, True:
        before = state(page, game)
        if is_offline:
            host.stop()
            page.context.set_offline(True)
        page.reload()
        wait_for_actions(page, before["actions"])
        assert state(page, game)["version"] == before["version"]
        play(page, 3)
    stop_painting(page)
    play_by_gestures(lambda: page.evaluate(NEXT_GESTURE), page.mouse.click)
    end = state(page, game)
    assert 57 in end["pieces"][end["winner"]]
    expect(page.get_by_role("dialog", name=f"{end['winner']} wins")).to_be_visible()
    expect(page.locator(".award").first).to_contain_text("Luckiest", timeout=WAIT_MS)

    with page.expect_download() as saving:
        page.keyboard.press("Escape")
        button(page, "Save").tap()
    again = ludo_kit.Game.load(saving.value.path())  # replays it in CPython
    assert again.winners == (end["winner"],)


def test_a_rule_is_built_and_its_link_opens_in_a_fresh_profile(open_site, host):
    page = open_site(f"{host.url}#/editor")
    page.get_by_label("Type a wish").fill("trade places when I land on someone")
    button(page, "Then the two pieces swap places instead").tap()
    pick(page, "Pick another moment", "a piece captures")
    page.locator(".demonstration figure").first.wait_for()
    button(page, "Add this").tap()
    says = "When a piece captures, then the two pieces swap places instead."
    expect(page.locator(".rule").first).to_contain_text(says)
    button(page, "Share").tap()
    link = page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{host.url}#/editor/shared/")
    page.close()

    friend = open_site(link)
    expect(friend.locator(".rule").first).to_contain_text(says)
    expect(friend.locator(".verdict strong")).to_contain_text("No errors")


def test_a_package_shows_its_board_at_once_and_plays_with_its_plugin(open_site, host):
    page, held = open_site(waits=False), []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    with page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        page.goto(host.url)
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert page.get_by_alt_text("The board").evaluate("it => it.decode().then(() => it.width)")
    page.context.unroute_all()

    page.locator("main").wait_for()
    expect(page.locator(".setup h2")).to_have_text("Skirmish")
    page.get_by_label("Yellow seat").select_option("brawler")
    button(page, "Start game").tap()
    page.locator(".move", has_text="Guard").tap()
    expect(page.locator('.token[data-player="red"] .plate')).to_have_count(2)
    play(page, 2)
    expect(page.locator('.token[data-player="yellow"] .plate').first).to_be_attached()


@pytest.mark.slow
def test_the_site_is_small_has_its_licences_and_names_no_folder_of_its_author(exported):
    files = [it.read_bytes() for it in exported.rglob("*") if it.is_file()]
    assert sum(len(gzip.compress(data, 6)) for data in files) <= 10_000_000
    assert not any(str(exported.parent).encode() in data for data in files)
    licences = (exported / "licences.txt").read_text(encoding="utf-8-sig")
    named = {name.partition(":")[0] for name in re.findall(r"={79}\n(.+)\n={79}", licences)}
    wheels = re.findall(r"(?m)^([\w-]+)==", (ROOT / "ludo_kit/export/wheels.txt").read_text())
    assert named >= {"ludo-kit", "Pyodide", "Python", "CodeMirror", *wheels}


@exhaustive
def test_two_tabs_follow_each_other_and_never_both_play(open_site, host):
    first = open_site()
    game = post(first, "start", ruleset="classic", seats=PEOPLE)["id"]
    show(first, game)
    second = first.context.new_page()
    second.goto(first.url)
    shown_game(second)
    # Each tab rolls as soon as it hears the other say so.
    race = f"""(version) => {{
      const roll = () => ({ASK})(["POST", "games/{game}/roll", {{ version }}]);
      const channel = new BroadcastChannel(version);
      window.outcome = new Promise((resolve) => (channel.onmessage = () => resolve(roll())));
    }}"""
    for _ in range(8):
        if (before := state(first, game))["awaiting"] == "move":
            before = post(first, f"games/{game}/move", version=before["version"], move=0)
        for page in first, second:
            page.evaluate(race, before["version"])
        first.evaluate("(name) => new BroadcastChannel(name).postMessage(0)", before["version"])
        statuses = [page.evaluate("outcome").get("refused", 200) for page in (first, second)]
        assert sorted(statuses) == [200, 409]
        for page in first, second:
            wait_for_actions(page, before["actions"] + 1)

    for writer, page in enumerate([first, second]):
        post(
            page,
            "drafts/1",
            text=f"name: {writer}",
            file="",
            writer=str(writer),
            changed=writer + 1,
        )
    assert {it["text"] for it in get(first, "drafts")["drafts"]} == {"name: 0", "name: 1"}


@exhaustive
def test_a_runaway_rule_is_stopped_and_the_game_goes_on_from_what_was_stored(open_site):
    page = open_site()
    draft = "extends: classic\npieces: 1\nsetup: [2]\nplugins: {runaway: {spins: true}}"
    game = post(page, "start", draft=draft, seats=PEOPLE)["id"]
    show(page, game)
    play(page, 2)
    page.mouse.click(*page.evaluate(NEXT_GESTURE))
    button(page, "Options").tap()  # the page is alive meanwhile
    page.keyboard.press("Escape")
    page.get_by_text(re.compile(r"was stopped at its limit of \d+ seconds")).first.wait_for()
    assert state(page, game)["actions"] == 2
    button(page, "Undo").tap()
    wait_for_actions(page, 1)


@exhaustive
def test_a_backup_restores_on_a_served_table_and_in_a_fresh_profile(
    open_site, table, visit, tmp_path
):
    page = open_site()
    game = post(page, "start", ruleset="ludo_fighters", seats=PEOPLE)["id"]
    rolled = post(page, f"games/{game}/roll", version=state(page, game)["version"])
    post(page, "drafts/1", text="extends: classic\nname: Jürgen", file="", writer="a", changed=1)
    with page.expect_download() as saving:
        button(page, "Back up all").tap()
    backup, played = saving.value.path(), get(page, "pages/0")["games"][0]["played"]
    (tmp_path / "cut.json").write_bytes(backup.read_bytes()[:-9])

    for other in visit(table), open_site():
        other.locator(".saved input").set_input_files(tmp_path / "cut.json")
        expect(other.locator(".saved")).to_contain_text("cut short or damaged")
        other.locator(".saved input").set_input_files(backup)
        expect(other.locator("#toast")).to_contain_text("Restored 1 game and 1 draft.")
        expect(other.locator(".gallery")).to_contain_text("Jürgen")
        assert get(other, "pages/0")["games"][0]["played"] == pytest.approx(played, abs=1)
        assert state(other, game)["version"] == rolled["version"]


@exhaustive
def test_every_preset_plays_and_every_level_of_lumi_moves_and_hints(open_site):
    page = open_site()
    sources = [{"ruleset": name} for name in ludo_kit.presets()]
    for source in *sources, {"draft": SPREAD}:
        seated = post(page, "setup", **source)["seated"]
        seats = dict(zip(seated, cycle(["lumi:hard", "lumi", "lumi:easy"])))
        game = post(page, "start", **source, seats=seats)["id"]
        for _ in range(12):
            version = state(page, game)["version"]
            assert post(page, f"games/{game}/bot-action", version=version) == {}, source
        assert state(page, game)["actions"] == 12, source
    game = post(page, "start", draft=SPREAD, seats=PEOPLE)["id"]
    rolled = post(page, f"games/{game}/roll", version=state(page, game)["version"])
    assert post(page, f"games/{game}/hint", version=rolled["version"])["reason"]
    assert post(page, "house-rules", ruleset="classic")["house_rules"]


@exhaustive
def test_try_and_compare_work_and_a_comparison_holds_nothing_up(open_site, host):
    page = open_site(f"{host.url}#/editor")
    tab(page, "Try")
    button(page, "Roll 4").tap()
    expect(page.locator(".story")).to_contain_text("rolls 4")
    write(page, "extends: classic\npieces: 16\n")
    tab(page, "Compare")
    button(page, "Compare").tap()
    assert post(page, "start", ruleset="classic", seats=PEOPLE)["id"]
    button(page, "Cancel").tap()
    write(page, "extends: snakes_and_ladders\nname: Long dice\ndice: {faces: 12}\n")
    tab(page, "Compare")
    expect(page.locator(".comparison")).to_contain_text("Snakes")
    button(page, "Compare").tap()
    page.locator(".findings tr.real", has_text="How many rolls a game takes").wait_for()


@exhaustive
def test_a_new_export_replaces_the_cached_one_and_other_paths_are_left_alone(
    open_site, host, folder, runtime, tmp_path
):
    page = open_site()
    game = post(page, "start", ruleset="classic", seats=PEOPLE)["id"]
    wait_until_kept(page)
    own = {
        folder / "manual/index.html": "<link rel=icon href=data:,><h1>Manual</h1>",
        tmp_path / "ours/gran.yaml": "extends: classic\nname: Gran <b>\ninclude: [../one.yaml]",
        tmp_path / "one.yaml": "name: One piece\npieces: 1",
    }
    for path, text in own.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    done = export(folder, tmp_path / "ours/gran.yaml", "--players", "2", cache=runtime)
    assert done.returncode == 0, done.stderr
    [app] = folder.glob("app-*")

    host.asked.clear()
    page.reload()
    page.locator("main").wait_for()
    expect(page.locator(".setup h2")).to_have_text("Gran <b>")
    wait_until_kept(page, app.name)
    assert not any(path.endswith(".wasm") for path in host.asked)
    manual = page.goto(f"{host.url}manual/")
    assert ("Manual" in manual.text(), manual.from_service_worker) == (True, False)

    host.stop()
    page.context.set_offline(True)
    page.goto(f"{host.url}index.html#/editor")
    page.locator("main").wait_for()
    assert state(page, game)["mine"] == list(PEOPLE)
    draft = post(page, "start", draft="extends: gran.yaml", seats=PEOPLE)["id"]
    assert state(page, draft)["pieces"]["red"] == [0]


@exhaustive
def test_a_game_that_cannot_travel_is_refused_and_nothing_is_written(runtime, tmp_path):
    (tmp_path / "heavy.py").write_text(f"import loky\n{RUNAWAY}")
    done = export(tmp_path / "site", "classic", "--plugin", tmp_path / "heavy.py", cache=runtime)
    assert (done.returncode, (tmp_path / "site").exists()) == (1, False)
    assert re.search(r"heavy.py:1:1: .*No module named 'loky'", done.stderr), done.stderr


@exhaustive
def test_a_site_says_why_it_cannot_start(open_site, host, folder, console_errors):
    page = open_site(waits=False)
    page.goto((folder / "index.html").as_uri())
    expect(page.locator(".loading")).to_contain_text("cannot play this from a file")
    next(folder.glob("app-*/site/packed.bin")).unlink()
    page.goto(host.url)
    expect(page.locator("main")).to_contain_text("packed.bin did not load")
    console_errors.clear()


@exhaustive
@pytest.mark.parametrize("chromium", [WHOLE], indirect=True)
def test_it_can_be_installed(open_site):
    """The headless shell installs nothing, so it would find no fault."""
    page = open_site()
    wait_until_kept(page)
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "Skirmish")
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


@exhaustive
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_other_browsers_play_it(host, tmp_path, launch):
    def wait_for(selector):
        found = f"""async () => {{
          for (let tries = 0; tries < 200 && !document.querySelector("{selector}"); tries++)
            await new Promise((resolve) => setTimeout(resolve, 100));
          return Boolean(document.querySelector("{selector}"));
        }}"""
        text = "() => document.body.innerText"
        assert any(browser.evaluate(found) for _ in range(6)), browser.evaluate(text)

    actions = "() => document.querySelector('main').dataset.actions"
    with launch(tmp_path) as browser:
        browser.open(host.url)
        wait_for("main.match")
        browser.evaluate("() => document.querySelectorAll('.game-card')[1].click()")  # classic
        wait_for(".setup .primary.big:enabled")
        browser.evaluate("() => document.querySelector('.setup .primary.big').click()")
        for is_again in False, True:
            if is_again:
                address = browser.evaluate("() => location.href")
                browser.open("about:blank")
                browser.open(address)
            wait_for(".turn-box")
            before = int(browser.evaluate(actions))
            for _ in range(3):
                wait_for(".roll:not([aria-disabled]), .can-move")
                browser.tap(*browser.evaluate(NEXT_GESTURE))
            assert int(browser.evaluate(actions)) > before
