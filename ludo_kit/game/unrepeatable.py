"""Finds the plugin that made a replay go another way than the game did."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from ludo_kit.core.candidate import Candidate, duplicate
from ludo_kit.core.cloning import clone
from ludo_kit.errors import RuleError, listed
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.moves import Action
from ludo_kit.ruleset.model import program_of

_TRIALS = 40
ADVICE = (
    "a hook must depend on the table alone, since `undo`, `why` and loading play the game again; "
    "use `table.random` for chance, and a `state` field to remember"
)


def unrepeatable(machine: NamedMachine, actions: Sequence[Action]) -> RuleError:
    """The error for actions that no longer lead from the machine's state to where they did."""
    callees = program_of(machine.ruleset).called_plugins
    culprits: dict[str, None] = {}
    machine.plugins = SimpleNamespace(
        **{field: _Repeater(name, plugin, culprits) for field, (name, plugin) in callees.items()}
    )
    with suppress(Exception):  # it is known to go wrong somewhere
        for action in actions:
            machine.take(action, machine.legal_moves())
    names = list(culprits) or [name for name, _ in callees.values()]
    named = listed((f"`{name}`" for name in names), "or")
    return RuleError(f"the plugin {named} does not play alike each time; {ADVICE}", names[0])


class _Repeater:
    """Stands in for a plugin, and calls each hook many times on clones of one position."""

    def __init__(self, name: str, plugin: object, culprits: dict[str, None]):
        self._name, self._plugin, self._culprits = name, plugin, culprits

    def __getattr__(self, hook: str) -> Callable[..., Any]:
        return lambda *given, **named: self._call(getattr(self._plugin, hook), given, named)

    def _call(self, hook: Callable[..., Any], given: tuple[Any, ...], named: dict[str, Any]) -> Any:
        outcomes = [self._trial(hook, given, named) for _ in range(_TRIALS)]
        if outcomes.count(outcomes[0]) < _TRIALS:
            self._culprits[self._name] = None
        return hook(*given, **named)

    def _trial(
        self, hook: Callable[..., Any], given: tuple[Any, ...], named: dict[str, Any]
    ) -> object:
        copies, named_copies = list(map(_copied, given)), {k: _copied(v) for k, v in named.items()}
        return hook(*copies, **named_copies), copies, named_copies


def _copied(argument: object) -> object:
    if isinstance(argument, NamedMachine):
        return clone(argument)
    return duplicate(argument) if isinstance(argument, Candidate) else argument
