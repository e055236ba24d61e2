"""What the page can ask about the review of a game that is over.

Each request judges a further stretch of the game, so the page can show progress and can stop
asking, and no job runs for long.
"""

import re
import time
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from ludo_kit.authoring.fields import Json
from ludo_kit.game import Game
from ludo_kit.game.model import game_of, session_of
from ludo_kit.game.moves import Move
from ludo_kit.reviewing import narration
from ludo_kit.reviewing.judge import Judgement
from ludo_kit.reviewing.model import Review, check_reviewable, new_judge, review_from
from ludo_kit.table import bounds
from ludo_kit.table.messages import Refused, Route
from ludo_kit.table.party import Visitor
from ludo_kit.table.play.buttons import offers_view
from ludo_kit.table.play.metadata import wording_for
from ludo_kit.table.play.standings import playing_sides
from ludo_kit.table.play.store import Store
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.table.play.views import device_view
from ludo_kit.table.services import Runner
from ludo_kit.table.training import HARD, Trainer, bot_to_ask
from ludo_kit.wording import Fact


@dataclass
class _Progress:
    judgements: list[Judgement] = field(default_factory=list)
    review: Review | None = None


class Reviews:
    def __init__(self, store: Store, runner: Runner, trainer: Trainer | None) -> None:
        self._store, self._runner, self._trainer = store, runner, trainer
        self._progress_of = lru_cache(bounds.REVIEWS)(lambda key, bot: _Progress())

    @Route("POST", "games/{game}/review", for_guests=True)
    def review(self, game: str) -> Json:
        """The page asks until it gets a `review`."""
        stored = self._store.get(game)
        progress, total = self._judge_further(stored), stored.session.length + 1
        view = progress.review and _review_view(stored, progress.review)
        return {"done": len(progress.judgements), "total": total, "review": view}

    @Route("POST", "games/{game}/review/{number}", for_guests=True)
    def position(self, game: str, number: str, visitor: Visitor) -> Json:
        """The board before a move, or else after the action, and what the review says of it."""
        stored = self._store.get(game)
        if not re.fullmatch("[0-9]{1,9}", number) or not 1 <= int(number) <= stored.session.length:
            raise Refused(404, "this game has no such action")
        while not (review := self._judge_further(stored).review):  # the table may have restarted
            pass
        before, after = narration.around(stored.session, int(number))
        played, words = stored.session.actions[int(number) - 1], wording_for(stored.game)
        shown = before if isinstance(played, Move) else after
        earlier = replace(stored, game=game_of(shown), previous="", events=(), undone=())
        action = review.actions[int(number) - 1]
        moves = offers_view(before, words, has_sums=False)["moves"] if shown is before else []
        better = action.better and moves[before.legal.index(action.better)]
        remarks = narration.remarks(review, action, _named(better) if better else "")
        return {
            "state": device_view(earlier, visitor),
            "title": words.capitalised(narration.happening(before, after)),
            "remarks": list(map(words.text, remarks)),
            "played": moves[before.legal.index(played)] if isinstance(played, Move) else None,
            "better": better,
        }

    def _judge_further(self, stored: StoredGame) -> _Progress:
        if not stored.game.over:
            raise Refused(409, "a game is reviewed once it is over")
        check_reviewable(stored.session)
        bot = bot_to_ask(self._trainer, stored.game, HARD)
        # After an undo, the same actions may have met other draws.
        key = f"{stored.id} {stored.version} {hash(tuple(stored.session.machine.draws))}"
        progress = self._progress_of(key, bot)
        if progress.review is None:
            since = min(len(progress.judgements), stored.session.length)
            work = partial(_judge_stretch, stored.game, bot, since)
            found = self._runner.run("bot", work, f"review {key} {bot} {since}")
            # Two devices may bring the same stretch.
            progress.judgements[since : since + len(found["judgements"])] = found["judgements"]
            if len(progress.judgements) > stored.session.length:
                judged = progress.judgements
                progress.review = review_from(stored.session, judged, found["has_network"])
        return progress


def _judge_stretch(game: Game, bot: str, since: int) -> Json:
    judge, judgements = new_judge(session_of(game), bot), []
    deadline = time.monotonic() + bounds.REVIEW_STRETCH_SECONDS
    for judgement in judge.judgements(since):
        judgements.append(judgement)
        if time.monotonic() > deadline:
            break
    return {"judgements": judgements, "has_network": judge.has_network}


def _review_view(stored: StoredGame, review: Review) -> Json:
    """A curve for each side. It stops once first place is settled, since it is flat from there."""
    game, words, final = stored.game, wording_for(stored.game), review.chances[-1]
    settled = max((at for at, it in enumerate(review.chances) if it != final), default=0) + 1
    moments = {it.number: it for it in review.moments}.values()
    return {
        "length": stored.session.length,
        "curves": [
            {
                "side": side,
                "chances": [round(it[side[0]], 4) for it in review.chances[: settled + 1]],
            }
            for side in playing_sides(game)
        ],
        "awards": [
            {"title": words.capitalised(title), "player": player, "figure": words.text(figure)}
            | {"number": number}
            for title, player, figure, number in narration.awards(review)
        ],
        "players": {player: narration.figures(review, player) for player in final},
        "moments": [
            {"number": it.number, "player": it.player, "kind": it.kind}
            | {"change": narration.signed_points(it.change)}
            | {"title": words.capitalised(narration.headline(stored.session, review, it))}
            for it in moments
        ],
        "notes": [words.say("review.key"), words.text(narration.basis(review))],
    }


def _named(button: Json) -> Fact | str:
    """A move as its button names it, since a board may show no steps."""
    title, caption = button["title"], button["caption"]
    return Fact("aside", what=title, asides=[caption]) if caption else str(title)
