"""Turns what a rule or plugin raised at play into a `RuleError` that names it."""

from ludo_kit.core import phases
from ludo_kit.core.fouls import Foul, WrongPhase
from ludo_kit.core.machine import Machine
from ludo_kit.dsl.names import in_phases
from ludo_kit.errors import RuleError
from ludo_kit.ruleset.model import Plugin, Ruleset
from ludo_kit.ruleset.plugin_finder import fault_from


def blame(error: Exception, machine: Machine, ruleset: Ruleset) -> RuleError:
    if isinstance(error, RuleError):
        return error
    if not machine._rule:
        return RuleError(f"the rules went wrong: {error}")
    culprit = ruleset._numbered(machine._rule)
    if not isinstance(culprit, Plugin):
        return RuleError(
            f"{culprit.source}: the rule `{culprit.name}` failed: {error}", culprit.name
        )
    if isinstance(error, WrongPhase):
        here = phases.names(machine._phase)[0]
        error.args = (
            f"this does nothing in `{here}`; use it in {in_phases(machine._effect_phases)}",
        )
    return blame_plugin(error, culprit.name)


def blame_plugin(error: Exception, name: str) -> RuleError:
    fault = fault_from(error, f"the plugin `{name}` failed", named=not isinstance(error, Foul))
    return RuleError(str(fault) if fault.line else fault.message, name)
