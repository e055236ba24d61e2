"""Every phase and word of the DSL. The checker, compiler and reference all draw on this.

A word's `code` is Python in which `_0`, `_1` ... stand for its owner and its arguments.
"""

from dataclasses import dataclass
from enum import Enum

from ludo_kit.core import phases
from ludo_kit.core.phases import (
    AIM,
    ARRIVE,
    ASK,
    CHANGING,
    CHOOSE,
    DECIDE,
    LEGAL,
    MEET,
    OFFER,
    PREPARING,
    SCORE,
    TURN,
    WITH_HAND,
    WITH_MOVE,
)


class Kind(Enum):
    NUMBER = "a number"
    TRUTH = "true or false"
    PIECE = "a piece"
    PLAYER = "a player"
    SET = "a set"
    WAY = "a way"
    SQUARE = "a square"
    QUESTION = "a question"
    CARD = "a card"
    # These are only ever asked for.
    STEP_OR_SQUARE = "a step or a square"  # it is handed on as the square
    STEP = "a step"  # it is handed on as the machine's own step
    TAG = "a tag"
    BRANCH = "a branch"
    VARIABLE = "a variable"
    NAME = "a name"


NUMBER, TRUTH, PIECE, PLAYER, SET, WAY, SQUARE, QUESTION, CARD = list(Kind)[:9]
STEP_OR_SQUARE, STEP, TAG, BRANCH, VARIABLE, NAME = list(Kind)[9:]

PHASES = {
    "start": "Once, before the opening, unless the game is given a position.",
    "deal": "Hands have been dealt. `player` is the first to play.",
    "turn": "A turn begins.",
    "roll": "The dice have landed or a card is played, and the counts wait.",
    "offer": "A piece and a count are about to be evaluated.",
    "aim": "A candidate is about to walk its count.",
    "arrive": "The walk has ended (at home, if it overshot), and any board jump is taken.",
    "meet": "A rival piece on the target is about to be captured.",
    "check": "The target and the captures are known, and nothing has forbidden the move so far.",
    "legal": "The player is about to choose, and this is one of the legal walks.",
    "decide": "Counts wait, and the legal walks are known.",
    "ask": "A question is put to `player`, who must pick one of the choices that are offered.",
    "choose": "A choice is played, whoever offered it: `move.way` says which.",
    "clash": "The move is being played, and this victim is about to be captured.",
    "capture": "A victim is captured. It goes to its yard unless a rule sends it elsewhere.",
    "land": "The move is made.",
    "home": "A piece has come home: the mover after `land`, and any other once it was sent there.",
    "pass": "No part of the roll could be played.",
    "spent": "The counts have just run out. It runs again after any count that it gives.",
    "win": "A player or team has won.",
    "turn_end": "The turn is over, however it ended, and the game is not.",
}

ANYWHERE = sum(phases.BY_NAME.values()) | SCORE
_ROLLED = ANYWHERE & ~(PREPARING | TURN | SCORE)
_WALKING = WITH_MOVE & ~CHOOSE
_AIMED = WITH_MOVE & ~(OFFER | AIM)
_WALKED = _AIMED & ~CHOOSE
_MET = _WALKED & ~(ARRIVE | MEET)


@dataclass(frozen=True)
class Members:
    """How a set is walked. `_0` is what its word's code gave, and `index` runs over `indices`."""

    kind: Kind
    indices: str
    member: str = "index"
    keep: str = "True"


@dataclass(frozen=True)
class Word:
    kind: Kind
    code: str
    meaning: str
    phases: int = ANYWHERE
    takes: tuple[Kind, ...] = ()
    members: Members | None = None
    yields: bool = False  # to a name that a file declares, as each new word must
    may_fail: bool = False
    work: int = 1  # about how many terms it costs
    reads: str = ""  # the table's field, if it is one that a game's key may leave out


@dataclass(frozen=True)
class Reducer:
    """Makes one `value` of each member of a set into a `result`."""

    takes: Kind
    kind: Kind
    first: str
    step: str
    meaning: str


