"""What the match screen can ask about training. `lumi:hard` plays by what the table has learned."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, Protocol

from ludo_kit.authoring.fields import Json, field
from ludo_kit.bots.lumi.shipped import shipped_network
from ludo_kit.bots.lumi.trained_file import Entry, TrainedFile
from ludo_kit.errors import LudoKitError, UsageError
from ludo_kit.game import Game
from ludo_kit.game.model import session_of
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.table.library import Library
from ludo_kit.table.match.chosen_rules import chosen_rules
from ludo_kit.table.messages import Refused, Route

HARD = "lumi:hard"


class Run(NamedTuple):
    """How far a training has come. Its `total` of games is 0 until the rules are compiled."""

    name: str  # of the ruleset
    is_running: bool
    done: int = 0
    total: int = 0
    error: str = ""


class Trainer(Protocol):
    """Trains one bot at a time, and keeps a trained file for each name of a ruleset."""

    def obstacle(self) -> str:
        """A sentence on why nothing can be trained here; empty if there is no such reason."""

    def start(self, game: Game) -> None:
        """Begins to train for that game's rules and players, and returns at once."""

    def stop(self) -> None: ...

    def latest(self) -> Run | None: ...

    def file_for(self, ruleset: Ruleset) -> TrainedFile | None:
        """The trained file, whose `name` is its path. A damaged file raises an error."""

    def forget(self, ruleset: Ruleset) -> None: ...

    def files(self) -> Iterable[tuple[TrainedFile, float]]:
        """Each file that is not damaged, and when it was written, in milliseconds since 1970."""

    def add(self, entry: Entry) -> bool:
        """Keeps a network behind those that its file has. False if it is one of them."""


def bot_to_ask(trainer: Trainer | None, game: Game, bot: str) -> str:
    """The trained file in place of `lumi:hard`, if one knows that game's rules and players."""
    with suppress(LudoKitError, OSError):  # the match screen tells of a damaged file
        file = trainer.file_for(game.ruleset) if trainer and bot == HARD else None
        if file and _entry(file, game):
            return f"lumi:{file.name}"
    return bot


class Training:
    """Each request names a game, its switches and its seats, as one that starts a match does."""

    def __init__(self, library: Library, trainer: Trainer | None) -> None:
        self._library, self._given_trainer = library, trainer

    @Route("POST", "training")
    def status(self, body: Json) -> Json:
        """The answer is empty if the game cannot be played so; `setup` says why."""
        trainer, entry, damage = self._trainer(), None, ""
        try:
            game = self._game(body)
        except LudoKitError:
            return {}
        try:
            file = trainer.file_for(game.ruleset)
            entry = file and _entry(file, game)
        except LudoKitError:
            damage = "What Lumi learned of this game is damaged. Forget it, and train again."
        teams, run = tuple(session_of(game).machine.teams), trainer.latest()
        return {
            "run": run._asdict() if run and run.is_running else None,
            "failure": run.error if run and run.name == game.ruleset.name else "",
            "games": entry and entry.get("games"),
            "is_trained": bool(entry),
            "is_shipped": shipped_network(game.ruleset, teams) is not None,
            "can_forget": bool(entry or damage),
            "obstacle": damage or trainer.obstacle(),
        }

    @Route("GET", "training")
    def progress(self) -> Json:
        run = self._trainer().latest()
        return {"run": run and run._asdict()}

    @Route("POST", "training/start")
    def start(self, body: Json) -> Json:
        if obstacle := self._trainer().obstacle():
            raise Refused(400, obstacle)
        self._trainer().start(self._game(body))
        return {}

    @Route("POST", "training/stop")
    def stop(self) -> Json:
        self._trainer().stop()
        return {}

    @Route("POST", "training/forget")
    def forget(self, body: Json) -> Json:
        self._trainer().forget(self._game(body).ruleset)
        return {}

    def _trainer(self) -> Trainer:
        if self._given_trainer is None:
            raise Refused(400, "training needs the server: run `ludo-kit serve`")
        return self._given_trainer

    def _game(self, body: Json) -> Game:
        return Game(chosen_rules(self._library, body), list(field(body, "seats", dict)), seed=0)


def _entry(file: TrainedFile, game: Game) -> Entry | None:
    with suppress(UsageError):
        return file.entry_for(game.ruleset, game.players)
    return None
