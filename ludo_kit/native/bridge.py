"""Has numba compile a dataclass's own methods. This leans on numba's internals."""

import dis
import gc
import inspect
import mmap
import pickle
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy
from numba.core import serialize
from numba.core.compiler import Compiler, CompileResult, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import lower_builtin

from ludo_kit.native import cache as disk
from ludo_kit.native.fingerprint import Function
from ludo_kit.native.layout import Layout, flatten
from ludo_kit.native.linking import Callee, Whole
from ludo_kit.native.passes import LeanCompiler, LeanTyping
from ludo_kit.native.records import dtype_of, layout_behind, register

_RUNNERS: dict[str, Any] = {}  # by digest


class NotCompiled(Exception):
    """`places` are the files and lines that numba complained of, the innermost first."""

    def __init__(self, report: str) -> None:
        plain = re.sub(r"\x1b\[[0-9;]*m", "", report)
        self.places = [(file, int(n)) for file, n in re.findall(r'File "(.+?)", line (\d+)', plain)]
        super().__init__(plain)


def compile_record(value: object, layout: Layout) -> tuple[Any, Callable[[], None]]:
    """Copies a value into a record. Returns the record, and a function that calls its `run`."""
    records, run = compile_records(value, layout, 1)
    return records[0], run


def compile_records(value: object, layout: Layout, size: int) -> tuple[Any, Callable[[], None]]:
    """Likewise an array of such records, which all run in turn. One compile serves any size."""
    model = numpy.array([flatten(value, layout)], dtype_of(layout))
    # Most of a record is room that is never used, and pages that stay 0 take no memory.
    memory = mmap.mmap(-1, size * model.nbytes, access=mmap.ACCESS_COPY)
    records, filled = numpy.frombuffer(memory, model.dtype), model.view("i8")
    used = filled.nonzero()[0]
    records.view("i8").reshape(size, -1)[:, used] = filled[used]
    with global_compiler_lock:
        if layout.digest not in _RUNNERS:
            _RUNNERS[layout.digest] = _load_or_compile(layout, numba.typeof(records))
    run = _RUNNERS[layout.digest].entry_point
    return records, lambda: run(records)


def _load_or_compile(layout: Layout, records_type: Any) -> Any:
    """numba's own cache is not used: it goes by the dates of files, and trusts what it reads."""
    target = cpu_target.target_context
    entry, processor = disk.entry_for(layout.digest), repr(target.codegen().magic_tuple()).encode()
    if payload := disk.read(entry, processor):
        target.refresh()
        return CompileResult._rebuild(target, *pickle.loads(payload))

    def run(records: Any) -> None:
        for index in range(len(records)):
            records[index].run()

    run.__qualname__ = f"run_{layout.digest}"
    for new in register(layout):
        for function in new.functions:
            _allow_function(function)
    _compile_function.cache_clear()
    _lean_typing.cache_clear()
    library = Whole(target.codegen(), run.__qualname__)
    library.enable_object_caching()
    was_collecting = gc.isenabled()
    gc.disable()  # numba keeps nearly all that it makes, so a twentieth of the time went on looking
    try:
        compiled = _compile(run, (records_type,), library, release_gil=True)
    except Exception as error:  # a generator, property or keyword call may raise anything
        raise NotCompiled(str(error)) from error
    finally:
        if was_collecting:
            gc.enable()
    if layout.is_certain and not library.has_dynamic_globals:
        disk.write(entry, processor, serialize.dumps(compiled._reduce()))
    return compiled


def _compile(function: Function, arguments: tuple[Any, ...], library: Any, **options: bool) -> Any:
    flags = Flags()
    for name, value in {"boundscheck": True, "no_cfunc_wrapper": True, **options}.items():
        setattr(flags, name, value)
    is_ours = function.__module__.partition(".")[0] == "ludo_kit"
    compiler = LeanCompiler if is_ours else Compiler
    contexts = _lean_typing() if is_ours else cpu_target.typing_context, cpu_target.target_context
    return compile_extra(*contexts, function, arguments, None, flags, {}, library, compiler)


@cache
def _lean_typing() -> Any:
    return LeanTyping(cpu_target.typing_context)


@cache
def _allow_function(function: Function) -> None:
    infer_global(function, numba.types.Function(_calls(function)))


@infer_getattr
class _Methods(AttributeTemplate):
    key, metadata = numba.types.Record, {"target": "cpu"}

    def generic_resolve(self, record: Any, name: str) -> Any:
        layout = layout_behind(record)
        method = layout and layout.methods.get(name)
        return numba.types.BoundFunction(_calls(method, record), record) if method else None


@cache
def _calls(function: Function, *receiver: Any) -> Any:
    """Types the calls of a function or a record's method. Each compiles it, and links it in."""
    parameters = inspect.signature(function)
    compile_callee = _compile_method if receiver else _compile_function
    is_empty = _does_nothing(function)

    class Call(AbstractTemplate):
        key, metadata = function, {"target": "cpu"}

        def generic(self, args: Any, kws: Any) -> Any:
            given = parameters.bind(*receiver, *args, **kws).arguments
            # Left as literals, each constant argument would compile the function once more.
            arguments = tuple(
                numba.types.unliteral(given[name]) if name in given else numba.typeof(it.default)
                for name, it in parameters.parameters.items()
            )
            signature = (
                numba.types.none(*arguments)
                if is_empty
                else compile_callee(function, arguments).signature
            )
            signature = signature.replace(pysig=parameters)
            return signature.as_method() if receiver else signature

    @lower_builtin(function, *receiver, numba.types.VarArg(numba.types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if is_empty:
            return context.get_dummy_value()
        compiled = compile_callee(function, signature.args)
        context.add_linking_libs([compiled.library])
        return context.call_internal(builder, compiled.fndesc, signature, arguments)

    return Call


def _does_nothing(function: Function) -> bool:
    steps = [
        step for step in dis.get_instructions(function) if step.opname not in ("RESUME", "NOP")
    ]
    return all(
        step.opname.endswith(("_CONST", "RETURN_VALUE")) and step.argval is None for step in steps
    )


def _compile_callee(function: Function, arguments: tuple[Any, ...]) -> Any:
    library = Callee(cpu_target.target_context.codegen(), function.__qualname__)
    return _compile(function, arguments, library, no_compile=True, no_cpython_wrapper=True)


# A method's receiver is named by a digest of all that it reads. A plain function has no such
# argument, so its code lasts for one compile.
_compile_method, _compile_function = cache(_compile_callee), cache(_compile_callee)
