"""`table_app`, mounted in another app that a real uvicorn runs."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread

import psutil
import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from table_support import PEOPLE, SPRINT, opened, rolled, three_rolled
from web_support import SMALL_PHONE, Client, button, listening, wait_for_actions

import ludo_kit
from ludo_kit.web import network


@contextmanager
def running(app, **options):
    """Yields the port."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", **options))
    with network.listen("127.0.0.1", 0) as listener:
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def new_table(tmp_path):
    tables = []

    def new(ruleset="classic", **options):
        tables.append(ludo_kit.table_app(ruleset, folder=tmp_path / f"{len(tables)}", **options))
        return tables[-1]

    yield new
    for table in tables:
        table.close()


def mounted(table, prefix="/ludo"):
    return Starlette(routes=[Mount(prefix, table)])


def invitation_url(host):
    return host.get(f"games/{opened(host, three_rolled())}/invitation")["url"]


@pytest.mark.parametrize(
    ("prefix", "spelt"), [("", ""), ("/api", "/api"), ("/our games/é", "/our%20games/%C3%A9")]
)
def test_the_guard_and_invitations_hold_under_any_prefix(new_table, prefix, spelt):
    table = new_table()
    with running(mounted(table, prefix)) as port:
        host = Client(port, f"{spelt}/{table.secret}/")
        for path in "/", "/main.js", "/api/menu", "/wrong/api/menu":
            assert host.send("GET", spelt + path).status == 403
        assert host.send("GET", "api/menu", host="games.example").status == 403
        assert host.send("GET", "api/menu", origin="http://games.example").status == 403
        assert host.send("GET", "main.js").headers["content-type"].startswith("text/javascript")

        page = host.send("GET", "")
        assert "default-src 'self'" in page.headers["content-security-policy"]
        assert "set-cookie" not in page.headers  # which every other port would be sent

        url = invitation_url(host)
        assert url.startswith(f"http://127.0.0.1:{port}{spelt}/join/")
        guest = host.guest(url.partition(str(port))[2], "token")
        assert [guest.send("GET", it).status for it in ("", "main.js", "api/menu")] == [
            200,
            200,
            403,
        ]


def test_https_and_a_proxys_prefix_are_taken_from_the_server(new_table):
    table = new_table()
    with running(mounted(table), root_path="/site") as port:
        host, own = Client(port, f"/ludo/{table.secret}/"), f"https://127.0.0.1:{port}"
        assert host.send("GET", "", origin=own, x_forwarded_proto="https").status == 200
        assert invitation_url(host).startswith(f"http://127.0.0.1:{port}/site/ludo/join/")


def test_a_public_url_names_the_host_and_two_tables_keep_apart(new_table):
    one, other = new_table(public_url="https://games.example/ludo"), new_table("quick")
    with running(Starlette(routes=[Mount("/ludo", one), Mount("/quick", other)])) as port:
        host = Client(port, f"/ludo/{one.secret}/")
        named = {"host": "games.example", "origin": "https://games.example"}
        assert host.send("GET", "api/menu", **named).status == 200
        assert invitation_url(host).startswith("https://games.example/ludo/join/")
        assert host.send("GET", f"/quick/{one.secret}/").status == 403
    with pytest.raises(ludo_kit.UsageError, match="`public_url` must be an address"):
        new_table(public_url="games.example")


def test_a_ruleset_from_text_is_served_and_a_lifespan_closes_the_table(new_table):
    table = new_table(ludo_kit.loads("extends: quick\nname: Kitchen rules"), players=2)
    with running(table, lifespan="on") as port:
        assert "Kitchen rules" in json.dumps(Client(port, f"/{table.secret}/").get("menu"))
    with running(mounted(table)) as port:
        host = Client(port, f"/ludo/{table.secret}/")
        assert "the table has stopped" in host.attempt("draft/compare", draft=SPRINT).error[1]


@pytest.mark.slow
def test_a_plugin_that_no_worker_can_import_is_sent_to_it(new_table):
    @dataclass(frozen=True)
    class Lucky:
        """A one earns another roll."""

        @ludo_kit.hookimpl
        def on_land(self, table, move):
            if move.count == 1:
                table.roll_again()

    table, ruleset = new_table(plugins=[Lucky]), ludo_kit.load("classic", plugins=[Lucky])
    with running(mounted(table)) as port:
        host = Client(port, f"/ludo/{table.secret}/")
        game = host.load(rolled({"red": [5, 9], "yellow": []}, 1, ruleset=ruleset))
        host.post(f"games/{game}/seat", player="red", who="random")
        state = host.let_bot_act(game)  # it has a choice, which a worker makes
        assert (state["actions"], state["turn"]) == (2, "red")


def test_processes_that_start_together_agree_on_the_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(network.kept_secret, [tmp_path / "secret"] * 8))) == 1


