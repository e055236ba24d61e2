"""A game's latest events, as the page shows and animates them."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from ludo_kit.authoring.fields import Json
from ludo_kit.errors import RuleError
from ludo_kit.game.events import Event, is_built_in, is_kind, record_of
from ludo_kit.game.narration import has_own_sentence, lines_of, steps_walked
from ludo_kit.game.why import with_reasons_for_passes
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.table import bounds
from ludo_kit.table.play.news import table_line
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.wording import Wording, wording_of

_ROLLS_KEPT = 4096  # about the logs of all the open games


@dataclass(frozen=True)
class _Roll:
    """A roll, and the events up to the next. Equal events may differ in notes, so ids compare."""

    ids: tuple[int, ...]
    ruleset: Ruleset
    names: tuple[tuple[str, str], ...]
    events: list[Event] = field(compare=False)


def latest_events(stored: StoredGame) -> list[Event]:
    """The events of the log, which include all those of the latest action."""
    count = max(bounds.LOG_LINES, len(stored.events))
    if not program_of(stored.game.ruleset).has_hands:  # where the reasons would tell the cards
        with suppress(RuleError):  # a plugin does not play alike each time
            return with_reasons_for_passes(stored.session, count)
    return stored.game.events[-count:]


def log_view(events: list[Event], ruleset: Ruleset, words: Wording) -> list[Json]:
    """As `events_view`, but each roll is worded once: no line depends on what came before it."""
    starts = [at for at, event in enumerate(events) if not at or is_kind(event, "roll")]
    rolls = (events[start:end] for start, end in pairwise([*starts, len(events)]))
    names = tuple(words.names.items())
    views = (_roll_view(_Roll(tuple(map(id, roll)), ruleset, names, roll)) for roll in rolls)
    return [entry for view in views for entry in view]


@lru_cache(_ROLLS_KEPT)
def _roll_view(roll: _Roll) -> list[Json]:
    return events_view(roll.events, roll.ruleset, wording_of(roll.ruleset, dict(roll.names)))


def events_view(
    events: list[Event], ruleset: Ruleset, words: Wording, reader: str | None = None
) -> list[Json]:
    """Events as effects scripts get them. The `table_lines` of each tell it and its notes.

    A move's `table_steps` are those that it walks or leaps to, before any jump. `table_news`
    marks an event that is worth a remark although it gives no reason. `table_custom` marks one
    that a rule or plugin emitted, which may have the kind of a built-in event without its fields.
    """
    return [
        event.to_dict(reader)
        | {"says": record_of(event)}
        | ({"table_steps": list(steps_walked(event))} if is_kind(event, "move") else {})
        | ({"because": event.because} if event.because else {})
        | ({} if is_built_in(event) else {"table_custom": True})
        | ({"table_news": True} if has_own_sentence(event) else {})
        | {"table_lines": [table_line(line, ruleset, words) for line in lines]}
        for event, lines in zip(events, lines_of(events, ruleset, reader=reader), strict=True)
    ]
