"""Keeps hands apart where several people share one terminal."""

from ludo_kit.cli.console import console, tell
from ludo_kit.game.session import Session
from ludo_kit.wording import wording_of

_FORGET_SCROLLBACK = "\x1b[3J"
_MOST_RETOLD = 40  # events, since a resumed game may have thousands


class Keyboard:
    """Tracks the `holder` of the keyboard, the one person whose cards may be on the screen."""

    def __init__(self, session: Session) -> None:
        self.session = session
        people = [it for it in session.machine.seated() if it not in session.seats]
        self.is_shared = session.machine.program.has_hands and len(people) > 1
        self.holder = people[0] if len(people) == 1 else None
        self.taken_at = session.length if self.is_shared else 0  # in actions
        self._read = dict.fromkeys(people, 0)  # how many events each had seen, on passing it on

    def pass_to(self, player: str) -> None:
        """Wipes the last person's cards, waits, and tells the next what has happened meanwhile."""
        if not self.is_shared or player == self.holder:
            return
        session = self.session
        if self.holder:
            self._read[self.holder] = len(session.events)
            self.wipe()
        self.holder = None
        input(wording_of(session.ruleset).say("pass_keyboard", player=player))
        self.holder, self.taken_at = player, session.length
        tell(session.events[self._read[player] :][-_MOST_RETOLD:], session.ruleset, player)

    def wipe(self) -> None:
        if self.is_shared and self.holder and console().is_terminal:
            console().clear()
            if not console().legacy_windows:
                print(_FORGET_SCROLLBACK, end="", flush=True)
