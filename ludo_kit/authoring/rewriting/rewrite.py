"""Brings a text to mean other data, one difference at a time, and reads it again after each."""

from collections import Counter
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from ludo_kit.authoring.rewriting.spans import Entry, Layout, Span
from ludo_kit.authoring.rewriting.splices import Splicer
from ludo_kit.errors import RulesetError, UsageError

Data = dict[str, Any]

_MOST_STEPS = 200
_TOO_COMPLEX = "this part of the file is written in a way that must be changed by hand"


def read_data(name: str, text: str) -> Data:
    """Keys are as written, and every scalar is text or None."""
    data = Layout(name, text).data
    if not isinstance(data, dict | None):
        raise UsageError("the text must be a mapping of `name: value`, such as `extends: classic`")
    return _as_text(data or {})  # type: ignore[no-any-return]


def rewritten(name: str, text: str, data: Data) -> str:
    """The result reads as that data and has all the comments; or else this raises."""
    layout, wanted = Layout(name, text), _as_text(data)
    comments = Counter(layout.comments())
    with suppress(RulesetError, UsageError):  # say, an anchor that an alias needs has gone
        for _ in range(_MOST_STEPS):
            found = _as_text(layout.data or {})
            if found == wanted:
                if Counter(layout.comments()) == comments:
                    return layout.text
                break
            layout = Layout(name, _nearer(Splicer(layout), found, wanted))
    raise UsageError(_TOO_COMPLEX)


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {_as_text(key): _as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_text(item) for item in value]
    if isinstance(value, bool):
        return "on" if value else "off"
    return None if value is None else normalize("NFC", str(value)).strip()


def _nearer(splicer: Splicer, found: Data, wanted: Data) -> str:
    root = splicer.layout.root
    if root is None or not root.entries:
        return splicer.begin(*next(iter(wanted.items())))
    return _in_mapping(splicer, root, found, wanted)


def _in_entry(splicer: Splicer, parent: Span, entry: Entry, found: Any, wanted: Any) -> str:
    span = entry.value
    if span.entries and wanted and type(found) is type(wanted):
        if isinstance(wanted, list):
            return _in_list(splicer, span, found, wanted)
        can_be_removed = {inner.key for inner in span.entries} | wanted.keys()
        if found.keys() <= can_be_removed and (found.keys() & wanted.keys() or not span.is_flow):
            return _in_mapping(splicer, span, found, wanted)
    return splicer.replace(parent, entry, wanted)


def _in_mapping(splicer: Splicer, span: Span, found: Data, wanted: Data) -> str:
    """A key with no entry of its own has come by `<<`. A new one follows its neighbour."""
    places = {_as_text(entry.key): index for index, entry in enumerate(span.entries)}
    after = 0 if "<<" not in places else len(span.entries)
    for key, value in wanted.items():
        is_right = key in found and found[key] == value
        if not is_right and key in places:
            return _in_entry(splicer, span, span.entries[places[key]], found[key], value)
        if not is_right:
            return splicer.insert(span, after, key, value)
        after = max(after, places.get(key, -1) + 1)
    unwanted = next(key for key in found if key not in wanted)
    if unwanted not in places:
        raise UsageError(_TOO_COMPLEX)
    return splicer.remove(span, places[unwanted])


def _in_list(splicer: Splicer, span: Span, found: list[Any], wanted: list[Any]) -> str:
    pairs = enumerate(zip(found, wanted, strict=False))
    index = next((at for at, (one, other) in pairs if one != other), min(len(found), len(wanted)))
    if len(found) > len(wanted):
        return splicer.remove(span, index)
    if len(found) < len(wanted):
        return splicer.insert(span, index, None, wanted[index])
    return _in_entry(splicer, span, span.entries[index], found[index], wanted[index])
