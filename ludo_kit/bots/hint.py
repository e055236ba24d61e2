"""Lumi's advice, with its reason in words. Each reason is found true by trying it on a copy."""

from collections.abc import Iterator
from typing import NamedTuple

from ludo_kit.bots.choosing import choose
from ludo_kit.bots.lumi.probe import is_in_reach
from ludo_kit.bots.lumi.study import survey
from ludo_kit.errors import RuleError, listed
from ludo_kit.game import Game
from ludo_kit.game.describing import deeds
from ludo_kit.game.model import session_of
from ludo_kit.game.moves import Move, is_choice
from ludo_kit.ruleset.model import program_of

_MOVES_AHEAD = 3


class Hint(NamedTuple):
    """The move that Lumi would play, and its reason in words."""

    move: Move
    reason: str


def hint(game: Game) -> Hint:
    """The move that Lumi would play, and why."""
    move = choose(game, "lumi")
    others = [other for other in game.legal_moves() if other != move]
    if not others:
        return Hint(move, "It is the only legal move.")
    session = session_of(game)
    shared = set.intersection(*(set(deeds(session, other)) for other in others))
    gains = [gain for gain in deeds(session, move) if gain not in shared]
    after = _after(game, move)
    if is_choice(move):
        return Hint(move, f"It {_why_choose(game, move, after, gains)}.")
    if after:
        gains += _points(game, after, others)
        gains += _next_capture(game, after)
        gains += _safety(game, move, after, [] if gains else others)
    gains = gains or ["gains the most for the risk"]
    partner = [f"moves {move.player}'s piece"] if move.player != game.turn else []
    return Hint(move, f"It {listed(partner + gains)}.")


def _after(game: Game, move: Move) -> Game | None:
    """None if what follows the move hangs on a draw, or if a rule fails."""
    after = game.copy(seed=0)
    try:
        after.play(move)
    except RuleError:
        return None
    draws = {session_of(one).machine.draws_made() for one in (game, after)}
    return after if len(draws) == 1 else None


def _why_choose(game: Game, move: Move, after: Game | None, gains: list[str]) -> str:
    if after and not after.over:
        if move.piece >= 0 and _is_in_reach(game, move) and not _is_in_reach(after, move):
            return listed([*gains, "protects a piece that a rival could capture"])
        if not _is_same_turn(game, after) and after.pieces == game.pieces:
            return "moves nothing, which leaves better chances than any move would"
        if _is_same_turn(game, after) and after.awaiting == "roll" and not after.counts:
            return "gives up this roll for a new one, which is better on average"
    return listed(gains) if gains else "leaves the best chances"


def _points(game: Game, after: Game, others: list[Move]) -> Iterator[str]:
    if not program_of(game.ruleset).score:
        return
    player = str(game.turn)
    score, ends = after.scores[player], (_after(game, other) for other in others)
    if score > game.scores[player] and all(end and end.scores[player] < score for end in ends):
        yield f"adds {score - game.scores[player]} to the score"


def _next_capture(game: Game, after: Game) -> Iterator[str]:
    """What Lumi would go on to capture, with the counts that are left."""
    for _ in range(_MOVES_AHEAD):
        if after.awaiting != "move" or not _is_same_turn(game, after):
            return
        later = _after(after, choose(after, "lumi"))
        if later is None:
            return
        events = later.events[len(after.events) :]
        if victims := dict.fromkeys(event.victim for event in events if event.kind == "capture"):
            yield f"lets the rest of the roll capture {listed(victims)}"
            return
        after = later


def _safety(game: Game, move: Move, after: Game, others: list[Move]) -> Iterator[str]:
    if after.over or _is_in_reach(after, move):
        return
    found = survey(program_of(game.ruleset), tuple(session_of(game).machine.teams))
    reach = "direct reach" if found.probe.counts_per_roll > 1.5 else "reach"
    if _is_in_reach(game, move):
        yield f"takes a piece out of a rival's {reach}"
    elif any((end := _after(game, o)) and _is_in_reach(end, o) for o in others if o.count):
        yield f"stays out of the rivals' {reach}"


def _is_same_turn(game: Game, after: Game) -> bool:
    return session_of(game).machine.turn == session_of(after).machine.turn


def _is_in_reach(game: Game, move: Move) -> bool:
    """Whether one count could capture that move's piece, where it stands in this game."""
    machine = session_of(game).machine
    piece = machine.names.index(move.player) * machine.pieces + move.piece
    probe = survey(program_of(game.ruleset), tuple(machine.teams)).probe
    return is_in_reach(probe, machine, piece)
