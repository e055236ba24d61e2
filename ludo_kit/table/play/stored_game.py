"""A stored game at one moment, and the actions that lead to the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ludo_kit.bots.registry import bot_names
from ludo_kit.errors import IllegalAction, UsageError, did_you_mean, quoted
from ludo_kit.game import Game
from ludo_kit.game.cards.shown import undo_floor
from ludo_kit.game.events import Event
from ludo_kit.game.model import game_of, session_of
from ludo_kit.game.moves import Resignation
from ludo_kit.game.seeds import Seed, new_seed
from ludo_kit.game.session import Session
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.seating import find_player
from ludo_kit.table import bounds
from ludo_kit.table.encoding import digest
from ludo_kit.table.messages import Refused
from ludo_kit.table.party import HOST, Party, Visitor
from ludo_kit.table.play.metadata import (
    Periods,
    check_name_is_unique,
    names_of,
    note_people,
    people_at,
    periods_of,
    set_name,
)

HUMAN = "human"


@dataclass(frozen=True, eq=False)
class StoredGame:
    """`game` never changes: an action works on a copy, so nothing needs a lock."""

    id: str
    game: Game
    party: Party | None = None  # if the game is open to other devices
    is_paused: bool = False
    previous: str = ""  # the version that `events` led here from
    events: Sequence[Event] = ()
    undone: Sequence[Event] = ()  # what an undo took back, if one led here

    @cached_property
    def version(self) -> str:
        """Every action names the version that it saw, so that none is played twice."""
        return digest(self.game.history)

    @cached_property
    def edition(self) -> str:
        """Differs after any change that a screen shows, such as of a seat."""
        return digest((self.version, names_of(self.game), self.bots, self.party, self.is_paused))

    @property
    def session(self) -> Session:
        return session_of(self.game)

    @property
    def bots(self) -> Mapping[str, str]:
        return self.session.seats

    @property
    def people(self) -> list[str]:
        return [player for player in self.game.players if player not in self.bots]

    @property
    def has_secrets(self) -> bool:
        """Whether there are hands, in a game that goes on."""
        return self.session.machine.program.has_hands and not self.game.over

    @property
    def free_seats(self) -> list[str]:
        """The seats that the game waits for someone to take."""
        if self.party is None:
            return []
        settled = {*self.party.holders, *self.game.places}
        return [player for player in self.people if player not in settled]

    @cached_property
    def length_after_undo(self) -> int | None:
        """Undo takes back a person's last action, with all that bots have played since.

        What bots played while no person was in the game is taken back one action at a time.
        """
        if self.party and self.party.rematch:  # or some would play here, and some there
            return None
        actions, actors, periods = self.session.actions, self.session.actors(), self._periods
        for number in reversed(range(undo_floor(self.session), len(actions))):
            people = people_at(periods, number)
            if not people or actors[number] in people or isinstance(actions[number], Resignation):
                return number
        return None

    @property
    def _periods(self) -> Periods:
        """If the game records none, a seat with a name or a holder is taken for a person's."""
        once = {*self.people, *names_of(self.game), *(self.party.holders if self.party else ())}
        return periods_of(self.game, (player for player in self.game.players if player in once))

    @property
    def seats_for_rematch(self) -> dict[str, str]:
        """A seat that a bot has only stood in for goes back to its person."""
        people = {*people_at(self._periods, 0), *(self.party.holders if self.party else ())}
        return {
            player: HUMAN if player in people else self.bots.get(player, HUMAN)
            for player in self.game.players
        }

    @property
    def is_in_lobby(self) -> bool:
        return self.party is not None and not self.party.has_started

    @property
    def can_save(self) -> bool:
        return self.game.over or not self.party

    def is_held_by(self, visitor: Visitor, player: str) -> bool:
        return self.party.holders.get(player) == visitor.holder if self.party else visitor.is_host

    def expect(self, version: str) -> None:
        if version != self.version:
            raise Refused(409, "the game has moved on")

    def expect_holder(self, visitor: Visitor, player: str) -> None:
        if not self.is_held_by(visitor, player):
            raise Refused(403, f"this device does not play for {player}")

    def expect_turn_of(self, visitor: Visitor) -> None:
        if self.game.turn:
            self.expect_holder(visitor, self.game.turn)
        if self.has_secrets:  # even a refusal could tell how many moves a hand has
            self._to_play_on(by_bot=False)

    def open_party(self) -> Party:
        if self.party is None:
            raise Refused(409, "this game is not open to other devices")
        return self.party

    def opened(self) -> "StoredGame":
        """The host starts with the first person's seat, and the others are free."""
        holders = dict.fromkeys(self.people[:1], HOST)
        party = self.party or Party(holders=holders, has_started=self.session.length > 0)
        return replace(self if self.party else self.dealt_afresh(), party=party)

    def dealt_afresh(self) -> "StoredGame":
        """Deals again before the first action, so that no seed or earlier look tells the hands."""
        old = self.session
        if old.length or not self.has_secrets:
            return self
        new = Session(old.ruleset, old.start, Seed(new_seed(), 0))
        new.seats, new.metadata = old.seats, old.metadata
        return replace(self, game=game_of(new))

    def named(self, player: str, name: str) -> "StoredGame":
        game = self.game.copy()
        set_name(game, player, name)
        check_name_is_unique(game, player)
        return replace(self, game=game)

    def played_by(self, player: str, who: str) -> "StoredGame":
        """A seat keeps its holder while a bot plays it, so that it can be handed back."""
        game = self.game.copy()
        _seat(session_of(game), {**self.bots, player: who})
        return self._with_people_of(game)

    def with_people_noted(self) -> "StoredGame":
        return self._with_people_of(self.game.copy())

    def after_roll(self) -> "StoredGame":
        game = self._to_play_on(by_bot=False)
        return self._then(game, game.roll())

    def after_moves(self, numbers: Sequence[int]) -> "StoredGame":
        """Each number picks among the moves that are legal when its turn comes."""
        after, events = self, list[Event]()
        for number in numbers:
            game = after._to_play_on(by_bot=False)
            moves = game.legal_moves()
            if not 0 <= number < len(moves):
                raise IllegalAction(f"there is no legal move number {number}")
            events += game.play(moves[number])
            after = self._then(game, events)
        return after

    def after_bot(self, think: Callable[["StoredGame"], int]) -> "StoredGame":
        game = self._to_play_on(by_bot=True)
        if game.awaiting == "roll":
            return self._then(game, game.roll())
        return self._then(game, game.play(game.legal_moves()[think(self)]))

    def after_resignation(self, player: str) -> "StoredGame":
        game = self._copy_to_act_on()
        return self._then(game, game.resign(player))

    def after_undo(self) -> "StoredGame":
        """The bots pause if one now has the seat that acted, or it would play again at once."""
        length = self.length_after_undo
        if length is None:
            raise IllegalAction("there is nothing to undo")
        game = self.game.copy()
        was_resignation = isinstance(self.session.actions[length], Resignation)
        session_of(game).rewind(length)
        is_paused = game.turn in self.bots and not (was_resignation and self.people)
        party = self.party and replace(self.party, undos=self.party.undos + 1)
        undone = self.game.events[len(game.events) :]
        return StoredGame(self.id, self._with_people_of(game).game, party, is_paused, undone=undone)

    def _with_people_of(self, game: Game) -> "StoredGame":
        """Records who plays on from here, in a game that nothing else holds yet."""
        after = replace(self, game=game)
        playing = [player for player in after.people if player not in game.places]
        note_people(game, self._periods, after.session.length, playing)
        return after

    def _to_play_on(self, by_bot: bool) -> Game:
        game = self.game
        if game.over:
            raise IllegalAction("the game is over")
        if (game.turn in self.bots) != by_bot:
            raise IllegalAction(f"{game.turn} is played by {'a person' if by_bot else 'a bot'}")
        if self.session.length >= bounds.ACTIONS:
            raise IllegalAction(f"the table stops a game at {bounds.ACTIONS:,} rolls and moves")
        return self._copy_to_act_on()

    def _copy_to_act_on(self) -> Game:
        """An open game gets a new seed for each action, so its dice to come exist nowhere.

        No earlier save, undo, bot or look at the host's disk can then give them away.
        """
        if self.is_in_lobby:
            raise Refused(409, "the host has not started the game yet")
        return self.game.copy(seed=new_seed() if self.party else None)

    def _then(self, game: Game, events: Sequence[Event]) -> "StoredGame":
        return replace(self, game=game, previous=self.version, events=events, undone=())


def seated_game(ruleset: Ruleset, seats: Mapping[str, str], seed: int | None, number: int) -> Game:
    game = Game(ruleset, list(seats), seed=seed, number=number)
    _seat(session_of(game), {find_player(ruleset, player): who for player, who in seats.items()})
    return game


def _seat(session: Session, seats: Mapping[str, str]) -> None:
    session.seats = {player: who for player, who in seats.items() if who != HUMAN}
    check_seats(session)


def check_seats(session: Session) -> None:
    known = bot_names(session.ruleset)
    for player, bot in session.seats.items():
        if bot not in known:
            raise UsageError(
                f"there is no bot {quoted(bot)} for {quoted(player)}{did_you_mean(bot, known)}"
            )
