"""A game in progress."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from ludo_kit import limits
from ludo_kit.board.branch_square import in_order
from ludo_kit.core.machine import A_ROLL, OVER
from ludo_kit.documents.text import decode, read_text, write_atomically
from ludo_kit.errors import listed
from ludo_kit.extension.finding import LocalPlugin
from ludo_kit.game.actions import checked_resignation, checked_roll, find_move
from ludo_kit.game.cards.piles import draw_outcomes, hand_of
from ludo_kit.game.cards.seen import seed_for_copies, seen_by
from ludo_kit.game.consequences import describe
from ludo_kit.game.events import Event
from ludo_kit.game.machines import standing
from ludo_kit.game.machines.tracing import TracingMachine, machine_kind
from ludo_kit.game.moves import Move, Refusal, without_its_secret
from ludo_kit.game.notation import spell_action
from ludo_kit.game.saves.format import read_save, write_save
from ludo_kit.game.saves.metadata import checked_metadata
from ludo_kit.game.searching import position_key, roll_outcomes
from ludo_kit.game.seeds import Seed
from ludo_kit.game.session import Session
from ludo_kit.game.start import new_start
from ludo_kit.game.view import AWAITED, Awaited, View, game_svg, game_text, scores, view
from ludo_kit.game.why import refusals
from ludo_kit.ruleset.loading import Plugins, RulesetLike, load, sort_plugins
from ludo_kit.ruleset.model import Ruleset, origin_of
from ludo_kit.ruleset.seating import find_player

MoveLike = Move | str | Sequence[Any] | Mapping[str, Any]  # the last two come from JSON


class Game:
    """One game under one ruleset. A wrong action raises `IllegalAction`, and changes nothing.

    `players` is a list of names or a number; a `position` names them too. Without `turn`, the
    ruleset's opening decides who begins. One `seed` and `number` always give the same dice.
    With `trace`, the events also tell each effect of each rule.
    """

    def __init__(
        self,
        ruleset: RulesetLike,
        players: int | Iterable[str] | None = None,
        *,
        seed: int | None = None,
        number: int = 0,
        position: Mapping[str, Iterable[int | str] | Mapping[Any, int]] | None = None,
        turn: str | None = None,
        state: Mapping[str, int] | None = None,
        hands: Mapping[str, Iterable[str]] | None = None,
        deals: Mapping[str, Iterable[str]] | None = None,
        stock: Iterable[str] | None = None,
        trace: bool = False,
    ) -> None:
        ruleset, chance = load(ruleset), Seed.checked(seed, number)
        start = new_start(ruleset, players, position, turn, state, chance.stream("opening"))
        start = start.with_cards(ruleset, hands, deals, stock)
        self._session = Session(ruleset, start, chance, machine_kind(trace))

    @property
    def ruleset(self) -> Ruleset:
        """The rules that this game is played by."""
        return self._session.ruleset

    @property
    def seed(self) -> int:
        """What fixes the dice. Whoever knows it can foresee them."""
        return self._session.seed.value

    @property
    def players(self) -> tuple[str, ...]:
        """Who plays, in the order of their seats."""
        return self._session.machine.seated()

    @property
    def turn(self) -> str | None:
        """The player who must act; None once the game is over."""
        machine = self._session.machine
        return None if machine.awaiting == OVER else machine.in_turn()

    @property
    def awaiting(self) -> Awaited | None:
        """`"roll"`, `"move"`, or None once the game is over."""
        return AWAITED[self._session.machine.awaiting]

    @property
    def question(self) -> str | None:
        """The name of the question that `turn` must answer, by playing one of the legal moves."""
        machine = self._session.machine
        return machine.program.questions[machine.question] or None

    @property
    def over(self) -> bool:
        """Whether the game has ended, with a winner or without."""
        return self._session.machine.awaiting == OVER

    @property
    def position(self) -> dict[str, tuple[int, ...]]:
        """Each player's steps, in rising order. A square off its route is the cell's name."""
        return {player: tuple(in_order(steps)) for player, steps in self.pieces.items()}

    @property
    def pieces(self) -> dict[str, tuple[int, ...]]:
        """Each player's steps, in the order of the numbers that `Move.piece` gives."""
        return self._session.machine.position()

    @property
    def counts(self) -> tuple[int, ...]:
        """The numbers waiting to be moved, granted ones first."""
        return self._session.machine.waiting_counts()

    @property
    def state(self) -> dict[str, int]:
        """What the rules and plugins remember, such as `{"red.captures": 1}`."""
        return self._session.machine.state()

    @property
    def scores(self) -> dict[str, int]:
        """Each player's score by the rule file's `score`; 0 if it has none."""
        return scores(self._session)

    @property
    def places(self) -> dict[str, int]:
        """The place of each player who has one, from 1. Partners and equals share theirs."""
        return standing.places(self._session.machine)

    @property
    def ranking(self) -> tuple[str, ...]:
        """The players who have a place, best first. It is empty after a draw."""
        return standing.ranking(self._session.machine)

    @property
    def winners(self) -> tuple[str, ...]:
        """All the players in first place. It is empty after a draw."""
        return standing.winners(self._session.machine)

    @property
    def winner(self) -> str | None:
        """The first in the ranking; None if several sides share the first place."""
        return standing.winner(self._session.machine)

    @property
    def events(self) -> list[Event]:
        """All that has happened, oldest first."""
        return self._session.events[:]

    @property
    def history(self) -> tuple[str, ...]:
        """Every roll, move, choice and resignation so far, as files write them.

        A card that was given or discarded is not named.
        """
        return tuple(spell_action(without_its_secret(it)) for it in self._session.actions)

    @property
    def metadata(self) -> dict[str, Any]:
        """The caller's own JSON, such as names. It is saved, pickled and copied with the game."""
        if self._session.metadata is None:
            self._session.metadata = {}
        return self._session.metadata

    @metadata.setter
    def metadata(self, metadata: dict[str, Any]) -> None:
        self._session.metadata = checked_metadata(metadata)

    def view(self, player: str | None = None) -> View:
        """All that a client shows, as plain JSON. It holds no clue to the dice or draws to come.

        It has no hand, and no move that shows one, but for those of `player`.
        """
        return view(self._session, self._observer(player))

    def hand(self, player: str) -> tuple[str, ...]:
        """The names of that player's cards, in the order of the deck's."""
        return hand_of(self._session.machine, find_player(self.ruleset, player))

    def seen_by(self, player: str | None, *, seed: int | None = None) -> "Game":
        """A copy with other dice to come, and the cards that the player cannot see dealt afresh.

        `None` is a watcher. Where there are hands, it cannot be saved or undone past this point.
        """
        original = self._session
        seed = seed_for_copies(original) if seed is None else Seed.checked(seed, 0).value
        session = seen_by(original, self._observer(player), seed)
        session.metadata = deepcopy(session.metadata)
        return game_like(self, session)

    def _observer(self, player: str | None) -> str | None:
        return None if player is None else find_player(self.ruleset, player)

    def describe(self, move: MoveLike) -> str:
        """What a legal move would do, such as `captures yellow`."""
        return describe(self._session, find_move(self._session, move))

    def svg(self) -> str:
        """The board with its pieces, scores and shown variables."""
        return game_svg(self._session)

    def roll(self, *dice: int | str) -> list[Event]:
        """Rolls or draws; or takes a real roll or card, by number or name. Returns the events."""
        session = self._session
        is_usual = not dice and session.machine.awaiting == A_ROLL
        return session.apply(session.next_roll() if is_usual else checked_roll(session, dice))

    def legal_moves(self) -> list[Move]:
        """The moves that can be played now, if any. Identical pieces on one step give one move."""
        return self._session.legal[:]

    def play(self, move: MoveLike) -> list[Event]:
        """Plays a legal move, also as `"5 to 9"` or back from JSON. Returns the new events."""
        session = self._session
        try:  # a call to `find_move` would slow every move
            legal = session.legal[session.legal.index(move)]  # type: ignore[arg-type]
        except ValueError:
            legal = None
        return session.apply(legal or find_move(session, move))

    def outcomes(self) -> list[tuple[tuple[Any, ...], float]]:
        """Each roll that can come next and that the rules can tell apart, with its probability."""
        if self.awaiting != "roll":
            return []
        machine = self._session.machine
        return [*(draw_outcomes(machine) if self.ruleset.deck else roll_outcomes(self.ruleset))]

    def key(self) -> Hashable:
        """A value that two games share if they will play on alike with the same dice."""
        return position_key(self._session.machine)

    def resign(self, player: str) -> list[Event]:
        """That player's side gives up, whoever is in turn. Returns the new events."""
        return self._session.apply(checked_resignation(self._session, player))

    def why(self, player: str | None = None) -> list[Refusal]:
        """Each move that the latest roll was refused, with the rule that refused it.

        With `player`, also why cards of that player's hand could not be played.
        """
        return refusals(self._session, self._observer(player))

    def undo(self) -> None:
        """Takes back one roll, move or resignation. Rolling again gives the same dice."""
        self._session.undo()

    def redo(self) -> list[Event]:
        """Takes the last undone action again, unless another was taken. Returns the new events."""
        return self._session.redo()

    def copy(self, *, seed: int | None = None) -> "Game":
        """An independent game with the same past. With a `seed`, its future dice differ."""
        session = self._session.copy()
        if session.metadata is not None:
            session.metadata = deepcopy(session.metadata)
        if seed is not None:
            session.reseed(Seed.checked(seed, session.seed.number))
        return game_like(self, session)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the game as JSON. The file is never left half written."""
        write_atomically(Path(path), self.dumps())

    def dumps(self) -> str:
        """The text that `save` writes. It holds the seed, so keep it from the players."""
        return write_save(self._session)

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        name: str = "<text>",
        plugins: Plugins | None = None,
        trace: bool = False,
    ) -> "Game":
        """Opens a saved game from its text, as `dumps` gives it. Errors call it by `name`."""
        text = decode(text, name, limits.SAVE_BYTES)
        return cls._from_json(text, name, sort_plugins(plugins or {})[0], trace)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, plugins: Plugins | None = None, trace: bool = False
    ) -> "Game":
        """Opens a saved game. Pass any plugin that it uses and that is not installed."""
        text = read_text(Path(path), str(path), limits.SAVE_BYTES)
        return cls._from_json(text, str(path), sort_plugins(plugins or {})[0], trace)

    @classmethod
    def _from_json(
        cls, text: str, name: str, local_plugins: tuple[LocalPlugin, ...] = (), trace: bool = False
    ) -> "Game":
        """Opens a save's text. Stored pickles call this method by its name."""
        return _make_game(read_save(text, name, local_plugins, trace), cls, {})

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        session, origin = self._session, origin_of(self.ruleset)
        text = write_save(session, for_pickle=True)
        return self._from_json, (
            text,
            self.ruleset.name,
            origin.local_plugins,
            isinstance(session.machine, TracingMachine),
        )

    def __repr__(self) -> str:
        status = f"{self.turn} to {self.awaiting}"
        if self.over:
            status = f"won by {self.winner or listed(self.winners)}" if self.winners else "over"
        return f"<Game of {self.ruleset.name!r}, {status}: {self.position}>"

    def __str__(self) -> str:
        return str(game_text(self._session))

    def _repr_svg_(self) -> str:
        return self.svg()


def session_of(game: Game) -> Session:
    return game._session  # noqa: SLF001


def game_of(session: Session) -> Game:
    return _make_game(session, Game, {})


def game_like(game: Game, session: Session) -> Game:
    return _make_game(session, type(game), vars(game))


def _make_game(session: Session, kind: type[Game], attributes: dict[str, Any]) -> Game:
    """Makes a `Game` of a session, with the attributes that a subclass or a caller has set."""
    game = object.__new__(kind)
    game.__dict__ = attributes | {"_session": session}
    return game
