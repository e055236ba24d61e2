"""What the match screen can ask, and the rulesets as it shows them."""

from collections.abc import Iterable
from dataclasses import asdict

from ludo_kit.authoring.fields import Json, field
from ludo_kit.bots.registry import bot_names
from ludo_kit.documents import catalogue
from ludo_kit.drawing.svg import board_svg
from ludo_kit.errors import RulesetError, UsageError
from ludo_kit.reports.rulebook_changes import lead
from ludo_kit.ruleset.model import Ruleset, origin_of
from ludo_kit.ruleset.seating import seat_players
from ludo_kit.table.library import Library
from ludo_kit.table.match.chosen_rules import (
    SECTIONS,
    Held,
    UnplayableSwitches,
    can_be_quick,
    chosen_game,
    chosen_house_rules,
    chosen_rules,
    held_settings,
)
from ludo_kit.table.match.switches import Obstacles, house_rule_offers, switch_views
from ludo_kit.table.messages import Response, Route
from ludo_kit.table.play.views import player_view


class MatchScreen:
    """`players` are those first seated at the served ruleset."""

    def __init__(self, library: Library, players: tuple[str, ...] | None) -> None:
        self._library, self._players = library, players

    @Route("GET", "menu")
    def menu(self) -> Json:
        games = self._library.games()
        served, *presets = games
        names = [served, *sorted(presets, key=lambda name: _rank(games[name]))]
        return {
            "rulesets": [card_view(name, games[name]) for name in names],
            "served": self.served(),
        }

    @Route("GET", "served")
    def served(self) -> Json:
        served = self._library.served()
        return {
            "id": self._library.served_name,
            "is_file": self._library.serves_file,
            "edition": served.edition,
            "faults": list(map(asdict, served.faults)),
        }

    @Route("GET", "rulesets/{name}/picture")
    def picture(self, name: str) -> Response:
        return Response(board_svg(self._library.named(name)), "image/svg+xml")

    @Route("POST", "setup")
    def setup(self, body: Json) -> Json:
        """If the `faults` lie in the switches and not in a draft, `trouble` has them in words."""
        try:
            ruleset = chosen_rules(self._library, body)
        except RulesetError as error:
            return {"faults": list(map(asdict, error.faults)), "trouble": []}
        except UnplayableSwitches as error:
            return {"faults": error.faults, "trouble": error.sentences}
        is_served = body.get("ruleset") == self._library.served_name
        try:
            seated = seat_players(ruleset, self._players if is_served else None)
        except UsageError:  # the file has changed its players since the command named them
            seated = seat_players(ruleset, None)
        held = held_settings(chosen_house_rules(body), field(body, "quick", bool, False))
        return {"faults": [], "trouble": [], **setup_view(ruleset, seated, held)}

    @Route("POST", "house-rules")
    def house_rules(self, body: Json) -> Json:
        """This is slower than `setup`, since each house rule is tried on the game."""
        return {"house_rules": house_rule_offers(chosen_game(self._library, body))}


def card_view(name: str, ruleset: Ruleset) -> Json:
    players = [ruleset.min_players, ruleset.max_players]
    return {"id": name, "name": ruleset.name, "players": players, "about": lead(ruleset)}


def setup_view(ruleset: Ruleset, seated: Iterable[str], held: Held) -> Json:
    """What the match screen offers for a ruleset, to which the choices have been applied."""
    obstacles = Obstacles(ruleset)
    return {
        "name": ruleset.name,
        "description": lead(ruleset),
        "players": [player_view(ruleset, player) for player in ruleset.board.players],
        "range": [ruleset.min_players, ruleset.max_players],
        "seated": list(seated),
        "can_be_quick": can_be_quick(ruleset),
        "bots": bot_names(ruleset),
        "obstacles": {name: obstacles.to(name) for name in obstacles.house_rules},
    } | {section: switch_views(ruleset, section, held, obstacles) for section in SECTIONS}


def _rank(ruleset: Ruleset) -> int:
    """Classic Ludo comes first, then its variants, and then the other games."""
    presets = catalogue.files("ruleset").values()
    names = [path.stem for path in origin_of(ruleset).resolved.paths if path in presets]
    return names.index("classic") if "classic" in names else len(names) + 1
