"""The saved game: a JSON record with the resolved rules, every action, and where they led."""

import json
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any
from unicodedata import normalize

from jsonschema import Draft202012Validator

from ludo_kit import limits
from ludo_kit.documents.schemas import schema
from ludo_kit.documents.text import file_error
from ludo_kit.errors import (
    Fault,
    IllegalAction,
    RuleError,
    RulesetError,
    UsageError,
    listed,
    one_line,
)
from ludo_kit.extension.finding import LocalPlugin
from ludo_kit.game.actions import read_action
from ludo_kit.game.cards.seen import SeenSession
from ludo_kit.game.machines.tracing import machine_kind
from ludo_kit.game.machines.variables import checked_state
from ludo_kit.game.notation import spell_action
from ludo_kit.game.saves.metadata import checked_metadata
from ludo_kit.game.saves.outcome import difference, outcome_of
from ludo_kit.game.seeds import Seed
from ludo_kit.game.session import Decoration, Session
from ludo_kit.game.start import Start, arrange
from ludo_kit.game.unrepeatable import ADVICE
from ludo_kit.ruleset import serialising
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.ruleset.versions import version_changes, versions_at_hand, versions_of

FORMAT = 2


class NotASave(RulesetError):
    """The text is not a saved game at all."""


class BrokenSave(RulesetError):
    """The text begins as a save does, but is cut short or is no JSON."""


class EditedSave(RulesetError):
    """The save's checksum does not match its content."""


def write_save(session: Session, for_pickle: bool = False) -> str:
    if isinstance(session, SeenSession):
        raise UsageError("a copy from `seen_by` cannot be saved: its past is not all there")
    record = {
        "format": FORMAT,
        "seed": session.seed.value,
        "number": session.seed.number,
        "seats": session.seats,
        "position": _position(session),
        "outcome": outcome_of(session.machine),
        "start": {
            key: value
            for key, value in vars(session.start).items()
            if value is not None and (key != "draws" or value)
        },
        "ruleset": serialising.to_data(session.ruleset, whole=for_pickle),
        "actions": list(map(spell_action, session.actions)),
    }
    if versions := versions_of(session.ruleset):
        record["versions"] = versions
    if session.machine.draws:
        record["draws"] = session.machine.draws
    if session.decorations:  # as text, since tools round numbers of 64 bits
        record["decorations"] = [[until, str(stream)] for until, stream in session.decorations]
    if session.format_1_until >= 0:
        record["format_1_until"] = session.format_1_until
    if session.metadata:
        record["metadata"] = checked_metadata(session.metadata)
    record["checksum"] = checksum(record)
    text = _as_json(record, indent=1)
    if for_pickle or len(text.encode()) <= limits.SAVE_BYTES:
        return text
    text = _as_json(record, separators=(",", ":"))
    if len(text.encode()) > limits.SAVE_BYTES:  # it could never be opened
        cause = "with its `metadata`, " if session.metadata else ""
        limit = f"the size limit of {limits.SAVE_BYTES // 1_000_000} MB"
        raise UsageError(f"{cause}this game is over {limit} for a save")
    return text


def _as_json(record: Mapping[str, Any], **layout: Any) -> str:
    """Writes JSON. If NFC normalising on loading would change any text, it escapes all of it."""
    text = json.dumps(record, ensure_ascii=False, **layout)
    is_stable = normalize("NFC", text.encode(errors="replace").decode()) == text
    return (text if is_stable else json.dumps(record, **layout)) + "\n"


def read_save(
    text: str, name: str, local_plugins: tuple[LocalPlugin, ...], trace: bool = False
) -> Session:
    """Plays the saved actions again, which restores all state."""
    saved = _checked_record(text, name)
    ruleset = _read_rules(saved, name, local_plugins)
    seed, where = Seed(saved["seed"], saved["number"]), "its start"
    try:
        start = _read_start(saved["start"], ruleset)
        decorations = tuple(
            Decoration(until, int(text)) for until, text in saved.get("decorations", ())
        )
        draws, actions = saved.get("draws", ()), saved["actions"]
        old = len(actions) if saved["format"] == 1 else saved.get("format_1_until", -1)
        session = Session(ruleset, start, seed, machine_kind(trace), decorations, draws, old)
        for number, action in enumerate(actions, 1):
            where = f"action {number}"
            session.apply(read_action(session, action))
    except RuleError as error:
        if changes := version_changes(saved.get("versions", {}), versions_of(ruleset)):
            message = f"this saved game fails at {where}: {error}"
            raise file_error(name, message + _since_saving(changes)) from error
        raise
    except (IllegalAction, UsageError) as error:
        message = f"this saved game breaks its own rules at {where}: {error}"
        raise file_error(name, message + _plugin_advice(ruleset, saved)) from None
    if "outcome" in saved and (changed := difference(saved["outcome"], session.machine)):
        message = f"the moves no longer lead to the saved outcome: {changed}"
        raise file_error(name, message + _plugin_advice(ruleset, saved))
    if _position(session) != saved["position"]:
        message = "the moves no longer lead to the saved position"
        raise file_error(name, message + _plugin_advice(ruleset, saved))
    session.seats, session.machine.known_draws = saved["seats"], start.draws
    session.metadata = saved.get("metadata")
    return session


