"""What the match screen can ask, and the rulesets and stored games as it shows them."""

from collections.abc import Callable, Iterable
from dataclasses import asdict

from starlette.responses import Response

from ludo_kit.bots.registry import bot_names
from ludo_kit.drawing.svg import board_svg
from ludo_kit.errors import RulesetError, UsageError
from ludo_kit.game import Game
from ludo_kit.ruleset.model import Plugin, Rule, Ruleset, options_schema_of
from ludo_kit.ruleset.seating import seat_players
from ludo_kit.web.library import Library
from ludo_kit.web.routing import Route
from ludo_kit.web.views import player_view
from ludo_kit.web.wire import Json, faults_of


class MatchScreen:
    """`players` are those first seated at the served ruleset."""

    def __init__(
        self, library: Library, summaries: Callable[[], list[Json]], players: tuple[str, ...] | None
    ) -> None:
        self._library, self._summaries, self._players = library, summaries, players

    def routes(self) -> list[Route]:
        return [
            Route("GET", "/api/menu", self.menu),
            Route("GET", "/api/served", self.served),
            Route("GET", "/api/rulesets/{name}/picture", self.picture),
            Route("POST", "/api/setup", self.setup),
        ]

    def menu(self) -> Json:
        library = self._library
        return {
            "rulesets": [card_view(name, library.named(name)) for name in library.names()],
            "served": self.served(),
            "games": self._summaries(),
        }

    def served(self) -> Json:
        served = self._library.served()
        return {
            "id": self._library.served_name,
            "is_file": self._library.serves_file,
            "edition": served.edition,
            "faults": list(map(asdict, served.faults)),
        }

    def picture(self, name: str) -> Response:
        return Response(board_svg(self._library.named(name)), media_type="image/svg+xml")

    def setup(self, body: Json) -> Json:
        try:
            ruleset = self._library.chosen(body)
        except RulesetError as error:
            return {"faults": faults_of(error)}
        is_served = body.get("ruleset") == self._library.served_name
        try:
            seated = seat_players(ruleset, self._players if is_served else None)
        except UsageError:  # the file has changed its players since the command named them
            seated = seat_players(ruleset, None)
        return {"faults": [], **setup_view(ruleset, seated)}


def card_view(name: str, ruleset: Ruleset) -> Json:
    return {"id": name, "name": ruleset.name, "players": [ruleset.min_players, ruleset.max_players]}


def setup_view(ruleset: Ruleset, seated: Iterable[str]) -> Json:
    """What the match screen offers."""
    return {
        "name": ruleset.name,
        "description": ruleset.description,
        "players": [player_view(ruleset, player) for player in ruleset.board.players],
        "range": [ruleset.min_players, ruleset.max_players],
        "seated": list(seated),
        "bots": bot_names(ruleset),
        "rules": [
            _switch_view(rule) | {"idle": rule.idle}
            for rule in ruleset.rules.values()
            if rule.switch
        ],
        "plugins": [
            _switch_view(plugin)
            | {"options": dict(plugin.options), "schema": dict(options_schema_of(plugin))}
            for plugin in ruleset.plugins.values()
            if plugin.switch
        ],
    }


def summary_view(game: Game) -> Json:
    return {
        "name": game.ruleset.name,
        "players": [player_view(game.ruleset, player) for player in game.players],
        "over": game.over,
    }


def _switch_view(rule: Rule | Plugin) -> Json:
    return {"name": rule.name, "label": rule.label, "says": rule.says, "enabled": rule.enabled}
