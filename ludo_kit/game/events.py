"""Events, which say what has happened in a game, and who may see their secret cards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ludo_kit.board.model import Board, map_of
from ludo_kit.dsl.words import RESERVED_EVENTS
from ludo_kit.wording import Sentence, Wording, wording_of
from ludo_kit.wording.facts import PluginFact
from ludo_kit.wording.records import record

# The fields of each of the game's own kinds.
FIELDS = {
    "opening": ("player", "dice", "total", "round"),
    "turn": ("player", "number"),
    "roll": ("player", "dice", "total"),
    "move": ("player", "piece", "origin", "target", "count", "path"),
    "capture": ("player", "piece", "victim", "victim_piece", "step", "square"),
    "spare": ("player", "piece", "victim", "victim_piece", "step", "square", "rule"),
    "send": ("player", "piece", "origin", "target", "rule"),
    "home": ("player", "piece"),
    "pass": ("player",),
    "roll_again": ("player", "rule"),
    "end_turn": ("player", "rule"),
    "win": ("player", "team", "place", "rule"),
    "trace": ("player", "rule", "phase", "effect"),
    "choice": ("player", "way", "label", "owner", "piece", "step"),
    "resign": ("player", "team"),
    "end_game": ("player", "ranking", "rule"),
    "question": ("player", "question", "rule"),
    "swap": ("player", "piece", "victim", "victim_piece", "step", "square", "rule"),
    "lose": ("player", "team", "rule"),
    "deal": ("player", "count"),
    "fold": ("player", "count"),
    "give": ("player", "receiver"),
    "shuffle": ("player", "count"),
}
# The fields that an event has only where they apply.
_OPTIONAL_FIELDS = {
    "move": ("way", "leap", "rest", "branches", "backward"),
    "choice": ("question", "square", "number", "card"),
    "roll": ("card", "from_hand"),
    "deal": ("cards",),
    "fold": ("cards",),
    "give": ("card",),
}
ACTIONS = ("roll", "move", "choice", "resign")  # the kinds of event that an action begins with
_SECRET_FIELDS = ("card", "cards")  # of an event that only some may see whole


class Event:
    """Something that happened: a `kind`, and fields that read as attributes.

    A plugin's event may have a `says` field: the sentence that logs show for it. With `quiet=True`
    they leave it out. `because` is the sentence of the rule that caused it, and `notes` are smaller
    events that explain it.
    """

    __slots__ = ("_because", "_fields", "_notes", "_seen_by", "kind")
    kind: str
    _fields: dict[str, Any]
    _because: str
    _notes: tuple["Event", ...]
    _seen_by: tuple[str, ...] | None

    def __init__(self, kind: str, /, **fields: Any) -> None:
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "_fields", fields)
        self.__setstate__(("", ()))

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        object.__setattr__(self, "_because", state[0])
        object.__setattr__(self, "_notes", state[1])
        object.__setattr__(self, "_seen_by", state[2] if state[2:] else None)

    @property
    def because(self) -> Any:
        """The sentence of the rule that caused this event, if one did."""
        return self._fields.get("because", self._because)  # a plugin's own field comes first

    @property
    def notes(self) -> Any:
        """Smaller events that explain this one, such as a grant or a jump."""
        return self._fields.get("notes", self._notes)

    @property
    def seen_by(self) -> Any:
        """The only players who may see its `card` or `cards`; None if all of it is public."""
        return self._fields.get("seen_by", self._seen_by)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("an event cannot be changed")  # games share them

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            partial(Event, self.kind, **self._fields),
            (),
            (self._because, self._notes, self._seen_by),
        )

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in self._fields:
            return self._fields[name]
        raise AttributeError(f"this event has no field {name!r}")

    def to_dict(self, player: str | None = None) -> dict[str, Any]:
        """The kind and the fields, and any notes, ready for JSON.

        It leaves out the cards that are secret, unless `player` may see them.
        """
        notes = [note.to_dict() | {"because": note.because} for note in self._notes]
        is_open = self._seen_by is None or player in self._seen_by
        facts = {k: v for k, v in self._facts().items() if is_open or k not in _SECRET_FIELDS}
        return facts | ({"notes": notes} if notes else {})

    def _facts(self) -> dict[str, Any]:
        fields = {k: list(v) if isinstance(v, tuple) else v for k, v in self._fields.items()}
        if isinstance(fields.get("says"), Sentence):
            fields["says"] = str(fields["says"])
        return {"kind": self.kind, **fields}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self.kind)

    def __repr__(self) -> str:
        public = _fields_of(as_seen_by(self, None))
        fields = "".join(f", {name}={value!r}" for name, value in public.items())
        return f"Event({self.kind!r}{fields})"

    def __str__(self) -> str:
        rule = None if "says" in self._fields else self._fields.get("rule")
        told = f"{record_of(self)} ({rule})" if rule else record_of(self)
        notes = (": ".join(filter(None, [note.says, note.because])) for note in self._notes)
        return "; ".join([told, *notes])


def annotated(event: Event, because: str = "", *notes: Event) -> Event:
    """A copy of the event with its rule's sentence, or with more notes."""
    twin = Event(event.kind, **_fields_of(event))
    twin.__setstate__((because or event.because, (*notes_of(event), *notes), _seers(event)))
    return twin


