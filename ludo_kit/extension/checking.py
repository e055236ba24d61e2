"""Finds what is wrong with a plugin's code, whatever its options."""

import ast
import inspect
from dataclasses import fields
from functools import cache
from typing import Any

from ludo_kit.core import phases
from ludo_kit.dsl.parser import KEYWORDS
from ludo_kit.errors import Fault, closest, did_you_mean, listed, quoted
from ludo_kit.extension.calling import HOOKS
from ludo_kit.extension.fields import state_problems
from ludo_kit.extension.finding import fault_at_line, fault_in_code, is_hook
from ludo_kit.extension.hookspecs import PROJECT
from ludo_kit.extension.options import RESERVED, option_fields, options_schema
from ludo_kit.extension.plugin_words import is_word, word_problem
from ludo_kit.extension.step_sums import sums_with_steps

_IN_ORDER = "plugins run in the order of the rule file"
_IS_A_SUM = (
    "takes a step for a number, but this board has branches, whose squares are steps above home; "
    "`table.progress_at` says how far along a step is, and `table.path_step` what a move passes"
)
_RESERVED_NAMES = {"way": ("pass", "backward", *KEYWORDS), "question": KEYWORDS}
_REFUSED_OPTIONS = {
    **dict.fromkeys(("wrapper", "hookwrapper"), f"{_IN_ORDER}, and none runs around another"),
    "optionalhook": "an unknown hook is most likely misspelt",
    "specname": "a hook is found by its method's name",
}


@cache
def class_faults(name: str, plugin: Any) -> list[Fault]:
    named = f"the plugin `{name}`"
    if not getattr(getattr(plugin, "__dict__", {}).get("__dataclass_params__"), "frozen", False):
        advice = "keep what changes in `ludo_kit.state` fields, which are saved and undone"
        return [fault_in_code(plugin, f"{named} must be a `@dataclass(frozen=True)`; {advice}")]
    found = []
    for member_name, member in inspect.getmembers_static(plugin):
        function = member.__func__ if isinstance(member, classmethod | staticmethod) else member
        if inspect.isfunction(function) and (problem := _problem(member_name, member, function)):
            found.append(fault_in_code(function, f"in {named}, {problem}"))
    for field in fields(plugin):
        for kind in field.metadata.keys() & _RESERVED_NAMES:
            if field.name.lower() in _RESERVED_NAMES[kind]:
                problem = f"no {kind} can be called `{field.name}`"
                found.append(fault_in_code(plugin, f"in {named}, {problem}"))
    taken = [*RESERVED, *(field.name for field in option_fields(plugin))]
    for field in option_fields(plugin):
        for old in field.metadata.get("was", ()):
            if not isinstance(old, str) or old in taken:
                problem = f"`{field.name}` needs a `was` that no option has, not {old!r}"
                found.append(fault_in_code(plugin, f"in {named}, {problem}"))
            taken.append(old)
    try:
        problems = state_problems(plugin, options_schema(plugin)["properties"])
        found += [fault_in_code(plugin, f"in {named}, {problem}") for problem in problems]
    except (TypeError, NameError, KeyError) as error:
        found.append(fault_in_code(plugin, f"in {named}, {error}"))
    return found


def faults_on_branches(name: str, plugin: object) -> list[Fault]:
    """What would go wrong in a plugin's hooks and words on a board with branches."""
    hooks = (getattr(plugin, f"on_{phase}", None) for phase in phases.BY_NAME)
    return [
        fault_at_line(
            file, node.lineno, f"in the plugin `{name}`, {quoted(ast.unparse(node))} {_IS_A_SUM}"
        )
        for file, node in sums_with_steps(plugin, filter(None, hooks))
    ]


def _problem(name: str, member: Any, function: Any) -> str:
    """`member` is the function as its class holds it: perhaps as a class or static method."""
    if is_word(function):
        return word_problem(name, function)
    if not is_hook(member) and not is_hook(function):
        return _unmarked_problem(name, member)
    if name not in HOOKS:
        return f"`{name}` is not a hook{did_you_mean(name, HOOKS)}"
    if not is_hook(function):
        return f"`{name}` would never run; put `@hookimpl` below `@{type(member).__name__}`"
    for option, value in getattr(function, f"{PROJECT}_impl").items():
        if value:
            reason = _REFUSED_OPTIONS.get(option, _IN_ORDER)
            return f"`{name}` must be a plain `@hookimpl`, without `{option}`; {reason}"
    return _parameters_problem(name, member, function)


def _unmarked_problem(name: str, member: Any) -> str:
    like_a_hook = name.startswith("on_")
    if isinstance(member, classmethod):  # it may be a constructor, such as `on_large_board`
        like_a_hook = like_a_hook and closest(name[3:], [hook[3:] for hook in HOOKS]) is not None
    if name in HOOKS or like_a_hook:
        return f"`{name}` would never run; mark a hook with `@ludo_kit.hookimpl`"
    return ""


def _parameters_problem(name: str, member: Any, function: Any) -> str:
    taken = [
        f"*{word}" if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD) else word
        for word, parameter in inspect.signature(function).parameters.items()
    ]
    receiver = ["self"]
    if isinstance(member, staticmethod):
        receiver = []
    elif isinstance(member, classmethod):
        receiver = taken[:1] if taken and taken[0] not in HOOKS[name] else ["cls"]
    if taken[: len(receiver)] == receiver and set(taken[len(receiver) :]) <= set(HOOKS[name]):
        return ""
    allowed = [f"`{word}`" for word in (*receiver, *HOOKS[name])]
    return f"`{name}` can take only {listed(allowed)}" if allowed else f"`{name}` takes nothing"
