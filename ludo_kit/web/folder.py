"""The table's `Storage` as the files of a folder, which several tables can share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from filelock import FileLock

from ludo_kit.documents.text import write_atomically
from ludo_kit.table.services import KEY

_LOCKS = 16  # so that a slow write holds up few other files
_LOCK_SECONDS = 10  # to wait for another table that is writing

Stamp = tuple[int, int, int] | None


def stamp_of(path: Path) -> Stamp:
    """Differs once the file has been written, replaced or removed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Folder:
    def __init__(self, path: Path, suffix: str) -> None:
        self._path, self._suffix = path, suffix
        # Windows cannot replace a file while it is being read, so readers take the first too.
        self._locks = [
            (Lock(), FileLock(path / f".lock-{number:x}", timeout=_LOCK_SECONDS))
            for number in range(_LOCKS)
        ]

    def read(self, key: str) -> str | None:
        if not KEY.fullmatch(key):
            return None
        with self._locks[_lock_number(key)][0]:
            return self._read(key)

    def swap(self, key: str, old: str | None, new: str | None, time: float | None = None) -> bool:
        with self._writing(key):
            if self._read(key) != old:
                return False
            if new is None:
                self._file(key).unlink(missing_ok=True)
            else:
                write_atomically(self._file(key), new)
                if time is not None:
                    os.utime(self._file(key), (time / 1000, time / 1000))
            return True

    def times(self) -> dict[str, float]:
        times = {}
        for entry in os.scandir(self._path):
            key, suffix = os.path.splitext(entry.name)
            if suffix == self._suffix and KEY.fullmatch(key) and entry.is_file():
                with suppress(FileNotFoundError):  # it has just been deleted
                    times[key] = entry.stat().st_mtime_ns / 1e6
        return times

    def stamp(self, key: str) -> Stamp:
        return stamp_of(self._file(key))

    def _read(self, key: str) -> str | None:
        try:
            return self._file(key).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None

    @contextmanager
    def _writing(self, key: str) -> Iterator[None]:
        threads, tables = self._locks[_lock_number(key)]
        with threads, tables:
            yield

    def _file(self, key: str) -> Path:
        if not KEY.fullmatch(key):
            raise ValueError(f"{key!r} cannot name a file")
        return self._path / f"{key}{self._suffix}"


def _lock_number(key: str) -> int:
    return int(key[0].replace("-", "0"), _LOCKS)
