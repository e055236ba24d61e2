"""Finds the presets and schemas that ship with the package."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds them inside the package; in a checkout they lie beside it.
_ROOT = _PACKAGE if (_PACKAGE / "rulesets").is_dir() else _PACKAGE.parent

PRESETS = _ROOT / "rulesets"
BOARDS = PRESETS / "boards"
HOUSE_RULES = PRESETS / "house"
SCHEMAS = _ROOT / "schemas"

# These always mean what is bundled. Any other name came later, when a user's file may have had it
# already, and so gives way to such a file. Never add to them.
FIRST_NAMES = frozenset(
    "aeroplane american backgammon chowka_bhara classic danish german ghanaian goose "
    "ludo_fighters nigerian pachisi parchis points quick royal_ur senet six_players "
    "snakes_and_ladders team_up arrows bank_sixes both_dice duels head_start huff may_pass "
    "mines missed_turns no_stacking one_enters pairs partner_blocks rerolls roll_for_partner "
    "round_limit second_lap shields side_kick third_doubles two_colours ".split()
)


def presets() -> list[str]:
    """The names of the bundled rulesets, `classic` first."""
    return sorted(names_in(PRESETS), key=lambda name: name != "classic")


def house_rules() -> list[str]:
    return list(names_in(HOUSE_RULES))


@cache
def names_in(folder: Path) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in folder.glob("*.yaml")))
