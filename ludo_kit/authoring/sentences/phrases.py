"""The moments, conditions and outcomes of which a sentence is made.

Every phase, word and effect of the hook language gives a phrase, if its arguments can be picked
from a list. One that has no wording here is worded by its `meaning`. The phases in which a phrase
works are never listed: they follow from the words and effects in its code.

In `says` and in code, `{piece}` is a blank, and `{rule}` is the rule's name. In the name of a
way, `#` is the outcome's number, so that two outcomes offer two ways.

On a board with branches several squares share a step, so a phrase that counts steps to find a
square, or keeps one in a variable, has another form there. A game with cards words the
rolls as cards.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from ludo_kit.dsl import words
from ludo_kit.dsl.effects import EFFECTS
from ludo_kit.dsl.words import ANYWHERE, NUMBER, PLAYER, TRUTH

BLANK = re.compile(r"\{(?!rule\})(\w+)\}")


@dataclass(frozen=True)
class Phrase:
    says: str
    code: str = ""
    phases: Mapping[str, str] = field(default_factory=dict)  # a moment's, each with its condition
    loop: str = ""  # an outcome's `for`
    only_if: str = ""  # what an outcome needs, or it is left out
    hooks: tuple[str, ...] = ()  # further lines that make it work
    state: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    ways: Mapping[str, str] = field(default_factory=dict)
    needs: str = ""  # a blank that the game must have, besides the phrase's own

    @property
    def blanks(self) -> list[str]:
        return BLANK.findall(self.says)


def _moment(says: str, phases: str, condition: str = "", **others: str) -> Phrase:
    """Each outcome takes the first of the phases in which it works."""
    return Phrase(says, phases=dict.fromkeys(phases.split(), condition) | others)


_MOVING = "land offer aim arrive meet check capture"
_WAITING_PIECE = "foremost(p for p in {0}.pieces if p.step == yard)"
_PASSED = "for s in move.path if s != move.target"

# fmt: off
_MOMENTS = (
    _moment("a piece lands on {squares}", _MOVING, "move.target {squares}"),
    _moment("a player rolls", "roll offer aim check"),
    _moment("a player plays {card}", "roll offer aim check", "card is {card}"),
    _moment("a piece moves", _MOVING),
    _moment("a piece captures", "land check", "move.captures > 0", capture="", meet=""),
    _moment("a piece takes {branch}", _MOVING, "move.uses({branch})"),
    _moment("a piece comes out of the yard", _MOVING, "move.enters"),
    _moment("a piece reaches home", "home", check="move.target == home"),
    _moment(
        "a piece lands on one of its own colour", _MOVING,
        "move.target != home and own_at(move.target) > 0"),
    _moment(
        "a roll is too high for home", "offer aim", "move.origin + move.count > home",
        arrive="move.overshoot > 0", check="move.overshoot > 0"),
    _moment("no piece can use the roll", "pass"),
    _moment("the whole roll has been played", "spent"),
    _moment("a turn begins", "turn"),
    _moment("a turn ends", "turn_end"),
    _moment("the game begins", "start"),
    Phrase("the cards have been dealt", phases={"deal": ""}, needs="held"),
    _moment("a player wins", "win"),
)
_INNER_PHASES = {"legal", "decide", "ask", "choose", "clash"}  # players do not see them as moments

# By word. An empty wording leaves out one that would mean nothing to a player.
_WORDS = {
    "roll.total": "the roll {compare} {face}",
    "roll.shows": "a die shows {face}",
    "roll.doubles": "the roll {is} doubles",
    "roll.streak": "the same roll has come {times} times in a row",
    "roll.repeats": "the same roll has come {times} times in a row in this turn",
    "turn.rolls": "the number of rolls in this turn {compare} {number}",
    "turn.number": "the number of turns in the game {compare} {number}",
    "move.count": "the number that is played {compare} {face}",
    "move.enters": "the piece {is} coming out of the yard",
    "move.backward": "the piece {is} walking backward",
    "move.captures": "the move captures {quantity} {count} pieces",
    "move.overshoot": "the roll is {quantity} {count} too high for home",
    "PLAYER.in_yard": "{player} has {quantity} {count} pieces in the yard",
    "PLAYER.on_board": "{player} has {quantity} {count} pieces on the board",
    "PLAYER.at_home": "{player} has {quantity} {count} pieces at home",
    "PLAYER.cards": "{player} holds {quantity} {held}",
    "team.at_home": "the team has {quantity} {count} pieces at home",
    "team.in_yard": "the team has {quantity} {count} pieces in the yard",
    "team.on_board": "the team has {quantity} {count} pieces on the board",
    **dict.fromkeys(
        "true false yard home abs random roll.dice roll.die turn.counts turn.moves move.rest "
        "move.number move.origin move.target PLAYER.seat PLAYER.place team.place".split(), ""),
}
_CONDITIONS = (
    Phrase("the card {is} {card}", "{is}card is {card}"),
    Phrase("the move {is} to {squares}", "{is}move.target {squares}"),
    Phrase("the move {is} from {squares}", "{is}move.origin {squares}"),
    Phrase("the move {is} along {branch}", "{is}move.uses({branch})"),
    Phrase("{piece} {is} on {squares}", "{is}{piece}.step {squares}"),
    Phrase("{piece} {is} past step {step}", "{is}{piece}.step > {step}"),
    Phrase("the roll is {parity}", "roll.total % 2 == {parity}"),
    Phrase("the piece {is} the player's leading piece", "{is}piece == player.leader"),
    Phrase("the piece {is} passing a rival", f"{{is}}any(rivals_at(s) > 0 {_PASSED})"),
    Phrase(
        "the piece {is} passing one of its own colour", f"{{is}}any(own_at(s) > 0 {_PASSED})"),
    Phrase(
        "the piece {is} passing one of its own colour beyond step {step}",
        f"{{is}}any(own_at(s) > 0 and s > {{step}} {_PASSED})"),
    Phrase(
        "the piece {is} leaving a square that it shares with its own colour",
        "{is}(not move.enters and own_at(move.origin) > 0)"),
    Phrase(
        "the player {is} behind everyone else",
        "{is}all(sum(p.step for p in q.pieces) > sum(p.step for p in player.pieces) "
        "for q in players if q != player)"),
    Phrase(
        "the player has captured {quantity} {count} pieces so far",
        "player.{rule}_captures {quantity} {count}", state={"player.{rule}_captures": {}},
        hooks=("on capture then set player.{rule}_captures += 1",)),
    Phrase(
        "the player has had {quantity} {count} turns before",
        "player.{rule}_turns {quantity} {count}", state={"player.{rule}_turns": {}},
        hooks=("on turn_end then set player.{rule}_turns += 1",)),
    Phrase("luck strikes, one time in {times}", "random({times}) == 1"),
)

# By effect, as for the words.
_EFFECTS = {
    "roll again": "the player rolls again",
    "send PIECE to STEP": "{piece} goes to {place}",
    "grant N": "the player gets {more_steps} to play",
    "add N": "the player gets an extra move of {steps}",
    "end turn": "the turn ends",
    "forbid": "that move is not allowed",
    "swap": "the two pieces swap places instead",
    "spare": "nobody is captured",
    "walk N": "the piece walks {steps} instead",
    "jump to STEP": "the move ends on {target} instead",
    "offer backward": "the piece may walk backward instead",
    "lap": "the piece goes round again",
    "bounce": "the piece bounces back from home",
    "capture PIECE": "{rival} is captured",
    "bank": "the player rolls again before moving",
    "drop roll": "that roll does not count",
    "drop counts": "the rest of the roll is lost",
    "require most": "as many dice as possible must be played",
    "require highest": "the higher die must be played if only one can be",
    "require all": "every die must be played, or none",
    "win": "the player wins",
    "lose": "the player loses",
    "end game": "the game ends",
    "play on": "the others play on for their places",
    "prefer N": "",
    "spend N": "",
}
_BLANK_FOR_ARGUMENT = {"N": "number", "STEP": "step", "PIECE": "piece", "PLAYER": "player"}
# Their loops are over `it` and `who`, which no loop in a condition or a blank may be.
_OUTCOMES = (
    Phrase("that move must be played before any other", "prefer 1"),
    Phrase(
        "{piece} goes forward {steps}", "send it to it.step + {steps}", loop="it in ({piece})",
        only_if="it.step > 0 and it.step + {steps} <= home"),
    Phrase(
        "{piece} goes back {steps}",
        "send it to it.step - ({steps} if it.step > {steps} else it.step - 1)",
        loop="it in ({piece})", only_if="it.step > 0"),
    Phrase(
        "{player} misses {turns}", "set {player}.{rule}_naps += {turns}",
        state={"player.{rule}_naps": {"label": "Turns to miss", "icon": "💤"}},
        hooks=("on turn if player.{rule}_naps > 0 then set player.{rule}_naps -= 1, end turn",)),
    Phrase("{player} brings a piece out", f"send {_WAITING_PIECE.format('{player}')} to 1"),
    Phrase(
        "every player brings a piece out", f"send {_WAITING_PIECE.format('who')} to 1",
        loop="who in players"),
    Phrase(
        "every other player brings a piece out", f"send {_WAITING_PIECE.format('who')} to 1",
        loop="who in players", only_if="who != player"),
    Phrase(
        "all the pieces that {player} has on the board go back to the yard", "send it to yard",
        loop="it in {player}.pieces", only_if="it.step != yard and it.step != home"),
    Phrase(
        "every rival that was passed is captured, unless it is on {squares}", "capture it",
        loop="it in rivals.pieces",
        only_if=f"any(it.square == s {_PASSED}) and not it.step {{squares}}"),
    Phrase(
        "that piece is stuck until another lands there", "set piece.{rule}_stuck = move.target",
        state={"piece.{rule}_stuck": {"label": "Stuck on"}},
        hooks=(
            "on check if not move.enters and piece.{rule}_stuck == move.origin then forbid",
            "on land for p in pieces if p.{rule}_stuck != p.step "
            "or (p != piece and p.square == piece.square) then set p.{rule}_stuck = 0")),
    Phrase(
        "the piece may walk {steps} instead", "offer {rule}_walk_#", only_if="not move.enters",
        ways={"{rule}_walk_#": "Walk {steps}"},
        hooks=("on aim if move.way is {rule}_walk_# then walk {steps}",)),
    Phrase(
        "the piece may capture backward by {steps}", "offer {rule}_back_#",
        only_if="not move.enters", ways={"{rule}_back_#": "Capture backward"},
        hooks=(
            "on aim if move.way is {rule}_back_# then walk 0 - {steps}",
            "on check if move.way is {rule}_back_# and move.captures == 0 then forbid")),
)

_TOO_HIGH = "a roll is too high for home"
_STUCK = "that piece is stuck until another lands there"
_ITS_STEP = "for n in 1..home if square(n) == it.square"
# By `says`, the phrases that a board with branches has in place of those above.
_ON_BRANCHES = {
    _TOO_HIGH: _moment(_TOO_HIGH, "arrive check", "move.overshoot > 0"),
    "{piece} goes forward {steps}": Phrase(
        "{piece} goes forward {steps} if it is on its route",
        f"send it to max(n {_ITS_STEP}) + {{steps}}", loop="it in ({piece})",
        only_if=f"any(n + {{steps}} <= home {_ITS_STEP})"),
    "{piece} goes back {steps}": Phrase(
        "{piece} goes back {steps} if it is on its route",
        f"send it to max((n - {{steps}} if n > {{steps}} else 1) {_ITS_STEP})",
        loop="it in ({piece})", only_if=f"any(true {_ITS_STEP})"),
    _STUCK: Phrase(
        _STUCK, "set piece.{rule}_stuck = 1, set piece.{rule}_since = piece.arrival",
        state={"piece.{rule}_stuck": {"label": "Stuck"}, "piece.{rule}_since": {}},
        hooks=(
            "on check if piece.{rule}_stuck == 1 and piece.{rule}_since == piece.arrival "
            "then forbid",
            "on land for p in pieces if p.{rule}_since != p.arrival "
            "or (p != piece and p.square == piece.square) then set p.{rule}_stuck = 0")),
}
# By `says`, the wording in a game with cards. An empty one leaves the phrase out.
_WITH_CARDS = {
    "a player rolls": "a player plays a card",
    _TOO_HIGH: "a card is too high for home",
    "no piece can use the roll": "a player cannot move",
    "the whole roll has been played": "the whole card has been played",
    "the roll {compare} {face}": "the card's count {compare} {face}",
    "the roll is {parity}": "the card's count is {parity}",
    _WORDS["roll.streak"]: "the same count has come {times} times in a row",
    _WORDS["roll.repeats"]: "the same count has come {times} times in a row in this turn",
    _WORDS["turn.rolls"]: "the number of cards in this turn {compare} {number}",
    _WORDS["move.overshoot"]: "the card is {quantity} {count} too high for home",
    _EFFECTS["roll again"]: "the player plays another card",
    _EFFECTS["bank"]: "the player plays another card before moving",
    _EFFECTS["drop roll"]: "that card does not count",
    _EFFECTS["drop counts"]: "the rest of the card is lost",
    _EFFECTS["require all"]: "the whole card must be played, or none of it",
    **dict.fromkeys([_WORDS["roll.shows"], _WORDS["roll.doubles"]], ""),
    **dict.fromkeys([_EFFECTS["require most"], _EFFECTS["require highest"]], ""),
}
# fmt: on


def phrases(blanks: Mapping[str, object]) -> dict[str, dict[str, Phrase]]:
    """The phrases of a game with these blanks: by part of the sentence, and then by `says`."""
    return _phrases(frozenset(blanks))


@cache
def _phrases(blanks: frozenset[str]) -> dict[str, dict[str, Phrase]]:
    told = _INNER_PHASES.union(*(moment.phases for moment in _MOMENTS))
    untold = (_moment(plainly(it), name) for name, it in words.PHASES.items() if name not in told)
    parts = {
        "moment": (*_MOMENTS, *untold),
        "conditions": (*_word_conditions(), *_CONDITIONS),
        "outcomes": (*_effect_outcomes(), *_OUTCOMES),
    }
    return {part: {it.says: it for it in _fitted(found, blanks)} for part, found in parts.items()}


def _fitted(found: Iterable[Phrase], blanks: frozenset[str]) -> Iterator[Phrase]:
    for usual in found:
        phrase = _ON_BRANCHES.get(usual.says, usual) if "branch" in blanks else usual
        says = _WITH_CARDS.get(phrase.says, phrase.says) if "card" in blanks else phrase.says
        if says and blanks.issuperset(filter(None, [*phrase.blanks, phrase.needs])):
            yield replace(phrase, says=says)


def says_on_branches(says: str) -> str:
    """The wording of the phrase that takes this one's place on a board with branches."""
    return _ON_BRANCHES[says].says if says in _ON_BRANCHES else says


