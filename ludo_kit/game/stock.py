"""The events that games keep repeating. They never change, so all games share them.

Finding one is faster than making it, and spares the garbage collector. Most keys are single
numbers, which are found in half the time that tuples are.
"""

from functools import lru_cache
from typing import TypeVar

from ludo_kit.game.events import Event

_Key = TypeVar("_Key")
_MOST_ON_A_SHELF = 1000


class Stock:
    def __init__(self, players: int, pieces: int, steps: int) -> None:
        # A shelf for each player: by the turn's number, and by the dice.
        self.turns: list[dict[int, Event]] = [{} for _ in range(players)]
        self.rolls: list[dict[tuple[int, ...], Event]] = [{} for _ in range(players)]
        # A shelf for each piece, by a walk's `count * steps + target`.
        self.steps = steps
        self.walks: list[dict[int, Event]] = [{} for _ in range(players * pieces)]


@lru_cache(maxsize=8)
def stock_for(players: tuple[str, ...], pieces: int, steps: int) -> Stock:
    return Stock(len(players), pieces, steps)


def keep(shelf: dict[_Key, Event], key: _Key, event: Event) -> Event:
    if len(shelf) < _MOST_ON_A_SHELF:
        shelf[key] = event
    return event
