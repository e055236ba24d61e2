"""A game's past, and the machine that it leads to.

Undoing replays from the latest checkpoint, so going forward costs no snapshot for each action.
"""

from collections.abc import Iterator
from copy import copy
from itertools import count
from typing import NamedTuple

from ludo_kit.core import chance
from ludo_kit.errors import RuleError
from ludo_kit.events import Event, Scene
from ludo_kit.playing.blame import blame, blame_plugin
from ludo_kit.playing.moves import Move
from ludo_kit.playing.recorder import Recorder, Refused
from ludo_kit.playing.start import Start, memory_slots, set_table
from ludo_kit.playing.tracer import Tracer
from ludo_kit.ruleset.model import Ruleset

_CHECKPOINT_EVERY = 48
_DRAWS_PER_ACTION = 4096

Action = tuple[int, ...] | Move  # the dice of a roll, or a move


class _Checkpoint(NamedTuple):
    machine: Recorder  # never played on, so copies of a game can share it
    events: int
    refused: list[Refused]


class History:
    def __init__(self, ruleset: Ruleset, start: Start, decoration: int, trace: bool) -> None:
        self.ruleset, self.start, self.decoration = ruleset, start, decoration
        self.actions: list[Action] = []
        self.events: list[Event] = []
        self.refused: list[Refused] = []  # by the latest action that weighed anything
        self._legal: list[Move] | None = None
        self._retellers = ruleset._program.implementations("on_event")
        self.machine = set_table(ruleset, Tracer if trace else Recorder, start.position)
        self.machine.attach(ruleset)
        try:
            self._begin()
        except Exception as error:
            raise blame(error, self.machine, ruleset) from error
        self._checkpoints = [self._checkpoint()]

    def legal_moves(self) -> list[Move]:
        """The list is kept until the next action, so do not change it."""
        if self._legal is None:
            self._legal = self.machine.legal_moves()
        return self._legal

    def act(self, action: Action, choice: int = 0) -> list[Event]:
        """Takes a roll, or the legal move of that index. If a rule fails, nothing has changed."""
        try:
            told = self._apply(action, choice)
        except BaseException as error:
            failed = self.machine
            self.rewind(len(self.actions))
            if isinstance(error, Exception):
                raise blame(error, failed, self.ruleset) from error
            raise
        if not len(self.actions) % _CHECKPOINT_EVERY:
            self._checkpoints.append(self._checkpoint())
        return told

    def rewind(self, length: int) -> None:
        """Goes back to how things stood after that many actions."""
        del self._checkpoints[length // _CHECKPOINT_EVERY + 1 :]
        machine, events, self.refused = self._checkpoints[-1]
        kept = (len(self._checkpoints) - 1) * _CHECKPOINT_EVERY
        again = self.actions[kept:length]
        del self.actions[kept:], self.events[events:]
        self.machine, self._legal = machine.twin(), None
        for action in again:
            self._apply(action, self.legal_moves().index(action) if isinstance(action, Move) else 0)

    def copy(self) -> "History":
        twin = copy(self)
        twin.machine, twin._checkpoints = self.machine.twin(), self._checkpoints[:]
        twin.actions, twin.events = self.actions[:], self.events[:]
        return twin

    def _begin(self) -> None:
        machine, start = self.machine, self.start
        for number, rolls in enumerate(start.opening, 1):
            for player, dice in rolls.items():
                machine.told.append(
                    Event("opening", player=player, dice=dice, total=sum(dice), round=number)
                )
        slots = memory_slots(self.ruleset, start.position) if start.state else {}
        for name, value in start.state.items():
            machine._memory[slots[name]] = value
        machine.begin_turn(machine.players.index(start.turn))
        machine.advance()
        self.events += self._retold(machine.told)
        self.refused = machine.refused

    def _apply(self, action: Action, choice: int) -> list[Event]:
        machine = self.machine
        told: list[Event] = []
        machine.told, machine.refused, self._legal = told, [], None
        if isinstance(action, Move):
            machine.play(machine.choice(choice))
        else:
            machine.dice[:] = action
            machine.roll()
        machine.advance()
        if self._retellers:
            told = list(self._retold(told))
        if machine.refused or machine.choices or not isinstance(action, Move):
            self.refused = machine.refused
        self.events += told
        self.actions.append(action)
        return told

    def _retold(self, told: list[Event]) -> Iterator[Event]:
        """The events, each followed by what the plugins make of it."""
        draws = count(len(self.actions) * _DRAWS_PER_ACTION)
        move = told[0] if told and told[0].kind == "move" else None
        scene = Scene(
            self.ruleset.board, move, lambda n: chance.draw(self.decoration, next(draws), n)
        )
        for event in told:
            yield event
            given = {"event": event, "scene": scene}
            for hook in self._retellers if event.kind != "trace" else ():
                try:
                    own = list(hook.function(*map(given.get, hook.argnames)) or ())  # type: ignore[call-overload]
                except Exception as error:
                    raise blame_plugin(error, hook.plugin_name) from error
                if not all(isinstance(item, Event) for item in own):
                    message = f"`on_event` of the plugin `{hook.plugin_name}` must give only events"
                    raise RuleError(message, hook.plugin_name)
                yield from own

    def _checkpoint(self) -> _Checkpoint:
        return _Checkpoint(self.machine.twin(), len(self.events), self.refused)
