"""Says what the trial games mean: faults if the game cannot work, and otherwise warnings."""

import io
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace

from ludo_kit.checking.no_effect import parts_with_no_effect
from ludo_kit.checking.trial import STILL_ACTIONS, Ending, Trial, play_trials
from ludo_kit.checking.warnings import warnings_in_files
from ludo_kit.core.bounds import LONGEST_TURN
from ludo_kit.documents.nodes import Node
from ludo_kit.errors import Fault, RuleError, RuleFailed, listed
from ludo_kit.ruleset.advice.causes import fault_for_user
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.model import Ruleset, origin_of, program_of

_ENDING_EFFECTS = {"win", "lose", "end game"}


@dataclass(frozen=True)
class Verdict:
    faults: list[Fault]
    warnings: list[Fault]


def verdict_on(ruleset: Ruleset) -> Verdict:
    """What `ludo-kit check` and the editor learn from a ruleset's files and its trial games."""
    with redirect_stdout(io.StringIO()):  # a plugin may print as it plays
        return _verdict_on(ruleset)


def _verdict_on(ruleset: Ruleset) -> Verdict:
    resolved, program = origin_of(ruleset).resolved, program_of(ruleset)
    warnings = warnings_in_files(ruleset, resolved, program)
    if not _can_end(program):
        message = "nobody can win: no rule that is on says `win`, `lose` or `end game`"
        return Verdict([Fault(resolved.document.source.name, 0, 0, message)], warnings)
    trials = play_trials(ruleset)
    first_of_each = {trial.ending: trial for trial in reversed(trials)}
    found = [
        _fault(resolved, trial, sum(other.ending is ending for other in trials), len(trials))
        for ending, trial in first_of_each.items()
        if ending is not Ending.RESULT
    ]
    if not first_of_each.keys() & {Ending.RESULT, Ending.CUT_SHORT}:
        return Verdict(found, warnings)  # in a game that cannot work, no rule has an effect
    return Verdict([], parts_with_no_effect(ruleset) + warnings + found)


def _can_end(program: Program) -> bool:
    """Whether a rule can end the game. What a plugin does shows only in play."""
    hooks = [rule.hook for rule in program.hooks_in_force]
    return bool(program.plugin_hooks) or any(_ENDING_EFFECTS & {*hook.spellings} for hook in hooks)


def _fault(resolved: Resolved, trial: Trial, alike: int, total: int) -> Fault:
    document, name = resolved.document, trial.error.rule if trial.error else ""
    place, refusers = Node(None, document.source), _refusers(trial)
    if isinstance(trial.error, RuleFailed):
        kind, why, file, line = trial.error.failure
        what = f"the {kind} `{name}` failed: {why}".partition("\n")[0]
        what = f"{file}:{line}: {what}" if kind == "plugin" and line else what
        if entry := document.section(f"{kind}s").value.get(name):
            place = entry.value["hook"] if kind == "rule" else entry.name_place()
        place = document.value.get(name, place) if name == "score" else place
    elif trial.error:
        what = str(trial.error)
    elif trial.ending is Ending.STUCK:
        what = f"the game got stuck: {_why_stuck(trial, refusers)}"
    elif trial.ending is Ending.NO_CARD:
        what = f"the game got stuck: nobody could play a card for {LONGEST_TURN:,} turns"
    elif trial.ending is Ending.NO_RESULT:
        what = "the game ended with no winner: nobody could go on, and no rule had said `win`"
    else:
        what = f"the game had not ended after {trial.actions:,} rolls and moves"
    players = "1 player" if trial.players == 1 else f"{trial.players} players"
    message = f"{what} (in {alike} of {total} trial games, first with {players})"
    return replace(fault_for_user(resolved, place, message, name), rules=tuple(refusers))


def _refusers(trial: Trial) -> dict[str, str]:
    """The source of each rule that refused a stuck game's last roll."""
    with suppress(RuleError):
        if trial.game and trial.ending is Ending.STUCK:
            return {why.rule: why.source for why in trial.game.why() if why.rule}
    return {}


def _why_stuck(trial: Trial, refusers: dict[str, str]) -> str:
    assert trial.game is not None
    moved = any(event.kind == "move" for event in trial.game.events)
    still = f"in {STILL_ACTIONS:,} rolls and moves"
    what = f"no piece moved any further {still}" if moved else f"no piece ever moved {still}"
    rules = [f"`{rule}` ({source})" for rule, source in refusers.items()]
    return f"{what}; the last roll was refused by {listed(rules)}" if rules else what
