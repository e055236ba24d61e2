"""Keeps the editor's drafts. No save overwrites a text that its page has not seen."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass

from ludo_kit.authoring.fields import Json, field
from ludo_kit.table.encoding import digest
from ludo_kit.table.messages import Refused, Route
from ludo_kit.table.services import KEY, Storage, remove


@dataclass(frozen=True)
class StoredDraft:
    text: str
    file: str = ""  # stands in for a name while the text has none
    changed: int = 0  # in milliseconds, by its writer's clock, and rising with each save
    writer: str = ""  # the page that saved it
    history: str = ""  # the page's steps of undo


class Drafts:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    @Route("GET", "drafts")
    def all(self) -> Json:
        drafts = []
        for draft in self._storage.times():
            with suppress(OSError):  # a file that cannot be read hides no other
                drafts.append(self.one(draft)["draft"])
        return {"drafts": list(filter(None, drafts))}

    @Route("GET", "drafts/{draft}")
    def one(self, draft: str) -> Json:
        text = self._storage.read(draft)
        return {"draft": None if text is None else asdict(_read(text)) | {"id": draft}}

    @Route("POST", "drafts/{draft}")
    def save(self, draft: str, body: Json) -> Json:
        """`seen` is the `changed` that the page began from. Answers with the id that it got.

        If another page has saved since, this becomes a copy. A save may come twice, or late.
        """
        if not KEY.fullmatch(draft):
            raise Refused(400, "a draft cannot have this id")
        new, seen = _draft_in(body), field(body, "seen", int, 0)
        while True:
            text = self._storage.read(draft)
            old = None if text is None else _read(text)
            if old and old.writer == new.writer and old.changed >= new.changed:
                return {"id": draft}
            if old and old.writer != new.writer and old.changed != seen and old.text != new.text:
                draft = digest((draft, new.writer))
            elif self._storage.swap(draft, text, json.dumps(asdict(new))):
                return {"id": draft}

    @Route("DELETE", "drafts/{draft}")
    def delete(self, draft: str) -> Json:
        remove(self._storage, draft)
        return {}


def _draft_in(record: Json) -> StoredDraft:
    text, file, writer = (field(record, name, str) for name in ("text", "file", "writer"))
    history = field(record, "history", str, "")
    return StoredDraft(text, file, field(record, "changed", int), writer, history)


def _read(text: str) -> StoredDraft:
    """A damaged file is shown as it is, so that what is left of it can be copied out."""
    with suppress(ValueError, RecursionError, AttributeError):
        return _draft_in(json.loads(text))
    return StoredDraft(text, "A damaged draft")
