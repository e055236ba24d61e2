"""Moves, refusals and the other actions, as programs see them."""

from typing import Any, NamedTuple

from ludo_kit.ruleset.sections.deck import PLAY

NO_PIECE = -1


class Piece(NamedTuple):
    """A player's piece, by its number from 0, and the step that it stands on."""

    player: str
    piece: int
    step: int


class Move(NamedTuple):
    """One count spent on one of `player`'s pieces; or a choice, whose `count` is 0."""

    player: str
    piece: int
    origin: int
    target: int
    count: int  # type: ignore[assignment]
    captures: tuple[Piece, ...] = ()
    backward: bool = False
    way: str | None = None  # the way or the choice that a rule offered
    for_partner: bool = False  # whether it walks a piece of a partner of the player in turn
    rest: int = 0  # what is left to wait, where it walks a part of a count
    square: str | None = None  # that a choice is about
    number: int | None = None  # that a choice is about
    card: str | None = None  # that is played from the hand, or that a choice is about

    def __str__(self) -> str:
        if plays_a_card(self):
            return f"{PLAY} {self.card}"
        if is_choice(self):
            piece = None if self.piece == NO_PIECE else f"{self.player} {self.origin}"
            about = piece or self.square or self.card or self.number
            return f"{self.way}" if about is None else f"{self.way} with {about}"
        owner = f"{self.player} " if self.for_partner else ""
        return f"{owner}{self.origin} to {self.target}{f' as {self.way}' if self.way else ''}"


def is_choice(move: Move) -> bool:
    return move.way is not None and move.count == 0


class Roll(tuple[Any, ...]):
    """What each die showed."""

    __slots__ = ()


class Draw(Roll):
    """The name of the card that was turned up."""

    __slots__ = ()


class Resignation(NamedTuple):
    player: str


Action = Roll | Move | Resignation


def plays_a_card(action: Action) -> bool:
    return isinstance(action, Move) and action.way == PLAY and action.card is not None


def is_roll_or_card(action: Action) -> bool:
    return isinstance(action, Roll) or plays_a_card(action)


def without_its_secret(action: Action) -> Action:
    """The action as the other players see it, without the card that it gives or discards."""
    if isinstance(action, Move) and action.card and not plays_a_card(action):
        return action._replace(card=None)
    return action


class Refusal(NamedTuple):
    """Why the piece on `origin` could not play `count`."""

    origin: int
    count: int  # type: ignore[assignment]
    rule: str
    says: str
    source: str
    backward: bool = False
    way: str | None = None
    owner: str = ""  # of the piece, if that is a partner of the player in turn
    target: int | None = None  # on a board with branches, where the refused walk leads
    card: str | None = None  # of the hand, if it could not be played for this reason

    def __str__(self) -> str:
        to = "" if self.target is None else f" to {self.target}"
        words = [self.owner, f"{self.origin}{to} by {self.count}", self.way and f"as {self.way}"]
        words += ["backward" * self.backward, self.card and f"with {self.card}"]
        told = f"{' '.join(filter(None, words))}: {self.says}"
        return f"{told} ({self.rule}, {self.source})" if self.rule else told
