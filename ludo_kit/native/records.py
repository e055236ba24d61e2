"""Records as numba sees them: their numpy types, and cheap code for their constants and lists."""

from functools import partial
from typing import Any

import numba
import numpy
from numba.extending import lower_getattr
from numba.np.arrayobj import record_getattr

from ludo_kit.native.layout import Layout
from ludo_kit.native.lists import list_in

_LAYOUTS: dict[str, Layout] = {}  # by digest; entries never change


def dtype_of(column: Any) -> Any:
    if isinstance(column, tuple):
        return numpy.dtype((dtype_of(column[0]), (column[1],)))
    if not isinstance(column, Layout):
        return numpy.dtype(column)
    columns = [(name, dtype_of(inner)) for name, inner in column.columns.items()]
    # The last field's name is how a record's type leads back to its layout.
    return numpy.dtype([*columns, (column.digest, "i8")], align=True)


def layout_behind(kind: Any) -> Layout | None:
    is_record = isinstance(kind, numba.types.Record)
    return _LAYOUTS.get(next(reversed(kind.fields))) if is_record else None


def register(column: Any) -> list[Layout]:
    """Tells numba how to read a layout, and those within it. Returns the ones that are new."""
    layout = column[0] if isinstance(column, tuple) else column
    if not isinstance(layout, Layout) or layout.digest in _LAYOUTS:
        return []
    _LAYOUTS[layout.digest] = layout
    record = numba.from_dtype(dtype_of(layout))
    for name, inner in layout.columns.items():
        if name in layout.constants:
            _fix(record, name, layout.constants[name])
        elif isinstance(inner, tuple):
            lower_getattr(record, name)(list_in(name))
        else:  # numba would find this too, but only after spelling out the whole type in an error
            lower_getattr(record, name)(partial(record_getattr, attr=name))
    return [layout, *(found for inner in layout.columns.values() for found in register(inner))]


def _fix(record: Any, name: str, value: int) -> None:
    lower_getattr(record, name)(
        lambda context, *_: context.get_constant(record.typeof(name), value)
    )
