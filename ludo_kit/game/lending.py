"""A copy of a game for a bot, made only if the bot does more than look, or keeps it."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar, cast
from weakref import ref

from ludo_kit.game.model import Game, game_like, session_of
from ludo_kit.game.seeds import Seed
from ludo_kit.game.session import Session

_Answer = TypeVar("_Answer")


class _LazyCopy:
    """Stands in for a copy of a session. Most bots only look, and a copy nearly doubles their time.

    It shows the original's machine and moves until anything else is read or set.
    """

    def __init__(self, original: Session, seed: Callable[[], int]) -> None:
        shown = {"ruleset": original.ruleset, "machine": original.machine, "legal": original.legal}
        vars(self).update(shown, _original=original, _seed=seed, _own=None)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.own(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.own(), name, value)

    def own(self) -> Session:
        if self._own is None:
            own = self.copy()
            own.metadata = deepcopy(own.metadata)
            vars(self).clear()
            vars(self).update(_own=own)
        return cast(Session, self._own)

    def copy(self) -> Session:
        twin: Session = (self._own or self._original).copy()
        if self._own is None:
            twin.reseed(Seed(self._seed(), twin.seed.number))
        return twin


def lend(game: Game, seed: Callable[[], int], borrower: Callable[[Game], _Answer]) -> _Answer:
    """Calls `borrower(game.seen_by(game.turn, seed=seed()))`, but copies only if it must."""
    if session_of(game).machine.program.has_hands:  # even to look at the original would be cheating
        return borrower(game.seen_by(game.turn, seed=seed()))
    lazy = _LazyCopy(session_of(game), seed)
    try:
        return borrower(game_like(game, cast(Session, lazy)))
    finally:
        weak = ref(lazy)
        del lazy
        if (kept := weak()) is not None:  # by the bot, and the original is about to move on
            kept.own()
