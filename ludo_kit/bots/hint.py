"""Lumi's advice, with its reason in words. Each reason is found true by trying it on a copy."""

from collections.abc import Iterator
from typing import NamedTuple

from ludo_kit.bots.choosing import built_in_move, choose
from ludo_kit.bots.lumi.probe import Probe, is_in_reach
from ludo_kit.bots.lumi.search import HARD, NORMAL
from ludo_kit.bots.lumi.shipped import shipped_network
from ludo_kit.bots.lumi.study import study
from ludo_kit.bots.lumi.tables import has_stake
from ludo_kit.core.machine import A_MOVE, A_ROLL, OVER
from ludo_kit.core.track import YARD
from ludo_kit.errors import RuleError
from ludo_kit.game import Game
from ludo_kit.game.consequences import consequences
from ludo_kit.game.model import session_of
from ludo_kit.game.moves import NO_PIECE, Move, is_choice
from ludo_kit.game.seeds import Seed
from ludo_kit.game.session import Session
from ludo_kit.game.view import scores
from ludo_kit.wording import Fact, wording_of

_MOVES_AHEAD = 3
_MOST_COMPARED = 24  # other moves; a gain that all of them bring too is no reason
_SETBACKS = ("is_sent", "snake")  # a move is picked in spite of these


class Hint(NamedTuple):
    """The move that Lumi would play, and its reason in words."""

    move: Move
    reason: str


def hint(game: Game) -> Hint:
    """The move that Lumi would play, and why."""
    return hint_from("lumi:hard" if _has_network(session_of(game)) else "lumi", game)


def hint_from(bot: str, game: Game) -> Hint:
    move = choose(game, bot)
    reasons = _reasons(session_of(game.seen_by(game.turn)), move)
    return Hint(move, wording_of(game.ruleset).sentence(Fact("hint", reasons=reasons)))


def _has_network(now: Session) -> bool:
    return shipped_network(now.ruleset, tuple(now.machine.teams)) is not None


def _reasons(now: Session, move: Move) -> list[Fact]:
    others = [other for other in now.legal if other != move]
    if not others:
        return [Fact("hint.only_move")]
    gains = [
        gain
        for gain in consequences(now, move).notable
        if gain.id not in _SETBACKS
        and not all(gain in consequences(now, other).notable for other in others[:_MOST_COMPARED])
    ]
    after = _after(now, move)
    if move.card and after and not now.machine.question:
        gains += _next_capture(now, after)
    if is_choice(move):
        return _why_choose(now, move, after, gains)
    if after:
        gains += _points(now, after, others)
        gains += _next_capture(now, after)
        gains += _safety(now, move, after, [] if gains else others)
    gains = gains or [Fact("hint.best_for_risk")]
    is_own = move.player == now.machine.in_turn()
    return gains if is_own else [Fact("hint.for_partner", owner=move.player), *gains]


def _after(now: Session, move: Move) -> Session | None:
    """A copy with the move played. None if what follows depends on a draw, or if a rule fails."""
    after = now.copy()
    after.reseed(Seed(0, now.seed.number))
    try:
        after.apply(move)
    except RuleError:
        return None
    return after if after.machine.draws_made() == now.machine.draws_made() else None


def _why_choose(now: Session, move: Move, after: Session | None, gains: list[Fact]) -> list[Fact]:
    if now.machine.question and has_stake(now.machine.program, now.machine.teams):
        return [Fact("hint.best_for_stake")]
    if after and after.machine.awaiting != OVER:
        machine, is_same_turn = after.machine, after.machine.turn == now.machine.turn
        if _protects(now, move, after):
            return [*gains, Fact("hint.protects")]
        is_answer = now.machine.question != 0  # which gives up no move and no roll
        if not is_answer and not is_same_turn and machine.steps == now.machine.steps:
            return [Fact("hint.stays")]
        rolls_next = is_same_turn and machine.awaiting == A_ROLL and not machine.counts_waiting()
        if rolls_next and not is_answer:
            return [Fact("hint.rerolls")]
    return gains or [Fact("hint.best_chances")]


def _protects(now: Session, move: Move, after: Session) -> bool:
    """Whether a choice takes a piece of its own side out of reach, and not back to its yard."""
    machine = now.machine
    if move.piece == NO_PIECE:
        return False
    seat = machine.names.index(move.player)
    if machine.teams[seat] != machine.teams[machine.player]:
        return False
    is_kept = after.machine.steps[seat * machine.pieces + move.piece] != YARD
    return is_kept and _is_in_reach(now, move) and not _is_in_reach(after, move)


def _points(now: Session, after: Session, others: list[Move]) -> Iterator[Fact]:
    player = now.machine.in_turn()
    before, score = scores(now)[player], scores(after)[player]
    ends = (_after(now, other) for other in others)
    if score > before and all(end and scores(end)[player] < score for end in ends):
        yield Fact("hint.scores", points=score - before)


def _next_capture(now: Session, after: Session) -> Iterator[Fact]:
    """What Lumi would go on to capture, with the counts that are left."""
    for _ in range(_MOVES_AHEAD):
        is_same_turn = after.machine.turn == now.machine.turn
        if after.machine.awaiting != A_MOVE or after.machine.question or not is_same_turn:
            return
        later = _after(after, built_in_move(after, HARD if _has_network(now) else NORMAL))
        if later is None:
            return
        events = later.events[len(after.events) :]
        if victims := dict.fromkeys(event.victim for event in events if event.kind == "capture"):
            yield Fact("hint.sets_up", victims=list(victims))
            return
        after = later


def _safety(now: Session, move: Move, after: Session, others: list[Move]) -> Iterator[Fact]:
    if after.machine.awaiting == OVER or _is_in_reach(after, move):
        return
    reach = Fact("hint.direct_reach" if _probe(now).counts_per_roll > 1.5 else "hint.reach")
    if _is_in_reach(now, move):
        yield Fact("hint.escapes", reach=reach)
    elif any((end := _after(now, o)) and _is_in_reach(end, o) for o in others if o.count):
        yield Fact("hint.keeps_clear", reach=reach)


def _is_in_reach(session: Session, move: Move) -> bool:
    """Whether one count could capture that move's piece, where it stands in this session."""
    machine = session.machine
    piece = machine.names.index(move.player) * machine.pieces + move.piece
    return is_in_reach(_probe(session), machine, piece)


def _probe(session: Session) -> Probe:
    return study(session.machine.program, tuple(session.machine.teams)).probe
