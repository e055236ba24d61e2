"""The way in to the native engine. llvmlite is imported only when something is compiled."""

from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from ludo_kit.native.errors import NotNative

if TYPE_CHECKING:
    from ludo_kit.native.records import Records

_PACKAGES = "llvmlite", "diskcache"
_OLDEST_LLVM = 20  # that of llvmlite 0.45
_ADVICE = "it comes with ludo-kit's `fast` extra"


def missing_package() -> str | None:
    """Which package of the `fast` extra is missing, as a clause; None if it is installed."""
    missing = [name for name in _PACKAGES if find_spec(name) is None]
    return f"{missing[0]} is not installed ({_ADVICE})" if missing else None


def compiled(model: object, size: int = 1, may_compile: bool = True) -> "Records":
    """Compiles a dataclass's `run`, for `size` copies of it. One compile serves any size."""
    records: Records = _records().Records(model, size, may_compile)
    return records


def is_compiled(model: object) -> bool:
    return bool(_records().is_compiled(model))


def _records() -> ModuleType:
    if reason := missing_package():
        raise NotNative(reason)
    try:
        from llvmlite.binding import llvm_version_info

        if llvm_version_info < (_OLDEST_LLVM,):
            raise NotNative("llvmlite is older than 0.45 (a newer one comes with the `fast` extra)")
        from ludo_kit.native import records
    except (ImportError, OSError) as error:
        raise NotNative(f"the `fast` extra cannot be imported ({error})") from error
    return records