def plainly(meaning: str) -> str:
    """The first sentence of a word's meaning, to stand within another."""
    first = re.split(r"[.;:](?: |$)", meaning.replace("`", ""))[0]
    return first[:1].lower() + first[1:]


def _in_wording_order(table: Mapping[str, object], wording: Mapping[str, str]) -> list[str]:
    return [name for name in dict.fromkeys([*wording, *table]) if wording.get(name) != ""]


def _word_conditions() -> Iterator[Phrase]:
    table = words.WORDS | {f"PLAYER.{name}": it for name, it in words.ATTRIBUTES[PLAYER].items()}
    for name in _in_wording_order(table, _WORDS):
        word, code = table[name], name.replace("PLAYER", "{player}")
        if word.kind not in (NUMBER, TRUTH) or word.takes not in ((), (NUMBER,)):
            continue
        about = plainly(word.meaning).replace("N", "{face}", len(word.takes))
        about = f"for {{player}}, {about}" if "{player}" in code else about
        unworded = f"{about} {{compare}} {{number}}" if word.kind is NUMBER else about
        says = _WORDS.get(name, unworded)
        blanks = [f"{{{blank}}}" for blank in BLANK.findall(says) if blank != "player"]
        if word.takes:
            code += f"({blanks.pop(0) if blanks else 1})"
        if word.kind is TRUTH:
            yield Phrase(says, "".join([*blanks, code]))
        else:
            yield Phrase(says, " ".join([code, *(blanks if blanks[1:] else ["==", *blanks])]))


