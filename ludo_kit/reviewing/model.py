"""`review`, and what it returns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple

from ludo_kit.bots.lumi.search import HARD
from ludo_kit.bots.lumi.trained_file import TrainedFile
from ludo_kit.bots.registry import find_bot, name_of
from ludo_kit.core.machine import OVER
from ludo_kit.core.position import NOBODY
from ludo_kit.errors import UsageError, quoted
from ludo_kit.game import Game
from ludo_kit.game.model import session_of
from ludo_kit.game.moves import Action, Move, Resignation
from ludo_kit.game.notation import spell_action
from ludo_kit.game.rule_errors import rule_errors
from ludo_kit.game.session import Session
from ludo_kit.reviewing.judge import Judge, Judgement

_MOMENTS_OF_A_KIND = 3
_LEAST_MOMENT = 0.01
_LEAST_DIFFERENCE = 1e-6


class ReviewedAction(NamedTuple):
    """A roll, a move or a resignation. Its `number` counts from 1."""

    number: int
    player: str
    action: str
    luck: dict[str, float]
    error: float
    random_error: float
    better: Move | None


class Moment(NamedTuple):
    """An action that changed the `player`'s chance of winning by much: by `change`."""

    number: int
    player: str
    kind: Literal["luck", "error", "resignation"]
    change: float
    better: Move | None = None


@dataclass(frozen=True, repr=False)
class Review:
    """Every figure is a share of a win, so 0.05 is five points of winning chance."""

    chances: list[dict[str, float]]  # at the start, and then after each action
    actions: list[ReviewedAction]
    luck: dict[str, float]
    errors: dict[str, float]
    accuracy: dict[str, float | None]
    luckiest: str | None
    best_played: str | None
    moments: list[Moment]
    has_network: bool

    def __repr__(self) -> str:
        return f"<Review of {len(self.actions)} actions>"

    def to_dict(self) -> dict[str, Any]:
        """The review for JSON. A better move is written as `play` takes it."""

        def plain(row: ReviewedAction | Moment) -> dict[str, Any]:
            better = row.better and spell_action(row.better).removeprefix("move ")
            return row._asdict() | {"better": better}

        rows = {
            "actions": list(map(plain, self.actions)),
            "moments": list(map(plain, self.moments)),
        }
        return {field.name: getattr(self, field.name) for field in fields(self)} | rows


def review(
    game: Game, *, bot: str = "lumi:hard", progress: Callable[[int, int], None] | None = None
) -> Review:
    """Each side's chance of winning after every action, and each player's luck and errors.

    `bot` may be `lumi:FILE`, to judge by a trained file. `progress(done, total)` is called after
    each action. The game is not changed, and one game always gives the same review.
    """
    session = session_of(game)
    judge, judgements = new_judge(session, bot), []
    for judgement in judge.judgements(0):
        judgements.append(judgement)
        if progress:
            progress(len(judgements), session.length + 1)
    return review_from(session, judgements, judge.has_network)


def new_judge(session: Session, bot: str) -> Judge:
    check_reviewable(session)
    file = find_bot(bot, session.ruleset, list(session.start.position))
    if not isinstance(file, TrainedFile) and file != HARD:
        name = quoted(name_of(bot))
        raise UsageError(f"a review is made by `lumi:hard` or `lumi:FILE`, not by {name}")
    with rule_errors(session.ruleset):
        return Judge(session, file if isinstance(file, TrainedFile) else None)


def check_reviewable(session: Session) -> None:
    machine = session.machine
    if len(set(machine.teams) - {NOBODY}) < 2:
        raise UsageError("a review needs at least two sides")
    if machine.program.has_hands and machine.awaiting != OVER:
        raise UsageError("a review would give the hands away, so it waits until the game is over")
    if session.floor:
        raise UsageError("this copy of a game cannot be replayed; review the game itself")


def review_from(session: Session, judgements: Sequence[Judgement], has_network: bool) -> Review:
    """Sums up a judgement of each action, and one of the last position."""
    machine = session.machine
    teams = {name: machine.teams[machine.names.index(name)] for name in machine.seated()}
    chances = [{name: it.chances[team] for name, team in teams.items()} for it in judgements]
    played = zip(session.actions, session.actors(), judgements, strict=False)
    actions = [_reviewed(number, *it) for number, it in enumerate(played, 1)]
    luck = {name: sum((it.luck.get(name, 0.0) for it in actions), 0.0) for name in teams}
    own = {name: [it for it in actions if it.player == name] for name in teams}
    errors = {name: sum((it.error for it in own[name]), 0.0) for name in teams}
    at_random = {name: sum(it.random_error for it in own[name]) for name in teams}
    accuracy = {
        name: max(0.0, 1 - errors[name] / at_random[name]) if at_random[name] else None
        for name in teams
    }
    skilled = [name for name in teams if accuracy[name]]  # better than random
    luckiest = max(luck, key=luck.__getitem__)
    return Review(
        chances=chances,
        actions=actions,
        luck=luck,
        errors=errors,
        accuracy=accuracy,
        luckiest=luckiest if luck[luckiest] - min(luck.values()) > _LEAST_DIFFERENCE else None,
        # Of equals, the one who had the most to get wrong.
        best_played=max(skilled, key=lambda it: (accuracy[it], at_random[it]), default=None),
        moments=_moments(session.actions, actions, chances),
        has_network=has_network,
    )


def _reviewed(number: int, action: Action, actor: str, judged: Judgement) -> ReviewedAction:
    player = action.player if isinstance(action, Resignation) else actor
    return ReviewedAction(number, player, spell_action(action), *judged[1:])


def _moments(
    played: Sequence[Action], actions: Sequence[ReviewedAction], chances: Sequence[dict[str, float]]
) -> list[Moment]:
    def change(it: ReviewedAction) -> float:
        return chances[it.number][it.player] - chances[it.number - 1][it.player]

    lucks = (
        Moment(it.number, player, "luck", it.luck[player])
        for it in actions
        if (player := max(it.luck, key=lambda name: abs(it.luck[name]), default=None))
    )
    errors = (Moment(it.number, it.player, "error", -it.error, it.better) for it in actions)
    resignations = (
        Moment(it.number, it.player, "resignation", change(it))
        for it, action in zip(actions, played, strict=True)
        if isinstance(action, Resignation)
    )
    return sorted([*_largest(lucks), *_largest(errors), *_largest(resignations)])


def _largest(moments: Iterable[Moment]) -> list[Moment]:
    large = (it for it in moments if abs(it.change) >= _LEAST_MOMENT)
    return sorted(large, key=lambda it: -abs(it.change))[:_MOMENTS_OF_A_KIND]
