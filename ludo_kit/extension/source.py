"""Finds the syntax tree of a function, and makes sure that it is the code which was loaded."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType


def source_text(function: FunctionType) -> str:
    """Of its whole file; empty if it has none."""
    file = function.__code__.co_filename
    linecache.checkcache(file)
    return "".join(linecache.getlines(file, function.__globals__))


@lru_cache(maxsize=64)
def definitions(text: str) -> dict[CodeType, ast.FunctionDef]:
    """Each function of a file, by its code. Equal code has equal instructions and lines."""
    try:
        module = ast.parse(text)
        codes = with_inner(compile(text, "", "exec", dont_inherit=True))
    except (SyntaxError, ValueError):
        return {}
    trees = {(node.name, _first_line(node)): node for node in _functions_in(module)}
    places = {code: (code.co_name, code.co_firstlineno) for code in codes}
    return {code: trees[place] for code, place in places.items() if place in trees}


def with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from with_inner(inner)


def _functions_in(node: ast.AST) -> Iterator[ast.FunctionDef]:
    if isinstance(node, ast.FunctionDef):
        yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _functions_in(child)


def _first_line(node: ast.FunctionDef) -> int:
    return node.decorator_list[0].lineno if node.decorator_list else node.lineno
