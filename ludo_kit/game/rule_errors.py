"""Turns what a rule or plugin raised at play into a `RuleError` that names it."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb
from types import FrameType

from ludo_kit.core import phases
from ludo_kit.core.machine import Machine
from ludo_kit.core.mistakes import RuleMistake, WrongPhase
from ludo_kit.dsl.compiler import RULES_FILE
from ludo_kit.dsl.names import in_phases
from ludo_kit.errors import Failure, LudoKitError, RuleError, RuleFailed
from ludo_kit.extension.finding import fault_from
from ludo_kit.ruleset.model import Plugin, Ruleset, numbered, program_of


def _failed(message: str, name: str, failure: Failure) -> RuleFailed:
    error = RuleFailed(message, name)
    error.failure = failure
    return error


@contextmanager
def rule_errors(ruleset: Ruleset) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if (named := as_rule_error(error, ruleset)) is error:
            raise
        raise named from error


def as_rule_error(error: Exception, ruleset: Ruleset) -> Exception:
    """A `RuleError` if a rule made a mistake or a plugin was running; or else the same error."""
    # The machine is looked for in the traceback, since it may be one that a bot thinks with.
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    machines = [owner for owner in map(_owner, frames) if isinstance(owner, Machine)]
    if isinstance(error, LudoKitError) or not machines:
        return error
    if isinstance(error, WrongPhase):
        phase, wanted = machines[-1].phase_and_wanted()
        here = phases.name_of(phase)
        error.args = (f"this does nothing in `{here}`; use it in {in_phases(wanted)}",)
    if plugin := _running_plugin(frames, ruleset):
        return plugin_error(error, plugin)
    if not isinstance(error, RuleMistake):
        return error
    if not machines[-1].running_rule():  # the board's branches or the deck are to blame
        return _failed(f"{ruleset.name}: {error}", "", Failure("rule", str(error), ruleset.name, 0))
    culprit = numbered(ruleset, machines[-1].running_rule())
    if isinstance(culprit, Plugin):
        return plugin_error(error, culprit.name)
    file, _, line = culprit.source.rpartition(":")
    place = (file, int(line)) if line.isdecimal() else (culprit.source, 0)
    message = f"{culprit.source}: the rule `{culprit.name}` failed: {error}"
    return _failed(message, culprit.name, Failure("rule", str(error), *place))


def plugin_error(error: Exception, name: str) -> RuleError:
    is_named = not isinstance(error, RuleMistake)
    fault = fault_from(error, f"the plugin `{name}` failed", named=is_named)
    why = f"{type(error).__name__}: {error}" if is_named else str(error)
    failure = Failure("plugin", why, fault.file, fault.line)
    return _failed(str(fault) if fault.line else fault.message, name, failure)


def _running_plugin(frames: list[FrameType], ruleset: Ruleset) -> str | None:
    """The plugin that the innermost of the machine's hooks had called, if any."""
    hooks = [at for at, frame in enumerate(frames) if frame.f_code.co_filename == RULES_FILE]
    if not hooks or hooks[-1] + 1 == len(frames):
        return None
    caller, callee = frames[hooks[-1]], frames[hooks[-1] + 1]
    if callee.f_globals["__name__"].partition(".")[0] == "ludo_kit":
        return None
    program, arguments = program_of(ruleset), list(callee.f_locals.values())
    for name, plugin in program.called_plugins.values():
        if any(plugin is argument for argument in arguments):
            return name
    return numbered(ruleset, caller.f_locals["table"].running_rule()).name


def _owner(frame: FrameType) -> object:
    return frame.f_locals.get("self")
