"""`train`: has Lumi learn some rules by playing itself, natively."""

import os
import random
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ludo_kit.bots.lumi.appraiser import NO_SLOT
from ludo_kit.bots.lumi.builders import new_trained_appraiser, new_tree
from ludo_kit.bots.lumi.inputs import Inputs
from ludo_kit.bots.lumi.learner import PATH, Learner
from ludo_kit.bots.lumi.network import FIRST, STEP_INPUTS, Network, Row
from ludo_kit.bots.lumi.trained_file import MOST_UNITS, add_entry, entries_in, new_entry
from ludo_kit.core import chance
from ludo_kit.core.machine import A_MOVE, OVER, Machine
from ludo_kit.documents.text import check_writable
from ludo_kit.errors import SimulationError, UsageError
from ludo_kit.game.rule_errors import rule_errors
from ludo_kit.game.seeds import Seed
from ludo_kit.game.start import arrange, new_opening, placed_machine
from ludo_kit.native.errors import NativeError, NeedsPython, NotNative
from ludo_kit.native.interrupting import run_interruptibly
from ludo_kit.ruleset.loading import RulesetLike, load
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.simulation.engines import compiled_for
from ludo_kit.simulation.plan import checked_count
from ludo_kit.simulation.simulating import Progress

if TYPE_CHECKING:
    from ludo_kit.native.records import Records

_WORK = 700_000_000  # about 40 seconds of one core, in the search's units
UNITS = 32
_FIRST_GAMES = 20  # they show how much work a game is
_MOST_GAMES = 2**48
_REPORTS = 200
_TRIAL_ACTIONS = 4000
_FIRST_WEIGHT = 0.2


def train(
    ruleset: RulesetLike,
    file: str | os.PathLike[str],
    *,
    players: int | Iterable[str] | None = None,
    games: int | None = None,
    units: int = UNITS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> str:
    """Has Lumi learn the rules by playing itself, and returns the new bot's name, `lumi:FILE`.

    It needs the `fast` extra. By default it plays as many games as take about a minute, reckoned
    without a clock, so one seed gives one file. What the file holds for other rules or players is
    kept. More hidden `units` can learn more, but need more games. `progress(done, total)` is called
    about 200 times, once the rules are compiled; if it raises, the file stays as it was.
    """
    ruleset, path = load(ruleset), Path(file)
    seed, units = Seed.checked(seed, 0).value, checked_count("units", units, MOST_UNITS)
    games = None if games is None else checked_count("games", games, _MOST_GAMES)
    check_writable(path)
    entries_in(path)  # refuses any other kind of file before the work begins
    with rule_errors(ruleset):
        learner, inputs = new_learner(ruleset, players, seed, units)
    try:
        records = compiled_for(ruleset, learner)
    except NotNative as reason:
        raise SimulationError(f"training needs the native engine, but {reason}") from reason
    native = records[0]
    native.games = games or _MOST_GAMES
    _play_until(min(_FIRST_GAMES, native.games), records, ruleset)
    games = games or max(_FIRST_GAMES, _WORK * _FIRST_GAMES // max(1, native.tree.work))
    native.games = games
    for report in range(1, _REPORTS + 1):
        _play_until(games * report // _REPORTS, records, ruleset)
        if progress:
            progress(native.played, games)
    records.to_model()
    add_entry(path, new_entry(ruleset, inputs, learner.appraiser().networks[0], games, seed))
    return f"lumi:{os.fspath(file)}"


def new_learner(
    ruleset: Ruleset, players: int | Iterable[str] | None, seed: int, units: int = UNITS
) -> tuple[Learner, Inputs]:
    program, position = program_of(ruleset), arrange(ruleset, players, None)
    new_machine = partial(placed_machine, ruleset, Machine, position, True)
    machine, start = new_machine(), new_machine()
    inputs = Inputs(program, machine.teams)
    if len({machine.teams[seat] for seat in inputs.seated}) < 2:
        raise UsageError("training needs at least two sides")
    generator = random.Random(chance.key(seed, "weights"))

    def row(size: float = _FIRST_WEIGHT) -> Row:
        return Row([size * (2 * generator.random() - 1) for _ in range(units)])

    # An input that seldom comes up would keep its first weights as noise, so those begin near 0.
    steps, crowding = inputs.blocks["steps"], min(1.0, 2 * program.pieces / len(inputs.steps))
    sizes = [
        (0.0 if at % STEP_INPUTS != FIRST else crowding * crowding) if at in steps else 1.0
        for at in range(inputs.size)
    ]
    rows = [row(size * _FIRST_WEIGHT) if size else Row([0.0] * units) for size in sizes]
    scales = _scales(ruleset.name, inputs, machine, start, generator)
    network = Network(rows, [row() for _ in position], [1.0, 1.0], scales, [NO_SLOT] * inputs.size)
    appraiser = new_trained_appraiser(inputs, [network])
    learner = Learner(
        machine=machine,
        start=start,
        die=program.die,
        opening=new_opening(ruleset, list(position)),
        tree=new_tree(program, machine.teams, appraiser, new_machine),
        path=[inputs.new_view() for _ in range(PATH)],
        targets=[0.0] * len(machine.teams),
        errors=[0.0] * len(machine.teams),
        averages=[0.0] * len(machine.teams),
        hidden_errors=Row([0.0] * units),
        key=chance.key(seed, "training"),
        games=1,
    )
    return learner, inputs


def _scales(
    name: str, inputs: Inputs, machine: Machine, start: Machine, generator: random.Random
) -> list[float]:
    """The scale of each input: for a variable, 1 over its largest value in some random play."""
    cells, largest = inputs.cells(0), [0] * inputs.size
    machine.awaiting, has_choices = OVER, False
    for action in range(_TRIAL_ACTIONS):
        if machine.awaiting == OVER:
            machine.copy_from(start)
            machine.set_luck(action)
            machine.begin_game(inputs.seated[0], True, False)
        elif machine.awaiting == A_MOVE:
            has_choices |= machine.choices > 1
            machine.play(machine.choice(int(generator.random() * machine.choices)))
        else:
            machine.throw(inputs.program.die, 0, action)
            machine.roll()
        machine.advance()
        for slot, at in cells:
            largest[at] = max(largest[at], abs(machine.read(slot)))
    if not has_choices:
        raise UsageError(f"{name} leaves its players no choice, so there is nothing to learn")
    most = (max(largest[block.start : block.stop]) for block in inputs.blocks.values())
    return [
        1 / size if size else 0.0
        for size, block in zip(most, inputs.blocks.values(), strict=True)
        for _ in block
    ]


def _play_until(number: int, records: "Records", ruleset: Ruleset) -> None:
    """Trains up to that game. One that compiled code cannot finish is played in CPython."""
    native = records[0]

    def play_natively(until: int) -> None:
        native.until = until
        run_interruptibly(records.run, lambda: setattr(native, "until", 0))

    while native.played < number:
        before = records.memory[:]
        try:
            play_natively(number)
        except NativeError as error:
            stopped = native.played
            records.memory[:] = before  # the network may have learned from a part of that game
            play_natively(stopped)
            native.until = stopped + 1
            records.to_model()
            with rule_errors(ruleset):
                records.model.run()
            if not isinstance(error, NeedsPython):
                raise SimulationError(f"training failed in game {stopped}: {error}") from error
            records.from_model()
