"""What a table is given, since it has no file, thread or connection of its own."""

import re
from collections.abc import Callable
from typing import Literal, Protocol

from ludo_kit.authoring.fields import Json

KEY = re.compile("[0-9a-f-]{1,40}")  # of a text in a storage
JobKind = Literal["bot", "check", "trial", "simulation"]
Notifier = Callable[[str], None]  # is called with the id of a game that has changed or gone


class Storage(Protocol):
    """Texts by key. It may raise `OSError`."""

    def read(self, key: str) -> str | None:
        """None if there is no such text."""

    def swap(self, key: str, old: str | None, new: str | None, time: float | None = None) -> bool:
        """Replaces the text in one step, but only if it is still `old`. None stands for no text.

        It counts as written at that `time`, if one is given.
        """

    def times(self) -> dict[str, float]:
        """When each text was last written, in milliseconds since 1970."""


class Runner(Protocol):
    """Runs work that a rule file or a plugin could make endless."""

    def run(self, kind: JobKind, work: Callable[[], Json], key: str = "") -> Json:
        """Waits for the result. The work can be pickled, and jobs with one key may share a run."""

    def cancel(self, kind: JobKind, key: str) -> None:
        """Stops the job with that key, even if it has yet to arrive."""


def remove(storage: Storage, key: str) -> None:
    while (text := storage.read(key)) is not None:
        storage.swap(key, text, None)
