"""The two ways to play a plan's games: the batch as it is, and the batch compiled."""

from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from operator import add
from typing import TYPE_CHECKING, Any

from ludo_kit.bots.choosing import ask
from ludo_kit.bots.lumi.search import NORMAL
from ludo_kit.bots.registry import Bot, find_bot, name_of, new_chooser, strategies_of
from ludo_kit.bots.simple import RANDOM
from ludo_kit.core import chance, phases
from ludo_kit.core.bounds import most_moves
from ludo_kit.core.machine import Machine
from ludo_kit.errors import BotError, RuleError, SimulationError
from ludo_kit.game import Game
from ludo_kit.game.machines.with_events import EventMachine
from ludo_kit.game.model import game_of
from ludo_kit.game.rule_errors import as_rule_error
from ludo_kit.game.seeds import Seed
from ludo_kit.game.session import Session
from ludo_kit.game.start import arrange, new_opening, new_start, placed_machine
from ludo_kit.native import compiling
from ludo_kit.native.errors import NativeError, NeedsPython, NotNative, Refusal
from ludo_kit.native.interrupting import run_interruptibly
from ludo_kit.ruleset.model import Ruleset, program_of, with_fixed_switches
from ludo_kit.simulation.batch import Batch
from ludo_kit.simulation.plan import Plan
from ludo_kit.simulation.tally import COLUMNS, Tally

if TYPE_CHECKING:
    from ludo_kit.native.records import Records

_A_FUNCTION = -1  # in place of a built-in strategy
_MOST_ROLLS = 2**48  # months of one game, and well within a native integer


class PythonEngine:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.batch = plan, new_batch(plan, native=False)

    def resume(self, machine: Machine, seed: int) -> None:
        """From now on, plays games on from that position, with that seed."""
        _copy_position(machine, self.batch.start)
        _set_resuming(self.batch, self.plan, machine, seed)

    def play(self, games: range) -> Tally:
        batch = self.batch
        _prepare(batch, games)
        try:
            batch.run()
        except Exception as error:
            named = as_rule_error(error, self.plan.ruleset)
            if isinstance(named, RuleError | BotError):
                named.args = (f"in game {games[batch.played]} of seed {self.plan.seed}: {named}",)
            raise named from error.__cause__ or (None if named is error else error)
        return _tally(batch, games)


class NativeEngine:
    """Plays games in compiled code. Making one may take seconds, or raise `NotNative`."""

    def __init__(self, plan: Plan, may_compile: bool = True) -> None:
        check_native(plan)
        self.plan = plan
        self._records = compiled_for(plan.ruleset, new_batch(plan, native=True), 1, may_compile)
        self._batch = self._records[0]
        self._resumed: tuple[Machine, int] | None = None

    def resume(self, machine: Machine, seed: int) -> None:
        self._resumed = machine, seed
        _copy_position(machine, self._records.model.start)
        self._records.from_model(field="start")
        _set_resuming(self._batch, self.plan, machine, seed)

    def play(self, games: range) -> Tally:
        tallies = []
        while games:
            try:
                tallies.append(self._play(games))
                break
            except NativeError as error:
                done = self._batch.played
                # The rules' counts include a part of the failed game, so its batch starts again.
                tallies += [self._play(games[:done])] if done else []
                tallies.append(self._play_in_python(games[done], error))
                games = games[done + 1 :]
        return reduce(add, tallies)

    def _play(self, games: range) -> Tally:
        _prepare(self._batch, games)
        run_interruptibly(self._records.run, self._stop)
        return _tally(self._batch, games)

    def _play_in_python(self, number: int, error: NativeError) -> Tally:
        """Plays a failed game again in CPython, which has no overflow and can name a rule."""
        if self._resumed:
            self._python.resume(*self._resumed)
        tally = self._python.play(range(number, number + 1))
        if not isinstance(error, NeedsPython):
            advice = "use the python engine"
            raise SimulationError(f"game {number} fails only natively ({error}); {advice}")
        return tally

    @cached_property
    def _python(self) -> PythonEngine:
        return PythonEngine(self.plan)

    def _stop(self) -> None:
        """From another thread: cuts short the game that is being played, and begins no other."""
        self._batch.games = self._batch.max_rolls = self._batch.max_moves = 0


Engine = PythonEngine | NativeEngine


def new_engine(plan: Plan, native: bool) -> tuple[Engine, str]:
    """An engine for the plan. If the native one is wanted and cannot be had, also the reason."""
    try:
        return (NativeEngine(plan) if native else PythonEngine(plan)), ""
    except NotNative as reason:
        return PythonEngine(plan), str(reason)


def compiled_for(
    ruleset: Ruleset, model: object, size: int = 1, may_compile: bool = True
) -> "Records":
    """Compiles a model. If it does not compile, the error names the plugin at fault."""
    try:
        return compiling.compiled(model, size, may_compile)
    except Refusal as refusal:
        for name, plugin in program_of(ruleset).called_plugins.values():
            if type(plugin) in refusal.owners:
                reason = f"the plugin `{name}` does not compile ({refusal.detail})"
                raise NotNative(reason) from refusal
        raise


