"""The actions of leaps, parts, and choices about a square, a number or a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ludo_kit.core.bounds import MOST_OFFERS
from ludo_kit.core.candidate import LEAP, PART, WITH_CARD, WITH_NUMBER, WITH_SQUARE, Candidate, form
from ludo_kit.dsl.effects import EFFECTS
from ludo_kit.errors import UsageError
from ludo_kit.ruleset.compile.machines import most_runs
from ludo_kit.ruleset.compile.program import Program

_FORMS = {
    "offer_with_square": WITH_SQUARE,
    "offer_with_number": WITH_NUMBER,
    "offer_with_card": WITH_CARD,
    "offer_leap": LEAP,
    "offer_part": PART,
}
_FORMS_A_WAY = PART + 1
UNSEEN_OFFER = "a plugin offered an argument in code that cannot be read, so it has no action"
_TOO_MANY = "a count was offered in more parts than the route has steps, which is all that fit"


@dataclass(frozen=True, slots=True)
class ArgumentActions:
    """Each way has a block of rows: one for a choice, and one for each piece and count of a walk.

    `action_of` compiles natively.
    """

    firsts: list[int]  # by way, then by form: where its block begins
    widths: list[int]  # likewise, of a row; 0 if there is no such block
    columns: list[int]  # by seat, then by square: where the square comes as that seat sees them
    squares: int
    lowest: int
    end: int  # how many actions there are in all

    def action_of(self, move: Candidate, seat: int, row: int, mask: Sequence[int]) -> int:
        """The action of a move with an argument. `mask` is 1 for those that other moves have."""
        block = move.way * _FORMS_A_WAY + form(move)
        width = self.widths[block]
        if not width:
            raise UsageError(UNSEEN_OFFER)
        first = self.firsts[block] + row * width
        if form(move) == LEAP:
            return first + move.target - self.lowest
        if form(move) == WITH_SQUARE:
            return first + self.columns[seat * self.squares + move.square]
        if form(move) == WITH_CARD:
            return first + move.card - 1
        # Numbers have no bound, but only so many are offered at once.
        number = move.count if form(move) == PART else move.number
        for later in range(width):
            if not mask[first + (number + later) % width]:
                return first + (number + later) % width
        raise UsageError(_TOO_MANY)


def argument_actions(
    program: Program, first: int, walk_rows: int, squares_seen: list[list[int]], forks: int
) -> ArgumentActions | None:
    """Lays the blocks out from the action `first`. None if no rule in force offers an argument."""
    track, most = program.track, [0] * len(program.ways) * _FORMS_A_WAY
    for way, kind, offers in _offers(program):
        most[way * _FORMS_A_WAY + kind] += offers
    if not any(most):
        return None
    firsts, widths = [], []
    for block, offers in enumerate(most):
        kind = block % _FORMS_A_WAY
        width = {
            WITH_SQUARE: len(squares_seen[0]),
            WITH_CARD: program.deck.kinds if program.deck else 0,
            LEAP: track.highest - track.lowest + 1,
            PART: min(offers, track.home) * forks,
        }.get(kind, min(offers, MOST_OFFERS))
        firsts.append(first)
        widths.append(width if offers else 0)
        first += widths[-1] * (walk_rows if kind in (LEAP, PART) else 1)
    columns = columns_of(squares_seen, len(track.tags))
    return ArgumentActions(firsts, widths, columns, len(track.tags), track.lowest, first)


def columns_of(squares_seen: list[list[int]], squares: int) -> list[int]:
    places = [{square: at for at, square in enumerate(seen)} for seen in squares_seen]
    return [place.get(square, 0) for place in places for square in range(squares)]


def _offers(program: Program) -> Iterator[tuple[int, int, int]]:
    """Each way that may be offered with an argument, in which form, and how often at once."""
    for hook in (rule.hook for rule in program.hooks_in_force):
        for way, spelling in hook.offers:
            if kind := _FORMS.get(EFFECTS[spelling].method):
                yield way, kind, hook.spellings.count(spelling) * most_runs(program, hook)
    for method in program.plugin_lookups.seen & _FORMS.keys():
        for way in range(2, ways_of_rules(program)):
            yield way, _FORMS[method], MOST_OFFERS
    for way in range(ways_of_rules(program), len(program.ways)):
        yield way, WITH_CARD, 1


def ways_of_rules(program: Program) -> int:
    """How many ways come before those of a game with hands: playing a card, and discarding one."""
    return len(program.ways) - 2 * program.has_hands
