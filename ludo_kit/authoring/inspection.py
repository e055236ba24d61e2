"""All that the editor shows of a draft as it is typed. A faulty one gives as much as it can."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from ludo_kit.authoring.boards import bare_board, board_view, branch_views, shape_view
from ludo_kit.authoring.draft import DRAFT, Draft
from ludo_kit.authoring.fields import Json
from ludo_kit.authoring.outline import outline
from ludo_kit.authoring.sentences.blanks import blanks_of
from ludo_kit.authoring.sentences.form import phrase_list
from ludo_kit.authoring.sentences.outdated import Outdated, outdated_in_draft
from ludo_kit.authoring.trying import SCENE_KEYS, dice_view, log_of
from ludo_kit.checking.examples import example_nodes, mismatches, run_example
from ludo_kit.checking.verdict import verdict_on
from ludo_kit.documents.nodes import Node, fold
from ludo_kit.errors import Fault, RuleError, RulesetError
from ludo_kit.game import Game
from ludo_kit.game.model import session_of
from ludo_kit.game.start import checked_steps
from ludo_kit.ruleset.fault_details import MissingTags
from ludo_kit.ruleset.model import Ruleset, origin_of, program_of
from ludo_kit.ruleset.seating import seat_players

_MOST_DETAILED = 20  # of the examples that failed


def check_draft(draft: Draft) -> Json:
    faults, missing_tags = list[Fault](), list[str]()
    report: Json = {}
    outdated = list[Json]()
    try:
        ruleset = draft.load()
    except RulesetError as error:
        ruleset, faults = None, list(error.faults)
        missing_tags += error.tags if isinstance(error, MissingTags) else ()
    with suppress(RulesetError):  # the text is not YAML, which the faults say
        outdated += map(_outdated_view, outdated_in_draft(draft))
        report |= {"outline": outline(draft, ruleset), "shape": shape_view(draft)}
        if drawn := ruleset or bare_board(draft):
            report["board"] = board_view(drawn) | {
                "missing": missing_tags,
                "branches": branch_views(draft, drawn, is_sound=not faults),
            }
    if ruleset:
        report |= _game_view(ruleset) | {"examples": _example_views(ruleset)}
    # The loader would explain an outdated sentence by a hook that its author never wrote.
    return report | {"faults": outdated or list(map(fault_view, faults))}


def trial_draft(draft: Draft) -> Json:
    """What only playing a draft can show. It takes longer, so the page asks for it apart."""
    found = verdict_on(draft.load())
    return {
        "faults": list(map(fault_view, found.faults)),
        "warnings": list(map(fault_view, found.warnings)),
    }


def fault_view(fault: Fault) -> Json:
    """A fault in another file, such as a plugin's, has no line here but an `origin`."""
    if fault.file == DRAFT:
        return asdict(fault)
    origin = f"{fault.file}:{fault.line}" if fault.line else fault.file
    return asdict(Fault(DRAFT, 0, 0, fault.message)) | {"origin": origin}


def _outdated_view(outdated: Outdated) -> Json:
    """The page offers a `fix` as a button, which asks for that change."""
    fix = outdated.sentence and {"label": "Rewrite the hook", "change": {"do": "update_sentences"}}
    return fault_view(outdated.fault) | {"fix": fix}


def _game_view(ruleset: Ruleset) -> Json:
    seated = seat_players(ruleset, min(max(ruleset.min_players, 2), ruleset.max_players))
    return {
        "name": ruleset.name,
        "has_parent": origin_of(ruleset).resolved.parent is not None,
        "seated": seated,
        "opening_card": _opening_card(ruleset, seated),
        "setups": {
            player: program_of(ruleset).setups.get(player, ruleset.setup)
            for player in ruleset.board.players
        },
        "dice": dice_view(ruleset),
        "phrases": phrase_list(blanks_of(ruleset)),
    }


def _opening_card(ruleset: Ruleset, seated: Sequence[str]) -> str | None:
    """A card that can be played at the start, so that a first trial does not begin with folds."""
    if ruleset.deck and ruleset.deck.deal:
        with suppress(RuleError):  # which a trial reports
            hands = {seated[0]: list(ruleset.deck.cards)}
            game = Game(ruleset, seated, turn=seated[0], hands=hands, seed=0)
            return next((move.card for move in game.legal_moves()), None)
    return None


def _example_views(ruleset: Ruleset) -> list[Json]:
    views, detailed = [], 0
    for index, example in enumerate(example_nodes(ruleset)):
        result = run_example(ruleset, index)
        view = {
            "name": result.name,
            "line": example.line,
            "faults": list(map(fault_view, result.faults)),
            "scene": {key: example.get(key) for key in SCENE_KEYS if key in example.value},
        }
        if not result.passed and detailed < _MOST_DETAILED:
            view |= _failure_view(ruleset, index, example)
            detailed += 1
        views.append(view)
    return views


def _failure_view(ruleset: Ruleset, index: int, example: Node) -> Json:
    game = run_example(ruleset, index, trace=True).game
    if game is None:
        return {}
    view: Json = {"log": log_of(game), "actual": game.pieces}
    if session_of(game).length < len(example.items("play")):
        return view
    with suppress(RulesetError):  # an expectation names something that does not exist
        view["mismatches"] = [
            {"kind": kind, "of": _subject(kind, place), "expected": wanted, "actual": actual}
            for kind, place, wanted, actual in mismatches(game, example)
        ]
        if any(found["kind"] == "position" for found in view["mismatches"]):
            view["expected"] = game.pieces | {
                fold(name): checked_steps(ruleset, fold(name), steps)
                for name, steps in example.section("expect").get("position").items()
            }
    return view


def _subject(kind: str, place: Node) -> str:
    """The player, variable or step that an expectation is about, if any."""
    key = place.key.value if place.key else ""
    return "" if fold(key) == kind else str(key)
