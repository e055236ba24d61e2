"""The phases of a turn. Each is one bit, so that a set of phases is an integer too."""

TURN = 1 << 0
ROLL = 1 << 1
OFFER = 1 << 2
AIM = 1 << 3
ARRIVE = 1 << 4
MEET = 1 << 5
CHECK = 1 << 6
LEGAL = 1 << 7
CAPTURE = 1 << 8
LAND = 1 << 9
HOME = 1 << 10
PASS = 1 << 11
WIN = 1 << 12

WEIGHING = OFFER | AIM | ARRIVE | MEET | CHECK
ACTING = TURN | ROLL | CAPTURE | LAND | HOME | PASS
WITH_MOVE = WEIGHING | LEGAL | CAPTURE | LAND | HOME
WITH_VICTIM = MEET | CAPTURE

BY_NAME = {
    "turn": TURN,
    "roll": ROLL,
    "offer": OFFER,
    "aim": AIM,
    "arrive": ARRIVE,
    "meet": MEET,
    "check": CHECK,
    "legal": LEGAL,
    "capture": CAPTURE,
    "land": LAND,
    "home": HOME,
    "pass": PASS,
    "win": WIN,
}


def names(phases: int) -> list[str]:
    """The names of a set of phases, in the order of a turn."""
    return [name for name, phase in BY_NAME.items() if phase & phases]


def arguments(phase: int) -> tuple[str, ...]:
    """What the hooks of a phase are handed."""
    return ("table", "move", "victim")[: 1 + bool(phase & WITH_MOVE) + bool(phase & WITH_VICTIM)]
