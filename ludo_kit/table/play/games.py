"""What the page can ask about whole games: to begin, open, save or delete one."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from ludo_kit.authoring.fields import Json, field
from ludo_kit.errors import LudoKitError, RulesetError, one_line, quoted
from ludo_kit.game import Game
from ludo_kit.game.events import is_kind
from ludo_kit.game.model import game_of
from ludo_kit.game.rule_errors import plugin_error
from ludo_kit.game.saves.format import BrokenSave, EditedSave, NotASave, read_save
from ludo_kit.reports.rulebook_page import rulebook_html
from ludo_kit.ruleset.model import Ruleset, face_weights, program_of
from ludo_kit.ruleset.seating import find_player
from ludo_kit.table.library import Library
from ludo_kit.table.match.chosen_rules import chosen_rules
from ludo_kit.table.messages import Refused, Response, Route
from ludo_kit.table.party import Visitor
from ludo_kit.table.play.metadata import carry_wins, check_name_is_unique, names_of, set_name
from ludo_kit.table.play.standings import summary_line
from ludo_kit.table.play.store import Store, new_id
from ludo_kit.table.play.stored_game import StoredGame, check_seats, seated_game
from ludo_kit.table.play.views import device_view, table_view
from ludo_kit.wording import Fact, wording_of
from ludo_kit.wording.errors import as_sentence


class Games:
    """A `seed` fixes the dice of every game but those that are open to other devices."""

    def __init__(self, library: Library, store: Store, seed: int | None) -> None:
        self._library, self._store, self._seed = library, store, seed
        self._numbers = count()

    @Route("GET", "pages/{number}")
    def page(self, number: str) -> Json:
        if not re.fullmatch("[0-9]{1,9}", number):
            raise Refused(404, "there is no such page")
        page = self._store.page(int(number))
        return page | {"games": [it | {"standing": summary_line(it)} for it in page["games"]]}

    @Route("POST", "start")
    def start(self, body: Json) -> Json:
        seats, names = field(body, "seats", dict), field(body, "names", dict, {})
        seats = {player: field(seats, player, str) for player in seats}
        names = {player: field(names, player, str) for player in names if player in seats}
        is_open = field(body, "open", bool, False)
        stored = self._begin(chosen_rules(self._library, body), seats, names)
        for player in stored.game.players:
            check_name_is_unique(stored.game, player)
        return {"id": self._store.add(stored.opened() if is_open else stored).id}

    @Route("POST", "load")
    def load(self, body: Json) -> Json:
        name = field(body, "name", str)[:100]
        game = read_game(self._library, field(body, "text", str), name, was_picked=True)
        return {"id": self._store.add(StoredGame(new_id(), game).with_people_noted()).id}

    @Route("POST", "games/{game}/rematch")
    def rematch(self, game: str) -> Json:
        """A party keeps its seats, and its devices follow from the old game to the new."""
        old = self._store.get(game)
        if old.party and self._store.has(old.party.rematch):
            return {"id": old.party.rematch}
        new = self._begin(old.game.ruleset, old.seats_for_rematch, names_of(old.game))
        new = new.dealt_afresh() if old.party else new
        carry_wins(old.game, new.game)
        party = old.party and replace(old.party, undos=0, rematch="")
        is_ready = new.people == old.people and not replace(new, party=party).free_seats
        new = replace(new, party=party and replace(party, has_started=is_ready))

        def lead_on(stored: StoredGame) -> StoredGame:
            if not stored.party or self._store.has(stored.party.rematch):
                return stored
            return replace(stored, party=replace(stored.party, rematch=new.id))

        self._store.add(new)
        led = self._store.change(game, lead_on).party if party else None
        if led and led.rematch != new.id:  # another request got in first
            self._store.remove(new.id)
        return {"id": led.rematch if led else new.id}

    @Route("DELETE", "games/{game}")
    def delete(self, game: str) -> Json:
        """The game before it then leads to the game after it, so that the party stays together."""
        party = None
        with suppress(LudoKitError):  # a damaged game can be deleted too
            party = self._store.get(game).party

        def lead_past(stored: StoredGame) -> StoredGame:
            if party and stored.party and stored.party.rematch == game:
                return replace(stored, party=replace(stored.party, rematch=party.rematch))
            return stored

        for other in self._store.games_of(Visitor("", key=party.key)) if party else ():
            with suppress(LudoKitError):
                self._store.change(other, lead_past)
        self._store.remove(game)
        return {}

    @Route("GET", "games/{game}", for_guests=True)
    def table(self, game: str, visitor: Visitor) -> Json:
        stored = self._store.get(game)
        return table_view(stored) | {"state": device_view(stored, visitor)}

    @Route("GET", "games/{game}/save", for_guests=True)
    def save(self, game: str) -> Response:
        stored = self._store.get(game)
        if not stored.can_save:
            raise Refused(403, "a game on several devices can be saved once it is over")
        return Response(stored.game.dumps())

    @Route("GET", "games/{game}/rolls", for_guests=True)
    def rolls(self, game: str) -> Json:
        """How often each player has had each face or card, and the fair share of each.

        Cards that are played from a hand are chosen, so no share of them is fair.
        """
        played = self._store.get(game).game
        dice, deck = played.ruleset.dice, played.ruleset.deck
        weights: dict[Any, int] = dict(sorted(face_weights(dice).items()))
        weights = {name: card.copies for name, card in deck.cards.items()} if deck else weights
        thrown = Counter(
            (event.player, face)
            for event in played.events
            if is_kind(event, "roll")
            for face in ([event.card] if deck else event.dice)
        )
        faces, total = list(weights), sum(weights.values())
        return {
            "title": wording_of(played.ruleset).say("tally"),
            "faces": faces,
            "shares": None if deck and deck.deal else [weights[face] / total for face in faces],
            "counts": {
                player: [thrown[player, face] for face in faces] for player in played.players
            },
        }

    @Route("GET", "games/{game}/rulebook", for_guests=True)
    def rulebook(self, game: str) -> Response:
        return Response(rulebook_html(self._store.get(game).game.ruleset), "text/html")

    @Route("GET", "games/{game}/effects/{plugin}", for_guests=True)
    def effects(self, game: str, plugin: str) -> Response:
        program = program_of(self._store.get(game).game.ruleset)
        for hook in program.implementations("effects_script"):
            if hook.plugin_name == plugin:
                try:
                    return Response(str(hook.function()), "text/javascript")
                except Exception as error:
                    raise plugin_error(error, plugin) from error
        raise Refused(404, f"no plugin {quoted(plugin)} has effects in this game")

    def _begin(
        self, ruleset: Ruleset, seats: Mapping[str, str], names: Mapping[str, str]
    ) -> StoredGame:
        number = 0 if self._seed is None else next(self._numbers)
        game = seated_game(ruleset, seats, self._seed, number)
        for player, name in names.items():
            set_name(game, find_player(ruleset, player), name)
        return StoredGame(new_id(), game).with_people_noted()


def read_game(library: Library, text: str, name: str, was_picked: bool = False) -> Game:
    try:
        session = read_save(text, name, library.local_plugins())
    except RulesetError as error:
        raise Refused(400, _why_not_a_game(error, text, name if was_picked else None)) from None
    check_seats(session)
    return game_of(session)


def _why_not_a_game(error: RulesetError, text: str, picked: str | None) -> str:
    """`picked` names a file that somebody chose, which may be anything; else it is the table's."""
    kind = "faulty"
    if isinstance(error, NotASave) and picked is not None:
        kind = "is_rules" if re.search(r"(?m)^(extends|rules|include|board):", text) else "is_other"
    elif isinstance(error, NotASave | BrokenSave | EditedSave):
        kind = "edited" if isinstance(error, EditedSave) else "broken"
    file = (
        Fact("save.own_file") if picked is None else Fact("save.picked_file", name=one_line(picked))
    )
    return wording_of(None).say(f"save.{kind}", file=file, why=as_sentence(error.faults[0].message))
