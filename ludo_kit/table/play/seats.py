"""What the page can ask about seats: opening a game to others, and who plays for whom."""

from collections.abc import Callable
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from ludo_kit.authoring.fields import Json, field
from ludo_kit.errors import quoted
from ludo_kit.table.encoding import qr_code
from ludo_kit.table.messages import Refused, Route
from ludo_kit.table.party import HOST, Visitor
from ludo_kit.table.play.metadata import names_of, wording_for
from ludo_kit.table.play.presence import Presence
from ludo_kit.table.play.store import Store
from ludo_kit.table.play.stored_game import HUMAN, StoredGame


class Seats:
    """A change answers with nothing: every device learns of it in the same way, in its order."""

    def __init__(self, store: Store) -> None:
        self._store, self._presence = store, Presence()

    @Route("POST", "games/{game}/open")
    def open(self, game: str) -> Json:
        self._store.change(game, StoredGame.opened)
        return {}

    @Route("POST", "games/{game}/begin")
    def begin(self, game: str) -> Json:
        """Ends the lobby."""
        self._store.change(
            game, lambda it: replace(it, party=replace(it.open_party(), has_started=True))
        )
        return {}

    @Route("POST", "games/{game}/here", for_guests=True)
    def here(self, game: str, visitor: Visitor) -> Json:
        """Notes that a device is here. For each player who is away, says what it can do."""
        stored = self._store.get(game)
        away = self._presence.away(stored, visitor.holder) if stored.party else []
        is_host_away = any(stored.is_held_by(Visitor(HOST), player) for player in away)
        advice = "host" if visitor.is_host else "no_host" if is_host_away else "guest"
        words = wording_for(stored.game)
        return {"away": {player: words.say(f"away.{advice}", player=player) for player in away}}

    @Route("POST", "games/{game}/claim", for_guests=True)
    def claim(self, game: str, body: Json, visitor: Visitor) -> Json:
        """Asks the host for a seat that is taken, as after a change of phones."""
        if not visitor.holder:
            raise Refused(400, "a device needs its token to ask for a seat")

        def claim(stored: StoredGame, player: str) -> StoredGame:
            party = stored.open_party()
            if party.claims.get(player) not in (None, visitor.holder):
                raise Refused(409, f"another device is asking for the seat of {player}")
            return replace(stored, party=party.claiming(player, visitor.holder))

        return self._change(game, body, claim)

    @Route("POST", "games/{game}/settle")
    def settle(self, game: str, body: Json) -> Json:
        """The host's answer to a claim."""
        is_given = field(body, "give", bool)

        def settle(stored: StoredGame, player: str) -> StoredGame:
            party = stored.open_party()
            if not (is_given and player in party.claims):
                return replace(stored, party=party.claiming(player, None))
            party = party.seating(player, party.claims[player])
            return replace(stored.played_by(player, HUMAN), party=party)

        return self._change(game, body, settle)

    @Route("POST", "games/{game}/close")
    def close(self, game: str) -> Json:
        self._store.change(game, lambda stored: replace(stored, party=None))
        return {}

    @Route("GET", "games/{game}/invitation")
    def invitation(self, game: str, visitor: Visitor) -> Json:
        url = visitor.address + self._store.get(game).open_party().invitation(game)
        return {"url": url, "code": qr_code(url), "is_local": _is_loopback(url)}

    @Route("POST", "games/{game}/seat")
    def seat(self, game: str, body: Json) -> Json:
        """Hands a seat to a bot, or back to whoever held it."""
        who = field(body, "who", str)
        return self._change(game, body, lambda stored, player: stored.played_by(player, who))

    @Route("POST", "games/{game}/take", for_guests=True)
    def take(self, game: str, body: Json, visitor: Visitor) -> Json:
        name = field(body, "name", str, "")
        if not visitor.holder:
            raise Refused(400, "a device needs its token to take a seat")

        def take(stored: StoredGame, player: str) -> StoredGame:
            party = stored.open_party()
            if player in stored.bots or party.holders.get(player) not in (None, visitor.holder):
                raise Refused(409, f"someone else has taken the seat of {player}")
            named = stored.named(player, name) if name.strip() else stored
            return replace(named, party=party.seating(player, visitor.holder))

        return self._change(game, body, take)

    @Route("POST", "games/{game}/leave", for_guests=True)
    def leave(self, game: str, body: Json, visitor: Visitor) -> Json:
        """A seat that the host frees keeps its name, as for someone who has changed phones."""

        def leave(stored: StoredGame, player: str) -> StoredGame:
            if not visitor.is_host:
                stored.expect_holder(visitor, player)
                stored = stored.named(player, "")
            return replace(stored, party=stored.open_party().seating(player, None))

        return self._change(game, body, leave)

    @Route("POST", "games/{game}/name", for_guests=True)
    def name(self, game: str, body: Json, visitor: Visitor) -> Json:
        """`was` is the name that the device showed, so that it overwrites none unseen."""
        name = field(body, "name", str)

        def rename(stored: StoredGame, player: str) -> StoredGame:
            if not visitor.is_host:
                stored.expect_holder(visitor, player)
            now = names_of(stored.game).get(player, "")
            if now not in (field(body, "was", str, now), name):
                raise Refused(409, f"the name has been changed meanwhile, to “{now or player}”")
            return stored.named(player, name)

        return self._change(game, body, rename)

    @Route("POST", "games/{game}/resign", for_guests=True)
    def resign(self, game: str, body: Json, visitor: Visitor) -> Json:
        def resign(stored: StoredGame, player: str) -> StoredGame:
            stored.expect_holder(visitor, player)
            return stored.after_resignation(player)

        return self._change(game, body, resign)

    def _change(
        self, game: str, body: Json, change: Callable[[StoredGame, str], StoredGame]
    ) -> Json:
        player = field(body, "player", str)
        if player not in self._store.get(game).game.players:
            raise Refused(400, f"{quoted(player)} does not play in this game")
        self._store.change(game, lambda stored: change(stored, player))
        return {}


def _is_loopback(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
