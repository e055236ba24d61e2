"""Turns what a caller or a file says into an action that the game allows now."""

from collections.abc import Mapping, Sequence
from typing import Any

from ludo_kit.core.machine import A_ROLL, OVER
from ludo_kit.documents.nodes import fold
from ludo_kit.errors import IllegalAction, UsageError, listed
from ludo_kit.game.cards.piles import checked_draw
from ludo_kit.game.moves import Action, Move, Piece, Resignation, Roll
from ludo_kit.game.notation import parse_move, parse_resignation, parse_roll, spell
from ludo_kit.game.session import Session
from ludo_kit.game.why import refusals
from ludo_kit.ruleset.model import program_of
from ludo_kit.ruleset.seating import find_player
from ludo_kit.wording import Fact, wording_of


def read_action(session: Session, text: str) -> Action:
    """Reads an action as files write it: `roll 4`, `move 5 to 9`, or `resign red`."""
    if player := parse_resignation(text):
        return checked_resignation(session, player)
    dice = parse_roll(text, session.ruleset)
    return find_move(session, text) if dice is None else checked_roll(session, dice)


def checked_roll(session: Session, given: Sequence[Any]) -> Roll:
    """The roll that shows the given dice or card. If none is given, the seed's next roll."""
    if session.machine.awaiting != A_ROLL:
        raise out_of_order(session)
    if not given:
        return session.next_roll()
    if session.ruleset.deck:
        return checked_draw(session.machine, given)
    dice = session.ruleset.dice
    if len(given) != dice.count:
        raise _illegal(session, Fact("illegal.dice", count=dice.count, given=len(given)))
    return Roll([_checked_face(session, face) for face in given])


def _checked_face(session: Session, given: Any) -> int:
    dice = session.ruleset.dice
    if isinstance(given, str):
        for name, face in zip(dice.names, dice.faces, strict=False):
            if fold(name) == fold(given):
                return face
    elif given in dice.faces and not isinstance(given, bool | float):
        return int(given)
    raise _illegal(session, Fact("illegal.face", given=repr(given), faces=dice.faces))


def checked_resignation(session: Session, name: str) -> Resignation:
    machine, player = session.machine, find_player(session.ruleset, name)
    if player not in session.start.position:
        raise UsageError(
            f"{player} does not play; the players are {listed(session.start.position)}"
        )
    if machine.awaiting == OVER:
        raise out_of_order(session)
    if machine.places[machine.names.index(player)]:
        raise _illegal(session, Fact("illegal.placed", player=player))
    return Resignation(player)


def find_move(session: Session, move: object) -> Move:
    legal = session.legal
    if move in legal:
        return legal[legal.index(move)]
    if not legal:
        raise out_of_order(session)
    return _find_written(session, move) if isinstance(move, str) else _find_rebuilt(session, move)


def _find_written(session: Session, text: str) -> Move:
    written = parse_move(text, program_of(session.ruleset).way_names)
    found = written.among(session.legal, session.machine.in_turn())
    if len({(other.player, other.count, other.piece) for other in found}) == 1:
        return found[0]
    raise _no_one_move(session, text, None if written.target is None else written.origin, found)


def _find_rebuilt(session: Session, given: object) -> Move:
    """Finds the legal move for one from JSON, which may lack `for_partner` and a lone `way`."""
    move, legal = _rebuilt(given), session.legal
    for_partner = bool(move.count) and move.player != session.machine.in_turn()
    move = move._replace(for_partner=for_partner)
    if move in legal:
        return legal[legal.index(move)]
    found = [other for other in legal if other._replace(way=None) == move]
    if len(found) == 1:
        return found[0]
    for other in () if found else legal:
        if (other.origin, other.target, other.way) == (move.origin, move.target, move.way):
            differences = (
                f"`{name}` is {right!r}, not {wrong!r}"
                for name, right, wrong in zip(Move._fields, other, move, strict=True)
                if right != wrong
            )
            raise IllegalAction(
                f"this {move} is not legal: in the one that is, {listed(differences)}"
            )
    raise _no_one_move(session, str(move), move.origin, found)


def _rebuilt(given: Any) -> Move:
    """Makes a `Move` from its fields, as a list or a mapping, with lists in place of tuples."""
    try:
        if isinstance(given, Mapping):
            move = Move(**{name: given[name] for name in Move._fields if name in given})
        else:
            move = given if isinstance(given, Move) else Move(*given)
        victims: Any = move.captures
        captures = tuple(Piece(**v) if isinstance(v, Mapping) else Piece(*v) for v in victims)
    except TypeError:
        raise IllegalAction(f"{given!r} is not a move; play one of `legal_moves()`") from None
    return move._replace(captures=captures)


def _no_one_move(
    session: Session, text: str, origin: int | None, found: Sequence[Move]
) -> IllegalAction:
    texts = dict(zip(session.legal, spell(session.legal), strict=True))
    if found:
        return _illegal(
            session, Fact("illegal.unclear", given=text, moves=[*map(texts.get, found)])
        )
    error = _illegal(session, Fact("illegal.move", given=text, can_play=can_play(session)))
    reasons = [str(why) for why in refusals(session) if why.origin == origin]
    return IllegalAction("\n".join([str(error), *reasons]))


def can_play(session: Session) -> Fact:
    return Fact("can_play", player=session.machine.in_turn(), moves=spell(session.legal))


def out_of_order(session: Session) -> IllegalAction:
    machine = session.machine
    if machine.awaiting == OVER:
        return _illegal(session, Fact("illegal.over"))
    kind = "illegal.answer_first" if machine.question else "illegal.move_first"
    kind = "illegal.roll_first" if machine.awaiting == A_ROLL else kind
    return _illegal(session, Fact(kind, player=machine.in_turn()))


def _illegal(session: Session, fact: Fact) -> IllegalAction:
    return IllegalAction(wording_of(session.ruleset).text(fact))
