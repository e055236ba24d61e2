"""Keeps every game on disk, and the few that are being played in memory."""

import json
import re
import secrets
from collections.abc import Callable
from pathlib import Path
from threading import Lock

from filelock import FileLock

from ludo_kit.documents.text import write_atomically
from ludo_kit.game import Game
from ludo_kit.web import bounds
from ludo_kit.web.library import Stamp, stamp_of
from ludo_kit.web.match import summary_view
from ludo_kit.web.stored_game import StoredGame
from ludo_kit.web.wire import HttpError, Json

_ID = re.compile("[0-9a-f]{16}")
_SUMMARY = {"name": str, "players": list, "over": bool}


class Store:
    """A game's file is a line of summary, so that a list replays nothing, and then its record."""

    def __init__(self, folder: Path, read_game: Callable[[str, str], Game]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._read_game = folder, read_game
        self._open: dict[str, tuple[Stamp, StoredGame]] = {}  # the latest in use comes last
        self._files = Lock()  # Windows cannot replace a file while it is being read
        # Another table may share the folder. This makes a check and its write one step.
        self._writing = FileLock(folder / ".lock", timeout=bounds.LOCK_SECONDS)

    def add(self, game: Game) -> StoredGame:
        stored = StoredGame(secrets.token_hex(8), game)
        with self._writing, self._files:
            kept = self._summaries()
            finished = [summary["id"] for summary in kept if summary["over"]]
            is_full = len(kept) >= bounds.STORED_GAMES
            if is_full and not finished:
                message = f"the table holds its limit of {bounds.STORED_GAMES} unfinished games"
                raise HttpError(429, f"{message}; delete one first")
            self._write(stored)
            if is_full:
                self._path(finished[-1]).unlink(missing_ok=True)
        return stored

    def get(self, game_id: str) -> StoredGame:
        return self._current(game_id)[1]

    def advance(
        self, game_id: str, version: str, action: Callable[[StoredGame], StoredGame]
    ) -> StoredGame:
        """Of two actions on one version, the first to finish is played and the other refused."""
        stamp, before = self._current(game_id)
        before.expect(version)
        after = action(before)
        with self._writing, self._files:
            latest = self._open.get(game_id, (stamp, before))[1]
            if latest.version != version or stamp_of(self._path(game_id)) != stamp:
                raise HttpError(409, "the game has moved on")
            self._write(after)
        return after

    def remove(self, game_id: str) -> None:
        with self._writing, self._files:
            self._path(game_id).unlink(missing_ok=True)
            self._open.pop(game_id, None)

    def summaries(self) -> list[Json]:
        """The latest played comes first."""
        with self._files:
            return self._summaries()

    def _current(self, game_id: str) -> tuple[Stamp, StoredGame]:
        path = self._path(game_id)
        with self._files:
            stamp = stamp_of(path)
            if stamp is None:
                raise HttpError(404, "there is no such game; it may have been deleted")
            if game_id in self._open and self._open[game_id][0] == stamp:
                return self._keep(*self._open[game_id])
            record = path.read_text(encoding="utf-8", errors="replace").partition("\n")[2]
        stored = StoredGame(game_id, self._read_game(record, path.name))
        with self._files:
            return self._keep(stamp, stored) if stamp_of(path) == stamp else (stamp, stored)

    def _write(self, stored: StoredGame) -> None:
        path = self._path(stored.id)
        write_atomically(path, f"{json.dumps(summary_view(stored.game))}\n{stored.game.dumps()}")
        self._keep(stamp_of(path), stored)

    def _keep(self, stamp: Stamp, stored: StoredGame) -> tuple[Stamp, StoredGame]:
        self._open.pop(stored.id, None)
        self._open[stored.id] = stamp, stored
        if len(self._open) > bounds.OPEN_GAMES:
            del self._open[next(iter(self._open))]
        return stamp, stored

    def _summaries(self) -> list[Json]:
        paths = [path for path in self._folder.glob("*.game") if _ID.fullmatch(path.stem)]
        return sorted(map(_read_summary, paths), key=lambda summary: -summary["played"])

    def _path(self, game_id: str) -> Path:
        if not _ID.fullmatch(game_id):
            raise HttpError(404, "there is no such game")
        return self._folder / f"{game_id}.game"


def _read_summary(path: Path) -> Json:
    try:
        with path.open(encoding="utf-8") as file:
            saved: Json = json.loads(file.readline())
        summary = saved | {name: kind(saved[name]) for name, kind in _SUMMARY.items()}
    except (OSError, ValueError, KeyError, TypeError):
        summary = {"name": "A damaged game", "players": [], "over": False}
    return summary | {"id": path.stem, "played": (stamp_of(path) or (0,))[0] / 1e6}
