"""Finds and sets keys in a draft's data, in whatever spelling the author gave them."""

from typing import Any

from ludo_kit.authoring.rewriting import Data
from ludo_kit.documents.nodes import fold

# A new key goes after the last of those that come before it here.
_USUAL_ORDER = (
    "$schema format extends name description sources choices include board players pieces setup "
    "dice deck opening teams roll_for score terms define rules plugins examples"
).split()


def spelt(mapping: Data, name: str) -> str:
    return next((key for key in mapping if fold(key) == fold(name)), name)


def get(mapping: Data, name: str) -> Any:
    return mapping.get(spelt(mapping, name))


def mapping_at(mapping: Data, name: str) -> Data:
    """A copy of the mapping under that key; empty if something else is there."""
    found = get(mapping, name)
    return dict(found) if isinstance(found, dict) else {}


def list_at(mapping: Data, name: str) -> list[Any]:
    """A copy of the list under that key. In a file, one item needs no brackets."""
    found = get(mapping, name)
    return list(found) if isinstance(found, list) else [] if found is None else [found]


def put(mapping: Data, name: str, value: Any) -> None:
    """None takes the key out."""
    if value is None:
        mapping.pop(spelt(mapping, name), None)
    else:
        mapping[spelt(mapping, name)] = value


def put_at_top(data: Data, name: str, value: Any) -> None:
    is_new = spelt(data, name) not in data
    put(data, name, value)
    if is_new and value is not None:
        earlier, keys = _USUAL_ORDER[: _USUAL_ORDER.index(name)], list(data)[:-1]
        after = max((at for at, key in enumerate(keys, 1) if fold(key) in earlier), default=0)
        for key in keys[after:]:
            data[key] = data.pop(key)


def put_entry(data: Data, section: str, name: str, value: Any) -> None:
    """A section that is left empty goes too."""
    entries = mapping_at(data, section)
    put(entries, name, value)
    put_at_top(data, section, entries or None)
