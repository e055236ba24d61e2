"""The `choices` that a rulebook shows: those of the file and of its parents that still hold."""

from collections.abc import Iterator
from typing import Any

from ludo_kit.documents.nodes import fold
from ludo_kit.ruleset.changes import workings
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.model import (
    Rule,
    Ruleset,
    changes_of,
    in_force,
    is_changed,
    origin_of,
)


def rulings(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """Each with a label that says which parent it comes from, if any.

    A plain sentence does not say what it depends on, so any change may have outdated it.
    """
    resolved = origin_of(ruleset).resolved
    for choice in resolved.document.get("choices", ()):
        if isinstance(choice, dict):
            if _holds(choice, ruleset):
                yield "", choice["says"].strip()
        elif not is_changed(ruleset):
            yield "", choice.strip()
    parent = resolved.parent
    while parent:
        label = f"As in {parent.document.get('name') or parent.document.source.name}"
        for choice in parent.document.get("choices", ()):
            if isinstance(choice, dict) and _is_inherited(choice, parent, ruleset):
                yield label, choice["says"].strip()
        parent = parent.parent


def _holds(choice: dict[str, Any], ruleset: Ruleset) -> bool:
    in_play = {fold(it.name) for it in in_force(ruleset) if not (isinstance(it, Rule) and it.idle)}
    return all(
        (fold(name) in in_play) == on and fold(name) not in changes_of(ruleset).reworked
        for name, on in choice.get("while", {}).items()
    )


def _is_inherited(choice: dict[str, Any], parent: Resolved, ruleset: Ruleset) -> bool:
    before, now = workings(parent.document), workings(origin_of(ruleset).resolved.document)
    names = map(fold, choice.get("while", {}))
    return all(now.get(name) == before.get(name) for name in names) and _holds(choice, ruleset)
