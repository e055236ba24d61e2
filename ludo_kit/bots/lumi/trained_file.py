"""A trained file: JSON, with a network for each set of rules and players that it has learned."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, filterfalse
from operator import sub
from pathlib import Path
from typing import Any

from ludo_kit import limits
from ludo_kit.bots.lumi.appraiser import NO_SLOT
from ludo_kit.bots.lumi.digest import digest_of, digests_before_upgrades, first_digest_of
from ludo_kit.bots.lumi.inputs import Inputs
from ludo_kit.bots.lumi.network import TURN_INPUTS, Network, Row
from ludo_kit.bots.lumi.plugin_code import digest_of_play
from ludo_kit.core.track import YARD
from ludo_kit.documents.text import file_error, read_text, write_atomically
from ludo_kit.errors import UsageError, listed, quoted
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.versions import plugins_record, version_changes, versions_of

FORMAT = 2
MOST_UNITS = 256
_DIGITS = 4
_FIRST_TURN_INPUTS = 3  # that format 1 had
_LARGEST_WEIGHT = 1e6
_ABOUT = {"name": str, "digest": str, "players": list, "inputs": dict, "scales": dict}

Entry = dict[str, Any]


@dataclass(frozen=True, eq=False)
class TrainedFile:
    name: str
    entries: tuple[Entry, ...]

    def entry_for(self, ruleset: Ruleset, players: Sequence[str] | None) -> Entry:
        """The entry for those rules and players. With None, only the rules' digest is checked."""
        for entry in self._entries_for(ruleset):
            if players is None or (_is_for(entry, players) and _plays_as_it_did(entry, ruleset)):
                return entry
        trained_for = self._trained_for(ruleset, players or ())
        raise UsageError(
            f"{self.name} was trained for {trained_for}; `ludo-kit train` can add that to it"
        )

    def _trained_for(self, ruleset: Ruleset, players: Sequence[str]) -> str:
        """How the entries differ from a game that none of them fits."""
        same_rules, asked = list(self._entries_for(ruleset)), quoted(ruleset.name)
        if stale := [entry for entry in same_rules if _is_for(entry, players)]:
            return f"{asked} with a plugin whose code played otherwise{_since(stale[-1], ruleset)}"
        if same_rules:
            known = ", or for ".join(dict.fromkeys(listed(it["players"]) for it in same_rules))
            return f"{known}, not for {listed(players)}"
        if same_name := [entry for entry in self.entries if entry["name"] == ruleset.name]:
            return f"{asked} with other rules{_since(same_name[-1], ruleset)}"
        names = dict.fromkeys(quoted(entry["name"]) for entry in self.entries)
        return f"{listed(names)}, not for {asked}"

    def _entries_for(self, ruleset: Ruleset) -> Iterator[Entry]:
        for digest in digest_of, first_digest_of:
            yield from (entry for entry in self.entries if entry["digest"] == digest(ruleset))
        yield from _from_before_upgrades(self, ruleset)

    def network_for(self, ruleset: Ruleset, inputs: Inputs) -> Network:
        entry = self.entry_for(ruleset, [ruleset.board.players[seat] for seat in inputs.seated])
        return network_of(entry, inputs, self.name)


def _is_for(entry: Entry, players: Sequence[str]) -> bool:
    return set(entry["players"]) == set(players)


def _plays_as_it_did(entry: Entry, ruleset: Ruleset) -> bool:
    """An entry from the first release has no record of play, and is trusted."""
    return "play" not in entry or entry["play"] == digest_of_play(ruleset, tuple(entry["players"]))


def _since(entry: Entry, ruleset: Ruleset) -> str:
    changes = version_changes(entry.get("versions", {}), versions_of(ruleset))
    return f" ({changes})" if changes else ""


def network_of(entry: Entry, inputs: Inputs, file: str) -> Network:
    """A variable that the entry lacks is left out: its rule is off, or it is newer."""
    blocks = entry["inputs"] if "steps" in entry["inputs"] else _from_format_1(entry, inputs)
    rows: list[list[float]] = []
    scales: list[float] = []
    for name, block in inputs.blocks.items():
        rows += blocks.get(name, [[]] * len(block) if "." in name else [])
        scales += [entry["scales"].get(name, 0.0)] * len(block)
        if len(rows) != block.stop or len(entry["outputs"]) != len(inputs.seated):
            raise file_error(file, "this file is damaged: its weights do not fit its rules")
    empty = Row([0.0] * len(entry["outputs"][0]))
    filled = [Row(row) if row else empty for row in rows]
    outputs = list(map(Row, entry["outputs"]))
    return Network(filled, outputs, entry["trusts"], scales, [NO_SLOT] * inputs.size)


