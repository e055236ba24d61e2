"""Who has which place."""

from ludo_kit.core.machine import OVER
from ludo_kit.game.machines.named import NamedMachine


def places(machine: NamedMachine) -> dict[str, int]:
    """The place of each player who has one, best first. Partners stand together."""
    seats = range(len(machine.names))
    placed = sorted((machine.places[seat], machine.teams[seat], seat) for seat in seats)
    return {machine.names[seat]: place for place, _, seat in placed if place}


def final_ranking(machine: NamedMachine) -> tuple[str, ...]:
    return () if machine.is_drawn() else tuple(places(machine))


def ranking(machine: NamedMachine) -> tuple[str, ...]:
    """The players who have a place. Those who resigned join only when the game is over."""
    if machine.awaiting == OVER:
        return final_ranking(machine)
    names = machine.names
    return tuple(name for name in places(machine) if not machine.resigned >> names.index(name) & 1)


def winners(machine: NamedMachine) -> tuple[str, ...]:
    placed = places(machine)
    return tuple(player for player in ranking(machine) if placed[player] == 1)


def winner(machine: NamedMachine) -> str | None:
    first = winners(machine)
    sides = {machine.teams[machine.names.index(player)] for player in first}
    return first[0] if len(sides) == 1 else None
