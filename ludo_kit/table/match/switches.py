"""The switches and house rules that the match screen offers for a game, and why not others."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from ludo_kit.authoring.fields import Json
from ludo_kit.authoring.rule_views import house_rule_view, rule_view
from ludo_kit.board.model import map_of
from ludo_kit.documents.nodes import Node
from ludo_kit.drawing.look import look_of
from ludo_kit.errors import RulesetError, listed
from ludo_kit.reports.rulebook import overruled_by
from ludo_kit.reports.rulebook_changes import switch_in_words
from ludo_kit.ruleset.bundled_files import house_rule_files
from ludo_kit.ruleset.clashes import reasons
from ludo_kit.ruleset.loading import load
from ludo_kit.ruleset.model import (
    Plugin,
    Rule,
    Ruleset,
    in_force,
    origin_of,
    program_of,
    rules_and_plugins,
    sides_of,
)
from ludo_kit.table.match.chosen_rules import SECTIONS, Held, held_settings

_FOR_SEVERAL_PIECES = ("huff", "no_stacking", "pairs", "partner_blocks")


def switch_views(ruleset: Ruleset, section: str, held: Held, obstacles: "Obstacles") -> list[Json]:
    return [
        rule_view(switch, ruleset)
        | {
            "in_words": switch_in_words(ruleset, switch),
            "idle": isinstance(switch, Rule) and switch.idle,
            "overruled": _overruled(switch, ruleset),
            "keywords": _keywords(switch, ruleset),
            "sides": sides_of(ruleset, switch),
            "held": held.get(switch.name, {}),
            "obstacle": "" if switch.enabled else obstacles.to(switch.name),
        }
        for switch in getattr(ruleset, section).values()
        if switch.switch
    ]


def _overruled(switch: Rule | Plugin, ruleset: Ruleset) -> str:
    other = overruled_by(switch, ruleset)
    return f"No effect with “{other.label}”." if other else ""


def _keywords(switch: Rule | Plugin, ruleset: Ruleset) -> str:
    """For the search: what holds while a rule is off, and the marks of the squares it names."""
    if not isinstance(switch, Rule):
        return ""
    tags, marks = map_of(ruleset.board).tags, look_of(ruleset).marks
    cells = (cell for tag in tags if f"is {tag}" in switch.hook for cell in tags[tag])
    return " ".join([switch.otherwise, *sorted({marks.get(cell, "") for cell in cells})])


class Obstacles:
    """Why a rule, plugin or house rule cannot be turned on beside those that are."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.house_rules = house_rule_files()
        self._titles = {it.name: it.label for it in in_force(ruleset)}
        self._refused: dict[str, tuple[str, str]] = {}
        resolved = origin_of(ruleset).resolved
        entries = resolved.document.section("rules").value
        for house in resolved.house_rules:
            if house.is_in(entries):
                self._titles[house.name] = house.title
                for other, why in reasons(house.document).items():
                    self._refused[other] = house.title, why

    def to(self, name: str) -> str:
        """A sentence on what stands in the way of that name; empty if nothing does."""
        return next((f"Not with “{title}”: {why}." for title, why in self._clashes(name)), "")

    def _clashes(self, name: str) -> Iterator[tuple[str, str]]:
        house = self.house_rules.get(name)
        for turned_on in name, *(held_settings({name: house}) if house else ()):
            if turned_on in self._refused:
                yield self._refused[turned_on]
        for other, why in reasons(house).items() if house else ():
            if other in self._titles:
                yield self._titles[other], why


def house_rule_offers(game: Ruleset) -> list[Json]:
    """The house rules that the game lacks. One that does not fit it has a `misfit`."""
    return _offers(game, tuple(house_rule_files().items()))


@lru_cache(maxsize=32)
def _offers(game: Ruleset, files: tuple[tuple[str, Node], ...]) -> list[Json]:
    """The files are part of the key, since a package's house rule may be added or edited."""
    has = {*game.rules, *(house.name for house in origin_of(game).resolved.house_rules)}
    return [_house_view(game, name, file) for name, file in files if name not in has]


def _house_view(game: Ruleset, name: str, file: Node) -> Json:
    view = house_rule_view(name, file)
    try:
        ruleset = load(game, include=name, **_switched_off(game, reasons(file)))
    except RulesetError:
        return view | {"misfit": f"Not for {game.name}: {_why_refused(game, file)}."}
    own = rule_view(ruleset.rules[name], ruleset) if name in ruleset.rules else {}
    if why := _why_idle(ruleset, name, own.get("schemas", {})):
        return view | {"misfit": f"Not for {game.name}: {why}."}
    return view | {"options": own.get("options", {}), "schemas": own.get("schemas", {})}


def _switched_off(game: Ruleset, clashes: Mapping[str, str]) -> Json:
    """A house rule fits if all that it clashes with can be switched off."""
    return {
        section: {
            it.name: False
            for it in getattr(game, section).values()
            if it.switch and it.name in clashes
        }
        for section in SECTIONS
    }


def _why_refused(game: Ruleset, file: Node) -> str:
    fixed = {it.name for it in rules_and_plugins(game) if it.enabled and not it.switch}
    why = next((why for other, why in reasons(file).items() if other in fixed), "")
    if file.get("for_board") and not why:
        why = "it is made for another board"
    if file.get("roll_for") and not (file.get("teams") or game.teams or why):
        why = "it needs teams"
    return why or "it needs squares, players or rules that this game lacks"


def _why_idle(ruleset: Ruleset, name: str, schemas: Json) -> str:
    """Why a house rule that loads would have nothing to do; empty if it would."""
    if name in _FOR_SEVERAL_PIECES and ruleset.pieces == 1:
        return "each player has only one piece"
    own, board = program_of(ruleset).hooks_of(name), map_of(ruleset.board)
    bare = sum(bit for tag, bit in board.tag_bits.items() if not board.tags[tag])
    if own and all(hook.tags and not hook.tags & ~bare for hook in own):
        return "its board has no such squares"
    for schema in schemas.values():
        if "x-choices" in schema and not set(schema["default"]) & set(ruleset.dice.faces):
            return f"its dice never show {listed(schema['default'], 'or')}"
    return ""