def _from_format_1(entry: Entry, inputs: Inputs) -> dict[str, list[list[float]]]:
    """Converts to weights with the same sums. Format 1 had rows for a piece alone and joined."""
    blocks, program = entry["inputs"], inputs.program
    old, steps = blocks.get("pieces", []), []
    for alone, joined, step in zip(old[::2], old[1::2], cycle(inputs.steps)):
        if step == YARD or (step == program.track.home and not program.goal):
            joined = alone
        more = [2 * weight for weight in joined]
        steps += [alone, list(map(sub, more, alone)), joined, more, list(map(sub, joined, alone))]
    turn = blocks.get("turn", [])
    return blocks | {  # type: ignore[no-any-return]
        "steps": steps,
        "turn": turn + [[]] * (TURN_INPUTS - _FIRST_TURN_INPUTS),
        "standings": [[]] * len(inputs.blocks["standings"]),
    }


@lru_cache(maxsize=16)
def _from_before_upgrades(file: TrainedFile, ruleset: Ruleset) -> list[Entry]:
    """The entries for these rules from before a plugin gained an option or renamed one."""
    return [
        entry
        for entry in reversed(file.entries)
        if entry["digest"] in digests_before_upgrades(ruleset, entry.get("options"))
    ]


def read_trained(name: str) -> TrainedFile:
    """A bot is asked again and again, so a file is read anew only once it has changed."""
    status = Path(name).stat()
    return _read(name, status.st_ino, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=8)
def _read(name: str, *_stamp: int) -> TrainedFile:
    return parse_trained(read_text(Path(name), name, limits.SAVE_BYTES), name)


def parse_trained(text: str, name: str) -> TrainedFile:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or type(data.get("lumi")) is not int or data["lumi"] < 1:
        raise file_error(name, "this is not a whole file from `ludo-kit train`")
    if data["lumi"] > FORMAT:
        raise file_error(name, f"this file has format {data['lumi']}; it needs a newer ludo-kit")
    try:
        entries = tuple(map(_checked, data["rules"]))
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
        entries = ()
    if not entries:
        raise file_error(name, "this file is damaged; train a new one")
    return TrainedFile(name, entries)


def _checked(entry: Entry) -> Entry:
    if not all(isinstance(entry[key], kind) for key, kind in _ABOUT.items()):
        raise TypeError
    if not all(isinstance(it, str) for it in entry.get("versions", {}).values()):
        raise TypeError
    if not all(isinstance(it, list) for it in entry.get("options", {}).values()):
        raise TypeError
    scales = _numbers(list(entry["scales"].values()), len(entry["scales"]))
    units = len(entry["outputs"][0])
    if not 1 <= units <= MOST_UNITS:
        raise ValueError
    return entry | {
        "players": list(map(str, entry["players"])),
        "inputs": {name: _rows(rows, units) for name, rows in entry["inputs"].items()},
        "outputs": [_numbers(row, units) for row in entry["outputs"]],
        "trusts": _numbers(entry["trusts"], 2),
        "scales": dict(zip(entry["scales"], scales, strict=True)),
    }


def _rows(rows: Any, units: int) -> list[list[float]]:
    return [[] if row == [] else _numbers(row, units) for row in rows]


def _numbers(given: Any, size: int) -> list[float]:
    if len(given) != size or not all(abs(number) <= _LARGEST_WEIGHT for number in given):
        raise ValueError
    return list(map(float, given))


def new_entry(ruleset: Ruleset, inputs: Inputs, network: Network, games: int, seed: int) -> Entry:
    """A row of nothing but 0, for an input that never came up, is stored empty."""

    def rounded(rows: Sequence[Row]) -> list[list[float]]:
        found = ([round(weight, _DIGITS) for weight in row.weights] for row in rows)
        return [row if any(row) else [] for row in found]

    scales = {name: network.scales[block.start] for name, block in inputs.blocks.items()}
    players = tuple(ruleset.board.players[seat] for seat in inputs.seated)
    return {
        "name": ruleset.name,
        "digest": digest_of(ruleset),
        "play": digest_of_play(ruleset, players),
        **plugins_record(ruleset),
        "players": list(players),
        "games": games,
        "seed": seed,
        "trusts": [round(trust, _DIGITS) for trust in network.trusts],
        "scales": {name: scale for name, scale in scales.items() if scale},
        "outputs": rounded(network.outputs),
        "inputs": {
            name: rounded(network.inputs[block.start : block.stop])
            for name, block in inputs.blocks.items()
            if scales[name] or "." not in name
        },
    }


def entries_in(path: Path) -> tuple[Entry, ...]:
    """The entries that a file has already. A file of any other kind is refused."""
    return read_trained(str(path)).entries if path.is_file() and path.stat().st_size else ()


def add_entry(path: Path, entry: Entry) -> None:
    """Writes an entry into a file, in place of any for the same rules and players."""

    def is_replaced(old: Entry) -> bool:
        return all(old[key] == entry.get(key) for key in old.keys() & {"digest", "play", "players"})

    write_entries(path, [*filterfalse(is_replaced, entries_in(path)), entry])


def text_of(entries: Sequence[Entry]) -> str:
    return json.dumps({"lumi": FORMAT, "rules": entries}, separators=(",", ":")) + "\n"


def write_entries(path: Path, entries: Sequence[Entry]) -> None:
    text = text_of(entries)
    if len(text) > limits.SAVE_BYTES:
        raise UsageError(f"{path} would be too large to read again; train into a new file")
    write_atomically(path, text)