def _copy_position(machine: Machine, start: Machine) -> None:
    start.copy_from(machine)
    start.copy_moves_from(machine)


# A `batch` here is a `Batch`, or its struct in native memory, which has the same fields.


def _prepare(batch: Any, games: range) -> None:
    batch.first_game, batch.games = games.start, len(games)
    batch.machine.fired[:] = [0] * len(batch.machine.fired)


def _tally(batch: Any, games: range) -> Tally:
    columns = {name: getattr(batch, name)[: len(games)] for name in COLUMNS}
    return Tally.of(games, columns, batch.machine.fired[:], batch.rotations)


def _set_resuming(batch: Any, plan: Plan, machine: Machine, seed: int) -> None:
    settings = {
        "resumes": True,
        **_bounds(machine.rolls_made + plan.max_rolls),
        **stream_keys(seed),
    }
    for name, value in settings.items():
        setattr(batch, name, value)


def _bounds(max_rolls: int) -> dict[str, Any]:
    max_rolls = min(max_rolls, _MOST_ROLLS)
    return {"max_rolls": max_rolls, "max_moves": most_moves(max_rolls)}


def stream_keys(seed: int) -> dict[str, Any]:
    return {
        f"{purpose}_key": chance.key(seed, purpose)
        for purpose in ("dice", "opening", "bots", "luck")
    }


def check_native(plan: Plan) -> None:
    """Raises `NotNative` for whatever rules that engine out and is known without compiling."""
    for bot in plan.bots:
        if callable(find_bot(bot, plan.ruleset)):
            raise NotNative(f"the bot `{name_of(bot)}` is a Python function")
    if reason := compiling.missing_package():
        raise NotNative(reason)


def is_compiled(plan: Plan) -> bool:
    return compiling.is_compiled(new_batch(plan, native=True))


def new_batch(plan: Plan, native: bool) -> Batch:
    ruleset = plan.ruleset
    if native and plan.has_fixed_switches:
        ruleset = with_fixed_switches(ruleset)
    position, everyone = arrange(ruleset, plan.players, None), ruleset.board.players
    new_machine = partial(placed_machine, ruleset, Machine, position, native)
    machine = new_machine()
    found = [find_bot(bot, ruleset) for bot in plan.bots]
    functions = {at: bot for at, bot in enumerate(found) if callable(bot)}
    own = [_A_FUNCTION if callable(bot) else bot for bot in found]
    strategies, needed = strategies_of(own), [*own, NORMAL] if plan.with_lumi else own
    program = program_of(ruleset)
    has_questions = len(program.questions) > 1
    has_start = any(rule.hook.phase == phases.START for rule in program.hooks)
    has_start |= program.needs.has_phase(phases.START)
    batch = (_HostedBatch if functions else Batch)(
        machine=machine,
        start=new_machine(),
        die=program.die,
        opening=new_opening(ruleset, plan.players),
        bots=new_chooser(plan.ruleset, machine.teams, needed, new_machine),
        given_order=[plan.players.index(name) if name in position else 0 for name in everyone],
        strategies=strategies + [RANDOM] * (len(everyone) - len(strategies)),
        has_partners=bool(ruleset.teams),
        has_questions=has_questions,
        has_deck=program.deck is not None,
        may_begin_tied=has_questions or has_start or any(machine.steps),
        totals=[0] * len(everyone),
        next_dice=machine.dice[:],
        next_bits=0,
        rotations=plan.rotations,
        players=len(plan.players),
        is_hosted=bool(functions),
        is_interpreted=not native,
        **_bounds(plan.max_rolls),
        **stream_keys(plan.seed),
    )
    if isinstance(batch, _HostedBatch):
        batch.plan, batch.functions = plan, functions
    return batch


class _CountingMachine(EventMachine):
    __slots__ = ()
    counts_firings = True


@dataclass(slots=True)
class _HostedBatch(Batch):
    """Plays on the machine of a `Game`, for bots that are Python functions."""

    plan: Plan = field(init=False)
    functions: dict[int, Bot] = field(init=False)  # by their place among the bots
    game: Game = field(init=False)
    session: Session = field(init=False)

    def begin(self, number: int) -> int:
        ruleset, seed = self.plan.ruleset, Seed(self.plan.seed, number)
        start = new_start(ruleset, self.plan.players, None, None, None, seed.stream("opening"))
        self.session = session = Session(ruleset, start, seed, _CountingMachine)
        session.machine.fired[:] = map(add, session.machine.fired, self.machine.fired)
        self.game, self.machine = game_of(session), session.machine
        return session.machine.names.index(start.turn)

    def roll(self, dice: int) -> None:
        self.session.apply(self.session.next_roll())

    def choose(self, rotation: int, bots: int) -> int:
        bot = self.bot_in_turn(rotation)
        if self.strategies[bot] != _A_FUNCTION:
            return self.bots.choose(self.machine, self.strategies[bot], bots)
        return self.session.legal.index(ask(self.functions[bot], self.plan.bots[bot], self.game))

    def move(self, index: int) -> None:
        self.session.apply(self.session.legal[index])
