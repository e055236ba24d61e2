"""Reads the methods that a plugin has marked with `ludo_kit.word`."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from ludo_kit.dsl.words import NUMBER, PIECE, PLAYER, STEP, TRUTH, Word
from ludo_kit.extension.fields import WORD_MARK

_BY_PARAMETER = {"piece": PIECE, "victim": PIECE, "player": PLAYER}
_RESULTS = {"bool": (TRUTH, "bool({})"), "int": (NUMBER, "fit(int({}))")}
_WORK = 20  # a guess, since the method's own loops are not counted


def is_word(member: object) -> bool:
    return hasattr(member, WORD_MARK)


def word_methods(plugin: type) -> dict[str, Callable[..., Any]]:
    return dict(inspect.getmembers(plugin, is_word))


def word_problem(name: str, method: Callable[..., Any]) -> str:
    parameters = inspect.signature(method).parameters
    is_plain = all(given.kind is given.POSITIONAL_OR_KEYWORD for given in parameters.values())
    if list(parameters)[:2] != ["self", "table"] or not is_plain:
        return f"the word `{name}` must take `self`, `table`, and then only plain arguments"
    if _result(method) not in _RESULTS:
        return f"the word `{name}` must be annotated with `-> bool` or `-> int`"
    return ""


def word_parameters(method: Callable[..., Any]) -> list[str]:
    """Those after `self` and `table`."""
    return list(inspect.signature(method).parameters)[2:]


def words_of(
    plugin: type, field: str, steps: Mapping[str, set[str]] | None = None
) -> dict[str, Word]:
    """`field` is where the machine's `plugins` holds the instance.

    On a board with branches, `steps` has the parameters that are steps, by word.
    """
    words = {}
    for name, method in word_methods(plugin).items():
        given = word_parameters(method)
        arguments = ", ".join(["table", *(f"_{index}" for index in range(len(given)))])
        kind, wrapper = _RESULTS[_result(method)]
        code = wrapper.format(f"table.plugins.{field}.{name}({arguments})")
        kinds = dict.fromkeys(steps[name] if steps else (), STEP) | _BY_PARAMETER
        takes = tuple(kinds.get(parameter, NUMBER) for parameter in given)
        words[name.lower()] = Word(kind, code, "", takes=takes, may_fail=True, work=_WORK)
    return words


def _result(method: Callable[..., Any]) -> str:
    annotation = inspect.signature(method).return_annotation
    return str(getattr(annotation, "__name__", annotation))
