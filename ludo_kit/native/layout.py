"""Describes a dataclass as a record, named by a digest of all the code that its methods reach."""

import dis
import inspect
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache
from hashlib import sha256
from types import CodeType
from typing import Any, Final, get_origin

Function = Callable[..., Any]
_SCALARS = {bool: "?", int: "i8", float: "f8"}


@dataclass(frozen=True)
class Layout:
    """A column is a scalar's numpy code, a `Layout`, or one of those with a length."""

    columns: dict[str, Any]
    constants: dict[str, int]  # the `Final` fields, whose values are compiled in
    methods: dict[str, Function]
    functions: tuple[Function, ...]  # the plain functions that the methods call
    digest: str


def layout_of(value: Any) -> Layout:
    """Fields that a record cannot hold, such as text, are left out: using one fails to compile."""
    found = ((field.name, _column(getattr(value, field.name))) for field in fields(value))
    columns = {name: column for name, column in found if column}
    methods, functions, code = _code_of(value.__class__)
    final = (field.name for field in fields(value) if get_origin(field.type) is Final)
    constants = {name: getattr(value, name) for name in final if columns.get(name) in ("?", "i8")}
    shape = [(name, _shape(column)) for name, column in columns.items()]
    digest = sha256(repr((shape, constants, code)).encode()).hexdigest()[:32]
    return Layout(columns, constants, methods, functions, digest)


def flatten(value: Any, column: Any) -> Any:
    """A value as the nested tuples and lists that numpy makes a record from."""
    if isinstance(column, Layout):
        return (*(flatten(getattr(value, n), c) for n, c in column.columns.items()), 0)
    if isinstance(column, tuple):
        return (
            [flatten(item, column[0]) for item in value]
            if column[0] not in _SCALARS.values()
            else list(value)
        )
    return value


def _column(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return layout_of(value)
    if isinstance(value, list | tuple):
        mixed = len(set(map(type, value))) > 1
        item = None if mixed else _column(value[0]) if value else "i8"
        item = "i8" if item == "?" else item  # numba has no list of truth values in a record
        return (item, len(value)) if item and not isinstance(item, tuple) else None
    return _SCALARS.get(type(value))


def _shape(column: Any) -> object:
    if isinstance(column, tuple):
        return _shape(column[0]), column[1]
    return column.digest if isinstance(column, Layout) else column


@lru_cache(maxsize=256)
def _code_of(owner: type) -> tuple[dict[str, Function], tuple[Function, ...], str]:
    members = inspect.getmembers(owner, inspect.isfunction)
    methods: dict[str, Function] = {
        name: method for name, method in members if not name.startswith("__")
    }
    reached: dict[Function, None] = {}
    code = [(name, list(_fingerprint(method, reached))) for name, method in methods.items()]
    return methods, tuple(reached), sha256(repr(code).encode()).hexdigest()


def _fingerprint(function: Function, reached: dict[Function, None]) -> Iterator[object]:
    """The loaded code and constants that a function depends on. No file's date is trusted."""
    yield _code_print(function.__code__), function.__defaults__
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    names = dict.fromkeys(_names(function.__code__, ("LOAD_GLOBAL",)))
    for value in [*closure, *(function.__globals__.get(name) for name in names)]:
        yield from _value_print(value, function, reached)


def _value_print(value: Any, user: Function, reached: dict[Function, None]) -> Iterator[object]:
    value = getattr(value, "py_func", value)
    if inspect.isfunction(value):
        yield value.__qualname__
        if value not in reached:
            reached[value] = None
            yield from _fingerprint(value, reached)
    elif inspect.ismodule(value) or inspect.isclass(value):
        for name in _names(user.__code__, ("LOAD_ATTR", "LOAD_METHOD")):
            member = vars(value).get(name)
            if not inspect.ismodule(member) and not inspect.isclass(member):
                yield from _value_print(member, user, reached)
        yield value.__name__
    else:
        try:
            yield (
                repr(value) if isinstance(value, int | float | str | tuple) else pickle.dumps(value)
            )
        except Exception:
            yield type(value).__qualname__  # numba cannot compile such a value either


def _names(code: CodeType, operations: tuple[str, ...]) -> Iterator[str]:
    yield from (op.argval for op in dis.get_instructions(code) if op.opname in operations)
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names(inner, operations)


def _code_print(code: CodeType) -> object:
    constants = [_code_print(c) if inspect.iscode(c) else c for c in code.co_consts]
    return code.co_code, constants, code.co_names, code.co_varnames
