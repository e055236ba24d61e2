"""`ludo-kit check`."""

import warnings
from dataclasses import asdict
from typing import Annotated, Any

import typer

from ludo_kit.authoring.sentences.outdated import outdated_in_ruleset
from ludo_kit.board.map import BoardMap
from ludo_kit.checking import examples
from ludo_kit.checking.boards import check_board_file
from ludo_kit.checking.verdict import Verdict, verdict_on
from ludo_kit.cli import options
from ludo_kit.cli.console import draw, say, say_json, tell
from ludo_kit.cli.options import open_ruleset
from ludo_kit.errors import Fault, RulesetError, UsageError
from ludo_kit.game.model import session_of
from ludo_kit.game.view import game_text
from ludo_kit.ruleset.model import Ruleset, in_force, origin_of


def check(
    rulesets: Annotated[
        list[str], typer.Argument(metavar="RULESET", help="Presets, rule files or board files.")
    ],
    conformance: Annotated[
        bool, typer.Option("--conformance", help="Also play whole games, and check each step.")
    ] = False,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
    trace: options.Trace = False,
    as_json: options.Json = False,
) -> None:
    """Find every fault in rule files, run their examples, and try a few games."""
    reports = []
    for name in rulesets:
        report: dict[str, Any] = {"ruleset": name, "faults": [], "warnings": []}
        report |= {"examples": [], "conformance": []}
        try:
            if board := check_board_file(name):
                if on or off or settings or conformance:
                    raise UsageError(f"{name} is a board, which has no rules to change or to play")
                report |= {"warnings": list(map(asdict, board[1])), "ok": True}
                if not as_json:
                    _tell_board(name, *board)
            else:
                ruleset = open_ruleset(
                    name, on, off, settings, plugin_files, may_be_house_rule=True
                )
                report |= _check_rules(name, ruleset, conformance, trace, as_json)
        except RulesetError as error:
            report |= {"faults": list(map(asdict, error.faults)), "ok": False}
            if not as_json:
                say(f"{error}\n{name}: {_counted(len(error.faults), 'fault')}", stderr=True)
        reports.append(report)
    if as_json:
        say_json({"ok": all(report["ok"] for report in reports), "rulesets": reports})
    raise typer.Exit(0 if all(report["ok"] for report in reports) else 1)


def _check_rules(
    name: str, ruleset: Ruleset, conformance: bool, trace: bool, as_json: bool
) -> dict[str, Any]:
    results, found = examples.check(ruleset, trace=trace), verdict_on(ruleset)
    found.faults.extend(it.fault for it in outdated_in_ruleset(ruleset))
    failures = _conformance(ruleset) if conformance else []
    if not as_json:
        _tell(name, ruleset, results, found, failures, trace)
    return {
        "faults": list(map(asdict, found.faults)),
        "warnings": list(map(asdict, found.warnings)),
        "examples": list(map(_as_dict, results)),
        "conformance": failures,
        "ok": not (found.faults or failures) and all(it.passed for it in results),
    }


def _tell_board(name: str, board: BoardMap | None, found: list[Fault]) -> None:
    for warning in found:
        say(f"warning: {warning}", stderr=True)
    verdict = f"{name}: ok, a board"
    if board:
        verdict += f" for {_counted(len(board.players), 'player')}, with home at step {board.home}"
    say(verdict + (f", {_counted(len(found), 'warning')}" if found else ""), "green")


def _conformance(ruleset: Ruleset) -> list[str]:
    from ludo_kit.testing import conformance_failures  # a plain check need not wait for the bots

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        failures = list(conformance_failures(ruleset))
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        say(message, "yellow", stderr=True)
    return failures


def _as_dict(result: examples.ExampleResult) -> dict[str, Any]:
    return {"name": result.name, "ok": result.passed, "faults": list(map(asdict, result.faults))}


def _tell(
    name: str,
    ruleset: Ruleset,
    results: list[examples.ExampleResult],
    found: Verdict,
    failures: list[str],
    trace: bool,
) -> None:
    for result in results:
        if trace or not result.passed:
            say(f"{'ok' if result.passed else 'FAILED'}: {result.name}", "bold")
            for fault in result.faults:
                say(fault)
            if game := result.game:
                tell(game.events, game.ruleset)
                if not result.passed:
                    draw(game_text(session_of(game)))
            say()
    for warning in found.warnings:
        say(f"warning: {warning}", stderr=True)
    for fault in found.faults:
        say(fault, stderr=True)
    for failure in failures:
        say(f"FAILED: {failure}", "bold")
    passed = sum(result.passed for result in results)
    tally = f"{passed} of {_counted(len(results), 'example')} passed" if results else "no examples"
    fine = passed == len(results) and not failures and not found.faults
    if base := origin_of(ruleset).resolved.tested_on:
        name = f"{name}, a house rule tried on {base}"
    verdict = f"{name}: {'ok' if fine else 'FAILED'}, {_counted(len(in_force(ruleset)), 'rule')} on"
    for noun, faults in ("fault", found.faults), ("warning", found.warnings):
        if faults:
            tally += f", {_counted(len(faults), noun)}"
    say(f"{verdict}, {tally}", "green" if fine else "red")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
