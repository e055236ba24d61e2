"""The phases of a turn. Each is one bit, so that a set of phases is an integer too."""

START = 1 << 0
TURN = 1 << 1
ROLL = 1 << 2
OFFER = 1 << 3
AIM = 1 << 4
ARRIVE = 1 << 5
MEET = 1 << 6
CHECK = 1 << 7
LEGAL = 1 << 8
DECIDE = 1 << 9
ASK = 1 << 10
CHOOSE = 1 << 11
CLASH = 1 << 12
CAPTURE = 1 << 13
LAND = 1 << 14
HOME = 1 << 15
PASS = 1 << 16
SPENT = 1 << 17
WIN = 1 << 18
TURN_END = 1 << 19
SCORE = 1 << 20  # no phase of a turn: where a file's `score` is worked out
DEAL = 1 << 21

EVALUATING = OFFER | AIM | ARRIVE | MEET | CHECK
CHOICES = DECIDE | ASK  # where choices are offered
MOVING = CLASH | CAPTURE | LAND | HOME
ACTING = TURN | ROLL | CHOOSE | MOVING | PASS | SPENT
ACTING_OR_CLOSING = ACTING | TURN_END
PREPARING = START | DEAL
CHANGING = PREPARING | ACTING_OR_CLOSING  # where pieces, variables and chance can be touched
WITH_MOVE = EVALUATING | LEGAL | CHOOSE | MOVING
WITH_HAND = CHOICES | CHOOSE  # no move is refused in these, so no refusal can betray a card
WITH_VICTIM = MEET | CLASH | CAPTURE

BY_NAME = {
    "start": START,
    "deal": DEAL,
    "turn": TURN,
    "roll": ROLL,
    "offer": OFFER,
    "aim": AIM,
    "arrive": ARRIVE,
    "meet": MEET,
    "check": CHECK,
    "legal": LEGAL,
    "decide": DECIDE,
    "ask": ASK,
    "choose": CHOOSE,
    "clash": CLASH,
    "capture": CAPTURE,
    "land": LAND,
    "home": HOME,
    "pass": PASS,
    "spent": SPENT,
    "win": WIN,
    "turn_end": TURN_END,
}


def name_of(phase: int) -> str:
    return "score" if phase == SCORE else names(phase)[0]


def names(phases: int) -> list[str]:
    """The names of a set of phases, in the order of a turn."""
    return [name for name, phase in BY_NAME.items() if phase & phases]


def arguments(phase: int) -> tuple[str, ...]:
    """What the hooks of a phase are handed."""
    return ("table", "move", "victim")[: 1 + bool(phase & WITH_MOVE) + bool(phase & WITH_VICTIM)]