def _read_rules(
    saved: Mapping[str, Any], name: str, local_plugins: tuple[LocalPlugin, ...]
) -> Ruleset:
    try:
        return serialising.from_data(saved["ruleset"], name, local_plugins)
    except RulesetError as error:
        versions = saved.get("versions", {})
        now = versions_at_hand(versions, local_plugins)
        if changes := version_changes(versions, now):
            note = _since_saving(changes)
        elif missing := [f"`{it}` {one_line(versions[it])}" for it in versions if it not in now]:
            note = f"\nIt was saved with {listed(missing)}."
        else:
            raise
        *others, last = error.faults
        raise RulesetError([*others, replace(last, message=last.message + note)]) from None


def _since_saving(changes: str) -> str:
    return f"\nSince it was saved, {changes}. Open it with the earlier version."


def _plugin_advice(ruleset: Ruleset, saved: Mapping[str, Any]) -> str:
    if changes := version_changes(saved.get("versions", {}), versions_of(ruleset)):
        return _since_saving(changes)
    program = program_of(ruleset)
    amending = (hook.plugin_name for hook in program.implementations("amend_ruleset"))
    playing = (name for name, _ in program.called_plugins.values())
    names = [f"`{name}`" for name in dict.fromkeys([*playing, *amending])]
    return f"\nHas the plugin {listed(names, 'or')} changed? If not: {ADVICE}" if names else ""


def _position(session: Session) -> dict[str, list[int]]:
    position = session.machine.position()
    return {player: sorted(steps) for player, steps in position.items()}


def _checked_record(text: str, name: str) -> dict[str, Any]:
    """Parses a save, and checks that it is whole, unedited and of a known format."""
    try:
        record = json.loads(normalize("NFC", text), parse_float=_whole_number)
    except json.JSONDecodeError as error:
        message = "this is not a whole saved game: it is cut short, damaged, or not JSON"
        is_json = text.lstrip().startswith("{")  # any other file may be a picture, and unreadable
        excerpt = text.split("\n")[error.lineno - 1] if is_json else ""
        kind = BrokenSave if is_json else NotASave
        raise kind([Fault(name, error.lineno, error.colno, message, excerpt)]) from None
    except (RecursionError, ValueError):
        record = None
    if not isinstance(record, dict) or not record.keys() & {"actions", "checksum"}:
        raise NotASave([Fault(name, 0, 0, "this is not a saved game")])
    if isinstance(record.get("format"), int) and record["format"] > FORMAT:
        message = f"this game was saved in the newer format {record['format']}; upgrade ludo-kit"
        raise file_error(name, message)
    if record.get("checksum") != checksum(record):
        message = "this saved game was edited or damaged: its checksum does not match"
        raise EditedSave([Fault(name, 0, 0, message)])
    for problem in Draft202012Validator(schema("game")).iter_errors(record):
        place = "/".join(map(str, problem.absolute_path)) or "its top level"
        raise file_error(name, f"this saved game is damaged at {place}")
    if "metadata" in record:  # where 4.0 must stay what it is
        record["metadata"] = json.loads(normalize("NFC", text))["metadata"]
    return record


def _read_start(saved: Mapping[str, Any], ruleset: Ruleset) -> Start:
    position = arrange(ruleset, None, saved["position"])
    if saved["turn"] not in position:
        raise UsageError("the player who begins is not in the game")
    opening = tuple(
        {player: tuple(rolls[player]) for player in position if player in rolls}
        for rolls in saved["opening"]
    )
    return Start(
        position,
        checked_state(ruleset, position, saved["state"]),
        saved["turn"],
        opening,
        tuple(saved.get("draws", ())),
        saved.get("is_from_setup", False),
    ).with_cards(ruleset, *map(saved.get, ("hands", "deals", "stock")))


def checksum(record: Mapping[str, Any]) -> str:
    """The record's digest. It ignores layout and the order of keys, so formatters are safe."""
    rest = {key: value for key, value in record.items() if key != "checksum"}
    canonical = json.loads(json.dumps(rest), parse_float=_whole_number)
    text = json.dumps(canonical, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(normalize("NFC", text).encode(errors="replace")).hexdigest()


def _whole_number(text: str) -> float:
    """Reads 4.0 as 4, since JSON tools write either for the other."""
    number = float(text)
    return int(number) if number.is_integer() else number
