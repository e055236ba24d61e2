"""What `ludo-kit replay --review` prints."""

from ludo_kit.cli.console import console, progress_bar, say, say_json, say_spans, say_table
from ludo_kit.drawing.look import look_of
from ludo_kit.game.consequences import describe_beside_its_text
from ludo_kit.game.model import game_of
from ludo_kit.game.moves import Move
from ludo_kit.game.numbering import spell_as_shown
from ludo_kit.game.session import Session
from ludo_kit.reviewing import narration
from ludo_kit.reviewing.model import Review, review
from ludo_kit.wording import Fact, wording_of

_CURVE_WIDTH = 60
_BARS, _DIGITS = "▁▂▃▄▅▆▇█", "0123456789"


def tell_review(session: Session, bot: str, as_json: bool) -> None:
    with progress_bar("Reviewing") as bar:
        found = review(game_of(session), bot=bot, progress=bar)
    if as_json:
        say_json(found.to_dict())
        return
    words = wording_of(session.ruleset)
    say(f"{session.ruleset.name}: a review of {session.length:,} rolls and moves", "bold")
    _draw_curves(session, found)
    say()
    rows = [
        (it, f"{now:.0%}", *narration.figures(found, it)) for it, now in found.chances[-1].items()
    ]
    say_table([("player", "chance", "luck", "errors", "accuracy"), *rows])
    say()
    for title, player, figure, _ in narration.awards(found):
        say(words.say("review.award", title=title, player=player, figure=figure), "bold")
    if found.moments:
        say("\nThe moments that mattered most, by their numbers for --to:")
    for number in dict.fromkeys(moment.number for moment in found.moments):
        before, after = narration.around(session, number)
        action = found.actions[number - 1]
        remarks = narration.remarks(found, action, _named(before, action.better))
        say(f"{number:>6}  {words.text(narration.happening(before, after))}")
        say(f"{'':8}{' '.join(map(words.text, remarks))}", "italic")
    say(f"\n{words.say('review.key')}\n{words.text(narration.basis(found))}", "dim")


def _named(session: Session, move: Move | None) -> Fact | str:
    """The move as it would be typed, and what it does."""
    if move is None:
        return ""
    text = spell_as_shown(session.legal, session.ruleset)[session.legal.index(move)]
    does = describe_beside_its_text(session, move)
    return Fact("aside", what=text, asides=[does]) if does else text


def _draw_curves(session: Session, found: Review) -> None:
    last, styles = session.length, look_of(session.ruleset).styles
    columns = min(_CURVE_WIDTH, last)
    shown = [found.chances[last * column // max(1, columns)] for column in range(columns + 1)]
    signs = _BARS if console().encoding.startswith("utf") else _DIGITS
    width = max(map(len, found.luck))
    say("\nThe chance of winning, from the first action to the last:")
    for player in found.luck:
        heights = (min(len(signs) - 1, int(it[player] * len(signs))) for it in shown)
        curve = "".join(signs[height] for height in heights)
        say_spans([(f"  {player:{width}}  ", ""), (curve, styles[player].in_terminal)])
