"""Follows steps through a plugin's code, to find where it adds to them or puts them in order.

On a board with branches, a square off the route is a step above home. So such code, which is right
on any other board, would give wrong results in silence.
"""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable, Mapping
from types import FunctionType
from typing import Any

from ludo_kit.core.table import Table
from ludo_kit.extension.lookups import functions_of
from ludo_kit.extension.plugin_words import word_methods, word_parameters
from ludo_kit.extension.source import definitions, source_text

_STEP_FIELDS = ("origin", "target", "steps")
_GIVE_A_STEP = ("path_step", "step_on", "next_tagged")
_TAKE_A_STEP = ("square", "progress_at", "next_tagged", "jump", "send")
_TABLE_METHODS = {name for name, _ in inspect.getmembers(Table, inspect.isfunction)}
_COMPUTING = ("abs", "divmod", "max", "min", "pow", "range", "sorted", "sum")
_GIVE_NO_STEP = ("all", "any", "bool", "len", "print", "str")
_SELF = ("self", "cls")


def step_parameters(plugin: object) -> dict[str, set[str]]:
    """By word, the parameters that it hands to the table as steps."""
    return {
        name: {
            parameter
            for parameter in word_parameters(method)
            if _Tracer(plugin, [method], {name: [parameter]}, reads_table=False).hands_on_a_step
        }
        for name, method in word_methods(type(plugin)).items()
    }


def sums_with_steps(plugin: object, hooks: Iterable[Any]) -> list[tuple[str, ast.expr | ast.stmt]]:
    """The first on each line of those hooks and of the plugin's words, after its file's name."""
    words = word_methods(type(plugin))
    tracer = _Tracer(plugin, [*hooks, *words.values()], step_parameters(plugin), reads_table=True)
    for name in words.keys() & tracer.returns.keys():  # a rule would take it for a mere number
        file, result = tracer.returns[name]
        tracer.sums.setdefault((file, result.lineno), result)
    return [(file, tracer.sums[file, line]) for file, line in sorted(tracer.sums)]


