"""Steps that are used as places: on whose route they lie, and which square they stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lark import Token

from ludo_kit.core.track import YARD
from ludo_kit.dsl.names import Names, fault
from ludo_kit.dsl.terms import Hook, Term, Vocabulary, loses_a_square
from ludo_kit.dsl.words import NUMBER, PIECE, PLAYER, SQUARE, TRUTH

_INEXACT = (
    "on a board with branches, several squares share a step, so a number that is worked out from "
    "one is no place; name a square, as in `p.square`, or use `move.path`, `walk` or `grant`"
)
_FOREIGN = "on a board with branches, this word takes only a step of `player`'s own route"


class Places:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.misplaces_steps = False
        self.takes_places_from: set[int] = set()  # the slots of variables
        self.latest = Token("NAME", "")  # where the latest value begins, to place a fault

    def square_of(self, step: Term) -> Term:
        """A square as it is, or the square of a step."""
        if step.kind is SQUARE:
            return step
        if step.route and step.route.code != "table.player":
            return Term(SQUARE, "table._square_along(_0, _1)", (self._exact(step), step.route))
        self.misplaces_steps |= step.is_foreign
        return Term(SQUARE, "table._track.square(table.player, _0)", (self._exact(step),))

    def on_own_route(self, *parts: Term) -> list[Term]:
        """The arguments of a `send` or `jump`, with a place as a step of the piece that goes."""
        *sent, place = parts
        piece = sent[0] if sent else Term(PIECE, "move.piece")
        if not (place.is_place and place.route):
            is_its_own = place.route and (piece.parts or place.route.parts[:1] == (piece,))
            self.misplaces_steps |= place.is_foreign and not is_its_own
            return [*sent, self._exact(place)]
        first, again = self.names.hold(piece)
        step = Term(NUMBER, "table._step_for(_0, _1, _2)", (again, self._exact(place), place.route))
        return [first, step] if sent else [step]

    def own_step(self, step: Term) -> Term:
        """For a plugin's word, which takes it for a step of `player`."""
        if step.exact and step.is_foreign and self.names.vocabulary.is_on:
            raise fault(self.latest, _FOREIGN)
        return self._exact(step)

    def same_step(self, one: Term, other: Term) -> Term | None:
        """For two places on a board with branches, the test that they are the same."""
        if not (one.exact and one.route and other.exact and other.route):
            return None
        parts = one.exact, one.route, other.exact, other.route
        return Term(TRUTH, "table._is_same_step(_0, _1, _2, _3)", parts)

    def one_of(self, test: Term, yes: Term, no: Term) -> Term:
        """`A if TEST else B`. A place stays one, on the route of the one that is chosen."""
        if yes.is_place and no.is_place and yes.route and no.route:
            first, again = self.names.hold(test)
            route = Term(PLAYER, "_1 if _0 else _2", (again, yes.route, no.route))
            parts = first, yes.exact or yes, no.exact or no
            chosen = Term(NUMBER, "_1 if _0 else _2", parts, route=route, is_place=True)
            return self.names.as_progress(chosen)
        chosen = Term(yes.kind, "_1 if _0 else _2", (test, yes, no))
        chosen.is_inexact = yes.is_inexact or no.is_inexact
        if loses_a_square(yes, no) and not chosen.is_inexact:
            chosen.exact = Term(NUMBER, chosen.code, (test, self._exact(yes), self._exact(no)))
        return chosen

    def next_tagged(self, found: Term) -> Term:
        """From a square off the route, `next` finds nothing, and so gives that very square."""
        tag, step = found.parts
        if not step.exact or step.is_foreign:
            return replace(found, is_inexact=loses_a_square(step))
        route = Term(PLAYER, "table.player")
        exact = replace(found, parts=(tag, step.exact), route=route, is_place=True)
        return self.names.as_progress(exact)

    def _exact(self, step: Term) -> Term:
        """The machine's own step."""
        vocabulary = self.names.vocabulary
        if step.is_inexact and vocabulary.is_on:
            raise fault(self.latest, _INEXACT)
        if step.exact or not vocabulary.branches or step.constant == YARD:
            return step.exact or step
        self.takes_places_from.update(variables_in(step))
        return Term(NUMBER, "table._on_route(_0)", (step,))


def variables_with_steps(hooks: Sequence[Hook], vocabulary: Vocabulary) -> set[int]:
    """The slots of the variables that may hold a step which has lost its square."""
    kept = {slot for hook in hooks for slot in hook.keeps_steps_in}
    copies = [pair for hook in hooks for pair in hook.copies if vocabulary.has_squares_off_route]
    while more := {slot for slot, source in copies if source in kept} - kept:
        kept |= more
    return kept


def variables_in(number: Term) -> Iterator[int]:
    """The slots of the variables that a number is worked out from."""
    if number.slot:
        yield slot_of(number.slot)
    elif number.kind is NUMBER:
        for part in number.parts:
            yield from variables_in(part)


def slot_of(variable: Term) -> int:
    """Where it begins in memory, whoever's it is."""
    return int((variable.parts[0] if variable.parts else variable).constant or 0)
