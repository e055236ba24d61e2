"""What a game says has happened."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ludo_kit.board.model import Board
from ludo_kit.dsl.words import RESERVED_EVENTS

# Each of the game's own kinds: its fields, and how it is told.
KINDS = {
    "opening": ("player dice total round", "{player} rolls {dice} to begin"),
    "turn": ("player number", "{player}'s turn"),
    "roll": ("player dice total", "{player} rolls {dice}"),
    "move": ("player piece origin target count path", "{player} moves {origin} to {target}"),
    "capture": ("player piece victim victim_piece step square", "{player} captures {victim}"),
    "spare": ("player piece victim victim_piece step square rule", "{player} joins {victim}"),
    "send": ("player piece origin target rule", "{player} is sent from {origin} to {target}"),
    "home": ("player piece", "{player} brings a piece home"),
    "pass": ("player", "{player} cannot move"),
    "roll_again": ("player rule", "{player} rolls again"),
    "end_turn": ("player rule", "{player}'s turn is over"),
    "win": ("player team place rule", "{team} won"),
    "trace": ("player rule phase effect", "  on {phase}: {effect}"),
    "choice": ("player way label owner piece step", "{player} chooses {label}"),
    "resign": ("player team", "{player} resigns"),
    "end_game": ("player ranking rule", "the game is over"),
}


class Event:
    """Something that happened: a `kind`, and fields that read as attributes.

    A plugin's event may have a `says` field: the sentence that logs show for it. `because` is the
    sentence of the rule that caused it, and `notes` are smaller events that explain it.
    """

    __slots__ = ("_because", "_fields", "_notes", "kind")
    kind: str
    _fields: dict[str, Any]
    _because: str
    _notes: tuple["Event", ...]

    def __init__(self, kind: str, /, **fields: Any) -> None:
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "_fields", fields)
        self.__setstate__(("", ()))

    def __setstate__(self, state: tuple[str, tuple["Event", ...]]) -> None:
        object.__setattr__(self, "_because", state[0])
        object.__setattr__(self, "_notes", state[1])

    @property
    def because(self) -> Any:
        """The sentence of the rule that caused this event, if one did."""
        return self._fields.get("because", self._because)  # a plugin's own field comes first

    @property
    def notes(self) -> Any:
        """Smaller events that explain this one, such as a grant or a jump."""
        return self._fields.get("notes", self._notes)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("an event cannot be changed")  # games share them

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Event, self.kind, **self._fields), (), (self._because, self._notes)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in self._fields:
            return self._fields[name]
        raise AttributeError(f"this event has no field {name!r}")

    def to_dict(self) -> dict[str, Any]:
        """The kind and the fields, and any notes, ready for JSON."""
        notes = [note.to_dict() | {"because": note.because} for note in self._notes]
        return self._facts() | ({"notes": notes} if notes else {})

    def _facts(self) -> dict[str, Any]:
        fields = {k: list(v) if isinstance(v, tuple) else v for k, v in self._fields.items()}
        return {"kind": self.kind, **fields}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self.kind)

    def __repr__(self) -> str:
        fields = "".join(f", {name}={value!r}" for name, value in self._fields.items())
        return f"Event({self.kind!r}{fields})"

    def __str__(self) -> str:
        rule = None if "says" in self._fields else self._fields.get("rule")
        told = f"{sentence(self)} ({rule})" if rule else sentence(self)
        return "; ".join([told, *map(explained, self._notes)])


def annotated(event: Event, because: str = "", *notes: Event) -> Event:
    """The same event with its rule's sentence, or with more notes."""
    twin = Event(event.kind, **_fields_of(event))
    twin.__setstate__((because or event.because, (*notes_of(event), *notes)))
    return twin


def notes_of(event: Event) -> tuple[Event, ...]:
    return () if "notes" in _fields_of(event) else event.notes


def is_built_in(event: Event) -> bool:
    """A file may have taken the name of a newer kind for an event of its own."""
    if event.kind in RESERVED_EVENTS:
        return True
    return event.kind in KINDS and _fields_of(event).keys() == set(KINDS[event.kind][0].split())


def sentence(event: Event) -> str:
    """What happened, without the rule and the notes."""
    fields = {
        name: " and ".join(map(str, value)) if isinstance(value, tuple) else value
        for name, value in _fields_of(event).items()
    }
    if "says" in fields:
        return str(event.says)
    if event.kind == "win" and getattr(event, "place", 1) > 1:
        return f"{fields['team']} took place {fields['place']}"
    if not is_built_in(event) or not fields.keys() >= _needed(KINDS[event.kind][1]):
        words = fields.get("player"), event.kind.replace("_", " "), fields.get("numbers")
        return ": ".join(map(str, filter(None, words)))
    told = KINDS[event.kind][1].format_map(fields)
    if event.kind == "choice" and fields["owner"]:
        return f"{told} for {fields['owner']} {fields['step']}"
    return f"{told} as {fields['way']}" if event.kind == "move" and "way" in fields else told


def explained(event: Event) -> str:
    """With its rule's sentence in place of the rule's name."""
    return f"{sentence(event)}: {event.because}" if event.because else sentence(event)


def _needed(template: str) -> set[str]:
    return set(re.findall(r"\{(\w+)\}", template))


def _fields_of(event: Event) -> dict[str, Any]:
    return event._fields


@dataclass(frozen=True, slots=True)
class Scene:
    """What a plugin may use to retell an event."""

    board: Board
    move: Event | None  # the `move` event of the action being told, if it is a move
    draw: Callable[[int], int]  # `draw(n)` is 0 to n - 1, from a stream apart from the dice
    _read_state: Callable[[], dict[str, int]] = field(default=dict, repr=False)

    @property
    def state(self) -> dict[str, int]:
        """The variables, as `Game.state` has them once this action is over."""
        return self._read_state()
