"""Reads off a plugin's code what it uses of the table, so that it pays for nothing else.

Where the code names anything that could look at the table unseen, such as a dict of functions, a
`partial` or `getattr`, the scan is incomplete, and everything is taken to be used.
"""

import builtins
import dis
import inspect
from collections.abc import Mapping
from itertools import pairwise
from types import BuiltinFunctionType, CodeType, FunctionType
from typing import Any

from ludo_kit.core.position import Variable
from ludo_kit.dsl.terms import Lookups
from ludo_kit.extension.source import with_inner

_ARGUMENT = object()  # or any other value that may be the table, or a move
_MISSING = object()
_LOOKUPS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR")
_PLAIN_BUILTINS = frozenset(
    "abs all any bool divmod enumerate float int len list max min pow range reversed round set "
    "sorted sum super tuple zip".split()
)


def lookups_of(method: Any, plugin: object) -> Lookups:
    """What the method, and all that it can call, looks up on what it is handed."""
    scan = _Scan(method, plugin)
    return Lookups(frozenset(scan.seen), scan.is_complete)


def functions_of(method: Any, plugin: object) -> list[FunctionType]:
    """The method, and all the functions that it can be seen to call."""
    return _Scan(method, plugin).functions


class _Scan:
    def __init__(self, method: Any, plugin: object) -> None:
        self.kind = type(plugin)
        self.fields = getattr(plugin, "__dataclass_fields__", {})
        self.seen: set[str] = set()
        self.is_complete = all(map(_is_data, getattr(plugin, "__dict__", {}).values()))
        self.functions: list[FunctionType] = []
        waiting = [method]
        while waiting:
            function = _unbound(waiting.pop())
            if inspect.isfunction(function) and function not in self.functions:
                self.functions.append(function)
                defaults = *(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()
                self.is_complete &= all(map(_is_data, defaults))
                for code in with_inner(function.__code__):
                    waiting += self.named_by(code, function)

    def named_by(self, code: CodeType, function: FunctionType) -> list[object]:
        """Notes what the code looks up, and gives the values that it names."""
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        known = {name: cell.cell_contents for name, cell in cells}
        known |= {"self": self.kind, "cls": self.kind}
        named: list[object] = []
        subject: object = _ARGUMENT
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for step, following in pairwise(steps):
            operation, name = step.opname, step.argval
            if operation in _LOOKUPS and subject is _ARGUMENT:
                self.seen.add(name)
                inherited = [vars(base)[name] for base in self.kind.__mro__ if name in vars(base)]
                self.is_complete &= not name.startswith("__")
                self.is_complete &= name in self.fields or all(map(self._is_plain, inherited))
                named += inherited  # as by `super()`
            elif operation in _LOOKUPS:
                is_field = subject is self.kind and name in self.fields
                subject = () if is_field else inspect.getattr_static(subject, name, _MISSING)
            elif operation == "LOAD_GLOBAL":
                subject = function.__globals__.get(name, vars(builtins).get(name, _MISSING))
                if name in _PLAIN_BUILTINS and subject is vars(builtins)[name]:
                    subject = None
            elif operation.startswith(("LOAD_FAST", "LOAD_DEREF")):
                subject = known.get(name[-1] if isinstance(name, tuple) else name, _ARGUMENT)
            else:
                subject = _ARGUMENT
                self.is_complete &= operation not in ("IMPORT_NAME", "MATCH_CLASS")
            is_searched = inspect.ismodule(subject) and following.opname in _LOOKUPS
            self.is_complete &= is_searched or self._is_plain(subject)
            is_helper = inspect.isclass(subject) and subject is not self.kind
            named += vars(subject).values() if is_helper else [subject]
        if "getattr" in code.co_names:
            self.seen.update(text for text in code.co_consts if isinstance(text, str))
        return named

    def _is_plain(self, value: object) -> bool:
        """Whether the scan can follow all that the value may do with the table."""
        if value is _ARGUMENT or value is self.kind or inspect.isfunction(_unbound(value)):
            return True
        if isinstance(value, BuiltinFunctionType):
            return value.__module__ == "math"
        return value in vars(builtins).values() if _is_error(value) else _is_data(value)


def _is_error(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, Exception)


def _is_data(value: object, depth: int = 0) -> bool:
    if depth > 8:  # it may hold itself
        return False
    if isinstance(value, Mapping):
        value = [*value, *value.values()]
    if isinstance(value, tuple | list | set | frozenset):
        return all(_is_data(item, depth + 1) for item in value)
    return isinstance(value, int | float | str | range | Variable | None)


def _unbound(function: Any) -> Any:
    return getattr(function, "__func__", function)
