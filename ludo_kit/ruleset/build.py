"""Checks a resolved document as a whole, and assembles its `Ruleset`."""

from pathlib import PurePath
from types import MappingProxyType

from ludo_kit import limits
from ludo_kit.board.build import build_board
from ludo_kit.board.map import BoardMap, with_yards_drawn
from ludo_kit.board.model import Board
from ludo_kit.core.candidate import PASSING
from ludo_kit.core.chance import Die
from ludo_kit.core.track import YARD
from ludo_kit.documents.nodes import Faults, Node
from ludo_kit.dsl.compiler import RuleHook
from ludo_kit.dsl.terms import Hook, PluginWords, Vocabulary
from ludo_kit.extension.checking import faults_on_branches
from ludo_kit.extension.finding import LocalPlugin, local_classes
from ludo_kit.extension.plugin_words import words_of
from ludo_kit.extension.step_sums import step_parameters
from ludo_kit.ruleset import plugins
from ludo_kit.ruleset.adapting import adapted
from ludo_kit.ruleset.clashes import check_house_rules
from ludo_kit.ruleset.compile.blueprint import Score, plugin_fields
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.model import Origin, Plugin, Rule, Ruleset, source_of
from ludo_kit.ruleset.overlay import EVERYONE_ELSE, without
from ludo_kit.ruleset.sections import settings
from ludo_kit.ruleset.sections.deck import (
    as_dice,
    check_deal,
    for_the_core,
    read_deck,
    with_card_ways,
)
from ludo_kit.ruleset.sections.definitions import read_definitions
from ludo_kit.ruleset.sections.rules import RuleChecker, read_questions, read_ways
from ludo_kit.ruleset.sections.terms import read_terms, with_game_numbers
from ludo_kit.ruleset.sections.variables import check_starts_by_tag, declared_variables, plan_memory


def build(resolved: Resolved, local_plugins: tuple[LocalPlugin, ...], faults: Faults) -> Ruleset:
    """Raises every fault at once, those already in `faults` among them."""
    named = plugins.configure(
        resolved.document.section("plugins"), local_classes(local_plugins), faults
    )
    active = [plugin for plugin in named if plugin.about.enabled]
    document = adapted(plugins.amended(resolved.document, active, faults))
    known = len(faults.found)
    board = _board(document, faults)
    if len(faults.found) > known and "branches" in document.section("board").value:
        _blame_house_rules(document, resolved)
    players, tags = (board.players, board.tag_bits) if board else ((), {})
    pieces = document.get("pieces", settings.DEFAULT_PIECES)
    dice = settings.read_dice(document.section("dice"), faults)
    deck = read_deck(document, dice, faults)
    if deck and "cards" in document.value["deck"].value:
        dice = as_dice(deck)
    cards = ("", *(deck.cards if deck else ()))
    terms = read_terms(document.section("terms"), faults)
    if board and resolved.fills_numbers:
        document = with_game_numbers(document, {"home": board.home, "pieces": pieces})

    declarations = declared_variables(document.section("rules"), faults)
    declarations += [found for plugin in active for found in plugin.variables().values()]
    memory = plan_memory(declarations, board, pieces)
    offered = {name: label for plugin in active for name, label in plugin.ways().items()}
    ways = read_ways(document.section("rules"), offered, faults)
    asked = plugins.declared_questions(active, document.section("plugins"), faults)
    questions = read_questions(document.section("rules"), asked)
    vocabulary = Vocabulary(
        players=players,
        tags=tags,
        variables=memory.variables,
        dice=dice.count,
        ways={name: number for number, name in enumerate(ways) if number > PASSING},
        plugins=_plugin_words(named, bool(board and board.branches)),
        cells=board.square_numbers_by_name if board else {},
        branches=board.branch_bits if board else {},
        has_squares_off_route=bool(board and any(board.off_route.values())),
        cards={name: number for number, name in enumerate(cards) if number},
        has_hands=bool(deck and deck.deal),
        questions={name: number for number, name in enumerate(questions) if number},
        definitions=read_definitions(document.section("define"), faults),
        board_is_known=board is not None
        and not any(document.section(key).damaged for key in ("board", "deck")),
    )
    checker = RuleChecker(document, vocabulary, declarations, resolved.reusable, faults)
    rules, score = checker.rules(), checker.score()
    for plugin in named:
        if entry := document.section("rules").value.get(plugin.about.name):
            faults.add(entry.name_place(), "a plugin has this name; give the rule another")
    if board is None:
        raise faults.error()

    fewest, most = settings.read_player_range(document, board, faults)
    setups = settings.read_setups(document, pieces, board, faults)
    setup = setups.pop(EVERYONE_ELSE)
    roll_for = settings.read_roll_for(document, faults)
    opening = settings.read_opening(document, dice, (fewest, most), faults)
    teams = settings.read_teams(document, board, faults)
    if deck and deck.deal:
        check_deal(document, deck, most, faults)
        ways = with_card_ways(ways, document.section("rules"), faults)
    check_starts_by_tag(document, board, faults)
    check_house_rules(resolved, board, faults)
    faults.raise_any()

    if any(_sends_to_yard(hook) for rule in rules if rule.about.enabled for hook in rule.hooks):
        board = with_yards_drawn(board)
    numbered: list[Rule | Plugin] = [
        *(rule.about for rule in rules),
        *(plugin.about for plugin in active),
    ]
    instances = {plugin.about.name: plugin.bound(vocabulary) for plugin in active}
    program = Program(
        board=board,
        pieces=pieces,
        die=Die(list(dice.faces), list(dice.weights), sum(dice.weights), max(dice.weights) == 1),
        dice=dice.count,
        deck=for_the_core(deck) if deck else None,
        cards=cards,
        setups=setups,
        plays_each_die=dice.play == "each",
        shares_opening=opening == "shared_roll" and not deck,
        goal=board.slots,
        roll_for=roll_for,
        questions=questions,
        score=_score(len(numbered) + 1, score, document) if score else None,
        memory=memory,
        ways=ways,
        sentences=["", *(about.says for about in numbered)],
        names=["", *(about.name for about in numbered)],
        enabled=[False, *(about.enabled for about in numbered)],
        hooks=[RuleHook(n, hook) for n, rule in enumerate(rules, 1) for hook in rule.hooks],
        manager=plugins.manager_for(instances),
    )
    if vocabulary.has_squares_off_route:
        _check_plugins_on_branches(program, faults)
    _check_paths(program, document, faults)
    return Ruleset(
        name=" ".join(document.get("name", "").split()) or PurePath(document.source.name).stem,
        description=" ".join(document.get("description", "").split()),
        sources=tuple(document.get("sources", ())),
        choices=tuple(
            choice["says"] if isinstance(choice, dict) else choice
            for choice in document.get("choices", ())
        ),
        board=Board(board, pieces),
        min_players=fewest,
        max_players=most,
        pieces=pieces,
        setup=setup,
        dice=dice,
        deck=deck,
        opening=opening,
        teams=teams,
        rules=MappingProxyType({rule.about.name: rule.about for rule in rules}),
        plugins=MappingProxyType({plugin.about.name: plugin.about for plugin in named}),
        terms=MappingProxyType(terms),
        _origin=Origin(resolved, local_plugins),
        _program=program,
    )


