"""The networks that come with ludo-kit, and which of them fits a game.

`benchmarks/networks.py` writes them, and their index. A network fits rules whose facts differ from
its preset's only within its `leeway`: the facts of the switches under which it was found to help.
"""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ludo_kit.bots.lumi.digest import facts_of
from ludo_kit.bots.lumi.inputs import Inputs
from ludo_kit.bots.lumi.network import Network
from ludo_kit.bots.lumi.plugin_code import runs_outside_code
from ludo_kit.bots.lumi.trained_file import Entry, network_of
from ludo_kit.ruleset.model import Ruleset, program_of

FOLDER = Path(__file__).with_name("networks")
INDEX = FOLDER / "index.json"
WEIGHT_STEP = 1 / 256  # the inputs' weights are stored as whole numbers of these


@lru_cache(maxsize=16)
def shipped_network(ruleset: Ruleset, teams: tuple[int, ...]) -> Network | None:
    """The network that fits; of several, the one whose preset is most like the rules."""
    if runs_outside_code(ruleset):  # which may go by a bundled plugin's name
        return None
    facts, inputs, seats = facts_of(ruleset), Inputs(program_of(ruleset), teams), len(teams)
    for name, about in sorted(_index().items(), key=lambda it: len(facts ^ it[1]["facts"])):
        if facts ^ about["facts"] <= about["leeway"]:
            # Networks for fewer players are only for boards that look the same from every seat.
            for turned in range(seats):
                if sorted((seat + turned) % seats for seat in about["seats"]) == inputs.seated:
                    network = network_of(_turned(read_shipped(name), turned), inputs, name)
                    _set_divisors(network, inputs, about["divisors"])
                    return network
    return None


def _set_divisors(network: Network, inputs: Inputs, divisors: dict[str, str]) -> None:
    """Where a switch multiplies a variable by another, the network must not see that."""
    variables = inputs.program.memory.variables
    for name, divisor in divisors.items():
        for at in inputs.blocks[name] if divisor in variables else ():
            network.divisors[at] = variables[divisor].slot


def read_shipped(name: str) -> Entry:
    entry: Entry = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    for rows in entry["inputs"].values():
        rows[:] = ([weight * WEIGHT_STEP for weight in row] for row in rows)
    return entry


def _turned(entry: Entry, seats: int) -> Entry:
    """The entry for players who each sit so many seats further on."""
    rows = entry["inputs"]["seats"]
    return entry | {"inputs": entry["inputs"] | {"seats": rows[-seats:] + rows[:-seats]}}


@cache
def _index() -> dict[str, dict[str, Any]]:
    return {
        name: about | {key: frozenset(about[key].split()) for key in ("facts", "leeway")}
        for name, about in json.loads(INDEX.read_bytes()).items()
    }
