"""Where a game's actions have led, as a save keeps it, so that a replay can be checked."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ludo_kit.core.machine import OVER
from ludo_kit.game.cards.piles import hand_of, stock_of
from ludo_kit.game.machines import standing
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.machines.variables import memory_slots


def outcome_of(machine: NamedMachine) -> dict[str, Any]:
    """The `outcome` of a save. It names every variable, but lists only values other than 0."""
    variables: dict[str, dict[str, int]] = {name: {} for name in machine.program.memory.variables}
    for name, slot in memory_slots(machine.ruleset, machine.seated()).items():
        if value := machine.read(slot.at):
            variables[slot.variable][name] = value
    return {
        "places": standing.places(machine),
        "pieces": {player: list(steps) for player, steps in machine.position().items()},
        "variables": variables,
        "turn": None if machine.awaiting == OVER else machine.in_turn(),
        "counts": sorted(machine.waiting_counts()),
    } | ({"cards": _cards(machine)} if machine.program.deck else {})


def _cards(machine: NamedMachine) -> dict[str, Any]:
    hands = {player: list(hand_of(machine, player)) for player in machine.seated()}
    return {"stock": dict(Counter(stock_of(machine))), "hands": hands}


def difference(saved: Mapping[str, Any], machine: NamedMachine) -> str:
    """Says how a replay first differs from the saved outcome. New variables are ignored."""
    now = outcome_of(machine)
    for part in "places", "pieces", "turn", "counts":
        if saved[part] != now[part]:
            return f"`{part}` was {saved[part]}, and is now {now[part]}"
    if saved.get("cards") != now.get("cards"):
        return "the cards lie otherwise"
    for variable, values in saved["variables"].items():
        replayed = now["variables"].get(variable, {})
        for name in values | replayed:
            if values.get(name) != replayed.get(name):
                return f"`{name}` was {values.get(name, 0)}, and is now {replayed.get(name, 0)}"
    return ""
