"""Runs a load, and if it fails, rewords its faults and moves them to where the user can act."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from ludo_kit import limits
from ludo_kit.documents.nodes import Faults, Node, Source
from ludo_kit.errors import Fault, RulesetError
from ludo_kit.ruleset.advice import causes, hints, misplaced, rewording, unknown_names
from ludo_kit.ruleset.advice.indentation import indentation_faults
from ludo_kit.ruleset.fault_details import (
    BadHook,
    MissingTags,
    NoSuchFile,
    NoSuchPlugin,
    NoSuchRule,
)
from ludo_kit.ruleset.files import Resolved

_Built = TypeVar("_Built")


def with_advice(
    read: Callable[[Faults], Resolved],
    build: Callable[[Resolved, Faults], _Built],
    faults: Faults | None = None,
) -> _Built:
    """Reads and then builds. If that fails, both may be called again, to try out a fix."""

    def load(faults: Faults) -> _Built:
        resolved = Resolved(Node({}, Source("")), None)
        try:
            resolved = read(faults)
            of_reading = set(faults.found)  # no later file can have caused these
            return build(resolved, faults)
        except RulesetError as error:
            advised, tags = _reworded(error.faults, faults, resolved)
            found: Iterable[Fault] = advised.values()
            if resolved.layers and len(error.faults) < limits.FAULTS:
                found = causes.at_their_causes(advised, of_reading, resolved, build)
            raise _error(found, tags) from None

    faults = faults or Faults()
    try:
        return load(faults)
    except RulesetError as error:
        first = error.faults[0].file
        found = misplaced.board_as_rules(first, faults) or indentation_faults(load, faults, error)
        if found:
            raise RulesetError(found) from None
        raise


def _reworded(
    found: tuple[Fault, ...], faults: Faults, resolved: Resolved
) -> tuple[dict[Fault, Fault], list[str]]:
    """Each fault with its advised form, and the tags that hooks test and the board lacks."""
    document, of_places = resolved.document, misplaced.messages_by_place(resolved)
    advised, tags, fixed = {}, list[str](), set[tuple[Node, int]]()
    for fault in found:
        message = of_places.get((fault.file, fault.line, fault.column), fault.message)
        match detail := faults.details.get(fault):
            case NoSuchFile():
                message = unknown_names.of_file(detail, message, document)
            case NoSuchRule():
                message = unknown_names.of_rule(detail, message)
            case NoSuchPlugin():
                message = unknown_names.of_plugin(detail, message)
            case BadHook() if (detail.text, detail.error.offset) in fixed:
                continue
            case BadHook() if words := rewording.reword(detail):
                fixed |= {(detail.text, offset) for offset in words.offsets}
                message = words.advice + detail.note
            case BadHook() if hint := hints.hint(detail):
                message = hint + detail.note
            case BadHook():
                tags += filter(None, [detail.error.missing_tag])
                message = unknown_names.of_hook(detail, document)
        advised[fault] = replace(fault, message=message)
    return advised, tags


def _error(faults: Iterable[Fault], tags: list[str]) -> RulesetError:
    if not tags:
        return RulesetError(faults)
    error = MissingTags(faults)
    error.tags = tuple(dict.fromkeys(tags))
    return error
