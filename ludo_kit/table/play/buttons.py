"""The legal moves as players are offered them: which piece, what it does, and the way it goes."""

from collections import defaultdict
from itertools import islice

from ludo_kit.authoring.fields import Json
from ludo_kit.board.model import map_of
from ludo_kit.core.track import YARD
from ludo_kit.drawing.labels import place_of
from ludo_kit.drawing.look import look_of
from ludo_kit.errors import RuleError
from ludo_kit.game.consequences import Consequences, beside_its_text, consequences, label_of
from ludo_kit.game.events import is_kind, notes_of
from ludo_kit.game.moves import NO_PIECE, Move, Refusal, is_choice, plays_a_card
from ludo_kit.game.narration import about_of, is_leap, steps_walked
from ludo_kit.game.session import Session
from ludo_kit.game.view import shown_variables, view
from ludo_kit.game.why import refusals
from ludo_kit.table import bounds
from ludo_kit.table.play.sums import sums_of
from ludo_kit.wording import Fact, Wording

_ROLL_AGAIN = Fact("roll_again")
_MOST_BUTTONS = 6  # that a phone has room for


def offers_view(session: Session, words: Wording, has_sums: bool = True) -> Json:
    """The `moves` and `sums` of whoever must act. A card has those that it leads to as `next`."""
    plain = view(session, session.machine.in_turn())["moves"]
    offers = enumerate(zip(plain, buttons_view(session, words), strict=True))
    moves: list[Json] = [{**move, **offer, "index": index} for index, (move, offer) in offers]
    for offer, move in zip(moves, session.legal, strict=True):
        if after := consequences(session, move).next:
            offer["next"] = following = offers_view(after, words)
            for it in following["moves"] + following["sums"]:
                it["after_card"] = offer["index"]
            following |= {"counts": after.machine.waiting_counts()}
            following |= {"refusals": refusals_view(refusals_of(after, None))}
    return {"moves": moves, "sums": sums_view(session, moves, words) if has_sums else []}


def refusals_of(session: Session, player: str | None) -> list[Refusal]:
    try:
        return refusals(session, player)
    except RuleError:  # the game must still be shown, so that it can be saved
        return []


def refusals_view(refused: list[Refusal]) -> list[Json]:
    """The refusals of pieces, not of cards. `owner` is empty for the player who rolled."""
    return [
        {"origin": why.origin, "count": why.count, "says": why.says, "owner": why.owner}
        for why in refused
        if not why.card
    ]


def buttons_view(session: Session, words: Wording) -> list[Json]:
    found = {move: consequences(session, move) for move in session.legal}
    # A roll that every walk earns would only crowd the buttons.
    walks = [it for it in found.values() if it.walk]
    all_roll_again = len(walks) > 1 and all(_ROLL_AGAIN in it.facts for it in walks)
    # So would what follows from every answer.
    answers = [set(it.facts) for it in found.values() if session.machine.question]
    in_any_case = set.intersection(*answers) if len(answers) > 1 else set()
    groups, buttons = _groups(session, found), []
    for move, it in found.items():
        facts = [
            fact
            for fact in beside_its_text(session, move)
            if not (all_roll_again and it.walk and fact == _ROLL_AGAIN) and fact not in in_any_case
        ]
        if it.costs:  # a roll that is paid for is not earned
            facts = [*it.costs, *(fact for fact in facts if fact != _ROLL_AGAIN)]
        title, caption = _button_texts(session, move, facts)
        has_piece = move.piece != NO_PIECE
        buttons.append(
            {
                "title": words.capitalised(title),
                "caption": words.capitalised(caption)
                if move.way and has_piece
                else words.text(caption),
                "piece_title": has_piece and words.capitalised(_piece_title(session, move)),
                "about": words.text(about_of(move.square, move.number, session.ruleset)),
                "cost": words.text(Fact("list", items=it.costs)),
                "progress": int(move.origin),  # which orders the buttons
                "builds_wall": it.builds_wall,
                "group": groups.get(move),
                "is_leap": bool(it.walk and is_leap(it.walk)),
                "steps": list(steps_walked(it.walk)) if it.walk else [],
                "warnings": _warnings(move, it),
                "is_wasteful": _is_wasteful(move, session),
                "plays_card": plays_a_card(move),
            }
        )
    return buttons


def sums_view(session: Session, moves: list[Json], words: Wording) -> list[Json]:
    """A sum is shown as its first move, with the target and the steps of the whole."""
    views = list[Json]()
    for number, it in enumerate(sums_of(session)):
        victims = [*dict.fromkeys(hit.player for move in it.moves[:-1] for hit in move.captures)]
        title = words.say("sum", counts=[move.count for move in it.moves])
        caption = words.text(Fact("sum.attack", victims=victims)) if victims else ""
        views.append(
            moves[it.numbers[0]]
            | {"index": len(moves) + number, "sum": number, "group": None}
            | {"target": it.moves[-1].target, "steps": it.steps, "is_wasteful": False}
            | {"title": title, "caption": caption}
        )
    return views


