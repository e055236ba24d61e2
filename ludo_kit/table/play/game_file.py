"""A stored game's file: a line of JSON, so that a list replays nothing, and then its save.

The line has the game's summary, and under `table` what a save must not or cannot hold.
"""

import json
from collections.abc import Callable
from dataclasses import asdict

from jsonschema import Draft202012Validator

from ludo_kit.authoring.fields import Json
from ludo_kit.board.model import map_of
from ludo_kit.game import Game
from ludo_kit.reports.rulebook_changes import changes_in_words
from ludo_kit.table.party import Party
from ludo_kit.table.play.metadata import has_periods, names_of
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.table.play.views import player_view

DAMAGED = {"name": "A damaged game", "players": [], "over": False, "names": {}}
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)
_TEXT, _COUNT, _TRUTH = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
_STYLE = ["name", "colour", "ink", "letter"]
_PLAYER = {
    "type": "object",
    "required": _STYLE,
    "properties": dict.fromkeys(_STYLE, _TEXT),
    "additionalProperties": {"type": "array", "items": _TEXT},
}
_SUMMARY = {
    "name": _TEXT,
    "players": {"type": "array", "items": _PLAYER},
    "over": _TRUTH,
    "is_open": _TRUTH,
    "names": {"type": "object", "additionalProperties": _TEXT},
    "bots": {"type": "object", "additionalProperties": _TEXT},
    "turn": {"type": ["string", "null"]},
    "turns": _COUNT,
    "winners": {"type": "array", "items": _TEXT},
    "progress": {"type": "object", "additionalProperties": _COUNT},
    "changes": {"type": "array", "items": _TEXT},
}
_FIRST_LINE = Draft202012Validator(
    {
        "type": "object",
        "required": ["name", "players", "over"],  # all that the oldest files have
        "properties": _SUMMARY | {"table": True},
        "additionalProperties": False,
    }
)


def summary_of(stored: StoredGame) -> Json:
    """`progress` is how far each player's pieces have come, in percent."""
    game, ruleset = stored.game, stored.game.ruleset
    whole_way = ruleset.pieces * map_of(ruleset.board).goal.start
    return {
        "name": ruleset.name,
        "players": [player_view(ruleset, player) for player in game.players],
        "names": names_of(game),
        "is_open": bool(stored.party),
        "over": game.over,
        "bots": stored.bots,
        "turn": game.turn,
        "turns": max(1, stored.session.machine.turn),  # questions may come before the first
        "winners": game.winners,
        "progress": {
            player: min(100, max(0, 100 * sum(steps) // whole_way))
            for player, steps in game.position.items()
        },
        "changes": changes_in_words(ruleset),
    }


def file_text(stored: StoredGame) -> str:
    table = {"party": stored.party and asdict(stored.party), "is_paused": stored.is_paused}
    table |= {"has_secrets": True} if stored.has_secrets else {}
    return f"{json.dumps(summary_of(stored) | {'table': table})}\n{stored.game.dumps()}"


def read_file(game_id: str, text: str, read_game: Callable[[str, str], Game]) -> StoredGame:
    """A game whose first line is older or damaged still opens, for the host alone."""
    head, _, save = text.partition("\n")
    game = read_game(save, f"{game_id}.game")
    try:
        table = json.loads(head)["table"]
        party = _read_party(table["party"]) if table["party"] else None
        stored = StoredGame(game_id, game, party, bool(table["is_paused"]))
    except _DAMAGE:
        stored = StoredGame(game_id, game)
    return stored if has_periods(game) else stored.with_people_noted()


def read_summary(text: str) -> Json | None:
    """The summary in a file's first line; None if that line is damaged."""
    try:
        head = json.loads(text.partition("\n")[0])
    except _DAMAGE:
        return None
    if not _FIRST_LINE.is_valid(head):
        return None
    return {"names": {}} | {key: value for key, value in head.items() if key in _SUMMARY}


def has_guests_secrets(text: str) -> bool:
    """Whether a file holds the hands of a game that goes on, and is open to other devices."""
    try:
        table = json.loads(text.partition("\n")[0])["table"]
        return bool(table["has_secrets"] and table["party"])
    except _DAMAGE:
        return False


def read_party(text: str) -> Party | None:
    """Reads only a file's first line, and so does not replay the game."""
    try:
        return _read_party(json.loads(text.partition("\n")[0])["table"]["party"])
    except _DAMAGE:
        return None


def _read_party(saved: Json) -> Party:
    holders = {player: str(holder) for player, holder in saved["holders"].items()}
    claims = {player: str(holder) for player, holder in saved.get("claims", {}).items()}
    undos, has_started = int(saved["undos"]), bool(saved.get("has_started", True))
    return Party(str(saved["key"]), holders, undos, str(saved["rematch"]), has_started, claims)
