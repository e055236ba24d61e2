"""A review in words, for the terminal and the table."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, cast

from ludo_kit.game.narration import lines_of
from ludo_kit.game.session import Session
from ludo_kit.reviewing.model import Moment, Review, ReviewedAction
from ludo_kit.wording import Fact

_LEAST_SHOWN = 0.0005  # less would be shown as 0.0 points


class Award(NamedTuple):
    title: Fact
    player: str
    figure: Fact
    number: int  # of the action that shows it best


def awards(review: Review) -> Iterator[Award]:
    if lucky := review.luckiest:
        figure = Fact("review.luckiest.by", amount=100 * review.luck[lucky])
        best = max(review.actions, key=lambda it: it.luck.get(lucky, -1))
        yield Award(Fact("review.luckiest"), lucky, figure, best.number)
    if player := review.best_played:
        figure = Fact("review.best_played.by", accuracy=review.accuracy[player])
        own = (it for it in review.actions if it.player == player and it.random_error)
        best = max(own, key=lambda it: (not it.error, it.random_error - it.error))
        yield Award(Fact("review.best_played"), player, figure, best.number)


def figures(review: Review, player: str) -> tuple[str, str, str]:
    """The player's luck, errors and accuracy."""
    accuracy = review.accuracy[player]
    errors = f"{100 * review.errors[player]:.1f}"
    return (
        signed_points(review.luck[player]),
        errors,
        "-" if accuracy is None else f"{accuracy:.0%}",
    )


def signed_points(share: float) -> str:
    return f"{100 * share:+z.1f}"


def basis(review: Review) -> Fact:
    return Fact("review.estimate" if review.has_network else "review.rough")


def around(session: Session, number: int) -> tuple[Session, Session]:
    """The game before the action of that number, and after it."""
    before = session.copy()
    before.rewind(number - 1)
    after = before.copy()
    after.redo()
    return before, after


def happening(before: Session, after: Session) -> Fact | str:
    """What an action did: a log's first line, with what the same player does in the next ones."""
    events = after.events[len(before.events) :]
    if events and events[0].kind == "resign":  # that its pieces are cleared away is no news
        events = events[:1]
    told = lines_of(events, after.ruleset, reader=before.machine.in_turn())
    first, *later = [lines[0].fact for lines in told if lines] or [""]
    if not (isinstance(first, Fact) and first.id == "does"):
        return first
    player = first.arguments["player"]
    alike = takewhile(
        lambda it: isinstance(it, Fact) and it.id == "does" and it.arguments["player"] == player,
        [first, *later],
    )
    return Fact("does", player=player, what=[cast(Fact, it).arguments["what"] for it in alike])


def is_deal(action: ReviewedAction) -> bool:
    """Whether it led to a deal, which alone is the luck of several players."""
    return len(action.luck) > 1


def headline(session: Session, review: Review, moment: Moment) -> Fact | str:
    if moment.kind == "luck" and is_deal(review.actions[moment.number - 1]):
        return Fact("review.deal")
    return happening(*around(session, moment.number))


def remarks(review: Review, action: ReviewedAction, better: Fact | str) -> Iterator[Fact]:
    """What the review makes of an action, a sentence at a time. `better` names the better move."""
    if action.better and action.error >= _LEAST_SHOWN:
        yield Fact("review.error", points=_points(action.error))
        yield Fact("review.better", move=better)
    elif not action.error and action.random_error >= _LEAST_SHOWN:
        yield Fact("review.best", points=_points(action.random_error))
    if is_deal(action):
        gains = [
            Fact("review.gain", player=player, points=_points(luck))
            for player, luck in action.luck.items()
            if luck >= _LEAST_SHOWN
        ]
        yield from [Fact("review.deal.gains", gains=gains)] if gains else []
    for player, luck in () if is_deal(action) else action.luck.items():
        if abs(luck) >= _LEAST_SHOWN:
            kind = "review.luck.good" if luck > 0 else "review.luck.bad"
            yield Fact(kind, player=player, points=_points(luck))
    for moment in review.moments:
        if (moment.number, moment.kind) == (action.number, "resignation"):
            yield Fact("review.resignation", points=_points(moment.change))


def _points(share: float) -> Fact:
    return Fact("review.points", amount=100 * abs(share))
