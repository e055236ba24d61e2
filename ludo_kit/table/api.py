"""The table's one entry point."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from inspect import getmembers, ismethod, signature

from ludo_kit.authoring.fields import Json
from ludo_kit.errors import LudoKitError
from ludo_kit.table.backup import Backup
from ludo_kit.table.drafts import Drafts
from ludo_kit.table.library import Library
from ludo_kit.table.match.screen import MatchScreen
from ludo_kit.table.messages import Refused, Request, Response, Route
from ludo_kit.table.party import Visitor
from ludo_kit.table.play.actions import Actions
from ludo_kit.table.play.games import Games, read_game
from ludo_kit.table.play.seats import Seats
from ludo_kit.table.play.store import Store
from ludo_kit.table.review import Reviews
from ludo_kit.table.services import Notifier, Runner, Storage
from ludo_kit.table.training import Trainer, Training
from ludo_kit.wording.errors import error_in_words

# If an invitation's game has been deleted, these routes lead to its party's present game.
_ENTRY_PATHS = ("games/{game}", "games/{game}/access")

_Handler = Callable[..., Json | Response]
_Handlers = dict[Route, _Handler]


class Table:
    """`players` are those first seated at the served ruleset; a `seed` fixes every game's dice."""

    def __init__(
        self,
        library: Library,
        *,
        games: Storage,
        drafts: Storage,
        runner: Runner,
        notify: Notifier,
        trainer: Trainer | None = None,
        players: tuple[str, ...] | None = None,
        seed: int | None = None,
    ) -> None:
        self._store = store = Store(games, partial(read_game, library), notify)
        self._library, self._runner = library, runner
        self._first_handlers = _handlers_in(
            MatchScreen(library, players),
            Games(library, store, seed),
            Actions(store, runner, trainer),
            Reviews(store, runner, trainer),
            Training(library, trainer),
            Seats(store),
            Drafts(drafts),
            Backup({"games": games, "drafts": drafts}, trainer),
        )

    @cached_property
    def _later_handlers(self) -> _Handlers:
        """The editor's handlers are made late, so that play does not wait for their imports."""
        from ludo_kit.table.editor import Editor

        return _handlers_in(Editor(self._library, self._runner))

    @property
    def routes(self) -> Iterator[tuple[Route, _Handler]]:
        yield from self._first_handlers.items()
        yield from self._later_handlers.items()

    def answer(self, request: Request) -> Response:
        """A failure is a response too, whose JSON has an `error`. Calls may overlap."""
        try:
            result = self._dispatch(request)
        except LudoKitError as error:
            status = error.status if isinstance(error, Refused) else 400
            return Response.of({"error": error_in_words(error)}, status)
        except OSError as error:
            return Response.of({"error": f"the data folder cannot be used: {error}"}, 500)
        return result if isinstance(result, Response) else Response.of(result)

    def _dispatch(self, request: Request) -> Json | Response:
        visitor = request.visitor
        is_moved = not visitor.is_host and not self._store.has(visitor.game)
        present = self._store.games_of(visitor)[:1] if is_moved else []
        if not visitor.is_host:
            self._admit(visitor, *present or [visitor.game])
        for route, handler in self.routes:
            if (given := route.match(request)) is not None:
                if not (visitor.is_host or (route.for_guests and given["game"] == visitor.game)):
                    raise Refused(403, "only the host can do this")
                if present and route.path in _ENTRY_PATHS:
                    given["game"] = present[0]
                given |= {"body": request.body, "visitor": visitor}
                return handler(*(given[name] for name in signature(handler).parameters))
        raise Refused(404, "there is no such page")

    def _admit(self, guest: Visitor, game: str) -> None:
        """A wrong key gets the same answer as a game that is closed, deleted or damaged."""
        try:
            party = self._store.get(game).party
        except LudoKitError:
            party = None
        if party is None or not party.admits(guest):
            raise Refused(404, "this invitation is not open any more; ask the host for a new one")


def _handlers_in(*parts: object) -> _Handlers:
    methods = (method for part in parts for _, method in getmembers(part, ismethod))
    return {vars(method)["route"]: method for method in methods if "route" in vars(method)}
