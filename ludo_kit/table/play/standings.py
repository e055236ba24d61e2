"""How the players stand, during a game and after it."""

from ludo_kit.authoring.fields import Json
from ludo_kit.board.map import BoardMap
from ludo_kit.board.model import map_of
from ludo_kit.core.track import YARD
from ludo_kit.drawing.labels import place_of
from ludo_kit.drawing.look import look_of
from ludo_kit.game import Game
from ludo_kit.game.model import session_of
from ludo_kit.game.view import shown_scores
from ludo_kit.ruleset.model import label_for
from ludo_kit.ruleset.seating import team_of
from ludo_kit.table.play.buttons import traits_of
from ludo_kit.table.play.metadata import wins_of
from ludo_kit.wording import Fact, Wording, wording_of


def playing_sides(game: Game) -> list[tuple[str, ...]]:
    teams = dict.fromkeys(team_of(game.ruleset, player) for player in game.players)
    return [tuple(player for player in team if player in game.players) for team in teams]


def final_places(game: Game) -> dict[str, int]:
    """A place for everyone. Sides that the rules leave out follow by score, home and steps."""
    if not game.over:
        return {}
    places = dict(game.places)
    scores, goal = shown_scores(session_of(game)), map_of(game.ruleset.board).goal
    sides = playing_sides(game)

    def progress(side: tuple[str, ...]) -> tuple[int, int, int]:
        steps = [step for player in side for step in game.pieces[player]]
        score = sum(scores.get(player, 0) for player in side)
        return score, sum(step in goal for step in steps), sum(steps)

    left = {side: progress(side) for side in sides if side[0] not in places}
    free = [place for place in range(1, len(sides) + 1) if place not in places.values()]
    for side, own in left.items():
        places |= dict.fromkeys(side, free[sum(other > own for other in left.values())])
    return {player: places[player] for player in sorted(game.players, key=places.__getitem__)}


def standings_view(game: Game, words: Wording) -> dict[str, Json]:
    """By player, what the chips, the final ranking and a screen reader say."""
    session, board = session_of(game), map_of(game.ruleset.board)
    places, scores = final_places(game) or game.places, shown_scores(session)
    if not (game.over or any(scores.values())):  # as where only a win scores
        scores = {}
    is_numbered, views = look_of(game.ruleset).shows_numbers, dict[str, Json]()
    wins = wins_of(game)
    for player, steps in game.pieces.items():
        progress = Fact("standing.home", done=sum(it in board.goal for it in steps), all=len(steps))
        if is_numbered and len(steps) == 1:  # a lone piece hides the number of its square
            progress = _lone_piece(steps[0], board)
        partners = [
            it for it in team_of(game.ruleset, player) if it != player and it in game.players
        ]
        is_by_steps = player not in game.places and not is_numbered
        facts = {
            "progress": progress,
            "place": player in places and Fact("place", place=places[player]),
            "score": player in scores and Fact("amount", label=Fact("score"), value=scores[player]),
            "wins": player in wins and Fact("standing.wins", count=wins[player]),
            "walked": is_by_steps and Fact("standing.steps", count=sum(steps)),
            "cards": bool(held := len(game.hand(player))) and Fact("hand.count", count=held),
            "partners": bool(partners) and Fact("standing.partners", partners=partners),
        }
        views[player] = {key: fact and words.text(fact) for key, fact in facts.items()}
        views[player]["pieces"] = [words.text(_piece(game, player, at)) for at in range(len(steps))]
    return views


def summary_line(summary: Json) -> str:
    """How a game stands, in the list of games. Release 1.0 stored no turn and no winners."""
    colours = {player["name"]: label_for(player["name"]) for player in summary["players"]}
    words = wording_of(None, colours | summary["names"])
    if summary["over"]:
        winners = summary.get("winners")
        return words.say("saved.won" if winners else "saved.over", winners=winners)
    turn = summary.get("turn")
    return words.say(
        "saved.turn" if turn else "saved.in_play", number=summary.get("turns"), player=turn
    )


def _lone_piece(step: int, board: BoardMap) -> Fact:
    if step == YARD:
        return Fact("standing.unstarted")
    return place_of(step, board.home if board.design.numbers_down else None)


def _piece(game: Game, player: str, piece: int) -> Fact:
    step, home = game.pieces[player][piece], game.ruleset.board.home
    count = 1 if step == YARD else game.pieces[player].count(step)
    is_named = step in (YARD, home) or isinstance(step, str) or look_of(game.ruleset).counts_down
    where = place_of(step, home) if is_named else Fact("piece.on_step", step=step)
    stack = Fact("piece.stack", count=count, where=where)
    traits = traits_of(session_of(game), player, piece)
    return Fact("piece.label", player=player, details=[stack, *traits])
