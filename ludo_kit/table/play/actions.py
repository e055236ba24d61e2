"""What the page can ask during play. Bots and hints think in jobs, which have a deadline."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ludo_kit.authoring.fields import Json, field
from ludo_kit.bots.choosing import choose
from ludo_kit.bots.hint import Hint, hint, hint_from
from ludo_kit.bots.registry import BUILT_IN
from ludo_kit.errors import IllegalAction
from ludo_kit.game import Game
from ludo_kit.game.cards.shown import hiding_bots_error
from ludo_kit.game.consequences import after_card
from ludo_kit.game.model import game_of, session_of
from ludo_kit.game.moves import plays_a_card
from ludo_kit.table.messages import Route
from ludo_kit.table.party import Visitor
from ludo_kit.table.play.metadata import wording_for
from ludo_kit.table.play.store import Store
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.table.play.sums import sums_of
from ludo_kit.table.play.views import device_view
from ludo_kit.table.services import Runner
from ludo_kit.table.training import HARD, Trainer, bot_to_ask


class Actions:
    def __init__(self, store: Store, runner: Runner, trainer: Trainer | None) -> None:
        self._store, self._runner, self._trainer = store, runner, trainer

    @Route("GET", "games/{game}/access", for_guests=True)
    def access(self, game: str) -> Json:
        """Succeeds if the visitor may follow this game."""
        self._store.get(game)
        return {}

    @Route("GET", "games/{game}/after/{edition}", for_guests=True)
    def after(self, game: str, edition: str, visitor: Visitor) -> Json:
        """The next state, if there is one, and how many more have followed it."""
        states = self._store.since(game, edition)
        if not states:
            return {"state": None, "more": 0}
        return {"state": device_view(states[0], visitor), "more": len(states) - 1}

    @Route("POST", "games/{game}/roll", for_guests=True)
    def roll(self, game: str, body: Json, visitor: Visitor) -> Json:
        return self._act_in_turn(game, body, visitor, StoredGame.after_roll)

    @Route("POST", "games/{game}/move", for_guests=True)
    def move(self, game: str, body: Json, visitor: Visitor) -> Json:
        """With a `card`, that move comes first, and the `move` or `sum` is one that follows."""
        cards = [field(body, "card", int)] if "card" in body else []

        def play(stored: StoredGame) -> StoredGame:
            if "sum" not in body:
                return stored.after_moves([*cards, field(body, "move", int)])
            sums = sums_of(stored.after_moves(cards).session.copy())
            if not 0 <= (number := field(body, "sum", int)) < len(sums):
                raise IllegalAction(f"there is no sum number {number}")
            return stored.after_moves([*cards, *sums[number].numbers])

        return self._act_in_turn(game, body, visitor, play)

    @Route("POST", "games/{game}/undo")
    def undo(self, game: str, body: Json, visitor: Visitor) -> Json:
        return self._act(game, body, visitor, StoredGame.after_undo)

    @Route("POST", "games/{game}/bot-action", for_guests=True)
    def bot_action(self, game: str, body: Json) -> Json:
        """Has a bot act, if that is still due. Every device asks, so none is needed by the rest."""
        version = field(body, "version", str)

        def act_if_due(stored: StoredGame) -> StoredGame:
            is_due = stored.version == version and stored.game.turn in stored.bots
            if is_due and not (stored.is_paused or stored.is_in_lobby):
                return stored.after_bot(partial(_bots_move, self._runner, self._trainer))
            return stored

        self._store.change(game, act_if_due)
        return {}

    @Route("POST", "games/{game}/pause")
    def pause(self, game: str, body: Json) -> Json:
        is_paused = field(body, "paused", bool)
        self._store.change(game, lambda stored: replace(stored, is_paused=is_paused))
        return {}

    @Route("POST", "games/{game}/hint", for_guests=True)
    def hint(self, game: str, body: Json, visitor: Visitor) -> Json:
        stored = self._store.get(game)
        stored.expect(field(body, "version", str))
        stored.expect_turn_of(visitor)
        card = field(body, "card", int) if "card" in body else None
        bot = bot_to_ask(self._trainer, stored.game, HARD)
        advise = hint if bot == HARD else partial(hint_from, bot)
        key = f"hint {game} {stored.edition} {card} {bot}"
        return self._runner.run("bot", partial(_hint, advise, stored.game, card), key)

    def _act_in_turn(
        self, game: str, body: Json, visitor: Visitor, action: Callable[[StoredGame], StoredGame]
    ) -> Json:
        def act(stored: StoredGame) -> StoredGame:
            stored.expect_turn_of(visitor)
            return action(stored)

        return self._act(game, body, visitor, act)

    def _act(
        self, game: str, body: Json, visitor: Visitor, action: Callable[[StoredGame], StoredGame]
    ) -> Json:
        """Of two actions on one version, the first to finish is played and the other refused."""
        version = field(body, "version", str)

        def act(stored: StoredGame) -> StoredGame:
            stored.expect(version)
            return action(stored)

        return device_view(self._store.change(game, act), visitor)


def _bots_move(runner: Runner, trainer: Trainer | None, stored: StoredGame) -> int:
    """The number of the legal move that the bot in turn picks."""
    game, bot = stored.game, stored.bots[str(stored.game.turn)]
    # A quick answer would tell that a bot has only one card to play.
    if bot in BUILT_IN and len(game.legal_moves()) == 1 and not stored.has_secrets:
        return 0
    bot = bot_to_ask(trainer, game, bot)
    key = f"move {stored.id} {stored.version} {bot}"  # every device asks, and one job thinks
    return int(runner.run("bot", partial(_choose, game, bot), key)["move"])


def _choose(game: Game, bot: str) -> Json:
    with hiding_bots_error(session_of(game), bot):
        return {"move": game.legal_moves().index(choose(game, bot))}


def _hint(advise: Callable[[Game], Hint], game: Game, card: int | None) -> Json:
    """For a card, also the move to make with it. `card` is the number of one that is picked."""
    legal, words = game.legal_moves(), wording_for(game)
    is_picked = card in range(len(legal)) and plays_a_card(legal[card or 0])
    move, reason = Hint(legal[card or 0], "") if is_picked else advise(game)
    advice: Json = {"move": legal.index(move), "reason": words.text(reason)}
    after = after_card(session_of(game), move) if plays_a_card(move) else None
    if after:
        move, reason = advise(game_of(after))
        advice["next"] = after.legal.index(move)
        if is_picked or len(after.legal) > 1:
            advice["reason"] = words.text(reason)
    return advice
