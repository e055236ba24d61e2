"""Mistakes in a hook that no change of words would fix, since the language does it another way."""

import re

from ludo_kit.core.phases import ACTING, BY_NAME
from ludo_kit.dsl.parser import NO_ELSE_IF
from ludo_kit.extension.finding import installed
from ludo_kit.ruleset.advice.effects import names_nobody
from ludo_kit.ruleset.advice.rewording import candidates, hook_at
from ludo_kit.ruleset.fault_details import BadHook

_NAME = r"[^\W\d]\w*"
_SET = r"(?P<set>\d+ ?\.\. ?\d+|[\w.]*(?:pieces|squares))"
_TO_REMEMBER = "to remember a number, add `state: [game.{x}]` to the rule, and `set game.{x} = ...`"

# The first pattern that covers the fault gives the message. A space stands for any white space.
_HINTS = (
    (
        rf"\b(?P<let>let|var|const|define) (?P<x>{_NAME}) ?=",
        "a hook has no `{let}`; to name a value, put `{x}: ...` under the file's `define`; "
        + _TO_REMEMBER,
    ),
    (rf"\bset (?P<variable>(?P<x>{_NAME})) ?[-+]?=", f"`{{x}}` is no variable; {_TO_REMEMBER}"),
    (
        r"(?<![\w.])foremost\b(?! ?\()",
        "`foremost` picks from a set, as in `foremost(p for p in rivals.pieces)`; "
        "the player's own is `player.leader`",
    ),
    (
        r"(?<![\w.])(?P<word>any|all|sum|min|max)\b(?! ?\()",
        "`{word}` goes over a set, as in `{word}(... for p in player.pieces)`",
    ),
    (
        r"(?<=send )(?P<who>player(?:\.next|\.partner)?)(?= to\b)",
        "`send` moves one piece, such as `{who}.leader`; for all, use `for p in {who}.pieces`",
    ),
    (
        r"\bask (?P<who>\w+\.[\w.]+)(?= ?(?:,|$))",
        "a question needs a name, as in `ask answer of {who}`",
    ),
    (
        r"\bask ['\"]",
        "a question is one word, as in `ask double`; the rule's `says` and `ways` have its words",
    ),
    (
        rf"\boffer (?P<x>\w+) (?P<joint>with|by|to) {_SET}",
        "an offer takes one value; write `for x in {set}`, and `offer {x} {joint} x`",
    ),
    (r"\boffer to\b", "a leap needs a name, as in `offer leap to SQUARE`"),
    (
        r"(?<![\w.])counts ?(?:[=!<>]=|[<>])",
        "`counts` is a set; write `2 in counts` to test for one, or `turn.counts` for how many",
    ),
    (
        r"\bplayer\.(?P<variable>streak)\b",
        "the player's like rolls in a row are `roll.streak`; "
        "to remember a number of your own, add `state: [player.streak]`",
    ),
    (
        r"^on (?:branch|fork|shortcut)\b",
        "a branch has no phase; test for one, as in `on land if move.uses(BRANCH) then ...`",
    ),
    (
        r"\boffer (?P<x>\w+) with player\.hand\b",
        "an offer takes one card; write `for c in player.hand`, and `offer {x} with c`",
    ),
    (
        r"(?:(?<=then )|(?<=else )|(?<=, ))(?P<x>shuffle|deal|fold|discard)\b",
        "no rule can {x}: the game does, as the deck's `deal` and `stuck` say",
    ),
    (r"\belif\b", NO_ELSE_IF),
    (r"\b\w+\.[\w.]+ wins\b", names_nobody("win")),
    (r"\b\w+\.[\w.]+ loses\b", names_nobody("lose")),
)


def _on_branches(fault: BadHook, hook: str, offset: int) -> str:
    message, word = fault.error.message, re.split(r"\W", hook[offset:].lower())[0]
    if word in fault.vocabulary.branches and message.startswith("unknown word"):
        return (
            f"`{word}` is a branch; test it as in `move.uses({word})`, or name one of its squares"
        )
    if message.startswith("`move.uses` is not known in `aim`"):
        return f"{message}. A walk is aimed before its branches are known; `forbid` it in `check`"
    return ""


def hint(fault: BadHook) -> str:
    """The message for such a mistake; empty if the fault is another, or has a likelier fix."""
    error, (begin, hook) = fault.error, hook_at(fault)
    if error.message.startswith("`offer") and BY_NAME.get(hook.split()[1], 0) & ACTING:
        return f"{error.message}. To have a player pick here, `ask` a question"
    if fault.vocabulary.branches and (advice := _on_branches(fault, hook, error.offset - begin)):
        return advice
    name = re.match(rf"({_NAME})\.{_NAME}", hook[error.offset - begin :].lower())
    is_unknown = error.message.startswith("unknown") and not error.definition
    if name and is_unknown and name[1] in installed().keys() - fault.vocabulary.plugins.keys():
        return f"the plugin `{name[1]}` is off; add `{name[1]}: on` under `plugins`"
    found, message = next(candidates(_HINTS, hook, error.offset - begin), (None, ""))
    if found is None or error.definition:
        return ""
    declared = {known.partition(".")[2] for known in fault.vocabulary.variables}
    return "" if found.groupdict().get("variable") in declared else message
