"""Faster indexing of a record's lists, with Python's meaning. Importing this turns it on.

numba adjusts every index in case it is negative, and then checks it. Here one well-predicted
branch covers both, which plays about a tenth more games a second.
"""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin
from numba.np import arrayobj


@lower_builtin(operator.getitem, types.NestedArray, types.int64)
def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    if kind.ndim > 1:  # not one of ours
        return arrayobj.getitem_arraynd_intp(context, builder, signature, arguments)
    return arrayobj.load_item(context, builder, kind, _item(context, builder, kind, *arguments))


@lower_builtin(operator.setitem, types.NestedArray, types.int64, types.Any)
def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, _, given = signature.args
    if kind.ndim > 1:
        return arrayobj.setitem_array(context, builder, signature, arguments)
    value = context.cast(builder, arguments[2], given, kind.dtype)
    arrayobj.store_item(
        context, builder, kind, value, _item(context, builder, kind, *arguments[:2])
    )
    return context.get_dummy_value()


def _item(context: Any, builder: Any, kind: Any, items: Any, index: Any) -> Any:
    length = index.type(kind.shape[0])
    place = cgutils.alloca_once_value(builder, index)
    with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
        from_end = builder.add(index, length)
        with builder.if_then(builder.icmp_unsigned(">=", from_end, length), likely=False):
            context.call_conv.return_user_exc(builder, IndexError, ("list index out of range",))
        builder.store(from_end, place)
    return builder.gep(
        context.make_array(kind)(context, builder, items).data, [builder.load(place)]
    )