def _effect_outcomes() -> Iterator[Phrase]:
    for spelling in _in_wording_order(EFFECTS, _EFFECTS):
        arguments = [word for word in spelling.split() if word.isupper()]
        if not set(arguments) <= _BLANK_FOR_ARGUMENT.keys():
            continue
        unworded = ", with ".join(
            [plainly(EFFECTS[spelling].meaning)]
            + [f"{{{_BLANK_FOR_ARGUMENT[argument]}}}" for argument in arguments]
        )
        says = _EFFECTS.get(spelling, unworded)
        blanks = (f"{{{blank}}}" for blank in BLANK.findall(says))
        yield Phrase(
            says, " ".join(next(blanks) if it.isupper() else it for it in spelling.split())
        )


@lru_cache(maxsize=8192)
def phases_of_words(code: str) -> int:
    """The phases in which all the words in some code can be read."""
    allowed = ANYWHERE
    for first, second in re.findall(r"(?<![\w.])([a-z_]+)(\.[a-z_]+)?", code):
        if word := words.WORDS.get(first + second) or words.WORDS.get(first):
            allowed &= word.phases
    return allowed


@lru_cache(maxsize=1024)
def phases_of_effect(code: str) -> int:
    """The phases of the first effect whose spelling matches the code."""
    spellings = (
        spelling
        for spelling in EFFECTS
        if re.fullmatch(re.sub(r"[A-Z]+", ".+", re.escape(spelling)), code)
    )
    return EFFECTS[next(spellings)].phases
