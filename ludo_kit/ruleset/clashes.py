"""Refuses a house rule beside a rule or plugin that it clashes with, or on the wrong board."""

from ludo_kit.board.build import build_board
from ludo_kit.board.map import BoardMap
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.errors import listed, quoted
from ludo_kit.ruleset.files import HouseRule, Resolved
from ludo_kit.ruleset.overlay import defined_name


def check_house_rules(resolved: Resolved, board: BoardMap, faults: Faults) -> None:
    """Checks the finished ruleset, so that neither the order nor the level of a file matters."""
    switches = {
        fold(name): entry
        for section in ("rules", "plugins")
        for name, entry in resolved.document.section(section).value.items()
    }
    _check_definitions(resolved, faults)
    in_force = {house.name: house for house in resolved.house_rules if house.is_in(switches)}
    for house in in_force.values():
        _check_board(house, board, faults)
        for other, because in reasons(house.document).items():
            if other in in_force:
                subject = quoted(other)
            elif other in switches and switches[other].get("enabled", True):
                subject = quoted(other) + _who_turned_on(switches[other], resolved)
            else:
                continue
            message = (
                f"{quoted(house.name)} clashes with {subject}: {because}; leave one of them off"
            )
            faults.add(house.asked_at, message)


def _check_definitions(resolved: Resolved, faults: Faults) -> None:
    """All house rules share one set of definitions, so the later would change the earlier."""
    latest: dict[str, tuple[str, object]] = {}
    for house in resolved.house_rules:
        for heading, body in house.document.get("define", {}).items():
            name = defined_name(heading)
            other, meaning = latest.get(name, (house.name, None))
            if other != house.name and meaning != (heading, body):
                both = listed(map(quoted, (other, house.name)))
                message = f"{both} define `{name}` differently; rename it in one of them"
                faults.add(house.asked_at, message)
            latest[name] = house.name, (heading, body)


def reasons(house_rule: Node) -> dict[str, str]:
    """Why a house rule's file says that it clashes, by the other's name."""
    written = house_rule.get("clashes", {})
    return {fold(name): " ".join(why.split()).removesuffix(".") for name, why in written.items()}


def _who_turned_on(entry: Node, resolved: Resolved) -> str:
    source = entry.value.get("enabled", entry).source
    names = (house.name for house in resolved.house_rules if house.document.source is source)
    return next((f", which {quoted(name)} turns on" for name in names), "")


def _check_board(house: HouseRule, board: BoardMap, faults: Faults) -> None:
    wanted = house.board and build_board(house.board, len(board.players), faults)
    if wanted and set(wanted.routes.values()) != set(board.routes.values()):
        name = quoted(house.document.get("for_board"))
        faults.add(house.asked_at, f"{quoted(house.name)} works only on the board {name}")
    setup = house.document.get("setup")
    for player in map(fold, setup if isinstance(setup, dict) else ()):
        if player not in board.players:
            message = f"{quoted(house.name)} sets up {quoted(player)}, who is not on this board"
            faults.add(house.asked_at, message)