class _Tracer:
    """Works out which names may hold a step, or a collection of steps. Functions go by name."""

    def __init__(
        self,
        plugin: object,
        methods: list[Any],
        given: Mapping[str, Iterable[str]],
        reads_table: bool,
    ) -> None:
        self.reads_table = reads_table  # or else only the `given` parameters are steps
        self.parameters = defaultdict(set, {name: set(it) for name, it in given.items()})
        self.returns: dict[str, tuple[str, ast.expr]] = {}
        self.variables: set[str] = set()  # as they are written: `self.began_on`
        self.sums: dict[tuple[str, int], ast.expr | ast.stmt] = {}  # by file and line
        self.hands_on_a_step = False
        trees: dict[FunctionType, ast.FunctionDef] = {
            function: tree
            for method in methods
            for function in functions_of(method, plugin)
            if (tree := definitions(source_text(function)).get(function.__code__))
        }
        self.signatures = {
            node.name: [
                it.arg for it in node.args.posonlyargs + node.args.args if it.arg not in _SELF
            ]
            for tree in trees.values()
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef)
        }
        known = -1
        while known < (known := self._known()):
            for self.function, tree in trees.items():
                self._run(tree, set(), "")

    def _known(self) -> int:
        return sum(map(len, [self.returns, self.variables, *self.parameters.values()]))

    def _run(self, node: ast.AST, steps: set[str], within: str) -> None:
        """Takes a statement of the function `within`. `steps` are the names that hold one."""
        match node:
            case ast.FunctionDef():
                inner = steps | self.parameters[node.name]
                for statement in node.body:
                    self._run(statement, inner, node.name)
            case ast.Assign():
                for target in node.targets:
                    self._bind(target, node.value, steps)
            case ast.AnnAssign(value=ast.expr() as value):
                self._bind(node.target, value, steps)
            case ast.AugAssign():
                if self._any([node.target, node.value], steps):
                    self._note_sum(node)
                    self._bind(node.target, node.value, steps, keeps=True)
            case ast.Return(value=ast.expr() as value):
                if self._is_step(value, steps):
                    self.returns[within] = self.function.__code__.co_filename, value
            case ast.For() | ast.While():  # a second round sees what the first one assigned
                self._run_parts(node, steps, within)
                self._run_parts(node, steps, within)
            case _:
                self._run_parts(node, steps, within)

    def _run_parts(self, node: ast.AST, steps: set[str], within: str) -> None:
        if isinstance(node, ast.For):
            self._bind(node.target, node.iter, steps)
        else:
            self._any((it for it in ast.iter_child_nodes(node) if isinstance(it, ast.expr)), steps)
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            inner = set(steps)
            for statement in getattr(node, field, ()):
                self._run(statement, inner, within)
            steps |= inner  # the block may not run

    def _bind(
        self, target: ast.expr, value: ast.expr, steps: set[str], keeps: bool = False
    ) -> None:
        """`target` gets the value, or each of its members. With `keeps`, beside what it holds."""
        match target, value:
            case ast.Tuple(elts=[_, member]), ast.Call(ast.Name("enumerate"), [counted, *_]):
                self._bind(member, counted, steps)
            case (
                ast.Tuple(),
                ast.Tuple(elts=parts) | ast.Call(func=ast.Name(id="zip"), args=parts),
            ) if len(parts) == len(target.elts):
                found = [self._is_step(part, steps) for part in parts]
                for name, is_step in zip(target.elts, found, strict=True):
                    self._mark(name, is_step, steps)
            case _:
                if (is_step := self._is_step(value, steps)) or not keeps:
                    self._mark(target, is_step, steps)

    def _mark(self, target: ast.expr, is_step: bool, steps: set[str]) -> None:
        match target:
            case ast.Name():
                (steps.add if is_step else steps.discard)(target.id)
            case ast.Tuple() | ast.List():
                for part in target.elts:
                    self._mark(part, is_step, steps)
            case ast.Subscript() | ast.Starred() if is_step:
                self._mark(target.value, is_step, steps)

    def _any(self, nodes: Iterable[ast.AST], steps: set[str]) -> bool:
        """Looks at every one, since each may hold a sum."""
        return sum(self._is_step(node, steps) for node in nodes) > 0

    def _is_step(self, node: ast.AST, steps: set[str]) -> bool:
        """Whether the value may be a step, hold steps, or be worked out from one."""
        match node:
            case ast.Name():
                return node.id in steps
            case ast.Attribute():
                return self.reads_table and node.attr in _STEP_FIELDS and not _is_self(node.value)
            case ast.Subscript():
                self._is_step(node.slice, steps)
                return self._is_step(node.value, steps)
            case ast.NamedExpr():
                self._bind(node.target, node.value, steps)
                return node.target.id in steps
            case ast.IfExp():
                self._is_step(node.test, steps)
                return self._any([node.body, node.orelse], steps)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
                inner = set(steps)
                for loop in node.generators:
                    self._bind(loop.target, loop.iter, inner)
                    self._any(loop.ifs, inner)
                return self._is_step(
                    node.value if isinstance(node, ast.DictComp) else node.elt, inner
                )
            case ast.Compare():
                self._compare(node, steps)
                return False
            case ast.Call():
                return self._call(node, steps)
        is_step = self._any(ast.iter_child_nodes(node), steps)
        match node:
            case ast.UnaryOp(op=ast.Not()) | ast.JoinedStr():
                return False
            case ast.BinOp() | ast.UnaryOp() if is_step:
                self._note_sum(node)
        return is_step

    def _compare(self, node: ast.Compare, steps: set[str]) -> None:
        sides = [node.left, *node.comparators]
        for left, sign, right in zip(sides, node.ops, sides[1:], strict=False):
            if self._any([left, right], steps) and _orders(left, sign, right):
                self._note_sum(node)

    def _call(self, node: ast.Call, steps: set[str]) -> bool:
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        name = getattr(node.func, "attr", "") or getattr(node.func, "id", "")
        if owner is None:  # it may be imported under another name
            name = getattr(self.function.__globals__.get(name), "__name__", name)
        by_place = [self._is_step(given, steps) for given in node.args]
        by_name = {it.arg or "" for it in node.keywords if self._is_step(it.value, steps)}
        has_step = any(by_place) or bool(by_name)
        if (
            owner
            and not _is_self(owner)
            and name in _TABLE_METHODS
            and not self._is_step(owner, steps)
        ):
            return self._call_table(node, name, has_step)
        if name in self.signatures:
            placed = zip(self.signatures[name], by_place, strict=False)
            self.parameters[name] |= by_name | {parameter for parameter, it in placed if it}
            return name in self.returns
        if has_step and name in _COMPUTING:
            self._note_sum(node)
        if has_step and owner:  # as by `append`
            self._mark(owner, True, steps)
        return has_step and name not in _GIVE_NO_STEP

    def _call_table(self, node: ast.Call, method: str, has_step: bool) -> bool:
        variable = ast.unparse(node.args[0]) if node.args else ""
        if has_step and method == "set":
            self.variables.add(variable)
        elif has_step and method in _TAKE_A_STEP:
            self.hands_on_a_step = True
        elif has_step and method != "emit":
            self._note_sum(node)
        is_kept = method == "get" and variable in self.variables
        return is_kept or (self.reads_table and method in _GIVE_A_STEP)

    def _note_sum(self, node: ast.expr | ast.stmt) -> None:
        self.sums.setdefault((self.function.__code__.co_filename, node.lineno), node)


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id in _SELF


def _orders(left: ast.expr, sign: ast.cmpop, right: ast.expr) -> bool:
    """Tests against the yard are sound, and so are `> home` and `<= home`, which find branches."""
    if not isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        return False
    if any(isinstance(side, ast.Constant) and side.value == 0 for side in (left, right)):
        return False
    limit = right if isinstance(sign, ast.Gt | ast.LtE) else left
    return not (isinstance(limit, ast.Attribute) and limit.attr == "home")
