"""Tells every device at a game that it has changed, by server-sent events.

An event holds only a mark that differs after each change. A device then asks for what it may see,
so one that misses an event, or gets none, loses nothing but time.
"""

import asyncio
import hmac
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from ludo_kit.table import bounds
from ludo_kit.table.messages import Refused


class _Listener(NamedTuple):
    game_id: str
    loop: asyncio.AbstractEventLoop
    changed: asyncio.Event


class ChangeStreams:
    def __init__(self, mark_of: Callable[[str], object]) -> None:
        self._mark_of, self._key = mark_of, secrets.token_bytes(16)
        self._listeners: set[_Listener] = set()
        self._listing = Lock()
        self._is_closed = False

    def notify(self, game_id: str) -> None:
        for listener in self._listeners_at(game_id):
            listener.loop.call_soon_threadsafe(listener.changed.set)

    def close(self) -> None:
        """Ends every stream, since the server waits for them before it stops."""
        self._is_closed = True
        with self._listing:
            games = {listener.game_id for listener in self._listeners}
        for game_id in games:
            self.notify(game_id)

    def open(self, game_id: str) -> AsyncIterator[str]:
        is_crowded = len(self._listeners_at(game_id)) >= bounds.LISTENERS_AT_A_GAME
        if is_crowded or len(self._listeners) >= bounds.LISTENERS:
            raise Refused(429, "too many devices are listening")
        return self._marks(game_id)

    async def _marks(self, game_id: str) -> AsyncIterator[str]:
        """The mark is also sent unprompted: that shows a live line, and another table's moves."""
        listener = _Listener(game_id, asyncio.get_running_loop(), asyncio.Event())
        with self._listing:
            self._listeners.add(listener)
        try:
            while not self._is_closed:
                listener.changed.clear()
                yield self._hashed(self._mark_of(game_id))
                with suppress(TimeoutError):
                    async with asyncio.timeout(bounds.HEARTBEAT_SECONDS):
                        await listener.changed.wait()
        finally:
            with self._listing:
                self._listeners.discard(listener)

    def _hashed(self, mark: object) -> str:
        """A mark may hold the size of the game's file, which depends on the secret cards' names."""
        return hmac.new(self._key, str(mark).encode(), "sha256").hexdigest()[:16]

    def _listeners_at(self, game_id: str) -> list[_Listener]:
        with self._listing:
            return [listener for listener in self._listeners if listener.game_id == game_id]
