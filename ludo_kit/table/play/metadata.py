"""What the table keeps in a game's metadata, so that saves have it.

`names` are those that people type. `people` is who was a person when, since a seat can go to a bot
and back: `[[0, ["red"]], [40, []]]` says that a person played red until action 40, and bots since.
`wins` counts each player's wins in the games that this one is a rematch of.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from unicodedata import normalize

from ludo_kit.game import Game
from ludo_kit.ruleset.model import label_for
from ludo_kit.table import bounds
from ludo_kit.table.messages import Refused
from ludo_kit.wording import Wording, wording_of

# Control characters, halves of a character, and marks that would turn the text after them around.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
Periods = list[tuple[int, list[str]]]  # each begins at a number of actions


def names_of(game: Game) -> dict[str, str]:
    """Another program's save can hold anything there, so what is no name is left out."""
    saved = game.metadata.get("names")
    names = {}
    for player in game.players:
        if isinstance(saved, dict) and isinstance(saved.get(player), str):
            with suppress(Refused):
                names[player] = _checked(saved[player], player)
    return {player: name for player, name in names.items() if name}


def wording_for(game: Game) -> Wording:
    """A wording that calls each player by the name that was typed, or else by the colour."""
    colours = {player: label_for(player) for player in game.players}
    return wording_of(game.ruleset, colours | names_of(game))


def set_name(game: Game, player: str, typed: str) -> None:
    """A blank name takes the old one away."""
    names = names_of(game) | {player: _checked(typed, player)}
    if names[player] or player in names_of(game):
        game.metadata["names"] = {player: name for player, name in names.items() if name}


def check_name_is_unique(game: Game, player: str) -> None:
    """Stored games may have two names alike, so only a name that is being typed is checked."""
    called = {it: name.casefold() for it, name in wording_for(game).names.items()}
    is_shared = any(name == called[player] for other, name in called.items() if other != player)
    if is_shared and player in names_of(game):
        raise Refused(400, f"another player is called {names_of(game)[player]}; pick another name")


def wins_of(game: Game) -> dict[str, int]:
    """Each player's wins over the rematches, this one included. Empty before the first rematch."""
    saved = game.metadata.get("wins")
    if not isinstance(saved, dict):
        return {}
    before = {it: saved[it] if type(saved.get(it)) is int else 0 for it in game.players}
    return {it: wins + (game.over and it in game.winners) for it, wins in before.items()}


def carry_wins(old: Game, new: Game) -> None:
    first = {it: int(old.over and it in old.winners) for it in old.players}
    new.metadata["wins"] = wins_of(old) or first


def _checked(typed: str, player: str) -> str:
    name = normalize("NFC", " ".join(typed.split()))
    if len(name) > bounds.NAME_LENGTH:
        raise Refused(400, f"the name for {player} is over {bounds.NAME_LENGTH} characters long")
    if _UNSHOWABLE.search(name):
        raise Refused(400, f"the name for {player} has a character that cannot be shown")
    return name


def has_periods(game: Game) -> bool:
    return "people" in game.metadata


def periods_of(game: Game, presumed: Iterable[str]) -> Periods:
    """`presumed` stand in where a save has no record, or has something else under that key."""
    try:
        periods = [
            (start, [player for player in game.players if player in people])
            for start, people in game.metadata["people"]
        ]
        if periods[0][0] == 0 and all(type(start) is int for start, _ in periods):
            return periods
    except (LookupError, TypeError, ValueError):
        pass
    return [(0, list(presumed))]


def note_people(game: Game, periods: Periods, length: int, people: list[str]) -> None:
    """Those people play from that number of actions on."""
    kept = [period for period in periods if period[0] < length]
    if not kept or kept[-1][1] != people:
        kept.append((length, people))
    game.metadata["people"] = [list(period) for period in kept]


def people_at(periods: Periods, action: int) -> Collection[str]:
    return next(people for start, people in reversed(periods) if start <= action)