def _is_wasteful(move: Move, session: Session) -> bool:
    """Whether a smaller count takes the same piece home, so that a gesture need not ask which."""
    return move.target == session.ruleset.board.home and any(
        0 < other.count < move.count and other._replace(count=move.count) == move
        for other in session.legal
    )


def _groups(session: Session, found: dict[Move, Consequences]) -> dict[Move, str]:
    """For each move that shares a button with the others of its way, that way."""
    kinds = defaultdict(list)
    for move, it in found.items():
        if (is_choice(move) and not move.card) or move.rest or (it.walk and is_leap(it.walk)):
            kinds[move.way or "", move.count + move.rest].append(move)
    has_room = len(found) <= _MOST_BUTTONS
    return {
        move: way
        for (way, _), moves in kinds.items()
        if len(moves) > 1
        for move in moves
        if not has_room
        or (is_choice(move) and move.piece != NO_PIECE and not session.machine.question)
    }


def traits_of(session: Session, player: str, piece: int) -> list[Fact | str]:
    """The piece's labelled variables. A value of 1 goes without saying."""
    return [
        it.title if it.says_enough else it.in_full
        for it in shown_variables(session)
        if (it.player, it.piece) == (player, piece)
    ]


def _button_texts(session: Session, move: Move, facts: list[Fact]) -> tuple[Fact | str, Fact]:
    """A title that names the piece or the way, and the caption under it."""
    label = label_of(move, session.ruleset)
    if move.rest:
        label = Fact("part", label=label, count=move.count, whole=move.count + move.rest)
        as_titled = (Fact("walk", distance=move.count), Fact("rest", count=move.rest))
        facts = [fact for fact in facts if fact not in as_titled]
    # The title has named the piece already.
    does = Fact("list", items=[Fact("piece.enters") if it.id == "enter" else it for it in facts])
    if move.piece == NO_PIECE:
        return label, does
    piece = _piece_title(session, move, as_move=not is_choice(move))
    if not move.way:
        return piece, does
    if not facts:
        return label, piece
    if is_choice(move):
        return label, Fact("detail", what=piece, detail=does)
    return label, Fact("piece.does", which=piece, what=does)


def _piece_title(session: Session, move: Move, as_move: bool = False) -> Fact:
    """The piece's name. With `as_move`, a move such as `13/8` may stand for it."""
    if as_move and look_of(session.ruleset).counts_down:
        piece = Fact("ends", origin=move.origin, target=move.target)
    else:
        frame, which = _which_piece(session, move)
        piece = Fact(frame, which=which)
    if move.player != session.machine.in_turn():
        piece = Fact("piece.of", owner=move.player, which=piece)
    details = _details(session, move)
    return Fact("aside", what=piece, asides=details) if details else piece


def _which_piece(session: Session, move: Move) -> tuple[str, Fact]:
    """Names a piece by what players can see: its square's number, or its place in the race."""
    board = map_of(session.ruleset.board)
    if move.origin == YARD and not board.design.points:
        return "piece.ranked", Fact("piece.new")
    if move.origin in (YARD, board.home) or look_of(session.ruleset).shows_numbers:
        return "piece.placed", place_of(move.origin, board.home)
    racing = sorted(set(session.machine.position()[move.player]) - {YARD, board.home}, reverse=True)
    if len(racing) == 1:
        return "piece.placed", Fact("piece.alone")
    if sum(int(step) == int(move.origin) for step in racing) > 1:  # level, on different branches
        return "piece.placed", Fact("at.step", step=str(board.cell(move.player, move.origin)))
    ranks = {1: "middle"} if len(racing) == 3 else {}
    ahead = racing.index(move.origin)
    rank = (ranks | {0: "front", len(racing) - 1: "back"}).get(ahead, "nth")
    return "piece.ranked", Fact(f"piece.{rank}", place=ahead + 1)


def _details(session: Session, move: Move) -> list[Fact | str]:
    """What tells apart pieces on one step: their labels, or else which of them moved last."""
    traits = traits_of(session, move.player, move.piece)
    alike = {  # one piece may have several leaps
        other.piece: None
        for other in session.legal
        if other.origin == move.origin
        and other._replace(piece=move.piece, target=move.target, captures=move.captures) == move
    }
    twins = [
        it for it in alike if it == move.piece or traits_of(session, move.player, it) == traits
    ]
    if len(twins) == 1:
        return traits
    events = islice(session.latest_events(), bounds.LOG_LINES)
    moved = (it.piece for it in events if is_kind(it, "move") and it.player == move.player)
    last = next((piece for piece in moved if piece in twins), None)
    if last == move.piece:
        return [*traits, Fact("piece.moved_last")]
    before = [piece for piece in twins if piece != last].index(move.piece)
    return [*traits, Fact("piece.number", number=before + 1)] if before else traits


def _warnings(move: Move, found: Consequences) -> list[str]:
    """The rules behind what would surprise: a walk that is not its count, or an end in the yard."""
    kinds = ("walk", "jump") if move.target == YARD else ("walk",)
    notes = notes_of(found.walk) if found.walk and not move.backward else ()
    return [note.because for note in notes if note.kind in kinds and note.because]
