"""What is shown of a game, as plain JSON, text or SVG. It tells nothing of the chance to come."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Literal, TypedDict

from ludo_kit.board.map import Cell
from ludo_kit.core.cloning import clone
from ludo_kit.core.machine import A_MOVE, A_ROLL, OVER
from ludo_kit.drawing.labels import Shown, initials
from ludo_kit.drawing.svg import board_svg
from ludo_kit.drawing.text import Picture, board_text
from ludo_kit.errors import RuleError
from ludo_kit.game.cards.piles import cards_left, hand_of
from ludo_kit.game.consequences import describe
from ludo_kit.game.events import Event, is_kind
from ludo_kit.game.machines import standing
from ludo_kit.game.machines.variables import memory_slots
from ludo_kit.game.moves import Move
from ludo_kit.game.notation import spell
from ludo_kit.game.numbering import spell_as_shown
from ludo_kit.game.rule_errors import rule_errors
from ludo_kit.game.session import Session
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.wording import wording_of

Awaited = Literal["roll", "move"]
AWAITED: dict[int, Awaited | None] = {OVER: None, A_ROLL: "roll", A_MOVE: "move"}


class RollView(TypedDict):
    player: str
    dice: list[int]
    card: str | None


class PieceView(TypedDict):
    player: str
    piece: int
    step: int


class MoveView(TypedDict):
    player: str
    piece: int
    origin: int
    target: int
    count: int
    captures: list[PieceView]
    backward: bool
    way: str | None
    for_partner: bool
    rest: int
    square: str | None
    number: int | None
    card: str | None
    label: str  # of its way
    text: str  # which `play` reads
    notation: str  # the same in the numbers that the board shows, such as `13/8`
    does: str


class VariableView(TypedDict):
    """A variable of a player, a piece or a square; or, with all three None, of the game."""

    label: str
    icon: str
    value: int
    name: str | None  # of the value
    player: str | None
    piece: int | None
    square: str | None


class View(TypedDict):
    players: list[str]
    turn: str | None
    awaiting: Awaited | None
    question: str | None  # the name of the one that `turn` must answer
    asks: str | None  # the sentence of the rule that put it
    pieces: dict[str, list[int]]
    roll: RollView | None
    counts: list[int]
    hand: list[str] | None  # of the player whose view it is
    cards: dict[str, int]  # how many each player holds; empty if no hands are dealt
    cards_left: int | None  # in the stock
    moves: list[MoveView]
    scores: dict[str, int]
    shown: list[VariableView]
    places: dict[str, int]
    winners: list[str]
    winner: str | None


def moves_seen_by(session: Session, player: str | None) -> list[Move]:
    """The legal moves that the player may see. Others see no choice, which may reveal a hand."""
    machine = session.machine
    is_open = not machine.program.has_hands or player == machine.in_turn()
    return session.legal if is_open else [move for move in session.legal if move.count]


def view(session: Session, player: str | None = None) -> View:
    machine, legal = session.machine, moves_seen_by(session, player)
    holders = machine.seated() if machine.program.has_hands else ()
    roll = next((event for event in session.latest_events() if is_kind(event, "roll")), None)
    question = open_question(session)
    spellings = zip(legal, spell(legal), spell_as_shown(legal, session.ruleset), strict=True)
    return {
        "players": list(session.start.position),
        "turn": None if machine.awaiting == OVER else machine.in_turn(),
        "awaiting": AWAITED[machine.awaiting],
        "question": question.question if question else None,
        "asks": question.because if question else None,
        "pieces": {player: list(steps) for player, steps in machine.position().items()},
        "roll": _roll_view(roll) if roll else None,
        "counts": list(machine.waiting_counts()),
        "hand": list(hand_of(machine, player)) if player and player in holders else None,
        "cards": {holder: len(hand_of(machine, holder)) for holder in holders},
        "cards_left": cards_left(machine),
        "moves": [_move_view(session, *spelt) for spelt in spellings],
        "scores": shown_scores(session),
        "shown": [
            {
                "label": item.label,
                "icon": item.icon,
                "value": item.value,
                "name": item.name or None,
                "player": item.player,
                "piece": item.piece,
                "square": str(item.cell) if item.cell else None,
            }
            for item in shown_variables(session)
        ],
        "places": standing.places(machine),
        "winners": list(standing.winners(machine)),
        "winner": standing.winner(machine),
    }


def _roll_view(roll: Event) -> RollView:
    return {"player": roll.player, "dice": list(roll.dice), "card": getattr(roll, "card", None)}


def open_question(session: Session) -> Event | None:
    """The event of the question that waits for its answer."""
    if not session.machine.question:
        return None
    return next(it for it in session.latest_events() if is_kind(it, "question"))


def _move_view(session: Session, move: Move, text: str, notation: str) -> MoveView:
    return {
        "player": move.player,
        "piece": move.piece,
        "origin": move.origin,
        "target": move.target,
        "count": move.count,
        "captures": [
            {"player": player, "piece": piece, "step": step}
            for player, piece, step in move.captures
        ],
        "backward": move.backward,
        "way": move.way,
        "for_partner": move.for_partner,
        "rest": move.rest,
        "square": move.square,
        "number": move.number,
        "card": move.card,
        "label": session.machine.program.ways[move.way or ""],
        "text": text,
        "notation": notation,
        "does": describe(session, move),
    }


def scores(session: Session) -> dict[str, int]:
    machine = session.machine
    if not machine.program.score:
        return dict.fromkeys(machine.seated(), 0)
    machine = clone(machine)  # in case the score fails
    with rule_errors(session.ruleset):
        return {name: machine.score_of(machine.names.index(name)) for name in machine.seated()}


def shown(session: Session) -> list[Shown]:
    label = wording_of(session.ruleset).say("score")
    totals = [Shown(label, "", score, player) for player, score in shown_scores(session).items()]
    return totals + shown_variables(session)


def shown_scores(session: Session) -> dict[str, int]:
    """The scores to display. It is empty if the rules keep no score, or if that fails."""
    with suppress(RuleError):  # a board must be drawn all the same; `scores` says what is wrong
        return scores(session) if session.machine.program.score else {}
    return {}


def shown_variables(session: Session) -> list[Shown]:
    """Each variable that has a label and is not 0, or has a name for 0 and is no square's."""
    return _labelled(session.ruleset, session.machine.seated(), session.machine.read)