_EVERY_PIECE = "range(len(table.steps))"
_OFF_HOME = "table._track.lowest, table.home - 1"

# fmt: off
WORDS = {
    "true": Word(TRUTH, "True", "Always true."),
    "false": Word(TRUTH, "False", "Always false."),
    "roll.total": Word(NUMBER, "table.total", "The sum of the dice.", _ROLLED, reads="total"),
    "roll.dice": Word(NUMBER, "len(table.dice)", "How many dice are rolled."),
    "roll.doubles": Word(
        TRUTH, "table.doubles()", "There are several dice, all alike.", _ROLLED,
        reads="dice"),
    "roll.shows": Word(
        TRUTH, "table.shows(_0)", "Some die shows that face.", _ROLLED, (NUMBER,), reads="dice"),
    "roll.repeats": Word(
        NUMBER, "table.repeats",
        "How many rolls in a row have had this total in this turn, including this roll.", _ROLLED,
        reads="repeats"),
    "roll.shown": Word(
        SET, "table._dice_shown()", "What each die shows.", _ROLLED,
        members=Members(NUMBER, "range(_0)", "table.dice[index]"), reads="dice"),
    "roll.die": Word(
        NUMBER, "table.die(_0)", "What the Nth die shows, from 1; 0 if there is no such die.",
        _ROLLED, (NUMBER,), reads="dice"),
    "roll.streak": Word(
        NUMBER, "table.streak()",
        "How many of the player's rolls in a row have had this total, across turns, "
        "including this roll.", _ROLLED, reads="streak"),
    "counts": Word(
        SET, "0", "The waiting counts, without the granted ones.", yields=True,
        members=Members(NUMBER, "range(table._rolled)", "table._counts[index]")),
    "question": Word(
        QUESTION, "table.question", "What is being asked or answered: `question is rebuild`.",
        ASK | CHOOSE, yields=True),
    "card": Word(
        CARD, "table.card", "This turn's latest card: `card is jack`, `card in (ace, king)`.",
        _ROLLED, yields=True),
    "abs": Word(
        NUMBER, "fit(abs(_0))", "N without its sign.", takes=(NUMBER,), yields=True, may_fail=True),
    "random": Word(
        NUMBER, "table._random(_0)", "A number from 1 to N, which nobody can foresee.",
        CHANGING, (NUMBER,), yields=True, may_fail=True),
    "turn.number": Word(
        NUMBER, "table.turn", "The number of this turn, from 1. Every player's turns are counted.",
        reads="turn"),
    "turn.rolls": Word(NUMBER, "table.rolls", "How many rolls this turn has had.", reads="rolls"),
    "turn.counts": Word(
        NUMBER, "table.counts_waiting()",
        "How many counts are waiting. That includes one being evaluated, but not one just played."),
    "turn.moves": Word(
        NUMBER, "table._walks", "How many walks are legal.", LEGAL | DECIDE, yields=True),
    "move.count": Word(NUMBER, "move.count", "The count that the move spends.", WITH_MOVE),
    "move.rest": Word(
        NUMBER, "move.rest",
        "The part of the count that is left after `offer WAY by N`; 0 in other moves.",
        _WALKING & ~OFFER),
    "move.square": Word(SQUARE, "move.square", "The square that a choice is about.", CHOOSE),
    "move.number": Word(NUMBER, "move.number", "The number that a choice is about.", CHOOSE),
    "move.card": Word(CARD, "move.card", "The card that a choice is about.", CHOOSE),
    "move.origin": Word(NUMBER, "move.origin", "The step that the move starts from.", WITH_MOVE),
    "move.enters": Word(TRUTH, "move.origin == 0", "The move starts from the yard.", _WALKING),
    "move.backward": Word(
        TRUTH, "move.backward", "The move came from `offer backward`, or from a negative count.",
        _WALKING),
    "move.way": Word(
        WAY, "move.way", "The way or the choice: `move.way is reroll`.", WITH_MOVE & ~OFFER),
    "move.target": Word(NUMBER, "move.target", "The step that the move ends on.", _AIMED),
    "move.overshoot": Word(
        NUMBER, "move.overshoot", "How far past home the move would go.", _WALKED),
    "move.captures": Word(NUMBER, "move.captures", "How many pieces the move captures.", _MET),
    "move.path": Word(
        SET, "0", "The steps that the move walks, including the target but not the origin.",
        _WALKED,
        members=Members(NUMBER, "range(table.path_length(move))", "table.path_step(move, index)")),
    "move.uses": Word(
        TRUTH, "table.uses(move, _0)", "The walk takes that branch of the board.", _WALKED,
        (BRANCH,)),
    "player": Word(
        PLAYER, "table.player",
        "The player in turn. In a move it is the piece's owner, and in a question "
        "whoever is asked."),
    "players": Word(
        SET, "0", "The players who still take turns.", yields=True,
        members=Members(PLAYER, "range(len(table.teams))", keep="table.takes_turns(index)")),
    "pieces": Word(
        SET, "0", "The pieces of all the players in the game.", yields=True,
        members=Members(PIECE, _EVERY_PIECE, keep="table.teams[table.owners[index]] >= 0")),
    "squares": Word(
        SET, "0", "Every square but the homes.", yields=True,
        members=Members(SQUARE, "range(1, len(table.crowds))", keep="not table._is_home(index)")),
    "rivals.pieces": Word(
        SET, "0", "The pieces of the other sides.", yields=True,
        members=Members(PIECE, _EVERY_PIECE, keep="table.is_rival(table.owners[index])")),
    "team.in_yard": Word(NUMBER, "table.count_team(0, 0)", "The team's pieces in their yards."),
    "team.on_board": Word(
        NUMBER, f"table.count_team({_OFF_HOME}) - table.count_team(0, 0)",
        "The team's pieces that are neither in a yard nor at home."),
    "team.at_home": Word(
        NUMBER, "table.count_team(table.home, table.home)", "The team's pieces at home."),
    "team.place": Word(
        NUMBER, "table.places[table.player]",
        "The team's place, which is 1 for the winners; 0 until it has one."),
    "team.pieces": Word(
        SET, "table.teams[table.player]", "The pieces of the player and its partners.",
        members=Members(PIECE, _EVERY_PIECE, keep="table.teams[table.owners[index]] == _0")),
    "piece": Word(
        PIECE, "move.piece", "The piece that moves, or that a choice is about.", WITH_MOVE),
    "victim": Word(PIECE, "victim", "The rival piece that the move meets.", phases.WITH_VICTIM),
    "last": Word(
        PIECE, "table.last", "The piece that moved last in this turn, if any.", reads="last"),
    "yard": Word(NUMBER, "0", "Step 0."),
    "home": Word(NUMBER, "table.home", "The last step."),
    "own_at": Word(
        NUMBER, "table.pieces_on(_0, table.player)",
        "How many of the player's pieces are on that step's square, not counting the mover.",
        takes=(STEP_OR_SQUARE,)),
    "rivals_at": Word(
        NUMBER, "table.rivals_on(_0)", "How many rival pieces are on that step's square.",
        takes=(STEP_OR_SQUARE,), work=10),
    "pieces_at": Word(
        SET, "_0", "Everyone's pieces on that step's square.", takes=(STEP_OR_SQUARE,),
        members=Members(PIECE, _EVERY_PIECE, keep="table.squares[index] == _0")),
    "square": Word(
        SQUARE, "_0", "The square of that step.", takes=(STEP_OR_SQUARE,),
        yields=True),
    "next": Word(
        NUMBER, "table.next_tagged(_0, _1)",
        "The first later step that has the tag; or the step itself, if there is none.",
        takes=(TAG, NUMBER), work=100),
}

