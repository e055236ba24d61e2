"""Moves, refusals and the other actions, as programs see them."""

from typing import Any, NamedTuple, Self

NO_PIECE = -1


class Piece(NamedTuple):
    """A player's piece, by its number from 0, and the step that it stands on."""

    player: str
    piece: int
    step: int


class _Fields(NamedTuple):
    player: str
    piece: int
    origin: int
    target: int
    count: int  # type: ignore[assignment]
    captures: tuple[Piece, ...] = ()
    backward: bool = False


class Move(_Fields):
    """One count spent on one of `player`'s pieces; or a choice, whose `count` is 0.

    `way` names the way or the choice, and is None for a plain walk. It is no item of the tuple.
    """

    __slots__ = ()

    def __new__(
        cls,
        player: str,
        piece: int,
        origin: int,
        target: int,
        count: int,
        captures: tuple[Piece, ...] = (),
        backward: bool = False,
        *,
        way: str | None = None,
    ) -> Self:
        fields = player, piece, origin, target, count, captures, backward
        return tuple.__new__(cls, fields) if way is None else marked_move(fields, way, False)  # type: ignore[return-value]

    @property
    def way(self) -> str | None:
        """The name of the way or choice that a rule offered; None for a plain walk."""
        return None

    def _replace(self, /, **changes: Any) -> "Move":
        way = changes.pop("way", self.way)
        return marked_move(_Fields(*self)._replace(**changes), way, is_for_partner(self))

    __replace__ = _replace

    def __str__(self) -> str:
        if is_choice(self):
            piece = "" if self.piece == NO_PIECE else f" with {self.player} {self.origin}"
            return f"{self.way}{piece}"
        owner = f"{self.player} " if is_for_partner(self) else ""
        return f"{owner}{self.origin} to {self.target}{f' as {self.way}' if self.way else ''}"


class _MarkedMove(Move):
    """A move with more to it than its tuple. Plain ones keep a tuple's fast comparison."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a move cannot be changed")

    @property
    def way(self) -> str | None:
        way: str | None = self.__dict__["way"]
        return way

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, other) is True and self.way == getattr(other, "way", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return marked_move, (tuple(self), self.way, is_for_partner(self))

    def __repr__(self) -> str:
        plain = repr(Move(*self))
        return f"{plain[:-1]}, way={self.way!r})" if self.way else plain


def marked_move(fields: tuple[Any, ...], way: str | None, for_partner: bool) -> Move:
    """Pickles call this by its name."""
    if way is None and not for_partner:
        return tuple.__new__(Move, fields)
    move = tuple.__new__(_MarkedMove, fields)
    move.__dict__.update(way=way, for_partner=for_partner)
    return move


def is_choice(move: Move) -> bool:
    return move.way is not None and move.count == 0


def is_for_partner(move: Move) -> bool:
    """Whether its piece is not the roller's own, so that its text must name the owner."""
    return isinstance(move, _MarkedMove) and move.__dict__["for_partner"]


class Roll(tuple[int, ...]):
    """What each die showed."""

    __slots__ = ()


class Resignation(NamedTuple):
    player: str


Action = Roll | Move | Resignation


class Refusal(NamedTuple):
    """Why the piece on `origin` could not play `count`."""

    origin: int
    count: int  # type: ignore[assignment]
    rule: str
    says: str
    source: str
    backward: bool = False

    def __str__(self) -> str:
        return _refusal_text(self, "", "")


class MarkedRefusal(Refusal):
    """Of a partner's piece, or of a way. It compares as its tuple, and only its text says more."""

    owner: str = ""
    way: str = ""

    def __str__(self) -> str:
        return _refusal_text(self, self.owner, self.way)

    def __repr__(self) -> str:
        return repr(Refusal(*self))


def _refusal_text(why: Refusal, owner: str, way: str) -> str:
    words = [owner, f"{why.origin} by {why.count}", way and f"as {way}"]
    words += ["backward"] if why.backward else []
    return f"{' '.join(filter(None, words))}: {why.says} ({why.rule}, {why.source})"
