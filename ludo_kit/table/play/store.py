"""Keeps every game in the table's storage, and the latest states of those in play in memory.

Requests may run at once. States never change, and the storage settles which of two writes is first.
"""

import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ludo_kit.authoring.fields import Json
from ludo_kit.errors import LudoKitError
from ludo_kit.game import Game
from ludo_kit.table import bounds
from ludo_kit.table.messages import Refused
from ludo_kit.table.party import Party, Visitor
from ludo_kit.table.play.game_file import (
    DAMAGED,
    file_text,
    read_file,
    read_party,
    read_summary,
    summary_of,
)
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.table.play.views import state_view
from ludo_kit.table.services import Notifier, Storage, remove

States = tuple[StoredGame, ...]  # a game's latest; the present one comes last


class _Known(NamedTuple):
    text_hash: int
    states: States


def new_id() -> str:
    return secrets.token_hex(8)


class Store:
    def __init__(
        self, storage: Storage, read_game: Callable[[str, str], Game], notify: Notifier
    ) -> None:
        self._storage, self._read_game, self._notify = storage, read_game, notify
        self._known = lru_cache(bounds.OPEN_GAMES)(_nothing_known)
        self._parties: dict[tuple[str, float], Party | None] = {}  # by a game's id and time

    def add(self, stored: StoredGame) -> StoredGame:
        self._write(None, (stored,))
        return stored

    def has(self, game_id: str) -> bool:
        return self._storage.read(game_id) is not None

    def get(self, game_id: str) -> StoredGame:
        return self._current(game_id)[1][-1]

    def games_of(self, guest: Visitor) -> list[str]:
        """The ids of the game and rematches that the guest's key opens, the present one first."""
        known = self._parties
        self._parties = parties = {
            it: known[it] if it in known else read_party(self._storage.read(it[0]) or "")
            for it in self._storage.times().items()
        }
        own = [
            (bool(party.rematch), -time, game_id)
            for (game_id, time), party in parties.items()
            if party and party.admits(guest)
        ]
        return [game_id for *_, game_id in sorted(own)]

    def since(self, game_id: str, edition: str) -> States:
        """The states that have followed that one; only the present one, if it is long past."""
        _, states = self._current(game_id)
        found = [index for index, stored in enumerate(states) if stored.edition == edition]
        return states[found[-1] + 1 :] if found else states[-1:]

    def change(self, game_id: str, change: Callable[[StoredGame], StoredGame]) -> StoredGame:
        """If another change gets in first, this one is worked out again from that one's result."""
        while True:
            text, states = self._current(game_id)
            after = change(states[-1])
            if after.edition == states[-1].edition:
                return after
            if self._write(text, (*states, after)):
                state_view(after)  # once, before every device asks for it
                self._notify(game_id)
                return after

    def remove(self, game_id: str) -> None:
        remove(self._storage, game_id)
        self._notify(game_id)

    def page(self, number: int) -> Json:
        """A page of the list of games, latest first. A number past the end gives the last page."""
        times, size = self._storage.times(), bounds.GAMES_ON_A_PAGE
        last = max(0, len(times) - 1) // size
        number = max(0, min(number, last))
        ids = sorted(times, key=lambda key: (-times[key], key))[number * size :][:size]
        games = [self._summary(key) | {"id": key, "played": times[key]} for key in ids]
        return {"games": games, "page": number, "pages": last + 1}

    def _summary(self, game_id: str) -> Json:
        with suppress(LudoKitError, OSError):
            return read_summary(self._storage.read(game_id) or "") or summary_of(self.get(game_id))
        return DAMAGED

    def _current(self, game_id: str) -> tuple[str, States]:
        text = self._storage.read(game_id)
        if text is None:
            raise Refused(404, "there is no such game; it may have been deleted")
        for known in reversed(tuple(self._known(game_id))):
            if known.text_hash == hash(text):
                return text, known.states
        states = (read_file(game_id, text, self._read_game),)
        self._known(game_id).append(_Known(hash(text), states))
        return text, states

    def _write(self, old: str | None, states: States) -> bool:
        """The states are cached before the text is stored, so that no reader has to replay it."""
        game_id, text = states[-1].id, file_text(states[-1])
        self._known(game_id).append(_Known(hash(text), states[-bounds.RECENT_STATES :]))
        return self._storage.swap(game_id, old, text)


def _nothing_known(game_id: str) -> deque[_Known]:
    return deque(maxlen=bounds.RECENT_STATES)
