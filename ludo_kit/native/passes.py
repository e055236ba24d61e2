"""The few of numba's passes that ludo-kit's own code needs. A plugin's code gets them all."""

from functools import cache
from typing import Any

from numba.core import analysis, ir, lowering, typed_passes, untyped_passes
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import PassManager
from numba.core.ir_utils import build_definitions

from ludo_kit.native.records import layout_behind


class _Constants:
    """Makes plain numbers of the constants, and drops the branches that `Final` flags rule out.

    Left to numba, each constant has a type of its own, and every branch is typed and lowered.
    """

    def run_pass(self, state: Any) -> None:
        code = state.func_ir
        layout = layout_behind(state.args[0]) if state.args else None
        finals = layout.constants if layout else {}
        for block in code.blocks.values():
            for step in block.find_insts(ir.Assign):
                value = None
                if isinstance(step.value, ir.Const | ir.Global):
                    value = step.value.value
                elif _reads_field_of(step.value, code.arg_names[0]):
                    value = finals.get(step.value.attr)
                if isinstance(value, int):
                    step.value = ir.Const(value, step.loc, use_literal_type=False)
        code._definitions = build_definitions(code.blocks)
        if finals:
            analysis.dead_branch_prune(code, state.args)


def _reads_field_of(value: Any, name: str) -> bool:
    return isinstance(value, ir.Expr) and value.op == "getattr" and value.value.name == name


@cache
def _overload(typing: Any, operation: Any, operands: tuple[Any, ...]) -> tuple[Any, Any]:
    function = typing.resolve_value_type(operation)
    return function, function.get_call_type(typing, operands, {})


class _Lower(lowering.Lower):
    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        """numba would search all its operators again for each sum."""
        context, signature = self.context, self.fndesc.calltypes[expression]
        operands = [
            context.cast(self.builder, self.loadvar(side.name), self.typeof(side.name), kind)
            for side, kind in zip((expression.lhs, expression.rhs), signature.args, strict=True)
        ]
        function, exact = _overload(context.typing_context, operation, signature.args)
        value = context.get_function(function, exact)(self.builder, operands)
        return context.cast(self.builder, value, signature.return_type, result)


class _Lowering(typed_passes.NativeLowering):
    lowering_class = _Lower


_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    _Constants,
    untyped_passes.GenericRewrites,  # constant `raise`s and indices
    typed_passes.NopythonTypeInference,
    _Lowering,
    typed_passes.NoPythonBackend,
)


class _Passes(PassManager):
    def run(self, state: Any) -> None:
        """Without numba's bookkeeping, which spells out every record's type for each pass."""
        for kind in _PASSES:
            kind().run_pass(state)


class LeanCompiler(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        return [_Passes("lean")]


class LeanTyping:
    """numba's typing context, with a memory: our code asks it the same few questions throughout."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self._call = cache(self._resolve_call)
        self.resolve_getattr = cache(context.resolve_getattr)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        return self._call(function, tuple(arguments), tuple(dict(keywords).items()))

    def _resolve_call(self, function: Any, arguments: Any, keywords: Any) -> Any:
        return self._context.resolve_function_type(function, arguments, dict(keywords))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)
