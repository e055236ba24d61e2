"""A stored game's file: a line of JSON, so that a list replays nothing, and then its save.

The line has the game's summary, and under `table` what a save must not or cannot hold.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from ludo_kit.game import Game
from ludo_kit.web.library import stamp_of
from ludo_kit.web.match import summary_view
from ludo_kit.web.names import names_of
from ludo_kit.web.party import Party
from ludo_kit.web.stored_game import StoredGame
from ludo_kit.web.wire import Json

_SUMMARY = {"name": str, "players": list, "over": bool}
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError)


def file_text(stored: StoredGame) -> str:
    party = stored.party
    head = summary_view(stored.game) | {"names": names_of(stored.game), "is_open": bool(party)}
    head["table"] = {"party": party and asdict(party), "is_paused": stored.is_paused}
    return f"{json.dumps(head)}\n{stored.game.dumps()}"


def read_file(path: Path, text: str, read_game: Callable[[str, str], Game]) -> StoredGame:
    """A game whose first line is older or damaged still opens, for the host alone."""
    head, _, save = text.partition("\n")
    game = read_game(save, path.name)
    try:
        table = json.loads(head)["table"]
        party = _read_party(table["party"]) if table["party"] else None
        return StoredGame(path.stem, game, party, bool(table["is_paused"]))
    except _DAMAGE:
        return StoredGame(path.stem, game)


def read_summary(path: Path) -> Json:
    try:
        with path.open(encoding="utf-8") as file:
            saved: Json = json.loads(file.readline())
        summary = saved | {name: kind(saved[name]) for name, kind in _SUMMARY.items()}
    except (OSError, *_DAMAGE):
        summary = {"name": "A damaged game", "players": [], "over": False}
    summary.pop("table", None)
    played = (stamp_of(path) or (0,))[0] / 1e6
    return {"names": {}, "is_open": False} | summary | {"id": path.stem, "played": played}


def _read_party(saved: Json) -> Party:
    holders = {player: str(holder) for player, holder in saved["holders"].items()}
    return Party(str(saved["key"]), holders, int(saved["undos"]), str(saved["rematch"]))
