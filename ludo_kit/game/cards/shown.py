"""What the table and the terminal need to keep hands secret, and to mark a player's gifts."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from ludo_kit.errors import BotError
from ludo_kit.game.events import ACTIONS, Event, is_built_in
from ludo_kit.game.session import Session
from ludo_kit.wording import Fact, wording_of

_SHOWS_CARDS = ("roll", "deal", "give", "fold")  # a fold shows that no card could be played


def undo_floor(session: Session) -> int:
    """The fewest actions that an undo may leave, so that nobody takes back a card once shown.

    Where there are hands, the end of the game cannot be undone either, since its save and its
    review show every card.
    """
    if not session.machine.program.has_hands:
        return 0
    if not session.legal:
        return session.length
    floor = session.length
    for event in filter(is_built_in, session.latest_events()):
        if event.kind in _SHOWS_CARDS:
            break
        floor -= event.kind in ACTIONS
    return floor


@contextmanager
def hiding_bots_error(session: Session, bot: str) -> Iterator[None]:
    """Withholds the error of a bot that plays against people, since it may name the bot's cards."""
    try:
        yield
    except BotError:
        if not session.machine.program.has_hands:
            raise
        raise BotError(wording_of(None).text(Fact("secret.bot", bot=bot))) from None


def latest_gifts(session: Session, player: str) -> list[Event]:
    """The `give` events that the player has received since its last deal, card or choice."""
    gifts = []
    for event in filter(is_built_in, islice(session.latest_events(), 200)):
        if event.kind == "give" and event.receiver == player:
            gifts.append(event)
        elif event.kind in ("deal", "fold", "roll", "choice") and event.player == player:
            break
    return gifts