def starting_markers(ruleset: Ruleset) -> list[Shown]:
    """The labelled variables that squares begin with."""
    found = _labelled(ruleset, (), program_of(ruleset).memory.starts.__getitem__)
    return [item for item in found if item.cell]


def _labelled(
    ruleset: Ruleset, players: tuple[str, ...], read: Callable[[int], int]
) -> list[Shown]:
    labelled, found = program_of(ruleset).memory.shown, []
    for slot in memory_slots(ruleset, players).values() if labelled else ():
        if not (about := labelled.get(slot.variable)):
            continue
        name = about.values.get(value := read(slot.at), "")
        if value or (name and not slot.cell):
            short = name and (initials(name, about.values.values()) or f"{name[0]}{value}")
            whose = slot.player, slot.piece, slot.cell
            found.append(Shown(about.label, about.icon, value, *whose, name, short, about.out_of))
    return found


def game_text(
    session: Session, labels: Mapping[Cell, str] | None = None, offered: Collection[Cell] = ()
) -> Picture:
    machine = session.machine
    return board_text(
        session.ruleset,
        machine.position(),
        labels=labels,
        shown=shown(session),
        viewer=machine.in_turn(),
        offered=offered,
    )


def game_svg(session: Session) -> str:
    machine = session.machine
    return board_svg(
        session.ruleset, machine.position(), shown=shown(session), viewer=machine.in_turn()
    )
