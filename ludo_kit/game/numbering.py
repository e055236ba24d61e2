"""Moves as players write them on a board that is numbered down: `13/8`, `bar/22` and `6/off`."""

import re
from collections.abc import Sequence

from ludo_kit.board.model import map_of
from ludo_kit.core.track import YARD
from ludo_kit.game.moves import NO_PIECE, Move, is_choice
from ludo_kit.game.notation import Written, parse_move, spell
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.wording import Fact, wording_of


def spell_as_shown(moves: Sequence[Move], ruleset: Ruleset) -> list[str]:
    """Writes the moves as `spell` does, but in the numbers that the board shows."""
    texts, words = spell(moves), wording_of(ruleset)
    for at, move in enumerate(moves if words.counts_down_from else ()):
        origin, target = (words.text(Fact("end", step=it)) for it in (move.origin, move.target))
        if not is_choice(move):
            texts[at] = texts[at].replace(
                f"{move.origin} to {move.target}", f"{origin}/{target}", 1
            )
        elif move.piece != NO_PIECE:
            texts[at] = texts[at].replace(
                f" {move.player} {move.origin}", f" {move.player} {origin}", 1
            )
    return texts


def parse_as_shown(text: str, ruleset: Ruleset) -> Written:
    """Reads what `spell_as_shown` writes. The `*` that marks a hit is allowed."""
    board, words, ways = map_of(ruleset.board), wording_of(ruleset), program_of(ruleset).way_names
    if not board.design.numbers_down:
        return parse_move(text, ways)
    for step in YARD, board.home:
        end = re.escape(words.text(Fact("end", step=step)))
        as_an_end = rf"(?<!\w){end}(?= */| to )|(/ *| to | with \S+ ){end}(?!\w)"
        text = re.sub(as_an_end, rf"\g<1>{board.number_of(step)}", text, flags=re.IGNORECASE)
    written = parse_move(text.replace("/", " to ").replace("*", ""), ways)
    if written.origin is None or (written.target is None and written.owner is None):
        return written  # a choice that names no step
    target = None if written.target is None else board.number_of(written.target)
    return written._replace(origin=board.number_of(written.origin), target=target)