ATTRIBUTES = {
    PLAYER: {
        "in_yard": Word(
            NUMBER, "table._count_in_play(_0, 0, 0)",
            "How many of the player's pieces are in the yard."),
        "on_board": Word(
            NUMBER, f"table._count_in_play(_0, {_OFF_HOME}) - table._count_in_play(_0, 0, 0)",
            "How many of the player's pieces are neither in the yard nor at home."),
        "at_home": Word(
            NUMBER, "table.count_pieces(_0, table.home, table.home)",
            "How many of the player's pieces are at home."),
        "seat": Word(NUMBER, "_0", "The player's seat round the board, from 0.", yields=True),
        "leader": Word(
            PIECE, "table.leader(_0)",
            "The player's piece on the board that is furthest along, if any.", yields=True,
            work=10),
        "straggler": Word(
            PIECE, "table.straggler(_0)",
            "The player's piece on the board that is least far along, if any.", yields=True,
            work=10),
        "next": Word(
            PLAYER, "table.next_player(_0)",
            "The next player who takes turns; or the same player, if there is none.",
            yields=True),
        "partner": Word(
            PLAYER, "table.partner(_0)",
            "The next player of the same team; without a team, the same player.", yields=True),
        "cards": Word(NUMBER, "table.cards(_0)", "How many cards the player holds.", yields=True),
        "hand": Word(
            SET, "_0", "The player's cards. Only `player.hand` can be read.", WITH_HAND,
            yields=True,
            members=Members(CARD, "range(table.cards(_0))", "table._card_in_hand(index)")),
        "pieces": Word(
            SET, "_0", "All the player's pieces.",
            members=Members(PIECE, "range(_0 * table.pieces, (_0 + 1) * table.pieces)")),
    },
    PIECE: {
        "step": Word(NUMBER, "table.steps[_0]", "The piece's step on its own route."),
        "square": Word(
            SQUARE, "max(table.squares[_0], 0)",
            "The piece's square. A piece in its yard or at home has none.", yields=True),
        "player": Word(PLAYER, "table.owners[_0]", "The piece's owner."),
        "arrival": Word(
            NUMBER, "table.arrivals[_0]",
            "A number that is higher for a piece that came to its step later.", reads="arrivals"),
    },
    SQUARE: {},
}

