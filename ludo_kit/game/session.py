"""The one owner of a game: its chance, its past, and the machine that the past leads to.

Going back replays actions on another machine, from the nearest checkpoint. A replay emits no
events, so looking at the past cannot change it.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from ludo_kit.core.chance import draw
from ludo_kit.core.cloning import clone
from ludo_kit.errors import IllegalAction
from ludo_kit.game import past
from ludo_kit.game.cards.piles import top_card
from ludo_kit.game.events import Event, is_kind
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.machines.with_events import EventMachine
from ludo_kit.game.moves import Action, Move, Roll, is_choice
from ludo_kit.game.past import ACTION, EVENTS, LENGTH, Link
from ludo_kit.game.plugin_events import with_plugin_events
from ludo_kit.game.rule_errors import as_rule_error, rule_errors
from ludo_kit.game.seeds import Seed
from ludo_kit.game.start import Start, placed_machine
from ludo_kit.game.unrepeatable import unrepeatable
from ludo_kit.ruleset.model import Ruleset, program_of

_CHECKPOINT_GAP = 32  # in actions, where a game has been replayed or copied
_WIDEST_GAP = 256  # where it has only been played, so that no undo replays more than this
_NO_MOVES: list[Move] = []
_Machine = TypeVar("_Machine", bound=NamedMachine)


class Decoration(NamedTuple):
    """The stream that plugins' events drew from, up to an action, before a copy was reseeded."""

    until: int
    stream: int


def _cut_at(decorations: tuple[Decoration, ...], length: int) -> tuple[Decoration, ...]:
    return tuple(Decoration(min(until, length), stream) for until, stream in decorations)


class Checkpoint(NamedTuple):
    """The machine after so many actions. Each links to an earlier one, so copies share them."""

    length: int
    state: NamedMachine  # it is never played on
    earlier: "Checkpoint | None"

    def latest_within(self, length: int) -> "Checkpoint":
        found = self
        while found.earlier and found.length > length:
            found = found.earlier
        return found


class Undone(NamedTuple):
    action: Action
    later: "Undone | None"


class Future(NamedTuple):
    """How a game had gone on before an undo, from `length` actions and `drawn` draws."""

    length: int
    drawn: int
    undone: Undone | None
    draws: list[int]  # from the start of the game to the last undone action
    decorations: tuple[Decoration, ...]
    format_1_until: int


