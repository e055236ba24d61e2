"""A move while it is being weighed."""

from dataclasses import dataclass


@dataclass(slots=True)
class Candidate:
    """One piece and one count. Read it freely; change it only through the table's effects."""

    _rivals: list[int]  # the rival pieces on the target; the first `_met` are meant
    _spared_by: list[int]  # for each of them a rule's number, or 0 if it is captured
    piece: int = 0
    count: int = 0
    origin: int = 0
    target: int = 0
    overshoot: int = 0
    captures: int = 0
    backward: bool = False
    _met: int = 0
    _distance: int = 0  # negative when walking back
    _walk_end: int = 0  # the target before any jump
    _preference: int = 0
    _aimed_by: int = 0  # the rule to blame if the walk leads nowhere
    _lapped_by: int = 0
    _forbidden_by: int = 0
