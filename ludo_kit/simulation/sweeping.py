"""A sweep: one ruleset with each mix of some settings' values."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations, islice, product
from math import prod
from typing import Any

from ludo_kit import limits
from ludo_kit.documents.nodes import Faults, fold
from ludo_kit.errors import RulesetError, UsageError, quoted
from ludo_kit.ruleset.loading import changed, checked_changes
from ludo_kit.ruleset.model import Ruleset

Sweep = Mapping[str, Iterable[Any]]
PLAYERS = "players"  # as a key, it is how many are seated, and no setting of the file


def grid(sweep: Sweep) -> list[dict[str, Any]]:
    """Each mix of the values. The last key changes fastest."""
    for one, other in combinations(sweep, 2):
        if all(a == b for a, b in zip(*(fold(it).split(".") for it in (one, other)), strict=False)):
            raise UsageError(f"{quoted(one)} and {quoted(other)} sweep the same setting")
    axes = [_checked_values(key, values) for key, values in sweep.items()]
    if prod(map(len, axes)) > limits.SWEEP:
        raise UsageError(f"this sweep is over the limit of {limits.SWEEP} variants")
    if prod(map(len, axes)) < 2:
        raise UsageError("a sweep needs at least two values")
    return [dict(zip(sweep, mix, strict=True)) for mix in product(*axes)]


def _checked_values(key: str, given: Iterable[Any]) -> list[Any]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise UsageError(f"the sweep of {quoted(key)} needs a list of values, not {given!r}")
    # numpy's numbers become Python's own.
    values = [getattr(it, "tolist", lambda it=it: it)() for it in islice(given, limits.SWEEP + 1)]
    for one, other in combinations(map(as_written, values), 2):
        if one == other:
            raise UsageError(f"the sweep of {quoted(key)} has {quoted(one)} twice")
    if key == PLAYERS and not all(type(value) is int for value in values):
        raise UsageError(f"the sweep of `{PLAYERS}` needs numbers of players, such as 2, 3 and 4")
    return values


def variant(ruleset: Ruleset, values: Mapping[str, Any]) -> Ruleset:
    """The ruleset with those values, and named after them."""
    changes: dict[str, Any] = {}
    for key in (key for key in values if key != PLAYERS):
        *path, last = key.split(".")
        section = changes
        for name in path:
            section = section.setdefault(name, {})
        section[last] = values[key]
    name, faults = label(values), Faults()
    try:
        made = changed(ruleset, checked_changes(changes, name, faults), faults)
    except RulesetError as error:
        said = str(error)
        raise UsageError(said if said.startswith(name) else f"{name}: {said}") from None
    return replace(made, name=name)


def label(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={as_written(value)}" for key, value in values.items())


def as_written(value: object) -> str:
    """The value as a rule file writes it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_written, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {as_written(it)}' for key, it in value.items())}}}"
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
