"""A digest of all that the translator could read for a layout. No file's date is trusted.

A global's value is compiled in, even one that is reached through modules and classes. So each
attribute that the code mentions is looked up in every module and class that the code can reach.
"""

import dis
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from hashlib import sha256
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from ludo_kit.extension.source import with_inner
from ludo_kit.native.layout import Layout
from ludo_kit.native.source import class_member, is_ours, module_of, outer_value
from ludo_kit.native.types import Array, Record, Stored


def fingerprint(layout: Layout) -> str:
    walk = _Walk()
    shapes = [
        (
            [(name, _shape(kind, layout)) for name, kind in record.fields.items()],
            (record.constants, sorted(record.left_out), record.is_writable),
            walk.space(record.owner),
        )
        for record in layout.records
    ]
    return sha256(repr((shapes, walk.members())).encode()).hexdigest()


def _shape(kind: Stored, layout: Layout) -> object:
    if isinstance(kind, Array):
        return _shape(kind.item, layout), kind.length, kind.is_writable
    return layout.records.index(kind) if isinstance(kind, Record) else kind.name


class _Walk:
    """Describes values, and numbers the functions, modules and classes that they lead to."""

    def __init__(self) -> None:
        self._attributes = {"run": None}  # a set that keeps its order
        self._spaces: dict[Any, int] = {}
        self._functions: dict[FunctionType, int] = {}

    def space(self, space: type | ModuleType) -> int:
        return self._spaces.setdefault(space, len(self._spaces))

    def members(self) -> list[object]:
        found: list[object] = []
        looked_up: dict[Any, int] = {}  # by space: how many of the attributes
        while any(looked_up.get(space) != len(self._attributes) for space in self._spaces):
            for space, number in list(self._spaces.items()):
                names = list(self._attributes)[looked_up.get(space, 0) :]
                looked_up[space] = len(self._attributes)
                for name in names:
                    try:
                        is_class = isinstance(space, type)
                        member = class_member(space, name) if is_class else getattr(space, name)
                    except Exception:  # a module's `__getattr__` may raise anything
                        continue
                    found.append((number, name, self._value(member)))
        return found

    def _value(self, value: Any) -> object:
        if value is None or type(value) in (bool, int, float, str):
            return hex(value) if type(value) is int else repr(value)
        if isinstance(value, tuple):
            return getattr(value, "_fields", ()), [self._value(item) for item in value]
        if isinstance(value, Enum):
            return self._value((type(value), value.name, value.value))
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, staticmethod):
            return "static", self._value(value.__func__)
        if isinstance(value, property):
            return "property", self._value(value.fget)
        if isinstance(value, BuiltinFunctionType):
            return value.__module__, value.__qualname__
        if isinstance(value, type):  # its bases say which `except` catches it
            return self.space(value), [(it.__module__, it.__qualname__) for it in value.__mro__]
        if isinstance(value, ModuleType):
            return self.space(value)
        return [type(value).__name__]  # the translator refuses to use it, whatever it holds

    def _function(self, function: FunctionType) -> object:
        if function in self._functions:
            return "function", self._functions[function]
        self._functions[function] = len(self._functions)
        code, outer_names, attributes = _read(function.__code__)
        self._attributes.update(dict.fromkeys(attributes))
        values = [function.__defaults__, *(function.__kwdefaults__ or {}).items()]
        for name in outer_names:
            with suppress(KeyError):
                values.append((name, outer_value(function, name)))
        return code, is_ours(function) and module_of(function), self._value(tuple(values))


@lru_cache(maxsize=4096)
def _read(code: CodeType) -> tuple[str, list[str], list[str]]:
    """A description of the code, the outer names that it reads, and the attributes."""
    parts = list(with_inner(code))
    described = [
        (
            (part.co_code, part.co_exceptiontable, part.co_names, part.co_varnames),
            (part.co_argcount, part.co_posonlyargcount, part.co_kwonlyargcount, part.co_flags),
            [_in_order(it) for it in part.co_consts if not isinstance(it, CodeType)],
        )
        for part in parts
    ]
    steps = [step for part in parts for step in dis.get_instructions(part)]
    loaded = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
    attributes = [step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")]
    return repr(described), list(dict.fromkeys([*code.co_freevars, *loaded])), attributes


def _in_order(constant: object) -> object:
    """A set as a sorted list, since a set of strings has another order in each process."""
    return sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant
