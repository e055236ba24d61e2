"""The files of one command: it notes those that it reads, and loses none that it writes over."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from ludo_kit.cli.console import say
from ludo_kit.documents import text
from ludo_kit.errors import UsageError

_FORMATS_NOT_WRITTEN = (
    "pdf ps eps doc docx odt rtf epub pages xls xlsx ods numbers ppt pptx odp "
    "png jpg jpeg gif webp bmp tif tiff zip gz bz2 xz parquet sqlite"
).split()
_STANDARD_OUTPUT = 1

_inputs: set[Path] = set()
_notices: set[str] = set()


@contextmanager
def noting_inputs() -> Iterator[None]:
    """Notes the files that one command reads."""
    _inputs.clear()
    _notices.clear()
    with text.watching_reads(_note_read):
        yield


def note_inputs(paths: Iterable[Path]) -> None:
    """Notes inputs that this command did not have to read, such as a preset that was cached."""
    _inputs.update(paths)


def notice(message: str) -> None:
    """Says a message once, on stderr so that JSON stays clean."""
    if message not in _notices:
        _notices.add(message)
        say(message, "yellow", stderr=True)


def _note_read(path: Path, encoding: str) -> None:
    _inputs.add(path)
    if guess := text.encoding_notice(path, encoding):
        notice(guess)


def check_outputs(*paths: Path | None) -> None:
    """Refuses outputs that cannot be written safely. Call it after reading and before the work."""
    outputs = [path for path in paths if path]
    for number, path in enumerate(outputs):
        if not text.is_stream(path):
            for source in _inputs:
                if is_same_file(path, source):
                    raise UsageError(f"cannot write {path}: this command reads {source}")
            if any(is_same_file(path, other) for other in outputs[:number]):
                raise UsageError(f"cannot write {path} twice; give each output a file of its own")
        if (kind := path.suffix[1:].lower()) in _FORMATS_NOT_WRITTEN:
            advice = "; write a page as .html, and print it from a browser" if kind == "pdf" else ""
            raise UsageError(f"cannot write {path}: ludo-kit makes no {kind.upper()} files{advice}")
        if not _is_standard_output(path):
            text.check_writable(path)


def is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, through links of both kinds. It need not exist yet."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def write_report(path: Path, content: str | bytes) -> None:
    """Replaces a report that a command wrote there, if unchanged. Sets anything else aside."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    _write(path, data, may_lose=[_digest(data), _last_report(path)])
    with suppress(OSError):  # without its record, this report will be set aside in its turn
        if path.is_file():
            _record_of(path).write_text(_digest(data))


def _last_report(path: Path) -> str:
    """The digest of the report that was last written there, if any."""
    try:
        return _record_of(path).read_text(errors="replace")
    except OSError:
        return ""


def _record_of(report: Path) -> Path:
    return text.private_folder("reports") / _digest(os.fsencode(os.path.realpath(report)))


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


class GameFile:
    """Where a game is saved again and again. Whatever else is found there is set aside."""

    def __init__(self, path: Path, holds_this_game: bool = False) -> None:
        self.path = path
        self._ours = _digest(path.read_bytes()) if holds_this_game else ""

    @property
    def is_stream(self) -> bool:
        """Whether it is a pipe or the like, which should get the game only once."""
        return text.is_stream(self.path) or _is_standard_output(self.path)

    def write(self, record: str) -> None:
        data = record.encode(errors="replace")
        if self.is_stream or not self.path.is_file() or self.path.read_bytes() != data:
            _write(self.path, data, may_lose=[self._ours])
        self._ours = _digest(data)


def _write(path: Path, data: bytes, may_lose: list[str]) -> None:
    """Writes the file. Its old content is set aside, unless it has a digest in `may_lose`."""
    if _is_standard_output(path):  # replacing a file that the shell holds open would cut it off
        sys.stdout.flush()
        with open(_STANDARD_OUTPUT, "wb", closefd=False) as stream:
            stream.write(data)
        return
    old = path.read_bytes() if path.is_file() and not text.is_read_only(path) else b""
    aside = _copy_aside(path, old) if old and _digest(old) not in may_lose else None
    try:
        text.write_atomically(path, data)
    except OSError:
        if aside:
            aside.unlink()  # the file is as it was
        raise
    if aside:
        with suppress(OSError):  # the terminal may be gone
            notice(f"What was in {path} is now in {aside}.")


def _copy_aside(path: Path, content: bytes) -> Path:
    """Copies `old.json` to the first free name of `old.1.json`, `old.2.json` and so on."""
    for number in count(1):
        aside = path.with_name(f"{path.stem}.{number}{path.suffix}")
        with suppress(FileExistsError):
            text.create(aside, content, like=path)
            break
    return aside


def _is_standard_output(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(_STANDARD_OUTPUT))
    except OSError:
        return False
