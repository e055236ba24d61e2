"""Errors for a player, who has no file in view and knows no rule by its name."""

from pathlib import PureWindowsPath  # which takes either kind of slash

from ludo_kit.errors import Fault, RuleFailed, one_line
from ludo_kit.wording.facts import Fact
from ludo_kit.wording.rendering import wording_of


def error_in_words(error: Exception) -> str:
    """An error's message for a player. A rule's failure ends with its place, for its author."""
    if not isinstance(error, RuleFailed):
        return str(error)
    kind, why, file, line = error.failure
    fact = Fact(f"error.{kind}", name=error.rule.replace("_", " "), why=_plain(why))
    place = Fact("error.place", line=line, file=PureWindowsPath(file).name)
    return wording_of(None).text(Fact("aside", what=fact, asides=[place]) if line else fact)


def fault_in_words(fault: Fault) -> str:
    """A fault as one sentence, without its place or excerpt, and with code names as words."""
    parts = fault.message.split("`")
    parts[1::2] = (name.replace("_", " ") for name in parts[1::2])
    return as_sentence("".join(parts))


def as_sentence(message: str) -> str:
    return f"{wording_of(None).capitalised(_plain(message)).removesuffix('.')}."


def _plain(message: str) -> str:
    """The first line, without the marks that set a word as code."""
    return one_line(message.partition("\n")[0]).replace("`", "")
