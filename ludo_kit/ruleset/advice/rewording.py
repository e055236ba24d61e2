"""What people write in a hook before they know the language, and how the language says it.

A rewording is only ever advice on a fault, and is given only if it fixes that fault.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ludo_kit.dsl import checker, parser
from ludo_kit.dsl.terms import Vocabulary
from ludo_kit.errors import quoted
from ludo_kit.ruleset.fault_details import BadHook
from ludo_kit.ruleset.sections.deck import NUMBER_WORDS

_LONGEST_GUESS = 400  # characters; a longer hook was not written by guessing
_NUMERAL = rf"(?:\d+|{'|'.join(NUMBER_WORDS)})\b"
_N = rf"(?:an? )?(?P<n>{_NUMERAL})"
_SEVERAL = rf"(?:an? )?{_NUMERAL}(?:(?: ?, ?| or | and | )(?:[=!]= ?)?(?:an? )?{_NUMERAL}){{1,20}}"
_LIST = rf"(?P<list>{_SEVERAL}|[(\[] ?{_SEVERAL} ?[)\]])"
_VALUE = r"(?<![\w.])(?P<value>[^\W\d][\w.]*(?:\([\w. ]*\))?)"
_IS = r"(?: ?={1,3} ?| is | equals | is equal to )"
_IS_NOT = r"(?: ?(?:!==?|<>|=/=) ?| is not | isn'?t | not | does not equal )"
_EFFECT = r"(?:(?<=then )|(?<=else )|(?<=, ))"
_END = r"(?= ?(?:,|$))"
_OPERAND = r"[\w.]+(?:\([^()]*\))?(?:\.\w+)*"
_SET = rf"\bset (?P<v>{_OPERAND}) ?"
_NEXT = rf"(?:the )?(?:next |(?P<bracket>next\())?(?P<tag>\w+)(?(bracket)\)){_END}"
_TAKEN = r"(?<![\w.])(?:(?:move|piece)(?:\.\w+)?|branch)"
_TAKES = r"(?<![\w.])(?:(?:move|piece)[. ])?(?:use[sd]?|takes?|took|via|along)\b ?"
_BRANCH = r"(?:on )?(?:the )?(?P<open>\(['\"]?)?(?P<branch>\w+)(?(open)['\"]?\))"
_WHO = r"(?:the )?(?P<who>piece|victim|last)"

_CARD = r"(?:an? |the )?(?P<card>[^\W\d]\w*)\b"
_NEXT_CARD = r"(?: ?, ?| or | and )(?!(?:not|card)\b)\w+\b(?![.(])"
_CARDS = rf"(?P<open>[(\[] ?)?(?P<cards>\w+(?:{_NEXT_CARD}){{1,20}})(?(open) ?[)\]])"
_PLAYED = r"(?<![\w.])(?:the )?(?:(?:move\.|roll\.)?card(?:\.name)?|roll(?:\.total)?)"

# In a game with cards, these come before the others.
_WITH_CARDS = (
    (rf"{_PLAYED}(?: is not in | not in |{_IS_NOT}){_CARDS}", "card not in ({cards})"),
    (rf"{_PLAYED}(?: is in | in |{_IS}){_CARDS}", "card in ({cards})"),
    (rf"{_PLAYED}{_IS_NOT}{_CARD}", "card is not {card}"),
    (rf"{_PLAYED}{_IS}{_CARD}", "card is {card}"),
    (rf"\bcard{_IS}(?P<n>\d+)", "roll.total == {n}"),
    (r"\bcard\.(?:count|value|steps|total)\b", "roll.total"),
    (rf"\b(?:player\.hand|hand|player) (?:has|holds|contains) {_CARD}", "{card} in player.hand"),
    (rf"^on (?:(?:card|draw|play) )?{_CARD}(?= then\b)", "on roll if card is {card}"),
    (rf"^on (?:(?:card|draw|play) )?{_CARD} if\b", "on roll if card is {card} and"),
    (r"^on (?:card|draw|play)\b", "on roll"),
    (rf"{_EFFECT}(?:draw(?: again)?|(?:draw|play) (?:a|another)(?: card)?){_END}", "roll again"),
    (rf"{_EFFECT}(?:give|pass) (?P<c>[\w.]+) (?:to )?(?P<who>[\w.]+)", "give {c} to {who}"),
)

# The first that covers a fault, and fixes it, is given. A space stands for any white space.
_REWORDINGS = (
    (rf"{_VALUE}(?: is not in | not in |{_IS_NOT}){_LIST}", "{value} not in ({list})"),
    (rf"{_VALUE}(?: is in | in |{_IS}){_LIST}", "{value} in ({list})"),
    (rf"{_VALUE} is (?:greater|more|higher|bigger) than {_N}", "{value} > {n}"),
    (rf"{_VALUE} is (?:less|fewer|lower|smaller) than {_N}", "{value} < {n}"),
    (rf"{_VALUE}(?: is at least | ?=> ?){_N}", "{value} >= {n}"),
    (rf"{_VALUE}(?: is at most | ?=< ?){_N}", "{value} <= {n}"),
    (rf"{_VALUE}{_IS_NOT}{_N}", "{value} != {n}"),
    (rf"{_VALUE}{_IS}{_N}", "{value} == {n}"),
    (rf"{_VALUE}{_IS}even\b", "{value} % 2 == 0"),
    (rf"{_VALUE}{_IS}odd\b", "{value} % 2 == 1"),
    (rf"{_VALUE}{_IS}yes\b", "{value}"),
    (rf"{_VALUE}{_IS}no\b", "not {value}"),
    (rf"{_N} ?(?P<a><=?) ?{_VALUE} ?(?P<b><=?) ?(?P<m>\d+)", "{n} {a} {value} and {value} {b} {m}"),
    (r"\b(?:roll|dice) (?:is|are) (?:an? )?doubles?\b", "roll.doubles"),
    (rf"\b(?:the )?(?:roll|dice|die|throw){_IS}{_N}", "roll.total == {n}"),
    (r"\b(?:roll\.)?(?:die|dice) ?[_(\[]?(?P<n>[1-8])\b[)\]]?", "roll.die({n})"),
    (r"\b(?:dice|die|throw)\b", "roll.total"),
    (rf"(?<=if ){_N}(?= then\b)", "roll.total == {n}"),
    (rf"^on (?:roll(?:ing)? )?{_N}", "on roll if roll.total == {n}"),
    (rf"{_TAKEN}(?:{_IS_NOT}| not in ){_BRANCH}", "not move.uses({branch})"),
    (rf"(?:{_TAKEN}(?:{_IS}| in )|{_TAKES}){_BRANCH}", "move.uses({branch})"),
    (r"\b(?P<branch>\w+) not in move\.\w+", "not move.uses({branch})"),
    (r"\b(?P<branch>\w+) in move\.\w+", "move.uses({branch})"),
    (r"(?<![\w.(])(?:move\.)?(?P<branch>\w+)(?= (?:then|and|or)\b)", "move.uses({branch})"),
    (r"\b(?:piece|square) is (?:on )?(?:an? |the )?(?P<tag>\w+)", "move.target is {tag}"),
    (rf"{_VALUE}(?: is (?:on )?(?:an? |the )?| ?== ?| in )(?P<tag>\w+)", "{value} is {tag}"),
    (rf"{_WHO}{_IS}(?P<player>\w+)", "{who}.player == {player}"),
    (r"\b(?P<p>[\w.]+)(?: is |\.)(?P<defined>\w+)\b", "{defined}({p})"),
    (r"\b(?P<table>\w+)\[(?P<key>[^\[\]]+)\]", "{table}({key})"),
    (rf"{_VALUE} (?:contains|has|includes) {_N}", "{n} in {value}"),
    (r"\b(?:(?<=to )|(?<=send )|(?<=of )|(?<=if ))(?P<whose>next|partner)\b", "player.{whose}"),
    (r"\brivals?\.(?:leader|foremost)\b", "foremost(p for p in rivals.pieces)"),
    (r"\b(?P<whose>[\w.]+)\.(?:foremost|first|front)\b", "{whose}.leader"),
    (r"\b(?P<whose>[\w.]+)\.(?:hindmost|last|rearmost)\b", "{whose}.straggler"),
    (r"(?<=of )(?P<piece>\w+)", "{piece}.player"),
    (r"\b(?P<piece>\w+)\.square(?= ?[-+<>])", "{piece}.step"),
    (r"(?<![\w.])square (?P<cell>[a-z]+\d+)", "{cell}"),
    (r"(?<![\w.])square\.(?P<name>\w+)", "piece.square.{name}"),
    (r"\b(?P<step>move\.(?:target|origin))\.(?P<name>\w+)", "square({step}).{name}"),
    (r"\bmove\.square\b", "square(move.target)"),
    (r"\|(?P<number>[^|]+)\|", "abs({number})"),
    (r"\b(?P<f>min|max)\((?P<all>[^(),]+,[^()]+)\)", "{f}(n for n in ({all}))"),
    (r"\( ?if (?P<c>[^()]+) then (?P<a>[^()]+) else (?P<b>[^()]+)\)", "({a} if {c} else {b})"),
    (r"\((?P<c>[^()?]+) \? (?P<a>[^():]+) : (?P<b>[^()]+)\)", "({a} if {c} else {b})"),
    (r"^on (?:setup|begin|init)\b", "on start"),
    (r"^on question\b", "on ask"),
    (r"^on (?:answer|choice)\b", "on choose"),
    (r"^on ask (?P<question>\w+) if\b", "on ask if question is {question} and"),
    (r"^on ask (?P<question>\w+)(?= then\b)", "on ask if question is {question}"),
    (r"^on (?:move|moving|landing)\b", "on land"),
    (r"^on (?:finish|goal)\b", "on home"),
    (r"^on (?:kill|hit|cut|knock)\b", "on capture"),
    (r"^on (?:throw|dice|die)\b", "on roll"),
    (r"^on (?:enter|entry|entering) if\b", "on check if move.enters and"),
    (r"^on (?:enter|entry|entering)\b", "on land if move.enters"),
    (r"^on (?P<phase>\w+),? (?:when|whenever|and)\b", "on {phase} if"),
    (r"^(?:if|when) (?=(?:roll|dice|die)\b)", "on roll if "),
    (r"\bthen if\b", "and"),
    (r"\b(?P<effect>\w+(?: \w+)?)(?:, ?else|,? otherwise)\b", "{effect} else"),
    (rf"{_SET}(?P<by>[*/%])= ?(?P<x>{_OPERAND}){_END}", "set {v} = {v} {by} {x}"),
    (rf"{_SET}(?P<by>[*/%])= ?(?P<x>[^,]+)", "set {v} = {v} {by} ({x})"),
    (rf"{_SET}(?P<by>[-+])(?P=by)", "set {v} {by}= 1"),
    (rf"{_EFFECT}let (?P<v>{_OPERAND}) ?=", "set {v} ="),
    (rf"{_EFFECT}(?:drop|spend|remove|use)(?: the| a)?(?: counts?| die)? {_N}", "spend {n}"),
    (rf"{_EFFECT}drop the (?P<what>roll|counts)\b", "drop {what}"),
    (rf"{_EFFECT}jump to {_NEXT}", "jump to next({tag}, move.target)"),
    (rf"{_EFFECT}send (?P<p>[\w.]+) to {_NEXT}", "send {p} to next({tag}, {p}.step)"),
    (rf"{_EFFECT}swap ?\([^()]*\)", "swap"),
    (rf"{_EFFECT}ask (?P<question>\w+) (?:to|from) (?P<who>[\w.]+)", "ask {question} of {who}"),
    (rf"{_EFFECT}ask (?P<who>[\w.]+) (?:to |for )?(?P<question>\w+)", "ask {question} of {who}"),
    (rf"{_EFFECT}offer (?P<way>\w+) with\b", "offer {way} to"),
    (rf"{_EFFECT}(?:(?:the )?player loses|loses|lose (?:the )?game){_END}", "lose"),
    (rf"{_EFFECT}(?:re-?roll|(?:play|go|throw) again){_END}", "roll again"),
    (rf"{_EFFECT}(?:\w+ )?(?:an? )?(?:extra|another|bonus) (?:roll|turn|go|throw)", "roll again"),
    (rf"{_EFFECT}(?:end|skip|lose|miss|forfeit) (?:a |the |your )?turn{_END}", "end turn"),
    (rf"{_EFFECT}end the game{_END}", "end game"),
    (rf"{_EFFECT}(?:(?:the )?player wins|wins|win (?:the )?game){_END}", "win"),
    (rf"{_EFFECT}(?:deny|disallow|block|refuse|prevent)(?: move)?{_END}", "forbid"),
    (rf"{_EFFECT}(?:move|go|walk) back(?:wards?)? {_N}", "send piece to piece.step - {n}"),
    (rf"{_EFFECT}(?:move|go|advance)(?: forwards?| on| ahead)? {_N}", "grant {n}"),
    (rf"{_EFFECT}jump {_N}", "jump to move.target + {n}"),
    (
        rf"{_EFFECT}(?:send|move|put) {_WHO} (?:back )?(?:to |on )(?:the )?start\b",
        "send {who} to 1",
    ),
    (
        rf"{_EFFECT}(?:send|move|put) {_WHO} (?:back )?(?:to (?:the )?(?:base|yard)|back){_END}",
        "send {who} to yard",
    ),
    (rf"{_EFFECT}(?:move|put) {_WHO} (?:to|on)\b", "send {who} to"),
    (rf"{_EFFECT}(?P<one>\w+(?: \w+)?) and (?P<other>[a-z]+(?: \w+)?)", "{one}, {other}"),
    (rf"{_EFFECT}(?P<effect>[\w ]+)[.!]$", "{effect}"),
    (r",? (?P<effect>roll again|forbid|win|end turn)$", " then {effect}"),
)


class Rewording(NamedTuple):
    offsets: range  # of the words that it replaces, in the rule's text
    advice: str


def reword(fault: BadHook) -> Rewording | None:
    """Other words for those at a fault, if some would fix it."""
    begin, hook = hook_at(fault)
    table = (*_WITH_CARDS, *_REWORDINGS) if fault.vocabulary.cards else _REWORDINGS
    for found, words in candidates(table, hook, fault.error.offset - begin):
        if not _names_exist(found, fault.vocabulary):
            continue
        start, stop = found.span()
        fixed = hook[:start] + words + hook[stop:]
        if _parses(hook) and not _parses(fixed):  # which would only hide the fault
            continue
        asked = dict.fromkeys(parser.names_after("ask", fixed), 1)  # it may ask a new question
        known = replace(fault.vocabulary, questions={**asked, **fault.vocabulary.questions})
        _, left = checker.check(fixed, known)
        # An effect's fault is at its first word. Others before it may have been there, unseen.
        first = min([start, *(then.end() for then in re.finditer(r"\bthen\b", hook))])
        if not any(first <= error.offset <= start + len(words) + 1 for error in left):
            advice = f"write {quoted(words)}, not {quoted(found[0])}"
            return Rewording(range(begin + start, begin + stop + 1), advice)
    return None


def _names_exist(found: re.Match[str], vocabulary: Vocabulary) -> bool:
    parts = found.groupdict()
    cards = _names_in(parts.get("cards") or parts.get("card") or "")
    is_branch = "branch" not in parts or parts["branch"] in vocabulary.branches
    return is_branch and all(card in vocabulary.cards for card in cards)


def _names_in(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text) if word not in ("or", "and")]


def _parses(hook: str) -> bool:
    with suppress(parser.HookError):
        return bool(parser.parse(hook))
    return False


def hook_at(fault: BadHook) -> tuple[int, str]:
    """The one hook that a fault is in, with its offset in the rule's text."""
    return max(it for it in parser.split(fault.text.value) if it[0] <= fault.error.offset)


def candidates(
    table: Iterable[tuple[str, str]], hook: str, offset: int
) -> Iterator[tuple[re.Match[str], str]]:
    """Each match of a table's pattern that covers the offset, with its template filled in."""
    spaced = re.sub(r"\s", " ", hook)
    for pattern, template in table if len(hook) <= _LONGEST_GUESS else ():
        for found in re.finditer(_with_any_spaces(pattern), spaced):
            if found.start() <= offset <= found.end():
                parts = {name: _tidied(name, text) for name, text in found.groupdict().items()}
                yield found, template.format_map(parts)


def _with_any_spaces(pattern: str) -> str:
    """Widens each space to a run of them, except in brackets, a look behind or with a count."""
    return re.sub(r"(\[.*?\]|\(\?<=.*?\))| (?![?*+])", lambda it: it[1] or " +", pattern)


def _tidied(name: str, text: str) -> str:
    """A matched part as the language writes it: numbers in digits, and lists with commas."""
    if name == "cards":
        return ", ".join(_names_in(text))
    if name not in ("n", "list"):
        return text
    numerals = re.findall(rf"\b{_NUMERAL}", text)
    return ", ".join(it if it.isdecimal() else str(NUMBER_WORDS.index(it)) for it in numerals)
