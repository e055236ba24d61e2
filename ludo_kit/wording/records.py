"""An event's `str`. Programs rely on it, so it follows neither a game's terms nor a language."""

from typing import Any

from ludo_kit.wording import english
from ludo_kit.wording.rendering import Wording

EVENTS = {
    "opening": "{player} rolls {dice} to begin",
    "turn": "{player}'s turn",
    "roll": "{player} rolls {dice}",
    "move": "{player} moves {origin} to {target}",
    "capture": "{player} captures {victim}",
    "spare": "{player} joins {victim}",
    "send": "{player} is sent from {origin} to {target}",
    "home": "{player} brings a piece home",
    "pass": "{player} cannot move",
    "roll_again": "{player} rolls again",
    "end_turn": "{player}'s turn is over",
    "win": "{team} won",
    "trace": "  on {phase}: {effect}",
    "choice": "{player} chooses {label}",
    "resign": "{player} resigns",
    "end_game": "the game is over",
    "question": "{player} is asked {question}",
    "swap": "{player} swaps with {victim}",
    "lose": "{team} lost",
    "deal": "{player} is dealt a hand of {count}",
    "fold": "{player} folds a hand of {count}",
    "give": "{player} gives {receiver} a card",
    "shuffle": "the discards are shuffled into the stock",
}
_NOTES = {
    "grant": "is granted {count}",
    "ladder": "climbs a ladder from {origin} to {target}",
    "snake": "slides down a snake from {origin} to {target}",
    "jump": "jumps from {origin} to {target}",
}
NOTES = Wording(english.SENTENCES | _NOTES, english.TERMS)


def record(kind: str, fields: dict[str, Any], is_built_in: bool) -> str:
    """An event's `str`, without its rule and notes. A program's event may lack any field."""
    texts = {
        name: " and ".join(map(str, value)) if isinstance(value, tuple) else value
        for name, value in fields.items()
    }
    if "says" in texts:
        return str(fields["says"])
    if kind == "win" and fields.get("place", 1) > 1:
        return f"{texts['team']} took place {texts['place']}"
    try:
        told = EVENTS[kind].format_map(texts) if is_built_in else ""
    except KeyError:
        told = ""
    if not told:
        words = texts.get("player"), kind.replace("_", " "), texts.get("numbers")
        return ": ".join(map(str, filter(None, words)))
    if kind == "roll" and "card" in texts:
        return f"{texts['player']} {'plays' if 'from_hand' in texts else 'draws'} {texts['card']}"
    if kind == "choice" and texts["owner"]:
        return f"{told} for {texts['owner']} {texts['step']}"
    if kind == "choice" and (about := texts.keys() & {"square", "number"}):
        return f"{told} with {texts[about.pop()]}"
    if kind == "move" and "way" in texts:
        told = f"{told} as {texts['way']}"
    return f"{told}, leaving {texts['rest']}" if kind == "move" and "rest" in texts else told
