"""All of a table's games, drafts and trained bots as one file. Restoring it overwrites nothing."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ludo_kit.authoring.fields import Json, field
from ludo_kit.bots.lumi.trained_file import parse_trained, text_of
from ludo_kit.table.encoding import digest
from ludo_kit.table.messages import Refused, Route
from ludo_kit.table.play.game_file import has_guests_secrets
from ludo_kit.table.services import KEY, Storage
from ludo_kit.table.training import Trainer

_FORMAT = 1


class Backup:
    def __init__(self, storages: Mapping[str, Storage], trainer: Trainer | None) -> None:
        self._storages, self._trainer = storages, trainer

    @Route("GET", "backup")
    def download(self) -> Json:
        """A backup holds the texts as they are stored, even damaged ones, and replays no game.

        An unfinished game with hands is left out while it is open to other devices, since its save
        would show the host every hand.
        """
        stored = [
            (kind, key, written, text)
            for kind, storage in self._storages.items()
            for key, written in storage.times().items()
            if (text := storage.read(key)) is not None
        ]
        items = [
            {"kind": kind, "id": key, "time": int(written), "text": _portable(kind, text)}
            for kind, key, written, text in stored
            if not (kind == "games" and has_guests_secrets(text))
        ]
        left_out = len(stored) - len(items)
        return {"ludo_kit_backup": _FORMAT, "items": [*items, *self._bots()], "left_out": left_out}

    @Route("POST", "backup")
    def restore(self, body: Json) -> Json:
        """Takes one item at a time, since a whole backup can be over the limit of a request.

        If another text has the item's id, the item becomes a copy, and always the same one.
        """
        if field(body, "format", int) != _FORMAT:
            raise Refused(400, "this backup is from a later release of ludo-kit")
        item = field(body, "item", dict)
        kind, key, text = (field(item, name, str) for name in ("kind", "id", "text"))
        if kind == "bots":
            return {"is_new": self._restore_bot(text)}
        if kind not in self._storages or not KEY.fullmatch(key):
            raise Refused(400, "this is not a game, a draft or a trained bot")
        storage, text = self._storages[kind], _portable(kind, text)
        # Another device's clock may be ahead, and would keep its games first in the list.
        written = max(0, min(field(item, "time", int), 1000 * time.time()))
        while not storage.swap(key, None, text, written):
            if _portable(kind, storage.read(key) or "") == text:
                return {"is_new": False}
            key = digest((key, text))
        return {"is_new": True}

    def _bots(self) -> Iterator[Json]:
        """An item for each network, since a file of many can be over the limit of a request."""
        for file, written in self._trainer.files() if self._trainer else ():
            for text in (text_of([entry]) for entry in file.entries):
                yield {"kind": "bots", "id": digest(text), "time": int(written), "text": text}

    def _restore_bot(self, text: str) -> bool:
        if self._trainer is None:
            raise Refused(400, "a trained bot needs the server: run `ludo-kit serve`")
        entries = parse_trained(text, "a trained bot").entries
        return sum(map(self._trainer.add, entries)) > 0


def _portable(kind: str, text: str) -> str:
    """A game is kept for one device: its invitation is a secret, and its guests are elsewhere."""
    head, newline, save = text.partition("\n")
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if kind == "games" and (summary := json.loads(head))["table"]["party"]:
            summary["table"]["party"], summary["is_open"] = None, False
            return json.dumps(summary) + newline + save
    return text
