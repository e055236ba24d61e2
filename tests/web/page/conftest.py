"""Each test has a new table, but the browser's cache and the worker processes outlast it."""

from dataclasses import dataclass

import pytest
from starlette.datastructures import MutableHeaders

from ludo_kit.errors import UsageError
from ludo_kit.table import bounds
from ludo_kit.web import mounting
from ludo_kit.web.app import create_app
from ludo_kit.web.workers import Workers


class SharedWorkers(Workers):
    def close(self):
        """No table stops them, since each takes over a second to start."""


@dataclass
class Shared:
    workers: SharedWorkers
    port: int = 0  # of the last test's first table. The browser's cache goes by address


def create_cached_app(*parts):
    """The table lets a browser keep nothing, and the page is some seventy files."""
    app = create_app(*parts)

    async def cached_app(scope, receive, send):
        async def send_to_be_kept(message):
            if message.get("status") == 200:
                MutableHeaders(scope=message)["cache-control"] = "max-age=3600"
            await send(message)

        is_static = scope["path"].endswith((".js", ".css", ".svg")) and "/api/" not in scope["path"]
        await app(scope, receive, send_to_be_kept if is_static else send)

    return cached_app


@pytest.fixture(scope="session")
def shared():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bounds, "COMPARE_SECONDS", 600)  # for a busy machine
        workers = SharedWorkers()
    yield Shared(workers)
    Workers.close(workers)


@pytest.fixture
def open_table(open_table, shared, monkeypatch):
    monkeypatch.setattr(mounting, "Workers", lambda: shared.workers)
    monkeypatch.setattr(mounting, "create_app", create_cached_app)
    tables = []

    def open_one(*served, **options):
        try:
            tables.append(open_table(*served, **{"port": shared.port} | options))
        except UsageError:  # the port is in use
            tables.append(open_table(*served, **options))
        shared.port = tables[0].port
        return tables[-1]

    return open_one