class Session:
    def __init__(
        self,
        ruleset: Ruleset,
        start: Start,
        seed: Seed,
        kind: type[EventMachine] = EventMachine,
        decorations: tuple[Decoration, ...] = (),
        past_draws: Sequence[int] = (),
        format_1_until: int = -1,
    ) -> None:
        """Sets a game up, and runs it to its first action.

        `past_draws` are the random numbers of a saved game whose actions are about to be applied.
        The start, and the actions up to number `format_1_until`, were played in format 1.
        """
        self._kind, self.format_1_until = kind, format_1_until
        program = program_of(ruleset)
        self.ruleset, self.start, self.seed, self.decorations = ruleset, start, seed, decorations
        self.floor = 0  # the actions up to this one cannot be undone or played again
        self.seats: dict[str, str] = {}  # the bots' names, which `play` and the table save
        self.metadata: dict[str, Any] | None = None  # the caller's, once it has asked for it
        # The latest passes, each with its copy that has the reasons, which take a replay.
        self.explained_passes: list[tuple[Event, Event]] = []  # never changed in place
        self._future: Future | None = None  # never changed in place, so copies share it
        self._listing = past.NOTHING  # worked out when it is needed
        self._dice_stream = seed.stream("dice")
        self._die, self._event_hooks = program.die, program.implementations("on_event")
        is_lone = program.dice == 1 and program.die.is_fair and not program.deck
        # One fair die has so few rolls that they are made beforehand.
        self._lone_rolls = [Roll([face]) for face in program.die.faces] if is_lone else []
        self._runs_plugins = bool(program.called_plugins)
        self.machine = machine = placed_machine(ruleset, kind, start.position)
        machine.attach(ruleset)
        machine.seed = seed
        machine.known_draws = past_draws or start.draws
        with rule_errors(ruleset):
            self.begin(machine)
            events = self._with_plugin_events(0)
        self._past: Link = None, 0, None, *events
        self.legal = machine.legal_moves()
        self._checkpoint = Checkpoint(0, machine.frozen(), None)

    def begin(self, machine: NamedMachine) -> None:
        """Runs a machine whose pieces are placed up to the first action."""
        with self._format_of(machine, 0):
            self.start.begin(machine)

    def _format_of(self, machine: NamedMachine, action: int) -> AbstractContextManager[None]:
        return machine.as_format_1() if action <= self.format_1_until else nullcontext()

    @property
    def length(self) -> int:
        """How many actions there have been."""
        length: int = self._past[LENGTH]
        return length

    @property
    def actions(self) -> list[Action]:
        self._listing = listing = self._listing.up_to(self._past)
        return listing.actions

    @property
    def events(self) -> list[Event]:
        self._listing = listing = self._listing.up_to(self._past)
        return listing.events

    def latest_actions(self) -> Iterator[Action]:
        return past.latest_actions(self._past)

    def latest_events(self) -> Iterator[Event]:
        return (event for link in past.links(self._past) for event in reversed(link[EVENTS]))

    def actors(self) -> list[str]:
        """For each action, the player who took it: the one in turn, or the one who was asked."""
        actors, in_turn = [], next(iter(self.start.position))
        for link in reversed(list(past.links(self._past))):
            action, events = link[ACTION], link[EVENTS]
            if link[LENGTH]:
                is_chosen = isinstance(action, Move) and is_choice(action)
                actors.append(events[0].player if is_chosen else in_turn)
            in_turn = next((it.player for it in reversed(events) if is_kind(it, "turn")), in_turn)
        return actors

    def reseed(self, seed: Seed) -> None:
        """Changes the chance to come, and none that is past."""
        self._future = None  # a redo would show the old dice
        if self._event_hooks and all(until < self.length for until, _ in self.decorations):
            self.decorations += (Decoration(self.length, self.seed.stream("decoration")),)
        if self.start.draws:
            self.start = replace(self.start, draws=self.start.draws[: len(self.machine.draws)])
            self.machine.known_draws = self.start.draws
        if self.machine.is_roll_off_due():
            self.start = self.start.rolled_off_anew(self.ruleset, seed.stream("opening"))
            self.start.set_roll_off(self.machine)
        self.seed = self.machine.seed = seed
        self._dice_stream = seed.stream("dice")

    def next_roll(self) -> Roll:
        """The roll or the card that the seed gives next."""
        number = self.machine.rolls_made
        if self._lone_rolls:
            return self._lone_rolls[draw(self._dice_stream, number, len(self._lone_rolls))]
        if self.ruleset.deck:
            return top_card(self.machine, self._dice_stream)
        dice = self.machine.dice[:]
        self._die.throw_all(dice, self._dice_stream, number)
        return Roll(dice)

    def apply(self, action: Action) -> list[Event]:
        """Takes an action that the game allows now. If a rule fails, nothing has changed."""
        machine, earlier = self.machine, self._past
        # Rules can be trusted to replay alike, and a plugin that has just failed cannot.
        before = machine.frozen() if self._runs_plugins else None
        events = machine.events = []
        length = earlier[LENGTH] + 1
        try:
            if length > self.format_1_until:  # a `with` would slow every action
                machine.take(action, self.legal)
            else:
                with machine.as_format_1():
                    machine.take(action, self.legal)
            if self._event_hooks:
                events = self._with_plugin_events(length)
        except BaseException as error:
            named = as_rule_error(error, self.ruleset) if isinstance(error, Exception) else error
            self._go_back_to(before or self._state_after(self.length))
            if named is error:
                raise
            raise named from error
        self.legal = machine.legal_moves() if machine.choices else _NO_MOVES
        self._past = earlier, length, action, *events
        if not length % _WIDEST_GAP:
            self._checkpoint = Checkpoint(length, machine.frozen(), self._checkpoint)
        return events

    def rewind(self, length: int) -> None:
        """Goes back to how things stood after that many actions. `redo` can take them again."""
        future = self._valid_future() or Future(
            0, 0, None, self.machine.draws[:], self.decorations, self.format_1_until
        )
        undone = future.undone
        for action in islice(self.latest_actions(), self.length - length):
            undone = Undone(action, undone)
        self._go_back_to(self._state_after(length))
        self._past, self.legal = past.cut(self._past, length), self.machine.legal_moves()
        self._checkpoint = self._checkpoint.latest_within(length)
        self.decorations = _cut_at(self.decorations, length)
        self.format_1_until = min(self.format_1_until, length)
        self._future = future._replace(length=length, drawn=len(self.machine.draws), undone=undone)

    def undo(self) -> None:
        if self.length <= self.floor:
            raise IllegalAction("there is nothing to undo")
        self.rewind(self.length - 1)

    def redo(self) -> list[Event]:
        future, then = self._valid_future(), self.length + 1
        if future is None or future.undone is None:
            raise IllegalAction("there is nothing to redo")
        known_draws, before = self.machine.known_draws, (self.decorations, self.format_1_until)
        self.machine.known_draws = future.draws
        self.decorations = _cut_at(future.decorations, then)
        self.format_1_until = min(future.format_1_until, then)
        try:
            return self.apply(future.undone.action)
        except BaseException:
            self.decorations, self.format_1_until = before
            raise
        finally:
            self.machine.known_draws = known_draws

    def _valid_future(self) -> Future | None:
        """What can still be redone. It is checked here, so that `apply` has nothing to clear."""
        future, self._future = self._future, None
        if future is None:
            return None
        undone, draws = future.undone, self.machine.draws
        for action in reversed(list(islice(self.latest_actions(), self.length - future.length))):
            if undone is None or undone.action != action:
                return None
            undone = undone.later
        is_played_alike = self.format_1_until == min(future.format_1_until, self.length)
        if (
            undone
            and is_played_alike
            and future.draws[future.drawn : len(draws)] == draws[future.drawn :]
        ):
            self._future = future._replace(length=self.length, drawn=len(draws), undone=undone)
        return self._future

    def copy(self) -> "Session":
        """An independent session, but for the metadata, which `Game.copy` copies itself."""
        length = self._past[LENGTH]
        if length - self._checkpoint.length >= _CHECKPOINT_GAP:  # or each copy would replay it all
            self._checkpoint = Checkpoint(length, self.machine.frozen(), self._checkpoint)
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.seats, twin.machine = self.seats.copy(), clone(self.machine)
        return twin

    def begin_here(self) -> None:
        """Makes the present the earliest point to replay from, after a change to the machine."""
        self.floor, self.legal = self.length, self.machine.legal_moves()
        self._checkpoint = Checkpoint(self.length, self.machine.frozen(), None)

    def replay(self, machine: NamedMachine, since: int) -> Iterator[int]:
        """Replays the game on a machine, up to the present.

        From `since` on, it yields how many actions the machine has taken, whenever that changes.
        """
        latest = self._checkpoint
        at, origin, _ = latest.latest_within(since)
        actions = list(islice(self.latest_actions(), self.length - at))[::-1]
        machine.take_over(origin)
        with rule_errors(self.ruleset):
            for number, action in enumerate(actions, at + 1):
                if number > since:
                    yield number - 1
                legal = machine.legal_moves()
                if not machine.allows(action, legal):
                    raise unrepeatable(self.new_machine(NamedMachine, origin), actions)
                with self._format_of(machine, number):
                    machine.take(action, legal)
                if number >= latest.length + _CHECKPOINT_GAP:
                    latest = Checkpoint(number, machine.frozen(), latest)
        if self._runs_plugins and machine.visible_state() != self.machine.visible_state():
            raise unrepeatable(self.new_machine(NamedMachine, origin), actions)
        self._checkpoint = latest
        yield self.length

    def new_machine(self, kind: type[_Machine], state: NamedMachine | None = None) -> _Machine:
        """A machine that knows the random draws so far, and stands at `state` if that is given."""
        machine = program_of(self.ruleset).new_machine(kind, self.machine.teams)
        machine.attach(self.ruleset)
        machine.known_draws, machine.seed = self.machine.draws, self.seed
        self.start.set_roll_off(machine)
        if state:
            machine.take_over(state)
        return machine

    def _state_after(self, length: int) -> NamedMachine:
        machine = self.new_machine(NamedMachine)
        steps = self.replay(machine, length)
        next(steps)
        state = machine.frozen()
        list(steps)  # the rest shows whether plugins have played as they did before
        return state

    def _go_back_to(self, state: NamedMachine) -> None:
        """Puts that state on a new machine, since Ctrl-C may have left the old one half changed."""
        old = self.machine
        self.machine = self.new_machine(self._kind, state)
        del old.draws[state.draws_made() :]
        self.machine.draws, self.machine.known_draws = old.draws, old.known_draws

    def _with_plugin_events(self, action: int) -> list[Event]:
        machine = self.machine
        if not self._event_hooks:
            return machine.events
        earlier = (stream for until, stream in self.decorations if action <= until)
        stream = next(earlier, None) or self.seed.stream("decoration")
        return list(with_plugin_events(machine.events, self._event_hooks, machine, stream))