def _check_plugins_on_branches(program: Program, faults: Faults) -> None:
    for name, plugin in program.called_plugins.values():
        for fault in faults_on_branches(name, plugin):
            faults.keep(fault)
    faults.raise_any()


def _check_paths(program: Program, document: Node, faults: Faults) -> None:
    if program.paths and program.paths.longest < program.longest_count:
        problem = f"with these branches, there are too many walks of {program.longest_count} steps"
        advice = "use fewer of them with `turn: passing`, or smaller counts"
        message = f"{problem} to work out within the limit of {limits.WALKS:,}; {advice}"
        raise faults.fatal(document.section("board").section("branches").name_place(), message)


def _plugin_words(named: list[plugins.Configured], has_branches: bool) -> dict[str, PluginWords]:
    fields = plugin_fields([plugin.about.name for plugin in named if plugin.about.enabled])
    return {
        plugin.about.name: PluginWords(
            plugin.about.enabled,
            {name.lower(): value for name, value in plugin.readable_options().items()},
            words_of(
                type(plugin.instance),
                fields.get(plugin.about.name, ""),
                step_parameters(plugin.instance) if has_branches else None,
            ),
        )
        for plugin in named
    }


def _sends_to_yard(hook: Hook) -> bool:
    return any(
        effect.word in ("send PIECE to STEP", "jump to STEP") and effect.parts[-1].constant == YARD
        for effect in hook.effects + hook.otherwise
    )


def _score(number: int, hook: Hook, document: Node) -> Score:
    text, says = settings.score_formula(document), settings.score_sentence(document)
    assert text is not None
    return Score(number, hook, " ".join(text.value.split()), source_of(text), says)


def _blame_house_rules(document: Node, resolved: Resolved) -> None:
    """Branches that were made for another board have faults that would only mislead."""
    routes = without(document.section("board"), "branches", "look", "tags")
    if board := _board(document.with_value(document.value | {"board": routes}), Faults()):
        check_house_rules(resolved, board, faults := Faults())
        faults.raise_any()


def _board(document: Node, faults: Faults) -> BoardMap | None:
    if "board" in document.value:
        seats = document.section("players").get("max", settings.DEFAULT_LINE_PLAYERS)
        return build_board(document.value["board"], seats, faults)
    if not document.damaged or not faults.found:
        advice = "begin with `extends: classic`, or add `board`; or else `include` it"
        faults.add(document, f"there is no board; {advice}")
    return None
