"""Keeps every game on disk, and those that are being played in memory."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from filelock import FileLock

from ludo_kit.documents.text import write_atomically
from ludo_kit.game import Game
from ludo_kit.web import bounds
from ludo_kit.web.game_file import file_text, read_file, read_summary
from ludo_kit.web.library import Stamp, stamp_of
from ludo_kit.web.stored_game import StoredGame
from ludo_kit.web.wire import HttpError, Json

_ID = re.compile("[0-9a-f]{16}")


class _Kept(NamedTuple):
    stamp: Stamp
    trail: tuple[StoredGame, ...]  # its latest states; the present one comes last


def new_id() -> str:
    return secrets.token_hex(8)


class Store:
    """`changed` is called with the id of each game that has been written or removed."""

    def __init__(
        self, folder: Path, read_game: Callable[[str, str], Game], changed: Callable[[str], None]
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._read_game, self._changed = folder, read_game, changed
        self._open: dict[str, _Kept] = {}  # the latest in use comes last
        self._files = Lock()  # Windows cannot replace a file while it is being read
        # Another table may share the folder. This makes a check and its write one step.
        self._folder_lock = FileLock(folder / ".lock", timeout=bounds.LOCK_SECONDS)
        self._writers = Lock()  # they queue here, since a wait for the folder's lock polls

    def add(self, stored: StoredGame) -> StoredGame:
        text = file_text(stored)
        with self._writing():
            kept = self._summaries()
            finished = [summary["id"] for summary in kept if summary["over"]]
            is_full = len(kept) >= bounds.STORED_GAMES
            if is_full and not finished:
                message = f"the table holds its limit of {bounds.STORED_GAMES} unfinished games"
                raise HttpError(429, f"{message}; delete one first")
            self._write(text, (stored,))
            if is_full:
                self._path(finished[-1]).unlink(missing_ok=True)
        return stored

    def get(self, game_id: str) -> StoredGame:
        return self._current(game_id).trail[-1]

    def since(self, game_id: str, edition: str) -> tuple[StoredGame, ...]:
        """The states that have followed that one; only the present one, if it is long past."""
        trail = self._current(game_id).trail
        found = [index for index, stored in enumerate(trail) if stored.edition == edition]
        return trail[found[-1] + 1 :] if found else trail[-1:]

    def mark(self, game_id: str) -> str:
        """Differs once any table has changed the game."""
        return "-".join(map(str, stamp_of(self._path(game_id)) or ("gone",)))

    def change(self, game_id: str, change: Callable[[StoredGame], StoredGame]) -> StoredGame:
        """If another change gets in first, this one is worked out again from that one's result."""
        while True:
            stamp, trail = self._current(game_id)
            after = change(trail[-1])
            if after.edition == trail[-1].edition:
                return after
            text = file_text(after)
            with self._writing():
                latest = self._open.get(game_id, _Kept(stamp, trail)).trail[-1]
                if latest.edition == trail[-1].edition and stamp_of(self._path(game_id)) == stamp:
                    self._write(text, (*trail, after))
                    break
        self._changed(game_id)
        return after

    def remove(self, game_id: str) -> None:
        with self._writing():
            self._path(game_id).unlink(missing_ok=True)
            self._open.pop(game_id, None)
        self._changed(game_id)

    def summaries(self) -> list[Json]:
        """The latest played comes first."""
        with self._files:
            return self._summaries()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._writers, self._folder_lock, self._files:
            yield

    def _current(self, game_id: str) -> _Kept:
        path = self._path(game_id)
        with self._files:
            stamp = stamp_of(path)
            if stamp is None:
                raise HttpError(404, "there is no such game; it may have been deleted")
            if game_id in self._open and self._open[game_id].stamp == stamp:
                return self._keep(self._open[game_id])
            text = path.read_text(encoding="utf-8", errors="replace")
        kept = _Kept(stamp, (read_file(path, text, self._read_game),))
        with self._files:
            return self._keep(kept) if stamp_of(path) == stamp else kept

    def _write(self, text: str, trail: tuple[StoredGame, ...]) -> None:
        path = self._path(trail[-1].id)
        write_atomically(path, text)
        self._keep(_Kept(stamp_of(path), trail[-bounds.TRAIL :]))

    def _keep(self, kept: _Kept) -> _Kept:
        game_id = kept.trail[-1].id
        self._open.pop(game_id, None)
        self._open[game_id] = kept
        if len(self._open) > bounds.OPEN_GAMES:
            del self._open[next(iter(self._open))]
        return kept

    def _summaries(self) -> list[Json]:
        paths = [path for path in self._folder.glob("*.game") if _ID.fullmatch(path.stem)]
        return sorted(map(read_summary, paths), key=lambda summary: -summary["played"])

    def _path(self, game_id: str) -> Path:
        if not _ID.fullmatch(game_id):
            raise HttpError(404, "there is no such game")
        return self._folder / f"{game_id}.game"
