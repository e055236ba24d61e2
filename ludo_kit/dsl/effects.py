"""Every effect of the DSL, by its spelling. In `arguments`, `_0` and `_1` stand for its own."""

from dataclasses import dataclass

from ludo_kit.core.phases import (
    ACTING,
    ACTING_OR_CLOSING,
    AIM,
    ARRIVE,
    CAPTURE,
    CHANGING,
    CHECK,
    CHOICES,
    CLASH,
    LAND,
    LEGAL,
    MEET,
    OFFER,
    PREPARING,
    ROLL,
    WIN,
)
from ludo_kit.dsl.words import (
    CARD,
    NAME,
    NUMBER,
    PIECE,
    PLAYER,
    QUESTION,
    STEP_OR_SQUARE,
    VARIABLE,
    WAY,
)


@dataclass(frozen=True)
class Effect:
    phases: int
    method: str  # of the table
    arguments: str
    meaning: str


# fmt: off
# The capitals in a spelling are arguments.
ARGUMENTS = {
    "N": NUMBER, "STEP": NUMBER, "PIECE": PIECE, "VARIABLE": VARIABLE, "NAME": NAME, "WAY": WAY,
    "SQUARE": STEP_OR_SQUARE, "QUESTION": QUESTION, "PLAYER": PLAYER, "CARD": CARD,
}
_SETTING = CHANGING | LEGAL
EFFECTS = {
    "offer backward": Effect(
        OFFER, "offer_backward", "", "Also offers the piece a walk backward by the count."),
    "offer WAY": Effect(
        OFFER | CHOICES, "offer", "_0",
        "In `offer`, also offers the walk in that way. In other phases, offers a choice."),
    "offer WAY to SQUARE": Effect(
        OFFER, "offer_leap", "_0, _1", "Also offers a leap to the square, which spends the count."),
    "offer WAY by N": Effect(
        OFFER, "offer_part", "_0, _1",
        "Also offers a walk of N steps. The rest of the count then waits."),
    "offer WAY with PIECE": Effect(
        CHOICES, "_offer_with", "_0, _1", "Offers a choice about a piece: `piece`."),
    "offer WAY with SQUARE": Effect(
        CHOICES, "offer_with_square", "_0, _1", "Offers a choice about a square: `move.square`."),
    "offer WAY with N": Effect(
        CHOICES, "offer_with_number", "_0, _1", "Offers a choice about a number: `move.number`."),
    "offer WAY with CARD": Effect(
        CHOICES, "offer_with_card", "_0, _1", "Offers a choice about a card: `move.card`."),
    "give CARD to PLAYER": Effect(
        ACTING, "give", "_0, _1",
        "Passes on a card that `player` holds. It arrives once all questions are answered."),
    "ask QUESTION": Effect(
        PREPARING | ACTING, "ask", "_0", "Queues a question for `player`."),
    "ask QUESTION of PLAYER": Effect(
        PREPARING | ACTING, "ask", "_0, _1", "Queues a question for anyone, even out of turn."),
    "walk N": Effect(
        AIM, "walk", "move, _0", "Walks N steps in place of the count. The last `walk` wins."),
    "lap": Effect(
        AIM, "lap", "move", "Keeps a piece that is on the ring from turning off toward home."),
    "bounce": Effect(
        AIM, "bounce", "move",
        "Makes a walk past home turn round there, so that it does not overshoot."),
    "jump to STEP": Effect(
        ARRIVE, "jump", "move, _0",
        "Ends the move on that step. Later rules see the new `move.target`, and no overshoot."),
    "jump to SQUARE": Effect(ARRIVE, "_jump_to", "move, _0", "Ends the move on that square."),
    "swap": Effect(
        MEET, "swap", "move",
        "Moves the victim to the square that the mover leaves, instead of capturing it."),
    "spare": Effect(MEET | CLASH, "spare", "move", "Leaves the victim where it stands."),
    "forbid": Effect(
        CHECK, "forbid", "move", "Makes the move illegal. Later rules do not see the move."),
    "prefer N": Effect(
        CHECK, "prefer", "move, _0",
        "Adds N to the move's priority. Only the allowed moves of the highest priority are legal."),
    "capture PIECE": Effect(
        LAND, "capture", "move, _0",
        "Captures a rival piece on any square, even a safe one, but not in its yard or at home."),
    "bank": Effect(
        ROLL | CAPTURE | LAND, "bank", "",
        "Keeps the waiting counts, and has the player roll again before moving."),
    "drop roll": Effect(
        ROLL, "drop_roll", "",
        "Removes the counts of the latest roll, and skips `pass`. Banked counts stay."),
    "require most": Effect(
        ROLL, "require_most", "", "Allows only the walks that let the most counts be played."),
    "require highest": Effect(
        ROLL, "require_highest", "",
        "As `require most`; and if only one count can be played, it is the highest that can."),
    "require all": Effect(
        ROLL, "require_all", "", "Allows a walk only if every count can be played."),
    "roll again": Effect(
        ACTING, "roll_again", "", "Gives one extra roll, however many rules ask for it."),
    "end turn": Effect(
        ACTING, "end_turn", "", "Removes all counts and any extra roll, and skips `pass`."),
    "grant N": Effect(
        ACTING, "grant", "_0",
        "Gives a count that must be played next, or is lost. The latest is played first."),
    "add N": Effect(
        ACTING, "add_count", "_0", "Adds a waiting count. Waiting counts are played in any order."),
    "spend N": Effect(
        ACTING, "spend", "_0", "Removes one waiting count of that size, as if it had been played."),
    "drop counts": Effect(
        ACTING, "drop_counts", "",
        "Removes the waiting counts, but not granted ones. Skips `pass`, unless a count is added."),
    "send PIECE to STEP": Effect(
        CHANGING, "send", "_0, _1",
        "Puts the piece on a step of its route, or on a place. It captures nothing there."),
    "send PIECE to SQUARE": Effect(
        CHANGING, "_send_to", "_0, _1",
        "Puts the piece on that square. It captures nothing there."),
    "set VARIABLE = N": Effect(_SETTING, "_store", "_0, _1", "Stores a number in the variable."),
    "set VARIABLE += N": Effect(_SETTING, "_change", "_0, _1", "Adds to the variable."),
    "set VARIABLE -= N": Effect(_SETTING, "_change", "_0, -_1", "Subtracts from the variable."),
    "emit NAME": Effect(CHANGING, "emit", "_0", "Emits an event of that kind."),
    "win": Effect(ACTING_OR_CLOSING, "win", "", "`player` wins, with its team."),
    "lose": Effect(ACTING, "lose", "", "The side of `player` takes the last free place."),
    "end game": Effect(
        ACTING_OR_CLOSING, "end_game", "",
        "Ends the game, and ranks the sides that have no place yet by `score`."),
    "play on": Effect(
        WIN, "play_on", "",
        "Lets the others play on for places. The winner's pieces that are not home "
        "go to the yard."),
}
# fmt: on
