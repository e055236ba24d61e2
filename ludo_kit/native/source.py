"""What the translator reads of a function: its syntax tree, and the values that it names."""

import ast
import inspect
from types import FunctionType
from typing import Any, cast

from ludo_kit.extension.source import definitions, source_text
from ludo_kit.native.errors import Refusal

_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_GATHERS = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS


def tree_of(function: FunctionType) -> ast.FunctionDef:
    code = function.__code__
    name = f"`{code.co_name}`"
    if code.co_flags & _SUSPENDS:
        raise Refusal(f"{name} is a generator")
    if code.co_flags & _GATHERS:
        raise Refusal(f"{name} takes `*` or `**` arguments")
    if code.co_name == "<lambda>":
        raise Refusal("a `lambda` is not supported; use `def`")
    if isinstance(tree := getattr(function, "tree", None), ast.FunctionDef):  # a rule's hook
        return tree
    text = source_text(function)
    if not text:
        raise Refusal(f"the source of {name} cannot be found")
    if code not in definitions(text):
        raise Refusal(f"the source of {name} is not what was loaded; its file may have changed")
    return definitions(text)[code]


def module_of(function: FunctionType) -> str:
    return str(function.__globals__.get("__name__"))


def is_ours(function: FunctionType) -> bool:
    return module_of(function).partition(".")[0] == "ludo_kit"


def outer_value(function: FunctionType, name: str) -> object:
    """What a name that is not local means in a function. KeyError if it means nothing."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    if name in cells:
        try:
            return cells[name].cell_contents
        except ValueError:
            raise KeyError(name) from None
    built_ins = cast(Any, function).__builtins__
    return (function.__globals__ if name in function.__globals__ else built_ins)[name]


def class_member(owner: type, name: str) -> object:
    """A member of a class or of its bases, with no descriptor run. KeyError if none has it."""
    for base in owner.__mro__:
        if name in vars(base):
            return vars(base)[name]
    raise KeyError(name)