SITE = """
import ludo_kit
from starlette.applications import Starlette

app = Starlette()
app.mount("/ludo", ludo_kit.table_app("classic", folder="table"))
"""
ENDLESS = "extends: classic\npieces: 16\nrules: {all_home_wins: off, capture_to_finish: on}"


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it sends signals")
@pytest.mark.parametrize(
    "stop", [signal.SIGTERM, pytest.param(signal.SIGINT, marks=pytest.mark.exhaustive)]
)
def test_it_stops_with_its_server_and_no_secret_is_logged(tmp_path, stop):
    (tmp_path / "our_site.py").write_text(SITE)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, number = listener.getsockname()[1], listener.fileno()
        command = [sys.executable, "-m", "uvicorn", "our_site:app", "--fd", str(number)]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        server = psutil.Popen(command, cwd=tmp_path, pass_fds=[number], **output)
    with server, ThreadPoolExecutor() as pool:
        try:
            assert Client(port).send("GET", "/ludo/").status == 403
            secret = (tmp_path / "table/secret").read_text().strip()
            host = Client(port, f"/ludo/{secret}/")
            way_in = invitation_url(host).partition(str(port))[2]
            assert host.guest(way_in, "token").send("GET", "main.js").status == 200
            game = host.start()
            with listening(host, game) as next_mark:
                first = next_mark()
                host.act(game, "roll")
                assert next_mark() != first
                job = pool.submit(host.attempt, "draft/compare", draft=ENDLESS)
                while not (server.children() or job.done()):
                    time.sleep(0.02)
                server.send_signal(stop)
                assert "the table has stopped" in job.result().error[1]
                while next_mark():  # a stream that was cut off would raise
                    pass
            log, _ = server.communicate(timeout=60)  # a worker holds this pipe until it ends
        finally:
            if server.poll() is None:
                server.kill()
    assert "/ludo/SECRET/api/" in log
    unwanted = secret, way_in.rstrip("/").rpartition("-")[2], "ERROR", "Warning", "Traceback"
    assert [word for word in unwanted if word in log] == [], log


@pytest.mark.parametrize(
    "kind", ["starlette", pytest.param("fastapi", marks=pytest.mark.exhaustive)]
)
def test_a_host_and_a_guest_play_through_a_mount(new_table, new_device, console_errors, kind):
    expect = pytest.importorskip("playwright.sync_api").expect
    app = pytest.importorskip("fastapi").FastAPI() if kind == "fastapi" else Starlette()
    app.mount("/games/ludo", table := new_table())
    with running(app) as port:
        client = Client(port, f"/games/ludo/{table.secret}/")
        game = client.post("start", draft=SPRINT, seats=PEOPLE)["id"]
        host, guest = (new_device(**SMALL_PHONE).new_page() for _ in range(2))
        try:
            for page in host, guest:
                page.on("response", lambda it: it.status < 400 or console_errors.append(it.url))
            host.goto(f"{client.url}#/game/{game}")
            button(host, "Players").tap()
            button(host, "Play on own phones").tap()
            with guest.expect_response("**/games/ludo/join/*/api/games/*/changes"):
                guest.goto(host.get_by_label("Link").input_value())
            guest.get_by_label("Type your name").fill("Ann")
            button(guest, "Play as Yellow").tap()
            expect(host.locator(".seat-rows strong").last).to_have_text("Ann")
            button(host, "Start game").tap()
            for action in range(1, 5):
                page = host if client.state(game)["turn"] == "red" else guest
                page.locator("button:is(.roll, .move):not([aria-disabled])").first.click()
                for page in host, guest:
                    wait_for_actions(page, action)
        finally:
            host.close()
            guest.close()
            table.close()


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["", pytest.param("/our games", marks=pytest.mark.exhaustive)])
def test_a_bookmark_leads_only_the_hosts_browser_to_the_secret(
    new_table, new_device, console_errors, prefix
):
    expect = pytest.importorskip("playwright.sync_api").expect
    table = new_table()
    with running(mounted(table, prefix)) as port:
        bookmark = f"http://127.0.0.1:{port}{prefix.replace(' ', '%20')}/"
        client = Client(port, f"{prefix.replace(' ', '%20')}/{table.secret}/")
        game = client.post("start", draft=SPRINT, seats=PEOPLE)["id"]
        host, guest = (new_device(**SMALL_PHONE).new_page() for _ in range(2))
        try:
            host.goto(client.url)
            guest.goto(invitation_url(client))
            for page in host, guest:
                page.goto(f"{bookmark}#/game/{game}", wait_until="commit")
            expect(host).to_have_url(f"{client.url}#/game/{game}")
            expect(button(host, "Players")).to_be_visible()
            expect(guest.get_by_role("heading")).to_have_text("This cannot be opened")
            assert guest.evaluate("JSON.stringify(localStorage)").count(table.secret) == 0
            assert host.context.cookies() == []
        finally:
            for page in host, guest:
                page.context.close()
        console_errors[:] = [it for it in console_errors if "403" not in it]
