"""What the page can ask about games."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from pathlib import Path

from starlette.responses import HTMLResponse, Response

from ludo_kit.errors import quoted
from ludo_kit.game import Game
from ludo_kit.game.model import game_of, session_of
from ludo_kit.game.rule_errors import plugin_error
from ludo_kit.game.saving import read_save
from ludo_kit.reports.rulebook_page import rulebook_html
from ludo_kit.ruleset.model import Ruleset, origin_of, program_of
from ludo_kit.web import views
from ludo_kit.web.library import Library
from ludo_kit.web.routing import Route
from ludo_kit.web.store import Store
from ludo_kit.web.stored_game import HUMAN, StoredGame, check_seats, seated_game
from ludo_kit.web.thinking import Thinkers
from ludo_kit.web.wire import HttpError, Json, field

_RULEBOOK_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


class Games:
    """A `seed` fixes every game's dice."""

    def __init__(self, library: Library, folder: Path, seed: int | None) -> None:
        self._library, self._seed = library, seed
        self._store = Store(folder, self._read_game)
        self._numbers = count()
        self._thinkers = Thinkers()

    def routes(self) -> list[Route]:
        return [
            Route("POST", "/api/start", self.start),
            Route("POST", "/api/load", self.load),
            Route("GET", "/api/games/{game}", self.table),
            Route("DELETE", "/api/games/{game}", self.delete),
            Route("GET", "/api/games/{game}/state", self.state),
            Route("GET", "/api/games/{game}/version", self.version),
            Route("GET", "/api/games/{game}/save", self.save),
            Route("GET", "/api/games/{game}/rulebook", self.rulebook),
            Route("GET", "/api/games/{game}/effects/{plugin}", self.effects),
            Route("POST", "/api/games/{game}/roll", self.roll),
            Route("POST", "/api/games/{game}/move", self.move),
            Route("POST", "/api/games/{game}/undo", self.undo),
            Route("POST", "/api/games/{game}/rematch", self.rematch),
            Route("POST", "/api/games/{game}/bot", self.bot),
            Route("POST", "/api/games/{game}/hint", self.hint),
        ]

    def close(self) -> None:
        self._thinkers.close()

    def summaries(self) -> list[Json]:
        return self._store.summaries()

    def start(self, body: Json) -> Json:
        seats = field(body, "seats", dict)
        seats = {player: field(seats, player, str) for player in seats}
        return self._begin(self._library.chosen(body), seats)

    def load(self, body: Json) -> Json:
        game = self._read_game(field(body, "text", str), field(body, "name", str)[:100])
        return {"id": self._store.add(game).id}

    def rematch(self, game: str, body: Json) -> Json:
        old = self._store.get(game).game
        return self._begin(
            old.ruleset, {p: session_of(old).seats.get(p, HUMAN) for p in old.players}
        )

    def table(self, game: str) -> Json:
        return views.table_view(self._store.get(game))

    def state(self, game: str) -> Json:
        return views.state_view(self._store.get(game))

    def version(self, game: str) -> Json:
        return {"version": self._store.get(game).version}

    def delete(self, game: str) -> Json:
        self._store.remove(game)
        return {}

    def roll(self, game: str, body: Json) -> Json:
        return views.state_view(self._store.advance(game, _version(body), StoredGame.after_roll))

    def move(self, game: str, body: Json) -> Json:
        index = field(body, "move", int)
        stored = self._store.advance(game, _version(body), lambda before: before.after_move(index))
        return views.state_view(stored)

    def bot(self, game: str, body: Json) -> Json:
        act = partial(StoredGame.after_bot, think=self._thinkers.bots_move)
        return views.state_view(self._store.advance(game, _version(body), act))

    def undo(self, game: str, body: Json) -> Json:
        return views.state_view(self._store.advance(game, _version(body), StoredGame.after_undo))

    def hint(self, game: str, body: Json) -> Json:
        stored = self._store.get(game)
        stored.expect(_version(body))
        return self._thinkers.hint(stored)

    def save(self, game: str) -> Response:
        record = self._store.get(game).game.dumps()
        return Response(record.encode(errors="replace"), media_type="application/json")

    def rulebook(self, game: str) -> Response:
        page = rulebook_html(self._store.get(game).game.ruleset)
        return HTMLResponse(page, headers={"content-security-policy": _RULEBOOK_POLICY})

    def effects(self, game: str, plugin: str) -> Response:
        for hook in program_of(self._store.get(game).game.ruleset).implementations(
            "effects_script"
        ):
            if hook.plugin_name == plugin:
                try:
                    return Response(hook.function(), media_type="text/javascript")
                except Exception as error:
                    raise plugin_error(error, plugin) from error
        raise HttpError(404, f"no plugin {quoted(plugin)} has effects in this game")

    def _begin(self, ruleset: Ruleset, seats: Mapping[str, str]) -> Json:
        number = 0 if self._seed is None else next(self._numbers)
        return {"id": self._store.add(seated_game(ruleset, seats, self._seed, number)).id}

    def _read_game(self, text: str, name: str) -> Game:
        game = game_of(
            read_save(text, name, origin_of(self._library.served().ruleset).local_plugins)
        )
        check_seats(game)
        return game


def _version(body: Json) -> str:
    return field(body, "version", str)
