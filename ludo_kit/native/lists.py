"""Cheaper code for a record's lists, with Python's meaning. Importing this turns it on.

numba builds a whole array at each mention of one, which is a fifth of a compile. It also adjusts
every index in case it is negative, and then checks it. Here one well-predicted branch covers both,
which plays about a tenth more games a second.
"""

import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin
from numba.np import arrayobj


def list_in(name: str) -> Callable[..., Any]:
    """Reads a record's list: an array of which all is constant but the address."""

    def read(context: Any, builder: Any, record: Any, address: Any) -> Any:
        kind = record.typeof(name)
        whole, number = context.get_value_type(kind), context.get_value_type(types.intp)
        known = {
            "nitems": number(kind.nitems),
            "itemsize": number(kind.strides[0]),
            "shape": [number(kind.nitems)],
            "strides": [number(kind.strides[0])],
        }
        model = context.data_model_manager[kind]
        parts = [None] * model.field_count
        for part, value in known.items():
            parts[model.get_field_position(part)] = value
        item = context.get_data_type(kind.dtype)
        data = cgutils.get_record_member(builder, address, record.offset(name), item)
        return model.set(builder, whole(parts), data, "data")

    return read


@lower_builtin(len, types.NestedArray)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.get_constant(types.intp, signature.args[0].shape[0])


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
    before = builder.block
    from_end, beyond, found = map(builder.append_basic_block, ("from_end", "beyond", "found"))
    builder.cbranch(builder.icmp_unsigned("<", index, length), found, from_end).set_weights([99, 1])
    builder.position_at_end(from_end)
    adjusted = builder.add(index, length)
    builder.cbranch(builder.icmp_unsigned("<", adjusted, length), found, beyond)
    builder.position_at_end(beyond)
    context.call_conv.return_user_exc(builder, IndexError, ("list index out of range",))
    builder.position_at_end(found)
    place = builder.phi(index.type)
    place.add_incoming(index, before)
    place.add_incoming(adjusted, from_end)
    return builder.gep(context.data_model_manager[kind].get(builder, items, "data"), [place])
