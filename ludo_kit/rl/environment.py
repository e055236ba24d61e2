"""The environment: it rolls the dice, and agents choose the moves."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from operator import attrgetter
from struct import Struct
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ludo_kit import limits
from ludo_kit.core.machine import A_ROLL, OVER
from ludo_kit.errors import IllegalAction, UsageError
from ludo_kit.game.machines.with_events import EventMachine
from ludo_kit.game.model import Game, session_of
from ludo_kit.game.moves import Move
from ludo_kit.game.seeds import new_seed
from ludo_kit.rl import encoding
from ludo_kit.rl.rewards import Reward, is_by_place, reward_of
from ludo_kit.ruleset.loading import RulesetLike, load
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.seating import seat_players

_RENDER_MODES = ["ansi", "human"]
_WHOLE, _FLOAT, _FLAG = map(numpy.dtype, ("int64", "float32", "int8"))


@cache
def _packer(numbers: int) -> Callable[..., bytes]:
    return Struct(f"{numbers}q").pack


class Observation(TypedDict):
    observation: NDArray[numpy.float32]
    action_mask: NDArray[numpy.int8]


class Environment(OrderEnforcingWrapper):
    """An environment in PettingZoo's own wrapper, with the types that PettingZoo lacks."""

    if TYPE_CHECKING:
        game: Game
        agents: list[str]
        possible_agents: list[str]
        agent_selection: str
        rewards: dict[str, float]
        terminations: dict[str, bool]
        truncations: dict[str, bool]
        infos: dict[str, dict[str, Any]]

        def reset(self, seed: int | None = None, options: object = None) -> None: ...
        def step(self, action: int | numpy.integer[Any] | None) -> None: ...
        def observe(self, agent: str) -> Observation: ...
        def agent_iter(self, max_iter: int = ...) -> Iterable[str]: ...
        def last(
            self, observe: bool = True
        ) -> tuple[Observation, float, bool, bool, dict[str, Any]]: ...
        def render(self) -> str | None: ...
        def close(self) -> None: ...

    else:  # the wrapper finds these only after a failed look-up, which is slow
        agents = property(attrgetter("env.agents"))
        agent_selection = property(attrgetter("env.agent_selection"))
        last = property(attrgetter("env.last"))

    def __str__(self) -> str:
        return str(self.env)


def env(
    ruleset: RulesetLike = "classic",
    players: int | Iterable[str] | None = None,
    *,
    max_rolls: int = limits.ROLLS,
    render_mode: Literal["ansi", "human"] | None = None,
    skip_forced: bool = False,
    reward: Reward = "win",
) -> Environment:
    """A PettingZoo AEC environment. A game is truncated after `max_rolls`.

    With `skip_forced`, a move that is the only one is played without asking.
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise UsageError(f"`render_mode` must be ansi or human, not {render_mode!r}")
    if max_rolls < 1:
        raise UsageError("the most rolls in a game must be at least 1")
    ruleset = load(ruleset)
    return Environment(
        _Environment(
            ruleset,
            seat_players(ruleset, players),
            max_rolls,
            render_mode,
            skip_forced,
            is_by_place(reward),
        )
    )


class _Environment(AECEnv):
    infos: dict[str, dict[str, dict[int, Move]]]

    def __init__(
        self,
        ruleset: Ruleset,
        players: tuple[str, ...],
        max_rolls: int,
        mode: str | None,
        skip_forced: bool,
        by_place: bool,
    ):
        super().__init__()
        self.metadata = {
            "name": "ludo_kit_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode, self._max_rolls = mode, max_rolls
        self._skips_forced, self._by_place = skip_forced, by_place
        self.game = Game(ruleset, players, seed=new_seed(), number=-1)
        self.possible_agents = list(self.game.players)
        self._actions = encoding.action_count(ruleset)
        size = len(self._encoder.observation(session_of(self.game), players[0]))
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in players}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-(2**31), 2**31, (size,), numpy.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), numpy.int8),
            )
            for agent in players
        }

    @cached_property
    def _encoder(self) -> encoding.Encoder:
        return encoding.Encoder(session_of(self.game))

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Begins a seed's first game; or, with no seed, the next game of the seed before."""
        before = self.game
        seed, number = (
            (before.seed, session_of(before).seed.number + 1) if seed is None else (seed, 0)
        )
        self.game = Game(before.ruleset, before.players, seed=seed, number=number)
        self.agents = self.possible_agents[:]
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {"moves": {}} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._roll_on()

    def observe(self, agent: str) -> Observation:
        mask = numpy.zeros(self._actions, _FLAG)
        if agent == self.agent_selection:
            for action in self._moves:
                mask[action] = 1
        numbers = self._encoder.observation(session_of(self.game), agent)
        packed = _packer(len(numbers))(*numbers)  # numpy is slow to read a list
        return {"observation": numpy.frombuffer(packed, _WHOLE).astype(_FLOAT), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = None if action is None or action != int(action) else self._moves.get(int(action))
        if move is None:
            raise IllegalAction(
                f"action {action} is masked; {agent} may take {sorted(self._moves)}"
            )
        self.game.play(move)
        self._roll_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""

    def _roll_on(self) -> None:
        session = session_of(self.game)
        machine = session.machine
        while machine.awaiting != OVER:
            if machine.awaiting == A_ROLL and machine.rolls_made < self._max_rolls:
                session.apply(session.next_roll())
            elif machine.is_cut_short(self._max_rolls):
                break
            elif machine.choices == 1 and self._skips_forced:
                session.apply(session.legal[0])
            else:
                self._moves = self._encoder.actions(session)
                self.infos = infos = self.infos.copy()
                infos[self.agent_selection] = {"moves": {}}
                self.agent_selection = agent = machine.names[machine.player]
                infos[agent] = {"moves": self._moves.copy()}
                return
        self._end(machine)

    def _end(self, machine: EventMachine) -> None:
        self._moves, self.agent_selection = {}, self.game.turn or self.agent_selection
        self.infos = {agent: {"moves": {}} for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, self.game.over)
        self.truncations = dict.fromkeys(self.agents, not self.game.over)
        seats = {agent: machine.names.index(agent) for agent in self.agents}
        self.rewards = {agent: reward_of(machine, seats[agent], self._by_place) for agent in seats}
        self._accumulate_rewards()
