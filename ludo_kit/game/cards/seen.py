"""A copy of a game that holds only what one player can know."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import cast

from ludo_kit.core import chance
from ludo_kit.core.position import NOBODY
from ludo_kit.game.events import Event, as_seen_by
from ludo_kit.game.moves import Action, without_its_secret
from ludo_kit.game.seeds import Seed
from ludo_kit.game.session import Session

_TRIES = 200  # at a deal that leaves whoever must act something to do


class SeenSession(Session):
    """A copy for one observer. Its past cannot be replayed, since its cards were dealt afresh."""

    observer: str | None

    @property
    def actions(self) -> list[Action]:
        return list(map(without_its_secret, super().actions))

    @property
    def events(self) -> list[Event]:
        return [as_seen_by(event, self.observer) for event in super().events]

    def latest_events(self) -> Iterator[Event]:
        return (as_seen_by(event, self.observer) for event in super().latest_events())


def seed_for_copies(session: Session) -> int:
    """A seed that is fixed for one moment of one game, and gives no clue to the game's own."""
    bot_stream = chance.stream(session.seed.stream("bots"), session.machine.moves_made)
    return chance.key(bot_stream, "copy") % 2**48


def seen_by(session: Session, player: str | None, seed: int) -> Session:
    """A reseeded copy, with the cards that the player cannot see dealt afresh. `None` sees none."""
    twin = session.copy()
    twin.reseed(Seed(seed, session.seed.number))
    if not twin.machine.program.has_hands:
        return twin
    machine = twin.machine
    seat = NOBODY if player is None else machine.names.index(player)
    machine.draws, machine.known_draws = [1] * len(machine.draws), ()
    for attempt in count():
        machine.deal_unseen(seat, chance.stream(twin.seed.stream("unseen"), attempt))
        if player == machine.in_turn() or not session.legal or machine.offer_anew(session.machine):
            break
        if attempt == _TRIES:
            machine.advance()
            break
    twin.start = replace(twin.start, draws=(), hands=None, deals=None, stock=None)
    twin.begin_here()
    twin.__class__ = SeenSession
    cast(SeenSession, twin).observer = player
    return twin
