"""Reads and writes whole files, however an editor saved them."""

import codecs
import errno
import os
import re
import secrets
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from ludo_kit.errors import Fault, RulesetError, UsageError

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


def decode(content: str | bytes, name: str, limit: int) -> str:
    """The text of a file's bytes. Text that a program passes is tidied and limited as they are."""
    if isinstance(content, bytes):
        return text_and_encoding(content, name, limit)[0]
    if not isinstance(content, str):
        kind = type(content).__name__
        raise file_error(name, f"this is a {kind}, not text; `load` opens a path")
    data = content.encode(errors="replace")  # JSON can hold half of a surrogate pair
    _check_size(data, name, limit)
    return _tidied(data.decode())


def text_and_encoding(data: bytes, name: str, limit: int) -> tuple[str, str]:
    """The text, and Python's name for the encoding that it was in."""
    from chardet import EncodingEra, detect  # a preset need not wait for it

    _check_size(data, name, limit)
    found = detect(data, encoding_era=EncodingEra.MODERN_WEB, max_bytes=limit)
    try:
        encoding = codecs.lookup(found["encoding"] or "utf-8").name  # control codes leave it open
        text = data.decode(encoding)
    except (LookupError, UnicodeError):
        advice = "save it as UTF-8"
        raise file_error(name, f"this is not text in an encoding that is known; {advice}") from None
    return _tidied(text), encoding


def _check_size(data: bytes, name: str, limit: int) -> None:
    if len(data) > limit:
        raise file_error(name, f"the file is over the size limit of {limit // 1_000_000} MB")


def _tidied(text: str) -> str:
    """The text with plain line ends, and with no byte order mark or padding."""
    return re.sub("\r{1,2}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x00\x1a")


def encoding_notice(name: object, encoding: str) -> str:
    """What to tell the author of a file whose encoding was a guess; nothing for Unicode."""
    if encoding.startswith(("ascii", "utf")):
        return ""
    known_as = re.sub("^CP(?=125)", "Windows-", encoding.upper())
    advice = "If its letters look wrong, save it as UTF-8."
    return f"{name} is not UTF-8, so it was read as {known_as}. {advice}"


def check_writable(path: Path) -> None:
    """Refuses a path that `write_atomically` would fail on. Call it before long work."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not os.path.isdir(folder):
        raise UsageError(f"cannot write {path}: it is a folder, or its folder does not exist")
    if is_stream(path):
        return
    if is_read_only(path):
        raise UsageError(f"cannot write {path}: it is read-only")
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"\n")
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leaves either the old file or the whole new one. A pipe or a device is written into.

    The libraries for this each lack something: they lose the file's owner, skip the sync, or leave
    their temporary file behind on a full disk.
    """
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
    """Whether a file may not be written. Its mode counts even for an administrator."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def create(path: Path, data: bytes, like: Path | None = None) -> None:
    """Makes a new file whole or not at all, with the mode and owner of `like` if that exists."""
    old = like.stat() if like and like.exists() else None
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    try:
        with file:
            if old and hasattr(os, "fchown"):
                # Few may give a file away, and some file systems keep no owner or mode.
                with suppress(OSError):
                    os.fchown(file.fileno(), old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
                with suppress(OSError):
                    os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException as error:
        path.unlink()
        if isinstance(error, OSError):
            error.filename = str(path)
        raise


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        create(draft, data, like=path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def data_folder() -> Path:
    """Where games are kept that the user gave no file for."""
    return Path(os.environ.get("LUDO_KIT_DATA") or user_data_path("ludo-kit", appauthor=False))


def private_folder(*names: str) -> Path:
    """Makes the data folder, and the named one inside it, for this user alone."""
    folder = data_folder()
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if not os.environ.get("LUDO_KIT_DATA"):  # a folder that the user chose may have other uses
        folder.chmod(0o700)
    for name in names:
        folder /= name
        folder.mkdir(0o700, exist_ok=True)
        folder.chmod(0o700)
    return folder


def file_error(name: str, message: str) -> RulesetError:
    """An error about a file as a whole."""
    return RulesetError([Fault(name, 0, 0, message)])
