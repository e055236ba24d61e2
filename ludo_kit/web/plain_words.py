"""Faults as sentences for a player, who has no file in view and knows no rule's name."""

import re
from pathlib import PureWindowsPath  # which takes either kind of slash

from ludo_kit.errors import Fault, RulesetError, one_line

_RULE_FILE = re.compile(r"(?m)^(extends|rules|include|board):")
_FAILURE = re.compile(
    r"(?:(?P<file>[^`\n]*?)(?::(?P<line>\d+))?(?::\d+)?: )?"
    r"the (?P<kind>rule|plugin) `(?P<name>[^`]+)` failed: (?P<why>.*)"
)


def fault_in_words(fault: Fault) -> str:
    """Without its place and its excerpt, and with each name as words."""
    message = fault.message.partition("\n")[0].removeprefix("the plugin ")
    return as_sentence(re.sub(r"`(\w+)`", lambda name: name[1].replace("_", " "), message))


def as_sentence(words: str) -> str:
    words = one_line(words).replace("`", "")
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def failure_in_words(message: str) -> str:
    """A rule's failure at play, with its place last, for its author. Any other message stays.

    It reads the text, since no more than that comes back from a bot's process.
    """
    found = _FAILURE.match(message)
    if not found:
        return message
    name = found["name"].replace("_", " ")
    place = (
        f" (line {found['line']} of {PureWindowsPath(found['file']).name})" if found["line"] else ""
    )
    return f"the {found['kind']} “{name}” went wrong: {found['why'].replace('`', '')}{place}"


def why_not_a_game(error: RulesetError, text: str, picked: str | None) -> str:
    """`picked` names a file that somebody chose, which may be anything; else it is the table's."""
    fault = error.faults[0]
    title = "This game's file" if picked is None else f"“{one_line(picked)}”"
    is_foreign = not text.lstrip().startswith("{") or fault.message == "this is not a saved game"
    if is_foreign and picked is not None:
        if _RULE_FILE.search(text):
            return f"{title} is a rule file, not a saved game. Open it in the editor."
        return f"{title} is not a saved game. Pick a file that the Save button made."
    if is_foreign or fault.line:
        return f"{title} is cut short or damaged, so the game cannot be opened."
    if "checksum" in fault.message:
        return f"{title} was changed or damaged after it was saved, so the game cannot be opened."
    return f"{title} cannot be opened. {as_sentence(fault.message.splitlines()[0])}"
