"""Trains Lumi for the table in a worker process, and keeps the trained files in a folder."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread

from ludo_kit.authoring.fields import Json
from ludo_kit.bots.lumi.trained_file import (
    Entry,
    TrainedFile,
    entries_in,
    read_trained,
    write_entries,
)
from ludo_kit.errors import LudoKitError
from ludo_kit.game import Game
from ludo_kit.native.compiling import missing_package
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.table import bounds
from ludo_kit.table.encoding import digest
from ludo_kit.table.messages import Refused
from ludo_kit.table.training import Run
from ludo_kit.web.workers import Pool

_NEEDS_FAST = (
    'Training needs the “fast” extra. Run pip install "ludo-kit[fast]", and start the table again.'
)
_KEY = "training"
_SUFFIX = ".lumi.json"


class FolderTrainer:
    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()
        self._latest: _Training | None = None

    def obstacle(self) -> str:
        return _NEEDS_FAST if missing_package() else ""

    def start(self, game: Game) -> None:
        with self._lock:
            if (run := self.latest()) and run.is_running:
                raise Refused(409, f"Lumi is still training for {run.name}")
            self._latest = _Training(game, self._path(game.ruleset.name))

    def stop(self) -> None:
        with self._lock:
            if self._latest:
                self._latest.stop()
                self._latest = None

    def latest(self) -> Run | None:
        training = self._latest
        return training.run() if training else None

    def file_for(self, ruleset: Ruleset) -> TrainedFile | None:
        with suppress(FileNotFoundError):
            return read_trained(str(self._path(ruleset.name)))
        return None

    def forget(self, ruleset: Ruleset) -> None:
        self._path(ruleset.name).unlink(missing_ok=True)

    def files(self) -> Iterator[tuple[TrainedFile, float]]:
        for path in sorted(self._folder.glob(f"*{_SUFFIX}")):
            with suppress(LudoKitError, FileNotFoundError):
                yield read_trained(str(path)), 1000 * path.stat().st_mtime

    def add(self, entry: Entry) -> bool:
        with self._lock:
            path = self._path(entry["name"])
            if entry in (entries := entries_in(path)):
                return False
            if (run := self.latest()) and run.is_running and run.name == entry["name"]:
                # Its worker writes the same file.
                raise Refused(409, f"Lumi is still training for {run.name}")
            write_entries(path, [*entries, entry])
            return True

    def _path(self, name: str) -> Path:
        """A browser chooses the name, so only its hash goes into the path."""
        return self._folder / f"{digest(name)}{_SUFFIX}"


class _Training:
    """A training begins at once. Its worker reports its progress in a file, a line at a time."""

    def __init__(self, game: Game, path: Path) -> None:
        self._name, self._error = game.ruleset.name, ""
        self._pool, self._scratch = Pool("training", bounds.TRAINING_SECONDS), TemporaryDirectory()
        self._reports = Path(self._scratch.name, "progress")
        self._thread = Thread(target=self._train, args=(game, path), daemon=True)
        self._thread.start()

    def run(self) -> Run:
        is_running, done, total = self._thread.is_alive(), 0, 0
        with suppress(OSError, IndexError):
            done, total = map(int, self._reports.read_text("ascii").split("\n")[-2].split())
        return Run(self._name, is_running, done, total, self._error)

    def stop(self) -> None:
        self._pool.cancel(_KEY)
        self._thread.join()

    def _train(self, game: Game, path: Path) -> None:
        try:
            self._pool.run(partial(_train, game, path, self._reports), _KEY)
        except Refused as refusal:
            self._error = str(refusal)
        finally:
            self._pool.close()  # which gives the compiler's memory back
            self._scratch.cleanup()


def _train(game: Game, path: Path, reports: Path) -> Json:
    from ludo_kit.simulation.training import train  # only the worker needs it

    with reports.open("w", encoding="ascii") as lines:
        report = partial(print, file=lines, flush=True)
        train(game.ruleset, path, players=game.players, progress=report)
    return {}
