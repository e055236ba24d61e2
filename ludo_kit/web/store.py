"""Keeps every game on disk, and those that are being played in memory."""

import re
import secrets
from collections import OrderedDict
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


class _Locks:
    """Those of some games' files. Another table may share the folder."""

    def __init__(self, path: Path) -> None:
        self.reading = Lock()  # Windows cannot replace a file while it is being read
        self._writers = Lock()  # they queue here, since a wait for a file's lock polls
        self._tables = FileLock(path, timeout=bounds.LOCK_SECONDS)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Makes a check and its write one step."""
        with self._writers, self._tables, self.reading:
            yield


class Store:
    """`changed` is called with the id of each game that has been written or removed."""

    def __init__(
        self, folder: Path, read_game: Callable[[str, str], Game], changed: Callable[[str], None]
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._read_game, self._changed = folder, read_game, changed
        self._open: OrderedDict[str, _Kept] = OrderedDict()  # the latest in use comes last
        self._ordering = Lock()
        self._adding = _Locks(folder / ".lock")
        # By the first digit of a game's id, so that a slow disk holds up few other games.
        self._locks = {digit: _Locks(folder / f".lock-{digit}") for digit in "0123456789abcdef"}

    def add(self, stored: StoredGame) -> StoredGame:
        with self._adding.writing():
            kept = self.summaries()
            finished = [summary["id"] for summary in kept if summary["over"]]
            is_full = len(kept) >= bounds.STORED_GAMES
            if is_full and not finished:
                message = f"the table holds its limit of {bounds.STORED_GAMES} unfinished games"
                raise HttpError(429, f"{message}; delete one first")
            with self._locks_of(stored.id).writing():
                self._write((stored,))
            if is_full:
                self.remove(finished[-1])
        return stored

    def has(self, game_id: str) -> bool:
        return bool(_ID.fullmatch(game_id)) and self._path(game_id).exists()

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
            with self._locks_of(game_id).writing():
                latest = self._open.get(game_id, _Kept(stamp, trail)).trail[-1]
                if latest.edition == trail[-1].edition and stamp_of(self._path(game_id)) == stamp:
                    self._write((*trail, after))
                    break
        self._changed(game_id)
        return after

    def remove(self, game_id: str) -> None:
        with self._locks_of(game_id).writing():
            self._path(game_id).unlink(missing_ok=True)
            with self._ordering:
                self._open.pop(game_id, None)
        self._changed(game_id)

    def summaries(self) -> list[Json]:
        """The latest played comes first."""
        summaries = []
        for path in self._folder.glob("*.game"):
            if _ID.fullmatch(path.stem):
                with self._locks_of(path.stem).reading:
                    summaries += [read_summary(path)] if path.exists() else []
        return sorted(summaries, key=lambda summary: -summary["played"])

    def _current(self, game_id: str) -> _Kept:
        path, locks = self._path(game_id), self._locks_of(game_id)
        with locks.reading:
            stamp, kept = stamp_of(path), self._open.get(game_id)
            if stamp is None:
                raise HttpError(404, "there is no such game; it may have been deleted")
            if kept and kept.stamp == stamp:
                return self._keep(kept)
            text = path.read_text(encoding="utf-8", errors="replace")
        kept = _Kept(stamp, (read_file(path, text, self._read_game),))
        with locks.reading:
            return self._keep(kept) if stamp_of(path) == stamp else kept

    def _write(self, trail: tuple[StoredGame, ...]) -> None:
        path = self._path(trail[-1].id)
        write_atomically(path, file_text(trail[-1]))
        self._keep(_Kept(stamp_of(path), trail[-bounds.TRAIL :]))

    def _keep(self, kept: _Kept) -> _Kept:
        game_id = kept.trail[-1].id
        with self._ordering:
            self._open[game_id] = kept
            self._open.move_to_end(game_id)
            if len(self._open) > bounds.OPEN_GAMES:
                self._open.popitem(last=False)
        return kept

    def _locks_of(self, game_id: str) -> _Locks:
        return self._locks[self._path(game_id).name[0]]

    def _path(self, game_id: str) -> Path:
        if not _ID.fullmatch(game_id):
            raise HttpError(404, "there is no such game")
        return self._folder / f"{game_id}.game"