SPAN = Members(NUMBER, "range(_0[0], _0[1])")

REDUCERS = {
    "any": Reducer(
        TRUTH, TRUTH, "False", "if value: return True", "The condition holds for some member."),
    "all": Reducer(
        TRUTH, TRUTH, "True", "if not value: return False", "The condition holds for each member."),
    "count": Reducer(
        TRUTH, NUMBER, "0", "result += value", "For how many members the condition holds."),
    "sum": Reducer(
        NUMBER, NUMBER, "0", "result = fit(result + value)", "The sum of N over the members."),
    "min": Reducer(
        NUMBER, NUMBER, "0", "result = min(result, value) if seen else value",
        "The lowest N; 0 if there is no member."),
    "max": Reducer(
        NUMBER, NUMBER, "0", "result = max(result, value) if seen else value",
        "The highest N; 0 if there is no member."),
    "foremost": Reducer(
        PIECE, PIECE, "-1", "result = table._foremost(result, value)",
        "The piece that is furthest along, if any. Of equals, it is the first."),
}

TIE_BREAKERS = ("foremost", ".leader", ".straggler")  # of equals, they take the lowest number
# fmt: on

# No rule may emit these. Kinds that come later are not added: a file's own kinds must stay its own.
RESERVED_EVENTS = frozenset(
    "opening turn roll move capture spare send home pass roll_again end_turn win trace".split()
)

SCOPES = ("game", "turn", "player", "piece", "square")  # in the order of the core's scope numbers


def built_in(scope: str, name: str) -> Word | None:
    """The word that a variable of that name would hide."""
    owned = {"player": ATTRIBUTES[PLAYER], "piece": ATTRIBUTES[PIECE]}.get(scope, {})
    return owned.get(name) or WORDS.get(f"{scope}.{name}")
