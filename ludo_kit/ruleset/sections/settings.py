"""Checks the plain settings of a rule file against each other and against the board."""

from ludo_kit.board.build import is_steps, read_steps
from ludo_kit.board.map import BoardMap
from ludo_kit.core.track import YARD
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.errors import did_you_mean, quoted
from ludo_kit.ruleset.model import Dice
from ludo_kit.ruleset.overlay import EVERYONE_ELSE, is_own

DEFAULT_PIECES = 4
_DEFAULT_FACES = 6
DEFAULT_LINE_PLAYERS = 4


def read_dice(section: Node, faults: Faults) -> Dice:
    faces = section.get("faces", _DEFAULT_FACES)
    names = tuple(faces) if isinstance(faces, dict) else ()
    if names:
        _check_named_faces(section.value["faces"], faults)
        faces = list(faces.values())
    faces = range(1, faces + 1) if isinstance(faces, int) else faces or [1]  # none is a fault
    weights = section.get("weights") or [1] * len(faces)
    if len(weights) != len(faces):
        if not section.damaged:
            message = f"there are {len(faces)} faces and {len(weights)} weights; give one for each"
            faults.add(section.value["weights"], message)
        weights = [1] * len(faces)  # so that later checks can go on
    count, play = section.get("count", 1), section.get("play", "total")
    return Dice(tuple(faces), tuple(weights), count, play, names)


def _check_named_faces(faces: Node, faults: Faults) -> None:
    """A game knows a face by its number alone."""
    names: dict[int, str] = {}
    for name, face in faces.value.items():
        if (other := names.setdefault(face.value, name)) != name:
            fix = "give it one name, and make it likelier with `weights`"
            faults.add(face, f"{quoted(other)} is {face.value} too; {fix}")


def read_player_range(document: Node, board: BoardMap, faults: Faults) -> tuple[int, int]:
    section, seats = document.section("players"), len(board.players)
    most = section.get("max", seats)
    if most > seats and is_own(section.value["max"], document):
        faults.add(section.value["max"], f"the board seats only {seats} players")
    most = min(most, seats)
    fewest = section.get("min", min(2, most))
    if fewest > most:
        faults.add(section.value["min"], f"`min` cannot be above the most players, {most}")
    return fewest, most


def read_setups(
    document: Node, pieces: int, board: BoardMap, faults: Faults
) -> dict[str, tuple[int, ...]]:
    """The steps that pieces begin on, by player; `EVERYONE_ELSE` has those of the rest."""
    section = document.section("setup")
    lists = section.value if isinstance(section.value, dict) else {EVERYONE_ELSE: section}
    setups: dict[str, tuple[int, ...]] = {EVERYONE_ELSE: ()}
    for name, items in lists.items():
        if name == EVERYONE_ELSE or name in board.players:
            setups[name] = _read_setup(items.value, pieces, board, faults)
        elif is_own(items, document):  # an inherited one may be for another board
            advice = did_you_mean(name, board.players)
            if name in ("home", "yard"):
                advice = f"; list the pieces, as in `setup: [{name}, {name}]`"
            faults.add(items.name_place(), f"there is no player {quoted(name)}{advice}")
    return setups


def _read_setup(items: list[Node], pieces: int, board: BoardMap, faults: Faults) -> tuple[int, ...]:
    named = {"home": board.home, "yard": YARD}
    placed: list[tuple[Node, int]] = []
    for item in items:
        steps = (
            read_steps(item, board, faults) if is_steps(item.value) else [named[fold(item.value)]]
        )
        placed += [(item, step) for step in steps]
    if len(placed) > pieces:
        message = f"`setup` places {len(placed)} pieces, but a player has {pieces}"
        faults.add(placed[pieces][0], message)
    if len(placed) == pieces and all(step == board.home for _, step in placed):
        faults.add(items[0], "every piece begins at home, so nobody could move")
    return tuple(step for _, step in placed)


def read_opening(document: Node, dice: Dice, players: tuple[int, int], faults: Faults) -> str:
    """A shared roll needs as many players as dice. Where one is inherited, it gives way."""
    opening: str = document.get("opening", "first_seat")
    if opening != "shared_roll" or players == (dice.count, dice.count):
        return opening
    entry = document.value["opening"]
    is_set_from_outside = not entry.line and entry.source is not document.source
    if is_own(entry, document) or is_set_from_outside:
        seats, count = " to ".join(map(str, sorted(set(players)))), max(2, dice.count)
        found = (
            f"this game has {seats} players and {dice.count} {'die' if dice.count == 1 else 'dice'}"
        )
        fix = f"set `players: {{min: {count}, max: {count}}}` and `dice: {{count: {count}}}`"
        message = f"`shared_roll` needs as many players as dice, and {found}; {fix}"
        faults.add(entry, message)
    return "highest_roll"


def read_roll_for(document: Node, faults: Faults) -> str:
    roll_for: str = document.get("roll_for", "self")
    if roll_for != "self" and not document.get("teams") and not document.damaged:
        faults.add(document.value["roll_for"], "there are no partners to roll for; add `teams`")
    return roll_for


def read_teams(document: Node, board: BoardMap, faults: Faults) -> tuple[tuple[str, ...], ...]:
    seen = set()
    for team in document.items("teams"):
        for member in team.value:
            name = fold(member.value)
            if name not in board.players:
                advice = did_you_mean(name, board.players)
                faults.add(member, f"there is no player {quoted(member.value)}{advice}")
            elif name in seen:
                faults.add(member, f"{name} is in a team already")
            seen.add(name)
    return tuple(tuple(map(fold, team)) for team in document.get("teams", []))


def score_formula(document: Node) -> Node | None:
    """A `score` is its formula alone, or a mapping of that and a sentence."""
    score = document.value.get("score")
    return score.value.get("formula") if score and isinstance(score.value, dict) else score


def score_sentence(document: Node) -> str:
    score = document.get("score")
    return " ".join(score.get("says", "").split()) if isinstance(score, dict) else ""
