"""Reads and writes whole files, however an editor saved them."""

import errno
import math
import os
import re
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from ludo_kit.errors import Fault, RulesetError

WINDOWS_1252 = "cp1252"
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]

ReadWatcher = Callable[[Path, str], None]
_watchers: list[ReadWatcher] = []


@contextmanager
def watching_reads(watcher: ReadWatcher) -> Iterator[None]:
    """Tells the watcher of each file that is read, and of its encoding."""
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


def read_text(path: Path, name: str, limit: int) -> str:
    try:
        if path.exists() and not path.is_file():
            raise file_error(name, "this is a folder or a device, not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except RulesetError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise file_error(name, f"cannot read this file: {reason}") from None
    text, encoding = text_and_encoding(data, name, limit)
    for watcher in _watchers:
        watcher(path, encoding)
    return text


def decode(data: bytes, name: str, limit: int) -> str:
    return text_and_encoding(data, name, limit)[0]


def text_and_encoding(data: bytes, name: str, limit: int) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # a preset need not wait for it

    if len(data) > limit:
        raise file_error(name, f"the file is over the size limit of {limit // 1_000_000} MB")
    # No threshold of oddness: a file is never refused for the symbols in it.
    found = from_bytes(data, cp_isolation=_possible_encodings(data), threshold=math.inf).best()
    if found is None:
        raise file_error(name, "this is not text in an encoding that is known; save it as UTF-8")
    text = re.sub("\r{1,2}\n|\r", "\n", str(found)).lstrip("\ufeff").rstrip("\x00\x1a")
    return text, found.encoding


def _possible_encodings(data: bytes) -> list[str]:
    """Given them all, the library takes some short files in sound UTF-8 for something else."""
    if b"\0" in data.rstrip(b"\0"):
        return _WIDE_ENCODINGS
    shows_utf_8 = data.isascii() or not data.decode("utf-8", "ignore").isascii()
    return ["utf_8"] if shows_utf_8 else [WINDOWS_1252]


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leaves either the old file or the whole new one. A pipe or a device is written into."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if is_stream(path):
            path.write_bytes(data)
        elif is_read_only(path):
            raise PermissionError(errno.EACCES, "this file is read-only")
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file() and not path.is_dir()


def is_read_only(path: Path) -> bool:
    """The mode counts too, since the system lets an administrator write anything."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def create_like(path: Path, data: bytes, model: Path) -> None:
    """Makes a new file, with the mode and the owner of the model if that exists."""
    try:
        old = model.stat()
    except FileNotFoundError:
        old = None
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if old and hasattr(os, "fchown"):
            # Few may give a file away, and some file systems keep no owner or mode.
            with suppress(OSError):
                os.fchown(file.fileno(), old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
            with suppress(OSError):
                os.fchmod(file.fileno(), mode)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        create_like(draft, data, path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def data_folder() -> Path:
    """Where games are kept that the user gave no file for."""
    return Path(os.environ.get("LUDO_KIT_DATA") or user_data_path("ludo-kit", appauthor=False))


def file_error(name: str, message: str) -> RulesetError:
    """An error about a file as a whole."""
    return RulesetError([Fault(name, 0, 0, message)])
