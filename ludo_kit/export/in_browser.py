"""The table as it runs in a site's web worker, on the services that worker.js gives it."""

import json
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ludo_kit.authoring.fields import Json
from ludo_kit.errors import LudoKitError
from ludo_kit.game.rule_errors import plugin_error
from ludo_kit.ruleset.loading import load
from ludo_kit.ruleset.model import program_of
from ludo_kit.table import bounds
from ludo_kit.table.api import Table
from ludo_kit.table.library import Library
from ludo_kit.table.messages import Request, Response
from ludo_kit.table.services import JobKind

GAME = "/game"  # the folder of the exported ruleset's own files
SETTINGS = "/settings.json"
# The table's own worker runs these. Any other kind of job has a worker to itself.
_QUICK_JOBS = {"bot": bounds.THINK_SECONDS, "check": bounds.CHECK_SECONDS}
_SLOW_JOB_SECONDS = max(bounds.TRIAL_SECONDS, bounds.COMPARE_SECONDS)
_IMPORTED_LATER = ("chardet", "jinja2", "rich.cells", "segno")


class _SentElsewhere(BaseException):
    """Drops a request, which the page then sends to the worker for its job."""


@dataclass(frozen=True)
class _Storage:
    stored: Any
    kind: str

    def read(self, key: str) -> str | None:
        text: str | None = self.stored.read(f"{self.kind}/{key}")
        return text

    def swap(self, key: str, old: str | None, new: str | None, time: float | None = None) -> bool:
        """The worker keeps a request's writes only if no other has written those texts since."""
        if self.read(key) != old:
            return False
        self.stored.write(f"{self.kind}/{key}", new, time)
        return True

    def times(self) -> dict[str, float]:
        return dict(json.loads(self.stored.times(f"{self.kind}/")))


@dataclass(frozen=True)
class _Runner:
    worker: Any

    def run(self, kind: JobKind, work: Callable[[], Json], key: str = "") -> Json:
        seconds = _QUICK_JOBS.get(kind, _SLOW_JOB_SECONDS)
        if not self.worker.beginJob(kind, key, seconds, kind in _QUICK_JOBS):
            raise _SentElsewhere
        return work()

    def cancel(self, kind: JobKind, key: str) -> None:
        self.worker.cancelJob(kind, key)


class _FixedLibrary(Library):
    def __init__(self, settings: Json) -> None:
        os.makedirs(GAME, exist_ok=True)
        os.chdir(GAME)
        super().__init__(load(settings["ruleset"], plugins=list(map(Path, settings["plugins"]))))
        self._served = replace(self._served, edition="exported")


def open_table(worker: Any) -> Callable[[str], str | None]:
    """Gives a function from a request to its response, both as JSON."""
    settings = _settings()
    table = _table(_FixedLibrary(settings), settings, worker)

    def answer(request: str) -> str | None:
        try:
            return json.dumps(asdict(table.answer(Request(**json.loads(request)))))
        except _SentElsewhere:
            return None

    return answer


def prepare_responses() -> list[Json]:
    """Checks that the game opens, and gives the first screen's fixed responses with their requests.

    The menu loads every preset, which a phone should not have to wait for.
    """
    settings, prepared = _settings(), []
    library = _FixedLibrary(settings)
    table = _table(library, settings, SimpleNamespace(stored=None, notify=None))

    def prepare(method: str, *path: str, **body: Any) -> Response:
        request = {"method": method, "path": path, "body": body}
        response = table.answer(Request(method, path, body))
        if response.status != 200:
            raise LudoKitError(json.loads(response.text)["error"])
        prepared.append({"request": request, "response": asdict(response)})
        return response

    prepare("GET", "served")
    prepare("POST", "setup", ruleset=library.served_name)
    for card in json.loads(prepare("GET", "menu").text)["rulesets"]:
        prepare("GET", "rulesets", card["id"], "picture")
    for hook in program_of(library.served().ruleset).implementations("effects_script"):
        try:
            hook.function()  # it may read a file
        except Exception as error:
            raise plugin_error(error, hook.plugin_name) from error
    # What is imported by now is shipped as bytecode.
    list(table.routes)
    for module in _IMPORTED_LATER:
        import_module(module)
    return prepared


def _settings() -> Json:
    return dict(json.loads(Path(SETTINGS).read_bytes()))


def _table(library: Library, settings: Json, worker: Any) -> Table:
    return Table(
        library,
        games=_Storage(worker.stored, "games"),
        drafts=_Storage(worker.stored, "drafts"),
        runner=_Runner(worker),
        notify=worker.notify,
        players=settings["players"] and tuple(settings["players"]),
    )