def kept_secret(event: Event, *players: str) -> Event:
    """Marks a new event, so that only those players may see its cards."""
    event.__setstate__(("", (), players))
    return event


def as_seen_by(event: Event, player: str | None) -> Event:
    """The event without the cards that the player may not see. `None` is the public."""
    if (seers := _seers(event)) is None or player in seers:
        return event
    public = {name: it for name, it in _fields_of(event).items() if name not in _SECRET_FIELDS}
    twin = Event(event.kind, **public)
    twin.__setstate__((event.because, notes_of(event), seers))
    return twin


def notes_of(event: Event) -> tuple[Event, ...]:
    return () if "notes" in _fields_of(event) else event.notes


def is_quiet(event: Event) -> bool:
    return _fields_of(event).get("quiet") is True


def is_built_in(event: Event) -> bool:
    """Whether the game itself emitted it. A rule or a plugin may reuse the name of a kind."""
    fields = _fields_of(event).keys() - _OPTIONAL_FIELDS.get(event.kind, ())
    return event.kind in FIELDS and fields == set(FIELDS[event.kind])


def is_kind(event: Event, *kinds: str) -> bool:
    """Whether it is the game's own event of one of those kinds."""
    return event.kind in kinds and is_built_in(event)


def record_of(event: Event) -> str:
    """The event's `str`, without its rule and its notes."""
    return record(
        event.kind,
        _fields_of(as_seen_by(event, None)),
        event.kind in RESERVED_EVENTS or is_built_in(event),
    )


def _seers(event: Event) -> tuple[str, ...] | None:
    return None if "seen_by" in _fields_of(event) else event.seen_by


def _fields_of(event: Event) -> dict[str, Any]:
    return event._fields


@dataclass(frozen=True, slots=True)
class Scene:
    """What a plugin may use to retell an event."""

    board: Board
    move: Event | None  # the `move` event of the action being told, if it is a move
    draw: Callable[[int], int]  # `draw(n)` is 0 to n - 1, from a stream apart from the dice
    _read_state: Callable[[], dict[str, int]] = field(default=dict, repr=False)
    _wording: Wording = field(default=wording_of(None), repr=False, compare=False)

    @property
    def state(self) -> dict[str, int]:
        """The variables, as `Game.state` has them once this action is over."""
        return self._read_state()

    def square_name(self, square: int) -> str | None:
        """The name, such as `d4`, of a square that the table has numbered; None for no square."""
        names = map_of(self.board).square_names
        return (names[square] or None) if square in range(len(names)) else None

    def sentence(self, template: str, /, **arguments: object) -> str:
        """Text for an event's `says`. The table puts a person's name in a `{player:name}`."""
        return self._wording.sentence(PluginFact(template, **arguments))
